//! Boxes that are known to be unable to move up, or down.
//!
//! A blocked push has a witness: a chain of boxes, one in each row, from the robot to a wall. Each
//! box of it stays jammed for as long as those beyond it stay where they are, whatever else moves.
//! So for that direction the chain is drawn in as wall, and a later push ends where it touches it.
//!
//! ```text
//!   ...@....      ...@....
//!   ..[]....      ..##....     Pushing down on any of these three costs one look from now on,
//!   .[][]...      .##[]...     and so does pushing another box onto them.
//!   [][][]..      ##[][]..
//!   ########      ########
//! ```
//!
//! When a jammed box is moved another way, it is rubbed out with all that lean on it. The robot has
//! to be in that box's row or beyond it to do so, so its walk there pays for the rows rubbed out.

use bitvec::order::Lsb0;
use bitvec::vec::BitVec;

use crate::warehouse::bits::{bit, word};
use crate::warehouse::{Direction, Scale};

/// A push through fewer rows is cheaper to look at again than to remember.
const LEAST_ROWS: usize = 16;

pub(super) struct Jams {
    stride: usize,
    /// The cells of a box.
    width: usize,
    /// For up and for down, the walls and the jammed boxes. Empty until there is one.
    stops: [BitVec<u8, Lsb0>; 2],
    /// Whether a long push has been blocked before. A lone move does not repay copying the walls.
    warned: bool,
}

const DIRECTIONS: [Direction; 2] = [Direction::Up, Direction::Down];

impl Jams {
    #[inline(always)]
    pub fn new(stride: usize, scale: Scale) -> Self {
        let width = 1 + usize::from(scale == Scale::Wide);
        Self { stride, width, stops: Default::default(), warned: false }
    }

    #[inline(always)]
    pub fn any(&self) -> bool {
        !(self.stops[0].is_empty() && self.stops[1].is_empty())
    }

    /// The cells that stop a push up or down.
    #[inline(always)]
    pub fn stops<'a>(&'a self, direction: Direction, walls: &'a [u8]) -> &'a [u8] {
        let stops = &self.stops[usize::from(direction == Direction::Down)];
        if stops.is_empty() { walls } else { stops.as_raw_slice() }
    }

    /// Whether to remember a push that was blocked after some rows.
    #[inline(always)]
    pub fn is_worth_noting(&mut self, rows: usize) -> bool {
        rows >= LEAST_ROWS && std::mem::replace(&mut self.warned, true)
    }

    /// Remembers a chain of boxes that leans on a stop.
    pub fn note(&mut self, direction: Direction, walls: &[u8], chain: impl Iterator<Item = usize>) {
        let stops = &mut self.stops[usize::from(direction == Direction::Down)];
        if stops.is_empty() {
            *stops = BitVec::from_slice(walls);
        }
        for cell in chain {
            stops[cell..cell + self.width].fill(true);
        }
    }

    /// Forgets the boxes among some cells of the word at a byte, which are about to move.
    #[inline(always)]
    pub fn free(&mut self, boxes: &[u8], byte: usize, cells: u64) {
        for side in 0..2 {
            if self.stops[side].is_empty() {
                continue;
            }
            let mut jammed =
                cells & word(boxes, byte) & word(self.stops[side].as_raw_slice(), byte);
            while jammed != 0 {
                self.rub_out(side, boxes, 8 * byte + jammed.trailing_zeros() as usize);
                jammed &= jammed - 1;
            }
        }
    }

    /// Forgets one box, and every one that leans on it.
    #[inline(never)]
    fn rub_out(&mut self, side: usize, boxes: &[u8], first: usize) {
        let (stops, back) = (&mut self.stops[side], -DIRECTIONS[side].offset(self.stride));
        let mut doubtful = vec![first];
        while let Some(cell) = doubtful.pop() {
            if bit(boxes, cell) && stops[cell] {
                stops[cell..cell + self.width].fill(false);
                let behind = cell.wrapping_add_signed(back);
                doubtful.extend((behind + 1).saturating_sub(self.width)..behind + self.width);
            }
        }
    }
}
