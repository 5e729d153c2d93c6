//! Reads a file that holds a burrow: one [diagram](super::diagram), and what may follow it.

use super::{Burrow, Kind, diagram};
use crate::text::{self, Line, Lines};
use crate::{Error, ErrorKind, Part};

/// Whether there is an amphipod where every burrow has one: in the hallway or just below it.
pub(crate) fn shows_amphipods(lines: Lines) -> bool {
    lines.skip(1).take(2).any(has_amphipod)
}

fn has_amphipod(line: Line) -> bool {
    line.text.bytes().any(|byte| Kind::from_letter(byte).is_some())
}

/// Reads a burrow from the first line of its diagram to the end of the text.
pub(crate) fn parse(mut lines: Lines) -> Result<Burrow, Error> {
    let burrow = diagram::read(&mut lines)?;
    let mut rest = lines.clone();
    let Some(line) = rest.next_after_answers() else { return Ok(burrow) };

    lines.skip_preamble();
    let second = diagram::read(&mut lines).ok();
    if second.as_ref().is_some_and(|second| is_other_part(&burrow, second)) {
        return match lines.next_after_answers() {
            Some(line) => Err(what_follows(&burrow, None, line, lines)),
            None => Ok(burrow),
        };
    }
    Err(what_follows(&burrow, second, line, rest))
}

/// Whether one burrow is the other, unfolded.
fn is_other_part(first: &Burrow, second: &Burrow) -> bool {
    let unfolded = first.for_part(Part::Two);
    first != second && unfolded.is_some() && unfolded == second.for_part(Part::Two)
}

/// The error for a line after the diagram. `second` is the diagram that follows, if one does.
fn what_follows(first: &Burrow, second: Option<Burrow>, line: Line, rest: Lines) -> Error {
    let goes_on = second.is_some_and(|second| {
        let same_burrow = (second.shape, second.depth()) == (first.shape, first.depth());
        let one_move = || first.legal_moves().into_iter().any(|step| first.after(step) == second);
        same_burrow && *first != second && (second.is_sorted() || one_move())
    });
    // People draw their games in many ways, so any later hallway with somebody in it will do.
    let is_busy_hallway = |line: Line| {
        let cells = line.first_word().strip_prefix('#').and_then(|it| it.strip_suffix('#'));
        cells.is_some_and(|cells| {
            cells.len() == first.shape.hallway()
                && !cells.contains('#')
                && has_amphipod(Line { text: cells, ..line })
        })
    };
    if goes_on || is_busy_hallway(line) || rest.clone().any(is_busy_hallway) {
        let message = "the diagrams of a game follow the first; check the game with \
                       `amphibox verify FILE`, or keep only the first diagram to solve it";
        return line.error(0, ErrorKind::SecondPuzzle, message);
    }
    text::trailing(line, 0, rest, "nothing after the diagram but its answers")
}
