//! Stands in for AVX2 in a build without x86 code.

use super::operations::{Block, Simd};

/// A proof of which there is no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Avx2 {}

impl Avx2 {
    pub fn detect() -> Option<Self> {
        None
    }
}

// SAFETY: there is no value to call a method on.
unsafe impl Simd for Avx2 {
    fn enter<R>(self, _: impl FnOnce() -> R) -> R {
        match self {}
    }

    fn bytes_equal(self, _: &Block, _: u8) -> u32 {
        match self {}
    }

    fn bytes_with(self, _: &Block, _: u8) -> u32 {
        match self {}
    }

    fn decode_moves(self, _: &Block) -> (u64, usize) {
        match self {}
    }

    fn sums_without(self, _: u32, _: [&[u32; 8]; 4], _: [u32; 2], _: u32) -> u32 {
        match self {}
    }
}
