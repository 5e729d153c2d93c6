//! The words of the puzzle: cells, moves, and what comes of a move.

use crate::Part;

/// One of the robot's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize), serde(rename_all = "kebab-case"))]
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
    /// All four, in the order of their 2-bit codes.
    #[doc(hidden)]
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    /// The move's character in an input.
    #[doc(hidden)]
    pub fn symbol(self) -> char {
        self.byte().into()
    }

    /// Chosen by its two bits rather than from a table, so that a loop of these is vectorised.
    #[inline(always)]
    pub(crate) fn byte(self) -> u8 {
        let pick = |even, odd| if self as u8 & 1 == 0 { even } else { odd };
        if self as u8 & 2 == 0 { pick(b'<', b'>') } else { pick(b'^', b'v') }
    }

    /// The change in a row-major offset.
    #[inline(always)]
    pub(crate) fn offset(self, stride: usize) -> isize {
        [-1, 1, -(stride as isize), stride as isize][self as usize]
    }
}

/// What came of one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize), serde(rename_all = "kebab-case"))]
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
    pub(crate) fn robot_moved(self) -> bool {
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Cell {
    /// `.`
    Floor,
    /// `#`
    Wall,
    /// `O`
    Box,
    /// `[`, the left half of a wide box.
    BoxLeft,
    /// `]`, the right half of a wide box.
    BoxRight,
}

impl Cell {
    /// The cell's character in an input.
    pub(crate) fn symbol(self) -> char {
        ['.', '#', 'O', '[', ']'][self as usize]
    }
}
