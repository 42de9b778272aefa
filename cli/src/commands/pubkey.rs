//! `tercel pubkey`

use anyhow::{Result, ensure};
use serde_json::json;
use tercel::VerifyingKey;
use tercel::keyfile::{self, Encoding, WriteOptions};

use crate::args::Pubkey;
use crate::input::read_small;
use crate::keys::{self, fingerprint};
use crate::plan::Plan;
use crate::report::{self, Report, hex, shown};

pub fn run(args: &Pubkey, report: Report) -> Result<()> {
    ensure!(!report.json || !args.raw && args.c_array.is_none(), "--json is an output of its own");
    Plan::default().reads(&args.file, "the key")?.reads_passphrase(&args.passphrase)?;
    let (file, _) =
        keys::open(&read_small(&args.file)?, &args.file, args.hint.scheme, &args.passphrase)?;
    let key = file.key.verifying_key();
    if args.raw {
        return report::print(key.as_bytes());
    }
    if let Some(symbol) = &args.c_array {
        return report::print(c_array(symbol, &key)?.as_bytes());
    }
    let pem = String::from_utf8(keyfile::write_public(&key, &WriteOptions::new(Encoding::Pem))?)?;
    report.result(
        pem.trim_end(),
        json!({
            "scheme": key.scheme().name(),
            "fingerprint": fingerprint(&key),
            "hex": hex(key.as_bytes()),
            "pem": pem,
        }),
    )
}

fn c_array(symbol: &str, key: &VerifyingKey) -> Result<String> {
    let is_identifier = symbol.starts_with(|c: char| !c.is_ascii_digit())
        && symbol.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    ensure!(is_identifier, "\"{}\" is not a C identifier", shown(symbol));
    let row = |bytes: &[u8]| {
        let cells: String = bytes.iter().map(|byte| format!(" 0x{byte:02x},")).collect();
        format!("   {cells}\n")
    };
    Ok(format!(
        "/* {} public key, {} */\n#include <stdint.h>\n\nstatic const uint8_t {symbol}[{}] = {{\n{}}};\n",
        key.scheme(),
        fingerprint(key),
        key.as_bytes().len(),
        key.as_bytes().chunks(16).map(row).collect::<String>(),
    ))
}
