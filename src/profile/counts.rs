//! The observer that counts.

use std::collections::BTreeMap;

use crate::burrow::observer::{Cut, SearchObserver};
use crate::warehouse::Outcome;
use crate::warehouse::observer::MoveObserver;

/// What the hot loops did. The figures of the other puzzle stay zero.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Counts {
    /// All the robot's moves.
    pub moves: u64,
    /// The moves onto floor.
    #[doc(hidden)]
    pub steps: u64,
    /// The moves into a wall.
    #[doc(hidden)]
    pub walls: u64,
    /// The moves that pushed boxes.
    pub pushes: u64,
    /// The moves into a box that could not move.
    pub blocked_pushes: u64,
    /// For each number of boxes, the pushes that moved so many.
    #[doc(hidden)]
    pub push_sizes: BTreeMap<usize, u64>,
    /// The steps of vector lanes that had a board.
    #[doc(hidden)]
    pub busy_lane_steps: u64,
    /// The steps of all vector lanes.
    #[doc(hidden)]
    pub lane_steps: u64,

    /// The states whose moves a search looked for.
    pub states_expanded: u64,
    /// The states that a search built.
    #[doc(hidden)]
    pub states_generated: u64,
    /// For each rule, the branches that it removed.
    #[doc(hidden)]
    pub cuts: BTreeMap<Cut, u64>,
    /// The look-ups in a search's table.
    #[doc(hidden)]
    pub table_probes: u64,
    /// The highest share of the table's slots that one search filled.
    #[doc(hidden)]
    pub peak_table_load: f64,
    /// The most states waiting in a queue or on a stack.
    #[doc(hidden)]
    pub peak_queue: u64,
}

impl MoveObserver for Counts {
    fn moved(&mut self, outcome: Outcome) {
        self.moves += 1;
        match outcome {
            Outcome::Step => self.steps += 1,
            Outcome::Wall => self.walls += 1,
            Outcome::Blocked => self.blocked_pushes += 1,
            Outcome::Push(boxes) => {
                self.pushes += 1;
                *self.push_sizes.entry(boxes).or_default() += 1;
            }
        }
    }

    fn stepped_lanes(&mut self, busy: usize, total: usize) {
        self.busy_lane_steps += busy as u64;
        self.lane_steps += total as u64;
    }
}

impl SearchObserver for Counts {
    fn expanded(&mut self) {
        self.states_expanded += 1;
    }

    fn generated(&mut self) {
        self.states_generated += 1;
    }

    fn cut(&mut self, rule: Cut, count: u32) {
        *self.cuts.entry(rule).or_default() += u64::from(count);
    }

    fn probed(&mut self) {
        self.table_probes += 1;
    }

    fn waiting(&mut self, states: usize) {
        self.peak_queue = self.peak_queue.max(states as u64);
    }

    fn searched(&mut self, used: usize, slots: usize) {
        self.peak_table_load = self.peak_table_load.max(used as f64 / slots.max(1) as f64);
    }
}
