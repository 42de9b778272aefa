//! Object identifiers: Falcon's, and enough of the others to say what a file is instead.

use std::format;
use std::string::ToString;

use der::asn1::ObjectIdentifier;
use spki::AlgorithmIdentifierRef;

use super::oids::OIDS;
use super::{Container, Error, Key, KeyFile, Layout, Result};
use crate::Scheme;

#[derive(Clone, Copy)]
pub struct Algorithm {
    pub scheme: Scheme,
    oid: ObjectIdentifier,
    padded: bool,
}

fn known() -> impl Iterator<Item = Algorithm> {
    let parsed = |(oid, scheme, padded)| Algorithm {
        scheme,
        oid: ObjectIdentifier::new_unwrap(oid),
        padded,
    };
    OIDS.into_iter().map(parsed)
}

impl Algorithm {
    pub fn for_writing(scheme: Scheme, padded: bool) -> Option<Self> {
        known().find(|known| known.scheme == scheme && known.padded == padded)
    }

    pub fn is_known(oid: ObjectIdentifier) -> bool {
        known().any(|known| known.oid == oid)
    }

    pub fn identify(identifier: &AlgorithmIdentifierRef) -> Result<Self> {
        let known = known().find(|known| known.oid == identifier.oid);
        let known = known.ok_or_else(|| foreign(identifier.oid))?;
        if identifier.parameters.is_some_and(|parameters| !parameters.is_null()) {
            return Err(Error::damaged("Falcon's algorithm identifier takes no parameters"));
        }
        Ok(known)
    }

    pub fn identifier(self) -> AlgorithmIdentifierRef<'static> {
        AlgorithmIdentifierRef { oid: self.oid, parameters: None }
    }

    pub fn file(self, mut key: Key, container: Container, layout: Layout) -> KeyFile {
        match &mut key {
            Key::Private(key) => key.padded_oid = self.padded,
            Key::Public(key) => key.padded_oid = self.padded,
        }
        let mut file = KeyFile::new(key, Some(container));
        file.format.layout = Some(layout);
        file.format.oid = Some(self.oid.to_string());
        file.format.padded = self.padded;
        file
    }
}

fn foreign(oid: ObjectIdentifier) -> Error {
    let arcs: std::vec::Vec<_> = oid.arcs().collect();
    Error::foreign(match arcs[..] {
        [1, 2, 840, 113549, 1, 1, _] => "an RSA key",
        [1, 2, 840, 10040, 4, 1] => "a DSA key",
        [1, 2, 840, 10045, 2, 1] => "an elliptic-curve (EC) key",
        [1, 3, 101, 110] => "an X25519 key",
        [1, 3, 101, 111] => "an X448 key",
        [1, 3, 101, 112] => "an Ed25519 key",
        [1, 3, 101, 113] => "an Ed448 key",
        [2, 16, 840, 1, 101, 3, 4, 3, 17..=19] => "an ML-DSA key",
        [2, 16, 840, 1, 101, 3, 4, 3, 20..=31] => "an SLH-DSA key",
        [2, 16, 840, 1, 101, 3, 4, 4, 1..=3] => "an ML-KEM key",
        [1, 3, 9999, 3, 2..=20] => "a hybrid key of Falcon with ECDSA or RSA",
        _ => return Error::Foreign(format!("a key of the unknown algorithm {oid}")),
    })
}
