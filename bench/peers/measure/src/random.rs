//! The one random source of every library under measurement: cheap, repeatable and not secret.

use rand_core::{CryptoRng, RngCore, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use std::cell::RefCell;

thread_local! {
    static STATE: RefCell<Xoshiro256PlusPlus> = RefCell::new(Xoshiro256PlusPlus::seed_from_u64(0));
}

/// Restarts this thread's stream.
pub fn reseed(seed: u64) {
    STATE.set(Xoshiro256PlusPlus::seed_from_u64(seed));
}

pub fn fill(out: &mut [u8]) {
    STATE.with_borrow_mut(|state| state.fill_bytes(out));
}

/// This thread's stream, for interfaces that take a generator.
pub struct Repeatable;

impl RngCore for Repeatable {
    fn next_u32(&mut self) -> u32 {
        rand_core::impls::next_u32_via_fill(self)
    }

    fn next_u64(&mut self) -> u64 {
        rand_core::impls::next_u64_via_fill(self)
    }

    fn fill_bytes(&mut self, out: &mut [u8]) {
        fill(out);
    }

    fn try_fill_bytes(&mut self, out: &mut [u8]) -> Result<(), rand_core::Error> {
        fill(out);
        Ok(())
    }
}

// Untrue, but the peers ask for it, and no key made here protects anything.
impl CryptoRng for Repeatable {}

/// Gives this stream to `pqcrypto-falcon` too, under `--cfg getrandom_backend="custom"`.
#[unsafe(no_mangle)]
unsafe extern "Rust" fn __getrandom_v03_custom(
    out: *mut u8,
    len: usize,
) -> Result<(), getrandom::Error> {
    // SAFETY: the caller passes a buffer of that length, which is initialised before it is borrowed.
    fill(unsafe {
        out.write_bytes(0, len);
        std::slice::from_raw_parts_mut(out, len)
    });
    Ok(())
}
