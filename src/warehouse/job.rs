//! What a kernel is given to play.

use super::{Board, Moves};

/// A board and its moves: one part of one input.
pub(crate) struct Job<'a> {
    pub board: Board,
    pub moves: &'a Moves,
    /// How many of the moves the board has had.
    pub played: usize,
    pub patience: Patience,
}

impl<'a> Job<'a> {
    pub fn new(board: Board, moves: &'a Moves) -> Self {
        let patience = u32::try_from(moves.len() / 2 + 256).map_or(Patience::ENDLESS, Patience);
        Self { board, moves, played: 0, patience }
    }

    pub fn moves_left(&self) -> usize {
        self.moves.len() - self.played
    }
}

/// The boxes that a job may still push one by one.
///
/// Only the bitboard kernel pushes whole words. Every other is faster on ordinary maps, but would
/// take for ever on a huge pile. So it spends patience on each large push, and when that is gone,
/// it stops between two moves and leaves the rest of the job to the bitboard kernel.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Patience(u32);

impl Patience {
    pub const GONE: Self = Self(0);
    pub const ENDLESS: Self = Self(u32::MAX);

    /// A push of this many boxes costs no more than it would on bitboards.
    const FREE: usize = 16;

    #[inline(always)]
    pub fn spend(&mut self, boxes: usize) {
        self.0 = self.0.saturating_sub(boxes.saturating_sub(Self::FREE) as u32);
    }

    #[inline(always)]
    pub fn is_gone(self) -> bool {
        self.0 == 0
    }
}
