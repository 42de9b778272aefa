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

    folder.fails(
        "tercel keygen --no-passphrase --seed-file m --seed-format raw -o t",
        2,
        "needs 32 bytes, not 7",
    );
    folder.ok(
        "tercel keygen --no-passphrase --seed-file m --seed-format raw --allow-short-seed -o t",
    );
    let fn_dsa = "tercel keygen --no-passphrase --seed-file seed --scheme fn-dsa-pre1-512 -o u";
    folder.fails(fn_dsa, 2, "seeds are for Falcon");
}

fn key_from_seed(folder: &Folder, options: &str, file: &[u8]) -> (Vec<u8>, String) {
    folder.write("seed", file);
    let run =
        folder.ok(&format!("tercel keygen --no-passphrase --seed-file seed {options} -f -o s"));
    (folder.read("s.pub"), run.stderr)
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{text}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_seed_is_read_in_the_format_named() {
    let folder = Folder::new();
    let clean = key_from_seed(&folder, "", &[0xAA; 33]);
    assert_eq!(clean.1, "");
    for (format, text) in [("hex", "aA".repeat(33)), ("base64", "q".repeat(44))] {
        for file in [utf16(&text), format!("\u{FEFF}{text}\n").into(), text.into()] {
            assert_eq!(key_from_seed(&folder, &format!("--seed-format {format}"), &file), clean);
        }
    }
    let titled = [&b"# Schl\xFCssel\n"[..], &b"a".repeat(64)].concat();
    let ended = [&b"q".repeat(44)[..], b"\x1A"].concat();
    for text in [b"a".repeat(32), utf16(&"a".repeat(32)), b"a\0".repeat(32), titled, ended] {
        key_from_seed(&folder, "--seed-format raw", &text);
        folder.fails("tercel keygen --seed-file seed -o t", 2, "hex, base64, algorand-words");
    }
    let file = [&[0xAA; 32][..], b"\n"].concat();
    let (key, printed) = key_from_seed(&folder, "", &file);
    assert!(printed.contains("final newline: all 33 bytes"), "{printed}");
    assert_eq!(key_from_seed(&folder, "--seed-format raw", &file), (key, "".into()));
    for bad in [b"a".repeat(65), [&b"a".repeat(64)[..], b"\xE1\xE1"].concat()] {
        folder.write("seed", &bad);
        folder.fails("tercel keygen --seed-file seed --seed-format hex -o t", 2, "is not hex");
    }
}

/// The entropy is the bytes 1 to 32.
#[test]
fn algorand_s_words_give_the_account_s_key() {
    let words = "dizzy army link gate asthma dragon expect arch pave deal always baby category \
                 age post bid actual good minimum script demand shy abstract ability move";
    let seed = b"ff681836d409831e7a16231bfcf1fca8e0a27b17a2389ff76ce1a7232af4609a";
    let folder = Folder::new();
    let expected = key_from_seed(&folder, "--scheme falcon-det-1024 --seed-format hex", seed);
    let numbered =
        (1..).zip(words.split(' ')).map(|(number, word)| format!("{number}. {word:.4}\n"));
    for file in [words.into(), utf16(&words.to_uppercase()), String::from_iter(numbered).into()] {
        assert_eq!(key_from_seed(&folder, "--seed-format algorand-words", &file), expected);
    }
    let seed = b"a55233c7efdee1e4f3fa633d7b917a02d096dcd9255818d3a63558c867dceb9c";
    assert_eq!(
        key_from_seed(
            &folder,
            "--scheme falcon-det-512 --seed-format algorand-words",
            words.as_bytes()
        ),
        key_from_seed(&folder, "--scheme falcon-det-512 --seed-format hex", seed)
    );
    let line = "tercel keygen --seed-file seed --seed-format algorand-words -o t";
    for (old, new, cause) in [
        ("army link", "link army", "checksum fails"),
        ("ability", "zoo", "checksum fails"),
        ("gate", "gait", "word 4 is not in"),
        (" move", "", "25 words, not 24"),
    ] {
        folder.write("seed", words.replace(old, new).as_bytes());
        folder.fails(line, 2, cause);
    }
    folder.fails(&format!("{line} --scheme falcon-512"), 2, "give a falcon-det-1024 key");
}

#[test]
fn a_flawed_passphrase_file_is_named_and_still_opens_its_key() {
    let folder = Folder::new();
    folder.ok("TERCEL_PASSPHRASE=ab tercel keygen -o e");
    for (file, cause) in
        [(&b""[..], "first line"), (b"\nab", "is empty"), (b"a\n\x80\x01", "binary data")]
    {
        folder.write("phrase", file);
        folder.fails("tercel keygen --passphrase-file phrase -o n", 2, cause);
        folder.fails("tercel pubkey --passphrase-file phrase e.key", 2, cause);
    }
    folder.write("phrase", b"ab\n\x80\x01");
    folder.fails("tercel pubkey --passphrase-file phrase e.key", 0, "warning: the passphrase file");
    folder.fails("echo 'ab ' | tercel pubkey --passphrase-file - e.key", 2, "ends with a space");
    folder.write("phrase", "ab\nnoté\n".as_bytes());
    assert_eq!(folder.ok("tercel pubkey --passphrase-file phrase e.key").stderr, "");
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
