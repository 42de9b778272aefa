//! What the benchmarks share: interleaved timing, repeatable inputs, and metric files.

pub mod metrics;
pub mod random;
pub mod system;
mod timing;

pub use timing::{Clock, Plan, Statistic, Task, Timing};

/// The length of every message, as in SUPERCOP and the published Falcon benchmarks.
pub const MESSAGE_BYTES: usize = 59;

/// Enough distinct inputs that no branch predictor learns them.
pub const MESSAGE_COUNT: usize = 1024;

pub type Message = [u8; MESSAGE_BYTES];

/// Distinct messages, the same in every run.
pub fn messages(count: usize) -> Vec<Message> {
    random::reseed(0);
    (0..count as u64)
        .map(|index| {
            let mut message = [0; MESSAGE_BYTES];
            random::fill(&mut message);
            message[..8].copy_from_slice(&index.to_le_bytes());
            message
        })
        .collect()
}

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Turns a program's outcome into a message and an exit status.
pub fn exit(outcome: Result<()>) -> std::process::ExitCode {
    match outcome {
        Ok(()) => std::process::ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            std::process::ExitCode::FAILURE
        }
    }
}
