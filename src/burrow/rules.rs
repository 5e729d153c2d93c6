//! The rules of movement, cell by cell, for everything that is not the tuned search.

use super::{Burrow, Cell, Kind, Shape};
use crate::{Error, ErrorKind};

/// A cell of a burrow. All numbers count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Place {
    /// A cell of the hallway.
    Hallway {
        /// From the left. The standard hallway has cells 0 to 10.
        cell: usize,
    },
    /// A cell of a room.
    Room {
        /// From the left: 0 is the home of A.
        room: usize,
        /// From 0, next to the hallway, downwards.
        level: usize,
    },
}

impl Place {
    /// The hallway cell at or above this place, and the steps up to it.
    pub(crate) fn exit(self, shape: Shape) -> (usize, usize) {
        match self {
            Self::Hallway { cell } => (cell, 0),
            Self::Room { room, level } => (shape.door(room), level + 1),
        }
    }
}

/// One amphipod's walk from one place to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
#[non_exhaustive]
pub struct Move {
    /// Who walks.
    pub kind: Kind,
    /// Where it starts.
    pub from: Place,
    /// Where it stops.
    pub to: Place,
    energy: u32,
}

impl Move {
    /// What the walk costs.
    pub fn energy(self) -> u32 {
        self.energy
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

    /// The moves that may be made now. Two kinds that never help are left out: an amphipod does
    /// not leave a room that holds only its own kind, and it walks to the far end of its room.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.straight_home().chain(self.home_from_hallway()).chain(self.out_to_hallway()).collect()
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

    pub(crate) fn cell_mut(&mut self, place: Place) -> &mut Cell {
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

    /// The cells of a room that are above those who need never move.
    pub(crate) fn unsettled(&self, room: usize) -> usize {
        self.rows.iter().rposition(|row| row[room] != Some(Kind::ALL[room])).map_or(0, |at| at + 1)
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
    #[inline]
    pub(crate) fn walk(&self, kind: Kind, from: Place, to: Place) -> Option<Move> {
        let ((start, up), (end, down)) = (from.exit(self.shape), to.exit(self.shape));
        let mut way = start.min(end)..=start.max(end);
        way.all(|cell| cell == start || self.hallway[cell].is_none()).then(|| Move {
            kind,
            from,
            to,
            energy: kind.cost(up + start.abs_diff(end) + down),
        })
    }

    /// The move that takes an amphipod home, if it may go now.
    #[inline]
    pub(crate) fn homeward(&self, kind: Kind, from: Place) -> Option<Move> {
        let to = self.vacancy(kind.home()).filter(|_| self.is_open(kind.home()))?;
        self.walk(kind, from, to)
    }

    /// Those who stand in the hallway.
    pub(crate) fn parked(&self) -> impl Iterator<Item = (Kind, Place)> {
        self.shape.stops().filter_map(|cell| Some((self.hallway[cell]?, Place::Hallway { cell })))
    }

    /// The uppermost amphipod of each room that holds a stranger.
    pub(crate) fn leaving(&self) -> impl Iterator<Item = (Kind, Place)> {
        (0..self.shape.rooms())
            .filter(|&room| !self.is_open(room))
            .filter_map(|room| self.top(room))
    }

    /// Every move from the hallway to a room.
    pub(crate) fn home_from_hallway(&self) -> impl Iterator<Item = Move> {
        self.parked().filter_map(|(kind, from)| self.homeward(kind, from))
    }

    /// Every move from a room to the hallway.
    fn out_to_hallway(&self) -> impl Iterator<Item = Move> {
        self.leaving().flat_map(move |(kind, from)| {
            self.shape
                .stops()
                .filter_map(move |cell| self.walk(kind, from, Place::Hallway { cell }))
        })
    }

    /// Every move from one room to another.
    pub(crate) fn straight_home(&self) -> impl Iterator<Item = Move> {
        self.leaving().filter_map(|(kind, from)| self.homeward(kind, from))
    }

    /// The moves that a search must try.
    ///
    /// Unless some doors are adjacent, a walk from room to room passes a stop, so it is two other
    /// moves at the same cost.
    #[inline]
    pub(crate) fn moves(&self) -> impl Iterator<Item = Move> {
        let straight = self.shape.has_adjacent_doors().then(|| self.straight_home());
        self.home_from_hallway().chain(self.out_to_hallway()).chain(straight.into_iter().flatten())
    }
}
