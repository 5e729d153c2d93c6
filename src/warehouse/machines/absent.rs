//! Stands in for the AVX-512 kernel in a build without x86 code.

use super::board::Board;
use super::schedule::Job;
use crate::observer::Observer;

/// A kernel of which there is no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Machines {}

impl Machines {
    pub fn lanes(self) -> usize {
        match self {}
    }

    pub fn available() -> impl Iterator<Item = Self> {
        std::iter::empty()
    }

    pub fn fits(_: &Board) -> bool {
        false
    }

    pub fn play(self, _: &mut [&mut Job], _: usize, _: &mut impl Observer) {
        match self {}
    }
}
