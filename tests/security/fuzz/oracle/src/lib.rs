//! The functions of `oracle.h`, whose comments give each one's contract.

mod falcon;
mod fn_dsa;
mod pqclean;

use fn_dsa_comm::mq;
use std::slice;

const NONCE_BYTES: usize = 40;

#[derive(Clone, Copy)]
#[repr(transparent)]
struct Scheme(i32);

impl Scheme {
    fn logn(self) -> u32 {
        self.0 as u32 & 0x0F
    }

    fn n(self) -> usize {
        1 << self.logn()
    }

    /// A header byte: the kind of object in the high half, and log2 n in the low half.
    fn header(self, kind: u8) -> u8 {
        kind | self.logn() as u8
    }

    fn is_fn_dsa(self) -> bool {
        self.0 >> 4 == 1
    }

    fn is_deterministic(self) -> bool {
        self.0 >> 4 == 2
    }

    fn public_key_len(self) -> usize {
        fn_dsa_comm::vrfy_key_size(self.logn())
    }

    fn padded_len(self) -> usize {
        fn_dsa_comm::signature_size(self.logn())
    }
}

#[derive(Clone, Copy, PartialEq)]
#[repr(transparent)]
struct Form(i32);

impl Form {
    const PADDED: Self = Self(2);
    const CT: Self = Self(3);
}

#[repr(C)]
struct Bytes {
    data: *const u8,
    len: usize,
}

impl Bytes {
    fn get(&self) -> &[u8] {
        if self.len == 0 {
            return &[];
        }
        // SAFETY: only C makes this type, from a buffer that outlives the call.
        unsafe { slice::from_raw_parts(self.data, self.len) }
    }
}

#[repr(C)]
struct Signature {
    nonce: [u8; NONCE_BYTES],
    s2: [i16; 1024],
}

/// Copies `data` to `out`, which must have room for it.
unsafe fn write(out: *mut u8, data: &[u8]) {
    // SAFETY: the caller's promise.
    unsafe { out.copy_from(data.as_ptr(), data.len()) }
}

#[unsafe(no_mangle)]
extern "C" fn peer_reads_public_key(scheme: Scheme, key: Bytes) -> bool {
    if scheme.is_fn_dsa() {
        fn_dsa::public_key(scheme, key.get()).is_some()
    } else {
        falcon::reads_public_key(scheme, key.get())
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn peer_reads_private_key(out: *mut u8, scheme: Scheme, key: Bytes) -> bool {
    let derive = if scheme.is_fn_dsa() { fn_dsa::derive } else { falcon::derive };
    // SAFETY: `out` has room for the scheme's public key.
    derive(scheme, key.get()).is_some_and(|public_key| unsafe {
        write(out, &public_key);
        true
    })
}

#[unsafe(no_mangle)]
extern "C" fn peer_reads_signature(
    out: &mut Signature,
    scheme: Scheme,
    form: Form,
    signature: Bytes,
) -> bool {
    let decode = if scheme.is_fn_dsa() { fn_dsa::decode } else { falcon::decode };
    decode(scheme, form, signature.get()).map(|decoded| *out = decoded).is_some()
}

#[unsafe(no_mangle)]
extern "C" fn peer_verifies(
    scheme: Scheme,
    form: Form,
    signature: Bytes,
    key: Bytes,
    message: Bytes,
    input: i32,
    context: Bytes,
) -> bool {
    let (signature, key, message) = (signature.get(), key.get(), message.get());
    if scheme.is_fn_dsa() {
        form == Form::PADDED
            && fn_dsa::verifies(scheme, signature, key, message, input, context.get())
    } else {
        input == 0 && context.len == 0 && falcon::verifies(scheme, form, signature, key, message)
    }
}

#[unsafe(no_mangle)]
extern "C" fn peer_opens_signed_message(scheme: Scheme, signed: Bytes, key: Bytes) -> bool {
    !scheme.is_fn_dsa()
        && !scheme.is_deterministic()
        && falcon::opens(scheme, signed.get(), key.get())
}

/// NTT((c - s1)/s2), in the fn-dsa crate's internal representation.
fn solve_for_h(logn: u32, mut c: Vec<u16>, s1: &[i16], s2: &[i16]) -> Option<Vec<u16>> {
    let transform = |poly: &mut [u16]| {
        mq::mqpoly_ext_to_int(logn, poly);
        mq::mqpoly_int_to_NTT(logn, poly);
    };
    let [s1, s2] = [s1, s2].map(|signed| {
        let mut poly = vec![0; signed.len()];
        mq::mqpoly_signed_to_ext(logn, signed, &mut poly);
        transform(&mut poly);
        poly
    });
    transform(&mut c);
    mq::mqpoly_sub_int(logn, &mut c, &s1);
    mq::mqpoly_div_ntt(logn, &mut c, &s2).then_some(c)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn peer_crafts(
    signature_out: *mut u8,
    public_key_out: *mut u8,
    scheme: Scheme,
    form: Form,
    s1: *const i16,
    s2: *const i16,
    message: Bytes,
) -> usize {
    // SAFETY: each polynomial has n coefficients.
    let [s1, s2] = [s1, s2].map(|poly| unsafe { slice::from_raw_parts(poly, scheme.n()) });
    let craft = if scheme.is_fn_dsa() { fn_dsa::craft } else { falcon::craft };
    let Some((signature, public_key)) = craft(scheme, form, s1, s2, message.get()) else {
        return 0;
    };
    // SAFETY: no encoding is longer than the room that `oracle.h` asks for.
    unsafe {
        write(signature_out, &signature);
        write(public_key_out, &public_key);
    }
    signature.len()
}
