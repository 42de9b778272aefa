//! What the operating system knows about this machine and this process.

use std::mem::MaybeUninit;
use std::time::Duration;

/// The CPU's model where Linux tells it, and the architecture.
pub fn cpu_name() -> String {
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let field = |name: &str| {
        let mut fields = info.lines().filter_map(|line| line.split_once(':'));
        fields.find(|(key, _)| key.trim() == name).map(|(_, value)| value.trim())
    };
    // Virtual machines often give only the brand as the name.
    let numbers = ["cpu family", "model", "CPU part"]
        .into_iter()
        .filter_map(|key| Some(format!(", {} {}", key.trim_start_matches("cpu "), field(key)?)));
    let name = field("model name").or(field("uarch")).unwrap_or("an unnamed CPU");
    format!("{name} ({}{})", std::env::consts::ARCH, numbers.collect::<String>())
}

pub(crate) fn read_clock(clock: libc::clockid_t) -> Duration {
    let mut time = MaybeUninit::uninit();
    // SAFETY: a call that succeeds fills in `time`.
    let time = unsafe {
        assert_eq!(libc::clock_gettime(clock, time.as_mut_ptr()), 0, "no such clock");
        time.assume_init()
    };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// The most memory that this process has had resident, stacks included.
pub fn peak_memory_kib() -> u64 {
    let mut usage = MaybeUninit::uninit();
    // SAFETY: a call that succeeds fills in `usage`.
    let usage = unsafe {
        assert_eq!(libc::getrusage(libc::RUSAGE_SELF, usage.as_mut_ptr()), 0);
        usage.assume_init()
    };
    usage.ru_maxrss as u64 / if cfg!(target_vendor = "apple") { 1024 } else { 1 }
}
