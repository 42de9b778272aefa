//! The crate's tests, in one program so that they link once.

mod batches;
mod containers;
mod key_files;
mod key_text;
mod known_answers;
mod signing;

use std::convert::Infallible;
use std::path::PathBuf;
use std::sync::LazyLock;

use shake::digest::{ExtendableOutput, Update, XofReader};
use shake::{Shake256, Shake256Reader};
use tercel::signature::rand_core::{TryCryptoRng, TryRng};
use tercel::{Form, Scheme, SigningKey};

/// Repeatable randomness: the bytes of `given`, and then SHAKE256 of them.
#[derive(Clone)]
struct Seeded(std::vec::IntoIter<u8>, Shake256Reader);

impl Seeded {
    fn new(given: &[u8]) -> Self {
        Self(Vec::from(given).into_iter(), Shake256::default().chain(given).finalize_xof())
    }

    fn bytes<const N: usize>(&mut self) -> [u8; N] {
        let mut bytes = [0; N];
        let Ok(()) = self.try_fill_bytes(&mut bytes);
        bytes
    }

    fn below(&mut self, bound: usize) -> usize {
        u32::from_le_bytes(self.bytes()) as usize % bound
    }
}

impl TryRng for Seeded {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(u32::from_le_bytes(self.bytes()))
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(u64::from_le_bytes(self.bytes()))
    }

    fn try_fill_bytes(&mut self, out: &mut [u8]) -> Result<(), Infallible> {
        let given = out.iter_mut().zip(&mut self.0).map(|(out, byte)| *out = byte).count();
        self.1.read(&mut out[given..]);
        Ok(())
    }
}

impl TryCryptoRng for Seeded {}

/// One key of each scheme.
static KEYS: LazyLock<Vec<SigningKey>> = LazyLock::new(|| {
    let generate = |&scheme: &Scheme| {
        SigningKey::generate_with_random(scheme, &mut Seeded::new(scheme.name().as_bytes()))
            .unwrap()
    };
    Scheme::ALL.iter().map(generate).collect()
});

fn key(scheme: Scheme) -> &'static SigningKey {
    KEYS.iter().find(|key| key.scheme() == scheme).unwrap()
}

fn forms(scheme: Scheme) -> impl Iterator<Item = Form> + Clone {
    Form::ALL.iter().copied().filter(move |&form| scheme.max_signature_len(form).is_some())
}

/// A folder of outside vectors, for tests named `outside_`, which `make test-vectors` runs.
/// The notice goes past the harness, which would hide `eprintln!`.
fn vectors(folder: &str) -> Option<PathBuf> {
    use std::io::Write;
    let root = std::env::var_os("TERCEL_VECTORS").filter(|root| !root.is_empty());
    if root.is_none() {
        let _ =
            writeln!(std::io::stderr(), "skipped the {folder} vectors: TERCEL_VECTORS is not set");
    }
    Some(PathBuf::from(root?).join(folder))
}

fn hex(bytes: &[u8]) -> String {
    base16ct::lower::encode_string(bytes)
}
