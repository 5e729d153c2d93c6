//! Which kernel plays which board.

use super::job::Job;
use super::kernels::byte_grid::{lockstep, single};
use super::kernels::{LEAST_BUSY, LaneKernel, bitboard};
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

impl Policy {
    /// Whether inputs with these numbers of moves keep every lane busy from first to last, so that
    /// nothing is gained by waiting for more. That is never so where AVX-512 may play them: its lanes
    /// drift apart, and choosing it takes larger batches.
    pub fn is_filled_by(self, mut moves: impl ExactSizeIterator<Item = usize>) -> bool {
        let in_lockstep = || match self {
            Self::Fastest => LaneKernel::avx512().next().is_none(),
            other => matches!(other, Self::Lanes(LaneKernel::Lockstep(_))),
        };
        moves.len() == lockstep::LANES
            && in_lockstep()
            && moves.next().is_some_and(|first| moves.all(|other| other == first))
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
    let mut jobs: Vec<Parts> = (inputs.iter())
        .map(|input| Part::BOTH.map(|part| wanted[part.index()].then(|| input.job(part)).flatten()))
        .collect();
    play(&mut jobs, policy, isa, observer);
    jobs.into_iter().map(|parts| parts.map(|job| job.map(|job| job.board.score()))).collect()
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

    let is_a_batch = inputs.len() >= LEAST_BUSY;
    for part in Part::BOTH {
        let jobs = inputs.iter_mut().filter_map(|parts| parts[part.index()].as_mut());
        match policy {
            Policy::Lanes(kernel) => kernel.play(jobs, 0, observer),
            Policy::Fastest if is_a_batch => {
                calibrate::play(part, jobs.filter(|job| on_bytes(job)).collect(), observer);
            }
            _ => {}
        }
    }

    for parts in inputs {
        if let [Some(narrow), Some(wide)] = parts
            && narrow.played + wide.played == 0
            && on_bytes(wide)
            && single::is_worth_pairing(wide)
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
