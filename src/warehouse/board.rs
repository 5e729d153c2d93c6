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

use super::{Cell, Direction, Map, Scale};
use crate::{Error, ErrorKind, limits};

/// The cells in a word.
pub(crate) const WORD: usize = 64;

/// A map with its robot, at some moment of a game. Rows and columns count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    width: usize,
    height: usize,
    scale: Scale,
    walls: BitVec<u64>,
    /// A wide box has a bit for its left half only.
    boxes: BitVec<u64>,
    robot: usize,
}

/// The words in a row of this many cells.
pub(crate) fn row_words(width: usize) -> usize {
    width / WORD + 1
}

/// Moves bit `i` to bit `2i`.
#[inline(always)]
pub(crate) fn spread(bits: u32) -> u64 {
    let mut bits = u64::from(bits);
    bits = (bits | bits << 16) & 0x0000_ffff_0000_ffff;
    bits = (bits | bits << 8) & 0x00ff_00ff_00ff_00ff;
    bits = (bits | bits << 4) & 0x0f0f_0f0f_0f0f_0f0f;
    bits = (bits | bits << 2) & 0x3333_3333_3333_3333;
    (bits | bits << 1) & 0x5555_5555_5555_5555
}

/// The lower or the upper 32 bits of each word, in order.
#[inline(always)]
pub(crate) fn half_word(words: &[u64], index: usize) -> u32 {
    (words[index / 2] >> (index % 2 * 32)) as u32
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
    pub fn is_wide(&self) -> bool {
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

    /// Makes a board from rows of [`row_words`] words, with a spare row above and below, and walls
    /// it in. The robot is given as a row and a column of the map.
    pub(crate) fn from_words(
        width: usize,
        scale: Scale,
        mut walls: Vec<u64>,
        boxes: Vec<u64>,
        robot: (usize, usize),
    ) -> Self {
        let words = row_words(width);
        let height = walls.len() / words - 2;
        // The kernels' unchecked reads rest on the walls built here, with the robot inside them.
        assert!(robot.0 < height && robot.1 < width && boxes.len() == walls.len());
        walls[..words].fill(!0);
        walls[(height + 1) * words..].fill(!0);
        for row in walls.chunks_exact_mut(words) {
            row[words - 1] |= !0 << (width % WORD);
        }
        debug_assert!(walls.iter().zip(&boxes).all(|(walls, boxes)| walls & boxes == 0));
        let robot = (robot.0 + 1) * words * WORD + robot.1;
        Self {
            width,
            height,
            scale,
            walls: BitVec::from_vec(walls),
            boxes: BitVec::from_vec(boxes),
            robot,
        }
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
    pub(crate) fn stride(&self) -> usize {
        row_words(self.width) * WORD
    }

    /// The robot's row and column, where the wall above the map is row 0.
    pub(crate) fn robot_in_frame(&self) -> (usize, usize) {
        (self.robot / self.stride(), self.robot % self.stride())
    }

    pub(crate) fn set_robot(&mut self, (row, column): (usize, usize)) {
        assert!((1..=self.height).contains(&row) && column < self.width);
        self.robot = row * self.stride() + column;
    }

    /// The walls, the boxes and the robot's offset, to play on.
    pub(super) fn pieces(&mut self) -> (&BitVec<u64>, &mut BitVec<u64>, &mut usize) {
        (&self.walls, &mut self.boxes, &mut self.robot)
    }

    /// The walls and the boxes of each row, the walls above and below included.
    pub(crate) fn rows(&self) -> impl Iterator<Item = (&[u64], &[u64])> {
        let words = row_words(self.width);
        self.walls
            .as_raw_slice()
            .chunks_exact(words)
            .zip(self.boxes.as_raw_slice().chunks_exact(words))
    }

    /// The boxes of each row, the walls above and below included.
    pub(super) fn box_rows_mut(&mut self) -> impl Iterator<Item = &mut [u64]> {
        self.boxes.as_raw_mut_slice().chunks_exact_mut(row_words(self.width))
    }

    /// The board of part 2: twice as wide, unless it is wide already.
    #[must_use]
    pub fn widened(&self) -> Self {
        if self.scale == Scale::Wide {
            return self.clone();
        }
        let words = row_words(2 * self.width);
        let size = words * (self.height + 2);
        let (mut walls, mut boxes) = (Vec::with_capacity(size), Vec::with_capacity(size));
        for (wall_row, box_row) in self.rows() {
            walls.extend((0..words).map(|word| 3 * spread(half_word(wall_row, word))));
            boxes.extend((0..words).map(|word| spread(half_word(box_row, word))));
        }
        let (row, column) = self.robot_in_frame();
        Self::from_words(2 * self.width, Scale::Wide, walls, boxes, (row - 1, 2 * column))
    }

    /// The sum of `100 × row + column` over all boxes.
    #[inline(always)]
    pub fn score(&self) -> u64 {
        // Bit `n` of a column number adds `1 << n` for each box in a column that has it.
        const COLUMNS_WITH_BIT: [u64; 6] = [
            0xaaaa_aaaa_aaaa_aaaa,
            0xcccc_cccc_cccc_cccc,
            0xf0f0_f0f0_f0f0_f0f0,
            0xff00_ff00_ff00_ff00,
            0xffff_0000_ffff_0000,
            0xffff_ffff_0000_0000,
        ];
        let mut score = 0;
        for (row, (_, words)) in self.rows().skip(1).enumerate() {
            for (word, &boxes) in words.iter().enumerate() {
                score += (100 * row + WORD * word) as u64 * u64::from(boxes.count_ones());
                for (bit, columns) in COLUMNS_WITH_BIT.into_iter().enumerate() {
                    score += u64::from((boxes & columns).count_ones() << bit);
                }
            }
        }
        score
    }

    /// The row and the column, in the map, of a bit offset.
    pub(crate) fn locate(&self, offset: usize) -> (usize, usize) {
        (offset / self.stride() - 1, offset % self.stride())
    }

    /// The board, cell by cell.
    pub(crate) fn to_map(&self) -> Map {
        let offsets =
            (1..=self.height).flat_map(|row| row * self.stride()..row * self.stride() + self.width);
        let (row, column) = self.robot_in_frame();
        Map {
            width: self.width,
            cells: offsets.map(|at| self.cell_at(at)).collect(),
            robot: (row - 1) * self.width + column,
            scale: self.scale,
        }
    }
}

impl Board {
    pub(crate) fn from_map(map: &Map) -> Self {
        let words = row_words(map.width);
        let mut walls = vec![0; words * (map.height() + 2)];
        let mut boxes = walls.clone();
        for (row, cells) in map.rows().enumerate() {
            for (column, &cell) in cells.iter().enumerate() {
                let (word, bit) = ((row + 1) * words + column / WORD, column % WORD);
                walls[word] |= u64::from(cell == Cell::Wall) << bit;
                boxes[word] |= u64::from(matches!(cell, Cell::Box | Cell::BoxLeft)) << bit;
            }
        }
        Self::from_words(
            map.width,
            map.scale,
            walls,
            boxes,
            (map.robot / map.width, map.robot % map.width),
        )
    }
}

/// The map, drawn as in an input.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_map().fmt(f)
    }
}
