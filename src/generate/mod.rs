//! Inputs made from a seed, the same on every machine.

pub(crate) mod options;

pub use crate::burrow::generate::Burrows;
pub use crate::warehouse::generate::Warehouses;
