//! Pushes on flat bytes with no branch on their size, up to the size that nearly all pushes have.
//!
//! Each reads as far as such a push could reach, works out a mask of what moves, and writes back
//! whether anything moved or not. That is more work than a loop does, but a loop's exit cannot be
//! predicted, and one wrong prediction costs more than all of it.

use std::hint::select_unpredictable;

use super::{BOX, BOX_RIGHT, FLOOR, WALL};
use crate::simd::LOW_BITS;
use crate::warehouse::Outcome;
use crate::warehouse::kernels::push::{self, Front, Grid};

/// The wall bit of each byte of a word.
const WALLS: u64 = LOW_BITS * WALL as u64;

/// What came of meeting a box.
#[derive(Clone, Copy)]
pub(super) struct Pushed {
    pub moved: bool,
    /// How many, if they moved. Unless an observer asks, it is not computed.
    boxes: usize,
}

impl Pushed {
    #[inline(always)]
    pub fn outcome(self) -> Outcome {
        if self.moved { Outcome::Push(self.boxes) } else { Outcome::Blocked }
    }
}

/// Bytes that hold boards as a [`Layout`](super::Layout) loads them, read with no bounds checks.
pub(super) struct Cells<'a>(&'a mut [u8]);

impl<'a> Cells<'a> {
    /// # Safety
    ///
    /// Every offset given to a method must be that of a robot or a box of a loaded board, or the
    /// next cell in some direction, and every step must be such a direction on that board. All
    /// that the methods then reach is inside the board's spare rows and words.
    pub unsafe fn new(bytes: &'a mut [u8]) -> Self {
        Self(bytes)
    }

    #[inline(always)]
    fn read<const N: usize>(&self, at: usize) -> [u8; N] {
        debug_assert!(at + N <= self.0.len(), "a lane reads outside its board");
        // SAFETY: in bounds by the contract of `new`.
        unsafe { self.0.as_ptr().add(at).cast::<[u8; N]>().read() }
    }

    #[inline(always)]
    fn write<const N: usize>(&mut self, at: usize, cells: [u8; N]) {
        debug_assert!(at + N <= self.0.len(), "a lane writes outside its board");
        // SAFETY: in bounds by the contract of `new`.
        unsafe { self.0.as_mut_ptr().add(at).cast::<[u8; N]>().write(cells) }
    }

    #[inline(always)]
    pub fn get(&self, at: usize) -> u8 {
        self.read::<1>(at)[0]
    }

    /// Pushes a run of narrow boxes: the first goes to the far end.
    #[inline(always)]
    pub fn push_narrow(&mut self, first: usize, step: isize) -> Pushed {
        let at = |distance: usize| first.wrapping_add_signed(distance as isize * step);
        let cell = |distance: usize| u32::from(self.get(at(distance)));
        let cells = cell(1) | cell(2) << 8 | cell(3) << 16 | cell(4) << 24;
        let not_boxes = !cells & LOW_BITS as u32;
        let mut boxes = 1 + not_boxes.trailing_zeros() as usize / 8;
        let beyond = if not_boxes != 0 {
            (cells >> not_boxes.trailing_zeros()) as u8
        } else {
            while self.get(at(boxes)) == BOX {
                boxes += 1;
            }
            self.get(at(boxes))
        };
        // Before a wall both cells stay as they are. Before floor they trade places.
        self.write(first, [beyond / WALL]);
        self.write(at(boxes), [beyond.max(BOX)]);
        Pushed { moved: beyond == FLOOR, boxes }
    }

    /// Pushes wide boxes left or right, as a shift of their bytes.
    #[inline(always)]
    pub fn push_sideways(&mut self, first: usize, step: isize, front: &mut Front) -> Pushed {
        // To the left is to the right with the bytes reversed.
        let facing = |cells: u64| select_unpredictable(step < 0, cells.swap_bytes(), cells);
        let start = select_unpredictable(step < 0, first - 7, first);
        let cells = facing(u64::from_le_bytes(self.read(start)));

        let not_boxes = !(cells | cells >> 1) & LOW_BITS;
        if not_boxes == 0 {
            return self.push_any(first, step, front);
        }
        let end = not_boxes & not_boxes.wrapping_neg();
        let moved = cells & (end * u64::from(WALL)) == 0;
        let run = select_unpredictable(moved, cells & (end - 1), 0);
        self.write(start, facing(cells ^ run ^ run << 8).to_le_bytes());
        Pushed { moved, boxes: (run & LOW_BITS).count_ones() as usize }
    }

    /// Pushes wide boxes up or down, a row at a time. `half` is the cell at `first`.
    ///
    /// ```text
    ///   ........    ..????..
    ///   ..[][]..    ...??...    what the boxes of each row meet in the next
    ///   ...[]...
    /// ```
    #[inline(always)]
    pub fn push_vertically(
        &mut self,
        first: usize,
        half: u8,
        step: isize,
        front: &mut Front,
    ) -> Pushed {
        // The first box is in the middle of eight cells, so three levels cannot spread beyond them.
        const FIRST_BOX: u64 = (BOX as u64 | (BOX_RIGHT as u64) << 8) << 24;
        let start = first - 3 - usize::from(half / BOX_RIGHT);
        let at = [0, 1, 2, 3].map(|level| start.wrapping_add_signed(level * step));
        let row = |level: usize| u64::from_le_bytes(self.read(at[level]));
        let rows = [row(0), row(1), row(2), row(3)];
        // Both cells of each box that has a half among some cells.
        let whole = |met: u64| ((met | met >> 9) & LOW_BITS).wrapping_mul(0xffff);

        let met1 = rows[1] & 0xffff << 24;
        let met2 = rows[2] & whole(met1);
        let met3 = rows[3] & whole(met2);
        let moved = (met1 | met2 | met3) & WALLS == 0;
        if select_unpredictable(moved, met3, 0) != 0 {
            return self.push_any(first, step, front);
        }

        let if_moved = u64::from(moved).wrapping_neg();
        let boxes = [
            FIRST_BOX & if_moved,
            rows[1] & whole(met1) & if_moved,
            rows[2] & whole(met2) & if_moved,
        ];
        self.write(at[0], (rows[0] ^ boxes[0]).to_le_bytes());
        self.write(at[1], (rows[1] ^ boxes[1] ^ boxes[0]).to_le_bytes());
        self.write(at[2], (rows[2] ^ boxes[2] ^ boxes[1]).to_le_bytes());
        self.write(at[3], (rows[3] ^ boxes[2]).to_le_bytes());
        Pushed {
            moved,
            boxes: boxes.iter().map(|row| (row & LOW_BITS).count_ones() as usize).sum(),
        }
    }

    /// Pushes any number of wide boxes.
    #[inline(always)]
    fn push_any(&mut self, first: usize, step: isize, front: &mut Front) -> Pushed {
        #[cold]
        #[inline(never)]
        fn push_many(bytes: &mut [u8], first: usize, step: isize, front: &mut Front) -> bool {
            let mut cells = Cells(bytes);
            let left_half = first - usize::from(cells.get(first) == BOX_RIGHT);
            push::push_tree(&mut cells, left_half, step, front).robot_moved()
        }
        Pushed { moved: push_many(self.0, first, step, front), boxes: front.len() }
    }
}

/// The cells of a wide board.
impl Grid for Cells<'_> {
    #[inline(always)]
    fn is_wall(&self, at: usize) -> bool {
        self.get(at) == WALL
    }

    #[inline(always)]
    fn is_box(&self, at: usize) -> bool {
        self.get(at) == BOX
    }

    #[inline(always)]
    fn move_box(&mut self, from: usize, to: usize) {
        self.write(from, [FLOOR; 2]);
        self.write(to, [BOX, BOX_RIGHT]);
    }
}
