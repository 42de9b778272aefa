//! PQClean's stored-tree signer, which `pqcrypto-falcon` links but does not wrap.
//! It gets PQClean's faster, variable-time hash-to-point.

use crate::Signer;
use measure::random;
use std::ffi::{c_int, c_uint};

const NONCE_BYTES: usize = 40;
const SEED_BYTES: usize = 48;

/// `shake256incctx`.
#[repr(C)]
struct Shake([u64; 26]);

unsafe extern "C" {
    safe fn shake256_inc_init(state: &mut Shake);
    fn shake256_inc_absorb(state: &mut Shake, input: *const u8, len: usize);
    safe fn shake256_inc_finalize(state: &mut Shake);
}

fn shake(parts: &[&[u8]]) -> Shake {
    let mut state = Shake([0; 26]);
    shake256_inc_init(&mut state);
    for part in parts {
        // SAFETY: the pointer is valid for that length.
        unsafe { shake256_inc_absorb(&mut state, part.as_ptr(), part.len()) };
    }
    shake256_inc_finalize(&mut state);
    state
}

/// Floats aligned for any vector width.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Line([f64; 8]);

fn floats(count: usize) -> Vec<Line> {
    vec![Line([0.0; 8]); count / 8]
}

/// A signer on the functions whose names start with `$prefix`. Most of them take the degree as an
/// argument, except in the `aarch64` code: name that argument if they do.
macro_rules! tree_signer {
    ($key:expr, $prefix:expr, $logn:literal $(, $degree:ident)?) => {{
        unsafe extern "C" {
            #[link_name = concat!($prefix, "_trim_i8_decode")]
            fn decode(
                out: *mut i8, $($degree: c_uint,)? bits: c_uint, input: *const u8, len: usize,
            ) -> usize;
            #[link_name = concat!($prefix, "_complete_private")]
            fn complete(
                big_g: *mut i8, f: *const i8, g: *const i8, big_f: *const i8,
                $($degree: c_uint,)? work: *mut Line,
            ) -> c_int;
            #[link_name = concat!($prefix, "_expand_privkey")]
            fn expand(
                tree: *mut Line, f: *const i8, g: *const i8, big_f: *const i8, big_g: *const i8,
                $($degree: c_uint,)? work: *mut Line,
            );
            #[link_name = concat!($prefix, "_hash_to_point_vartime")]
            fn hash_to_point(state: &mut Shake, point: *mut u16, logn: c_uint);
            #[link_name = concat!($prefix, "_sign_tree")]
            fn sign(
                s2: *mut i16, generator: &mut Shake, tree: *const Line, point: *const u16,
                $($degree: c_uint,)? work: *mut Line,
            );
            #[link_name = concat!($prefix, "_comp_encode")]
            fn compress(out: *mut u8, len: usize, s2: *const i16, $($degree: c_uint,)?) -> usize;
        }

        const N: usize = 1 << $logn;
        $(let $degree = $logn;)?
        let (mut tree, mut work) = (floats(($logn + 5) * N), floats(9 * N));
        let mut basis = [[0; N]; 4];
        let [f, g, big_f, big_g] = basis.each_mut().map(|poly| poly.as_mut_ptr());
        let mut rest = &$key[1..];
        // SAFETY: each polynomial has N entries; the tree and work memory are as inner.h asks.
        unsafe {
            for (poly, bits) in [(f, 15 - $logn), (g, 15 - $logn), (big_f, 8)] {
                rest = &rest[decode(poly, $($degree,)? bits, rest.as_ptr(), rest.len())..];
            }
            assert!(rest.is_empty(), "a malformed key");
            assert_ne!(complete(big_g, f, g, big_f, $($degree,)? work.as_mut_ptr()), 0);
            expand(tree.as_mut_ptr(), f, g, big_f, big_g, $($degree,)? work.as_mut_ptr());
        }

        let (mut point, mut s2) = ([0; N], [0; N]);
        Box::new(move |message: &[u8], out: &mut [u8]| {
            let (head, body) = out.split_at_mut(1 + NONCE_BYTES);
            let mut seed = [0; SEED_BYTES];
            head[0] = 0x30 + $logn;
            random::fill(&mut head[1..]);
            random::fill(&mut seed);
            let (tree, work) = (tree.as_ptr(), work.as_mut_ptr());
            // SAFETY: as above, and `body` is valid for its length.
            head.len() + unsafe {
                hash_to_point(&mut shake(&[&head[1..], message]), point.as_mut_ptr(), $logn);
                sign(s2.as_mut_ptr(), &mut shake(&[&seed]), tree, point.as_ptr(), $($degree,)? work);
                compress(body.as_mut_ptr(), body.len(), s2.as_ptr(), $($degree,)?)
            }
        })
    }};
}

/// Chooses the code as the crate's own calls do.
macro_rules! dispatch {
    ($name:ident, $set:literal, $logn:literal) => {
        pub fn $name(key: &[u8]) -> Signer {
            #[cfg(all(feature = "vector-pqclean", target_arch = "x86_64"))]
            if is_x86_feature_detected!("avx2") {
                return tree_signer!(key, concat!($set, "_AVX2"), $logn, logn);
            }
            #[cfg(all(feature = "vector-pqclean", target_arch = "aarch64"))]
            if std::arch::is_aarch64_feature_detected!("neon") {
                return tree_signer!(key, concat!($set, "_AARCH64"), $logn);
            }
            tree_signer!(key, concat!($set, "_CLEAN"), $logn, logn)
        }
    };
}

dispatch!(falcon512, "PQCLEAN_FALCON512", 9);
dispatch!(falcon1024, "PQCLEAN_FALCON1024", 10);
