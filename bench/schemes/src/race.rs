//! Interleaved timing of operations that take from microseconds to a second.

use crate::catalogue::{Entry, OPERATIONS};
use bench_falcon::{Implementation, KeyState, Workload};
use measure::metrics::Metrics;
use measure::{Clock, Message, Statistic, Task};

const ROUNDS: usize = 48;
const TURN_MICROS: f64 = 6e3;

/// An operation longer than this sits out some rounds, but is timed at least FEWEST_TURNS times.
const SLOW_MICROS: f64 = 1e5;
const FEWEST_TURNS: usize = 5;

/// The time spent making signatures to verify.
const SIGNING_MICROS: f64 = 1e6;

pub struct Runner<'a> {
    metric: String,
    task: Task<'a>,
    statistic: Statistic,
    /// The time of a first call, which sizes the turns.
    estimate: f64,
    samples: Vec<f64>,
}

impl<'a> Runner<'a> {
    fn new(entry: Entry, operation: &str, mut task: Task<'a>) -> Self {
        let mut estimate = Clock::Thread.micros(|| task(0..1));
        if estimate < TURN_MICROS {
            estimate = Clock::Thread.micros(|| task(0..4)) / 4.0;
        }
        let statistic = if operation == "keygen" { Statistic::Mean } else { Statistic::Median };
        let metric = format!("{}.{operation}.us", entry.id);
        Self { metric, task, statistic, estimate, samples: Vec::new() }
    }

    fn take_turn(&mut self, round: usize) {
        let period = ((self.estimate / SLOW_MICROS) as usize + 1).min(ROUNDS / FEWEST_TURNS);
        if round.is_multiple_of(period) {
            let count = (TURN_MICROS / self.estimate) as usize + 1;
            let start = self.samples.len() * count;
            let micros = Clock::Thread.micros(|| (self.task)(start..start + count));
            self.samples.push(micros / count as f64);
        }
    }
}

/// The runners of one entry's operations. Records its sizes on the way.
pub fn enter<'a>(
    entry: Entry,
    implementation: &dyn Implementation,
    messages: &'a [Message],
    metrics: &mut Metrics,
) -> Vec<Runner<'a>> {
    let workload = Workload::new(implementation, messages);
    let signing = Runner::new(entry, "sign", workload.sign_task(KeyState::Encoded));
    let count = (SIGNING_MICROS / signing.estimate) as usize;
    let signatures = workload.signatures(count.clamp(FEWEST_TURNS, messages.len()));

    let mean_len = signatures.iter().map(Vec::len).sum::<usize>() as f64 / signatures.len() as f64;
    metrics.set(format!("{}.signature.bytes", entry.id), mean_len.round());
    metrics.set(format!("{}.public-key.bytes", entry.id), workload.keys.public.len() as f64);

    let mut runners = vec![signing];
    for operation in OPERATIONS.into_iter().filter(|operation| entry.offers(operation)) {
        let task = match operation {
            "keygen" => implementation.keygen_task(),
            "sign-prepared" => workload.sign_task(KeyState::Prepared),
            "verify" => workload.verify_task(KeyState::Encoded, signatures.clone()),
            "verify-prepared" => workload.verify_task(KeyState::Prepared, signatures.clone()),
            _ => continue,
        };
        runners.push(Runner::new(entry, operation, task));
    }
    runners
}

pub fn race(mut runners: Vec<Runner>, metrics: &mut Metrics) {
    for round in 0..ROUNDS {
        runners.iter_mut().for_each(|runner| runner.take_turn(round));
    }
    for runner in runners {
        metrics.set(runner.metric, runner.statistic.of(runner.samples).micros);
    }
}
