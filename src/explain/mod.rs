//! How an answer came about: a burrow's moves, or a warehouse move by move. A [`Page`] shows
//! either in a browser.
//!
//! ```
//! use amphibox::Part;
//! use amphibox::explain::{Explanation, explain};
//!
//! let input = "#############\n#...........#\n###B#A#C#D###\n  #########\n";
//! let Explanation::Burrow(route) = explain(input, Part::One)? else { unreachable!() };
//! assert_eq!(route.steps.iter().map(|step| step.energy).sum::<u64>(), 46);
//!
//! let Explanation::Warehouse(mut replay) = explain("#@O.#\n\n>>\n", Part::One)? else { unreachable!() };
//! replay.step();
//! assert_eq!(replay.board(), "#.@O#\n");
//! # Ok::<(), amphibox::Error>(())
//! ```

pub(crate) mod closeup;
pub(crate) mod page;
mod replay;
pub(crate) mod route;
pub(crate) mod story;

pub use self::page::Page;
pub use self::replay::{Replay, Turn};
pub use self::route::{Route, Step};
pub use self::story::{Explanation, explain};
