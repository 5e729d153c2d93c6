//! The tuned ways of playing moves on a board.
//!
//! | Kernel | Takes | Keeps a board as |
//! |---|---|---|
//! | [`avx512`] | a batch of small boards, on AVX-512 | 2 bits a cell |
//! | [`byte_grid::lockstep`] | a batch of small boards, on AVX2 or anything | a byte a cell |
//! | [`byte_grid::single`] | one board with many moves | a byte a cell |
//! | [`bitboard`] | one board of any size | bitboards |
//!
//! There are two designs for a batch because neither suits every processor. The state machines are
//! slower than the passes on AVX2, which has no masks and no scatter, and the passes gain nothing
//! from 512-bit vectors.

#[allow(unsafe_code)]
mod avx512;
pub(super) mod bitboard;
#[allow(unsafe_code)]
pub(super) mod byte_grid;
mod push;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use self::byte_grid::lockstep;
use super::Board;
use super::job::Job;
use super::observer::MoveObserver;
use crate::simd::{Isa, VectorUnit};

/// With fewer lanes at work, a lane kernel is no faster than the single-board one.
pub(super) const LEAST_BUSY: usize = 16;

/// A kernel that plays many boards at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LaneKernel {
    Avx512(VectorUnit),
    Lockstep(Isa),
}

impl LaneKernel {
    /// The variants of the AVX-512 kernel, if this processor runs it.
    pub fn avx512() -> impl Iterator<Item = Self> {
        VectorUnit::available().map(Self::Avx512)
    }

    /// The boards that it plays at once.
    pub(super) fn lanes(self) -> usize {
        match self {
            Self::Avx512(_) => avx512::SLOTS,
            Self::Lockstep(_) => lockstep::LANES,
        }
    }

    pub(super) fn fits(self, board: &Board) -> bool {
        match self {
            Self::Avx512(_) => avx512::fits(board),
            Self::Lockstep(_) => lockstep::fits(board),
        }
    }

    /// Plays those jobs that fit, all of one scale, from their first move. When fewer than
    /// `least_busy` are left, it stops them between two moves for another kernel to finish. So
    /// it does with a job whose [`Patience`](super::job::Patience) is gone.
    pub(super) fn play<'a, 'b: 'a>(
        self,
        jobs: impl Iterator<Item = &'a mut Job<'b>>,
        least_busy: usize,
        observer: &mut impl MoveObserver,
    ) {
        let mut jobs: Vec<_> = jobs.filter(|job| self.fits(&job.board)).collect();
        if jobs.len() < least_busy {
            return;
        }
        // The longest first, so that the lanes run dry together.
        jobs.sort_by_key(|job| Reverse(job.moves.len()));
        match self {
            Self::Avx512(unit) => avx512::play(&mut jobs, unit, least_busy, observer),
            Self::Lockstep(isa) => lockstep::play(&mut jobs, isa, least_busy, observer),
        }
    }
}

/// Whether any batch kernel could take a board.
pub(crate) fn fits_a_lane(board: &Board) -> bool {
    (avx512::fits(board) && VectorUnit::available().next().is_some()) || lockstep::fits(board)
}
