//! A state together with what one order says about it.

use std::array;
use std::hint::select_unpredictable;

use super::early::Early;
use super::gauges::{Gauges, OVERFULL};
use super::hallway::{RIGHT, is_right};
use super::order::{Order, Stage};
use super::quad::{Choice, Quad};
use super::rooms::Rooms;
use super::state::{Displaced, ENERGY, State};
use crate::simd::Simd;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub state: State,
    /// The gauges without the lost stops.
    demand: Gauges,
    /// The stops lost on the left and on the right.
    lost: [Gauges; 2],
    /// Half the energy of the detours so far, and of the least detours of all who have still to
    /// park. No solution through this node has less.
    pub detours: u32,
    /// The parkings so far.
    pub depth: usize,
    pub early: Early,
    /// For each room, the stops that its top may move to.
    pub moves: Quad,
}

impl Node {
    /// The start of an order, given the room and the home of everybody who has to leave. `None` if
    /// the order overfills the hallway.
    #[inline(always)]
    pub fn root(order: &Order, state: State, leavers: &[(usize, usize)]) -> Option<Self> {
        let (mut demand, mut detours) = (order.idle, 0);
        for &(room, home) in leavers {
            // A gauge stops at 8, so that it cannot carry into the next.
            demand += order.demand[room][home] & !(demand >> 3);
            detours += u32::from(order.least_detour[room][home]) * ENERGY[home];
        }
        // Those who start in the hallway are left out of the gauges, which only prunes less.
        let root = Self {
            state,
            demand,
            lost: [0; 2],
            detours,
            depth: 0,
            early: Early::NONE,
            moves: Quad::ALL,
        };
        (demand & OVERFULL == 0).then_some(root)
    }

    /// The rooms whose top may move. Taking the last from another room than the target
    /// would open that one first.
    #[inline(always)]
    pub fn active_rooms(&self, stage: &Stage) -> Rooms {
        self.state.counts().at_least(2) | stage.only_target
    }

    /// For each room, the stops that keep every gauge in range, given the home of its top.
    #[inline(always)]
    pub fn fitting(&self, simd: impl Simd, stage: &Stage, homes: [usize; 4]) -> Quad {
        // A stop on one side replaces what is lost on that side, and the other side stays.
        let sides = [self.demand + self.lost[1], self.demand + self.lost[0]];
        let row = |room: usize| &stage.growth[homes[room]].as_chunks().0[room];
        Quad(simd.sums_without(OVERFULL, [row(0), row(1), row(2), row(3)], sides, RIGHT.0))
    }

    /// The node after a move by one whose home is `home`, but for its [`Early`] moves.
    #[inline(always)]
    pub fn park(&self, stage: &Stage, home: usize, choice: Choice) -> (Self, Displaced) {
        let (room, stop) = (choice.room(), choice.stop());
        let mut child = *self;
        let displaced = child.state.park(home, choice);

        let demand = stage.demand[room][home];
        let now_lost = stage.growth[home][choice] + demand;
        child.demand -= demand;
        child.lost = array::from_fn(|side| {
            let here = is_right(room, stop) == (side == 1);
            select_unpredictable(
                here,
                self.lost[side] & !stage.waits[home] | now_lost,
                self.lost[side],
            )
        });
        child.detours +=
            u32::from(stage.surcharge[home][choice]) * ENERGY[home] + displaced.energy();
        child.depth += 1;
        (child, displaced)
    }
}
