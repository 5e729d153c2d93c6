//! Solves a whole [`Family`] of positions in one search, for the census.
//!
//! The gauges depend on who is in each room, but not on their order. So the search can leave that
//! order open, and ask who is on top only when it moves somebody. One branch then stands for all
//! the positions that start with the kinds it has met: a block of a four-dimensional table.
//!
//! ```text
//!              room 1's stacks
//!              ACD ADC CAD CDA DAC DCA        The branch that took B and C from room 0
//!   room 0's   BCD  .   .   x   x   .   .     and C from room 1 covers the cells marked x.
//!   stacks     BDC  .   .   .   .   .   .
//! ```
//!
//! Where a stage ends, the least detours from there on are such a table too, over the stacks that
//! remain. It is made once, and every branch that arrives lowers its block with it.
//!
//! The rules are those of the ordinary search, with two differences. There is no bound to prune
//! by. And a walk straight home cannot be forced on a top that is not yet known, so it is a move
//! like any other, which out of another room than the target must be one that cannot wait.

mod family;

use std::array;
use std::collections::HashMap;

pub(crate) use self::family::Family;
use self::family::{CROWDS, Crowd};
use super::early::Effect;
use super::hallway::between;
use super::node::Node;
use super::order::{Order, Stage};
use super::quad::Quad;
use super::state::{Start, State};
use crate::simd::{Isa, Kernel, Simd};

/// The greatest depth whose families have tables of a reasonable size.
pub(crate) const MAX_DEPTH: usize = 5;

/// With no bound to prune by, a sweep costs about as much as this many ordinary searches.
const WORTH_A_SWEEP: usize = 800;

/// The number of the move straight home, after the seven stops.
const STRAIGHT_HOME: usize = 7;

/// The detours of a position with no solution. Adding real detours to it does not overflow.
const UNSOLVABLE: u32 = 1 << 30;

/// The bytes of tables above which they are all dropped before the next family.
const REMEMBERED_BYTES: usize = 96 << 20;

/// The least energy of a position, if it has a solution, in half the room of an `Option`.
#[derive(Clone, Copy)]
pub(crate) struct Energy(u32);

impl Energy {
    pub fn get(self) -> Option<u32> {
        (self.0 != u32::MAX).then_some(self.0)
    }
}

impl From<Option<u32>> for Energy {
    fn from(energy: Option<u32>) -> Self {
        Self(energy.unwrap_or(u32::MAX))
    }
}

/// The tables that one thread has made so far.
#[derive(Default)]
pub(crate) struct Sweep {
    /// For a state, its crowds and the rooms still to open: where its table starts in `tables`, or
    /// `None` if it is dead whatever the stacks.
    known: HashMap<(u64, u32, u8), Option<u32>>,
    tables: Vec<u32>,
}

/// A table being filled, with the crowds that its four dimensions are of.
struct Table {
    crowds: [&'static Crowd; 4],
    /// Empty until some branch reaches the goal.
    detours: Vec<u32>,
    /// The detours at the start of the stage, which the entries leave out.
    before: u32,
}

/// A node, and the block of the table that it stands for.
#[derive(Clone, Copy)]
struct Branch {
    node: Node,
    crowds: [&'static Crowd; 4],
    /// In each dimension, the first stack of the block.
    corner: [u8; 4],
}

impl Sweep {
    /// The least energy of every position in a family.
    pub fn solve(&mut self, family: &Family, isa: Isa) -> Vec<Energy> {
        if family.len() < WORTH_A_SWEEP {
            let alone = |index| super::least_energy(&family.position(index), isa, &mut ()).into();
            return (0..family.len()).map(alone).collect();
        }
        let mut energies = Vec::with_capacity(family.len());
        self.sweep(family, isa, |_, energy| energies.push(energy.into()));
        energies
    }

    fn sweep(&mut self, family: &Family, isa: Isa, mut each: impl FnMut(usize, Option<u32>)) {
        if 32 * self.known.len() + size_of_val(&self.tables[..]) > REMEMBERED_BYTES {
            self.known.clear();
            self.tables.clear();
        }
        let detours = isa.run(Root { sweep: self, family });
        // The fixed energy is a sum over the rooms, and so are the digits of an index.
        let fixed_energy =
            |index| Start::new(&family.position(index)).map_or(0, |start| start.fixed_energy);
        let (first, mut stride) = (fixed_energy(0), family.len());
        let [a, b, c, d] = family.crowds.map(|crowd| {
            stride /= crowd.stacks.len();
            (0..crowd.stacks.len())
                .map(|stack| fixed_energy(stack * stride).wrapping_sub(first))
                .collect::<Vec<_>>()
        });
        let plus = |sum: u32| move |term: &u32| sum.wrapping_add(*term);
        let fixed = a.iter().map(plus(first)).flat_map(|sum| b.iter().map(plus(sum)));
        let fixed =
            fixed.flat_map(|sum| c.iter().map(plus(sum))).flat_map(|sum| d.iter().map(plus(sum)));
        for (index, fixed) in fixed.enumerate() {
            each(
                index,
                detours
                    .get(index)
                    .filter(|&&detours| detours < UNSOLVABLE)
                    .map(|detours| fixed + 2 * detours),
            );
        }
    }

    /// Follows every move out of a branch, and lowers the table wherever one leads to the goal.
    fn explore<S: Simd>(
        &mut self,
        simd: S,
        order: &Order,
        stage: &Stage,
        branch: &Branch,
        table: &mut Table,
    ) {
        simd.enter(
            #[inline(always)]
            || {
                let (node, view) = (&branch.node, branch.node.state.view());
                let in_reach = view.neighbours[stage.target];
                for home in 0..4 {
                    let moves = if (stage.open & in_reach).get(home) != 0 {
                        in_reach & Quad::splat(1 << STRAIGHT_HOME)
                    } else {
                        view.moves[stage.target] & node.fitting(simd, stage, [home; 4])
                    };
                    let can_be_on_top = |room: usize| {
                        Quad::only(room, 0xff * u8::from(branch.crowds[room].tops[home].is_some()))
                    };
                    let rooms =
                        (can_be_on_top(0) | can_be_on_top(1) | can_be_on_top(2) | can_be_on_top(3))
                            & node.active_rooms(stage);
                    let mut moves = moves & rooms & node.moves;
                    while let Some(choice) = moves.pop(Quad::NONE) {
                        let child = branch.after(stage, home, choice);
                        if child.node.state.counts() & stage.target_flag == Quad::NONE {
                            self.end_stage(simd, order, child, table);
                        } else {
                            self.explore(simd, order, stage, &child, table);
                        }
                    }
                }
            },
        );
    }

    /// The target room has opened: lowers the branch's block with the table from there on.
    fn end_stage<S: Simd>(
        &mut self,
        simd: S,
        order: &Order,
        mut branch: Branch,
        table: &mut Table,
    ) {
        let state = &mut branch.node.state;
        state.drain_hallway(state.open());
        let Some(stage) = order.stages.get(state.open().rooms()) else {
            if *state == State::GOAL {
                table.lower(&branch, &[0]);
            }
            return;
        };
        let key = (state.0, u32::from_le_bytes(branch.crowds.map(|crowd| crowd.id)), stage.future);
        let start = self.known.get(&key).copied().unwrap_or_else(|| {
            let mut rest =
                Table { crowds: branch.crowds, detours: Vec::new(), before: branch.node.detours };
            let mut start = Branch { corner: [0; 4], ..branch };
            start.node.moves = Quad::ALL;
            self.explore(simd, order, stage, &start, &mut rest);
            let start = (!rest.detours.is_empty()).then_some(self.tables.len() as u32);
            self.tables.extend(rest.detours);
            self.known.insert(key, start);
            start
        });
        if let Some(start) = start {
            table.lower(&branch, &self.tables[start as usize..]);
        }
    }
}

/// The search from the start of a family.
struct Root<'a> {
    sweep: &'a mut Sweep,
    family: &'a Family,
}

impl Kernel for Root<'_> {
    /// The least detours of each position, or nothing if none has a solution.
    type Output = Vec<u32>;

    fn run<S: Simd>(self, simd: S) -> Vec<u32> {
        let crowds = self.family.crowds;
        let Some(Start { state, leavers, .. }) = Start::new(&self.family.position(0)) else {
            return Vec::new();
        };
        if state == State::GOAL {
            return vec![0];
        }
        let leavers: Vec<_> = leavers.remaining(state).collect();
        let mut table = Table { crowds, detours: Vec::new(), before: 0 };
        for (order, stage) in Order::starting_with(state.open()) {
            if let Some(node) = Node::root(order, state, &leavers) {
                self.sweep.explore(
                    simd,
                    order,
                    &order.stages[stage],
                    &Branch { node, crowds, corner: [0; 4] },
                    &mut table,
                );
            }
        }
        table.detours
    }
}

impl Branch {
    /// The branch after the move numbered `8 * room + stop`, by one whose home is `home`.
    #[inline(always)]
    fn after(&self, stage: &Stage, home: usize, choice: usize) -> Self {
        let (room, stop) = (choice / 8, choice % 8);
        let mut child = *self;
        let effect = if stop == STRAIGHT_HOME {
            child.node.state.take_top(room);
            Effect::new(stage.target, room, between(room, home))
        } else {
            child.node = self.node.park(stage, home, choice).0;
            stage.effects[choice]
        };
        (child.node.early, child.node.moves) =
            self.node.early.after(&effect, stop, stage.target_flag);
        let (first, rest) = self.crowds[room].tops[home].unwrap_or_default();
        child.corner[room] += first;
        child.crowds[room] = &CROWDS[room][usize::from(rest)];
        child
    }
}

impl Table {
    /// Lowers a branch's block to its detours plus the `rest`, which starts with that block's table.
    fn lower(&mut self, branch: &Branch, rest: &[u32]) {
        let sizes = self.crowds.map(|crowd| crowd.stacks.len());
        self.detours.resize(sizes.iter().product(), UNSOLVABLE);
        let detours = branch.node.detours - self.before;
        let [a, b, c, d] = array::from_fn(|room| {
            let first = usize::from(branch.corner[room]);
            first..first + branch.crowds[room].stacks.len()
        });
        let mut rows = rest.chunks_exact(d.len());
        for (a, b) in a.flat_map(|a| b.clone().map(move |b| (a, b))) {
            for (c, row) in c.clone().zip(&mut rows) {
                let start = ((a * sizes[1] + b) * sizes[2] + c) * sizes[3];
                for (least, rest) in self.detours[start..][d.clone()].iter_mut().zip(row) {
                    *least = (*least).min(detours + rest);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::burrow::arrangements::Arrangements;
    use crate::burrow::search::least_energy;

    #[test]
    fn the_families_hold_every_position() {
        for depth in 1..=3 {
            let positions: usize = Family::runs(depth).flatten().map(|family| family.len()).sum();
            assert_eq!(positions as u64, Arrangements::new(depth).count());
        }
    }

    #[test]
    fn a_sweep_agrees_with_the_search_of_each_position() {
        let mut sweep = Sweep::default();
        for (depth, one_in, positions_one_in) in [(1, 1, 1), (2, 23, 1), (3, 401, 1), (4, 9001, 7)]
        {
            for (family, isa) in Family::runs(depth)
                .flatten()
                .step_by(one_in)
                .zip(Isa::available().collect::<Vec<_>>().iter().cycle())
            {
                sweep.sweep(&family, *isa, |index, energy| {
                    if index % positions_one_in == 0 {
                        let burrow = family.position(index);
                        assert_eq!(
                            energy,
                            least_energy(&burrow, Isa::best(), &mut ()),
                            "\n{burrow}"
                        );
                    }
                });
            }
        }
    }
}
