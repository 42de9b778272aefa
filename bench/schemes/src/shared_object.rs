//! C libraries loaded at run time, so that linting this program builds none of them.

use std::path::Path;

#[derive(Clone, Copy)]
pub struct SharedObject(&'static libloading::Library);

impl SharedObject {
    pub fn load(path: &Path) -> measure::Result<Self> {
        let explain = |error: &dyn std::fmt::Display| format!("{}: {error}", path.display());
        let absolute = path.canonicalize().map_err(|error| explain(&error))?;
        // SAFETY: the libraries loaded here have no initialisers with preconditions.
        let library = unsafe { libloading::Library::new(absolute) };
        Ok(Self(Box::leak(Box::new(library.map_err(|error| explain(&error))?))))
    }

    /// # Safety
    /// `F` is the type of a pointer to the function of that name.
    pub unsafe fn function<F: Copy>(self, name: &str) -> F {
        // SAFETY: the caller vouches for the type, and the library is never unloaded.
        *unsafe { self.0.get(name.as_bytes()) }.unwrap_or_else(|error| panic!("{error}"))
    }
}

/// `measure::random` as a C callback.
pub unsafe extern "C" fn fill_random(out: *mut u8, len: usize) {
    // SAFETY: the caller passes a buffer of that length.
    measure::random::fill(unsafe { std::slice::from_raw_parts_mut(out, len) });
}
