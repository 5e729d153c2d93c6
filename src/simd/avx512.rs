//! AVX-512: sixteen `u32` lanes, mask registers and a scatter. It needs only the foundation subset,
//! which every processor with AVX-512 has.

use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use super::avx2::Avx2;

/// The lanes in a [`Vector`].
pub(crate) const LANES: usize = 16;

/// Proof that the processor has AVX-512F, and all that [`Avx2`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Avx512(Avx2);

#[target_feature(enable = "avx512f,avx2,bmi1,bmi2,popcnt")]
fn kernel<R>(work: impl FnOnce() -> R) -> R {
    work()
}

impl Avx512 {
    pub fn detect() -> Option<Self> {
        Avx2::detect().filter(|_| is_x86_feature_detected!("avx512f")).map(Self)
    }

    /// As [`Simd::enter`](super::Simd::enter).
    #[inline(always)]
    pub fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `self` proves every feature that `kernel` enables.
        unsafe { kernel(work) }
    }

    #[inline(always)]
    pub fn load(self, lanes: &[u32; LANES]) -> Vector {
        // SAFETY: `self` proves AVX-512F, and the array is 64 bytes.
        Vector(unsafe { _mm512_loadu_si512(lanes.as_ptr().cast()) })
    }

    #[inline(always)]
    pub fn splat(self, value: u32) -> Vector {
        self.load(&[value; LANES])
    }
}

/// How to read a word for each lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Gather {
    /// With the gather instruction.
    Hardware,
    /// With sixteen loads. That is faster on AMD, and on Intel processors whose microcode guards
    /// against the Downfall flaw.
    Loads,
}

/// A `u32` in each lane. Like [`Avx512`], from which it comes, it proves the instructions.
///
/// Arithmetic wraps, and a plain number on the right of an operator stands in every lane.
#[derive(Clone, Copy)]
pub(crate) struct Vector(__m512i);

/// A truth value in each lane: bit `i` for lane `i`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mask(pub u16);

macro_rules! operators {
    ($($trait:ident $method:ident $intrinsic:ident,)*) => {$(
        impl $trait for Vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: a `Vector` proves AVX-512F.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        }

        impl $trait<u32> for Vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: u32) -> Self {
                self.$method(self.splat(other))
            }
        }
    )*};
}

operators! {
    Add add _mm512_add_epi32,
    Sub sub _mm512_sub_epi32,
    BitAnd bitand _mm512_and_epi32,
    BitOr bitor _mm512_or_epi32,
    BitXor bitxor _mm512_xor_epi32,
    Shl shl _mm512_sllv_epi32,
    Shr shr _mm512_srlv_epi32,
}

impl Vector {
    /// Another vector, with one value in every lane.
    #[inline(always)]
    pub fn splat(self, value: u32) -> Self {
        // SAFETY: `self` proves AVX-512F.
        Self(unsafe { _mm512_set1_epi32(value as i32) })
    }

    #[inline(always)]
    pub fn lanes(&self) -> &[u32; LANES] {
        // SAFETY: both types are 64 bytes that may hold any bits, and a vector is more aligned.
        unsafe { &*(&raw const self.0).cast() }
    }

    #[inline(always)]
    pub fn lanes_mut(&mut self) -> &mut [u32; LANES] {
        // SAFETY: as in `lanes`.
        unsafe { &mut *(&raw mut self.0).cast() }
    }

    /// `table[self & 3]` in each lane.
    #[inline(always)]
    pub fn look_up(self, table: &[u32; 4]) -> Self {
        // SAFETY: `self` proves AVX-512F, and the table is 16 bytes.
        unsafe {
            let table = _mm512_broadcast_i32x4(_mm_loadu_si128(table.as_ptr().cast()));
            Self(_mm512_castps_si512(_mm512_permutevar_ps(_mm512_castsi512_ps(table), self.0)))
        }
    }

    /// Bit `self % 32` alone, in each lane.
    #[inline(always)]
    pub fn bit(self) -> Self {
        // SAFETY: `self` proves AVX-512F.
        Self(unsafe { _mm512_rolv_epi32(self.splat(1).0, self.0) })
    }

    /// Where any bit is set.
    #[inline(always)]
    pub fn any(self) -> Mask {
        // SAFETY: `self` proves AVX-512F.
        Mask(unsafe { _mm512_test_epi32_mask(self.0, self.0) })
    }

    #[inline(always)]
    pub fn less(self, other: Self) -> Mask {
        // SAFETY: `self` proves AVX-512F.
        Mask(unsafe { _mm512_cmplt_epu32_mask(self.0, other.0) })
    }

    /// The lanes where the mask is true, moved down to the lowest.
    #[inline(always)]
    pub fn compress(self, mask: Mask) -> Self {
        // SAFETY: `self` proves AVX-512F.
        Self(unsafe { _mm512_mask_compress_epi32(self.0, mask.0, self.0) })
    }

    /// Whether the lanes of a mask are offsets of whole words inside some memory.
    fn inside(self, memory: &[u8], mask: Mask) -> bool {
        let end = memory.len().min(i32::MAX as usize);
        (0..LANES).all(|lane| !mask.has(lane) || self.lanes()[lane] as usize + 4 <= end)
    }

    /// Reads the word at each lane's byte offset.
    ///
    /// # Safety
    ///
    /// In every lane, the four bytes are inside `memory`, and the offset is below 2<sup>31</sup>.
    #[inline(always)]
    pub unsafe fn gather(&self, memory: &[u8], how: Gather) -> Self {
        debug_assert!(self.inside(memory, Mask(!0)), "a lane reads outside its memory");
        // SAFETY: `self` proves AVX-512F, and the caller keeps every lane inside `memory`.
        unsafe {
            if how == Gather::Hardware {
                return Self(_mm512_i32gather_epi32::<1>(self.0, memory.as_ptr().cast()));
            }
            // The offsets are read as volatile so that they come from memory, at one operation
            // each. Taking them out of the register costs two, on the busiest port.
            let mut words = [0; LANES];
            for (word, offset) in words.iter_mut().zip(self.lanes()) {
                let offset = std::ptr::read_volatile(offset) as usize;
                *word = memory.as_ptr().add(offset).cast::<u32>().read_unaligned();
            }
            Self(_mm512_loadu_si512(words.as_ptr().cast()))
        }
    }

    /// Writes words at the byte offsets of the lanes where the mask is true.
    ///
    /// # Safety
    ///
    /// As for [`gather`](Self::gather), in those lanes.
    #[inline(always)]
    pub unsafe fn scatter(self, memory: &mut [u8], words: Self, mask: Mask) {
        debug_assert!(self.inside(memory, mask), "a lane writes outside its memory");
        // SAFETY: `self` proves AVX-512F, and the caller keeps those lanes inside `memory`.
        unsafe {
            _mm512_mask_i32scatter_epi32::<1>(memory.as_mut_ptr().cast(), mask.0, self.0, words.0)
        }
    }
}

impl Not for Vector {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ !0
    }
}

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
    pub fn select(self, yes: Vector, no: Vector) -> Vector {
        // SAFETY: a `Vector` proves AVX-512F.
        Vector(unsafe { _mm512_mask_blend_epi32(self.0, no.0, yes.0) })
    }

    /// The vector where the mask is true, zero elsewhere.
    #[inline(always)]
    pub fn keep(self, vector: Vector) -> Vector {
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
