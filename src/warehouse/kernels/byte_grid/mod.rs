//! A board as flat bytes, and the kernels that play it so: [`single`] and [`lockstep`].
//!
//! ```text
//!   ########    three spare rows, because a push reads four rows ahead before it looks
//!   ########    the wall above the map
//!   .[].####
//!   .@[]####    each row filled with wall to a multiple of eight cells
//!   ########    the wall below the map
//!   ########    three spare rows
//! ```
//!
//! A spare word comes before and after. Eight cells are one `u64`, so the pushes in [`cells`] handle
//! a whole stretch of a row at once, with no branch on what is in it.

mod cells;
pub(crate) mod lockstep;
pub(crate) mod single;

use crate::simd::LOW_BITS;
use crate::warehouse::Scale;
use crate::warehouse::board::Board;

const FLOOR: u8 = 0;
/// A narrow box, or the left half of a wide one.
const BOX: u8 = 1;
const BOX_RIGHT: u8 = 2;
const WALL: u8 = 4;

const SPARE_ROWS: usize = 3;

/// Where the cells of one board lie in its bytes.
#[derive(Clone, Copy)]
struct Layout {
    stride: usize,
    /// The offset of the wall above the map.
    origin: usize,
    len: usize,
}

/// Moves bit `i` to the lowest bit of byte `i`.
#[inline(always)]
fn bits_to_bytes(bits: u8) -> u64 {
    let copies = u64::from(bits).wrapping_mul(LOW_BITS);
    ((copies & 0x8040_2010_0804_0201) + 0x7f * LOW_BITS) >> 7 & LOW_BITS
}

/// Moves the lowest bit of byte `i` to bit `i`.
#[inline(always)]
fn bytes_to_bits(bytes: u64) -> u64 {
    (bytes & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56
}

impl Layout {
    fn of(board: &Board) -> Self {
        let stride = (board.width() + 1).next_multiple_of(8);
        let origin = 8 + SPARE_ROWS * stride;
        Self { stride, origin, len: 2 * origin + (board.height() + 2) * stride }
    }

    /// Writes a board to the start of some bytes, and returns the robot's offset.
    fn load(self, board: &Board, bytes: &mut [u8]) -> usize {
        bytes[..self.origin].fill(WALL);
        bytes[self.len - self.origin..self.len].fill(WALL);
        let right_half = if board.scale() == Scale::Wide { u64::from(BOX_RIGHT) } else { 0 };
        for (row, (walls, boxes)) in
            bytes[self.origin..].chunks_exact_mut(self.stride).zip(board.rows())
        {
            let mut before = 0;
            for (index, cells) in row.as_chunks_mut().0.iter_mut().enumerate() {
                let eight =
                    |bits: &[u64]| bits_to_bytes((bits[index / 8] >> (index % 8 * 8)) as u8);
                let boxes = eight(boxes);
                *cells = (eight(walls) * u64::from(WALL)
                    + boxes
                    + (boxes << 8 | before >> 56) * right_half)
                    .to_le_bytes();
                before = boxes;
            }
        }
        let (row, column) = board.robot_in_frame();
        self.origin + row * self.stride + column
    }

    /// Copies the boxes and the robot back to the board that was loaded.
    fn unload(self, bytes: &[u8], robot: usize, board: &mut Board) {
        for (row, boxes) in bytes[self.origin..].chunks_exact(self.stride).zip(board.box_rows_mut())
        {
            for (word, cells) in boxes.iter_mut().zip(row.as_chunks().0.chunks(8)) {
                *word = cells
                    .iter()
                    .rev()
                    .fold(0, |word, &cells| word << 8 | bytes_to_bits(u64::from_le_bytes(cells)));
            }
        }
        let offset = robot - self.origin;
        board.set_robot((offset / self.stride, offset % self.stride));
    }
}
