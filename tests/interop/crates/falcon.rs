//! Falcon: keys and signatures pass both ways between Tercel and `pqcrypto-falcon`.

use crate::{accepts, on_every_backend, peer, random_below, random_bytes, seeds, sign};
use loader::{Form, Key, KeyPair, Options, Scheme};
use measure::random::{self, Repeatable};

const SCHEMES: [Scheme; 2] = [Scheme::Falcon512, Scheme::Falcon1024];

/// Both sides sign with the key, in both forms, and each judges the other's signatures.
fn cross_verify(scheme: Scheme, keys: &KeyPair, key_seed: u64) {
    let (private, public) =
        (Key::encoded(scheme, &keys.private), Key::encoded(scheme, &keys.public));
    for case in 0..6 {
        let seed = key_seed << 8 | case;
        random::reseed(seed);
        let form = [Form::Compressed, Form::Padded][case as usize % 2];
        let options = Options::new(form);
        let message = random_bytes(if case < 2 { 0 } else { random_below(400) });
        let longer = [&message[..], &[0]].concat();
        let theirs = peer::falcon_sign(scheme, form, &keys.private, &message);

        on_every_backend(scheme, |context, place| {
            let place = format!("{place}, seed {seed}");
            assert!(accepts(context, &public, &message, &theirs, &options), "{place}");
            assert!(!accepts(context, &public, &longer, &theirs, &options), "{place}");

            let prepared = context.prepare_private_key(&private).unwrap();
            let ours = sign(context, &private, &message, &options, seed);
            assert_eq!(sign(context, &prepared, &message, &options, seed), ours, "{place}");
            assert!(peer::falcon_accepts(scheme, form, &keys.public, &message, &ours), "{place}");
            assert!(!peer::falcon_accepts(scheme, form, &keys.public, &longer, &ours), "{place}");
        });
    }
}

#[test]
fn signatures_cross_verify_under_the_peers_keys() {
    for scheme in SCHEMES {
        for seed in seeds(2) {
            let keys = peer::keygen(scheme, seed);
            on_every_backend(scheme, |context, place| {
                let derived = context.derive_public_key(&Key::encoded(scheme, &keys.private));
                assert_eq!(derived.as_ref(), Ok(&keys.public), "{place}, seed {seed}");
            });
            cross_verify(scheme, &keys, seed);
        }
    }
}

#[test]
fn signatures_cross_verify_under_our_keys() {
    for scheme in SCHEMES {
        for seed in seeds(2) {
            let mut keys = Vec::new();
            on_every_backend(scheme, |context, place| {
                random::reseed(seed);
                keys.push(context.keygen(&mut Repeatable).unwrap());
                assert_eq!(keys.last(), keys.first(), "{place}, seed {seed}");
            });
            cross_verify(scheme, &keys[0], seed);
        }
    }
}

#[test]
fn a_seed_gives_the_peers_key() {
    for scheme in SCHEMES {
        for seed in seeds(4) {
            let theirs = peer::keygen(scheme, seed);
            random::reseed(seed);
            let drawn = random_bytes(48);
            on_every_backend(scheme, |context, place| {
                assert_eq!(
                    context.keygen_from_seed(&drawn).unwrap(),
                    theirs,
                    "{place}, seed {seed}"
                );
            });
        }
    }
}
