//! Part 1 in a lane: the robot picks up the first box of a run and carries it to the end.
//!
//! ```text
//!   @OO.#     a box: pick it up             @OO#     a box: pick it up
//!   @.O.#     a box: look on                @.O#     a box: look on
//!   @.O.#     floor: put it down, move      @.O#     a wall: look again from the start
//!   .@OO#                                   @.O#     floor: put it down, stay
//!                                           @OO#
//! ```
//!
//! Each step reads one word and changes at most one bit of it.

use super::arena::WALLS;
use super::tally::Report;
use super::{Machine, Progress};
use crate::simd::Simd;
use crate::warehouse::Direction;

#[derive(Clone, Copy)]
pub(super) struct Narrow<S: Simd> {
    /// From the robot to the cell last looked at. Zero at the start of a move.
    reach: S::Vector,
    carrying: S::Mask,
}

impl<S: Simd> Machine<S> for Narrow<S> {
    /// The bits from a cell to the next in each direction.
    type Tables = [u32; 4];

    #[inline(always)]
    fn tables(stride: u32) -> [u32; 4] {
        Direction::ALL.map(|direction| (2 * direction.offset(stride as usize / 2)) as u32)
    }

    #[inline(always)]
    fn idle(simd: S) -> Self {
        let zero = simd.splat(0);
        Self { reach: zero, carrying: simd.overlap(zero, zero) }
    }

    #[inline(always)]
    unsafe fn step(
        &mut self,
        simd: S,
        lanes: &mut Progress<S>,
        steps: &[u32; 4],
        cells: &mut [u8],
    ) -> Report<S> {
        let active = simd.less(lanes.cursor, lanes.limit);
        let step = simd.lookup(steps, lanes.codes);
        let reach = simd.add(self.reach, step);
        let probe = simd.add(lanes.robot, reach);
        // Whole words, so that a read after a write is forwarded from it.
        let offset = simd.and(simd.shr(probe, simd.splat(3)), simd.splat(!3));
        let box_bit = simd.shl(simd.splat(1), simd.and(probe, simd.splat(31)));

        // SAFETY: the probe is next to the robot or to a box, so at worst on the surrounding wall.
        let word = unsafe { simd.gather(cells, offset) };
        let seen = simd.select(active, word, simd.splat(WALLS));
        let met_box = simd.overlap(seen, box_bit);
        let met_wall = simd.overlap(seen, simd.add(box_bit, box_bit));
        let floor = simd.not(simd.either(met_box, met_wall));

        let turn_back = simd.both(met_wall, self.carrying);
        let carrying = simd.either(met_box, turn_back);
        let changed = simd.differ(carrying, self.carrying);
        // SAFETY: the same offsets as the gather.
        unsafe {
            simd.scatter(cells, offset, simd.xor(word, simd.keep(changed, box_bit)), changed)
        };

        // On turning back the robot takes a step backwards, which putting the box down makes good.
        lanes.robot =
            simd.sub(simd.add(lanes.robot, simd.keep(floor, step)), simd.keep(turn_back, step));
        self.reach = simd.select(met_box, reach, simd.keep(turn_back, step));
        self.carrying = carrying;
        let done = simd.not(carrying);
        lanes.advance(simd, done);

        let boxes = simd.keep(met_box, box_bit);
        Report { active, met_box, met_wall, boxes, done, given_up: simd.both(done, carrying) }
    }
}
