//! A push along a row, a word at a time.
//!
//! ```text
//!   @[][][]..     the map
//!   010101000     the boxes, which have a bit for their left half
//!   010101010     the places where this run could have a box
//!   000000010     those that have none. The nearest is the gap, found by counting zeros.
//!   011111100     flipping these moves every box one cell
//! ```

use crate::warehouse::bits::{WORD, WORD_BYTES, bit, word};
use crate::warehouse::board::Pieces;
use crate::warehouse::{Direction, Scale};

/// Boxes side by side that can move.
pub(super) struct Run {
    pub boxes: usize,
    /// The leftmost and the rightmost cell that gain or lose a box.
    ends: [usize; 2],
    scale: Scale,
}

impl Run {
    /// The run that starts with the box at `first`, or `None` if a wall ends it.
    #[inline(always)]
    pub fn find(game: &Pieces, first: usize, direction: Direction) -> Option<Self> {
        let (places, width) = match game.scale {
            Scale::Narrow => (!0, 1),
            Scale::Wide => (0x5555_5555_5555_5555 << (first % 2), 2),
        };
        let gaps = |index: usize| places & !word(game.boxes, index * WORD_BYTES);
        let mut index = first / WORD;
        // The filling at the end of each row has no box, so both loops end there at the latest.
        let (entered, ends) = if direction == Direction::Right {
            let mut ahead = gaps(index) & !0 << (first % WORD);
            while ahead == 0 {
                index += 1;
                ahead = gaps(index);
            }
            let gap = index * WORD + ahead.trailing_zeros() as usize;
            (gap, [first, gap + 1 - width])
        } else {
            let mut ahead = gaps(index) & !(!0 << (first % WORD));
            while ahead == 0 {
                index -= 1;
                ahead = gaps(index);
            }
            let entered = index * WORD + ahead.ilog2() as usize + width - 1;
            (entered, [entered, first])
        };
        let boxes = (ends[1] - ends[0]).div_ceil(width);
        (!bit(game.walls, entered)).then_some(Self { boxes, ends, scale: game.scale })
    }

    /// The bits that the push flips, as words with the byte where each starts.
    #[inline(always)]
    pub fn flips(&self) -> impl Iterator<Item = (usize, u64)> {
        let [left, right] = self.ends;
        (left / WORD..right / WORD + 1).map(move |index| {
            let at = |cell: usize| u64::from(cell / WORD == index) << (cell % WORD);
            let flips = match self.scale {
                // Narrow boxes are all alike, so the first goes to the far end.
                Scale::Narrow => at(left) | at(right),
                Scale::Wide => (at(right) << 1).wrapping_sub(at(left).max(1)),
            };
            (index * WORD_BYTES, flips)
        })
    }
}
