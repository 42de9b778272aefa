//! Runs one job over many files: on all cores, in batches, and with a line for each in order.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::Result;
use indicatif::ProgressBar;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::args::Messages;
use crate::message;
use crate::report::Status;

/// The files in memory at once, each of at most 16 KiB.
const WINDOW: usize = 256;

pub enum Step<Waiting, Outcome> {
    /// A short message, read and waiting for its batch.
    Waiting(Waiting),
    /// A long message, already streamed.
    Finished(Outcome),
}

pub trait Job: Sync {
    type Waiting: Send;
    type Outcome: Send;

    fn start(&self, file: &Path, bar: &ProgressBar) -> Result<Step<Self::Waiting, Self::Outcome>>;

    /// One result for each item, in order.
    fn finish(&self, batch: Vec<Self::Waiting>) -> Vec<Result<Self::Outcome>>;

    fn print(&self, file: &Path, result: &Result<Self::Outcome>) -> Result<()>;
}

/// A thread for each core or as many as asked, but at most `useful`.
/// Where no thread can start, this one does the work.
pub fn pool(asked: Option<NonZeroUsize>, useful: usize) -> Result<ThreadPool> {
    let alone = || ThreadPoolBuilder::new().num_threads(1).use_current_thread().build();
    let threads = asked.or_else(|| std::thread::available_parallelism().ok());
    Ok(match threads.map_or(1, usize::from).min(useful).min(WINDOW) {
        count @ 2.. => ThreadPoolBuilder::new().num_threads(count).build().or_else(|_| alone()),
        _ => alone(),
    }?)
}

/// An error here is about the report itself: a file's own error only raises the status.
pub fn run<J: Job>(job: &J, messages: &Messages) -> Result<Status> {
    let pool = pool(messages.threads, messages.files.len())?;
    let bar =
        if messages.quiet { ProgressBar::hidden() } else { message::progress(&messages.files) };
    let mut status = Status::Done;
    for files in messages.files.chunks(WINDOW) {
        let results = pool.install(|| run_window(job, files, &bar));
        status = results
            .iter()
            .filter_map(|it| it.as_ref().err())
            .map(Status::of)
            .fold(status, Ord::max);
        let mut lines = files.iter().zip(&results).filter(|(_, it)| !messages.quiet || it.is_err());
        bar.suspend(|| lines.try_for_each(|(file, result)| job.print(file, result)))?;
    }
    Ok(status)
}

fn run_window<J: Job>(job: &J, files: &[PathBuf], bar: &ProgressBar) -> Vec<Result<J::Outcome>> {
    let steps: Vec<_> = files.par_iter().with_max_len(1).map(|file| job.start(file, bar)).collect();
    let mut batch = Vec::new();
    let mut early = Vec::new();
    for step in steps {
        early.push(match step {
            Ok(Step::Waiting(item)) => {
                batch.push(item);
                None
            }
            Ok(Step::Finished(outcome)) => Some(Ok(outcome)),
            Err(error) => Some(Err(error)),
        });
    }
    let mut late = job.finish(batch).into_iter();
    let result = |early: Option<_>| early.or_else(|| late.next()).expect("a result for each item");
    early.into_iter().map(result).collect()
}
