//! The Dead Simple Signing Envelope, version 1, in JSON.

use std::borrow::Cow;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use arrayvec::ArrayVec;
use base64ct::{Base64, Base64Unpadded, Base64UrlUnpadded, Encoding};
use serde::{Deserialize, Deserializer};
use serde_json::json;
use serde_json::value::RawValue;
use tercel::{Options, Signature, SigningKey, VerifyingKey};

use super::{from_json, rejected};
use crate::input;
use crate::keys::fingerprint;
use crate::report::{self, shown};

const PAYLOAD_TYPE: &str = "application/vnd.in-toto+json";
const MAX_MIB: usize = 128;
const MAX_SIGNATURES: usize = 64;

/// Each try of a key on a signature hashes the whole payload. Tries that no `keyid` suggests may
/// hash this much in all, and there may always be a few of them.
const SEARCH_BYTES: usize = 256 << 20;
const SEARCH_MIN_TRIES: usize = 4;

/// It keeps its text, of which signing changes only the list of signatures. So other producers'
/// fields survive, and cost no more than their own bytes.
pub struct Envelope {
    text: String,
    /// Where the list of signatures is in the text.
    list: Range<usize>,
    pub payload: Vec<u8>,
    entries: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Fields<'a> {
    payload_type: String,
    #[serde(deserialize_with = "from_base64")]
    payload: Vec<u8>,
    #[serde(borrow)]
    signatures: &'a RawValue,
}

#[derive(Deserialize)]
struct Entry {
    /// An unsigned hint. Ours is the key's fingerprint.
    keyid: Option<String>,
    #[serde(deserialize_with = "from_base64")]
    sig: Vec<u8>,
    #[serde(skip)]
    text: String,
}

/// DSSE allows either alphabet.
fn from_base64<'a, D: Deserializer<'a>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
    #[derive(Deserialize)]
    struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

    let Text(text) = Text::deserialize(deserializer)?;
    let digits = text.trim_end_matches('=');
    let bytes =
        Base64Unpadded::decode_vec(digits).or_else(|_| Base64UrlUnpadded::decode_vec(digits));
    bytes.map_err(serde::de::Error::custom)
}

fn check_size(len: usize) -> Result<()> {
    ensure!(len <= MAX_MIB << 20, "over {MAX_MIB} MiB, which is too large for an envelope");
    Ok(())
}

/// A public key, and the forms that it accepts.
pub type Candidate<'a> = (&'a VerifyingKey, Options<'static>);

impl Envelope {
    pub fn new(payload: Vec<u8>) -> Self {
        let mut text = format!("{{\n  \"payloadType\": \"{PAYLOAD_TYPE}\",\n  \"payload\": \"");
        text.extend([&Base64::encode_string(&payload), "\",\n  \"signatures\": "]);
        let list = text.len()..text.len();
        Self { text: text + "\n}\n", list, payload, entries: Vec::new() }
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
        let Fields { payload_type, payload, signatures } =
            from_json(text.as_bytes(), "a DSSE envelope")?;
        if payload_type != PAYLOAD_TYPE {
            return Err(rejected(format!("the envelope's payloadType is not {PAYLOAD_TYPE}")));
        }
        let list: ArrayVec<&RawValue, MAX_SIGNATURES> = serde_json::from_str(signatures.get())
            .map_err(|_| {
                rejected(format!("an envelope has a list of at most {MAX_SIGNATURES} signatures"))
            })?;
        let entry = |raw: &RawValue| {
            Ok(Entry {
                text: raw.get().into(),
                ..from_json(raw.get().as_bytes(), "a DSSE signature")?
            })
        };
        let entries = list.into_iter().map(entry).collect::<Result<_>>()?;
        let start = signatures.get().as_ptr().addr() - text.as_ptr().addr();
        let list = start..start + signatures.get().len();
        Ok(Self { text: text.into_owned(), list, payload, entries })
    }

    pub fn to_json(&self) -> Result<Vec<u8>> {
        let entries: Vec<_> = self.entries.iter().map(|entry| entry.text.as_str()).collect();
        let list = format!("[\n    {}\n  ]", entries.join(",\n    "));
        let json = [&self.text[..self.list.start], &list, &self.text[self.list.end..]].concat();
        check_size(json.len()).map(|()| json.into_bytes())
    }

    pub fn signature_count(&self) -> usize {
        self.entries.len()
    }

    /// What is signed is this, and then the payload.
    fn preamble(&self) -> String {
        format!("DSSEv1 {} {PAYLOAD_TYPE} {} ", PAYLOAD_TYPE.len(), self.payload.len())
    }

    /// Takes the place of an earlier signature by the same key.
    pub fn sign(&mut self, key: &SigningKey, options: &Options) -> Result<()> {
        let mut stream = key.stream(options)?;
        stream.update(self.preamble().as_bytes())?;
        stream.update(&self.payload)?;
        let sig: Vec<u8> = stream.finish()?.into();

        let public = key.verifying_key();
        if let [Some(earlier)] = self.signatures_by(&[(&public, Options::any_form())])[..] {
            let earlier = earlier.to_vec();
            self.entries.retain(|entry| entry.sig != earlier);
        }
        ensure!(
            self.entries.len() < MAX_SIGNATURES,
            "an envelope has at most {MAX_SIGNATURES} signatures"
        );
        let keyid = Some(fingerprint(&public));
        let text = json!({"keyid": keyid, "sig": Base64::encode_string(&sig)}).to_string();
        self.entries.push(Entry { keyid, sig, text });
        Ok(())
    }

    /// The signature that each key made. No key counts twice, under any name or scheme, nor does a
    /// signature. A `keyid` only says what to try first.
    pub fn signatures_by(&self, keys: &[Candidate]) -> Vec<Option<&[u8]>> {
        let mut distinct: Vec<&[u8]> = self.entries.iter().map(|entry| &entry.sig[..]).collect();
        distinct.sort();
        distinct.dedup();
        let hints = Vec::from_iter(keys.iter().map(|(key, _)| {
            let keyid = Some(fingerprint(key));
            self.entries.iter().find(|entry| entry.keyid == keyid).map(|entry| &entry.sig[..])
        }));
        let hinted = hints.iter().enumerate().filter_map(|(at, sig)| Some((at, (*sig)?, true)));
        let others =
            (0..keys.len()).flat_map(|at| distinct.iter().map(move |&sig| (at, sig, false)));

        let mut found = vec![None; keys.len()];
        let mut signers = Vec::new();
        let mut tries_left = SEARCH_MIN_TRIES.max(SEARCH_BYTES / self.payload.len().max(1));
        for (at, sig, is_hinted) in hinted.chain(others) {
            let key = keys[at].0;
            if signers.contains(&key.as_bytes())
                || found.contains(&Some(sig))
                || !is_hinted && hints[at] == Some(sig)
                || Signature::from_bytes(key.scheme(), sig).is_err()
            {
                continue;
            }
            if !is_hinted && tries_left == 0 {
                report::note("the envelope is too large to try every key on every signature");
                break;
            }
            tries_left -= usize::from(!is_hinted);
            if self.verify(sig, &keys[at]).is_ok() {
                found[at] = Some(sig);
                signers.push(key.as_bytes());
            }
        }
        found
    }

    fn verify(&self, signature: &[u8], (key, options): &Candidate) -> Result<(), tercel::Error> {
        let mut stream = key.stream(signature, options)?;
        stream.update(self.preamble().as_bytes())?;
        stream.update(&self.payload)?;
        stream.finish()
    }
}
