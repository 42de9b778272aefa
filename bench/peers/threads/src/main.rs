//! Batch verification through the Rust crate: one thread against two, and against every core.

use measure::metrics::Metrics;
use measure::{Clock, MESSAGE_COUNT, Plan, Statistic, Task};
use rayon::prelude::*;
use tercel::batch::{self, VerifyItem};
use tercel::{Falcon512, Form, Options, SigningKey};

/// Items in one call: about ten milliseconds for each thread.
const ITEMS_PER_THREAD: usize = 4 * MESSAGE_COUNT;
const PASSES: usize = 60;

fn run() -> measure::Result<()> {
    let output = std::env::args_os().nth(1).ok_or("usage: bench-threads METRICS-FILE")?;
    let cores = std::thread::available_parallelism()?.get();
    if cores < 2 {
        println!("bench-threads: skipped, since it needs two cores");
        return Ok(());
    }

    let options = Options::new(Form::Compressed);
    let messages = measure::messages(MESSAGE_COUNT);
    let signed = messages.par_iter().map(|message| {
        let key = SigningKey::generate(Falcon512)?;
        Ok((key.verifying_key(), message, key.sign_with(message, &options)?))
    });
    let signed = signed.collect::<Result<Vec<_>, tercel::Error>>()?;
    let items: Vec<_> = (signed.iter().cycle().take(cores * ITEMS_PER_THREAD))
        .map(|(key, message, signature)| VerifyItem {
            key,
            message: *message,
            signature: signature.as_ref(),
            options,
        })
        .collect();

    let check = |verdicts: Vec<Result<(), _>>| assert!(verdicts.iter().all(Result::is_ok));
    let items = &items;
    let mut counts = vec![1, 2, cores];
    counts.dedup();
    let mut tasks: Vec<Task> = vec![Box::new(|range| check(batch::verify(&items[range])))];
    for &threads in &counts[1..] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        tasks.push(Box::new(move |range| check(pool.install(|| batch::par_verify(&items[range])))));
    }
    let (inputs, statistic) = (items.len(), Statistic::Median);
    let plan = Plan { inputs, turn: inputs, passes: PASSES, clock: Clock::Wall, statistic };
    let timings = plan.race(&mut tasks);

    println!("\nThe Rust crate, by the wall clock, on {}", measure::system::cpu_name());
    println!("{:40}{:>10}{:>8}{:>16}{:>10}", "", "µs", "±", "one thread, µs", "speed-up");
    let mut metrics = Metrics::default();
    for (threads, timing) in counts.iter().zip(&timings).skip(1) {
        let metric = format!("threads{threads}.falcon-512.verify-batch");
        let (many, one, spread) = (timing.micros, timings[0].micros, 100.0 * timing.spread);
        println!("{metric:40}{many:10.2}{spread:7.1}%{one:16.2}{:10.2}", one / many);
        metrics.set(format!("{metric}.us"), many);
        metrics.set(format!("{metric}.baseline-us"), one);
        metrics.set(metric, one / many);
    }
    metrics.merge_into(output.as_ref())
}

fn main() -> std::process::ExitCode {
    measure::exit(run())
}
