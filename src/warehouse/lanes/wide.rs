//! Part 2 in a lane: a push is a mask of boxes that travels a level at a step, twice.
//!
//! ```text
//!                   first pass: look      second pass: write
//!   ..........      nothing: go back      put down 2        the move is done
//!   ..[][]....      2 boxes               lift 2, put down 1
//!   ...[].....      1 box                 lift 1
//!   ....@.....
//! ```
//!
//! Each step reads a window of 16 cells. A sideways push is the same machine with a window that
//! stays in its row, and boxes that shift within it. A push that nears the edge of its window is
//! left to scalar code, before anything has been written.

use super::arena::{BOXES, WALLS};
use super::tally::Report;
use super::{Machine, Progress};
use crate::simd::Simd;
use crate::warehouse::Direction;

/// The box bits of the two cells at either end of a window. What such a box meets is out of view.
const EDGES: u32 = 0xf000_000f & BOXES;

#[derive(Clone, Copy)]
pub(super) struct Wide<S: Simd> {
    /// The lanes that are past the first level of a push. The next three fields are for them.
    deep: S::Mask,
    /// The byte offset of the window last read.
    window: S::Vector,
    /// The boxes last met, where the push puts them.
    pushed: S::Vector,
    /// The bits of the next window that would be in their way.
    in_the_way: S::Vector,
    /// The lanes in the second pass.
    writing: S::Mask,
}

/// A value for each direction.
pub(super) struct Tables {
    /// The bits from a cell to the next.
    step: [u32; 4],
    /// The bits from the robot to the start of its window, before rounding down to a byte.
    to_window: [u32; 4],
    /// What is in the robot's way in that window: a wall or a box ahead, or a box to the left of
    /// that, whose right half is ahead.
    in_the_way: [u32; 4],
    /// The bytes from a window to that of the next level.
    next_level: [u32; 4],
    /// How far a box shifts within the window, plus one cell, in bits.
    shift: [u32; 4],
}

impl<S: Simd> Machine<S> for Wide<S> {
    type Tables = Tables;

    #[inline(always)]
    fn tables(stride: u32) -> Tables {
        let step =
            Direction::ALL.map(|direction| (2 * direction.offset(stride as usize / 2)) as u32);
        // The bits of the window before the cell ahead: most of it lies where the push goes.
        let before: [u32; 4] = [20, 4, 12, 12];
        Tables {
            step,
            to_window: std::array::from_fn(|code| step[code].wrapping_sub(before[code])),
            in_the_way: before.map(|before| 0b1101 << (before - 2)),
            next_level: [0, 0, (stride / 8).wrapping_neg(), stride / 8],
            shift: [0, 4, 2, 2],
        }
    }

    #[inline(always)]
    fn idle(simd: S) -> Self {
        let zero = simd.splat(0);
        let never = simd.overlap(zero, zero);
        Self { deep: never, window: zero, pushed: zero, in_the_way: zero, writing: never }
    }

    #[inline(always)]
    unsafe fn step(
        &mut self,
        simd: S,
        lanes: &mut Progress<S>,
        tables: &Tables,
        cells: &mut [u8],
    ) -> Report<S> {
        let (code, two) = (lanes.codes, simd.splat(2));
        let active = simd.less(lanes.cursor, lanes.limit);
        let start = simd.add(lanes.robot, simd.lookup(&tables.to_window, code));
        let ahead = simd.shl(simd.lookup(&tables.in_the_way, code), simd.and(start, simd.splat(7)));
        let next_level = simd.add(self.window, simd.lookup(&tables.next_level, code));
        let window = simd.select(self.deep, next_level, simd.shr(start, simd.splat(3)));
        let in_the_way = simd.select(self.deep, self.in_the_way, ahead);

        // SAFETY: the window holds a cell next to the robot or to a box, so at worst one of the
        // surrounding wall, and the slot has a spare row beyond that.
        let word = unsafe { simd.gather(cells, window) };
        let met = simd.and(simd.select(active, word, simd.splat(WALLS)), in_the_way);
        let change = simd.keep(self.writing, simd.xor(met, self.pushed));
        // SAFETY: the same offsets as the gather.
        unsafe { simd.scatter(cells, window, simd.xor(word, change), self.writing) };

        let clear = simd.disjoint(met, met);
        let stopped = simd.overlap(met, simd.splat(WALLS | EDGES));
        let given_up = simd.overlap(met, simd.splat(EDGES));
        let go_back = simd.both(clear, simd.both(self.deep, simd.not(self.writing)));
        let moves = simd.differ(clear, go_back);
        let done = simd.either(moves, stopped);

        // A pushed box takes two cells, and is also met by a box one cell to its left. In a
        // sideways push one of those is where it came from.
        let pushed = simd.shr(simd.shl(met, simd.lookup(&tables.shift, code)), two);
        let covered = simd.sub(simd.shl(pushed, simd.splat(4)), pushed);
        let around = simd.or(covered, simd.shr(pushed, two));
        let report = Report {
            active,
            met_box: simd.overlap(met, simd.splat(BOXES)),
            met_wall: stopped,
            boxes: simd.keep(self.writing, met),
            done,
            given_up,
        };
        *self = Self {
            deep: simd.not(simd.either(clear, stopped)),
            window,
            pushed,
            in_the_way: simd.without(around, simd.without(met, pushed)),
            writing: simd.either(go_back, simd.both(self.writing, simd.not(clear))),
        };

        lanes.limit = simd.select(given_up, lanes.cursor, lanes.limit);
        lanes.robot = simd.add(lanes.robot, simd.keep(moves, simd.lookup(&tables.step, code)));
        lanes.advance(simd, done);
        report
    }
}
