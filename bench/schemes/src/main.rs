//! Measures Falcon beside other signature schemes, and reports the run as tables and charts.

mod catalogue;
mod chart;
mod classical;
mod hawk;
mod liboqs;
mod race;
mod results;
mod shared_object;
mod table;

use bench_falcon::{Implementation, Tercel};
use catalogue::{LIBRARIES, SCHEMES, Source};
use measure::metrics::Metrics;
use results::Results;
use shared_object::SharedObject;
use std::path::{Path, PathBuf};

const USAGE: &str = "\
usage: bench-schemes FOLDER [LIBTERCEL LIBHAWK LIBOQS]

Given the libraries, measures into FOLDER/schemes.tsv. Then writes that run's table and charts.";

fn measure_all(tercel: &Path, hawk: &Path, liboqs: &Path) -> measure::Result<Metrics> {
    bench_falcon::check_peer_build()?;
    let tercel = loader::Library::load(tercel)?;
    let (hawk, liboqs) = (SharedObject::load(hawk)?, SharedObject::load(liboqs)?);

    let mut metrics = Metrics::default();
    let (cpu, backend) = (measure::system::cpu_name(), tercel.backends()[0].name());
    metrics.set_text(results::MACHINE, format!("one core of {cpu}, with Tercel on {backend}"));

    let messages = measure::messages(measure::MESSAGE_COUNT);
    let mut runners = Vec::new();
    for entry in SCHEMES.into_iter().chain(LIBRARIES.into_iter().flatten()) {
        let implementation: Box<dyn Implementation> = match entry.source {
            Source::Tercel(scheme) => Box::new(Tercel::new(tercel, scheme)),
            Source::Hawk(logn) => Box::new(hawk::Hawk::new(hawk, logn)),
            Source::Liboqs(name) => Box::new(liboqs::stateless(liboqs, name)),
            Source::Xmss => Box::new(liboqs::Xmss::new(liboqs)),
            Source::Ed25519 => Box::new(classical::Ed25519),
            Source::Ecdsa => Box::new(classical::Ecdsa),
            Source::Rsa => Box::new(classical::Rsa),
            Source::Crate(peer, logn) => peer.implementation(logn),
        };
        runners.extend(race::enter(entry, &*implementation, &messages, &mut metrics));
    }
    race::race(runners, &mut metrics);
    Ok(metrics)
}

fn run() -> measure::Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let (folder, libraries) = arguments.split_first().ok_or(USAGE)?;
    let file = folder.join("schemes.tsv");
    match libraries {
        [] => {}
        [tercel, hawk, liboqs] => measure_all(tercel, hawk, liboqs)?.merge_into(&file)?,
        _ => return Err(USAGE.into()),
    }

    let results = Results::read(&file)?;
    let schemes = table::schemes(&results)?;
    println!("{schemes}\n{}", table::libraries(&results)?);
    std::fs::write(folder.join("schemes.md"), schemes)?;
    chart::schemes::draw(&results, &folder.join("schemes.svg"))?;
    chart::libraries::draw(&results, &folder.join("libraries.svg"))?;
    println!("The charts are schemes.svg and libraries.svg in {}.", folder.display());
    Ok(())
}

fn main() -> std::process::ExitCode {
    measure::exit(run())
}
