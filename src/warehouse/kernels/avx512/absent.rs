//! Stands in for the AVX-512 kernel in a build without x86 code.

use crate::warehouse::board::Board;
use crate::warehouse::job::Job;
use crate::warehouse::observer::MoveObserver;

/// A kernel of which there is no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Avx512Lanes {}

impl Avx512Lanes {
    pub fn lanes(self) -> usize {
        match self {}
    }

    pub fn available() -> impl Iterator<Item = Self> {
        std::iter::empty()
    }

    pub fn fits(_: &Board) -> bool {
        false
    }

    pub fn play(self, _: &mut [&mut Job], _: usize, _: &mut impl MoveObserver) {
        match self {}
    }
}
