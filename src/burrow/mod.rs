//! Amphipod: bring each kind of amphipod home to their rooms with the least energy.
//!
//! ```text
//! #############
//! #...........#      hallway cells 0 to 10
//! ###B#C#B#D###      rooms under cells 2, 4, 6 and 8,
//!   #A#D#C#A#        the homes of A, B, C and D
//!   #########
//! ```
//!
//! A [`Burrow`] is a position. Its [`Shape`] is the standard one above, or has two to six rooms
//! anywhere under a hallway of up to 15 cells.
//!
//! ```
//! use amphibox::burrow::Burrow;
//!
//! let mut burrow: Burrow = "#############\n#...........#\n###B#A#C#D###\n  #########".parse()?;
//! let first = burrow.legal_moves()[0];
//! burrow.make(first)?;
//! assert_eq!(burrow.get(first.to), Some(first.kind));
//! assert!(burrow.make(first).is_err());
//! # Ok::<(), amphibox::Error>(())
//! ```

pub(crate) mod arrangements;
pub(crate) mod baselines;
mod diagram;
pub(crate) mod generate;
pub(crate) mod observer;
pub(crate) mod parse;
pub(crate) mod rules;
pub(crate) mod scan;
pub(crate) mod search;
mod shape;
pub(crate) mod solve;
#[cfg(test)]
mod tests;

use std::hash::{Hash, Hasher};
use std::{array, fmt};

use smallvec::{SmallVec, smallvec};

pub use self::rules::{Move, Place};
pub use self::shape::Shape;
use crate::{Part, limits};

/// The cells of the standard hallway where an amphipod may stop: all but the doors.
pub(crate) const STOPS: [usize; 7] = [0, 1, 3, 5, 7, 9, 10];

/// The cell of the standard hallway above a room.
pub(crate) const fn door(room: usize) -> usize {
    2 + 2 * room
}

/// A kind of amphipod.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
#[non_exhaustive]
pub enum Kind {
    /// Amber.
    A,
    /// Bronze.
    B,
    /// Copper.
    C,
    /// Desert.
    D,
    /// At home in a fifth room.
    E,
    /// At home in a sixth room.
    F,
}

impl Kind {
    pub(crate) const ALL: [Self; limits::BURROW_ROOMS] =
        [Self::A, Self::B, Self::C, Self::D, Self::E, Self::F];

    /// Those of the standard burrow.
    pub(crate) const STANDARD: [Self; 4] = [Self::A, Self::B, Self::C, Self::D];

    /// The number of this kind's own room.
    pub(crate) const fn home(self) -> usize {
        self as usize
    }

    /// The energy of one step.
    pub(crate) const fn energy(self) -> u32 {
        [1, 10, 100, 1000, 10_000, 100_000][self as usize]
    }

    /// The energy of a walk.
    pub(crate) const fn cost(self, steps: usize) -> u32 {
        steps as u32 * self.energy()
    }

    /// The kind that a letter stands for, in either case.
    pub(crate) fn from_letter(byte: u8) -> Option<Self> {
        Self::ALL.get(usize::from(byte.to_ascii_uppercase().wrapping_sub(b'A'))).copied()
    }

    /// Its letter in a diagram.
    pub(crate) fn letter(self) -> char {
        char::from(b'A' + self as u8)
    }
}

// No energy in a search overflows a `u32`, not even with a bound of the same size added to it:
// each amphipod walks at most twice, through one room and along the hallway.
const _: () = {
    let walk = limits::BURROW_DEPTH + limits::BURROW_HALLWAY;
    let row = Kind::F.energy() as u64 * 10 / 9;
    assert!(2 * walk as u64 * row * (limits::BURROW_DEPTH as u64) < u32::MAX as u64 / 2);
};

/// A cell, and who stands in it.
pub(crate) type Cell = Option<Kind>;

/// The cells of the hallway. Those past its end are empty.
pub(crate) type Hallway = [Cell; limits::BURROW_HALLWAY];

/// One cell of each room, at the same depth. Those past the last room are empty.
pub(crate) type Row = [Cell; limits::BURROW_ROOMS];

/// The rows that part 2 inserts.
const FOLD: [Row; 2] = [
    [Some(Kind::D), Some(Kind::C), Some(Kind::B), Some(Kind::A), None, None],
    [Some(Kind::D), Some(Kind::B), Some(Kind::A), Some(Kind::C), None, None],
];

/// A position. Each kind has as many members as a room has cells, and nobody stands above a door
/// or above an empty cell of a room.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Burrow {
    pub(crate) hallway: Hallway,
    /// The rooms, from the top row down.
    pub(crate) rows: SmallVec<[Row; 4]>,
    pub(crate) shape: Shape,
}

impl Burrow {
    /// A starting position from its amphipods, row by row.
    pub(crate) fn filled(shape: Shape, kinds: &[Kind]) -> Self {
        let row = |kinds: &[Kind]| array::from_fn(|room| kinds.get(room).copied());
        let rows = kinds.chunks_exact(shape.rooms()).map(row).collect();
        Self { hallway: Hallway::default(), rows, shape }
    }

    /// A starting position of the standard shape from its amphipods, row by row.
    pub(crate) fn from_kinds(kinds: &[Kind]) -> Self {
        Self::filled(Shape::STANDARD, kinds)
    }

    /// The goal of a shape.
    pub(crate) fn goal(shape: Shape, depth: usize) -> Self {
        let rows = smallvec![sorted_row(shape); depth];
        Self { hallway: Hallway::default(), rows, shape }
    }

    /// The goal of the standard shape.
    pub(crate) fn sorted(depth: usize) -> Self {
        Self::goal(Shape::STANDARD, depth)
    }

    /// The hallway's length and its doors.
    #[doc(hidden)]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The cells in each room.
    #[doc(hidden)]
    pub fn depth(&self) -> usize {
        self.rows.len()
    }

    /// Whether everybody is home.
    pub fn is_sorted(&self) -> bool {
        self.hallway == Hallway::default()
            && self.rows.iter().all(|row| *row == sorted_row(self.shape))
    }

    /// The position that a part solves, or `None` if this input has no such part.
    #[doc(hidden)]
    pub fn for_part(&self, part: Part) -> Option<Self> {
        let folds = self.shape == Shape::STANDARD && self.hallway.iter().all(Option::is_none);
        let (top, bottom) = match self.rows[..] {
            [top, bottom] if folds => (top, bottom),
            [top, a, b, bottom] if folds && [a, b] == FOLD => (top, bottom),
            _ => return (part == Part::One).then(|| self.clone()),
        };
        let rows = match part {
            Part::One => smallvec![top, bottom],
            Part::Two => smallvec![top, FOLD[0], FOLD[1], bottom],
        };
        Some(Self { rows, ..*self })
    }
}

/// A row with everybody at home.
fn sorted_row(shape: Shape) -> Row {
    Kind::ALL.map(|kind| (kind.home() < shape.rooms()).then_some(kind))
}

fn symbol(cell: Cell) -> char {
    cell.map_or('.', Kind::letter)
}

impl Hash for Burrow {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        // One write for each row, where the derived form makes two for each cell.
        let word = |cells: &[Cell]| {
            cells.iter().fold(0, |word, cell| word << 3 | cell.map_or(6, |kind| kind as u64))
        };
        hasher.write_u64(word(&self.hallway));
        for row in &self.rows {
            hasher.write_u32(word(row) as u32);
        }
    }
}

/// The diagram, as an input has it.
impl fmt::Display for Burrow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (shape, width) = (self.shape, self.shape.hallway() + 2);
        // Each line is drawn over a wall. Below the first room row, the wall shrinks to the rooms.
        let below = shape.door(0)..shape.door(shape.rooms() - 1) + 3;
        let mut text = Vec::with_capacity((width + 1) * (self.depth() + 3));
        for line in 0..self.depth() + 3 {
            let (start, wall) = (text.len(), if line <= 2 { 0..width } else { below.clone() });
            text.resize(start + wall.start, b' ');
            text.resize(start + wall.end, b'#');
            let mut draw = |(at, &cell): (usize, &Cell)| text[start + 1 + at] = symbol(cell) as u8;
            if line == 1 {
                (0..shape.hallway()).zip(&self.hallway).for_each(&mut draw);
            } else if let Some(row) = self.rows.get(line.wrapping_sub(2)) {
                shape.doors().zip(row).for_each(&mut draw);
            }
            text.push(b'\n');
        }
        f.write_str(str::from_utf8(&text).map_err(|_| fmt::Error)?)
    }
}
