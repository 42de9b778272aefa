//! `convert`

use crate::Folder;

#[test]
fn keys_pass_through_every_layout_and_encoding() {
    let folder = Folder::new();
    for options in
        ["--layout bc", "--layout oqs-sk --encoding der", "--layout bare", "--encoding hex"]
    {
        folder.ok(&format!("tercel convert key k.key --no-passphrase {options} --force -o other"));
        assert_ne!(folder.read("other"), folder.read("k.key"));
        let back = folder.ok("tercel convert key other --no-passphrase -o -");
        assert_eq!(back.stdout, folder.read("k.key"));
    }
    assert_eq!(folder.ok("tercel convert key k.key --public -o -").stdout, folder.read("k.pub"));
    folder.fails("tercel convert key k.pub --layout bc -o x", 2, "a public key's layouts");
    folder.fails("tercel convert key k.key --encoding raw -o x", 2, "add --no-passphrase");
}

#[test]
fn a_padded_oid_is_kept_and_sets_the_form() {
    let folder = Folder::new();
    folder.ok("tercel convert key k.key --no-passphrase --oid padded -o p.key");
    folder.ok("tercel sign -k p.key m");
    assert_eq!(folder.read("m.sig").len(), 666);
    folder.ok("tercel pubkey p.key > p.pub && tercel verify -p p.pub m");
    folder.fails(
        "tercel sign -k p.key --format ct m; tercel verify -p p.pub m",
        1,
        "--format ct accepts",
    );
    folder.ok("tercel verify -p p.pub --format ct m");
    assert_eq!(
        folder.ok("tercel convert key p.pub --oid compressed -o -").stdout,
        folder.read("k.pub")
    );
    for line in ["pubkey p.key", "convert key p.key --no-passphrase -o -"] {
        let facts = folder.ok(&format!("tercel {line} | tercel inspect --json -")).json();
        assert_eq!(facts[0]["oid"], "1.3.9999.3.16");
    }
}

#[test]
fn a_passphrase_is_kept_changed_or_removed() {
    let folder = Folder::new();
    folder.ok("TERCEL_PASSPHRASE=one tercel convert key k.key -o a");
    folder.ok("A=one tercel convert key a --passphrase-env A --layout bc -o b");
    folder
        .ok("B=two TERCEL_PASSPHRASE=one tercel convert key b --new-passphrase-env B --force -o b");
    folder.fails("TERCEL_PASSPHRASE=one tercel pubkey b", 2, "wrong passphrase");
    let opened = folder.ok("TERCEL_PASSPHRASE=two tercel convert key b --no-passphrase -o -");
    assert_eq!(opened.stdout, folder.read("k.key"));
}

#[test]
fn signatures_pass_through_every_form() {
    for (scheme, forms) in [("falcon-1024", "ct padded"), ("falcon-det-1024", "ct")] {
        let folder = Folder::with_scheme(scheme);
        folder.ok("tercel sign -k k.key --format ct m && tercel convert signature m.sig --format compressed -o first");
        for form in forms.split(' ').chain(["compressed"]) {
            let converted =
                folder.run(&format!("tercel convert signature m.sig --format {form} -o m.sig"));
            // About one Falcon-1024 signature in a thousand is too long to be padded.
            if form != "padded" || folder.read("first").len() <= 1280 {
                converted.exits(0);
                folder.ok(&format!("tercel verify -p k.pub --format {form} m"));
            }
        }
        assert_eq!(folder.read("m.sig"), folder.read("first"));
        folder.fails("tercel convert signature m --format ct -o x", 1, "m has 7 bytes");
    }
}

#[test]
fn signed_messages_of_any_length_join_and_split() {
    let folder = Folder::new();
    for len in [0, 1, 131_072 - 42, 400_000] {
        let message: Vec<u8> = (0..len).map(|at| (at % 251) as u8).collect();
        folder.write("m", &message);
        folder.ok("tercel sign -k k.key m && tercel convert to-signed-message m --force -o sm");
        let signature = tercel::Signature::from_bytes(tercel::Falcon512, &folder.read("m.sig"));
        assert_eq!(folder.read("sm"), signature.unwrap().to_signed_message(&message).unwrap());
        folder.ok("cat sm | tercel convert from-signed-message - --force -o back");
        assert_eq!((folder.read("back"), folder.read("back.sig")), (message, folder.read("m.sig")));
    }
    let before = folder.names();
    for len in [0, 10, 42, 100, 3000] {
        let line = format!("head -c {len} sm | tercel convert from-signed-message - -o x");
        folder.fails(&line, 1, "not a NIST signed message");
    }
    assert_eq!(folder.names(), before);
}

#[test]
fn padded_signed_messages_split() {
    for scheme in ["falcon-512", "falcon-1024"] {
        let folder = Folder::with_scheme(scheme);
        for len in [0, 7, 400_000] {
            folder.write("m", &vec![7; len]);
            folder.ok("tercel sign -k k.key --format padded m");
            folder.ok("cat m.sig m | tercel convert from-signed-message - -f -o back");
            folder.ok("cmp m back && cmp m.sig back.sig");
        }
    }
}
