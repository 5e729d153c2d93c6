//! Turns the steps of the lanes back into moves, for an observer.

use crate::observer::Observer;
use crate::simd::{MAX_LANES, Simd};
use crate::warehouse::Outcome;

/// What happened in each lane during one step. With no observer, none of it is computed.
pub(super) struct Report<S: Simd> {
    pub active: S::Mask,
    pub met_box: S::Mask,
    pub met_wall: S::Mask,
    /// A bit for each box to add to the size of the push.
    pub boxes: S::Vector,
    /// The move is over.
    pub done: S::Mask,
    /// The move is left to scalar code, which reports it.
    pub given_up: S::Mask,
}

/// What each lane of a vector has met during its current move.
#[derive(Default)]
pub(super) struct Tally {
    met_box: u32,
    met_wall: u32,
    boxes: [usize; MAX_LANES],
}

impl Tally {
    #[inline(always)]
    pub fn record<S: Simd>(&mut self, simd: S, report: &Report<S>, observer: &mut impl Observer) {
        let active = simd.bits(report.active);
        observer.stepped_lanes(active.count_ones(), S::LANES as u32);
        self.met_box |= simd.bits(report.met_box);
        self.met_wall |= simd.bits(report.met_wall);
        let done = simd.bits(report.done);
        let counted = done & active & !simd.bits(report.given_up);

        for (lane, boxes) in simd.store(report.boxes).into_iter().enumerate().take(S::LANES) {
            let has = |lanes: u32| lanes >> lane & 1 != 0;
            self.boxes[lane] += boxes.count_ones() as usize;
            if has(counted) {
                observer.moved(match (has(self.met_box), has(self.met_wall)) {
                    (false, false) => Outcome::Step,
                    (false, true) => Outcome::Wall,
                    (true, false) => Outcome::Push(self.boxes[lane]),
                    (true, true) => Outcome::Blocked,
                });
            }
            if has(done) {
                self.boxes[lane] = 0;
            }
        }
        self.met_box &= !done;
        self.met_wall &= !done;
    }
}
