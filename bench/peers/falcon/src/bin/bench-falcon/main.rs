//! Measures Tercel against the other Falcon libraries, or against another build of itself.

mod against_build;
mod against_peers;
mod operation;
mod scaling;
mod selection;
mod small_batches;
mod tasks;

use lexopt::prelude::*;
use loader::Library;
use std::path::PathBuf;
use tasks::Effort;

const USAGE: &str = "\
usage: bench-falcon --library LIBTERCEL [OPTION...] [FILTER...]

A filter is a back end, a scheme (also falcon, fn-dsa, 512, 1024) or an operation.
Filters of one kind add up; the kinds narrow one another.

  --quick            fewer passes and seeds, and the best back end unless one is named
  --passes N         go through the messages N times
  --seeds N          average N keys for n = 512, and N/2 for n = 1024
  --alone            leave out the peers, for profiling
  --against LIBRARY  compare with a second build of Tercel instead of the peers
  --scaling ITEMS    compare one batch of ITEMS (1 kB of memory each) with batches of 10000
  --output FILE      merge the metrics into FILE";

#[derive(Default)]
struct Arguments {
    library: Option<PathBuf>,
    filters: Vec<String>,
    quick: bool,
    passes: Option<usize>,
    seeds: Option<usize>,
    alone: bool,
    against: Option<PathBuf>,
    scaling: Option<usize>,
    output: Option<PathBuf>,
}

fn at_least(least: usize, parser: &mut lexopt::Parser) -> measure::Result<Option<usize>> {
    let count: usize = parser.value()?.parse()?;
    if count < least {
        return Err(format!("{count} is too few: the least is {least}").into());
    }
    Ok(Some(count))
}

fn parse() -> measure::Result<Arguments> {
    let mut arguments = Arguments::default();
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Long("library") => arguments.library = Some(parser.value()?.into()),
            Long("quick") => arguments.quick = true,
            Long("passes") => arguments.passes = at_least(1, &mut parser)?,
            Long("seeds") => arguments.seeds = at_least(2, &mut parser)?,
            Long("alone") => arguments.alone = true,
            Long("against") => arguments.against = Some(parser.value()?.into()),
            Long("scaling") => arguments.scaling = at_least(scaling::SMALL, &mut parser)?,
            Long("output") => arguments.output = Some(parser.value()?.into()),
            Long("help") | Short('h') => {
                println!("{USAGE}");
                std::process::exit(0);
            }
            Value(filter) => arguments.filters.push(filter.string()?),
            other => return Err(format!("{}\n{USAGE}", other.unexpected()).into()),
        }
    }
    if arguments.scaling.is_some() && (arguments.against.is_some() || !arguments.filters.is_empty())
    {
        return Err("--scaling takes no filters and no second build".into());
    }
    Ok(arguments)
}

fn run() -> measure::Result<()> {
    let arguments = parse()?;
    let path = arguments.library.ok_or(format!("--library is missing\n{USAGE}"))?;
    let library = Library::load(&path)?;
    let cases = selection::select(library, &arguments.filters, arguments.quick)?;
    let mut effort = if arguments.quick { Effort::QUICK } else { Effort::FULL };
    effort.seeds = arguments.seeds.unwrap_or(effort.seeds);
    if let Some(passes) = arguments.passes {
        (effort.signing_passes, effort.verifying_passes) = (passes, passes);
    }

    println!("\n{}, measured on one core of {}", path.display(), measure::system::cpu_name());
    let metrics = if let Some(count) = arguments.scaling {
        scaling::run(library, count)?
    } else if let Some(other) = arguments.against {
        println!("The second build is {}", other.display());
        against_build::run(&cases, Library::load(&other)?, effort)?
    } else {
        bench_falcon::check_peer_build()?;
        against_peers::run(&cases, effort, !arguments.alone)
    };
    arguments.output.map_or(Ok(()), |path| metrics.merge_into(&path))
}

fn main() -> std::process::ExitCode {
    measure::exit(run())
}
