//! Four bytes in one word.

use std::ops::{BitAnd, BitOr, Not};

/// One byte for each room, or for each kind: A in the lowest, D in the highest.
///
/// A byte is a set of stops, a count, or a flag that is all ones for true.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Quad(pub u32);

impl Quad {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(!0);

    /// The same byte for every room.
    #[inline(always)]
    pub const fn splat(byte: u8) -> Self {
        Self(byte as u32 * 0x0101_0101)
    }

    /// A byte for one room, and zero for the others.
    #[inline(always)]
    pub const fn only(room: usize, byte: u8) -> Self {
        Self((byte as u32) << (8 * room))
    }

    /// True for one room.
    #[inline(always)]
    pub const fn flag(room: usize) -> Self {
        Self::only(room, !0)
    }

    /// True for this room and those to its right.
    #[inline(always)]
    pub const fn from_room(room: usize) -> Self {
        Self(!0 << (8 * room))
    }

    #[inline(always)]
    pub const fn get(self, room: usize) -> u8 {
        (self.0 >> (8 * room)) as u8
    }

    /// The union of four sets that share no stop.
    #[inline(always)]
    pub const fn union(self) -> u8 {
        (self.0.wrapping_mul(0x0101_0101) >> 24) as u8
    }

    /// The stops that are in all four sets, in every byte.
    #[inline(always)]
    pub const fn intersection(self) -> Self {
        let halves = self.0 & self.0.rotate_right(16);
        Self(halves & halves.rotate_right(8))
    }

    /// True for each set that holds the stop.
    #[inline(always)]
    pub const fn holding(self, stop: usize) -> Self {
        Self(((self.0 >> stop) & 0x0101_0101).wrapping_mul(0xff))
    }

    /// True for each count that is at least `least`. Counts are below 128.
    #[inline(always)]
    pub const fn at_least(self, least: u8) -> Self {
        Self(self.0 + Self::splat(0x80 - least).0).holding(7)
    }

    /// The number of stops in all four sets.
    #[inline(always)]
    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    /// The number of true flags.
    #[inline(always)]
    pub const fn rooms(self) -> usize {
        self.len() as usize / 8
    }

    /// Removes one stop, from the `preferred` rooms if they have any. Returns `8 * room + stop`.
    #[inline(always)]
    pub fn pop(&mut self, preferred: Self) -> Option<usize> {
        let first = self.0 & preferred.0;
        let among = std::hint::select_unpredictable(first != 0, first, self.0);
        let bit = std::num::NonZeroU32::new(among)?.trailing_zeros();
        self.0 ^= 1 << bit;
        Some(bit as usize)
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
