//! Tercel and the other Falcon libraries behind one interface.

mod fn_dsa_crates;
mod ours;
mod pqclean;
mod pqclean_tree;

pub use loader::KeyPair;
pub use ours::Tercel;

use measure::random;
use measure::{Message, Task};
use std::hint::black_box;

/// Draws from `measure::random`, if the library lets it.
pub type Generator = Box<dyn FnMut() -> KeyPair>;
/// Signs a message into a buffer, and returns the length.
pub type Signer = Box<dyn FnMut(&[u8], &mut [u8]) -> usize>;
/// Takes a message and a signature.
pub type Verifier = Box<dyn FnMut(&[u8], &[u8]) -> bool>;

/// Room for a signature of any scheme measured.
const SIGNATURE_CAPACITY: usize = 1 << 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeyState {
    /// Every call starts from the key's bytes.
    Encoded,
    /// All the work that the library can do ahead for a key is done before the clock starts.
    Prepared,
}

/// One parameter set in one library.
pub trait Implementation {
    fn generator(&self) -> Generator;
    fn signer(&self, private_key: &[u8], state: KeyState) -> Signer;
    fn verifier(&self, public_key: &[u8], state: KeyState) -> Verifier;

    /// Key `i` comes from seed `i`.
    fn keygen_task(&self) -> Task<'static> {
        let mut generate = self.generator();
        Box::new(move |seeds| {
            for seed in seeds {
                random::reseed(seed as u64);
                black_box(generate());
            }
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Peer {
    PqcryptoFalcon,
    FnDsa03,
    FnDsa04,
}

impl Peer {
    pub const ALL: [Self; 3] = [Self::PqcryptoFalcon, Self::FnDsa03, Self::FnDsa04];

    pub fn name(self) -> &'static str {
        match self {
            Self::PqcryptoFalcon => "pqcrypto-falcon-0.4.1",
            Self::FnDsa03 => "fn-dsa-0.3.0",
            Self::FnDsa04 => "fn-dsa-0.4.0",
        }
    }

    pub fn implementation(self, logn: u32) -> Box<dyn Implementation> {
        match (self, logn) {
            (Self::PqcryptoFalcon, 9) => Box::new(pqclean::Falcon512),
            (Self::PqcryptoFalcon, 10) => Box::new(pqclean::Falcon1024),
            (Self::FnDsa03, 9) => Box::new(fn_dsa_crates::V03Degree512),
            (Self::FnDsa03, 10) => Box::new(fn_dsa_crates::V03Degree1024),
            (Self::FnDsa04, 9) => Box::new(fn_dsa_crates::V04Degree512),
            (Self::FnDsa04, 10) => Box::new(fn_dsa_crates::V04Degree1024),
            _ => panic!("Falcon has no degree 2^{logn}"),
        }
    }
}

/// Fails unless the peers were built as mk/bench.mk builds them.
pub fn check_peer_build() -> measure::Result<()> {
    let key = || {
        random::reseed(0);
        pqclean::Falcon512.generator()()
    };
    if cfg!(debug_assertions) || !cfg!(feature = "vector-pqclean") || key() != key() {
        return Err("the peers lack their benchmark flags: build this program with make".into());
    }
    Ok(())
}

/// A key pair, and the tasks that use it.
pub struct Workload<'i, 'a> {
    implementation: &'i dyn Implementation,
    messages: &'a [Message],
    pub keys: KeyPair,
}

impl<'i, 'a> Workload<'i, 'a> {
    pub fn new(implementation: &'i dyn Implementation, messages: &'a [Message]) -> Self {
        random::reseed(0);
        Self { implementation, messages, keys: implementation.generator()() }
    }

    /// Checks first that what the signer writes is valid.
    pub fn sign_task(&self, state: KeyState) -> Task<'a> {
        let messages = self.messages;
        let mut sign = self.implementation.signer(&self.keys.private, state);
        let mut verify = self.implementation.verifier(&self.keys.public, state);
        let mut buffer = vec![0; SIGNATURE_CAPACITY];
        let len = sign(&messages[0], &mut buffer);
        assert!(verify(&messages[0], &buffer[..len]), "a signer's output does not verify");
        Box::new(move |inputs| {
            for input in inputs {
                black_box(sign(&messages[input % messages.len()], &mut buffer));
            }
        })
    }

    /// Of the first `count` messages.
    pub fn signatures(&self, count: usize) -> Vec<Vec<u8>> {
        let mut sign = self.implementation.signer(&self.keys.private, KeyState::Prepared);
        let mut buffer = vec![0; SIGNATURE_CAPACITY];
        let signature = |message: &Message| {
            let len = sign(message, &mut buffer);
            buffer[..len].to_vec()
        };
        self.messages[..count].iter().map(signature).collect()
    }

    /// Checks first that the verifier refuses another message.
    pub fn verify_task(&self, state: KeyState, signatures: Vec<Vec<u8>>) -> Task<'a> {
        let messages = self.messages;
        let mut verify = self.implementation.verifier(&self.keys.public, state);
        assert!(!verify(&messages[1], &signatures[0]), "a verifier accepts a wrong message");
        Box::new(move |inputs| {
            for input in inputs.map(|input| input % signatures.len()) {
                assert!(verify(&messages[input], &signatures[input]), "a signature is refused");
            }
        })
    }
}
