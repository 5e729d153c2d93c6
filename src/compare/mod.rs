//! Checking any solver.

mod shrink;

pub use self::shrink::shrink;
