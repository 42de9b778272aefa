//! `tercel inspect`

use anyhow::{Context, Result};
use serde_json::{Value, json};
use tercel::keyfile::{self, KeyFile};
use tercel::{Scheme, Signature};

use super::inspect_image;
use crate::args::Inspect;
use crate::keys::{self, fingerprint};
use crate::mcuboot::is_image;
use crate::plan::Plan;
use crate::release::envelope::Envelope;
use crate::report::{Report, hex, json_name, shown};

/// Named values in the order shown. A null is not shown.
type Facts = Vec<(&'static str, Value)>;

pub fn run(args: &Inspect, report: Report) -> Result<()> {
    let scheme = args.hint.scheme;
    Plan::default().reads(&args.file, "the input")?.reads_passphrase(&args.passphrase)?;
    let file = inspect_image::read_input(&args.file)?;
    if is_image(&file) {
        return print(
            args,
            inspect_image::facts(&file).with_context(|| shown(&args.file))?,
            report,
        );
    }
    let facts = match signature_facts(&keyfile::read_bytes(&file)?, scheme) {
        Some(facts) => facts,
        None => match keyfile::read(&file, scheme, None) {
            Err(keyfile::Error::NeedsPassphrase) => {
                match args.passphrase.if_available(&args.file)? {
                    Some(passphrase) => {
                        key_facts(keys::decrypt(&file, &args.file, scheme, &passphrase)?)
                    }
                    None => locked(),
                }
            }
            Err(keyfile::Error::Json) if Envelope::parse(&file).is_ok() => {
                vec![
                    ("kind", json!("DSSE envelope")),
                    ("note", json!("`tercel check` verifies it")),
                ]
            }
            plain => key_facts(plain.map_err(|error| keys::refusal(&args.file, error))?),
        },
    };
    print(args, facts, report)
}

fn print(args: &Inspect, facts: Facts, report: Report) -> Result<()> {
    let mut text = format!("{:<15}{}", "file", shown(&args.file));
    let mut fields = json!({"file": json_name(&args.file)});
    for (name, value) in facts.into_iter().filter(|(_, value)| !value.is_null()) {
        text += &format!("\n{name:<15}{}", plain(&value));
        fields[name] = value;
    }
    report.result(&text, fields)
}

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Bool(flag) => if *flag { "yes" } else { "no" }.into(),
        Value::Array(choices) => choices.iter().map(plain).collect::<Vec<_>>().join(" or "),
        other => other.to_string(),
    }
}

fn locked() -> Facts {
    vec![
        ("kind", json!("private key")),
        ("encrypted", json!(true)),
        ("note", json!("give its passphrase to see the rest")),
    ]
}

fn key_facts(file: KeyFile) -> Facts {
    let (public, format) = (file.key.verifying_key(), file.format);
    let is_private = matches!(file.key, keyfile::Key::Private(_));
    vec![
        ("kind", json!(keys::half(&file.key))),
        ("scheme", json!(public.scheme().name())),
        ("encoding", json!(format.encoding.name())),
        ("container", json!(format.container.map(|container| container.name()))),
        ("layout", json!(format.layout.map(|layout| layout.name()))),
        ("oid", json!(format.oid)),
        ("encrypted", json!(is_private.then_some(format.encrypted))),
        ("fingerprint", json!(fingerprint(&public))),
        ("note", json!(public.scheme().is_fn_dsa().then_some("provisional: not FIPS 206"))),
    ]
}

/// A signature does not name its scheme, so this lists those in which it is well formed.
fn signature_facts(bytes: &[u8], scheme: Option<Scheme>) -> Option<Facts> {
    let schemes = if scheme.is_some() { scheme.as_slice() } else { Scheme::ALL };
    let detached: Vec<_> =
        schemes.iter().filter_map(|&scheme| Signature::from_bytes(scheme, bytes).ok()).collect();
    if let Some(first) = detached.first() {
        let names: Vec<_> = detached.iter().map(|signature| signature.scheme().name()).collect();
        let has_nonce = !first.scheme().is_deterministic();
        return Some(vec![
            ("kind", json!("signature")),
            ("scheme", if let [only] = names[..] { json!(only) } else { json!(names) }),
            ("form", json!(first.form().name())),
            ("bytes", json!(bytes.len())),
            ("nonce", json!(has_nonce.then(|| hex(&bytes[1..41])))),
        ]);
    }
    let (signature, message) =
        schemes.iter().find_map(|&scheme| Signature::from_signed_message(scheme, bytes).ok())?;
    Some(vec![
        ("kind", json!("NIST signed message")),
        ("scheme", json!(signature.scheme().name())),
        ("bytes", json!(bytes.len())),
        ("message_bytes", json!(message.len())),
    ])
}
