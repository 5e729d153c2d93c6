//! Which kernel plays which board.

use std::sync::LazyLock;
use std::time::Instant;

use super::board::Board;
use super::moves::Moves;
use super::scan::Packed;
use super::{Scale, general, generate, lanes, single};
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

/// How to choose among the kernels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Policy {
    /// Whatever is fastest for each board.
    Fastest,
    /// The lanes of one instruction set for every board that fits, however few there are.
    Lanes(Isa),
    Single,
    General,
}

/// With fewer boards than this, no lanes can beat the single-board kernel.
const FEWEST_FOR_LANES: usize = 8;

/// Plays every job to its end. Each entry has the parts of one input.
pub(crate) fn play(inputs: &mut [[Option<Job>; 2]], policy: Policy, observer: &mut impl Observer) {
    for part in Part::BOTH {
        let jobs = inputs.iter_mut().filter_map(|parts| parts[part.index()].as_mut());
        match policy {
            Policy::Lanes(isa) => {
                let mut jobs: Vec<_> = jobs.filter(|job| lanes::fits(&job.board)).collect();
                lanes::play(&mut jobs, isa, 0, observer);
            }
            Policy::Fastest => {
                let mut jobs: Vec<_> = jobs.filter(|job| lanes::fits(&job.board)).collect();
                if jobs.len() >= FEWEST_FOR_LANES && jobs.len() >= BEST_LANES.least_busy {
                    lanes::play(&mut jobs, BEST_LANES.isa, BEST_LANES.least_busy, observer);
                }
            }
            Policy::Single | Policy::General => {}
        }
    }

    let on_bytes = |job: &Job| match policy {
        Policy::General => false,
        Policy::Single => true,
        Policy::Fastest | Policy::Lanes(_) => single::is_worthwhile(job),
    };
    for parts in inputs {
        match parts {
            [Some(narrow), Some(wide)]
                if narrow.played == 0 && wide.played == 0 && on_bytes(wide) =>
            {
                single::play_both(narrow, wide, observer);
            }
            _ => {
                for job in parts.iter_mut().flatten().filter(|job| !job.is_done()) {
                    match on_bytes(job) {
                        true => single::play(job, observer),
                        false => general::play(&mut job.board, job.moves, job.played, observer),
                    }
                }
            }
        }
    }
}

/// The batch kernel to use on this processor.
pub(crate) struct BestLanes {
    pub isa: Isa,
    /// The fewest busy lanes with which it beats the single-board kernel.
    pub least_busy: usize,
}

/// Found by a short race, once, when the first batch comes. Feature flags cannot tell: a gather
/// costs several times more on some processors, and on some after a microcode update.
pub(crate) static BEST_LANES: LazyLock<BestLanes> = LazyLock::new(|| {
    let sample = Packed::from(&generate::Warehouses::new(0).size(20, 20).moves(512).nth(0));
    let candidates: Vec<Isa> = Isa::available().collect();
    let mut best = vec![f64::MAX; candidates.len()];
    // The quickest of a few rounds, so that neither a cold start nor an interrupt decides.
    for _ in 0..3 {
        for (&isa, best) in candidates.iter().zip(&mut best) {
            let count = lanes::lane_count(isa);
            let mut inputs: Vec<_> =
                (0..count).map(|_| Part::BOTH.map(|part| Job::new(&sample, part))).collect();
            let start = Instant::now();
            play(&mut inputs, Policy::Lanes(isa), &mut ());
            *best = best.min(start.elapsed().as_secs_f64() / count as f64);
        }
    }
    let winner = (0..best.len()).min_by(|&a, &b| best[a].total_cmp(&best[b])).unwrap_or(0);
    BestLanes { isa: candidates[winner], least_busy: 8 }
});
