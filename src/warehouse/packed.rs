//! A whole input, in the form that the tuned kernels take.

use std::fmt;

use super::job::Job;
use super::{Board, Moves, Plain};
use crate::Part;

/// A whole input: a board, and the moves that both parts play.
///
/// ```
/// use amphibox::warehouse::{Board, Cell, Warehouse};
/// use amphibox::{Answer, Solver};
///
/// let board = Board::new(3, &[Cell::Floor, Cell::Box, Cell::Floor], (0, 0))?;
/// let warehouse = Warehouse::new(board, ">>".parse()?);
/// assert_eq!(warehouse.to_string(), "@O.\n\n>>\n");
/// let results = Solver::new().solve_parsed(&[warehouse.into()]);
/// assert_eq!(results[0].clone()?.part2, Some(Answer::Value(3)));
/// # Ok::<(), amphibox::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warehouse {
    board: Board,
    moves: Moves,
}

impl Warehouse {
    /// The input that starts on a board and makes some moves.
    pub fn new(board: Board, moves: Moves) -> Self {
        Self { board, moves }
    }

    /// The board as it was given, before any move.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The robot's moves.
    pub fn moves(&self) -> &Moves {
        &self.moves
    }

    /// The board that a part starts on. One that is already wide has no part 1.
    #[doc(hidden)]
    pub fn for_part(&self, part: Part) -> Option<Board> {
        match part {
            Part::One => (!self.board.is_wide()).then(|| self.board.clone()),
            Part::Two => Some(self.board.widened()),
        }
    }

    pub(super) fn job(&self, part: Part) -> Option<Job<'_>> {
        Some(Job::new(self.for_part(part)?, &self.moves))
    }

    pub(crate) fn to_plain(&self) -> Plain {
        Plain { map: self.board.to_map(), moves: self.moves.iter().collect() }
    }
}

impl Plain {
    pub fn packed(&self) -> Warehouse {
        Warehouse::new(Board::from_map(&self.map), self.moves[..].into())
    }
}

/// The input in its clean form, with the moves in lines of 1,000.
impl fmt::Display for Warehouse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_plain().fmt(f)
    }
}
