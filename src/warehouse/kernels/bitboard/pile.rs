//! A push of wide boxes up or down, a row of words at a time.
//!
//! ```text
//!   ...@....
//!   ..[]....     00100000    the mask of this row: the left halves of the boxes that move
//!                00110000    the cells that they enter; a wall there stops the push
//!                01110000    where the left half of a box in their way can be
//!   .[][].[]     01010000    so this is the mask of the next row
//! ```
//!
//! Only a *window* of each row is looked at: at first one word around the first box. If the pile
//! reaches the window's edge, the search starts again with one twice as wide.

use smallvec::SmallVec;

use crate::warehouse::Direction;
use crate::warehouse::bits::{WORD, WORD_BYTES, bit, flip, word, words};

/// The boxes of the latest push.
#[derive(Default)]
pub(super) struct Pile {
    /// The mask of each row, the nearest first.
    masks: SmallVec<[u64; 16]>,
    /// The byte where the window of the nearest row starts.
    start: usize,
    /// The words in a window.
    window: usize,
    /// The bytes from a row to the next in the direction of the push.
    step: isize,
}

/// How a search in one window ended.
#[derive(Clone, Copy, PartialEq)]
enum Search {
    Free,
    Stopped,
    TooWide,
}

impl Pile {
    /// Finds the boxes that pushing `first` would move, and says whether they can. If not, the
    /// pile ends with the row that meets one of the `stops`.
    #[inline(always)]
    pub fn find(
        &mut self,
        boxes: &[u8],
        stops: &[u8],
        stride: usize,
        first: usize,
        direction: Direction,
    ) -> bool {
        let (row_bytes, column) = (stride / 8, first % stride);
        self.step = direction.offset(row_bytes);
        self.window = 1;
        loop {
            let bytes = self.window * WORD_BYTES;
            let left = (column / 8).saturating_sub(bytes / 2).min(row_bytes - bytes);
            self.start = (first - column) / 8 + left;
            // What a box at an edge of the window meets is out of view, unless the row ends there.
            let edges = [u64::from(left > 0), u64::from(left + bytes < row_bytes) << 63];
            let search = match self.window {
                1 => self.search_one_word(boxes, stops, column - 8 * left, edges[0] | edges[1]),
                _ => self.search(boxes, stops, column - 8 * left, edges),
            };
            if search != Search::TooWide {
                return search == Search::Free;
            }
            self.window = (2 * self.window).min(row_bytes / WORD_BYTES);
        }
    }

    /// As [`search`](Self::search), with the mask in a register.
    #[inline(always)]
    fn search_one_word(&mut self, boxes: &[u8], stops: &[u8], column: usize, edges: u64) -> Search {
        self.masks.clear();
        let (mut mask, mut at) = (1 << column, self.start);
        while mask != 0 {
            if mask & edges != 0 {
                return Search::TooWide;
            }
            self.masks.push(mask);
            at = at.wrapping_add_signed(self.step);
            let entered = mask | mask << 1;
            if entered & word(stops, at) != 0 {
                return Search::Stopped;
            }
            mask = word(boxes, at) & (entered | mask >> 1);
        }
        Search::Free
    }

    /// Spreads the mask from the box at a column of the window.
    #[inline(never)]
    fn search(&mut self, boxes: &[u8], stops: &[u8], column: usize, edges: [u64; 2]) -> Search {
        let (window, mut at) = (self.window, self.start);
        // A row's mask, with an empty word at each end so that every word has two neighbours.
        let mut padded = vec![0; window + 2];
        let mut next = padded.clone();
        padded[1 + column / WORD] = 1 << (column % WORD);
        self.masks.clear();
        loop {
            if padded[1] & edges[0] | padded[window] & edges[1] != 0 {
                return Search::TooWide;
            }
            self.masks.extend_from_slice(&padded[1..=window]);
            at = at.wrapping_add_signed(self.step);
            let ahead = at..at + window * WORD_BYTES;
            let cells = words(&boxes[ahead.clone()]).zip(words(&stops[ahead]));
            let (mut stopped, mut met) = (0, 0);
            for ((&[before, mask, after], (boxes, stops)), next) in
                padded.array_windows().zip(cells).zip(&mut next[1..])
            {
                let entered = mask | mask << 1 | before >> 63;
                *next = boxes & (entered | mask >> 1 | after << 63);
                (stopped, met) = (stopped | entered & stops, met | *next);
            }
            match (stopped, met) {
                (0, 0) => return Search::Free,
                (0, _) => std::mem::swap(&mut padded, &mut next),
                _ => return Search::Stopped,
            }
        }
    }

    pub fn rows(&self) -> usize {
        self.masks.len() / self.window
    }

    /// The byte where a row's window starts.
    #[inline(always)]
    fn row_start(&self, row: usize) -> usize {
        self.start.wrapping_add_signed(row as isize * self.step)
    }

    /// Gives `each` every word of every mask, with the byte of the board where it starts.
    #[inline(always)]
    pub fn each_word(&self, mut each: impl FnMut(usize, u64)) {
        for (row, masks) in self.masks.chunks_exact(self.window).enumerate() {
            for (index, &mask) in masks.iter().enumerate() {
                each(self.row_start(row) + index * WORD_BYTES, mask);
            }
        }
    }

    /// Moves the boxes on by a row, and returns how many there are.
    #[inline(always)]
    pub fn shift(&self, boxes: &mut [u8]) -> usize {
        if self.window == 1 {
            // Each row loses its own boxes, and gains those of the row before.
            let (mut at, mut before) = (self.start, 0);
            for &mask in &self.masks {
                flip(boxes, at, mask ^ before);
                (at, before) = (at.wrapping_add_signed(self.step), mask);
            }
            flip(boxes, at, before);
        } else {
            for (row, masks) in self.masks.chunks_exact(self.window).enumerate() {
                for start in [self.row_start(row), self.row_start(row + 1)] {
                    for (cells, mask) in boxes[start..].as_chunks_mut().0.iter_mut().zip(masks) {
                        *cells = (u64::from_le_bytes(*cells) ^ mask).to_le_bytes();
                    }
                }
            }
        }
        self.masks.iter().map(|mask| mask.count_ones() as usize).sum()
    }

    /// For a pile that was stopped: one box of each row, each leaning on the next, and the
    /// farthest on one of the `stops`.
    pub fn chain(&self, stops: &[u8]) -> Vec<usize> {
        let columns = self.window * WORD;
        let holds = |row: usize, column: usize| {
            column < columns
                && self.masks[row * self.window + column / WORD] >> (column % WORD) & 1 != 0
        };
        let beyond = 8 * self.row_start(self.rows());
        let is_stopped = |&column: &usize| {
            holds(self.rows() - 1, column)
                && (bit(stops, beyond + column) || bit(stops, beyond + column + 1))
        };
        let mut column = (0..columns).find(is_stopped).expect("the pile was stopped");
        let pusher = |row: usize| {
            let mut near = [column, column + 1, column.wrapping_sub(1)].into_iter();
            column = near.find(|&near| holds(row, near)).expect("every box was met by another");
            8 * self.row_start(row) + column
        };
        (0..self.rows()).rev().map(pusher).collect()
    }
}
