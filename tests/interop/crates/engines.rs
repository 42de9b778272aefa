//! The peers accept signatures that are not the reference's bytes.
//!
//! With `LONG=1`, each engine makes 10,000 signatures in each scheme, under 100 of the peer's keys
//! and NIST's 100. Falcon's are left in the folder `TERCEL_RECORDS`, for Bouncy Castle.

use crate::{LIBRARY, peer, sign};
use loader::{Context, Form, Key, KeyPair, Options, Scheme};
use std::path::Path;

const Q: u32 = 12289;

/// The keys of NIST's known answers, if `TERCEL_VECTORS` has them.
fn nist_keys(logn: u32) -> Vec<KeyPair> {
    let Some(folder) = std::env::var_os("TERCEL_VECTORS").filter(|name| !name.is_empty()) else {
        println!("skipped NIST's keys: TERCEL_VECTORS is not set");
        return Vec::new();
    };
    let file = Path::new(&folder).join(format!("falcon/falcon{}-KAT.rsp", 1 << logn));
    let text = std::fs::read_to_string(file).unwrap();
    let values = |name| {
        text.lines().filter_map(move |line| line.strip_prefix(name)).map(|hex: &str| {
            let byte = |at| u8::from_str_radix(&hex[2 * at..][..2], 16).unwrap();
            (0..hex.len() / 2).map(byte).collect()
        })
    };
    let pairs = values("sk = ").zip(values("pk = "));
    pairs.map(|(private, public)| KeyPair { private, public }).collect()
}

fn read_msb_first(bytes: &[u8], width: usize) -> Vec<u32> {
    let bit = |at: usize| u32::from(bytes[at / 8] >> (7 - at % 8) & 1);
    let field = |i| (0..width).fold(0, |value, k| value << 1 | bit(i * width + k));
    (0..8 * bytes.len() / width).map(field).collect()
}

fn write_lsb_first(values: &[u32], width: usize) -> Vec<u8> {
    let bit = |at: usize| (values[at / width] >> (at % width) & 1) as u8;
    let byte = |i| (0..8).fold(0, |value, k| value | bit(8 * i + k) << k);
    (0..values.len() * width / 8).map(byte).collect()
}

/// The same basis as an FN-DSA key, whose public key is NTT(h).
fn for_fn_dsa(keys: &KeyPair, logn: u32) -> KeyPair {
    let h = read_msb_first(&keys.public[1..], 14);
    let at_root = |i: u32| {
        let exponent = (2 * (i.reverse_bits() >> (32 - logn)) + 1) << (10 - logn);
        let root = (0..exponent).fold(1, |power, _| power * 7 % Q);
        h.iter().rev().fold(0, |sum, coefficient| (sum * root + coefficient) % Q)
    };
    let transformed: Vec<_> = (0..1 << logn).map(at_root).collect();
    let public = [&keys.public[..1], &write_lsb_first(&transformed, 14)].concat();
    let (width, end) = (15 - logn as usize, keys.private.len() - h.len());
    let small = write_lsb_first(&read_msb_first(&keys.private[1..end], width), width);
    let hash = peer::shake256(&[&public], 64);
    KeyPair { private: [&keys.private[..1], &small, &keys.private[end..], &hash].concat(), public }
}

#[test]
fn the_peers_accept_rounding() {
    the_peers_accept("rounding", 0x10);
}

#[test]
fn the_peers_accept_fixed_point() {
    the_peers_accept("fixed-point", 0x4);
}

fn the_peers_accept(engine: &str, flag: u32) {
    let folder = std::env::var_os("TERCEL_RECORDS");
    let is_long = std::env::var("LONG").is_ok_and(|long| long == "1");
    let (key_count, total) = if is_long { (100, 10_000) } else { (2, 40) };
    for scheme in [Scheme::Falcon512, Scheme::Falcon1024, Scheme::FnDsa512, Scheme::FnDsa1024] {
        let (logn, form) = (scheme.logn(), scheme.usual_form());
        let nist = nist_keys(logn).into_iter().take(key_count);
        let pairs: Vec<_> = nist
            .map(|keys| if scheme.is_falcon() { keys } else { for_fn_dsa(&keys, logn) })
            .chain((0..key_count as u64).map(|seed| peer::keygen(scheme, seed)))
            .collect();
        let (mut context, options) =
            (Context::new(*LIBRARY, scheme), Options::new(form).with_flag(flag));
        let (name, mut records) = (format!("{}.{engine}", scheme.name()), Vec::new());
        for (serial, keys) in (0..total).zip(pairs.iter().cycle()) {
            let accepted = |message: &[u8], signature: &[u8]| match form {
                Form::Compressed => {
                    peer::falcon_accepts(scheme, form, &keys.public, message, signature)
                }
                _ => peer::fn_dsa_accepts(
                    &keys.public,
                    &[],
                    &fn_dsa::HASH_ID_RAW,
                    message,
                    signature,
                ),
            };
            let (key, message) = (Key::encoded(scheme, &keys.private), u64::to_be_bytes(serial));
            let signature = sign(&mut context, &key, &message, &options, serial);
            assert!(accepted(&message, &signature), "{name}, signature {serial}");
            assert!(!accepted(b"another message", &signature));
            for field in [&keys.public[..], &message, &signature] {
                records.extend((field.len() as u16).to_be_bytes().iter().chain(field));
            }
        }
        println!("{name}: {total} accepted, under {} keys", pairs.len());
        if let Some(folder) = folder.as_ref().filter(|_| scheme.is_falcon()) {
            std::fs::write(Path::new(folder).join(name), records).unwrap();
        }
    }
}
