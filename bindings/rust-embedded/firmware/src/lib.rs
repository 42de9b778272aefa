//! Signs and verifies on a board model. The start-up code is that of tests/platforms/bare.
#![no_std]

use core::convert::Infallible;

use tercel_embedded::rand_core::{TryCryptoRng, TryRng};
use tercel_embedded::{Error, Form, Options, Scheme, SigningKey, VerifyingKey, Work};

const SCHEME: Scheme = Scheme::Falcon512;
const PRIVATE_KEY: &[u8] = include_bytes!(concat!(env!("KEYS"), "/private.raw"));
const PUBLIC_KEY: &[u8] = include_bytes!(concat!(env!("KEYS"), "/public.raw"));

/// For this test alone: a signer needs true randomness.
struct Sevens;

impl TryRng for Sevens {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(7)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(7)
    }

    fn try_fill_bytes(&mut self, out: &mut [u8]) -> Result<(), Infallible> {
        out.fill(7);
        Ok(())
    }
}

impl TryCryptoRng for Sevens {}

fn verdicts() -> Result<[Result<(), Error>; 2], Error> {
    let (out, work) = (&mut [0; 666], &mut Work::<{ SCHEME.sign_work_len() }>::new());
    let options = &Options::new(Form::Padded);
    let key = SigningKey::new(SCHEME, PRIVATE_KEY);
    let signature = key.sign(out, b"update", options, &mut Sevens, work)?;
    let key = VerifyingKey::new(SCHEME, PUBLIC_KEY);
    Ok([b"update", b"damage"].map(|message| key.verify(message, signature, options, work)))
}

#[unsafe(no_mangle)]
extern "C" fn main() -> i32 {
    (verdicts() != Ok([Ok(()), Err(Error::SIGNATURE_INVALID)])).into()
}

#[panic_handler]
fn fail(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" {
        safe fn system_exit(status: i32) -> !;
    }
    system_exit(2)
}
