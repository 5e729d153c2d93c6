//! AVX-512: sixteen `u32` lanes, mask registers and a scatter. It needs only the foundation subset,
//! which every processor with AVX-512 has.

use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use super::avx2::Avx2;
use super::vector::{Gather, LANES, Mask, Vector};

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

    pub fn zero(self) -> Zmm {
        // SAFETY: `self` proves AVX-512F.
        Zmm(unsafe { _mm512_setzero_si512() })
    }
}

/// A register. Like [`Avx512`], from which it comes, it proves the instructions.
#[derive(Clone, Copy)]
pub(crate) struct Zmm(__m512i);

macro_rules! operators {
    ($($trait:ident $method:ident $intrinsic:ident,)*) => {$(
        impl $trait for Zmm {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: a `Zmm` proves AVX-512F.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        }

        impl $trait<u32> for Zmm {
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

// SAFETY: each method is the instruction that the trait describes.
unsafe impl Vector for Zmm {
    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `self` proves every feature that `kernel` enables.
        unsafe { kernel(work) }
    }

    #[inline(always)]
    fn load(self, lanes: &[u32; LANES]) -> Self {
        // SAFETY: `self` proves AVX-512F, and the array is 64 bytes.
        Self(unsafe { _mm512_loadu_si512(lanes.as_ptr().cast()) })
    }

    #[inline(always)]
    fn blend(mask: Mask, yes: Self, no: Self) -> Self {
        // SAFETY: a `Zmm` proves AVX-512F.
        Self(unsafe { _mm512_mask_blend_epi32(mask.0, no.0, yes.0) })
    }

    #[inline(always)]
    fn splat(self, value: u32) -> Self {
        // SAFETY: `self` proves AVX-512F.
        Self(unsafe { _mm512_set1_epi32(value as i32) })
    }

    #[inline(always)]
    fn lanes(&self) -> &[u32; LANES] {
        // SAFETY: both types are 64 bytes that may hold any bits, and a vector is more aligned.
        unsafe { &*(&raw const self.0).cast() }
    }

    #[inline(always)]
    fn lanes_mut(&mut self) -> &mut [u32; LANES] {
        // SAFETY: as in `lanes`.
        unsafe { &mut *(&raw mut self.0).cast() }
    }

    #[inline(always)]
    fn look_up(self, table: &[u32; 4]) -> Self {
        // SAFETY: `self` proves AVX-512F, and the table is 16 bytes.
        unsafe {
            let table = _mm512_broadcast_i32x4(_mm_loadu_si128(table.as_ptr().cast()));
            Self(_mm512_castps_si512(_mm512_permutevar_ps(_mm512_castsi512_ps(table), self.0)))
        }
    }

    #[inline(always)]
    fn bit(self) -> Self {
        // SAFETY: `self` proves AVX-512F.
        Self(unsafe { _mm512_rolv_epi32(self.splat(1).0, self.0) })
    }

    #[inline(always)]
    fn any(self) -> Mask {
        // SAFETY: `self` proves AVX-512F.
        Mask(unsafe { _mm512_test_epi32_mask(self.0, self.0) })
    }

    #[inline(always)]
    fn less(self, other: Self) -> Mask {
        // SAFETY: `self` proves AVX-512F.
        Mask(unsafe { _mm512_cmplt_epu32_mask(self.0, other.0) })
    }

    #[inline(always)]
    fn compress(self, mask: Mask) -> Self {
        // SAFETY: `self` proves AVX-512F.
        Self(unsafe { _mm512_mask_compress_epi32(self.0, mask.0, self.0) })
    }

    #[inline(always)]
    unsafe fn gather(&self, memory: &[u8], how: Gather) -> Self {
        debug_assert!(self.is_inside(memory, Mask(!0)), "a lane reads outside its memory");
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

    #[inline(always)]
    unsafe fn scatter(self, memory: &mut [u8], words: Self, mask: Mask) {
        debug_assert!(self.is_inside(memory, mask), "a lane writes outside its memory");
        // SAFETY: `self` proves AVX-512F, and the caller keeps those lanes inside `memory`.
        unsafe {
            _mm512_mask_i32scatter_epi32::<1>(memory.as_mut_ptr().cast(), mask.0, self.0, words.0)
        }
    }
}

impl Not for Zmm {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ !0
    }
}
