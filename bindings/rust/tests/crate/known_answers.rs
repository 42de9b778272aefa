//! Outside vectors through the crate, which shows that each argument reaches the library intact.

use std::collections::HashMap;
use std::path::Path;

use tercel::{
    Falcon512, FalconDet1024, Form, MuHasher, Options, Scheme, Signature, SigningKey, hazmat,
};

use crate::{Seeded, vectors};

struct Record(HashMap<String, String>);

impl Record {
    fn bytes(&self, name: &str) -> Vec<u8> {
        base16ct::mixed::decode_vec(&self.0[name]).unwrap()
    }
}

fn records(path: &Path) -> Vec<Record> {
    let field = |line: &str| {
        line.split_once('=').map(|(name, value)| (name.trim().into(), value.trim().into()))
    };
    let text = std::fs::read_to_string(path).unwrap();
    let all = text.split("\n\n").map(|block| Record(block.lines().filter_map(field).collect()));
    let found: Vec<_> = all.filter(|record| record.0.contains_key("msg")).collect();
    assert!(!found.is_empty());
    found
}

#[test]
fn outside_falcon_from_a_nonce_and_a_seed() {
    let Some(folder) = vectors("falcon") else { return };
    let trace = &records(&folder.join("trace-512.txt"))[0];
    let key = SigningKey::from_bytes(Falcon512, &trace.bytes("sk")).unwrap();
    let (message, nonce) = (trace.bytes("msg"), trace.bytes("nonce").try_into().unwrap());
    let options = Options::new(Form::Compressed);
    let signature = hazmat::sign(&key, &message, &options, &nonce, &trace.bytes("seed")).unwrap();
    let signed = records(&folder.join("falcon512-KAT.rsp"))[0].bytes("sm");
    assert_eq!(signature.to_signed_message(&message).unwrap(), signed);
    assert_eq!(Signature::from_signed_message(Falcon512, &signed), Ok((signature, &message[..])));
}

#[test]
fn outside_deterministic_falcon() {
    let Some(folder) = vectors("falcon") else { return };
    for record in &records(&folder.join("algorand-det1024.rsp"))[..3] {
        let key = hazmat::key_from_seed(FalconDet1024, &record.bytes("kgseed")).unwrap();
        for (form, name) in [(Form::Compressed, "sig"), (Form::Ct, "sig_ct")] {
            let signature = key.sign_with(&record.bytes("msg"), &Options::new(form)).unwrap();
            assert_eq!(*signature, record.bytes(name));
        }
    }
}

/// Algorand's cases: the key of `key-NNNN`, and the first NNNN bytes of SHAKE256(`msg-NNNN`). The
/// digest is ours, from the reference engine with an explicit nonce.
#[test]
fn deterministic_falcon_512() {
    use sha2::{Digest, Sha256};
    use shake::{ExtendableOutput, Shake256};

    let mut digest = Sha256::new();
    for case in 0..512 {
        let seed = format!("key-{case:04}");
        let key = hazmat::key_from_seed(tercel::FalconDet512, seed.as_bytes()).unwrap();
        let mut message = vec![0; case];
        Shake256::digest_xof(format!("msg-{case:04}"), &mut message);
        digest.update(&*key.sign_with(&message, &Options::new(Form::Compressed)).unwrap());
    }
    assert_eq!(
        base16ct::lower::encode_string(&digest.finalize()),
        "e1b37b343211f77b5aafd7b288f5c00bbdd24d9c67287bfcd555107854424e22"
    );
}

#[test]
fn outside_fn_dsa_and_its_mu() {
    let Some(folder) = vectors("fn-dsa") else { return };
    for record in records(&folder.join("modes-512.rsp")) {
        let key = SigningKey::from_bytes(Scheme::FnDsaPre1_512, &record.bytes("sk")).unwrap();
        let (context, mu) = (record.bytes("ctx"), record.bytes("mu"));
        let padded = Options::new(Form::Padded);
        let mut rng = Seeded::new(&record.bytes("rnd"));
        let signature = key.sign_with_random(&mu, &padded.external_mu(), &mut rng).unwrap();
        assert_eq!(*signature, record.bytes("sig"));
        if record.0["prehash"] == "none" {
            let mut hasher =
                MuHasher::new(&key.verifying_key(), &padded.context(&context)).unwrap();
            hasher.update(&record.bytes("msg")).unwrap();
            assert_eq!(hasher.finish().unwrap()[..], mu);
        }
    }
}
