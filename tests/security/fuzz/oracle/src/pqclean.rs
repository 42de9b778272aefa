//! Safe calls of PQClean's C functions, which the pqcrypto-falcon crate builds. Its Falcon-1024
//! codecs and arithmetic take the degree as an argument, so they serve both sizes.

extern crate pqcrypto_falcon;

use crate::Scheme;

unsafe extern "C" {
    fn PQCLEAN_FALCON1024_CLEAN_modq_decode(
        h: *mut u16,
        logn: u32,
        src: *const u8,
        len: usize,
    ) -> usize;
    fn PQCLEAN_FALCON1024_CLEAN_modq_encode(
        out: *mut u8,
        len: usize,
        h: *const u16,
        logn: u32,
    ) -> usize;
    fn PQCLEAN_FALCON1024_CLEAN_comp_decode(
        s: *mut i16,
        logn: u32,
        src: *const u8,
        len: usize,
    ) -> usize;
    fn PQCLEAN_FALCON1024_CLEAN_comp_encode(
        out: *mut u8,
        len: usize,
        s: *const i16,
        logn: u32,
    ) -> usize;
    fn PQCLEAN_FALCON1024_CLEAN_trim_i16_decode(
        s: *mut i16,
        logn: u32,
        bits: u32,
        src: *const u8,
        len: usize,
    ) -> usize;
    fn PQCLEAN_FALCON1024_CLEAN_trim_i16_encode(
        out: *mut u8,
        len: usize,
        s: *const i16,
        logn: u32,
        bits: u32,
    ) -> usize;
    fn PQCLEAN_FALCON1024_CLEAN_trim_i8_decode(
        f: *mut i8,
        logn: u32,
        bits: u32,
        src: *const u8,
        len: usize,
    ) -> usize;
    fn PQCLEAN_FALCON1024_CLEAN_compute_public(
        h: *mut u16,
        f: *const i8,
        g: *const i8,
        logn: u32,
        tmp: *mut u16,
    ) -> i32;
    fn PQCLEAN_FALCON1024_CLEAN_complete_private(
        big_g: *mut i8,
        f: *const i8,
        g: *const i8,
        big_f: *const i8,
        logn: u32,
        tmp: *mut u16,
    ) -> i32;
    fn PQCLEAN_FALCON512_CLEAN_crypto_sign_verify(
        sig: *const u8,
        sig_len: usize,
        m: *const u8,
        len: usize,
        pk: *const u8,
    ) -> i32;
    fn PQCLEAN_FALCON1024_CLEAN_crypto_sign_verify(
        sig: *const u8,
        sig_len: usize,
        m: *const u8,
        len: usize,
        pk: *const u8,
    ) -> i32;
    fn PQCLEAN_FALCON512_CLEAN_crypto_sign_open(
        m: *mut u8,
        len: *mut usize,
        sm: *const u8,
        sm_len: usize,
        pk: *const u8,
    ) -> i32;
    fn PQCLEAN_FALCON1024_CLEAN_crypto_sign_open(
        m: *mut u8,
        len: *mut usize,
        sm: *const u8,
        sm_len: usize,
        pk: *const u8,
    ) -> i32;
}

const CT_BITS: u32 = 12;

/// Runs a decoder that writes n values and returns the bytes it used, or 0.
fn decoded<T: Copy + Default>(
    scheme: Scheme,
    decode: impl FnOnce(*mut T) -> usize,
) -> Option<(Vec<T>, usize)> {
    let mut values = vec![T::default(); scheme.n()];
    let used = decode(values.as_mut_ptr());
    (used != 0).then_some((values, used))
}

/// Runs an encoder that is given a buffer and returns the bytes it wrote, or 0.
fn encoded(encode: impl FnOnce(*mut u8, usize) -> usize) -> Option<Vec<u8>> {
    let mut out = vec![0; 3 * 1024];
    let len = encode(out.as_mut_ptr(), out.len());
    out.truncate(len);
    (len != 0).then_some(out)
}

// SAFETY, for every call below: each polynomial has n values, and each length is its buffer's.

pub fn decode_modq(scheme: Scheme, src: &[u8]) -> Option<(Vec<u16>, usize)> {
    decoded(scheme, |h| unsafe {
        PQCLEAN_FALCON1024_CLEAN_modq_decode(h, scheme.logn(), src.as_ptr(), src.len())
    })
}

pub fn decode_compressed(scheme: Scheme, src: &[u8]) -> Option<(Vec<i16>, usize)> {
    decoded(scheme, |s| unsafe {
        PQCLEAN_FALCON1024_CLEAN_comp_decode(s, scheme.logn(), src.as_ptr(), src.len())
    })
}

pub fn decode_ct(scheme: Scheme, src: &[u8]) -> Option<(Vec<i16>, usize)> {
    decoded(scheme, |s| unsafe {
        PQCLEAN_FALCON1024_CLEAN_trim_i16_decode(s, scheme.logn(), CT_BITS, src.as_ptr(), src.len())
    })
}

pub fn decode_small(scheme: Scheme, bits: u32, src: &[u8]) -> Option<(Vec<i8>, usize)> {
    decoded(scheme, |f| unsafe {
        PQCLEAN_FALCON1024_CLEAN_trim_i8_decode(f, scheme.logn(), bits, src.as_ptr(), src.len())
    })
}

pub fn encode_modq(h: &[u16]) -> Option<Vec<u8>> {
    encoded(|out, len| unsafe {
        PQCLEAN_FALCON1024_CLEAN_modq_encode(out, len, h.as_ptr(), h.len().ilog2())
    })
}

pub fn encode_compressed(s: &[i16]) -> Option<Vec<u8>> {
    encoded(|out, len| unsafe {
        PQCLEAN_FALCON1024_CLEAN_comp_encode(out, len, s.as_ptr(), s.len().ilog2())
    })
}

pub fn encode_ct(s: &[i16]) -> Option<Vec<u8>> {
    encoded(|out, len| unsafe {
        PQCLEAN_FALCON1024_CLEAN_trim_i16_encode(out, len, s.as_ptr(), s.len().ilog2(), CT_BITS)
    })
}

/// h = g/f, if G = gF/f exists and is small.
pub fn public_polynomial(f: &[i8], g: &[i8], big_f: &[i8]) -> Option<Vec<u16>> {
    let n = f.len();
    assert!(g.len() == n && big_f.len() == n);
    let (mut big_g, mut h, mut tmp) = (vec![0; n], vec![0; n], vec![0; 2 * n]);
    let (f, g, tmp) = (f.as_ptr(), g.as_ptr(), tmp.as_mut_ptr());
    let ok = unsafe {
        PQCLEAN_FALCON1024_CLEAN_complete_private(
            big_g.as_mut_ptr(),
            f,
            g,
            big_f.as_ptr(),
            n.ilog2(),
            tmp,
        ) != 0
            && PQCLEAN_FALCON1024_CLEAN_compute_public(h.as_mut_ptr(), f, g, n.ilog2(), tmp) != 0
    };
    ok.then_some(h)
}

/// Takes the compressed and the padded form.
pub fn verify(scheme: Scheme, signature: &[u8], key: &[u8], message: &[u8]) -> bool {
    let verify = match scheme.n() {
        512 => PQCLEAN_FALCON512_CLEAN_crypto_sign_verify,
        _ => PQCLEAN_FALCON1024_CLEAN_crypto_sign_verify,
    };
    key.len() == scheme.public_key_len()
        && unsafe {
            verify(
                signature.as_ptr(),
                signature.len(),
                message.as_ptr(),
                message.len(),
                key.as_ptr(),
            ) == 0
        }
}

pub fn open(scheme: Scheme, signed: &[u8], key: &[u8]) -> bool {
    let open = match scheme.n() {
        512 => PQCLEAN_FALCON512_CLEAN_crypto_sign_open,
        _ => PQCLEAN_FALCON1024_CLEAN_crypto_sign_open,
    };
    let mut message = vec![0; signed.len()];
    key.len() == scheme.public_key_len()
        && unsafe {
            open(message.as_mut_ptr(), &mut 0, signed.as_ptr(), signed.len(), key.as_ptr()) == 0
        }
}
