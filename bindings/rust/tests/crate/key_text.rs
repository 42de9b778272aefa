//! Files as people really save them.

use tercel::keyfile::{self, Encoding, Error, WriteOptions};
use tercel::signature::Signer;
use tercel::{Scheme, SigningKey};

use crate::{hex, key};

fn written(key: &SigningKey, encoding: Encoding) -> [String; 2] {
    let options = WriteOptions::new(encoding);
    let private = keyfile::write_private(key, &options).unwrap().to_vec();
    let public = keyfile::write_public(&key.verifying_key(), &options).unwrap();
    [private, public].map(|bytes| String::from_utf8(bytes).unwrap())
}

fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let utf16 =
        |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    vec![
        text.into(),
        text.trim_end().into(),
        text.replace('\n', "\r").into(),
        format!("\n\n{text}\n \n\x1A").into(),
        utf16(&windows, u16::to_le_bytes),
        utf16(&windows, u16::to_be_bytes),
        windows.into(),
    ]
}

fn assert_all_give(key: &SigningKey, texts: &[String]) {
    for text in texts {
        for (index, file) in as_saved(text).iter().enumerate() {
            let read = keyfile::read(file, None, None).map(|file| file.key.verifying_key());
            assert_eq!(read, Ok(key.verifying_key()), "saved in way {index}: {text}");
        }
    }
}

fn base64(bytes: &[u8]) -> String {
    String::from_utf8(keyfile::write_bytes(bytes, Encoding::Base64).unwrap()).unwrap()
}

fn in_groups(text: &str, len: usize, between: &str) -> String {
    let digits: Vec<char> = text.chars().filter(|c| !c.is_whitespace()).collect();
    digits.chunks(len).map(String::from_iter).collect::<Vec<_>>().join(between)
}

#[test]
fn pem() {
    for key in [key(Scheme::Falcon512), key(Scheme::FnDsaPre1_512)] {
        for pem in written(key, Encoding::Pem) {
            let body = pem.split("-----").nth(2).unwrap();
            let texts = [
                format!("Bag Attributes\n    name: clé\n{pem}Regards,\n-- \nA. N."),
                format!("Paste from -----BEGIN onwards:\n{pem}"),
                pem.replace(body, &format!("\n{}\n", in_groups(body, 76, "\n"))),
                pem.replace(body, &format!("\n{}\n", in_groups(body, 9999, ""))),
                pem.replace('\n', " \n\t  "),
                pem.replace('\n', "\n\u{A0}\u{A0}"),
                pem.repeat(2),
                body.into(),
                base64(pem.as_bytes()),
                format!("It starts with -----BEGIN PUBLIC KEY----- as here:\n{pem}"),
            ];
            assert_all_give(key, &texts);
            let latin_1 = [b"cl\xE9\n", pem.as_bytes()].concat();
            assert!(keyfile::read(&latin_1, None, None).is_ok());
        }
    }
}

#[test]
fn hex_and_base64() {
    let key = key(Scheme::Falcon1024);
    for hex in written(key, Encoding::Hex) {
        let texts = [
            hex.to_uppercase(),
            hex[2..].into(),
            format!("0x{hex}"),
            format!("# our key\n{}", in_groups(&hex, 60, "\n")),
            format!("\"{}\"", hex.trim()),
            format!("0x{}", in_groups(&hex, 2, ", 0x")),
            format!("\\x{}", in_groups(&hex, 2, "\\x")),
            in_groups(&hex, 2, " "),
            in_groups(&hex, 2, ":"),
            in_groups(&hex, 2, "-"),
        ];
        assert_all_give(key, &texts);
    }
    for base64 in written(key, Encoding::Base64) {
        let url = base64.replace('+', "-").replace('/', "_").replace('=', "");
        assert_all_give(key, &[in_groups(&base64, 76, "\n"), url]);
    }
}

#[test]
fn several_blocks() {
    let key = key(Scheme::Falcon512);
    let [private, public] = written(key, Encoding::Pem);
    let [other_private, other_public] = written(crate::key(Scheme::Falcon1024), Encoding::Pem);
    let both = format!("{public}{private}");
    assert_eq!(
        keyfile::read_private(both.as_bytes(), None, None).unwrap().key.as_bytes(),
        key.as_bytes()
    );
    assert_eq!(keyfile::read_public(both.as_bytes(), None).unwrap().key, key.verifying_key());
    let bundle = keyfile::read_public_keys(format!("{both}{other_public}").as_bytes(), None);
    let schemes: Vec<_> = bundle.unwrap().iter().map(|file| file.key.scheme()).collect();
    assert_eq!(schemes, [Scheme::Falcon512, Scheme::Falcon1024]);
    let cut = format!("{}\n{public}", &other_public[..300]);
    let refusal = keyfile::read(cut.as_bytes(), None, None).unwrap_err();
    assert!(refusal.to_string().contains("no END line"), "{refusal}");
    for mixed in [private + &other_private, public + &other_public] {
        assert_eq!(keyfile::read(mixed.as_bytes(), None, None).unwrap_err(), Error::SeveralKeys);
    }
}

#[test]
fn a_block_begins_only_on_a_line_of_its_own() {
    let [_, kept] = written(key(Scheme::Falcon512), Encoding::Pem);
    let [private, revoked] = written(key(Scheme::Falcon1024), Encoding::Pem);
    for comment in [
        format!("# revoked: {revoked}"),
        format!("// {}", revoked.replace('\n', "")),
        format!("{{\"old\": \"{}\"}}", revoked.replace('\n', "\\n")),
        revoked.replace('\n', " "),
    ] {
        let bundle = keyfile::read_public_keys(format!("{kept}{comment}").as_bytes(), None);
        assert_eq!(bundle.unwrap().len(), 1);
        let refusal = keyfile::read_public(comment.as_bytes(), None).unwrap_err();
        assert!(refusal.to_string().contains("line of its own"), "{refusal}");
    }
    for mislabelled in [revoked.replace("PUBLIC", "PRIVATE"), private.replace("PRIVATE", "PUBLIC")]
    {
        assert!(keyfile::read(mislabelled.as_bytes(), None, None).is_err());
    }
    let unmarked: Vec<u8> = kept.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(keyfile::read_public(&unmarked, None).unwrap_err(), Error::ZeroBytes);
}

#[test]
fn a_seed_is_its_digits_alone() {
    let seed: Vec<u8> = (2..62).collect();
    let (hex, base64) = (hex(&seed), base64(&seed));
    let read = |text: &str, encoding| keyfile::read_encoded(text.as_bytes(), encoding);
    for (text, encoding) in [
        (format!("# title\n0x{hex}"), Encoding::Hex),
        (in_groups(&hex, 60, "\r\n"), Encoding::Hex),
        (in_groups(&base64, 64, "\n"), Encoding::Base64),
        (in_groups(&base64, 76, "\n"), Encoding::Base64),
    ] {
        assert_eq!(*read(&text, encoding).unwrap(), seed);
    }
    for (text, encoding) in [
        (format!("face\n{hex}"), Encoding::Hex),
        (format!("{hex}\n{hex}"), Encoding::Hex),
        (format!("00000000 {hex}"), Encoding::Hex),
        (in_groups(&hex, 4, " "), Encoding::Hex),
        ("0x1, 0x2, 0xff".into(), Encoding::Hex),
        (format!("Seed\n{base64}"), Encoding::Base64),
        (format!("Seed {base64}"), Encoding::Base64),
        (format!("{base64}Seed"), Encoding::Base64),
    ] {
        assert_eq!(read(&text, encoding).unwrap_err(), Error::NotSpeltIn(encoding), "{text}");
    }
}

#[test]
fn signatures_and_passphrases() {
    let signature = key(Scheme::Falcon512).sign(b"");
    for file in as_saved(&format!("{}\n", hex(&signature))).iter().chain([&signature.to_vec()]) {
        assert_eq!(keyfile::read_bytes(file).unwrap(), *signature);
    }
    for end in [&b"\n"[..], b"\r\n"] {
        assert_eq!(keyfile::read_bytes(&[&signature, end].concat()).unwrap(), *signature);
    }
    assert_eq!(*keyfile::read_passphrase(b"\xE9\0\xFF\x80\x81"), b"\xE9\0\xFF\x80\x81");
    let saved = as_saved(" sésame \nsecond line\n");
    for file in saved[..2].iter().chain(&saved[4..]) {
        assert_eq!(*keyfile::read_passphrase(file), " sésame ".as_bytes());
    }
}
