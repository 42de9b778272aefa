//! The peers load Tercel's fresh keys and sign with them: with `LONG=1`, 1,000 of each scheme.

use crate::{LIBRARY, accepts, peer, seeds};
use fn_dsa::{DomainContext, HASH_ID_RAW, SigningKey, SigningKeyStandard};
use loader::{Context, Form, Key, Options, Scheme};
use measure::random::{self, Repeatable};

const MESSAGE: &[u8] = b"signed by a peer";

fn peer_signature(scheme: Scheme, private: &[u8]) -> Vec<u8> {
    if scheme.is_falcon() {
        return peer::falcon_sign(scheme, Form::Padded, private, MESSAGE);
    }
    let mut signer = SigningKeyStandard::decode(private).expect("the peer takes the key");
    let mut signature = vec![0; fn_dsa::signature_size(scheme.logn())];
    signer
        .sign(&mut Repeatable, &DomainContext(&[]), &HASH_ID_RAW, MESSAGE, &mut signature)
        .unwrap();
    signature
}

#[test]
fn peers_sign_with_our_fresh_keys() {
    for scheme in [Scheme::Falcon512, Scheme::Falcon1024, Scheme::FnDsa512, Scheme::FnDsa1024] {
        let mut context = Context::new(*LIBRARY, scheme);
        for seed in seeds(20) {
            random::reseed(seed);
            let keys = context.keygen(&mut Repeatable).unwrap();
            let signature = peer_signature(scheme, &keys.private);
            let public = Key::encoded(scheme, &keys.public);
            assert!(
                accepts(&mut context, &public, MESSAGE, &signature, &Options::new(Form::Padded)),
                "{}, seed {seed}",
                scheme.name()
            );
        }
    }
}
