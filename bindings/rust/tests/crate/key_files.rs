//! Containers, layouts, schemes and encryption.

use der::asn1::{Any, ObjectIdentifier};
use der::{Encode, Tag, TagNumber};
use tercel::keyfile::{self, Encoding, Error, Layout, WriteOptions};
use tercel::{Scheme, SigningKey};

use crate::{KEYS, Seeded, hex, key};

const DER: WriteOptions = WriteOptions::new(Encoding::Der);
const PEM: WriteOptions = WriteOptions::new(Encoding::Pem);

fn private(key: &SigningKey, options: WriteOptions) -> Vec<u8> {
    keyfile::write_private(key, &options).unwrap().to_vec()
}

fn public(key: &SigningKey, options: WriteOptions) -> Vec<u8> {
    keyfile::write_public(&key.verifying_key(), &options).unwrap()
}

fn refusal(file: &[u8]) -> Error {
    keyfile::read(file, None, None).unwrap_err()
}

fn tagged(tag: Tag, parts: &[&[u8]]) -> Vec<u8> {
    Any::new(tag, parts.concat()).unwrap().to_der().unwrap()
}

fn sequence(parts: &[&[u8]]) -> Vec<u8> {
    tagged(Tag::Sequence, parts)
}

fn algorithm(oid: &str, parameters: &[u8]) -> Vec<u8> {
    sequence(&[&ObjectIdentifier::new_unwrap(oid).to_der().unwrap(), parameters])
}

fn spki(algorithm: &[u8], key: &[u8]) -> Vec<u8> {
    sequence(&[algorithm, &tagged(Tag::BitString, &[&[0], key])])
}

#[test]
fn every_encoding_of_every_scheme_reads_back() {
    for key in KEYS.iter() {
        for &encoding in Encoding::ALL {
            let options = WriteOptions::new(encoding);
            let has_container = matches!(encoding, Encoding::Pem | Encoding::Der);
            let hint = (!has_container).then_some(key.scheme());
            let file = keyfile::read_public(&public(key, options), hint).unwrap();
            assert_eq!((file.key, file.format.encoding), (key.verifying_key(), encoding));
            if has_container || !key.scheme().is_deterministic() {
                let read = keyfile::read_private(&private(key, options), hint, None).unwrap().key;
                assert_eq!((read.scheme(), read.as_bytes()), (key.scheme(), key.as_bytes()));
            }
        }
    }
}

#[test]
fn every_layout_and_oid_reads_back() {
    for (key, padded_oid) in [(&KEYS[0], "1.3.9999.3.16"), (&KEYS[1], "1.3.9999.3.19")] {
        for &layout in Layout::ALL {
            let write =
                if matches!(layout, Layout::Raw | Layout::Wrapped) { public } else { private };
            let file = keyfile::read(&write(key, DER.layout(layout).padded()), None, None).unwrap();
            assert_eq!(file.key.verifying_key(), key.verifying_key());
            assert_eq!((file.format.layout, file.format.padded), (Some(layout), true));
            assert_eq!(file.format.oid.unwrap(), padded_oid);
        }
    }
    for (index, arcs) in [[1, 6, 11], [4, 9, 14]].into_iter().enumerate() {
        for (arc, parameters) in arcs.into_iter().zip([&[][..], &[5, 0], &[]]) {
            let key = KEYS[index].verifying_key();
            let der = spki(&algorithm(&format!("1.3.9999.3.{arc}"), parameters), key.as_bytes());
            assert_eq!(keyfile::read_public(&der, None).unwrap().key, key);
        }
    }
}

#[test]
fn a_padded_oid_sets_the_form_and_is_kept() {
    use tercel::signature::{Signer, Verifier};

    let plain = key(Scheme::Falcon512);
    let file = private(plain, DER.padded());
    let key = keyfile::read_private(&file, None, None).unwrap().key;
    assert_eq!((private(&key, DER), private(&key, DER.compressed())), (file, private(plain, DER)));
    assert_eq!(public(&key, DER), public(plain, DER.padded()));

    let verifier = keyfile::read_public(&public(&key, DER), None).unwrap().key;
    let signature = key.sign(b"");
    assert!(signature.len() == 666 && verifier.verify(b"", &signature).is_ok());
    let compressed = std::iter::repeat_with(|| plain.sign(b"")).find(|it| it.len() != 666);
    assert!(verifier.verify(b"", &compressed.unwrap()).is_err());
}

#[test]
fn the_default_is_oqs_provider_s_der() {
    let key = key(Scheme::Falcon512);
    let (sk, pk) = (hex(key.as_bytes()), hex(key.verifying_key().as_bytes()));
    assert_eq!(hex(&public(key, DER)), format!("3082038f300706052bce0f030b0382038200{pk}"));
    assert_eq!(
        hex(&private(key, DER)),
        format!("30820896020100300706052bce0f030b0482088604820882{sk}{pk}")
    );
}

#[test]
fn raw_keys_may_lack_the_header_or_come_as_a_pair() {
    for key in KEYS.iter() {
        let expected = key.verifying_key();
        let (sk, pk) = (key.as_bytes(), expected.as_bytes());
        for bytes in [&sk[1..], &pk[1..], &[sk, pk].concat(), &[pk, b"\r\n"].concat()] {
            let file = keyfile::read(bytes, Some(key.scheme()), None).unwrap();
            assert_eq!(file.key.verifying_key(), expected);
        }
        // Cut by one byte, a key has the length of one without its header.
        assert!(keyfile::read(&sk[..sk.len() - 1], Some(key.scheme()), None).is_err());
        assert!(keyfile::read(&pk[..pk.len() - 1], Some(key.scheme()), None).is_err());
    }
}

#[test]
fn an_embedded_public_key_must_match() {
    let key = key(Scheme::Falcon512);
    let other = SigningKey::from_seed(Scheme::Falcon512, &[1; 32]).unwrap().verifying_key();
    for layout in [Layout::OqsSkPk, Layout::BouncyCastle] {
        let mut der = private(key, DER.layout(layout));
        der.truncate(der.len() - 896);
        assert_eq!(refusal(&[&der, &other.as_bytes()[1..]].concat()), Error::PublicKeyMismatch);
    }
    assert_eq!(refusal(&[key.as_bytes(), other.as_bytes()].concat()), Error::PublicKeyMismatch);

    let with_public_field = |pk: &[u8]| {
        let tag = Tag::ContextSpecific { constructed: false, number: TagNumber(1) };
        let body = tagged(Tag::OctetString, &[key.as_bytes()]);
        sequence(&[&[2, 1, 1], &algorithm("1.3.9999.3.11", &[]), &body, &tagged(tag, &[&[0], pk])])
    };
    assert!(keyfile::read(&with_public_field(key.verifying_key().as_bytes()), None, None).is_ok());
    assert_eq!(refusal(&with_public_field(other.as_bytes())), Error::PublicKeyMismatch);
}

#[test]
fn nothing_changes_a_file_s_scheme() {
    let (found, named) = (Scheme::FalconDet1024, Scheme::Falcon1024);
    let pem = String::from_utf8(private(key(found), PEM)).unwrap();
    assert!(pem.starts_with("-----BEGIN FALCON-DET-1024 PRIVATE KEY-----\n"));
    let read = |text: &str, scheme| keyfile::read_private(text.as_bytes(), scheme, None);
    assert_eq!(read(&pem, Some(named)).unwrap_err(), Error::WrongScheme { found, named });
    assert_eq!(
        read(&pem.replace("DET-", ""), None).unwrap_err(),
        Error::WrongScheme { found, named }
    );
    assert_eq!(read(&pem.replace("FALCON-DET-1024 ", ""), None).unwrap().key.scheme(), found);
    for options in [WriteOptions::new(Encoding::Raw), PEM.layout(Layout::Bare), PEM.padded()] {
        assert!(matches!(keyfile::write_private(key(found), &options), Err(Error::Unwritable(_))));
    }
    let fn_dsa = key(Scheme::FnDsaPre1_512);
    assert_eq!(refusal(fn_dsa.as_bytes()), Error::NeedsScheme(fn_dsa.scheme()));
    assert_eq!(refusal(fn_dsa.verifying_key().as_bytes()), Error::NeedsScheme(fn_dsa.scheme()));
}

#[test]
fn encrypted_keys_open_with_their_passphrase_only() {
    for key in [key(Scheme::Falcon512), key(Scheme::FnDsaPre1_512)] {
        let pem = private(key, PEM.encrypt("sésame".as_bytes()));
        let open =
            |passphrase: &str| keyfile::read_private(&pem, None, Some(passphrase.as_bytes()));
        let file = open("sésame").unwrap();
        assert_eq!((file.key.as_bytes(), file.format.encrypted), (key.as_bytes(), true));
        assert_eq!(open("sesame").unwrap_err(), Error::WrongPassphrase);
        assert_eq!(refusal(&pem), Error::NeedsPassphrase);
        assert_eq!(keyfile::read_public(&pem, None).unwrap_err(), Error::IsPrivate);
        assert!(keyfile::write_private(key, &PEM.encrypt(b"")).is_err());
    }
}

#[test]
fn costly_key_derivations_are_refused_before_a_passphrase_is_asked_for() {
    let encrypted = |kdf: &str, numbers: &[u64]| {
        let bytes = tagged(Tag::OctetString, &[&[0; 16]]);
        let numbers: Vec<u8> = numbers.iter().flat_map(|number| number.to_der().unwrap()).collect();
        let kdf = algorithm(kdf, &sequence(&[&bytes, &numbers]));
        let cipher = algorithm("2.16.840.1.101.3.4.1.42", &bytes);
        sequence(&[&algorithm("1.2.840.113549.1.5.13", &sequence(&[&kdf, &cipher])), &bytes])
    };
    let (pbkdf2, scrypt) = ("1.2.840.113549.1.5.12", "1.3.6.1.4.1.11591.4.11");
    for (kdf, numbers, expected) in [
        (pbkdf2, &[10_000_000][..], Error::NeedsPassphrase),
        (pbkdf2, &[10_000_001], Error::CostTooHigh),
        (scrypt, &[1 << 20, 8, 1], Error::NeedsPassphrase),
        (scrypt, &[1 << 20, 8, 2], Error::CostTooHigh),
        (scrypt, &[1 << 63, 8, 1], Error::CostTooHigh),
        (scrypt, &[0, 8, 1], Error::UnsupportedEncryption),
        (scrypt, &[1 << 40, 0, 1], Error::UnsupportedEncryption),
    ] {
        assert_eq!(refusal(&encrypted(kdf, numbers)), expected, "{numbers:?}");
    }
}

#[test]
fn other_files_are_named() {
    let key = key(Scheme::Falcon512);
    let der = public(key, DER);
    let of = |oid| spki(&algorithm(oid, &[]), &[1; 32]);
    for (file, expected) in [
        (of("1.2.840.113549.1.1.1"), "this is an RSA key"),
        (of("1.3.101.112"), "this is an Ed25519 key"),
        (of("2.16.840.1.101.3.4.3.17"), "this is an ML-DSA key"),
        (of("1.3.9999.3.12"), "this is a hybrid key"),
        (of("1.2.3.4"), "unknown algorithm 1.2.3.4"),
        (tercel::signature::Signer::sign(key, b"").into(), "this is a signature"),
        (b"ssh-ed25519 AAAA user\n".to_vec(), "this is an OpenSSH key"),
        (br#"{"kty": "AKP", "pub": "CQ"}"#.to_vec(), "this is JSON"),
        (b" \r\n".to_vec(), "the file is empty"),
        (der[..500].to_vec(), "cut short"),
        ([&der[..], b"more"].concat(), "other data follows"),
        (public(key, PEM)[..500].to_vec(), "no END line"),
        (vec![b' '; keyfile::MAX_FILE_LEN + 1], "over 1 MiB"),
    ] {
        let message = refusal(&file).to_string();
        assert!(message.contains(expected), "{message}");
    }
    assert_eq!(keyfile::read_private(&der, None, None).unwrap_err(), Error::IsPublic);
    assert_eq!(keyfile::read_public(&private(key, DER), None).unwrap_err(), Error::IsPrivate);
}

/// Damage may pass unnoticed where it changes no key, as in an OID's generation.
#[test]
fn a_damaged_private_key_is_refused_or_is_the_same_key() {
    let key = key(Scheme::Falcon512);
    let mut rng = Seeded::new(b"damage");
    let files = [DER, PEM, DER.layout(Layout::BouncyCastle), WriteOptions::new(Encoding::Hex)];
    for clean in files.map(|options| private(key, options)) {
        for round in 0..400 {
            let mut file = clean.clone();
            let at = rng.below(if round % 2 == 0 { 48 } else { file.len() });
            match rng.below(4) {
                0 => file.truncate(at),
                1 => drop(file.remove(at)),
                2 => file.insert(at, rng.bytes::<1>()[0]),
                _ => file[at] ^= 1 << rng.below(8),
            }
            if let Ok(read) = keyfile::read_private(&file, None, None) {
                assert_eq!(read.key.as_bytes(), key.as_bytes());
            }
        }
    }
}
