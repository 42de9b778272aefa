//! The `tercel` tool.

mod access;
mod args;
mod commands;
mod identity;
mod input;
mod keyring;
mod keys;
mod many;
mod mcuboot;
mod message;
mod output;
mod passphrase;
mod plan;
mod process;
mod quoting;
mod release;
mod report;
mod seed;
mod signature_file;

use std::env;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::Parser;

use args::{Cli, Command};
use report::{Report, Status};

fn main() -> ExitCode {
    let status = match Cli::try_parse() {
        Ok(Cli { command, json }) => {
            let report = Report { json };
            run(command, report).unwrap_or_else(|error| report.failure(&error))
        }
        Err(usage) => report::usage(&usage),
    };
    ExitCode::from(status as u8)
}

fn run(command: Command, report: Report) -> Result<Status> {
    select_backend()?;
    match command {
        Command::Sign(args) => return commands::sign::run(&args, report),
        Command::Verify(args) => return commands::verify::run(&args, report),
        Command::Attest(args) => return commands::attest::run(&args, report),
        Command::Check(args) => return commands::check::run(&args, report),
        Command::VerifyImage(args) => return commands::verify_image::run(&args, report),
        Command::Keygen(args) => commands::keygen::run(&args, report),
        Command::SignImage(args) => commands::sign_image::run(&args, report),
        Command::Pubkey(args) => commands::pubkey::run(&args, report),
        Command::Inspect(args) => commands::inspect::run(&args, report),
        Command::Convert(args) => commands::convert::run(&args, report),
        Command::Mu(args) => commands::mu::run(&args, report),
        Command::Speed(args) => commands::speed::run(&args, report),
        Command::Backends => commands::speed::list_backends(report),
        Command::Completions { shell } => commands::manual::completions(shell),
        Command::Man => commands::manual::man_page(),
    }?;
    Ok(Status::Done)
}

fn select_backend() -> Result<()> {
    let Some(name) = env::var_os("TERCEL_BACKEND").filter(|name| !name.is_empty()) else {
        return Ok(());
    };
    tercel::backend::select(Some(&name.to_string_lossy())).with_context(|| {
        let usable: Vec<_> = tercel::backend::available().collect();
        format!("TERCEL_BACKEND={} (usable: {})", report::shown(&name), usable.join(", "))
    })
}
