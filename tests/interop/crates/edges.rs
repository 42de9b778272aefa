//! On each side of every limit, Tercel and the peer give the verdict that the specification does.

use crate::craft::{Crafted, MESSAGE, Q};
use crate::{accepts, on_every_backend, peer, random_below};
use loader::{Form, Key, Options, Scheme};
use measure::random;

#[derive(Clone, Copy)]
struct Subject(Scheme, Form);

const SUBJECTS: [Subject; 6] = [
    Subject(Scheme::Falcon512, Form::Compressed),
    Subject(Scheme::Falcon512, Form::Padded),
    Subject(Scheme::Falcon1024, Form::Compressed),
    Subject(Scheme::Falcon1024, Form::Padded),
    Subject(Scheme::FnDsa512, Form::Padded),
    Subject(Scheme::FnDsa1024, Form::Padded),
];

const HEAD_BYTES: usize = 41;

fn squared_norm(poly: &[i64]) -> i64 {
    poly.iter().map(|value| value * value).sum()
}

/// Sets the first entries of a zero s1, none above `largest`, so that (s1, s2) has that norm.
fn fill_to_norm(s1: &mut [i64], s2: &[i64], norm: i64, largest: i64) {
    let mut rest = norm - squared_norm(s2);
    for (index, entry) in s1.iter_mut().enumerate() {
        *entry = rest.isqrt().min(largest) * if index % 2 == 0 { 1 } else { -1 };
        rest -= *entry * *entry;
    }
    assert_eq!(rest, 0);
}

impl Subject {
    fn n(self) -> usize {
        1 << self.0.logn()
    }

    fn norm_bound(self) -> i64 {
        if self.n() == 512 { 34_034_726 } else { 70_265_242 }
    }

    fn padded_len(self) -> usize {
        if self.n() == 512 { 666 } else { 1280 }
    }

    /// `shape` adjusts a zero s1 and a small random s2.
    fn craft(self, shape: impl Fn(&mut [i64], &mut [i64])) -> Crafted {
        let attempt = |seed| {
            random::reseed(seed);
            let mut s1 = vec![0; self.n()];
            let mut s2: Vec<_> = (0..self.n()).map(|_| random_below(41) as i64 - 20).collect();
            shape(&mut s1, &mut s2);
            Crafted::new(self.0, &s1, &s2)
        };
        (0..100).find_map(attempt).expect("an invertible s2")
    }

    fn encode(self, crafted: &Crafted) -> Vec<u8> {
        let mut signature = crafted.signature();
        if self.1 == Form::Padded {
            signature.resize(self.padded_len(), 0);
        }
        signature
    }

    fn expect_bytes(self, valid: bool, public: &[u8], signature: &[u8], case: &str) {
        let Self(scheme, form) = self;
        let (theirs, input) = if scheme.is_falcon() {
            (peer::falcon_accepts(scheme, form, public, &MESSAGE, signature), 0)
        } else {
            let verdict =
                peer::fn_dsa_accepts(public, &[], &fn_dsa::HASH_ID_EXTMU, &MESSAGE, signature);
            (verdict, Options::INPUT_MU)
        };
        assert_eq!(theirs, valid, "the peer, {scheme:?}, {form:?}: {case}");
        let (key, options) = (Key::encoded(scheme, public), Options::with_input(form, input, &[]));
        on_every_backend(scheme, |context, place| {
            let ours = accepts(context, &key, &MESSAGE, signature, &options);
            assert_eq!(ours, valid, "{place}, {form:?}: {case}");
        });
    }

    fn expect(self, valid: bool, crafted: &Crafted, case: &str) {
        self.expect_bytes(valid, &crafted.public_key(), &self.encode(crafted), case);
    }
}

#[test]
fn the_norm_bound_is_inclusive_and_does_not_wrap() {
    for subject in SUBJECTS {
        let bound = subject.norm_bound();
        for (norm, largest) in
            [(bound, 840), (bound + 1, 840), (1 << 31, 6144), (1 << 32, 6144), (1 << 33, 6144)]
        {
            let crafted = subject.craft(|s1, s2| fill_to_norm(s1, s2, norm, largest));
            subject.expect(norm <= bound, &crafted, &format!("squared norm {norm}"));
        }
    }
}

#[test]
fn coefficients_have_their_limits() {
    for subject in SUBJECTS {
        let (s1_limit, s2_limit) =
            if subject.0.is_falcon() { (i64::MAX, 2047) } else { (840, 840) };
        for (place, sign) in [(0, 1), (subject.n() / 2 - 1, -1), (subject.n() - 1, 1), (1, -1)] {
            for size in [840, 841] {
                let crafted = subject.craft(|s1, _| s1[place] = sign * size);
                subject.expect(
                    size <= s1_limit,
                    &crafted,
                    &format!("s1[{place}] = {}", sign * size),
                );
            }
            for size in [s2_limit, s2_limit + 1] {
                let crafted = subject.craft(|_, s2| s2[place] = sign * size);
                subject.expect(
                    size <= s2_limit,
                    &crafted,
                    &format!("s2[{place}] = {}", sign * size),
                );
            }
        }
    }
}

#[test]
fn a_padded_signature_may_use_its_last_bit_and_no_more() {
    for subject in SUBJECTS.into_iter().filter(|subject| subject.1 == Form::Padded) {
        let room = 8 * (subject.padded_len() - HEAD_BYTES);
        for bits in [room - 1, room, room + 1] {
            // A coefficient takes 9 bits, and one more for 128.
            let crafted = subject.craft(|_, s2| s2[..bits - 9 * subject.n()].fill(128));
            assert_eq!(crafted.bits.len(), bits);
            subject.expect(bits <= room, &crafted, &format!("{bits} bits"));
        }
    }
}

#[test]
fn minus_zero_is_refused() {
    for subject in SUBJECTS {
        for place in [0, 77, subject.n() - 1] {
            let mut crafted = subject.craft(|_, s2| s2[place] = 0);
            subject.expect(true, &crafted, "plus zero");
            crafted.bits[9 * place] = true;
            subject.expect(false, &crafted, &format!("minus zero at {place}"));
        }
    }
}

#[test]
fn no_bit_may_follow_the_last_coefficient() {
    for subject in SUBJECTS {
        let mut crafted = subject.craft(|_, s2| s2[0] = 128);
        subject.expect(true, &crafted, "clean fill");
        let (public, used) = (crafted.public_key(), crafted.bits.len());
        for place in used..8 * (subject.encode(&crafted).len() - HEAD_BYTES) {
            crafted.bits.truncate(used);
            crafted.bits.resize(place, false);
            crafted.bits.push(true);
            subject.expect_bytes(
                false,
                &public,
                &subject.encode(&crafted),
                &format!("bit {place}"),
            );
        }
    }
}

#[test]
fn lengths_headers_and_key_fields_are_exact() {
    for subject in SUBJECTS {
        let mut crafted = subject.craft(|_, _| {});
        let (public, signature) = (crafted.public_key(), subject.encode(&crafted));
        subject.expect_bytes(true, &public, &signature, "unchanged");

        let variants = |bytes: &[u8]| {
            let flipped = |bit: u32| [&[bytes[0] ^ 1 << bit], &bytes[1..]].concat();
            let resized = [Vec::new(), bytes[..bytes.len() - 1].to_vec(), [bytes, &[0]].concat()];
            (0..8).map(flipped).chain(resized).enumerate().collect::<Vec<_>>()
        };
        for (index, wrong) in variants(&signature) {
            subject.expect_bytes(false, &public, &wrong, &format!("signature variant {index}"));
        }
        for (index, wrong) in variants(&public) {
            subject.expect_bytes(false, &wrong, &signature, &format!("key variant {index}"));
        }

        *crafted.key_fields.iter_mut().min().unwrap() += Q;
        subject.expect(false, &crafted, "a key field that is not reduced");
    }
}
