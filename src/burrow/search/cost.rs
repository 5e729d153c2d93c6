//! What the search minimises.

use std::array;

use crate::burrow::Kind;

/// The energy of some detours, halved, under one or two price lists.
///
/// The first list is the puzzle's. The second has the kinds' energies in reverse, which prices the
/// same moves in the mirror image of the burrow. The two burrows have the same dead ends, so a
/// census solves both in one search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cost<const N: usize>(pub [u32; N]);

impl<const N: usize> Cost<N> {
    pub const ZERO: Self = Self([0; N]);
    pub const INFINITE: Self = Self([u32::MAX; N]);

    /// The price of a pair of steps for each home, then for nobody.
    const PRICES: [[u32; N]; 5] = {
        let mut prices = [[0; N]; 5];
        let mut index = 0;
        while index < 4 * N {
            let (home, list) = (index % 4, index / 4);
            prices[home][list] = Kind::ALL[if list == 0 { home } else { 3 - home }].energy();
            index += 1;
        }
        prices
    };

    /// This cost, plus some pairs of steps by the kind of a home. Home 4 is nobody's.
    #[inline(always)]
    pub fn plus(self, pairs: u8, home: usize) -> Self {
        Self(array::from_fn(|list| self.0[list] + u32::from(pairs) * Self::PRICES[home][list]))
    }

    /// Whether this is lower under any price list.
    #[inline(always)]
    pub fn beats(self, other: Self) -> bool {
        (0..N).fold(false, |beats, list| beats | (self.0[list] < other.0[list]))
    }

    /// The lower under each price list.
    #[inline(always)]
    pub fn least(self, other: Self) -> Self {
        Self(array::from_fn(|list| self.0[list].min(other.0[list])))
    }
}
