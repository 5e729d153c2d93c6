//! The rules of movement, cell by cell, for everything that is not the tuned search.

use super::{Burrow, Cell, Kind, STOPS, door};
use crate::{Error, ErrorKind};

/// A cell of a burrow. All numbers count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Place {
    /// A cell of the hallway.
    Hallway {
        /// From 0 on the left to 10 on the right.
        cell: usize,
    },
    /// A cell of a room.
    Room {
        /// From 0, the home of A, to 3, the home of D.
        room: usize,
        /// From 0, next to the hallway, downwards.
        level: usize,
    },
}

impl Place {
    /// The hallway cell at or above this place, and the steps up to it.
    fn exit(self) -> (usize, usize) {
        match self {
            Self::Hallway { cell } => (cell, 0),
            Self::Room { room, level } => (door(room), level + 1),
        }
    }
}

/// One amphipod's walk from one place to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Move {
    /// Who walks.
    pub kind: Kind,
    /// Where it starts.
    pub from: Place,
    /// Where it stops.
    pub to: Place,
}

impl Move {
    /// What the walk costs.
    pub fn energy(self) -> u32 {
        let ((start, up), (end, down)) = (self.from.exit(), self.to.exit());
        (up + start.abs_diff(end) + down) as u32 * self.kind.energy()
    }
}

impl Burrow {
    /// Who stands in a place, if anybody does.
    pub fn get(&self, place: Place) -> Option<Kind> {
        match place {
            Place::Hallway { cell } => *self.hallway.get(cell)?,
            Place::Room { room, level } => *self.rows.get(level)?.get(room)?,
        }
    }

    /// The moves that may be made now.
    pub fn legal_moves(&self) -> Vec<Move> {
        let straight = self.leaving().filter_map(|(kind, from)| self.homeward(kind, from));
        straight.chain(self.moves()).collect()
    }

    /// Makes a move.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::IllegalMove`] unless it is one of the [legal moves](Self::legal_moves).
    pub fn make(&mut self, step: Move) -> Result<(), Error> {
        if !self.legal_moves().contains(&step) {
            return Err(Error::new(ErrorKind::IllegalMove, "that move is not legal here"));
        }
        *self = self.after(step);
        Ok(())
    }

    fn cell_mut(&mut self, place: Place) -> &mut Cell {
        match place {
            Place::Hallway { cell } => &mut self.hallway[cell],
            Place::Room { room, level } => &mut self.rows[level][room],
        }
    }

    /// The position after a move.
    pub(crate) fn after(&self, step: Move) -> Self {
        let mut next = self.clone();
        *next.cell_mut(step.from) = None;
        *next.cell_mut(step.to) = Some(step.kind);
        next
    }

    /// Whether a room holds nobody of another kind.
    pub(crate) fn is_open(&self, room: usize) -> bool {
        self.rows.iter().filter_map(|row| row[room]).all(|kind| kind.home() == room)
    }

    /// The uppermost amphipod of a room.
    pub(crate) fn top(&self, room: usize) -> Option<(Kind, Place)> {
        let at = |level: usize| Some((self.rows[level][room]?, Place::Room { room, level }));
        (0..self.depth()).find_map(at)
    }

    /// The deepest empty cell of a room.
    pub(crate) fn vacancy(&self, room: usize) -> Option<Place> {
        let level = self.rows.iter().rposition(|row| row[room].is_none())?;
        Some(Place::Room { room, level })
    }

    /// The move, if nobody in the hallway stands in its way or at its end.
    pub(crate) fn walk(&self, kind: Kind, from: Place, to: Place) -> Option<Move> {
        let (start, end) = (from.exit().0, to.exit().0);
        let mut way = start.min(end)..=start.max(end);
        way.all(|cell| cell == start || self.hallway[cell].is_none()).then_some(Move {
            kind,
            from,
            to,
        })
    }

    /// The move that takes an amphipod home, if it may go now.
    pub(crate) fn homeward(&self, kind: Kind, from: Place) -> Option<Move> {
        let to = self.vacancy(kind.home()).filter(|_| self.is_open(kind.home()))?;
        self.walk(kind, from, to)
    }

    /// Those who stand in the hallway.
    pub(crate) fn parked(&self) -> impl Iterator<Item = (Kind, Place)> {
        STOPS.into_iter().filter_map(|cell| Some((self.hallway[cell]?, Place::Hallway { cell })))
    }

    /// The uppermost amphipod of each room that holds a stranger.
    pub(crate) fn leaving(&self) -> impl Iterator<Item = (Kind, Place)> {
        (0..4).filter(|&room| !self.is_open(room)).filter_map(|room| self.top(room))
    }

    /// Every move from the hallway to a room, then every move from a room to the hallway.
    ///
    /// A walk from room to room passes a stop, so it is two of these moves at the same cost.
    pub(crate) fn moves(&self) -> impl Iterator<Item = Move> {
        let home = self.parked().filter_map(|(kind, from)| self.homeward(kind, from));
        let out = self.leaving().flat_map(move |(kind, from)| {
            STOPS.into_iter().filter_map(move |cell| self.walk(kind, from, Place::Hallway { cell }))
        });
        home.chain(out)
    }
}
