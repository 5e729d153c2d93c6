//! A board as flat bytes, and the kernels that play it so: [`single`] and [`lockstep`].
//!
//! ```text
//!   ########    three spare rows, because a push reads four rows ahead before it looks
//!   ########    the wall above the map
//!   .O..####    a wide box is marked in its left half only
//!   .@O.####    each row filled with wall to a multiple of eight cells
//!   ########    the wall below the map
//!   ########    three spare rows
//! ```
//!
//! Sixteen spare bytes come before and after. Eight cells are one `u64`, so the [`pushes`] handle a
//! whole stretch of a row at once, with no branch on what is in it.

mod large;
pub(crate) mod lockstep;
mod pushes;
pub(crate) mod single;

use crate::simd::LOW_BITS;
use crate::warehouse::Board;

const FLOOR: u8 = 0;
/// A narrow box, or the left half of a wide one.
const BOX: u8 = 1;
const WALL: u8 = 4;

const SPARE_ROWS: usize = 3;
const SPARE_BYTES: usize = 16;

/// Where the cells of one board lie in its bytes.
#[derive(Clone, Copy)]
struct Layout {
    stride: usize,
    /// The offset of the wall above the map.
    origin: usize,
    len: usize,
}

/// For eight bits, a word with bit `i` as the lowest of byte `i`.
static BITS_TO_BYTES: [u64; 256] = {
    let mut table = [0; 256];
    let mut bits = 1;
    while bits < table.len() {
        table[bits] = table[bits / 2] << 8 | (bits % 2) as u64;
        bits += 1;
    }
    table
};

/// Moves the lowest bit of byte `i` to bit `i`.
#[inline(always)]
fn bytes_to_bits(bytes: [u8; 8]) -> u8 {
    ((u64::from_le_bytes(bytes) & LOW_BITS).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

impl Layout {
    fn of(board: &Board) -> Self {
        let stride = (board.width() + 1).next_multiple_of(8);
        let origin = SPARE_BYTES + SPARE_ROWS * stride;
        Self { stride, origin, len: 2 * origin + (board.height() + 2) * stride }
    }

    /// Writes a board to the start of some bytes, and returns the robot's offset.
    fn load(self, board: &Board, bytes: &mut [u8]) -> usize {
        bytes[..self.origin].fill(WALL);
        bytes[self.len - self.origin..self.len].fill(WALL);
        let rows = bytes[self.origin..].chunks_exact_mut(self.stride);
        for (row, (walls, boxes)) in rows.zip(board.checked_rows()) {
            for ((cells, &walls), &boxes) in row.as_chunks_mut().0.iter_mut().zip(walls).zip(boxes)
            {
                let [walls, boxes] = [walls, boxes].map(|bits| BITS_TO_BYTES[usize::from(bits)]);
                *cells = (walls * u64::from(WALL) + boxes).to_le_bytes();
            }
        }
        let (row, column) = board.robot();
        self.origin + (row + 1) * self.stride + column
    }

    /// Copies the boxes and the robot back to the board that was loaded.
    fn unload(self, bytes: &[u8], robot: usize, board: &mut Board) {
        board.edit(|game| {
            let rows = bytes[self.origin..].chunks_exact(self.stride);
            for (row, boxes) in rows.zip(game.boxes.chunks_exact_mut(game.stride / 8)) {
                for (boxes, &cells) in boxes.iter_mut().zip(row.as_chunks().0) {
                    *boxes = bytes_to_bits(cells);
                }
            }
            let offset = robot - self.origin;
            *game.robot = offset / self.stride * game.stride + offset % self.stride;
        });
    }
}
