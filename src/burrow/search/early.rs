//! The rule that a move is made only when it cannot wait.
//!
//! An *early* move is one out of another room than the one being cleared. Swapping it with the next
//! move changes nothing, unless that is out of the same room or parks in its way. So by the time
//! the next amphipod of the target room has parked, somebody must stand in the way of each other
//! room's latest move. Otherwise that move could have come later, where the search also tries it.

use super::quad::{Quad, Stops};
use super::rooms::Rooms;

/// The early moves since the last move out of the target room: for each room, the stops where a
/// parking would justify its latest. All bits are set if none is needed.
#[derive(Clone, Copy)]
pub(super) struct Early(Quad);

/// What one move does to the [`Early`] moves, whatever they were.
#[derive(Clone, Copy)]
pub(super) struct Effect {
    /// All rooms but the mover's.
    others: Rooms,
    /// For the mover's room, the stops that would justify this move.
    justified_by: Quad,
    /// The early moves that may follow. Two that could be swapped are made from left to right only.
    may_follow: Quad,
}

impl Effect {
    /// Stands in the tables for a move that is never made.
    pub const NONE: Self =
        Self { others: Rooms::NONE, justified_by: Quad::NONE, may_follow: Quad::NONE };

    /// Of a move that, with those who follow it straight home, has `passed` some stops.
    #[inline(always)]
    pub const fn new(target: usize, room: usize, passed: Stops) -> Self {
        let passed = if room == target { !0 } else { passed };
        Self {
            others: Rooms::only(room).others(),
            justified_by: Quad::only(room, passed),
            may_follow: Quad::splat(passed)
                .filling(Rooms::starting_at(room))
                .of(Rooms::only(target).others()),
        }
    }
}

impl Early {
    pub const NONE: Self = Self(Quad::ALL);

    /// The early moves after a parking at `stop`, and the moves that may then come next.
    #[inline(always)]
    pub fn after(self, effect: &Effect, stop: usize, target: Rooms) -> (Self, Quad) {
        let unjustified =
            self.0.filling(self.0.holding(stop)).of(effect.others) | effect.justified_by;
        (Self(unjustified), effect.may_follow | unjustified.intersection().of(target))
    }
}
