//! What is measured: each parameter set, and the library that it comes from.

use bench_falcon::Peer;
use loader::Scheme;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Tercel(Scheme),
    Hawk(u32),
    Liboqs(&'static str),
    Xmss,
    Ed25519,
    Ecdsa,
    Rsa,
    Crate(Peer, u32),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Ours,
    Lattice,
    HashBased,
    Classical,
    Withdrawn,
}

#[derive(Clone, Copy)]
pub struct Entry {
    /// Starts the names of its metrics.
    pub id: &'static str,
    pub name: &'static str,
    /// NIST's security category.
    pub level: &'static str,
    pub source: Source,
}

const fn entry(id: &'static str, name: &'static str, level: &'static str, source: Source) -> Entry {
    Entry { id, name, level, source }
}

use Source::*;

pub const SCHEMES: [Entry; 19] = [
    entry("falcon-512", "Falcon-512", "1", Tercel(Scheme::Falcon512)),
    entry("falcon-1024", "Falcon-1024", "5", Tercel(Scheme::Falcon1024)),
    entry("fn-dsa-pre1-512", "FN-DSA-512 (provisional)", "1", Tercel(Scheme::FnDsa512)),
    entry("fn-dsa-pre1-1024", "FN-DSA-1024 (provisional)", "5", Tercel(Scheme::FnDsa1024)),
    entry("ml-dsa-44", "ML-DSA-44", "2", Liboqs("ML-DSA-44")),
    entry("ml-dsa-65", "ML-DSA-65", "3", Liboqs("ML-DSA-65")),
    entry("ml-dsa-87", "ML-DSA-87", "5", Liboqs("ML-DSA-87")),
    entry("sphincs-128s", "SPHINCS+ 128s", "1", Liboqs("SPHINCS+-SHAKE-128s-simple")),
    entry("sphincs-128f", "SPHINCS+ 128f", "1", Liboqs("SPHINCS+-SHAKE-128f-simple")),
    entry("sphincs-192s", "SPHINCS+ 192s", "3", Liboqs("SPHINCS+-SHAKE-192s-simple")),
    entry("sphincs-192f", "SPHINCS+ 192f", "3", Liboqs("SPHINCS+-SHAKE-192f-simple")),
    entry("sphincs-256s", "SPHINCS+ 256s", "5", Liboqs("SPHINCS+-SHAKE-256s-simple")),
    entry("sphincs-256f", "SPHINCS+ 256f", "5", Liboqs("SPHINCS+-SHAKE-256f-simple")),
    entry("xmss-sha2-10-256", "XMSS (stateful)", "-", Xmss),
    entry("hawk-512", "HAWK-512 (broken, withdrawn)", "-", Hawk(9)),
    entry("hawk-1024", "HAWK-1024 (broken, withdrawn)", "-", Hawk(10)),
    entry("ed25519", "Ed25519", "-", Ed25519),
    entry("ecdsa-p256", "ECDSA P-256", "-", Ecdsa),
    entry("rsa-2048", "RSA-2048", "-", Rsa),
];

/// The other Falcon libraries, for n = 512 and for n = 1024.
pub const LIBRARIES: [[Entry; 4]; 2] = [
    [
        entry("fn-dsa-0.4.0.512", "FN-DSA-512", "1", Crate(Peer::FnDsa04, 9)),
        entry("fn-dsa-0.3.0.512", "FN-DSA-512", "1", Crate(Peer::FnDsa03, 9)),
        entry("pqcrypto-falcon.512", "Falcon-512", "1", Crate(Peer::PqcryptoFalcon, 9)),
        entry("liboqs.512", "Falcon-512", "1", Liboqs("Falcon-512")),
    ],
    [
        entry("fn-dsa-0.4.0.1024", "FN-DSA-1024", "5", Crate(Peer::FnDsa04, 10)),
        entry("fn-dsa-0.3.0.1024", "FN-DSA-1024", "5", Crate(Peer::FnDsa03, 10)),
        entry("pqcrypto-falcon.1024", "Falcon-1024", "5", Crate(Peer::PqcryptoFalcon, 10)),
        entry("liboqs.1024", "Falcon-1024", "5", Liboqs("Falcon-1024")),
    ],
];

pub const OPERATIONS: [&str; 5] = ["keygen", "sign", "sign-prepared", "verify", "verify-prepared"];

/// Tercel's Falcon and FN-DSA, and then the other libraries, for one degree.
pub fn falcon_libraries(logn: u32) -> Vec<Entry> {
    let is_ours = |entry: &Entry| matches!(entry.source, Tercel(scheme) if scheme.logn() == logn);
    SCHEMES.into_iter().filter(is_ours).chain(LIBRARIES[logn as usize - 9]).collect()
}

impl Entry {
    pub fn library(self) -> &'static str {
        match self.source {
            Tercel(_) => "Tercel",
            Hawk(_) => "bench/hawk",
            Liboqs(_) | Xmss => "liboqs 0.13",
            Ed25519 => "ed25519-dalek 2",
            Ecdsa | Rsa => "OpenSSL",
            Crate(Peer::PqcryptoFalcon, _) => "pqcrypto-falcon 0.4.1",
            Crate(Peer::FnDsa03, _) => "fn-dsa 0.3.0",
            Crate(Peer::FnDsa04, _) => "fn-dsa 0.4.0",
        }
    }

    pub fn family(self) -> Family {
        match self.source {
            Tercel(_) => Family::Ours,
            Hawk(_) => Family::Withdrawn,
            Liboqs(name) if name.starts_with("SPHINCS") => Family::HashBased,
            Xmss => Family::HashBased,
            Liboqs(_) | Crate(..) => Family::Lattice,
            Ed25519 | Ecdsa | Rsa => Family::Classical,
        }
    }

    pub fn offers(self, operation: &str) -> bool {
        match self.source {
            Crate(Peer::PqcryptoFalcon, _) => operation != "verify-prepared",
            Tercel(_) | Crate(..) => true,
            _ => !operation.ends_with("-prepared"),
        }
    }
}
