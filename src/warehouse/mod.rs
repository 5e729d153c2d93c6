//! Warehouse Woes: a robot pushes boxes around a map.
//!
//! A [`Warehouse`] is a whole input: a [`Board`] and its [`Moves`].
//!
//! ```
//! use amphibox::warehouse::{Board, Cell, Direction, Outcome};
//!
//! let mut board = Board::new(4, &[Cell::Floor, Cell::Box, Cell::Box, Cell::Floor], (0, 0))?;
//! assert_eq!(board.to_string(), "@OO.\n");
//! assert_eq!(board.step(Direction::Right), Outcome::Push(2));
//! assert_eq!(board.step(Direction::Right), Outcome::Blocked);
//! assert_eq!((board.cell(0, 3), board.robot(), board.score()), (Cell::Box, (0, 1), 5));
//! # Ok::<(), amphibox::Error>(())
//! ```

pub(crate) mod baselines;
mod bits;
mod board;
pub(crate) mod calibrate;
pub(crate) mod generate;
mod job;
pub(crate) mod kernels;
mod map;
mod moves;
pub(crate) mod observer;
mod packed;
pub(crate) mod parse;
mod rules;
pub(crate) mod scan;
pub(crate) mod schedule;
#[cfg(test)]
mod tests;

pub use self::board::Board;
pub(crate) use self::map::{Map, Plain};
pub use self::moves::Moves;
pub use self::packed::Warehouse;
pub(crate) use self::rules::Scale;
pub use self::rules::{Cell, Direction, Outcome};
