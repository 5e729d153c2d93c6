//! Sixteen `u32` lanes with masks, gathers and scatters: what AVX-512 offers a kernel.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

/// The lanes in a [`Vector`].
pub(crate) const LANES: usize = 16;

/// How to read a word for each lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gather {
    /// With the gather instruction.
    Hardware,
    /// With sixteen loads. That is faster on AMD, and on Intel processors whose microcode guards
    /// against the Downfall flaw.
    Loads,
}

/// A `u32` in each lane. Having one proves that the processor can work on it.
///
/// Arithmetic wraps, a shift by 32 or more gives zero, and a plain number on the right of an
/// operator stands in every lane.
///
/// # Safety
///
/// Every operation does exactly what it says, since kernels compute unchecked offsets with them.
pub(crate) unsafe trait Vector:
    Copy
    + Not<Output = Self>
    + Add<Output = Self>
    + Add<u32, Output = Self>
    + Sub<Output = Self>
    + Sub<u32, Output = Self>
    + BitAnd<Output = Self>
    + BitAnd<u32, Output = Self>
    + BitOr<Output = Self>
    + BitOr<u32, Output = Self>
    + BitXor<Output = Self>
    + BitXor<u32, Output = Self>
    + Shl<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<Output = Self>
    + Shr<u32, Output = Self>
{
    /// As [`Simd::enter`](super::Simd::enter).
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

    /// Another vector, with these lanes.
    fn load(self, lanes: &[u32; LANES]) -> Self;

    /// Another vector, with one value in every lane.
    fn splat(self, value: u32) -> Self;

    fn lanes(&self) -> &[u32; LANES];

    fn lanes_mut(&mut self) -> &mut [u32; LANES];

    /// `yes` where the mask is true, and `no` elsewhere.
    fn blend(mask: Mask, yes: Self, no: Self) -> Self;

    /// `table[self & 3]` in each lane.
    fn look_up(self, table: &[u32; 4]) -> Self;

    /// Bit `self % 32` alone, in each lane.
    fn bit(self) -> Self;

    /// Where any bit is set.
    fn any(self) -> Mask;

    fn less(self, other: Self) -> Mask;

    /// The lanes where the mask is true, moved down to the lowest. The rest stay as they were.
    fn compress(self, mask: Mask) -> Self;

    /// Whether the lanes of a mask are offsets of whole words inside some memory.
    fn is_inside(self, memory: &[u8], mask: Mask) -> bool {
        let end = memory.len().min(i32::MAX as usize) as u64;
        (0..LANES).all(|lane| !mask.has(lane) || u64::from(self.lanes()[lane]) + 4 <= end)
    }

    /// Reads the word at each lane's byte offset.
    ///
    /// # Safety
    ///
    /// Every lane [is inside](Self::is_inside) `memory`.
    unsafe fn gather(&self, memory: &[u8], how: Gather) -> Self;

    /// Writes words at the byte offsets of the lanes where the mask is true.
    ///
    /// # Safety
    ///
    /// Those lanes [are inside](Self::is_inside) `memory`.
    unsafe fn scatter(self, memory: &mut [u8], words: Self, mask: Mask);
}

/// A truth value in each lane: bit `i` for lane `i`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mask(pub u16);

impl Mask {
    /// True in the lowest `count` lanes.
    #[inline(always)]
    pub fn first(count: usize) -> Self {
        Self(((1u32 << count.min(LANES)) - 1) as u16)
    }

    #[inline(always)]
    pub fn has(self, lane: usize) -> bool {
        self.0 >> lane & 1 != 0
    }

    #[inline(always)]
    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    #[inline(always)]
    pub fn select<V: Vector>(self, yes: V, no: V) -> V {
        V::blend(self, yes, no)
    }

    /// The vector where the mask is true, zero elsewhere.
    #[inline(always)]
    pub fn keep<V: Vector>(self, vector: V) -> V {
        self.select(vector, vector.splat(0))
    }
}

macro_rules! mask_operators {
    ($($trait:ident $method:ident,)*) => {$(
        impl $trait for Mask {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )*};
}

mask_operators! {
    BitAnd bitand,
    BitOr bitor,
    BitXor bitxor,
}

impl Not for Mask {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}
