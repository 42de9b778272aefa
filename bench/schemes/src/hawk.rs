//! bench/hawk. HAWK is broken and withdrawn; it is here for comparison only.

use crate::shared_object::{SharedObject, fill_random};
use bench_falcon::{Generator, Implementation, KeyPair, KeyState, Signer, Verifier};
use std::ffi::c_uint;

type In = *const u8;
type Out = *mut u8;
type Random = unsafe extern "C" fn(Out, usize);

/// The start of `hawk_parameters`.
#[repr(C)]
struct Parameters {
    private_key_len: usize,
    public_key_len: usize,
    signature_len: usize,
}

#[derive(Clone, Copy)]
pub struct Hawk {
    set: &'static Parameters,
    keygen: unsafe extern "C" fn(&Parameters, Out, Out, Random),
    sign: unsafe extern "C" fn(&Parameters, Out, In, In, usize, Random),
    verify: unsafe extern "C" fn(&Parameters, In, usize, In, In, usize) -> bool,
}

impl Hawk {
    pub fn new(library: SharedObject, logn: u32) -> Self {
        type Find = unsafe extern "C" fn(c_uint) -> Option<&'static Parameters>;
        // SAFETY: the types are those of hawk.h.
        unsafe {
            Self {
                set: library.function::<Find>("hawk_parameters_for")(logn).expect("a HAWK degree"),
                keygen: library.function("hawk_keygen"),
                sign: library.function("hawk_sign"),
                verify: library.function("hawk_verify"),
            }
        }
    }
}

impl Implementation for Hawk {
    fn generator(&self) -> Generator {
        let Self { set, keygen, .. } = *self;
        Box::new(move || {
            let (mut private, mut public) =
                (vec![0; set.private_key_len], vec![0; set.public_key_len]);
            // SAFETY: both buffers have the set's lengths.
            unsafe { keygen(set, private.as_mut_ptr(), public.as_mut_ptr(), fill_random) };
            KeyPair { private, public }
        })
    }

    fn signer(&self, private_key: &[u8], _: KeyState) -> Signer {
        let Self { set, sign, .. } = *self;
        let key = private_key[..set.private_key_len].to_vec();
        Box::new(move |message, out| {
            let out = out[..set.signature_len].as_mut_ptr();
            // SAFETY: the output and the key have the set's lengths.
            unsafe { sign(set, out, key.as_ptr(), message.as_ptr(), message.len(), fill_random) };
            set.signature_len
        })
    }

    fn verifier(&self, public_key: &[u8], _: KeyState) -> Verifier {
        let Self { set, verify, .. } = *self;
        let key = public_key[..set.public_key_len].to_vec();
        // SAFETY: each pointer is valid for the length beside it, and the key is whole.
        Box::new(move |message, sig| unsafe {
            verify(set, sig.as_ptr(), sig.len(), key.as_ptr(), message.as_ptr(), message.len())
        })
    }
}
