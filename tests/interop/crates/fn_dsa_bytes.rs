//! FN-DSA: for the same key and randomness, Tercel and `fn-dsa` 0.4.0 write the same signature.

use crate::{LIBRARY, accepts, on_every_backend, peer, random_below, random_bytes, seeds, sign};
use fn_dsa::{DomainContext, HashIdentifier, SigningKey, SigningKeyStandard};
use loader::{Context, Form, Key, KeyPair, Options, Scheme};
use measure::random::{self, Repeatable};

const SCHEMES: [Scheme; 2] = [Scheme::FnDsa512, Scheme::FnDsa1024];

/// Our `tercel_input`, the peer's name for it, and its length if that is fixed.
type Input = (i32, HashIdentifier<'static>, Option<usize>);

const MU: Input = (Options::INPUT_MU, fn_dsa::HASH_ID_EXTMU, Some(64));
const INPUTS: [Input; 11] = [
    (0x00, fn_dsa::HASH_ID_RAW, None),
    (0x01, fn_dsa::HASH_ID_SHA256, Some(32)),
    (0x02, fn_dsa::HASH_ID_SHA384, Some(48)),
    (0x03, fn_dsa::HASH_ID_SHA512, Some(64)),
    (0x06, fn_dsa::HASH_ID_SHA512_256, Some(32)),
    (0x08, fn_dsa::HASH_ID_SHA3_256, Some(32)),
    (0x09, fn_dsa::HASH_ID_SHA3_384, Some(48)),
    (0x0A, fn_dsa::HASH_ID_SHA3_512, Some(64)),
    (0x0B, fn_dsa::HASH_ID_SHAKE128, Some(32)),
    (0x0C, fn_dsa::HASH_ID_SHAKE256, Some(64)),
    MU,
];

fn compare(scheme: Scheme, keys: &KeyPair, input: &Input, ctx: &[u8], message: &[u8], seed: u64) {
    let mut signer = SigningKeyStandard::decode(&keys.private).expect("the peer takes the key");
    let mut theirs = vec![0; fn_dsa::signature_size(scheme.logn())];
    random::reseed(seed);
    signer.sign(&mut Repeatable, &DomainContext(ctx), &input.1, message, &mut theirs).unwrap();
    assert!(peer::fn_dsa_accepts(&keys.public, ctx, &input.1, message, &theirs));

    let (private, public) =
        (Key::encoded(scheme, &keys.private), Key::encoded(scheme, &keys.public));
    let options = Options::with_input(Form::Padded, input.0, ctx);
    let parallel = Options::with_input(Form::Padded, input.0, ctx).with_parallel_generator();
    on_every_backend(scheme, |context, place| {
        let place = format!("{place}, input {:#x}, seed {seed}", input.0);
        let prepared = context.prepare_private_key(&private).unwrap();
        assert_eq!(sign(context, &private, message, &options, seed), theirs, "{place}");
        assert_eq!(sign(context, &prepared, message, &options, seed), theirs, "{place}");
        assert!(accepts(context, &public, message, &theirs, &options), "{place}");

        let other = sign(context, &prepared, message, &parallel, seed);
        assert_ne!(other[1..41], theirs[1..41], "{place}: the generators share a nonce");
        assert!(peer::fn_dsa_accepts(&keys.public, ctx, &input.1, message, &other), "{place}");
    });
}

/// Every kind of input, with an empty, a longest and a random context.
fn compare_every_mode(scheme: Scheme, keys: &KeyPair, key_seed: u64) {
    for case in 0..3 * INPUTS.len() {
        let seed = key_seed << 8 | case as u64;
        random::reseed(!seed);
        let input = &INPUTS[case / 3];
        let context_len = [0, 255, random_below(256)][case % 3];
        let ctx = random_bytes(if input.0 == MU.0 { 0 } else { context_len });
        let message_len = if case == 0 { 0 } else { random_below(400) };
        compare(scheme, keys, input, &ctx, &random_bytes(input.2.unwrap_or(message_len)), seed);
    }
}

#[test]
fn signatures_match_under_the_peers_keys() {
    for scheme in SCHEMES {
        for seed in seeds(1) {
            let keys = peer::keygen(scheme, seed);
            on_every_backend(scheme, |context, place| {
                let derived = context.derive_public_key(&Key::encoded(scheme, &keys.private));
                assert_eq!(derived.as_ref(), Ok(&keys.public), "{place}, seed {seed}");
            });
            compare_every_mode(scheme, &keys, seed);
        }
    }
}

#[test]
fn signatures_match_under_our_keys() {
    for scheme in SCHEMES {
        for seed in seeds(1) {
            let mut keys = Vec::new();
            on_every_backend(scheme, |context, place| {
                random::reseed(seed);
                keys.push(context.keygen(&mut Repeatable).unwrap());
                assert_eq!(keys.last(), keys.first(), "{place}, seed {seed}");
            });
            let mut derived = vec![0; keys[0].public.len()];
            SigningKeyStandard::decode(&keys[0].private).unwrap().to_verifying_key(&mut derived);
            assert_eq!(derived, keys[0].public);
            compare_every_mode(scheme, &keys[0], seed);
        }
    }
}

/// The nonce of a first attempt: XOF(XOF(XOF(f ‖ g) ‖ μ ‖ rnd) ‖ 0), each cut to 40 bytes.
fn first_nonce(scheme: Scheme, private: &[u8], mu: &[u8], seed: u64) -> Vec<u8> {
    let f_and_g = &private[1..private.len() - 64 - (1 << scheme.logn())];
    random::reseed(seed);
    let attempts = peer::shake256(&[&peer::shake256(&[f_and_g], 40), mu, &random_bytes(40)], 40);
    peer::shake256(&[&attempts, &[0]], 40)
}

/// About one signature in 2450 (n = 512) or 820 (n = 1024) needs a second attempt.
#[test]
fn signatures_match_after_a_failed_attempt() {
    for scheme in SCHEMES {
        let (keys, mu) = (peer::keygen(scheme, 0), [7; 64]);
        let options = Options::with_input(Form::Padded, MU.0, &[]);
        let mut context = Context::new(*LIBRARY, scheme);
        let key = context.prepare_private_key(&Key::encoded(scheme, &keys.private)).unwrap();
        let seed = (0..50_000).find(|&seed| {
            let nonce = first_nonce(scheme, &keys.private, &mu, seed);
            sign(&mut context, &key, &mu, &options, seed)[1..41] != nonce
        });
        assert!(seed > Some(0), "the search finds no retry, or takes every signature for one");
        compare(scheme, &keys, &MU, &[], &mu, seed.unwrap());
    }
}
