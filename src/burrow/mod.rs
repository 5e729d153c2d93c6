//! Amphipod: bring four kinds of amphipod home to their rooms with the least energy.
//!
//! ```text
//! #############
//! #...........#      hallway cells 0 to 10
//! ###B#C#B#D###      rooms under cells 2, 4, 6 and 8,
//!   #A#D#C#A#        the homes of A, B, C and D
//!   #########
//! ```
//!
//! A [`Burrow`] is a position.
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
pub(crate) mod generate;
pub(crate) mod observer;
pub(crate) mod parse;
pub(crate) mod rules;
pub(crate) mod search;
#[cfg(test)]
mod tests;

use std::fmt;
use std::hash::{Hash, Hasher};

use smallvec::{SmallVec, smallvec};

pub use self::rules::{Move, Place};
use crate::Part;

/// The cells of the hallway.
pub(crate) const HALLWAY: usize = 11;

/// The hallway cells where an amphipod may stop: all but the doors.
pub(crate) const STOPS: [usize; 7] = [0, 1, 3, 5, 7, 9, 10];

/// The hallway cell above a room.
pub(crate) const fn door(room: usize) -> usize {
    2 + 2 * room
}

/// A kind of amphipod.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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
}

impl Kind {
    pub(crate) const ALL: [Self; 4] = [Self::A, Self::B, Self::C, Self::D];

    /// The number of this kind's own room.
    pub const fn home(self) -> usize {
        self as usize
    }

    /// The energy of one step.
    pub(crate) const fn energy(self) -> u32 {
        [1, 10, 100, 1000][self as usize]
    }

    /// Its letter in a diagram.
    pub fn letter(self) -> char {
        char::from(b'A' + self as u8)
    }
}

/// A cell, and who stands in it.
pub(crate) type Cell = Option<Kind>;

/// One cell of each room, at the same depth.
pub(crate) type Row = [Cell; 4];

/// Everybody at home.
const SORTED: Row = [Some(Kind::A), Some(Kind::B), Some(Kind::C), Some(Kind::D)];

/// The rows that part 2 inserts.
const FOLD: [Row; 2] = [
    [Some(Kind::D), Some(Kind::C), Some(Kind::B), Some(Kind::A)],
    [Some(Kind::D), Some(Kind::B), Some(Kind::A), Some(Kind::C)],
];

/// A position. Each kind has as many members as a room has cells, and nobody stands above a door
/// or above an empty cell of a room.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Burrow {
    pub(crate) hallway: [Cell; HALLWAY],
    /// The rooms, from the top row down.
    pub(crate) rows: SmallVec<[Row; 4]>,
}

impl Burrow {
    /// A starting position from its amphipods, row by row.
    pub(crate) fn from_kinds(kinds: &[Kind]) -> Self {
        let rows = kinds.as_chunks().0.iter().map(|row: &[Kind; 4]| row.map(Some)).collect();
        Self { hallway: [None; HALLWAY], rows }
    }

    /// The goal.
    pub(crate) fn sorted(depth: usize) -> Self {
        Self { hallway: [None; HALLWAY], rows: smallvec![SORTED; depth] }
    }

    /// The cells in each room.
    pub fn depth(&self) -> usize {
        self.rows.len()
    }

    /// Whether everybody is home.
    pub fn is_sorted(&self) -> bool {
        self.rows.iter().all(|row| *row == SORTED)
    }

    /// The position that a part solves, or `None` if this input has no such part.
    pub fn for_part(&self, part: Part) -> Option<Self> {
        let at_start = self.hallway.iter().all(Option::is_none);
        let (top, bottom) = match self.rows[..] {
            [top, bottom] if at_start => (top, bottom),
            [top, a, b, bottom] if at_start && [a, b] == FOLD => (top, bottom),
            _ => return (part == Part::One).then(|| self.clone()),
        };
        let rows = match part {
            Part::One => smallvec![top, bottom],
            Part::Two => smallvec![top, FOLD[0], FOLD[1], bottom],
        };
        Some(Self { hallway: self.hallway, rows })
    }
}

fn symbol(cell: Cell) -> char {
    cell.map_or('.', Kind::letter)
}

impl Hash for Burrow {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        // One write for each row, where the derived form makes two for each cell.
        hasher.write(&self.hallway.map(|cell| symbol(cell) as u8));
        for row in &self.rows {
            hasher.write(&row.map(|cell| symbol(cell) as u8));
        }
    }
}

/// The diagram, as an input has it.
impl fmt::Display for Burrow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hallway: String = self.hallway.map(symbol).iter().collect();
        writeln!(f, "#############\n#{hallway}#")?;
        for (level, row) in self.rows.iter().enumerate() {
            let [a, b, c, d] = row.map(symbol);
            let (left, right) = if level == 0 { ("##", "##") } else { ("  ", "") };
            writeln!(f, "{left}#{a}#{b}#{c}#{d}#{right}")?;
        }
        writeln!(f, "  #########")
    }
}
