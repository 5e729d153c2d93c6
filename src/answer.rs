//! What solving an input gives.

use std::fmt;
use std::str::FromStr;

use strum_macros::{Display, IntoStaticStr};

use crate::error::{Error, by_name};

/// Which puzzle an input holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, IntoStaticStr)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize), serde(rename_all = "kebab-case"))]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Puzzle {
    /// Warehouse Woes: Advent of Code 2024, day 15.
    Warehouse,
    /// Amphipod: Advent of Code 2021, day 23.
    Burrow,
}

impl Puzzle {
    /// Every puzzle.
    #[doc(hidden)]
    pub const ALL: &[Self] = &[Self::Warehouse, Self::Burrow];

    /// The puzzle's name in the program's output: `warehouse` or `burrow`.
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// From its [name](Puzzle::name).
///
/// ```
/// assert_eq!("burrow".parse(), Ok(amphibox::Puzzle::Burrow));
/// ```
impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        by_name(text, Self::ALL, Self::name)
    }
}

/// One of a puzzle's two parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize), serde(rename_all = "kebab-case"))]
pub enum Part {
    /// The input as it is given.
    One,
    /// The warehouse made twice as wide, or the burrow unfolded.
    Two,
}

impl Part {
    /// Both, in order.
    #[doc(hidden)]
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];

    pub(crate) fn index(self) -> usize {
        self as usize
    }

    /// As people count it: 1 or 2.
    #[doc(hidden)]
    pub fn number(self) -> usize {
        self.index() + 1
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "part {}", self.number())
    }
}

/// From `1` or `2`, or as it is displayed.
///
/// ```
/// assert_eq!("2".parse(), Ok(amphibox::Part::Two));
/// assert_eq!("part 1".parse(), Ok(amphibox::Part::One));
/// ```
impl FromStr for Part {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let number = text.strip_prefix("part ").unwrap_or(text);
        by_name(number, &Self::BOTH, |part| ["1", "2"][part.index()])
    }
}

/// The result of one part.
///
/// ```
/// use amphibox::Answer;
///
/// // D and A stand in each other's way.
/// let stuck = "#############\n#...D.A.....#\n###.#B#C#.###\n  #########\n";
/// let solution = amphibox::solve(stuck)?;
/// assert_eq!(solution.part1, Some(Answer::Unsolvable));
/// assert_eq!(solution.part2, Some(Answer::NotApplicable));
/// # Ok::<(), amphibox::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Answer {
    /// The warehouse's score, or the burrow's least energy.
    Value(u64),
    /// No legal sequence of moves brings every amphipod home.
    Unsolvable,
    /// The input has no such part, as a map that is already wide has no part 1.
    NotApplicable,
}

impl Answer {
    /// The number, if there is one.
    pub fn value(self) -> Option<u64> {
        match self {
            Self::Value(value) => Some(value),
            _ => None,
        }
    }

    /// Why there is no number, as the program's output spells it.
    #[doc(hidden)]
    pub fn reason(self) -> Option<&'static str> {
        match self {
            Self::Value(_) => None,
            Self::Unsolvable => Some("unsolvable"),
            Self::NotApplicable => Some("not-applicable"),
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value(value) => value.fmt(f),
            _ => f.pad(self.reason().unwrap_or_default()),
        }
    }
}

/// The answers to one input. A part that was not asked for is `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
#[non_exhaustive]
pub struct Solution {
    /// The puzzle, told from the input's content.
    pub puzzle: Puzzle,
    /// The answer to part 1.
    pub part1: Option<Answer>,
    /// The answer to part 2.
    pub part2: Option<Answer>,
}

impl Solution {
    pub(crate) fn new(puzzle: Puzzle, [part1, part2]: [Option<Answer>; 2]) -> Self {
        Self { puzzle, part1, part2 }
    }

    /// The answer to one part, if it was asked for.
    #[doc(hidden)]
    pub fn part(&self, part: Part) -> Option<Answer> {
        [self.part1, self.part2][part.index()]
    }
}
