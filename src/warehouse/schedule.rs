//! Which kernel plays which board.

use super::job::Job;
use super::kernels::byte_grid::single;
use super::kernels::{self, LEAST_BUSY, LaneKernel, bitboard};
use super::observer::MoveObserver;
use super::{Board, Moves, Warehouse, calibrate};
use crate::Part;
use crate::simd::Isa;

/// The jobs of one input: one for each part that it has and that is wanted.
pub(crate) type Parts<'a> = [Option<Job<'a>>; 2];

/// How to choose among the kernels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Policy {
    /// Whatever is fastest for each board.
    Fastest,
    /// One batch kernel for every board that fits, however few there are.
    Lanes(LaneKernel),
    Single,
    General,
}

/// With fewer moves in a batch, finding the fastest kernel takes longer than it can save.
const MOVES_WORTH_CALIBRATING: usize = 800_000;

impl Policy {
    /// Whether it plays many boards at once.
    pub fn uses_lanes(self) -> bool {
        matches!(self, Self::Fastest | Self::Lanes(_))
    }

    /// Whether an input gains by waiting for others to share lanes with.
    pub fn gathers(self, input: &Warehouse) -> bool {
        self.uses_lanes() && kernels::fits_a_lane(input.board())
    }
}

/// The score of each part of each input, where it has that part and it is `wanted`.
pub(crate) fn scores(
    inputs: &[&Warehouse],
    wanted: [bool; 2],
    policy: Policy,
    isa: Isa,
    observer: &mut impl MoveObserver,
) -> Vec<[Option<u64>; 2]> {
    let mut scores = vec![[None; 2]; inputs.len()];
    // A board that is too large for a lane is played alone, while it is in the cache.
    let (together, alone): (Vec<_>, Vec<_>) =
        (0..inputs.len()).partition(|&index| policy.gathers(inputs[index]));
    for group in alone.chunks(1).chain([&together[..]]) {
        let job = |index: usize, part: Part| {
            wanted[part.index()].then(|| inputs[index].job(part)).flatten()
        };
        let mut jobs: Vec<Parts> =
            group.iter().map(|&index| Part::BOTH.map(|part| job(index, part))).collect();
        play(&mut jobs, policy, isa, observer);
        for (&index, parts) in group.iter().zip(&jobs) {
            scores[index] = parts.each_ref().map(|job| job.as_ref().map(|job| job.board.score()));
        }
    }
    scores
}

/// Where each list of moves leads from one board.
pub(crate) fn boards(start: &Board, lists: &[Moves], policy: Policy, isa: Isa) -> Vec<Board> {
    let parts = |moves| {
        let job = Some(Job::new(start.clone(), moves));
        if start.is_wide() { [None, job] } else { [job, None] }
    };
    let mut jobs: Vec<Parts> = lists.iter().map(parts).collect();
    play(&mut jobs, policy, isa, &mut ());
    jobs.into_iter().flatten().flatten().map(|job| job.board).collect()
}

/// Plays every job to its end.
pub(super) fn play(
    inputs: &mut [Parts],
    policy: Policy,
    isa: Isa,
    observer: &mut impl MoveObserver,
) {
    let on_bytes = |job: &Job| match policy {
        _ if job.patience.is_gone() => false,
        Policy::General => false,
        Policy::Single => true,
        Policy::Fastest | Policy::Lanes(_) => single::is_worthwhile(job),
    };

    let moves = |parts: &Parts| parts.iter().flatten().next().map_or(0, |job| job.moves.len());
    let lanes = match policy {
        Policy::Lanes(kernel) => Some((kernel, 0)),
        Policy::Fastest if inputs.len() >= LEAST_BUSY => {
            let large = inputs.iter().map(moves).sum::<usize>() >= MOVES_WORTH_CALIBRATING;
            Some((if large { calibrate::fastest() } else { LaneKernel::Lockstep(isa) }, LEAST_BUSY))
        }
        _ => None,
    };
    if let Some((kernel, least_busy)) = lanes {
        for part in Part::BOTH {
            let jobs = inputs.iter_mut().filter_map(|parts| parts[part.index()].as_mut());
            let suits = |job: &&mut Job| policy != Policy::Fastest || on_bytes(job);
            kernel.play(jobs.filter(suits), least_busy, observer);
        }
    }

    for parts in inputs {
        if let [Some(narrow), Some(wide)] = parts
            && narrow.played + wide.played == 0
            && on_bytes(wide)
        {
            single::play_both(narrow, wide, isa, observer);
        }
        for job in parts.iter_mut().flatten() {
            if job.moves_left() > 0 && on_bytes(job) {
                single::play(job, isa, observer);
            }
            if job.moves_left() > 0 {
                bitboard::play(job, observer);
            }
        }
    }
}
