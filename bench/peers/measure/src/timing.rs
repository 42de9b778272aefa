//! Interleaved timing. Tasks take short turns, so a change in the machine's speed falls on all.

use crate::system::read_clock;
use std::ops::Range;

/// Does one operation for each input index in the range.
pub type Task<'a> = Box<dyn FnMut(Range<usize>) + 'a>;

#[derive(Clone, Copy)]
pub enum Clock {
    /// Stands still while another process has the core.
    Thread,
    Wall,
}

impl Clock {
    pub fn micros(self, work: impl FnOnce()) -> f64 {
        let clock = match self {
            Self::Thread => libc::CLOCK_THREAD_CPUTIME_ID,
            Self::Wall => libc::CLOCK_MONOTONIC,
        };
        let start = read_clock(clock);
        work();
        (read_clock(clock) - start).as_secs_f64() * 1e6
    }
}

#[derive(Clone, Copy)]
pub enum Statistic {
    Median,
    /// For work whose rare slow cases are part of its cost.
    Mean,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    /// For one operation.
    pub micros: f64,
    /// Relative: half the interquartile range about a median, or the standard error of a mean.
    pub spread: f64,
}

impl Statistic {
    pub fn of(self, mut samples: Vec<f64>) -> Timing {
        samples.sort_by(f64::total_cmp);
        let count = samples.len() as f64;
        let quantile = |fraction: f64| {
            let place = fraction * (count - 1.0);
            f64::midpoint(samples[place.floor() as usize], samples[place.ceil() as usize])
        };
        let (micros, deviation) = match self {
            Self::Median => (quantile(0.5), (quantile(0.75) - quantile(0.25)) / 2.0),
            Self::Mean => {
                let mean = samples.iter().sum::<f64>() / count;
                let squares: f64 = samples.iter().map(|sample| (sample - mean).powi(2)).sum();
                (mean, (squares / (count * (count - 1.0).max(1.0))).sqrt())
            }
        };
        Timing { micros, spread: deviation / micros }
    }
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub inputs: usize,
    /// Inputs in one timed sample.
    pub turn: usize,
    /// Times that each task goes through all the inputs.
    pub passes: usize,
    pub clock: Clock,
    pub statistic: Statistic,
}

impl Plan {
    /// After one untimed turn each, the tasks take turns on the same inputs. The first place rotates.
    pub fn race(&self, tasks: &mut [Task]) -> Vec<Timing> {
        self.race_sparsely(tasks, |_| 1)
    }

    /// The same, but task `i` runs in only one round of every `period(i)`.
    pub fn race_sparsely(
        &self,
        tasks: &mut [Task],
        period: impl Fn(usize) -> usize,
    ) -> Vec<Timing> {
        let turn = |start: usize| start..self.inputs.min(start + self.turn);
        tasks.iter_mut().for_each(|task| task(turn(0)));
        let mut samples = vec![Vec::new(); tasks.len()];
        let starts = (0..self.passes).flat_map(|_| (0..self.inputs).step_by(self.turn));
        for (round, start) in starts.enumerate() {
            for place in 0..tasks.len() {
                let index = (round + place) % tasks.len();
                if round.is_multiple_of(period(index)) {
                    let micros = self.clock.micros(|| tasks[index](turn(start)));
                    samples[index].push(micros / turn(start).len() as f64);
                }
            }
        }
        samples.into_iter().map(|samples| self.statistic.of(samples)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::cell::RefCell;

    #[test]
    fn a_median_ignores_an_outlier_and_a_mean_counts_it() {
        let samples = vec![90.0, 1.0, 4.0, 2.0, 3.0];
        assert_eq!(
            Statistic::Median.of(samples.clone()),
            Timing { micros: 3.0, spread: 1.0 / 3.0 }
        );
        assert_eq!(Statistic::Mean.of(samples).micros, 20.0);
    }

    #[test]
    fn tasks_alternate_over_every_input() {
        let log = RefCell::new(Vec::new());
        let task = |name: char| -> Task {
            let log = &log;
            Box::new(move |inputs| log.borrow_mut().push((name, inputs)))
        };
        let plan =
            Plan { inputs: 3, turn: 2, passes: 1, clock: Clock::Wall, statistic: Statistic::Mean };
        plan.race(&mut [task('a'), task('b')]);
        assert_eq!(log.borrow()[2..], [('a', 0..2), ('b', 0..2), ('b', 2..3), ('a', 2..3)]);
    }
}
