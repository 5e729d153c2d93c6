//! Checking a game that somebody else played, to find its first wrong move.
//!
//! A *trace* is the boards or diagrams of a game, as a solver printed them or a person typed them,
//! with any captions between. It is read as a stream, so it may be of any length.
//!
//! ```
//! use amphibox::Input;
//! use amphibox::verify::{Verdict, verify};
//!
//! let input = Input::parse("#@OO..#\n\n>>\n")?;
//! let report = verify(&input, "one\n#.@OO.#\ntwo\n#..@O.#\n".as_bytes())?;
//! assert_eq!(report.games[0].verdict, Verdict::Differs);
//! assert_eq!(report.games[0].fault.as_ref().map(|fault| fault.move_number), Some(2));
//! println!("{report}");
//! # Ok::<(), amphibox::Error>(())
//! ```

pub(crate) mod burrow;
mod hints;
mod page;
pub(crate) mod report;
mod unread;
mod warehouse;
mod words;

use std::io::Read;

pub use self::burrow::{Hint, Prospect};
pub use self::hints::hint;
use self::report::{Cause, Note};
pub use self::report::{Fault, Game, Report};
use crate::text::LineReader;
pub use crate::verdict::Verdict;
use crate::{Error, Input};

/// Checks each game in a trace against the rules, from an input's start.
///
/// A warehouse's trace is right if its boards are right boards, in order, whichever were left out or
/// repeated, and it reaches the last. Narrow boards are part 1 and wide ones part 2. A burrow's trace
/// is a series of diagrams, whose depth tells the part, and may skip moves. One trace may hold both
/// parts.
///
/// # Errors
///
/// If the trace cannot be read, holds no game of this input, or has a board with too few rows and
/// no wrong move. The error's line is one of the trace. A wrong game is no error.
pub fn verify(input: &Input, mut trace: impl Read) -> Result<Report, Error> {
    let mut lines = LineReader::new(&mut trace);
    let (games, notes) = match input {
        Input::Warehouse(warehouse) => warehouse::check(warehouse, &mut lines)?,
        Input::Burrow(burrow) => burrow::check(burrow, &mut lines)?,
    };
    Ok(Report { games, notes, input: input.clone() })
}

/// Reads an input as [`Input::parse`] does, but also takes the diagrams of a whole game of a burrow,
/// and gives its start. Such a file is its own trace.
///
/// ```
/// use amphibox::verify::{opening, verify};
///
/// let game = "#############\n#.A.........#\n###.#B#C#D###\n  #########\n
///             #############\n#...........#\n###A#B#C#D###\n  #########\n";
/// assert!(verify(&opening(game)?, game.as_bytes())?.is_right());
/// # Ok::<(), amphibox::Error>(())
/// ```
///
/// # Errors
///
/// As for [`Input::parse`].
pub fn opening(bytes: impl AsRef<[u8]>) -> Result<Input, Error> {
    let bytes = bytes.as_ref();
    Input::parse(bytes)
        .or_else(|error| burrow::start_of_game(bytes).map(Input::Burrow).ok_or(error))
}
