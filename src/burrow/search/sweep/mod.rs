//! Solves a whole [`Family`] of positions in one search, for the census.
//!
//! The gauges depend on who is in each room, but not on their order. So the search can leave that
//! order open, and ask who is on top only when it moves somebody. One [`Branch`] then stands for all
//! the positions that start with the kinds it has met: a block of a four-dimensional [`Table`].
//!
//! ```text
//!                    room 1's stacks
//!                    ACD ADC CAD CDA DAC DCA     The branch that took B and C from room 0
//!   room 0's   BCD    .   .   x   x   .   .      and C from room 1 covers the cells marked x.
//!   stacks     BDC    .   .   .   .   .   .
//! ```
//!
//! Where a stage ends, the least detours from there on are such a table too, over the stacks that
//! remain. It is made once and [kept](known), and every branch that arrives lowers its block with it.
//!
//! # An example
//!
//! A room's *crowd* is who must leave it, and a *stack* is one order of a crowd. Here room 0 has the
//! crowd B and C, with two stacks, and rooms 1 and 2 have one A each. So the family has two positions:
//!
//! ```text
//!   #...........#    #...........#      Take the order that opens room 1, then 2, then 0.
//!   ###B#A#A#D###    ###C#A#A#D###      Room 1's A stops at cell 1, and room 2's at cell 7.
//!     #C#B#C#D#        #B#B#C#D#        Each is a detour of 1.
//! ```
//!
//! Nobody has asked who is on top of room 0, so one branch made both moves for both positions. The
//! last stage asks. B and C walk straight home in either order, so its table is `[0, 0]`, and the
//! branch lowers its block to `[2, 2]`. Any later branch with detours of 2 is dropped, for both
//! positions at once. Their fixed energies are 751 and 661, so the answers are 755 and 665.
//!
//! # The bound
//!
//! A branch can be dropped when it costs as much as the *worst* entry of its block. So a branch
//! that ends a stage needs the next table only up to a *cap*: that worst entry, less its own
//! detours. The next table starts with every entry at the cap, which makes the cap its bound. It is
//! made again only if a later branch needs a higher cap.
//!
//! The other rules are those of the ordinary search, but for two. Only a room's last leaver is known
//! to [stay](super::course) in it. And a walk straight home cannot be forced on a top that is not yet
//! known, so it is a move like any other, which out of another room than the target must be one that
//! cannot wait.

mod branch;
mod crowd;
mod family;
mod known;
mod prospects;
mod table;

use self::branch::{Branch, Bytes, Moves};
pub(crate) use self::crowd::MAX_DEPTH;
use self::crowd::Outlines;
pub(crate) use self::family::Family;
use self::known::{Key, Known};
use self::prospects::Prospects;
use self::table::{Detours, Table, UNSOLVABLE, most};
use super::order::Order;
use super::quad::Quad;
use super::roots::Roots;
use super::state::{Start, State};
use crate::simd::{Isa, Kernel, Simd};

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

/// What one thread keeps from one family to the next.
#[derive(Default)]
pub(crate) struct Sweep {
    /// Made when the first family comes.
    known: Option<Known>,
    /// The table being filled in each stage.
    tables: [Table; 4],
    prospects: Prospects,
}

impl Sweep {
    /// The least energy of every position in a family.
    pub fn solve(&mut self, family: &Family, isa: Isa) -> Vec<Energy> {
        let detours = isa.run(Root { sweep: self, family });
        let energy = |(fixed, detours): (u32, Detours)| {
            (detours != UNSOLVABLE).then(|| fixed + 2 * u32::from(detours)).into()
        };
        family.fixed_energies().into_iter().zip(detours).map(energy).collect()
    }
}

/// The search from the start of a family.
struct Root<'a> {
    sweep: &'a mut Sweep,
    family: &'a Family,
}

impl Kernel for Root<'_> {
    /// The least detours of each position.
    type Output = Vec<Detours>;

    /// Searches each order that fits the hallway, the one with the lowest bound first.
    fn run<S: Simd>(self, simd: S) -> Vec<Detours> {
        let Self { sweep: Sweep { known, tables, prospects }, family } = self;
        let mut best = vec![UNSOLVABLE; family.len()];
        let Some(Start { state, leavers, .. }) = Start::new(&family.position(0)) else {
            return best;
        };
        if state == State::GOAL {
            return vec![0];
        }
        let (roots, stage) = (Roots::new(state, &leavers), state.open().len());

        let (known, outlines) = (known.get_or_insert_with(Known::new), Outlines::all());
        let crowds = Bytes::new(family.crowds.map(|crowd| crowd.id));
        let [_, b, c, d] = family.crowds.map(|crowd| crowd.stacks.len());
        let mut bound = UNSOLVABLE;
        for (order, node) in roots.iter() {
            if node.detours >= bound.into() {
                break;
            }
            prospects.reset(order, family.crowds[order.rooms[0]]);
            let root = Branch { node, crowds, corner: Bytes::default() };
            let strides = order.rooms.map(|room| [b * c * d, c * d, d, 1][room]);
            tables[stage].reset(&root.block(outlines, order), stage, bound);
            tables[stage].load(&best, strides);
            OrderSweep { simd, outlines, order, prospects, known, tables }
                .start(stage, &root, bound);
            tables[stage].save(&mut best, strides);
            bound = most(&best);
        }
        best
    }
}

/// The search of one order. The detours of its branches count from the start of their table.
struct OrderSweep<'a, S> {
    simd: S,
    outlines: &'a Outlines,
    order: &'a Order,
    prospects: &'a Prospects,
    known: &'a mut Known,
    tables: &'a mut [Table; 4],
}

impl<S: Simd> OrderSweep<'_, S> {
    /// Fills the table of a stage, whose greatest entry is `bound`, from its first branch.
    #[inline(always)]
    fn start(&mut self, stage: usize, branch: &Branch, bound: Detours) {
        self.simd.enter(
            #[inline(always)]
            || self.expand(stage, branch, bound),
        );
    }

    /// Follows every move out of a branch. No entry of its block is above `bound`.
    #[inline(always)]
    fn expand(&mut self, stage: usize, branch: &Branch, bound: Detours) {
        let target = self.order.rooms[0] % 4;
        let hopeful = match stage {
            0 => {
                self.prospects.get(branch.crowds.get(target), branch.node.state.view().gaps[target])
            }
            _ => [Quad::ALL; 4],
        };
        let moves = branch.moves(self.simd, self.outlines, &self.order.stages[stage % 4], hopeful);
        if !moves.is_empty() {
            self.descend(stage, branch, moves, bound);
        }
    }

    #[inline(always)]
    fn descend(&mut self, stage: usize, branch: &Branch, moves: Moves, bound: Detours) {
        self.simd.enter(
            #[inline(always)]
            move || self.each_move(stage % 4, branch, moves, bound),
        );
    }

    #[inline(always)]
    fn each_move(&mut self, number: usize, branch: &Branch, moves: Moves, bound: Detours) {
        let (outlines, stage) = (self.outlines, &self.order.stages[number]);
        let target = stage.target % 4;
        let mut clearing = moves.of(stage.only_target);
        while let Some((home, choice)) = clearing.pop() {
            let child = branch.after(outlines, stage, home, choice);
            let rows = child.outline(outlines, target).stacks;
            let bound = self.tables[number].worst_of_rows(child.corner.get(target), rows);
            if child.node.detours >= bound.into() {
                continue;
            }
            if child.node.state.counts().any_in(stage.only_target) {
                self.expand(number, &child, bound);
            } else {
                self.end_stage(number, child, bound);
            }
        }
        let mut early = moves.of(stage.only_target.others());
        while let Some((home, choice)) = early.pop() {
            let child = branch.after(outlines, stage, home, choice);
            if child.node.detours < bound.into() {
                self.expand(number, &child, bound);
            }
        }
    }

    /// The target room has opened: lowers the branch's block with the table from there on.
    #[inline(always)]
    fn end_stage(&mut self, stage: usize, mut branch: Branch, bound: Detours) {
        let state = &mut branch.node.state;
        state.drain_hallway(state.open());
        let detours = branch.node.detours as Detours;
        let Some(next) = self.order.stages.get(stage + 1) else {
            if branch.node.state == State::GOAL {
                self.tables[stage].lower(&branch.block(self.outlines, self.order), detours, &[0]);
            }
            return;
        };
        let key = Key::new(&branch, next);
        let mut record = self.known.get(key);
        if record.least >= bound - detours {
            return;
        }
        let block = branch.block(self.outlines, self.order);
        let worst = self.tables[stage].worst_of(&block);
        let cap = if worst == UNSOLVABLE { worst } else { worst.saturating_sub(detours) };
        if record.cap < cap {
            self.tables[stage + 1].reset(&block, stage + 1, cap);
            branch.corner = Bytes::default();
            (branch.node.detours, branch.node.moves) = (0, Quad::ALL);
            self.expand(stage + 1, &branch, cap);
            record = self.known.put(key, cap, &self.tables[stage + 1].entries);
        }
        if record.least < cap {
            self.tables[stage].lower(&block, detours, self.known.table(record));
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
        for depth in 1..=4 {
            let positions: usize = Family::runs(depth).flatten().map(|family| family.len()).sum();
            assert_eq!(positions as u64, Arrangements::new(depth).count());
        }
    }

    /// One sweep takes them all, so later families meet the tables and caps of earlier ones.
    #[test]
    fn a_sweep_agrees_with_the_search_of_each_position() {
        let (mut sweep, isas) = (Sweep::default(), Vec::from_iter(Isa::available()));
        for (depth, one_in) in [(1, 1), (2, 3), (3, 301), (4, 12_001), (5, 200_001)] {
            let families = Family::runs(depth).flatten().step_by(one_in);
            for (family, &isa) in families.zip(isas.iter().cycle()) {
                let energies = sweep.solve(&family, isa);
                assert_eq!(energies.len(), family.len());
                for index in (0..family.len()).step_by(1 + family.len() / 37) {
                    let burrow = family.position(index);
                    let alone = least_energy(&burrow, Isa::best(), &mut ());
                    assert_eq!(energies[index].get(), alone, "\n{burrow}");
                }
            }
        }
    }
}
