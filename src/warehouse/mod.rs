//! Warehouse Woes: a robot pushes boxes around a map.
//!
//! [`Warehouse`] is the input, cell by cell, as the plain [`parse`]r reads it and the [`naive`]
//! baseline plays it. The tuned kernels take it packed, as a [`Board`](board::Board) and its
//! [`Moves`](moves::Moves):
//!
//! | Kernel | Takes | Keeps a board as |
//! |---|---|---|
//! | [`machines`] | a batch of small boards, on AVX-512 | 2 bits a cell |
//! | [`bytes::lockstep`] | a batch of small boards, on AVX2 or anything | a byte a cell |
//! | [`bytes::single`] | one board with many moves | a byte a cell |
//! | [`general`] | one board of any size | bitboards |

pub(crate) mod board;
mod bytes;
pub(crate) mod general;
pub(crate) mod generate;
#[cfg_attr(
    not(all(target_arch = "x86_64", not(feature = "portable"))),
    path = "machines/absent.rs"
)]
mod machines;
pub(crate) mod moves;
pub(crate) mod naive;
pub(crate) mod parse;
mod push;
mod race;
pub(crate) mod scan;
pub(crate) mod schedule;
#[cfg(test)]
mod tests;

use std::fmt::{self, Write};

use crate::Part;

/// One of the robot's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// `<`
    Left,
    /// `>`
    Right,
    /// `^`
    Up,
    /// `v`
    Down,
}

impl Direction {
    /// In the order of their 2-bit codes.
    pub(crate) const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    /// The move's character in an input.
    pub fn symbol(self) -> char {
        ['<', '>', '^', 'v'][self as usize]
    }

    /// The change in a row-major offset.
    #[inline(always)]
    pub(crate) fn offset(self, stride: usize) -> isize {
        [-1, 1, -(stride as isize), stride as isize][self as usize]
    }
}

/// What came of one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// The robot stepped onto floor.
    Step,
    /// The robot met a wall.
    Wall,
    /// The robot pushed this many boxes.
    Push(usize),
    /// The robot met a box that could not move.
    Blocked,
}

impl Outcome {
    /// Whether the robot got anywhere.
    pub fn robot_moved(self) -> bool {
        matches!(self, Self::Step | Self::Push(_))
    }
}

/// How many cells a box is wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scale {
    Narrow,
    Wide,
}

impl Scale {
    pub fn of(part: Part) -> Self {
        match part {
            Part::One => Self::Narrow,
            Part::Two => Self::Wide,
        }
    }
}

/// A cell of a map. The robot stands on floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cell {
    Floor,
    Wall,
    Box,
    BoxLeft,
    BoxRight,
}

impl Cell {
    pub fn symbol(self) -> char {
        ['.', '#', 'O', '[', ']'][self as usize]
    }
}

/// A map, with its cells in row-major order. Beyond its edge is wall.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Map {
    pub width: usize,
    pub cells: Vec<Cell>,
    /// The index of the robot's cell.
    pub robot: usize,
    pub scale: Scale,
}

impl Map {
    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    pub fn rows(&self) -> std::slice::Chunks<'_, Cell> {
        self.cells.chunks(self.width)
    }

    /// The map that a part plays on, or `None` if this input has no such part.
    pub fn for_part(&self, part: Part) -> Option<Self> {
        if self.scale == Scale::of(part) {
            return Some(self.clone());
        }
        let widen =
            |&cell| if cell == Cell::Box { [Cell::BoxLeft, Cell::BoxRight] } else { [cell; 2] };
        (part == Part::Two).then(|| Self {
            width: 2 * self.width,
            cells: self.cells.iter().flat_map(widen).collect(),
            robot: 2 * self.robot,
            scale: Scale::Wide,
        })
    }

    /// The sum of `100 × row + column` over all boxes.
    pub fn score(&self) -> u64 {
        let boxes =
            (0..self.cells.len()).filter(|&at| matches!(self.cells[at], Cell::Box | Cell::BoxLeft));
        boxes.map(|at| (100 * (at / self.width) + at % self.width) as u64).sum()
    }
}

/// The map, as an input has it.
impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::with_capacity(self.cells.len() + self.height());
        for row in self.rows() {
            text.extend(row.iter().map(|cell| cell.symbol()));
            text.push('\n');
        }
        let robot = self.robot + self.robot / self.width;
        text.replace_range(robot..=robot, "@");
        f.write_str(&text)
    }
}

/// A whole input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Warehouse {
    pub map: Map,
    pub moves: Vec<Direction>,
}

/// The input in its clean form, with the moves in lines of 1,000.
impl fmt::Display for Warehouse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.map)?;
        for line in self.moves.chunks(1000) {
            let symbols = line.iter().map(|direction| direction.symbol() as u8).collect();
            f.write_str(&String::from_utf8(symbols).map_err(|_| fmt::Error)?)?;
            f.write_char('\n')?;
        }
        Ok(())
    }
}
