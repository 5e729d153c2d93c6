//! A burrow's moves, each with its energy and the diagram after it.

use std::fmt;

use crate::Error;
use crate::burrow::{Burrow, Kind, Move, Place, solve};

/// The moves that sort a burrow.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// The diagram before the first move.
    #[doc(hidden)]
    pub start: String,
    /// The moves, in order.
    pub steps: Vec<Step>,
    /// The energy of all the moves.
    #[doc(hidden)]
    pub energy: u64,
}

/// One amphipod's move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The amphipod's letter, from `A` on.
    #[doc(hidden)]
    pub amphipod: char,
    /// Where it starts.
    pub from: Place,
    /// Where it stops.
    pub to: Place,
    /// The energy of this move.
    pub energy: u64,
    /// The energy of this move and all before it.
    #[doc(hidden)]
    pub total: u64,
    /// The diagram after the move.
    #[doc(hidden)]
    pub diagram: String,
}

impl Route {
    /// A route of least energy from a position as it stands, or `None` if nothing sorts it.
    pub(crate) fn best(start: &Burrow, memory: usize) -> Result<Option<Self>, Error> {
        Ok(solve::best_moves(start, memory)?.map(|moves| Self::new(start, &moves)))
    }

    pub(crate) fn new(start: &Burrow, moves: &[Move]) -> Self {
        let (mut burrow, mut total) = (start.clone(), 0);
        let mut steps = Vec::new();
        for &step in moves {
            let energy = u64::from(step.energy());
            (burrow, total) = (burrow.after(step), total + energy);
            steps.push(Step {
                amphipod: step.kind.letter(),
                from: step.from,
                to: step.to,
                energy,
                total,
                diagram: burrow.to_string(),
            });
        }
        Self { start: start.to_string(), steps, energy: total }
    }

    /// The moves as a table, to hold against one's own sums. `lines` has a file's line for each.
    pub(crate) fn table(&self, lines: &[usize]) -> String {
        let mut table = format!("  move  line  {:32}  steps  energy   total\n", "");
        for ((step, line), number) in self.steps.iter().zip(lines).zip(1..) {
            let Step { amphipod, from, to, energy, total, .. } = *step;
            let walk = format!("{amphipod} from {} to {}", place_words(from), place_words(to));
            let steps =
                energy / u64::from(Kind::from_letter(amphipod as u8).map_or(1, Kind::energy));
            table += &format!("{number:6}{line:6}  {walk:32}{steps:7}{energy:8}{total:8}\n");
        }
        table
    }
}

/// As in `B from room A to hallway cell 3, energy 20, total 46`.
impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { amphipod, energy, total, .. } = self;
        let (from, to) = (place_words(self.from), place_words(self.to));
        write!(f, "{amphipod} from {from} to {to}, energy {energy}, total {total}")
    }
}

/// A room goes by the letter of those who live there.
pub(crate) fn place_words(place: Place) -> String {
    match place {
        Place::Hallway { cell } => format!("hallway cell {cell}"),
        Place::Room { room, .. } => format!("room {}", char::from(b'A' + room as u8)),
    }
}
