//! Cargo needs a target in order to fetch a dependency.
