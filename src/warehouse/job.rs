//! What a kernel is given to play.

use super::{Board, Moves, Warehouse};
use crate::Part;

/// One part of one input.
pub(crate) struct Job<'a> {
    pub board: Board,
    pub moves: &'a Moves,
    /// How many of the moves the board has had.
    pub played: usize,
}

impl<'a> Job<'a> {
    /// `None` if the input has no such part.
    pub fn new(input: &'a Warehouse, part: Part) -> Option<Self> {
        Some(Self { board: input.for_part(part)?, moves: input.moves(), played: 0 })
    }

    pub fn is_done(&self) -> bool {
        self.played == self.moves.len()
    }
}
