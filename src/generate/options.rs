//! The settings of a series, as a user gives them.

use std::ops::RangeInclusive;

use super::{Burrows, Warehouses};
use crate::burrow::Shape;
use crate::{Error, ErrorKind, Puzzle, limits};

/// With the largest map, this many moves are still within the limit on an input.
const MOST_MOVES: usize = 50_000_000;

/// The settings of [`Warehouses`] and [`Burrows`] as a user gives them. Those two clamp a wrong
/// value, and this refuses it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the other fields are the series' methods of the same names")]
pub struct Options {
    pub seed: u64,
    pub hard: bool,
    pub size: Option<(usize, usize)>,
    pub boxes: Option<f64>,
    pub walls: Option<f64>,
    pub moves: Option<usize>,
    pub depth: Option<usize>,
    /// So many rooms, with a door at every second cell from cell 2.
    pub rooms: Option<usize>,
    /// The hallway cell above each room.
    pub doors: Option<Vec<usize>>,
    /// The cells in the hallway. By default it ends two past the last door.
    pub hallway: Option<usize>,
    pub solvable: bool,
    pub under_way: bool,
}

fn require(holds: bool, message: &str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::new(ErrorKind::BadOption, message)) }
}

fn within<T: PartialOrd + std::fmt::Display>(
    name: &str,
    value: Option<T>,
    range: RangeInclusive<T>,
) -> Result<(), Error> {
    let Some(value) = value else { return Ok(()) };
    let (least, most) = (range.start(), range.end());
    require(range.contains(&value), &format!("{name} is {value}; expected {least} to {most}"))
}

/// Applies a setting, if it was given.
fn given<S, T>(series: S, setting: Option<T>, apply: impl Fn(S, T) -> S) -> S {
    setting.into_iter().fold(series, apply)
}

impl Options {
    /// Whether any option for this puzzle alone was given.
    pub fn describes(&self, puzzle: Puzzle) -> bool {
        let shares = self.boxes.or(self.walls).is_some();
        let shape = self.rooms.or(self.hallway).is_some() || self.doors.is_some();
        match puzzle {
            Puzzle::Warehouse => shares || self.size.is_some() || self.moves.is_some(),
            Puzzle::Burrow => shape || self.depth.is_some() || self.solvable || self.under_way,
        }
    }

    /// Refuses options that are out of range, or do not go with each other or with a given puzzle.
    pub fn check(&self, puzzle: Option<Puzzle>) -> Result<(), Error> {
        let (width, height) = self.size.unzip();
        within("the width", width, 3..=limits::MAP_SIDE)?;
        within("the height", height, 3..=limits::MAP_SIDE)?;
        within("the share of boxes", self.boxes, 0.0..=1.0)?;
        within("the share of walls", self.walls, 0.0..=1.0)?;
        within("moves", self.moves, 0..=MOST_MOVES)?;
        within("depth", self.depth, 1..=limits::BURROW_DEPTH)?;
        let shares = self.boxes.unwrap_or(0.0) + self.walls.unwrap_or(0.0);
        require(shares <= 1.0, "boxes and walls add up to more than 1")?;
        let can_stop = self.shape()?.stops().next().is_some();
        require(can_stop || !self.under_way, "a game under way needs a cell that is not a door")?;
        let (other, message) = match puzzle {
            Some(Puzzle::Warehouse) => {
                (Puzzle::Burrow, "depth, rooms, doors, hallway, solvable and under-way")
            }
            Some(Puzzle::Burrow) => (Puzzle::Warehouse, "size, boxes, walls and moves"),
            None => return Ok(()),
        };
        require(!self.describes(other), &format!("the options {message} are for {other}s"))
    }

    fn shape(&self) -> Result<Shape, Error> {
        within("rooms", self.rooms, 2..=limits::BURROW_ROOMS)?;
        require(self.rooms.is_none() || self.doors.is_none(), "give rooms or doors, not both")?;
        let evenly = || (1..=self.rooms.unwrap_or(4)).map(|room| 2 * room).collect();
        let doors = self.doors.clone().unwrap_or_else(evenly);
        let roomy = doors.last().map_or(0, |&last| last.min(limits::BURROW_HALLWAY - 3) + 3);
        Shape::new(self.hallway.unwrap_or(roomy), &doors)
    }

    /// One input of the series that some [checked](Self::check) options describe.
    pub fn text(&self, puzzle: Puzzle, index: u64) -> String {
        if puzzle == Puzzle::Warehouse {
            let mut series = given(Warehouses::new(self.seed), self.moves, Warehouses::moves);
            series = given(series, self.size, |it, (width, height)| it.size(width, height));
            series = given(series, self.boxes, Warehouses::boxes);
            series = given(series, self.walls, Warehouses::walls);
            return if self.hard { series.hard() } else { series }.text(index);
        }
        let mut series = given(Burrows::new(self.seed), self.shape().ok(), Burrows::shape);
        series = given(series, self.depth, Burrows::depth);
        series = if self.solvable { series.solvable() } else { series };
        series = if self.under_way { series.under_way() } else { series };
        if self.hard { series.hard() } else { series }.text(index)
    }
}
