//! Every starting burrow of a depth, solved and summed up.
//!
//! A [`Scope`] says which positions to take: all of a depth or a random sample, whole or one
//! [`Shard`](crate::Shard). Taking it gives a [`Census`].
//!
//! ```
//! use amphibox::census::Scope;
//!
//! let figures = Scope::all(2)?.take().figures;
//! assert_eq!((figures.count, figures.unsolvable, figures.sum), (2520, 0, 31_429_456));
//! assert_eq!(figures.dearest.unwrap().rows, ["DAAB", "DCBC"]);
//! # Ok::<(), amphibox::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | split the work among jobs | [`Scope::shard`], then [`Census::merge`] |
//! | see progress, stop early, or list the positions | [`Run`] |
//! | store a census | the `serde` feature, which gives the program's JSON |

mod check;
mod figures;
mod merge;
mod run;
pub(crate) mod scope;
mod shuffle;

pub use self::figures::{Census, Extreme, Figures, rows};
pub use self::run::{Run, Solved};
pub use self::scope::{Sample, Scope, positions};
