//! The Dead Simple Signing Envelope, version 1, in JSON.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use base64ct::{Base64, Base64Unpadded, Base64UrlUnpadded, Encoding};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value};
use tercel::{Options, SigningKey};

use super::{from_json, rejected};
use crate::input;
use crate::keyring::Trusted;
use crate::keys::fingerprint;
use crate::report::shown;

const PAYLOAD_TYPE: &str = "application/vnd.in-toto+json";
const MAX_MIB: usize = 128;
const MAX_SIGNATURES: usize = 64;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Envelope {
    payload_type: String,
    #[serde(serialize_with = "to_base64", deserialize_with = "from_base64")]
    pub payload: Vec<u8>,
    signatures: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
struct Entry {
    /// An unsigned hint. Ours is the key's fingerprint.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    keyid: Option<String>,
    #[serde(serialize_with = "to_base64", deserialize_with = "from_base64")]
    sig: Vec<u8>,
    /// What other signers have put beside their signatures.
    #[serde(flatten)]
    others: Map<String, Value>,
}

fn to_base64<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&Base64::encode_string(bytes))
}

/// DSSE allows either alphabet.
fn from_base64<'a, D: Deserializer<'a>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
    let text = String::deserialize(deserializer)?;
    let digits = text.trim_end_matches('=');
    let bytes =
        Base64Unpadded::decode_vec(digits).or_else(|_| Base64UrlUnpadded::decode_vec(digits));
    bytes.map_err(serde::de::Error::custom)
}

fn check_size(len: usize) -> Result<()> {
    ensure!(len <= MAX_MIB << 20, "over {MAX_MIB} MiB, which is too large for an envelope");
    Ok(())
}

impl Envelope {
    pub fn new(payload: Vec<u8>) -> Self {
        Self { payload_type: PAYLOAD_TYPE.into(), payload, signatures: Vec::new() }
    }

    pub fn read(path: &Path) -> Result<Self> {
        let read = || {
            let mut file = Vec::new();
            input::open(path)?.take((MAX_MIB << 20) as u64 + 1).read_to_end(&mut file)?;
            check_size(file.len()).and_then(|()| Self::parse(&file))
        };
        read().with_context(|| shown(path))
    }

    pub fn parse(file: &[u8]) -> Result<Self> {
        let (text, ..) = encoding_rs::UTF_8.decode(file);
        let envelope: Self = from_json(text.as_bytes(), "a DSSE envelope")?;
        if envelope.payload_type != PAYLOAD_TYPE {
            return Err(rejected(format!("the envelope's payloadType is not {PAYLOAD_TYPE}")));
        }
        envelope.check_count().map(|()| envelope)
    }

    fn check_count(&self) -> Result<()> {
        ensure!(
            self.signatures.len() <= MAX_SIGNATURES,
            "an envelope has at most {MAX_SIGNATURES} signatures"
        );
        Ok(())
    }

    pub fn to_json(&self) -> Result<Vec<u8>> {
        let mut json = serde_json::to_vec_pretty(self)?;
        json.push(b'\n');
        check_size(json.len()).map(|()| json)
    }

    pub fn signature_count(&self) -> usize {
        self.signatures.len()
    }

    /// What is signed is this, and then the payload.
    fn preamble(&self) -> String {
        format!("DSSEv1 {} {} {} ", self.payload_type.len(), self.payload_type, self.payload.len())
    }

    /// Takes the place of an earlier signature by the same key.
    pub fn sign(&mut self, key: &SigningKey) -> Result<()> {
        let mut stream = key.stream(&Options::new(key.default_form()))?;
        stream.update(self.preamble().as_bytes())?;
        stream.update(&self.payload)?;
        let keyid = Some(fingerprint(&key.verifying_key()));
        self.signatures.retain(|entry| entry.keyid != keyid);
        self.signatures.push(Entry { keyid, sig: stream.finish()?.into(), others: Map::new() });
        self.check_count()
    }

    /// The keys that signed. No key counts twice, under any name or scheme, nor does a signature.
    pub fn signers<'a>(&self, ring: &'a [Trusted]) -> Vec<&'a Trusted> {
        let mut signers: Vec<&Trusted> = Vec::new();
        let mut counted: Vec<&[u8]> = Vec::new();
        for entry in &self.signatures {
            let is_new =
                |it: &&Trusted| signers.iter().all(|old| old.key.as_bytes() != it.key.as_bytes());
            let signer = ring.iter().filter(is_new).find(|it| self.verify(entry, it).is_ok());
            if let Some(signer) = signer.filter(|_| !counted.contains(&&entry.sig[..])) {
                signers.push(signer);
                counted.push(&entry.sig);
            }
        }
        signers
    }

    fn verify(&self, entry: &Entry, trusted: &Trusted) -> Result<(), tercel::Error> {
        // Each try hashes the whole payload, so one is spared where the hint names another key.
        let hint = entry.keyid.as_deref().filter(|hint| hint.starts_with("sha256:"));
        if hint.is_some_and(|hint| hint != fingerprint(&trusted.key)) {
            return Err(tercel::Error::SignatureInvalid);
        }
        let mut stream = trusted.key.stream(&entry.sig, &trusted.options(None))?;
        stream.update(self.preamble().as_bytes())?;
        stream.update(&self.payload)?;
        stream.finish()
    }
}
