//! Whether a trace has a board for each move, and the first board that differs at its own place.
//!
//! The number of boards shows that. So does the robot: however wrong a solver is about walls and
//! boxes, each arrow sends its robot the same way every time, or nowhere.

use std::cmp::{Ordering, Reverse};

use super::boards::Drawn;
use crate::explain::closeup::{Spot, ahead};
use crate::warehouse::Direction;

/// From the boards before a board, its place: the moves before it.
type Place = fn(usize) -> usize;

/// The ways to print at each move, the least likely first: before and after it, after it with the
/// start twice, after it with no start, and after it with the start.
pub(super) const PLACES: [Place; 4] =
    [|board| board.div_ceil(2), |board| board.saturating_sub(1), |board| board + 1, |board| board];

/// The first board that is not the right one for its place.
pub(super) struct Differing {
    pub drawn: Drawn,
    pub place: usize,
    /// How often the board changed before it.
    pub changes: usize,
}

/// How a trace fits one way to print.
#[derive(Default)]
pub(super) struct Pace {
    /// The place of the last board, not counting those of a second run.
    pub last_place: usize,
    pub has_ended: bool,
    pub differing: Option<Differing>,
    /// The robot's steps since that board.
    pub steps: usize,
    /// How often the robot went another way than its move says, or than that arrow last sent it.
    pub strays: usize,
    ways: [Option<[Ordering; 2]>; 4],
}

impl Pace {
    /// Counts a step of the robot, and the move that stands at its place, if one does.
    pub fn step(&mut self, (from, to): (Spot, Spot), arrow: Option<Direction>) {
        let way = |to: Spot| [to.0.cmp(&from.0), to.1.cmp(&from.1)];
        let usual = |it| self.ways[it as usize].replace(way(to)).unwrap_or(way(ahead(from, it)));
        self.strays += usize::from(arrow.map(usual) != Some(way(to)));
        let is_one_cell = arrow.is_some_and(|arrow| ahead(from, arrow) == to);
        self.steps += usize::from(is_one_cell && self.differing.is_some());
    }

    /// Whether the boards are enough for the moves. The last may be missing, or come twice.
    pub fn fits(&self, boards: usize, moves: usize) -> bool {
        boards >= moves && self.last_place.abs_diff(moves) <= 1
    }

    /// Whether the robot strays no more than one that has two arrows mixed up.
    pub fn is_steady(&self) -> bool {
        self.strays <= 2
    }

    /// The greater this is, the likelier the way to print. One right change may be chance.
    pub fn rank(&self, boards: usize, moves: usize) -> impl Ord + use<> {
        let held = self.differing.as_ref().map_or(usize::MAX, |board| board.changes.max(1));
        let (fits, is_exact) = (self.fits(boards, moves), self.last_place == moves);
        (self.strays == 0, fits, self.is_steady(), held, Reverse(self.strays), is_exact)
    }
}
