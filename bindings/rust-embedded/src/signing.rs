//! Signing from an encoded key.

use core::ffi::{c_int, c_void};
use core::{ptr, slice};

use rand_core::TryCryptoRng;

use crate::{Error, Options, Scheme, Work, ffi};

/// An encoded private key. Each signature checks it. The bytes stay the caller's to wipe.
#[derive(Clone, Copy)]
pub struct SigningKey<'a> {
    scheme: Scheme,
    bytes: &'a [u8],
}

unsafe extern "C" fn fill<R: TryCryptoRng>(rng: *mut c_void, out: *mut u8, len: usize) -> c_int {
    // SAFETY: `rng` is the `&mut R` of `sign`. The library lends `len` writable bytes, which are
    // initialised before they become a slice.
    let filled = unsafe {
        out.write_bytes(0, len);
        (*rng.cast::<R>()).try_fill_bytes(slice::from_raw_parts_mut(out, len))
    };
    filled.is_err().into()
}

impl<'a> SigningKey<'a> {
    /// Borrows the key.
    pub const fn new(scheme: Scheme, bytes: &'a [u8]) -> Self {
        Self { scheme, bytes }
    }

    /// Returns the signature, which is at the start of `out`.
    pub fn sign<'out, R: TryCryptoRng, const LEN: usize>(
        &self,
        out: &'out mut [u8],
        message: &[u8],
        options: &Options,
        rng: &mut R,
        work: &mut Work<LEN>,
    ) -> Result<&'out [u8], Error> {
        let key = ffi::Key::new(self.scheme, self.bytes);
        let random = ffi::Random { fill: fill::<R>, state: ptr::from_mut(rng).cast() };
        let mut len = 0;
        // SAFETY: the inputs are borrowed, and the output and the work memory are exclusive.
        Error::check(unsafe {
            ffi::tercel_sign(
                out.as_mut_ptr(),
                out.len(),
                &mut len,
                &key,
                message.as_ptr(),
                message.len(),
                options,
                &random,
                work.as_ptr(),
                LEN,
            )
        })?;
        out.get(..len).ok_or(Error::OUTPUT_SIZE)
    }
}
