//! Running out of memory as an error, where Rust would abort.

use alloc::vec::Vec;

use crate::Error;

/// Fails with [`Error::OutOfMemory`] unless `bytes` could be allocated now.
///
/// It reserves nothing. Call it just before code that aborts when an allocation fails.
pub fn ensure_memory(bytes: usize) -> Result<(), Error> {
    // The optimiser may otherwise assume that an unused allocation succeeds.
    reserve::<u8>(bytes).map(|probe| drop(core::hint::black_box(probe)))
}

/// An empty vector with room for `len` items.
pub(crate) fn reserve<T>(len: usize) -> Result<Vec<T>, Error> {
    let mut items = Vec::new();
    items.try_reserve_exact(len).map_err(|_| Error::OutOfMemory)?;
    Ok(items)
}
