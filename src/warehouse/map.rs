//! An input cell by cell, as the plain parser reads it and the baselines play it.

use std::fmt;

use super::{Cell, Direction, Scale};
use crate::Part;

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

    /// Appends the map, as an input has it.
    fn draw(&self, text: &mut Vec<u8>) {
        let robot = text.len() + self.robot + self.robot / self.width;
        for row in self.rows() {
            text.extend(row.iter().map(|cell| cell.symbol() as u8));
            text.push(b'\n');
        }
        text[robot] = b'@';
    }
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::with_capacity(self.cells.len() + self.height());
        self.draw(&mut text);
        f.write_str(str::from_utf8(&text).map_err(|_| fmt::Error)?)
    }
}

/// A whole input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Plain {
    pub map: Map,
    pub moves: Vec<Direction>,
}

impl Plain {
    /// The input in its clean form, with the moves in lines of 1,000.
    pub fn text(&self) -> String {
        const LINE: usize = 1000;
        let Self { map, moves } = self;
        let line_ends = map.height() + 1 + moves.len().div_ceil(LINE);
        let mut text = Vec::with_capacity(map.cells.len() + moves.len() + line_ends);
        map.draw(&mut text);
        text.push(b'\n');
        for line in moves.chunks(LINE) {
            text.extend(line.iter().map(|direction| direction.byte()));
            text.push(b'\n');
        }
        String::from_utf8(text).expect("every symbol is ASCII")
    }
}

impl fmt::Display for Plain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text())
    }
}
