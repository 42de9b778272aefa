//! NIST signed messages: L (2 bytes) ‖ nonce (40) ‖ message ‖ the last L bytes of the signature.
//!
//! The library converts the two ends around an empty message, and the message streams between them.

use std::io::Read;
use std::path::Path;
use std::slice;

use anyhow::{Context, Error, Result, ensure};
use tercel::Signature;

use super::convert::candidates;
use super::verify::load_signature;
use crate::args::Conversion;
use crate::input;
use crate::many::signature_path;
use crate::message::{for_each_piece, progress};
use crate::output::{Content, Target};
use crate::report::escape;

const HEAD_LEN: usize = 42;

fn open(path: &Path) -> Result<impl Read> {
    let reader = input::open(path).with_context(|| escape(path))?;
    Ok(progress(slice::from_ref(&path.into())).wrap_read(reader))
}

pub fn join(files: &Conversion, signature: Option<&Path>) -> Result<()> {
    let target = Target::new(&files.output, Content::Message, files.overwrite.force)?;
    let signature =
        load_signature(&signature_path(&files.file, signature, "-s")?, candidates(files))?;
    let ends = signature.to_signed_message(&[]).context("only Falcon has signed messages")?;
    let mut reader = open(&files.file)?;
    let mut out = target.stage()?;
    out.append(&ends[..HEAD_LEN])?;
    for_each_piece(&mut reader, |piece| out.append(piece))?;
    out.append(&ends[HEAD_LEN..])?;
    out.commit()
}

pub fn split(files: &Conversion, signature: Option<&Path>) -> Result<()> {
    let force = files.overwrite.force;
    let signature_path = signature_path(&files.output, signature, "-s")?;
    ensure!(signature_path != files.output, "the message and the signature need a file each");
    let signature_target = Target::new(&signature_path, Content::Signature, force)?;
    let mut out = Target::new(&files.output, Content::Message, force)?.stage()?;

    let mut reader = open(&files.file)?;
    let mut ends = input::read_start(&mut reader, HEAD_LEN)?.to_vec();
    let tail_len = ends.first_chunk().map_or(0, |&len| usize::from(u16::from_be_bytes(len)));
    for_each_piece(&mut reader, |piece| {
        ends.extend_from_slice(piece);
        let message = HEAD_LEN..ends.len().saturating_sub(tail_len).max(HEAD_LEN);
        out.append(&ends[message.clone()])?;
        ends.drain(message);
        Ok(())
    })?;
    let parse = |&scheme| Signature::from_signed_message(scheme, &ends).ok();
    let (signature, _) = candidates(files).iter().find_map(parse).ok_or_else(|| {
        let detail = format!("{} is not a NIST signed message", escape(&files.file));
        Error::new(tercel::Error::SignatureMalformed).context(detail)
    })?;
    let signature = signature_target.stage_with(&signature)?;
    out.commit()?;
    signature.commit()
}
