//! Fails to compile if anything links `std`, whose panic handler would clash with this one.
#![no_std]

pub use tercel::VerifyingKey;

#[panic_handler]
fn halt(_: &core::panic::PanicInfo) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
