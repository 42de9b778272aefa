//! Two builds of Tercel against each other: two compilers, or before and after a change.

use crate::selection::{Case, heats};
use crate::tasks::{Effort, Ours};
use loader::Library;
use measure::MESSAGE_COUNT;
use measure::metrics::Metrics;

pub fn run(cases: &[Case], other: Library, effort: Effort) -> measure::Result<Metrics> {
    let messages = measure::messages(MESSAGE_COUNT);
    let mut metrics = Metrics::default();
    let mut widest = 1.0_f64;
    println!("{:46}{:>12}{:>12}{:>16}", "", "first µs", "second µs", "first / second");
    for heat in heats(cases) {
        // Each build has its own inputs. Shared ones would be in the cache for the second.
        let [mut first, mut second] = [(); 2].map(|()| Ours::new(&messages, effort));
        let mut tasks = Vec::new();
        for &case in &heat.cases {
            let name = case.backend.name();
            let backend = other.backends().into_iter().find(|backend| backend.name() == name);
            let backend = backend.ok_or(format!("the second build has no back end `{name}`"))?;
            tasks.extend([first.task(case), second.task(Case { backend, ..case })]);
        }
        let timings = effort.plan(heat.counterpart, heat.logn).race(&mut tasks);
        for (case, pair) in heat.cases.iter().zip(timings.chunks(2)) {
            let (metric, first, second) = (case.metric(), pair[0].micros, pair[1].micros);
            println!("{metric:46}{first:12.2}{second:12.2}{:16.3}", first / second);
            metrics.set(format!("{metric}.first-over-second"), first / second);
            widest = widest.max(first / second).max(second / first);
        }
    }
    println!("The widest gap is {:.0}%.", 100.0 * (widest - 1.0));
    Ok(metrics)
}
