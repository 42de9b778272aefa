//! The back ends. All give the same bytes, and a choice here holds for the whole process.

use crate::{Error, ffi};

/// The back ends that this CPU can run, best first.
pub fn available() -> impl Iterator<Item = &'static str> {
    (0..).map_while(ffi::backend_name)
}

/// The back end in use.
pub fn current() -> &'static str {
    ffi::backend_current()
}

/// Forces a back end, or with `None` returns to the best.
pub fn select(name: Option<&str>) -> Result<(), Error> {
    ffi::backend_select(name)
}

/// Checks the constant tables and a known answer on the back end in use.
pub fn self_test() -> Result<(), Error> {
    ffi::self_test()
}
