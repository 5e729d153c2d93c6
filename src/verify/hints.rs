//! From a file to the hints on its games.

use super::burrow::{HandGame, Hint};
use super::{Game, Verdict, opening, verify};
use crate::{Error, ErrorKind, Input, Part};

/// Says how to go on from a burrow's position, or from the diagrams of an unfinished game. There is
/// a hint for each part, and of several attempts at one the last counts.
///
/// ```
/// use amphibox::verify::{Prospect, hint};
///
/// let hints = hint("#############\n#.A.........#\n###.#B#C#D###\n  #########\n")?;
/// assert_eq!(hints[0].prospect, Prospect::Best);
/// assert_eq!(hints[0].next.as_ref().map(|step| step.energy), Some(2));
/// assert!(hints[0].to_string().ends_with("Move the A in hallway cell 1."));
/// # Ok::<(), amphibox::Error>(())
/// ```
///
/// # Errors
///
/// For a warehouse, and otherwise as for [`opening`] and [`verify`].
pub fn hint(text: impl AsRef<[u8]>) -> Result<Vec<Hint>, Error> {
    let text = text.as_ref();
    match Input::parse(text) {
        Ok(Input::Burrow(burrow)) => {
            let games = Part::BOTH.into_iter().filter_map(|part| HandGame::new(&burrow, part));
            games.map(|game| game.hint()).collect()
        }
        Ok(_) => {
            let message = "found a warehouse, whose moves are all given; a hint is for a burrow";
            Err(Error::new(ErrorKind::NotAPuzzle, message))
        }
        Err(_) => {
            let report = verify(&opening(text)?, text)?;
            let parts = report.games.chunk_by(|one, other| one.part == other.part);
            let hint = |game: &Game| {
                let mut hint = match (game.verdict, &game.fault, &game.played) {
                    (Verdict::Illegal, Some(fault), _) => Hint::illegal(game.part, fault.words()),
                    (.., played) => Hint::of(game.part, played.as_ref().expect("a burrow's game"))?,
                };
                hint.remarks.extend(report.notes.iter().map(ToString::to_string));
                Ok(hint)
            };
            parts.filter_map(<[Game]>::last).map(hint).collect()
        }
    }
}
