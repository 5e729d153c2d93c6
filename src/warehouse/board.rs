//! A map as two bitboards: the form in which boards go into every tuned kernel and come out.
//!
//! ```text
//!              walls            boxes
//!              11111111 1..1    00000000 0..0    a row of wall above
//!   O.#.       00101111 1..1    10000000 0..0
//!   .@O.       00001111 1..1    00100000 0..0    each row filled with wall to a whole word
//!              11111111 1..1    00000000 0..0    a row of wall below
//! ```
//!
//! Every row has at least one cell of filling, which is also the wall to the left of the next row.
//! So whatever walks from the robot meets a wall before it leaves the board, open edges or not.

use std::fmt;

use bitvec::vec::BitVec;

use super::bits::{WORD, WORD_BYTES, count_and_sum, spread, word, words};
use super::{Cell, Direction, Map, Scale};
use crate::{Error, ErrorKind, limits};

/// A map with its robot, at some moment of a game. Rows and columns count from 0.
#[derive(Debug, PartialEq, Eq)]
pub struct Board {
    width: usize,
    height: usize,
    scale: Scale,
    walls: BitVec<u8>,
    /// A wide box has a bit for its left half only.
    boxes: BitVec<u8>,
    robot: usize,
}

/// The bytes in a row of this many cells.
pub(super) fn row_bytes(width: usize) -> usize {
    (width / WORD + 1) * WORD_BYTES
}

/// A board taken apart, to be played on.
pub(super) struct Pieces<'a> {
    pub walls: &'a [u8],
    pub boxes: &'a mut [u8],
    /// The robot's bit offset.
    pub robot: &'a mut usize,
    /// The bits from one row to the next.
    pub stride: usize,
    pub scale: Scale,
}

impl Board {
    /// A board from its cells, row by row, and the row and the column of its robot. Beyond its
    /// edge is wall. It is wide if it has a wide box.
    ///
    /// # Errors
    ///
    /// If the cells are no rectangle, are past [`limits::MAP_SIDE`], or have half a box or both
    /// kinds of box, or if the robot is not on floor.
    pub fn new(width: usize, cells: &[Cell], robot: (usize, usize)) -> Result<Self, Error> {
        let refuse = |kind, message: &str| Err(Error::new(kind, message));
        if width == 0 || !cells.len().is_multiple_of(width) {
            return refuse(ErrorKind::RaggedRow, "the cells do not fill whole rows of that width");
        }
        let (height, wide) = (cells.len() / width, cells.contains(&Cell::BoxLeft));
        if height > limits::MAP_SIDE || width > limits::MAP_SIDE << usize::from(wide) {
            return refuse(ErrorKind::TooLarge, "the map is larger than the limit");
        }
        if wide && cells.contains(&Cell::Box) {
            return refuse(ErrorKind::MixedBoxes, "the map has both narrow and wide boxes");
        }
        let paired = |row: &[Cell]| {
            (0..=width).all(|column| {
                row[..column].ends_with(&[Cell::BoxLeft])
                    == row[column..].starts_with(&[Cell::BoxRight])
            })
        };
        if !cells.chunks(width).all(paired) {
            return refuse(ErrorKind::HalfBox, "a wide box lacks one of its halves");
        }
        let (row, column) = robot;
        if row >= height || column >= width || cells[row * width + column] != Cell::Floor {
            return refuse(ErrorKind::NoRobot, "the robot is not on a floor cell of the map");
        }
        let scale = if wide { Scale::Wide } else { Scale::Narrow };
        Ok(Self::from_map(&Map { width, cells: cells.into(), robot: row * width + column, scale }))
    }

    /// Whether its boxes are two cells wide.
    pub(crate) fn is_wide(&self) -> bool {
        self.scale == Scale::Wide
    }

    /// The robot's row and column.
    pub fn robot(&self) -> (usize, usize) {
        self.locate(self.robot)
    }

    /// What is at a row and a column. Beyond the edge it is wall.
    pub fn cell(&self, row: usize, column: usize) -> Cell {
        if row >= self.height || column >= self.width {
            return Cell::Wall;
        }
        self.cell_at((row + 1) * self.stride() + column)
    }

    fn cell_at(&self, at: usize) -> Cell {
        match self.scale {
            _ if self.walls[at] => Cell::Wall,
            Scale::Narrow if self.boxes[at] => Cell::Box,
            Scale::Wide if self.boxes[at] => Cell::BoxLeft,
            Scale::Wide if self.boxes[at - 1] => Cell::BoxRight,
            _ => Cell::Floor,
        }
    }

    /// The row and the column of each box that a move would press on, the nearest first, whether
    /// they can move or not. A wide box is named by its left half.
    pub(crate) fn boxes_in_the_way(&self, direction: Direction) -> Vec<(usize, usize)> {
        let step = direction.offset(self.stride());
        let box_on = |at: usize| match self.cell_at(at) {
            Cell::Box | Cell::BoxLeft => Some(at),
            Cell::BoxRight => Some(at - 1),
            Cell::Floor | Cell::Wall => None,
        };
        let mut boxes = Vec::from_iter(box_on(self.robot.wrapping_add_signed(step)));
        let mut next = 0;
        while let Some(&pusher) = boxes.get(next) {
            for half in pusher..=pusher + usize::from(self.is_wide()) {
                // They are found row by row and from left to right, so a box that is met twice is
                // met twice in succession.
                let met = box_on(half.wrapping_add_signed(step));
                boxes.extend(met.filter(|&met| met != pusher && boxes.last() != Some(&met)));
            }
            next += 1;
        }
        boxes.into_iter().map(|at| self.locate(at)).collect()
    }

    /// Makes a board from rows of [`row_bytes`], with a spare row above and below, and walls it in.
    /// The robot is given as a row and a column of the map.
    pub(super) fn from_rows(
        width: usize,
        scale: Scale,
        mut walls: Vec<u8>,
        boxes: Vec<u8>,
        (row, column): (usize, usize),
    ) -> Self {
        let bytes = row_bytes(width);
        let height = walls.len() / bytes - 2;
        assert!(walls.len() == (height + 2) * bytes && boxes.len() == walls.len());
        walls[..bytes].fill(!0);
        walls[(height + 1) * bytes..].fill(!0);
        for row in walls.chunks_exact_mut(bytes) {
            let last = bytes - WORD_BYTES;
            let filled = word(row, last) | !0 << (width % WORD);
            row[last..].copy_from_slice(&filled.to_le_bytes());
        }
        let [walls, boxes] = [walls, boxes].map(BitVec::from_vec);
        Self { width, height, scale, walls, boxes, robot: (row + 1) * 8 * bytes + column }
    }

    /// The columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The rows.
    pub fn height(&self) -> usize {
        self.height
    }

    pub(crate) fn scale(&self) -> Scale {
        self.scale
    }

    /// The bits from one row to the next.
    fn stride(&self) -> usize {
        8 * row_bytes(self.width)
    }

    /// Lets a kernel move the boxes and the robot. Nothing trusts it to keep the rules: see
    /// [`checked_rows`](Self::checked_rows).
    #[inline(always)]
    pub(super) fn edit<R>(&mut self, change: impl FnOnce(Pieces) -> R) -> R {
        let (stride, scale) = (self.stride(), self.scale);
        let (walls, boxes) = (self.walls.as_raw_slice(), self.boxes.as_raw_mut_slice());
        change(Pieces { walls, boxes, robot: &mut self.robot, stride, scale })
    }

    /// The walls and the boxes of each row, the walls above and below included.
    #[inline(always)]
    fn rows(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        let bytes = row_bytes(self.width);
        let (walls, boxes) = (self.walls.as_raw_slice(), self.boxes.as_raw_slice());
        walls.chunks_exact(bytes).zip(boxes.chunks_exact(bytes))
    }

    /// The [`rows`](Self::rows), for a kernel that does not check its bounds. All that such a
    /// kernel relies on is checked here, whatever was done to the board before: no two of wall, box
    /// and robot share a cell. The walls around the map cannot be edited, so all is inside them.
    pub(super) fn checked_rows(&self) -> impl Iterator<Item = (&[u8], &[u8])> {
        let (mut shared, mut before) = (0, 0);
        let wide = u64::from(self.is_wide()).wrapping_neg();
        for (walls, boxes) in words(self.walls.as_raw_slice()).zip(words(self.boxes.as_raw_slice()))
        {
            let right_halves = (boxes << 1 | before >> 63) & wide;
            shared |= walls & boxes | right_halves & (walls | boxes);
            before = boxes;
        }
        assert!(shared == 0 && self.cell_at(self.robot) == Cell::Floor, "two things share a cell");
        self.rows()
    }

    /// The board of part 2: twice as wide, unless it is wide already.
    #[must_use]
    pub(crate) fn widened(&self) -> Self {
        if self.is_wide() {
            return self.clone();
        }
        let bytes = row_bytes(2 * self.width);
        let mut walls = vec![0; bytes * (self.height + 2)];
        let mut boxes = walls.clone();
        let wide_rows = walls.chunks_exact_mut(bytes).zip(boxes.chunks_exact_mut(bytes));
        for ((wide_walls, wide_boxes), (walls, boxes)) in wide_rows.zip(self.rows()) {
            // A wall fills both of its cells, and a box is marked in the left one.
            for (wide, narrow, cells) in [(wide_walls, walls, 0b11), (wide_boxes, boxes, 0b01)] {
                for (word, &half) in wide.as_chunks_mut().0.iter_mut().zip(narrow.as_chunks().0) {
                    *word = (spread(half) * cells).to_le_bytes();
                }
            }
        }
        let (row, column) = self.robot();
        Self::from_rows(2 * self.width, Scale::Wide, walls, boxes, (row, 2 * column))
    }

    /// The sum of `100 × row + column` over all boxes.
    pub fn score(&self) -> u64 {
        let mut score = 0;
        for (row, (_, boxes)) in self.rows().skip(1).enumerate() {
            for (word, boxes) in words(boxes).enumerate() {
                let (count, columns) = count_and_sum(boxes);
                score += (100 * row + WORD * word) as u64 * count + columns;
            }
        }
        score
    }

    /// The row and the column, in the map, of a bit offset.
    fn locate(&self, offset: usize) -> (usize, usize) {
        (offset / self.stride() - 1, offset % self.stride())
    }

    /// The board, cell by cell.
    pub(crate) fn to_map(&self) -> Map {
        let offsets =
            (1..=self.height).flat_map(|row| row * self.stride()..row * self.stride() + self.width);
        let (row, column) = self.robot();
        Map {
            width: self.width,
            cells: offsets.map(|at| self.cell_at(at)).collect(),
            robot: row * self.width + column,
            scale: self.scale,
        }
    }

    pub(crate) fn from_map(map: &Map) -> Self {
        let bytes = row_bytes(map.width);
        let mut walls = vec![0; bytes * (map.height() + 2)];
        let mut boxes = walls.clone();
        for (row, cells) in map.rows().enumerate() {
            for (column, &cell) in cells.iter().enumerate() {
                let (byte, bit) = ((row + 1) * bytes + column / 8, column % 8);
                walls[byte] |= u8::from(cell == Cell::Wall) << bit;
                boxes[byte] |= u8::from(matches!(cell, Cell::Box | Cell::BoxLeft)) << bit;
            }
        }
        let robot = (map.robot / map.width, map.robot % map.width);
        Self::from_rows(map.width, map.scale, walls, boxes, robot)
    }
}

impl Clone for Board {
    fn clone(&self) -> Self {
        // Copying the bytes is several times faster than cloning a `BitVec`.
        let [walls, boxes] =
            [&self.walls, &self.boxes].map(|bits| BitVec::from_vec(bits.as_raw_slice().to_vec()));
        Self { walls, boxes, ..*self }
    }
}

/// The map, drawn as in an input.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_map().fmt(f)
    }
}
