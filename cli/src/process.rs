//! Two things that Rust's runtime hides: a closed standard stream, and a failed allocation.
//! All of the tool's `unsafe` is here.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::report::Status;

pub const STDIN: usize = 0;
pub const STDOUT: usize = 1;

static CLOSED: [AtomicBool; 3] = [const { AtomicBool::new(false) }; 3];

/// Whether a failed allocation is reported in JSON.
pub static JSON: AtomicBool = AtomicBool::new(false);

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

/// The system's allocator, which ends the process with an error where Rust would abort. Outputs
/// have no name until they are whole, so that is as safe as a kill.
struct ExitWhenFull;

#[global_allocator]
static ALLOCATOR: ExitWhenFull = ExitWhenFull;

/// Whether `bytes` could be allocated now. It reserves nothing.
pub fn has_room_for(bytes: usize) -> bool {
    // SAFETY: the layout is not empty, and what is allocated is freed at once.
    Layout::array::<u8>(bytes.max(1)).is_ok_and(|layout| unsafe {
        // The optimiser may otherwise assume that an unused allocation succeeds.
        let probe = std::hint::black_box(System.alloc(layout));
        (!probe.is_null()).then(|| System.dealloc(probe, layout)).is_some()
    })
}

fn or_exit(memory: *mut u8) -> *mut u8 {
    static REPORTED: AtomicBool = AtomicBool::new(false);
    if memory.is_null() {
        // Only the first thread reports. Its exit ends the others.
        while REPORTED.swap(true, Relaxed) {
            std::thread::yield_now();
        }
        let line = match JSON.load(Relaxed) {
            true => "{\"error\":\"not enough memory\"}\n",
            false => "tercel: not enough memory\n",
        };
        // SAFETY: the line is a slice. Neither call allocates or takes a lock.
        unsafe {
            libc::write(2, line.as_ptr().cast(), line.len() as _);
            libc::_exit(Status::Trouble as _);
        }
    }
    memory
}

// SAFETY: every call goes to `System` unchanged.
unsafe impl GlobalAlloc for ExitWhenFull {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        or_exit(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        or_exit(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, len: usize) -> *mut u8 {
        // SAFETY: as above.
        or_exit(unsafe { System.realloc(memory, layout, len) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(memory, layout) }
    }
}
