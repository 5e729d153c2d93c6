//! A state together with what one order says about it.

use super::early::Early;
use super::gauges::{Gauges, OVERFULL};
use super::hallway::RIGHT;
use super::home::Home;
use super::order::Stage;
use super::quad::{Choice, Quad};
use super::rooms::{Headcount, Rooms};
use super::state::{Displaced, State};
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
    pub early: Early,
    /// For each room, the stops that its top may move to.
    pub moves: Quad,
}

impl Node {
    /// The start of an order, with the gauges and the bound that it has there.
    #[inline(always)]
    pub fn root(state: State, demand: Gauges, detours: u32) -> Self {
        Self { state, demand, lost: [0; 2], detours, early: Early::NONE, moves: Quad::ALL }
    }

    /// The rooms whose top may move: the target, and those with more leavers than are `staying`.
    #[inline(always)]
    pub fn active_rooms(&self, stage: &Stage, staying: Headcount) -> Rooms {
        self.state.counts().above(staying) | stage.only_target
    }

    /// For each room, the stops that keep every gauge in range, given the home of its top.
    #[inline(always)]
    pub fn fitting(&self, simd: impl Simd, stage: &Stage, homes: [Home; 4]) -> Quad {
        // A stop on one side replaces what is lost on that side, and the other side stays.
        let sides = [self.demand + self.lost[1], self.demand + self.lost[0]];
        let row = |room: usize| {
            let first = homes[room].place(Choice::new(room, 0));
            stage.growth[first..].first_chunk().expect("every row is whole")
        };
        Quad(simd.sums_without(OVERFULL, [row(0), row(1), row(2), row(3)], sides, RIGHT.0))
    }

    /// The node after a parking, but for its [`Early`] moves.
    #[inline(always)]
    pub fn park(&self, stage: &Stage, home: Home, choice: Choice) -> (Self, Displaced) {
        let (step, place) = (&stage.steps[choice.index()], home.place(choice));
        let mut child = *self;
        let displaced = child.state.park(home, &step.placement);

        let demand = stage.demand[place / 8];
        let now_lost = stage.growth[place] + demand;
        let replaced = &stage.replaced[2 * home.room() + usize::from(step.is_right)];
        let lost = |side: usize| self.lost[side] ^ (self.lost[side] ^ now_lost) & replaced[side];
        child.lost = [lost(0), lost(1)];
        child.demand -= demand;
        child.detours += u32::from(stage.surcharge[place]) + displaced.energy();
        (child, displaced)
    }
}
