//! Signatures with any chosen (s1, s2). No private key is needed: the public key is (c - s1)/s2.

use crate::peer::shake256;
use loader::Scheme;

pub const Q: i64 = 12289;

/// For FN-DSA this is μ, so that c does not depend on the key.
pub const MESSAGE: [u8; 64] = [0x4D; 64];
const NONCE: [u8; 40] = [0x4E; 40];

fn power(base: i64, exponent: i64) -> i64 {
    (0..14)
        .rev()
        .fold(1, |acc, bit| acc * acc * if exponent >> bit & 1 == 1 { base } else { 1 } % Q)
}

fn evaluate(poly: &[i64], x: i64) -> i64 {
    poly.iter().rev().fold(0, |acc, coefficient| (acc * x + coefficient) % Q).rem_euclid(Q)
}

/// The roots of x^n + 1 modulo q, in the order of FN-DSA's public key.
fn roots(logn: u32) -> Vec<i64> {
    let psi = power(7, 1024 >> logn);
    (0..1_u32 << logn)
        .map(|j| power(psi, i64::from(j.reverse_bits() >> (32 - logn)) * 2 + 1))
        .collect()
}

/// The polynomial with those values at the roots: a_i = (1/n) sum_j value_j root_j^-i.
fn interpolate(values: &[i64], roots: &[i64]) -> Vec<i64> {
    let mut poly = vec![0; roots.len()];
    let scale = power(roots.len() as i64, Q - 2);
    for (value, &root) in values.iter().zip(roots) {
        let (mut term, step) = (value * scale % Q, power(root, Q - 2));
        for coefficient in &mut poly {
            *coefficient = (*coefficient + term) % Q;
            term = term * step % Q;
        }
    }
    poly
}

fn hash_to_point(scheme: Scheme) -> Vec<i64> {
    let read = if scheme.is_falcon() { u16::from_be_bytes } else { u16::from_le_bytes };
    let stream = shake256(&[&NONCE, &MESSAGE], 4096);
    let words = stream.chunks(2).map(|pair| i64::from(read([pair[0], pair[1]])));
    words.filter(|&word| word < 5 * Q).map(|word| word % Q).take(1 << scheme.logn()).collect()
}

/// Falcon orders bits from the most significant, in fields and in bytes; FN-DSA from the least.
fn bit_order(scheme: Scheme, width: u32) -> impl Iterator<Item = u32> {
    (0..width).map(move |place| if scheme.is_falcon() { width - 1 - place } else { place })
}

fn field(scheme: Scheme, value: i64, width: u32) -> impl Iterator<Item = bool> {
    bit_order(scheme, width).map(move |bit| value >> bit & 1 == 1)
}

fn pack(scheme: Scheme, head: &[u8], bits: &[bool]) -> Vec<u8> {
    let byte = |bits: &[bool]| -> u8 {
        bits.iter().zip(bit_order(scheme, 8)).map(|(&set, bit)| u8::from(set) << bit).sum()
    };
    head.iter().copied().chain(bits.chunks(8).map(byte)).collect()
}

/// The parts of a key and a signature, open to tampering before they are encoded.
pub struct Crafted {
    scheme: Scheme,
    pub key_fields: Vec<i64>,
    /// Compress(s2), without a limit on the coefficients.
    pub bits: Vec<bool>,
}

impl Crafted {
    /// `None` if s2 is not invertible.
    pub fn new(scheme: Scheme, s1: &[i64], s2: &[i64]) -> Option<Self> {
        let (roots, c) = (roots(scheme.logn()), hash_to_point(scheme));
        let product: Vec<_> = c.iter().zip(s1).map(|(c, s1)| c - s1).collect();
        let quotient = |&root: &i64| match evaluate(s2, root) {
            0 => None,
            divisor => Some(evaluate(&product, root) * power(divisor, Q - 2) % Q),
        };
        let h = roots.iter().map(quotient).collect::<Option<Vec<_>>>()?;

        let mut bits = Vec::new();
        for &value in s2 {
            bits.push(value < 0);
            bits.extend(field(scheme, value.abs(), 7));
            bits.extend((0..value.abs() >> 7).map(|_| false));
            bits.push(true);
        }
        let key_fields = if scheme.is_falcon() { interpolate(&h, &roots) } else { h };
        Some(Self { scheme, key_fields, bits })
    }

    pub fn public_key(&self) -> Vec<u8> {
        let fields = self.key_fields.iter().flat_map(|&value| field(self.scheme, value, 14));
        pack(self.scheme, &[self.scheme.logn() as u8], &fields.collect::<Vec<_>>())
    }

    /// Without padding.
    pub fn signature(&self) -> Vec<u8> {
        pack(self.scheme, &[&[0x30 + self.scheme.logn() as u8], &NONCE[..]].concat(), &self.bits)
    }
}
