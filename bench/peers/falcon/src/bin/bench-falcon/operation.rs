//! The operations that are measured, and what each is compared with.

use bench_falcon::Peer;
use loader::Scheme;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Sign,
    SignPrepared,
    SignPreparedX8,
    SignBatch,
    SignBatchEncoded,
    SignBatchKeys,
    SignFixed,
    SignPreparedFixed,
    Verify,
    VerifyBatch,
    VerifyPrepared,
    Keygen,
    KeygenSeeded,
}

use Operation::*;

impl Operation {
    pub const ALL: [Self; 13] = [
        Sign,
        SignPrepared,
        SignPreparedX8,
        SignBatch,
        SignBatchEncoded,
        SignBatchKeys,
        SignFixed,
        SignPreparedFixed,
        Verify,
        VerifyBatch,
        VerifyPrepared,
        Keygen,
        KeygenSeeded,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Sign => "sign",
            SignPrepared => "sign-prepared",
            SignPreparedX8 => "sign-prepared-x8",
            SignBatch => "sign-batch",
            SignBatchEncoded => "sign-batch-encoded",
            SignBatchKeys => "sign-batch-keys",
            SignFixed => "sign-fixed",
            SignPreparedFixed => "sign-prepared-fixed",
            Verify => "verify",
            VerifyBatch => "verify-batch",
            VerifyPrepared => "verify-prepared",
            Keygen => "keygen",
            KeygenSeeded => "keygen-seeded",
        }
    }

    pub fn exists_for(self, scheme: Scheme) -> bool {
        match self {
            SignPreparedX8 => !scheme.is_falcon(),
            KeygenSeeded => scheme.is_falcon(),
            _ => true,
        }
    }

    /// What a peer's user would call instead.
    pub fn counterpart(self) -> Self {
        match self {
            SignFixed | SignBatchEncoded | SignBatchKeys => Sign,
            SignPreparedX8 | SignBatch | SignPreparedFixed => SignPrepared,
            VerifyBatch => Verify,
            KeygenSeeded => Keygen,
            other => other,
        }
    }

    /// The baseline is the fastest of these peers.
    pub fn rivals(self, scheme: Scheme) -> &'static [Peer] {
        match self {
            // No other peer derives the reference's key from a seed.
            KeygenSeeded => &[Peer::PqcryptoFalcon],
            _ if scheme.is_falcon() => &Peer::ALL,
            _ => &[Peer::FnDsa04],
        }
    }
}
