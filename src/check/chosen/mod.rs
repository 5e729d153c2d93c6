//! Inputs chosen to catch mistakes in few runs. `docs/hard-cases.md` says what they catch.

mod burrows;
#[cfg(test)]
mod choose;
#[cfg(test)]
mod cover;
#[cfg(test)]
mod estimates;
#[cfg(test)]
mod families;
mod large;
mod push;
mod robot;
mod steering;
#[cfg(test)]
mod tests;
mod warehouses;

pub use self::burrows::easiest_burrow;
pub(crate) use self::burrows::{burrows, has_somebody_home};
pub(crate) use self::large::large_warehouses;
pub(crate) use self::warehouses::warehouses;
