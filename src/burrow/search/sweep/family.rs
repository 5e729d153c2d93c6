//! Sets of starting positions that differ only in the order within each room.

use super::crowd::{Crowd, up_to};
use crate::burrow::Burrow;
use crate::burrow::search::state::Start;

/// All the starting positions of a depth with a given crowd in each room. A position's index has a
/// digit for each room, which is the number of its stack.
#[derive(Clone, Copy)]
pub(crate) struct Family {
    depth: usize,
    pub(super) crowds: [&'static Crowd; 4],
}

impl Family {
    /// Every family of a depth up to [`MAX_DEPTH`](super::MAX_DEPTH), in runs that have the same first two crowds.
    /// Stored shards depend on the order of the runs.
    pub fn runs(depth: usize) -> impl Iterator<Item = impl Iterator<Item = Self> + Send> + Send {
        let pairs =
            up_to(depth, 0).iter().flat_map(move |a| up_to(depth, 1).iter().map(move |b| [a, b]));
        pairs.map(move |[a, b]| {
            up_to(depth, 2).iter().flat_map(move |c| Self::completing(depth, [a, b, c]))
        })
    }

    /// The place among the [`runs`](Self::runs) of the one that has a starting position.
    pub fn run_of(burrow: &Burrow) -> Option<usize> {
        let id = |room: usize| {
            let column = burrow.rows.iter().rev().filter_map(|row| row[room]);
            let mut counts = [0; 4];
            column.skip_while(|kind| kind.home() == room).for_each(|kind| counts[kind.home()] += 1);
            up_to(burrow.depth(), room).iter().position(|crowd| crowd.counts == counts)
        };
        Some(id(0)? * up_to(burrow.depth(), 1).len() + id(1)?)
    }

    /// The families with three given crowds. As many of each kind have to move as have to leave
    /// its room, which fixes the strangers in the last room.
    fn completing(depth: usize, [a, b, c]: [&'static Crowd; 3]) -> impl Iterator<Item = Self> {
        let missing = |home: usize, crowd: &Crowd| {
            crowd.size().wrapping_sub(a.counts[home] + b.counts[home] + c.counts[home])
        };
        let strangers = [missing(0, a), missing(1, b), missing(2, c)];
        let possible = strangers.iter().all(|&count| count <= depth);
        let last = if possible { up_to(depth, 3) } else { &[] };
        last.iter()
            .filter(move |d| d.counts[..3] == strangers)
            .map(move |d| Self { depth, crowds: [a, b, c, d] })
    }

    /// The number of its positions.
    pub fn len(&self) -> usize {
        self.crowds.iter().map(|crowd| crowd.stacks.len()).product()
    }

    /// The position with an index below [`len`](Self::len).
    pub fn position(&self, mut index: usize) -> Burrow {
        let mut burrow = Burrow::sorted(self.depth);
        for (room, crowd) in self.crowds.iter().enumerate().rev() {
            for (row, &kind) in
                burrow.rows.iter_mut().zip(&crowd.stacks[index % crowd.stacks.len()])
            {
                row[room] = Some(kind);
            }
            index /= crowd.stacks.len();
        }
        burrow
    }

    /// For each position, the energy that all its solutions spend. It is a sum over the rooms, so
    /// one position for each stack is enough to find it.
    pub(super) fn fixed_energies(&self) -> Vec<u32> {
        let fixed = |index| Start::new(&self.position(index)).map_or(0, |start| start.fixed_energy);
        let (mut energies, mut stride) = (vec![fixed(0)], self.len());
        for crowd in self.crowds {
            stride /= crowd.stacks.len();
            let stacks = 0..crowd.stacks.len();
            let changes: Vec<_> =
                stacks.map(|stack| fixed(stack * stride).wrapping_sub(energies[0])).collect();
            let mut longer = Vec::with_capacity(energies.len() * changes.len());
            for energy in energies {
                longer.extend(changes.iter().map(|&change| energy.wrapping_add(change)));
            }
            energies = longer;
        }
        energies
    }
}
