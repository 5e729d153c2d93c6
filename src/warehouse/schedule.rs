//! Which kernel plays which board.

use std::cmp::Reverse;

use super::board::Board;
use super::bytes::{lockstep, single};
pub(crate) use super::machines::Machines;
use super::moves::Moves;
use super::scan::Packed;
use super::{Scale, general};
use crate::Part;
use crate::observer::Observer;
use crate::simd::Isa;

/// One part of one input.
pub(crate) struct Job<'a> {
    pub board: Board,
    pub moves: &'a Moves,
    /// How many of the moves the board has had.
    pub played: usize,
}

impl<'a> Job<'a> {
    /// `None` if the input has no such part.
    pub fn new(input: &'a Packed, part: Part) -> Option<Self> {
        let board = match (part, input.board.scale()) {
            (Part::One, Scale::Wide) => return None,
            (Part::One, Scale::Narrow) => input.board.clone(),
            (Part::Two, _) => input.board.widened(),
        };
        Some(Self { board, moves: &input.moves, played: 0 })
    }

    fn is_done(&self) -> bool {
        self.played == self.moves.len()
    }
}

/// The jobs of one input: one for each part that it has and that is wanted.
pub(crate) type Parts<'a> = [Option<Job<'a>>; 2];

/// A kernel that plays many boards at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Batch {
    Machines(Machines),
    Lockstep(Isa),
}

impl Batch {
    /// The boards that it plays at once.
    pub(super) fn lanes(self) -> usize {
        match self {
            Self::Machines(machines) => machines.lanes(),
            Self::Lockstep(_) => lockstep::LANES,
        }
    }

    fn fits(self, board: &Board) -> bool {
        match self {
            Self::Machines(_) => Machines::fits(board),
            Self::Lockstep(_) => lockstep::fits(board),
        }
    }

    /// Plays those jobs that fit, all of one scale, from their first move. When fewer than
    /// `least_busy` are left, it stops them between two moves for another kernel to finish.
    pub(super) fn play<'a, 'b: 'a>(
        self,
        jobs: impl Iterator<Item = &'a mut Job<'b>>,
        least_busy: usize,
        observer: &mut impl Observer,
    ) {
        let mut jobs: Vec<_> = jobs.filter(|job| self.fits(&job.board)).collect();
        if jobs.len() < least_busy {
            return;
        }
        // The longest first, so that the lanes run dry together.
        jobs.sort_by_key(|job| Reverse(job.moves.len()));
        match self {
            Self::Machines(machines) => machines.play(&mut jobs, least_busy, observer),
            Self::Lockstep(isa) => lockstep::play(&mut jobs, isa, least_busy, observer),
        }
    }
}

/// Whether any batch kernel could take a board.
pub(crate) fn fits_a_lane(board: &Board) -> bool {
    Machines::fits(board) || lockstep::fits(board)
}

/// How to choose among the kernels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Policy {
    /// Whatever is fastest for each board.
    Fastest,
    /// One batch kernel for every board that fits, however few there are.
    Batch(Batch),
    Single,
    General,
}

/// With fewer lanes at work, a batch kernel is no faster than the single-board one.
pub(super) const LEAST_BUSY: usize = 16;

/// With fewer moves in a batch, finding the fastest kernel takes longer than it can save.
const MOVES_WORTH_A_RACE: usize = 800_000;

/// Plays every job to its end.
pub(crate) fn play(inputs: &mut [Parts], policy: Policy, isa: Isa, observer: &mut impl Observer) {
    let moves = |parts: &Parts| parts.iter().flatten().next().map_or(0, |job| job.moves.len());
    let batch = match policy {
        Policy::Batch(kernel) => Some((kernel, 0)),
        Policy::Fastest if inputs.len() >= LEAST_BUSY => {
            let large = inputs.iter().map(moves).sum::<usize>() >= MOVES_WORTH_A_RACE;
            Some((if large { Batch::fastest() } else { Batch::Lockstep(isa) }, LEAST_BUSY))
        }
        _ => None,
    };
    if let Some((kernel, least_busy)) = batch {
        for part in Part::BOTH {
            kernel.play(
                inputs.iter_mut().filter_map(|parts| parts[part.index()].as_mut()),
                least_busy,
                observer,
            );
        }
    }

    let on_bytes = |job: &Job| match policy {
        Policy::General => false,
        Policy::Single => true,
        Policy::Fastest | Policy::Batch(_) => single::is_worthwhile(job),
    };
    for parts in inputs {
        if let [Some(narrow), Some(wide)] = parts
            && narrow.played + wide.played == 0
            && on_bytes(wide)
        {
            single::play_both(narrow, wide, isa, observer);
        }
        for job in parts.iter_mut().flatten().filter(|job| !job.is_done()) {
            match on_bytes(job) {
                true => single::play(job, isa, observer),
                false => general::play(&mut job.board, job.moves, job.played, observer),
            }
        }
    }
}
