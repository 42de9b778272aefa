//! Finds closed standard streams, which Rust's runtime hides. All of the tool's `unsafe` is here.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub const STDIN: usize = 0;
pub const STDOUT: usize = 1;

static CLOSED: [AtomicBool; 3] = [const { AtomicBool::new(false) }; 3];

/// Whether the process started without this standard stream.
pub fn was_closed(descriptor: usize) -> bool {
    CLOSED.get(descriptor).is_some_and(|closed| closed.load(Relaxed))
}

/// Runs before `main`, where the runtime has already put /dev/null in a closed stream's place.
#[cfg(unix)]
#[used]
#[cfg_attr(target_vendor = "apple", unsafe(link_section = "__DATA,__mod_init_func"))]
#[cfg_attr(not(target_vendor = "apple"), unsafe(link_section = ".init_array"))]
static FIND_CLOSED_STREAMS: extern "C" fn() = {
    extern "C" fn find() {
        for (descriptor, closed) in (0..).zip(&CLOSED) {
            // SAFETY: F_GETFD only reads, and takes any number.
            closed.store(unsafe { libc::fcntl(descriptor, libc::F_GETFD) } == -1, Relaxed);
        }
    }
    find
};
