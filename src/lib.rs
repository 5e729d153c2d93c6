//! Fast, exact solvers for two Advent of Code puzzles, one input at a time or in bulk: Warehouse
//! Woes (2024 day 15) and Amphipod (2021 day 23).
//!
//! ```
//! use amphibox::{Answer, Puzzle};
//!
//! let solution = amphibox::solve(
//!     "#############
//!      #...........#
//!      ####D#C#B#A###
//!        #D#C#B#A#
//!        ##########",
//! )?;
//! assert_eq!(solution.puzzle, Puzzle::Burrow);
//! assert_eq!(solution.part1, Some(Answer::Value(19162)));
//! assert_eq!(solution.part2, Some(Answer::Value(47274)));
//! # Ok::<(), amphibox::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | solve one input | [`solve`] |
//! | solve a batch in memory | [`Solver::solve_batch`] |
//! | solve a stream of any length | [`Solver::stream`] |
//! | choose an [`Engine`] | [`Solver::with_engine`] |
//! | make inputs | [`generate`] |
//! | see how an answer came about | [`explain`] |
//! | check or time your own solver | [`compare`] |
//! | learn why it is slow | [`profile`] |
//! | find the first wrong move of a printed game, or get a hint | [`verify`] |

#![deny(unsafe_code)]

#[cfg(feature = "serde")]
#[macro_use(Serialize, Deserialize)]
extern crate serde;

mod answer;
mod batch;
pub mod burrow;
pub mod census;
mod check;
pub mod compare;
mod contender;
mod engine;
mod error;
pub mod explain;
pub mod generate;
mod input;
#[doc(hidden)]
pub mod internal;
mod limits;
pub mod profile;
mod random;
mod recognise;
mod samples;
mod shard;
#[allow(unsafe_code)]
mod simd;
mod solver;
mod stop;
pub mod text;
mod timing;
mod verdict;
pub mod verify;
pub mod warehouse;

pub use answer::{Answer, Part, Puzzle, Solution};
pub use batch::{Source, Stream};
pub use engine::Engine;
pub use error::{Error, ErrorKind};
pub use input::Input;
pub use shard::Shard;
pub use solver::Solver;

#[cfg(doctest)]
#[doc = include_str!("../tests/released/examples.md")]
struct ExamplesOfTheReleases;

/// Solves both parts of one input, of either puzzle, on the fastest engine.
///
/// ```
/// let solution = amphibox::solve(b"#######\n#@O.O.#\n#######\n\n>>>\n")?;
/// assert_eq!(solution.part1.and_then(|answer| answer.value()), Some(209));
/// # Ok::<(), amphibox::Error>(())
/// ```
///
/// # Errors
///
/// If the input is neither puzzle, is damaged, or is past a limit of `docs/inputs.md`.
pub fn solve(input: impl AsRef<[u8]>) -> Result<Solution, Error> {
    Solver::new().solve(input)
}
