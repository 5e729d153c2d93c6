//! Four sets of stops in one word.
//!
//! ```text
//!  31       24 23       16 15        8 7         0
//! | room 3    | room 2    | room 1    | room 0    |
//! | - 6543210 | - 6543210 | - 6543210 | - 6543210 |    one bit for each stop
//! ```

use std::ops::{BitAnd, BitOr, Not};

use super::rooms::{EACH, Rooms};

/// A set of stops: bit `i` for stop `i`.
pub(super) type Stops = u8;

/// A set of stops for each room, or for the kind that lives in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Quad(pub u32);

/// A move that the search may choose: the top of a room goes to a stop. It is one bit of a
/// [`Quad`], and an index into tables of 32.
#[derive(Clone, Copy, Default)]
pub(super) struct Choice(u32);

impl Choice {
    #[inline(always)]
    pub const fn new(room: usize, stop: usize) -> Self {
        Self((room << 3 | stop) as u32)
    }

    /// The move of one bit of a [`Quad`], counted modulo 32.
    #[inline(always)]
    pub const fn of_bit(bit: u32) -> Self {
        Self(bit & 31)
    }

    #[inline(always)]
    pub const fn room(self) -> usize {
        self.index() >> 3
    }

    /// With the ends as stacks (see [`hallway`](super::hallway)).
    #[inline(always)]
    pub const fn stop(self) -> usize {
        self.index() & 7
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize & 31
    }
}

impl Quad {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(!0);

    /// The same stops for every room.
    #[inline(always)]
    pub const fn splat(stops: Stops) -> Self {
        Self(stops as u32 * EACH)
    }

    /// Some stops for one room, and none for the others.
    #[inline(always)]
    pub const fn only(room: usize, stops: Stops) -> Self {
        Self((stops as u32) << (8 * room))
    }

    /// With some more stops for one room.
    #[inline(always)]
    pub const fn with(self, room: usize, stops: Stops) -> Self {
        Self(self.0 | Self::only(room, stops).0)
    }

    /// With no stops but those of some rooms.
    #[inline(always)]
    pub const fn of(self, rooms: Rooms) -> Self {
        Self(self.0 & rooms.mask())
    }

    /// With every stop for some rooms.
    #[inline(always)]
    pub const fn filling(self, rooms: Rooms) -> Self {
        Self(self.0 | rooms.mask())
    }

    /// The union of four sets that share no stop.
    #[inline(always)]
    pub const fn union(self) -> Stops {
        (self.0.wrapping_mul(EACH) >> 24) as Stops
    }

    /// For every room, the stops that are in all four sets.
    #[inline(always)]
    pub const fn intersection(self) -> Self {
        let halves = self.0 & self.0.rotate_right(16);
        Self(halves & halves.rotate_right(8))
    }

    /// The rooms whose set holds a stop.
    #[inline(always)]
    pub const fn holding(self, stop: usize) -> Rooms {
        Rooms::with_bit(self.0, stop)
    }

    /// The number of stops in all four sets.
    #[inline(always)]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// Removes the first stop. If there is none, the result means nothing.
    #[inline(always)]
    pub const fn pop(&mut self) -> Choice {
        let first = Choice::of_bit(self.0.trailing_zeros());
        self.0 &= self.0.wrapping_sub(1);
        first
    }
}

impl BitAnd for Quad {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Quad {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Quad {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}
