//! A flag or a count for each of the four rooms, in one word.
//!
//! Room 0 has the lowest byte and room 3 the highest, as in a [`Quad`](super::quad::Quad), so that
//! one instruction combines the two.

use std::ops::{BitAnd, BitOr};

/// The lowest bit of each byte.
pub(super) const EACH: u32 = 0x0101_0101;

/// A set of rooms, or of the kinds that live in them. The byte of a member is all ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rooms(u32);

impl Rooms {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(!0);

    #[inline(always)]
    pub const fn only(room: usize) -> Self {
        Self(0xff << (8 * room))
    }

    /// This room and those to its right.
    #[inline(always)]
    pub const fn starting_at(room: usize) -> Self {
        Self(!0 << (8 * room))
    }

    /// The rooms whose byte of a word has a given bit.
    #[inline(always)]
    pub const fn with_bit(bytes: u32, bit: usize) -> Self {
        Self((bytes >> bit & EACH).wrapping_mul(0xff))
    }

    #[inline(always)]
    pub const fn with(self, room: usize) -> Self {
        Self(self.0 | Self::only(room).0)
    }

    #[inline(always)]
    pub const fn others(self) -> Self {
        Self(!self.0)
    }

    #[inline(always)]
    pub const fn contains(self, room: usize) -> bool {
        (self.0 >> (8 * room)) as u8 != 0
    }

    #[inline(always)]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize / 8
    }

    /// The bytes of the members.
    #[inline(always)]
    pub const fn mask(self) -> u32 {
        self.0
    }
}

impl BitAnd for Rooms {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Rooms {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// For each room, a number of amphipods below 128.
#[derive(Clone, Copy)]
pub(super) struct Headcount(pub u32);

impl Headcount {
    pub const NOBODY: Self = Self(0);

    /// One in a room, and nobody elsewhere.
    #[inline(always)]
    pub const fn one(room: usize) -> Self {
        Self(1 << (8 * room))
    }

    #[inline(always)]
    pub const fn get(self, room: usize) -> usize {
        (self.0 >> (8 * room)) as u8 as usize
    }

    #[inline(always)]
    pub const fn any_in(self, rooms: Rooms) -> bool {
        self.0 & rooms.mask() != 0
    }

    /// The rooms that have more than in another count. The sum carries into the top bit of just
    /// those.
    #[inline(always)]
    pub const fn above(self, other: Self) -> Rooms {
        Rooms::with_bit(self.0 + 0x7f * EACH - other.0, 7)
    }
}
