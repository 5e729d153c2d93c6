//! The ground plan of a burrow: how long its hallway is, and where the doors are.

use std::iter;

use crate::{Error, ErrorKind, limits};

/// The length of a burrow's hallway and the places of its doors. Hallway cells count from 0 on the
/// left, and so do rooms.
///
/// ```
/// use amphibox::burrow::Shape;
///
/// let shape = Shape::new(7, &[2, 4])?;
/// assert_eq!((shape.hallway(), shape.rooms()), (7, 2));
/// assert!(Shape::STANDARD.doors().eq([2, 4, 6, 8]));
/// # Ok::<(), amphibox::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    /// A bit for each hallway cell that is above a room.
    doors: u16,
    /// A bit for each other hallway cell.
    stops: u16,
}

impl Shape {
    /// The puzzle's own: four rooms under cells 2, 4, 6 and 8 of 11.
    pub const STANDARD: Self = Self { doors: 0b001_0101_0100, stops: 0b110_1010_1011 };

    /// A hallway of so many cells, with a room under each of `doors`.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::TooLarge`] past [`limits::BURROW_HALLWAY`] or [`limits::BURROW_ROOMS`], and
    /// [`ErrorKind::BadShape`] unless there are at least two doors, inside the hallway and from
    /// left to right.
    pub fn new(hallway: usize, doors: &[usize]) -> Result<Self, Error> {
        let too_large = |what: &str, found: usize, limit: usize| {
            let message = format!("the burrow has {found} {what}, past the limit of {limit}");
            Err(Error::new(ErrorKind::TooLarge, message))
        };
        if doors.len() > limits::BURROW_ROOMS {
            return too_large("rooms", doors.len(), limits::BURROW_ROOMS);
        }
        if hallway > limits::BURROW_HALLWAY {
            return too_large("hallway cells", hallway, limits::BURROW_HALLWAY);
        }
        let fault = match doors {
            [] | [_] => "a burrow needs at least two rooms".into(),
            _ if !doors.is_sorted_by(|a, b| a < b) => "the doors must go from left to right".into(),
            [.., last] if *last >= hallway => {
                format!("a door at cell {last} is outside a hallway of {hallway} cells")
            }
            _ => {
                let doors = doors.iter().fold(0, |bits, door| bits | 1 << door);
                return Ok(Self { doors, stops: ((1 << hallway) - 1) & !doors });
            }
        };
        Err(Error::new(ErrorKind::BadShape, fault))
    }

    /// The number of cells in the hallway.
    pub fn hallway(self) -> usize {
        (self.doors | self.stops).trailing_ones() as usize
    }

    /// The number of rooms, and of kinds of amphipod.
    pub fn rooms(self) -> usize {
        self.doors.count_ones() as usize
    }

    /// The hallway cell above each room.
    pub fn doors(self) -> impl Iterator<Item = usize> + Clone {
        ones(self.doors)
    }

    /// The hallway cells where an amphipod may stop: all but the doors.
    pub(crate) fn stops(self) -> impl Iterator<Item = usize> + Clone {
        ones(self.stops)
    }

    /// The hallway cell above one of the rooms.
    pub(crate) fn door(self, room: usize) -> usize {
        debug_assert!(room < self.rooms());
        (0..room).fold(self.doors, |doors, _| doors & (doors - 1)).trailing_zeros() as usize
    }

    pub(crate) fn is_door(self, cell: usize) -> bool {
        cell < limits::BURROW_HALLWAY && self.doors >> cell & 1 == 1
    }

    /// Whether some door is right next to another.
    pub(crate) fn has_adjacent_doors(self) -> bool {
        self.doors & self.doors >> 1 != 0
    }
}

/// The places of the set bits, lowest first.
fn ones(mut bits: u16) -> impl Iterator<Item = usize> + Clone {
    iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}
