//! Every line of the outside index of keys, certificates, requests, CRLs and CMS messages.

use std::fs;

use base64ct::{Base64, Encoding};
use der::asn1::{Any, ObjectIdentifier};
use der::{Decode, Encode, EncodingRules, Reader, SliceReader, Tag, Tagged};
use tercel::keyfile::{self, Container, Key};
use tercel::{Error, Form, Options};

use crate::{hex, vectors};

fn fields(parent: &Any) -> Vec<Any> {
    let mut reader =
        SliceReader::new_with_encoding_rules(parent.value(), EncodingRules::Ber).unwrap();
    std::iter::from_fn(|| (!reader.is_finished()).then(|| reader.decode().unwrap())).collect()
}

fn last(parent: &Any) -> Any {
    fields(parent).pop().unwrap()
}

/// The signed bytes, the algorithm identifier and the signature.
fn signed_parts(file: &[u8], kind: &str) -> (Vec<u8>, Any, Vec<u8>) {
    let der = match str::from_utf8(file).ok().and_then(|text| text.split("-----").nth(2)) {
        Some(body) => Base64::decode_vec(&body.split_whitespace().collect::<String>()).unwrap(),
        None => file.to_vec(),
    };
    let outer = Any::from_ber(&der).unwrap();
    if kind == "cms" {
        let signer = fields(&last(&last(&last(&last(&outer)))));
        let [.., attributes, algorithm, signature] = &signer[..] else { panic!() };
        let as_set = Any::new(Tag::Set, attributes.value()).unwrap();
        (as_set.to_der().unwrap(), algorithm.clone(), signature.value().to_vec())
    } else {
        let [signed, algorithm, signature] = &fields(&outer)[..] else { panic!() };
        (signed.to_der().unwrap(), algorithm.clone(), signature.value()[1..].to_vec())
    }
}

#[test]
fn outside_each_line_gives_its_key_and_verdict() {
    let Some(folder) = vectors("containers") else { return };
    let read = |name: &str| fs::read(folder.join(name)).unwrap();
    let index = String::from_utf8(read("index.tsv")).unwrap();
    let lines: Vec<Vec<_>> = index.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    assert!(lines.len() > 100);

    for line in lines {
        let [name, kind, oid, layout, key, verdict, signer] = line[..] else { panic!("{line:?}") };
        let loaded = keyfile::read(&read(name), None, None);
        if key == "-" {
            assert!(loaded.unwrap_err().to_string().contains("revocation list"), "{name}");
        } else {
            let file = loaded.unwrap_or_else(|error| panic!("{name}: {error}"));
            let container = match kind {
                "priv" => Container::Pkcs8,
                "pub" => Container::Spki,
                "csr" => Container::Request,
                "cms" => Container::Cms,
                _ => Container::Certificate,
            };
            assert_eq!(hex(&keyfile::fingerprint(&file.key.verifying_key())[..8]), key, "{name}");
            assert_eq!(matches!(file.key, Key::Private(_)), kind == "priv", "{name}");
            assert_eq!(file.format.container, Some(container), "{name}");
            assert_eq!(file.format.layout.unwrap().name(), layout, "{name}");
            assert!(verdict != "-" || file.format.oid.unwrap() == oid, "{name}");
        }
        if verdict == "-" {
            continue;
        }

        let (mut signed, algorithm, signature) = signed_parts(&read(name), kind);
        let algorithm = fields(&algorithm);
        let null = if algorithm.last().unwrap().tag() == Tag::Null { "+NULL" } else { "" };
        assert_eq!(format!("{}{null}", algorithm[0].decode_as::<ObjectIdentifier>().unwrap()), oid);
        let signer = read(if signer == "self" { name } else { signer });
        let public = keyfile::read_public(&signer, None).unwrap().key;
        if verdict == "invalid-padding" {
            let result = public.verify_with(&signed, &signature, &Options::any_form());
            assert_eq!(result, Err(Error::SignatureMalformed), "{name}");
        } else {
            let options = Options::new(verdict.parse::<Form>().unwrap());
            assert_eq!(public.verify_with(&signed, &signature, &options), Ok(()), "{name}");
            signed[9] ^= 1;
            let result = public.verify_with(&signed, &signature, &options);
            assert_eq!(result, Err(Error::SignatureInvalid), "{name}");
        }
    }
}

#[test]
fn outside_bouncy_castle_s_files_are_written_back_byte_for_byte() {
    let Some(folder) = vectors("containers") else { return };
    let der = keyfile::WriteOptions::new(keyfile::Encoding::Der);
    for size in [512, 1024] {
        let read =
            |half| fs::read(folder.join(format!("bc-1.87/falcon{size}_{half}.der"))).unwrap();
        let key = keyfile::read_private(&read("priv"), None, None).unwrap().key;
        let private = keyfile::write_private(&key, &der.layout(keyfile::Layout::BouncyCastle));
        assert_eq!(*private.unwrap(), read("priv"));
        assert_eq!(keyfile::write_public(&key.verifying_key(), &der).unwrap(), read("pub"));
    }
}
