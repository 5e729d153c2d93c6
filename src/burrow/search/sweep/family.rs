//! Sets of starting positions that differ only in the order within each room.

use std::sync::LazyLock;

use smallvec::SmallVec;

use super::MAX_DEPTH;
use crate::burrow::{Burrow, Kind};

/// Who has to leave one room, in no particular order, except that the last is a stranger.
pub(super) struct Crowd {
    /// Its index among the crowds of its room.
    pub id: u8,
    /// How many there are of each kind.
    pub counts: [usize; 4],
    /// The ways to stack them, each from the top down, in alphabetical order.
    pub stacks: Vec<SmallVec<[Kind; MAX_DEPTH]>>,
    /// For each kind that can be on top: the first of the stacks that start so, and who is left.
    pub tops: [Option<(u8, u8)>; 4],
}

impl Crowd {
    pub fn size(&self) -> usize {
        self.counts.iter().sum()
    }
}

/// The crowds of each room, the smallest first.
pub(super) static CROWDS: LazyLock<[Vec<Crowd>; 4]> = LazyLock::new(|| [0, 1, 2, 3].map(crowds));

fn crowds(room: usize) -> Vec<Crowd> {
    let mut crowds =
        vec![Crowd { id: 0, counts: [0; 4], stacks: vec![SmallVec::new()], tops: [None; 4] }];
    let base = MAX_DEPTH + 1;
    let every =
        (0..base.pow(4)).map(|digits| [3, 2, 1, 0].map(|place| digits / base.pow(place) % base));
    let size = |counts: &[usize; 4]| counts.iter().sum::<usize>();
    let mut every: Vec<_> =
        every.filter(|counts| size(counts) <= MAX_DEPTH && size(counts) > counts[room]).collect();
    every.sort_by_key(size);

    for counts in every {
        let mut crowd =
            Crowd { id: crowds.len() as u8, counts, stacks: Vec::new(), tops: [None; 4] };
        for kind in Kind::STANDARD.into_iter().filter(|kind| counts[kind.home()] > 0) {
            let mut left = counts;
            left[kind.home()] -= 1;
            // There is no such crowd if this would leave only the room's own kind.
            let Some(rest) = crowds.iter().find(|rest| rest.counts == left) else { continue };
            crowd.tops[kind.home()] = Some((crowd.stacks.len() as u8, rest.id));
            crowd.stacks.extend(
                rest.stacks.iter().map(|below| [kind].iter().chain(below).copied().collect()),
            );
        }
        crowds.push(crowd);
    }
    crowds
}

/// The crowds that fit in a room of some depth.
fn up_to(depth: usize, room: usize) -> &'static [Crowd] {
    &CROWDS[room][..CROWDS[room].partition_point(|crowd| crowd.size() <= depth)]
}

/// All the starting positions of a depth with a given crowd in each room. A position's index has a
/// digit for each room, which is the number of its stack.
#[derive(Clone, Copy)]
pub(crate) struct Family {
    depth: usize,
    pub(super) crowds: [&'static Crowd; 4],
}

impl Family {
    /// Every family of a depth up to [`MAX_DEPTH`], in runs that have the same first two crowds.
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
            CROWDS[room].iter().position(|crowd| crowd.counts == counts)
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
}
