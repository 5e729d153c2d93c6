//! A warehouse, move by move.

use std::fmt;
use std::sync::Arc;

use super::closeup::ahead;
use crate::Part;
use crate::warehouse::{Board, Direction, Outcome, Warehouse};

/// A warehouse somewhere along its moves. It only goes forwards; clone it to keep a place.
#[derive(Clone, Debug)]
pub struct Replay {
    board: Board,
    moves: Arc<[Direction]>,
    played: usize,
}

/// One of the robot's moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// Where the robot tried to go.
    #[doc(hidden)]
    pub direction: Direction,
    /// What came of it.
    pub outcome: Outcome,
    /// The row and the column of each cell that gained or lost a box, or the left half of one.
    #[doc(hidden)]
    pub changed: Vec<(usize, usize)>,
}

impl Outcome {
    /// Its name in the program's output: `step`, `wall`, `push` or `blocked`.
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::Step => "step",
            Self::Wall => "wall",
            Self::Push(_) => "push",
            Self::Blocked => "blocked",
        }
    }

    /// How many boxes moved.
    #[doc(hidden)]
    pub fn boxes(self) -> usize {
        if let Self::Push(boxes) = self { boxes } else { 0 }
    }
}

/// As in `> push of 3`.
impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.direction.symbol(), self.outcome.name())?;
        match self.outcome.boxes() {
            0 => Ok(()),
            boxes => write!(f, " of {boxes}"),
        }
    }
}

impl Replay {
    /// The start of one part, if the input has it.
    pub(crate) fn new(warehouse: &Warehouse, part: Part) -> Option<Self> {
        let board = warehouse.for_part(part)?;
        Some(Self { board, moves: warehouse.moves().iter().collect(), played: 0 })
    }

    /// Goes to the end, whose board the caller has worked out.
    pub(super) fn end_with(&mut self, board: Board) {
        (self.board, self.played) = (board, self.moves.len());
    }

    pub(crate) fn position(&self) -> &Board {
        &self.board
    }

    /// All the input's moves.
    #[doc(hidden)]
    pub fn moves(&self) -> &[Direction] {
        &self.moves
    }

    /// How many of them have been made.
    #[doc(hidden)]
    pub fn played(&self) -> usize {
        self.played
    }

    /// Makes the next move, if there is one.
    pub fn step(&mut self) -> Option<Turn> {
        let direction = *self.moves.get(self.played)?;
        self.played += 1;
        let boxes = self.board.boxes_in_the_way(direction);
        let outcome = self.board.step(direction);
        let moved = boxes.into_iter().filter(|_| outcome.robot_moved());
        let mut cells: Vec<_> = moved.flat_map(|from| [from, ahead(from, direction)]).collect();
        // A cell that one box left and another entered has not changed.
        cells.sort_unstable();
        let once = cells.chunk_by(PartialEq::eq).filter(|same| same.len() == 1);
        Some(Turn { direction, outcome, changed: once.map(|same| same[0]).collect() })
    }

    /// Makes moves until `played` of them have been made, or there are no more.
    #[doc(hidden)]
    pub fn advance_to(&mut self, played: usize) {
        let end = played.clamp(self.played, self.moves.len());
        self.board.play(self.moves[self.played..end].iter().copied());
        self.played = end;
    }

    /// The map as it is now, drawn as in an input.
    pub fn board(&self) -> String {
        self.board.to_string()
    }

    /// The robot's row and column, from 0.
    #[doc(hidden)]
    pub fn robot(&self) -> (usize, usize) {
        self.board.robot()
    }

    /// The score of the map as it is now.
    #[doc(hidden)]
    pub fn score(&self) -> u64 {
        self.board.score()
    }
}
