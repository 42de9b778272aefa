//! NIST signed messages: L (2 bytes) ‖ nonce (40) ‖ message ‖ the last L bytes of the signature.
//!
//! The library converts the two ends around an empty message, and the message streams between them.
//! Falcon-padded's signed message is the padded signature ‖ message, and is only read.

use std::io::Read;
use std::path::Path;
use std::slice;

use anyhow::{Context, Error, Result};
use tercel::{Form, Signature};

use super::convert::candidates;
use crate::args::Conversion;
use crate::message::{for_each_piece, progress};
use crate::output::{Content, Staged, Target};
use crate::plan::Plan;
use crate::report::shown;
use crate::{input, signature_file};

const HEAD_LEN: usize = 42;

fn open(path: &Path) -> Result<impl Read> {
    let reader = input::open(path).with_context(|| shown(path))?;
    Ok(progress(slice::from_ref(&path.into())).wrap_read(reader))
}

pub fn join(files: &Conversion, signature: Option<&Path>) -> Result<()> {
    let signature_path = signature_file::path(&files.file, signature, "-s")?;
    Plan::default().reads(&signature_path, "the signature")?.converts(
        &files.file,
        &files.output,
        "the signed message",
    )?;
    let target = files.target(Content::Message)?;
    let signature = signature_file::load(&signature_path, candidates(files))?;
    let ends = signature.to_signed_message(&[]).context("only Falcon has signed messages")?;
    let mut reader = open(&files.file)?;
    let mut out = target.stage()?;
    out.append(&ends[..HEAD_LEN])?;
    for_each_piece(&mut reader, |piece| out.append(piece))?;
    out.append(&ends[HEAD_LEN..])?;
    out.commit()
}

pub fn split(files: &Conversion, signature: Option<&Path>) -> Result<()> {
    let signature_path = signature_file::path(&files.output, signature, "-s")?;
    Plan::default()
        .converts(&files.file, &files.output, "the message")?
        .writes(&signature_path, "the signature")?;
    let signature_target = Target::new(&signature_path, Content::Signature, files.overwrite.force)?;
    let mut out = files.target(Content::Message)?.stage()?;

    let schemes = candidates(files);
    let longest = schemes.iter().filter_map(|scheme| scheme.max_signature_len(Form::Padded)).max();
    let mut reader = open(&files.file)?;
    let start = input::read_start(&mut reader, longest.unwrap_or(0))?;
    let padded = (schemes.iter())
        .filter_map(|&scheme| Signature::from_signed_message(scheme, &start).ok())
        .find(|(signature, _)| start.starts_with(signature));
    let signature = match padded {
        Some((signature, message)) => {
            for_each_piece(&mut message.chain(reader), |piece| out.append(piece))?;
            signature
        }
        None => split_compressed(files, &mut start.chain(reader), &mut out)?,
    };
    let signature = signature_target.stage_with(&signature)?;
    out.commit()?;
    signature.commit()
}

fn split_compressed(
    files: &Conversion,
    reader: &mut dyn Read,
    out: &mut Staged,
) -> Result<Signature> {
    let mut ends = input::read_start(reader, HEAD_LEN)?.to_vec();
    let tail_len = ends.first_chunk().map_or(0, |&len| usize::from(u16::from_be_bytes(len)));
    for_each_piece(reader, |piece| {
        ends.extend_from_slice(piece);
        let message = HEAD_LEN..ends.len().saturating_sub(tail_len).max(HEAD_LEN);
        out.append(&ends[message.clone()])?;
        ends.drain(message);
        Ok(())
    })?;
    let parse = |&scheme| Signature::from_signed_message(scheme, &ends).ok();
    let (signature, _) = candidates(files).iter().find_map(parse).ok_or_else(|| {
        let detail = format!("{} is not a NIST signed message", shown(&files.file));
        Error::new(tercel::Error::SignatureMalformed).context(detail)
    })?;
    Ok(signature)
}
