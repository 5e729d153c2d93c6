//! The least detours found so far, for every way to stack four crowds.

use std::ops::Range;

use super::crowd::MOST_STACKS;

/// Half the energy of some detours. At depth 5 it is below 40,000.
pub(super) type Detours = u16;

/// The detours of a position with no solution.
pub(super) const UNSOLVABLE: Detours = Detours::MAX;

/// The entries in a 128-bit vector.
const LANES: usize = 8;

/// A window on this that starts at `LANES - n` is a mask of the first `n` lanes.
static FIRST_LANES: [Detours; 2 * LANES] = [!0, !0, !0, !0, !0, !0, !0, !0, 0, 0, 0, 0, 0, 0, 0, 0];

/// The greatest of some detours, in a form that the compiler vectorises.
#[inline(always)]
pub(super) fn most(detours: &[Detours]) -> Detours {
    detours.iter().copied().fold(0, Detours::max)
}

/// A range of stacks along each axis of a [`Table`].
#[derive(Clone, Copy, Default)]
pub(super) struct Block {
    pub corner: [usize; 4],
    pub sizes: [usize; 4],
}

impl Block {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.sizes[0] * self.sizes[1] * self.sizes[2] * self.sizes[3]
    }
}

/// The table of one stage. Its axes are the rooms in the order of their opening, so each stack of
/// the target room has one *row*, and the table of the next stage is laid out as such a row.
pub(super) struct Table {
    pub entries: Vec<Detours>,
    sizes: [usize; 4],
    /// The target room's axis. Those before it are of open rooms, which have one, empty stack.
    axis: usize,
    row_len: usize,
    /// The greatest entry of each row.
    worst: [Detours; MOST_STACKS + LANES],
}

impl Default for Table {
    fn default() -> Self {
        Self { entries: Vec::new(), sizes: [0; 4], axis: 0, row_len: 0, worst: [0; _] }
    }
}

impl Table {
    /// Starts again with the shape of a block, and every entry the same.
    #[inline(always)]
    pub fn reset(&mut self, block: &Block, axis: usize, entry: Detours) {
        self.entries.clear();
        self.entries.resize(block.len(), entry);
        (self.sizes, self.axis, self.worst) = (block.sizes, axis, [entry; _]);
        self.row_len = block.sizes[axis + 1..].iter().product();
    }

    /// Takes its entries from a table in which a step along each axis is one of the `strides`.
    #[inline(always)]
    pub fn load(&mut self, from: &[Detours], strides: [usize; 4]) {
        self.pair_up(strides, |entry, index| *entry = from[index]);
        for (worst, row) in self.worst.iter_mut().zip(self.entries.chunks(self.row_len)) {
            *worst = most(row);
        }
    }

    /// The reverse of [`load`](Self::load).
    #[inline(always)]
    pub fn save(&mut self, to: &mut [Detours], strides: [usize; 4]) {
        self.pair_up(strides, |entry, index| to[index] = *entry);
    }

    #[inline(always)]
    fn pair_up(&mut self, strides: [usize; 4], mut each: impl FnMut(&mut Detours, usize)) {
        let mut lines = self.entries.chunks_exact_mut(self.sizes[3]);
        for a in 0..self.sizes[0] {
            for b in 0..self.sizes[1] {
                for (c, line) in (0..self.sizes[2]).zip(&mut lines) {
                    let start = a * strides[0] + b * strides[1] + c * strides[2];
                    for (d, entry) in line.iter_mut().enumerate() {
                        each(entry, start + d * strides[3]);
                    }
                }
            }
        }
    }

    /// The greatest entry in some rows.
    #[inline(always)]
    pub fn worst_of_rows(&self, first: u8, count: u8) -> Detours {
        // Most ranges have at most six rows, so this is one vector with the other lanes masked.
        let mut worst = 0;
        for done in (0..count).step_by(LANES) {
            let rows = &self.worst[usize::from(first + done) % MOST_STACKS..][..LANES];
            let mask = &FIRST_LANES[LANES - usize::from(count - done).min(LANES)..][..LANES];
            let masked: [_; LANES] = std::array::from_fn(|lane| rows[lane] & mask[lane]);
            worst = worst.max(most(&masked));
        }
        worst
    }

    /// The greatest entry in a block within one row.
    #[inline(always)]
    pub fn worst_of(&self, block: &Block) -> Detours {
        if block.len() == self.row_len {
            return self.worst[block.corner[self.axis]];
        }
        let mut worst = 0;
        lines(self.sizes, block, |line| worst = worst.max(most(&self.entries[line])));
        worst
    }

    /// Lowers a block within one row to some detours plus the `rest`, a table of the block's shape.
    #[inline(always)]
    pub fn lower(&mut self, block: &Block, detours: Detours, mut rest: &[Detours]) {
        let mut lower_line = |line: Range<usize>| {
            let below;
            (below, rest) = rest.split_at(line.len());
            for (entry, below) in self.entries[line].iter_mut().zip(below) {
                *entry = below.saturating_add(detours).min(*entry);
            }
        };
        let row = block.corner[self.axis];
        let whole_row = row * self.row_len..(row + 1) * self.row_len;
        if block.len() == self.row_len {
            lower_line(whole_row.clone());
        } else {
            lines(self.sizes, block, lower_line);
        }
        self.worst[row] = most(&self.entries[whole_row]);
    }
}

/// Gives `each` the places of a block in a table of some sizes, in runs.
#[inline(always)]
fn lines(sizes: [usize; 4], block: &Block, mut each: impl FnMut(Range<usize>)) {
    let along = |axis: usize| block.corner[axis]..block.corner[axis] + block.sizes[axis];
    // Where the block takes all of the last axis, its lines join up.
    let (runs, len) = match block.sizes[3] == sizes[3] {
        true => (1, block.sizes[2] * sizes[3]),
        false => (block.sizes[2], block.sizes[3]),
    };
    // The first axis is the target's or an open room's, so the block has one stack of it.
    for b in along(1) {
        for c in along(2).take(runs) {
            let start = ((block.corner[0] * sizes[1] + b) * sizes[2] + c) * sizes[3];
            each(start + block.corner[3]..start + block.corner[3] + len);
        }
    }
}
