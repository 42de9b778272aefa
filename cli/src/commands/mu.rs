//! `tercel mu`

use std::slice;

use anyhow::{Context, Result};
use serde_json::json;
use tercel::{MuHasher, Options};

use crate::args::Mu;
use crate::keys;
use crate::message::{self, Framing, Message, fn_dsa_only, for_each_piece};
use crate::plan::Plan;
use crate::report::{Report, hex, json_name, shown};

pub fn run(args: &Mu, report: Report) -> Result<()> {
    Plan::default().reads(&args.public_key, "the key")?.reads(&args.file, "the message")?;
    let key = keys::load_public(&args.public_key, args.hint.scheme, "mu")?;
    fn_dsa_only("mu", true, key.scheme())?;
    let framing = Framing::new(&args.mode, false, key.scheme())?;
    let mut hasher = MuHasher::new(&key, &framing.options(Options::any_form()))?;
    let mut absorb = |piece: &[u8]| Ok(hasher.update(piece)?);
    let absorbed = match framing.open(&args.file, &message::progress(slice::from_ref(&args.file))) {
        Ok(Message::Short(message)) => absorb(&message),
        Ok(Message::Long(mut reader)) => for_each_piece(&mut reader, absorb),
        Err(error) => Err(error),
    };
    absorbed.with_context(|| shown(&args.file))?;
    let mu = hex(&hasher.finish()?);
    report.result(&mu, json!({"file": json_name(&args.file), "mu": mu}))
}
