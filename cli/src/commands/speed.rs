//! `tercel speed` and `tercel backends`

use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::json;
use tercel::batch::{self, SignItem, VerifyItem};
use tercel::{Options, Scheme, SigningKey, backend};

use crate::args::Speed;
use crate::report::Report;

const MESSAGES: usize = 64;
const MESSAGE_LEN: usize = 59;
const OPERATIONS: [&str; 5] = ["keygen", "sign", "sign-batch", "verify", "verify-batch"];

pub fn list_backends(report: Report) -> Result<()> {
    backend::available().try_for_each(|name| {
        report.result(name, json!({"backend": name, "current": name == backend::current()}))
    })
}

pub fn run(args: &Speed, report: Report) -> Result<()> {
    let backend = backend::current();
    if !report.json {
        let columns: String = OPERATIONS.iter().map(|name| format!("{name:>14}")).collect();
        let title = format!("Microseconds each: medians on one core, {backend}, prepared keys");
        report.result(&format!("{title}\n{:<17}{columns}", "scheme"), json!(null))?;
    }
    let schemes = if args.scheme.is_some() { args.scheme.as_slice() } else { Scheme::ALL };
    for &scheme in schemes.iter().filter(|&&it| args.scheme.is_some() || args.engine.serves(it)) {
        let signing = args.engine.options(scheme, scheme.default_form())?;
        let times = measure(scheme, signing, Duration::from_millis(args.milliseconds.into()))?;
        let mut fields = json!({"scheme": scheme.name(), "backend": backend});
        let mut row = format!("{scheme:<17}");
        for (operation, time) in OPERATIONS.iter().zip(times) {
            fields["microseconds"][operation] = json!((time * 100.0).round() / 100.0);
            row += &format!("{time:>14.1}");
        }
        report.result(&row, fields)?;
    }
    Ok(())
}

fn measure(scheme: Scheme, signing: Options, budget: Duration) -> Result<[f64; 5]> {
    let key = &SigningKey::generate(scheme)?;
    let public = &key.verifying_key();
    let options = Options::new(scheme.default_form());
    let messages: Vec<_> = (0..MESSAGES as u8).map(|index| [index; MESSAGE_LEN]).collect();
    let to_sign: Vec<_> =
        messages.iter().map(|message| SignItem { key, message, options: signing }).collect();
    let signatures = batch::sign(&to_sign).into_iter().collect::<Result<Vec<_>, _>>()?;
    let to_verify: Vec<_> = (messages.iter().zip(&signatures))
        .map(|(message, signature)| VerifyItem { key: public, message, signature, options })
        .collect();

    Ok([
        median(budget, 1, |_| SigningKey::generate(scheme).map(drop))?,
        median(budget, 1, |at| key.sign_with(&messages[at], &signing).map(drop))?,
        median(budget, MESSAGES, |_| {
            batch::sign(&to_sign).into_iter().try_for_each(|it| it.map(drop))
        })?,
        median(budget, 1, |at| public.verify_with(&messages[at], &signatures[at], &options))?,
        median(budget, MESSAGES, |_| batch::verify(&to_verify).into_iter().collect())?,
    ])
}

/// Microseconds per item. `run` gets the index of a message.
fn median(
    budget: Duration,
    items: usize,
    run: impl Fn(usize) -> Result<(), tercel::Error>,
) -> Result<f64> {
    let begun = Instant::now();
    let mut samples = Vec::new();
    while samples.len() < 3 || begun.elapsed() < budget {
        let start = Instant::now();
        run(samples.len() % MESSAGES)?;
        samples.push(start.elapsed());
    }
    samples.sort();
    Ok(samples[samples.len() / 2].as_secs_f64() * 1e6 / items as f64)
}
