//! `tercel completions` and `tercel man`, both made from the parser's definition.

use anyhow::Result;
use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use crate::args::Cli;
use crate::report;

pub fn completions(shell: Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "tercel", &mut script);
    report::print(&script)
}

/// One page, with a section for each command.
pub fn man_page() -> Result<()> {
    let mut tool = Cli::command().disable_help_subcommand(true);
    tool.build();
    let man = Man::new(tool.clone());
    let mut page = Vec::new();
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    tool.get_subcommands().try_for_each(|command| command_section(command, &mut page))?;
    let mut notes = Vec::new();
    man.render_extra_section(&mut notes)?;
    page.extend(String::from_utf8(notes)?.replace(".SH EXTRA", ".SH NOTES\n.nf").bytes());
    report::print(&page)
}

fn command_section(command: &Command, page: &mut Vec<u8>) -> Result<()> {
    if command.has_subcommands() {
        return command.get_subcommands().try_for_each(|inner| command_section(inner, page));
    }
    let man = Man::new(command.clone());
    let mut body = Vec::new();
    man.render_description_section(&mut body)?;
    man.render_synopsis_section(&mut body)?;
    man.render_options_section(&mut body)?;
    let title = command.get_bin_name().unwrap_or_default().to_uppercase();
    page.extend(format!(".SH \"{title}\"\n").bytes());
    for line in String::from_utf8(body)?.lines() {
        page.extend(if line.starts_with(".SH") { ".PP" } else { line }.bytes().chain([b'\n']));
    }
    Ok(())
}
