//! Makes warehouses from a seed.

mod hard;

use super::{Cell, Direction, Map, Plain, Scale};
use crate::limits;
use crate::random::Random;

/// The moves whose 2-bit codes make up a byte, the first in its lowest bits.
static FOUR_MOVES: [[Direction; 4]; 256] = {
    let mut table = [[Direction::Left; 4]; 256];
    let mut index = 0;
    while index < 4 * table.len() {
        let (codes, place) = (index / 4, index % 4);
        table[codes][place] = Direction::ALL[codes >> (2 * place) & 3];
        index += 1;
    }
    table
};

/// An endless, reproducible series of warehouse inputs.
///
/// By default each looks like a real one: 50 × 50 with a solid outer wall, 7.8% wall and 25.5% box
/// inside it, the robot in the middle, and 20,000 uniform moves.
///
/// ```
/// use amphibox::generate::Warehouses;
///
/// let series = Warehouses::new(7).size(10, 8).moves(100);
/// assert_eq!(series.text(3), series.text(3));
/// assert!(amphibox::solve(series.text(3)).is_ok());
/// ```
#[derive(Clone, Debug)]
pub struct Warehouses {
    seed: u64,
    width: usize,
    height: usize,
    walls: f64,
    boxes: f64,
    moves: usize,
    hard: bool,
}

impl Warehouses {
    /// The series for a seed.
    pub fn new(seed: u64) -> Self {
        Self { seed, width: 50, height: 50, walls: 0.078, boxes: 0.255, moves: 20_000, hard: false }
    }

    /// The size, outer wall included. Each side is kept from 3 to [`limits::MAP_SIDE`].
    #[must_use]
    pub fn size(self, width: usize, height: usize) -> Self {
        let [width, height] = [width, height].map(|side| side.clamp(3, limits::MAP_SIDE));
        Self { width, height, ..self }
    }

    /// The share of the inner cells that are wall, from 0 to 1.
    #[must_use]
    pub fn walls(self, walls: f64) -> Self {
        Self { walls, ..self }
    }

    /// The share of the inner cells that are boxes, from 0 to 1. Walls come first.
    #[must_use]
    pub fn boxes(self, boxes: f64) -> Self {
        Self { boxes, ..self }
    }

    /// The number of moves.
    #[must_use]
    pub fn moves(self, moves: usize) -> Self {
        Self { moves, ..self }
    }

    /// Makes cases that catch mistakes. The first moves stack the boxes of part 2 into pyramids,
    /// diamonds and offset columns and drive them at the walls; random moves follow.
    #[must_use]
    #[doc(hidden)]
    pub fn hard(self) -> Self {
        Self { hard: true, ..self }
    }

    /// One input of the series.
    pub fn text(&self, index: u64) -> String {
        self.nth(index).text()
    }

    pub(crate) fn nth(&self, index: u64) -> Plain {
        let mut random = Random::new(self.seed, index);
        let mut map = self.scattered(&mut random);
        let mut moves = Vec::with_capacity(self.moves + 32);
        if self.hard {
            moves = hard::build_stack(&mut map, &mut random);
        }
        while moves.len() < self.moves {
            let fours = random.bits().to_le_bytes().map(|codes| FOUR_MOVES[usize::from(codes)]);
            moves.extend_from_slice(fours.as_flattened());
        }
        moves.truncate(self.moves);
        Plain { map, moves }
    }

    fn scattered(&self, random: &mut Random) -> Map {
        let Self { width, height, .. } = *self;
        let mut cells = vec![Cell::Wall; width * height];
        for row in cells.chunks_mut(width).take(height - 1).skip(1) {
            for cell in &mut row[1..width - 1] {
                let draw = random.fraction();
                let thresholds =
                    usize::from(draw >= self.walls) + usize::from(draw >= self.walls + self.boxes);
                *cell = [Cell::Wall, Cell::Box, Cell::Floor][thresholds];
            }
        }
        let robot = (height - 1) / 2 * width + (width - 1) / 2;
        cells[robot] = Cell::Floor;
        Map { width, cells, robot, scale: Scale::Narrow }
    }
}
