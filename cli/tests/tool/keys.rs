//! `keygen`, `pubkey`, `inspect` and passphrases.

use serde_json::json;
use tercel::{Falcon512, SigningKey};

use crate::Folder;

#[test]
fn keys_are_encrypted_by_default_and_every_source_opens_them() {
    let folder = Folder::new();
    folder.ok("TERCEL_PASSPHRASE=sesame tercel keygen -o e");
    assert!(folder.read("e.key").starts_with(b"-----BEGIN ENCRYPTED PRIVATE KEY-----"));
    folder.write("phrase", b"\xEF\xBB\xBFsesame\r\n");
    folder.ok("TERCEL_PASSPHRASE=wrong tercel sign -k e.key --passphrase-file phrase m");
    folder.ok("tercel verify -p e.pub m");
    assert_eq!(
        folder.ok("V=sesame tercel pubkey --passphrase-env V e.key").stdout,
        folder.read("e.pub")
    );
    folder.fails("TERCEL_PASSPHRASE=wrong tercel sign -k e.key m", 2, "e.key: wrong passphrase");
    folder.fails("tercel sign -k e.key --passphrase-env UNSET m", 2, "variable is not set");
    folder.fails("TERCEL_PASSPHRASE= tercel keygen -o f", 2, "the passphrase is empty");
    folder.fails(
        "tercel verify -p e.key m",
        2,
        "this is a private key; verify needs the public one",
    );
    assert_eq!(folder.ok("tercel inspect --json e.key").json()[0]["encrypted"], true);
}

#[test]
fn a_terminal_is_asked_twice_for_a_new_passphrase() {
    let folder = Folder::new();
    let Some((made, screen)) = folder.on_terminal("tercel keygen -o t", "one\ntwo\n") else {
        return;
    };
    assert!(!made && screen.contains("the passphrases differ"), "{screen}");
    assert!(!folder.path("t.key").exists());
    assert!(folder.on_terminal("tercel keygen -o t", "one\none\n").unwrap().0);
    let (signed, screen) = folder.on_terminal("tercel sign -k t.key m", "one\n").unwrap();
    assert!(signed && screen.contains("Passphrase for t.key"), "{screen}");
    folder.ok("TERCEL_PASSPHRASE=one tercel pubkey t.key");
}

#[test]
fn a_seed_gives_the_library_s_key() {
    let folder = Folder::new();
    folder.write("seed", &[0x80; 32]);
    folder.ok("tercel keygen --no-passphrase --seed-file seed -o s");
    let expected = SigningKey::from_seed(Falcon512, &[0x80; 32]).unwrap().verifying_key();
    assert_eq!(folder.ok("tercel pubkey --raw s.key").stdout, expected.as_bytes());

    folder.fails("tercel keygen --no-passphrase --seed-file m -o t", 2, "needs 32 bytes, not 7");
    folder.ok("tercel keygen --no-passphrase --seed-file m --allow-short-seed -o t");
    let fn_dsa = "tercel keygen --no-passphrase --seed-file seed --scheme fn-dsa-pre1-512 -o u";
    folder.fails(fn_dsa, 2, "seeds are for Falcon");
}

#[test]
fn the_c_array_compiles_to_the_raw_key() {
    let folder = Folder::new();
    folder.ok("tercel pubkey --c-array boot_key k.pub > key.h");
    let program = "#include <stdio.h>\n#include \"key.h\"\n\
                   int main(void) { return !fwrite(boot_key, sizeof boot_key, 1, stdout); }\n";
    folder.write("main.c", program.as_bytes());
    let printed = folder.ok("cc -Wall -Werror main.c && ./a.out").stdout;
    assert_eq!(printed, folder.ok("tercel pubkey --raw k.key").stdout);
    folder.fails("tercel pubkey --c-array 'a;b' k.pub", 2, "not a C identifier");
}

#[test]
fn raw_keys_are_falcon_s_unless_named() {
    let folder = Folder::with_scheme("fn-dsa-pre1-512");
    folder.ok("tercel sign -k k.key m && tercel pubkey --raw k.pub > raw");
    folder.fails("tercel verify -p raw m", 2, "--scheme fn-dsa-pre1-512");
    folder.ok("tercel verify -p raw --scheme fn-dsa-pre1-512 m");
    folder.fails(
        "tercel verify -p k.pub --scheme falcon-512 m",
        2,
        "a fn-dsa-pre1-512 key, not falcon-512",
    );
    folder.fails("tercel sign -k k.pub m", 2, "this is a public key; sign needs the private one");
}

#[test]
fn inspect_explains_keys_and_signatures() {
    let folder = Folder::new();
    let raw = folder.ok("tercel pubkey --raw k.pub").stdout;
    let digest = base16ct::lower::encode_string(&<sha2::Sha256 as sha2::Digest>::digest(raw));
    let expected = json!({
        "file": "k.key", "kind": "private key", "scheme": "falcon-512", "encoding": "pem",
        "container": "pkcs8", "layout": "oqs-sk-pk", "oid": "1.3.9999.3.11", "encrypted": false,
        "fingerprint": format!("sha256:{digest}"),
    });
    assert_eq!(folder.ok("tercel inspect --json k.key").json(), [expected]);
    assert!(folder.ok("tercel inspect k.pub").text().contains(&digest));

    folder.ok("tercel sign -k k.key --format ct m");
    let facts = &folder.ok("tercel inspect --json m.sig").json()[0];
    assert_eq!(
        [&facts["kind"], &facts["scheme"], &facts["form"]],
        ["signature", "falcon-512", "ct"]
    );
    folder.fails("tercel inspect m", 2, "m: not PEM, DER, hex or base64");
}

#[test]
fn endless_key_and_signature_files_are_refused() {
    let folder = Folder::new();
    folder.fails("tercel sign -k /dev/zero m", 2, "over 1 MiB");
    folder.fails("tercel verify -p k.pub -s /dev/zero m", 2, "over 1 MiB");
}
