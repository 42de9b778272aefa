//! Tercel's back ends against the peers.

use crate::operation::Operation;
use crate::selection::{Case, Heat, heats};
use crate::tasks::{self, Effort, Ours};
use bench_falcon::Peer;
use measure::metrics::Metrics;
use measure::{MESSAGE_COUNT, Timing};

const PORTABLE: &str = "portable";

pub fn run(cases: &[Case], effort: Effort, with_peers: bool) -> Metrics {
    let messages = measure::messages(MESSAGE_COUNT);
    let mut metrics = Metrics::default();
    println!(
        "{:46}{:>10}{:>8}{:>12}{:>10}{:>14}  baseline",
        "", "µs", "±", "baseline µs", "speed-up", "over portable"
    );
    for heat in heats(cases) {
        let is_rival = |peer: &Peer| {
            heat.cases.iter().any(|case| case.operation.rivals(case.scheme).contains(peer))
        };
        let peers: Vec<_> = Peer::ALL.into_iter().filter(|p| with_peers && is_rival(p)).collect();
        let mut ours = Ours::new(&messages, effort);
        let mut tasks: Vec<_> = heat.cases.iter().map(|&case| ours.task(case)).collect();
        tasks.extend(peers.iter().map(|peer| {
            tasks::common(&*peer.implementation(heat.logn), heat.counterpart, &messages)
        }));

        let plan = effort.plan(heat.counterpart, heat.logn);
        let mut timings = plan.race_sparsely(&mut tasks, |task| period(&heat, task));
        let peers: Vec<_> = peers.into_iter().zip(timings.split_off(heat.cases.len())).collect();
        report(&heat, &timings, &peers, &mut metrics);
    }
    metrics
}

/// Software floats would take most of a run. Beside other back ends, they sit out most rounds.
fn period(heat: &Heat, task: usize) -> usize {
    let is_soft = |case: &Case| case.backend.name() == "softfloat";
    let uses_floats = !matches!(heat.counterpart, Operation::Verify | Operation::VerifyPrepared);
    let is_slow = uses_floats && heat.cases.get(task).is_some_and(is_soft);
    if is_slow && !heat.cases.iter().all(is_soft) { 12 } else { 1 }
}

/// The fastest peer among those that the operation is compared with.
fn baseline(
    operation: Operation,
    scheme: loader::Scheme,
    peers: &[(Peer, Timing)],
) -> Option<(Peer, Timing)> {
    let rivals = peers.iter().filter(|(peer, _)| operation.rivals(scheme).contains(peer));
    rivals.min_by(|a, b| a.1.micros.total_cmp(&b.1.micros)).copied()
}

fn report(heat: &Heat, ours: &[Timing], peers: &[(Peer, Timing)], metrics: &mut Metrics) {
    let start = |metric: &str, timing: Timing| {
        format!("{metric:46}{:10.2}{:7.1}%", timing.micros, 100.0 * timing.spread)
    };
    for (case, &timing) in heat.cases.iter().zip(ours) {
        let metric = case.metric();
        let mut line = start(&metric, timing);
        metrics.set(format!("{metric}.us"), timing.micros);

        let baseline = baseline(case.operation, case.scheme, peers);
        if let Some((_, theirs)) = baseline {
            let speedup = theirs.micros / timing.micros;
            line += &format!("{:12.2}{speedup:10.2}", theirs.micros);
            metrics.set(format!("{metric}.baseline-us"), theirs.micros);
            metrics.set(metric.clone(), speedup);
        }
        let portable = heat.cases.iter().position(|other| {
            (other.backend.name(), other.scheme, other.operation)
                == (PORTABLE, case.scheme, case.operation)
        });
        if let Some(portable) = portable.filter(|_| case.backend.name() != PORTABLE) {
            let speedup = ours[portable].micros / timing.micros;
            line = format!("{line:86}{speedup:14.2}");
            metrics.set(format!("{metric}-over-portable"), speedup);
        }
        let line = format!("{line:100}  {}", baseline.map_or("", |(peer, _)| peer.name()));
        println!("{}", line.trim_end());
    }
    for &(peer, timing) in peers {
        let metric = format!("{}.{}.{}", peer.name(), 1 << heat.logn, heat.counterpart.name());
        println!("{}", start(&metric, timing));
        metrics.set(format!("{metric}.us"), timing.micros);
    }
    println!();
}
