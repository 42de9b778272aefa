//! Tercel's shared library, loaded at run time.
//!
//! What runs is therefore CMake's build, untouched by the peers' compiler flags, and two builds can
//! run in one process. This is for measuring and testing: it wipes nothing.

mod batch;
mod context;
mod ffi;
mod types;

pub use batch::{SignItem, VerifyItem};
pub use context::Context;
pub use types::{Form, Key, KeyPair, Options, Scheme};

use std::ffi::CStr;
use std::fmt;
use std::path::Path;

/// A `tercel_result` other than `TERCEL_OK`, as the library words it.
#[derive(Debug, PartialEq, Eq)]
pub struct Error(&'static str);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl std::error::Error for Error {}

/// One build of Tercel. It is never unloaded.
#[derive(Clone, Copy)]
pub struct Library(&'static ffi::Functions);

impl Library {
    /// `path` names a build of this version of `libtercel.so`.
    pub fn load(path: &Path) -> Result<Self, String> {
        let explain = |error: &dyn fmt::Display| format!("cannot load {}: {error}", path.display());
        let absolute = path.canonicalize().map_err(|error| explain(&error))?;
        // SAFETY: Tercel has no initialisers, and leaking the handle keeps its functions valid.
        let functions = unsafe {
            libloading::Library::new(absolute)
                .and_then(|library| ffi::Functions::find(Box::leak(Box::new(library))))
        };
        let functions = functions.map_err(|error| explain(&error))?;
        Ok(Self(Box::leak(Box::new(functions))))
    }

    /// The back ends that this CPU can run, best first.
    pub fn backends(self) -> Vec<Backend> {
        (0..)
            // SAFETY: any index is allowed.
            .map(|index| unsafe { (self.0.backend_name)(index) })
            .take_while(|name| !name.is_null())
            .map(|name| Backend {
                library: self,
                // SAFETY: a name that is not null is a static string.
                name: unsafe { CStr::from_ptr(name) },
            })
            .collect()
    }

    fn check(self, result: i32) -> Result<(), Error> {
        if result == 0 {
            return Ok(());
        }
        // SAFETY: every result has a static description.
        let text = unsafe { CStr::from_ptr((self.0.result_text)(result)) };
        Err(Error(text.to_str().expect("descriptions are ASCII")))
    }
}

#[derive(Clone, Copy)]
pub struct Backend {
    pub library: Library,
    name: &'static CStr,
}

impl Backend {
    pub fn name(self) -> &'static str {
        self.name.to_str().expect("names are ASCII")
    }

    /// Makes every thread's later calls into this library run on this back end.
    pub fn select(self) {
        // SAFETY: the name is a C string.
        let result = unsafe { (self.library.0.backend_select)(self.name.as_ptr()) };
        self.library.check(result).expect("the library listed this back end");
    }
}
