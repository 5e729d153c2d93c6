//! AVX-512: sixteen lanes, mask registers and a masked scatter. It needs only the foundation
//! subset, which every processor with AVX-512 has.

use std::arch::x86_64::*;

use super::avx2::Avx2;
use super::{Block, MAX_LANES, Simd, check_offsets};

/// Proof that the processor has AVX-512F, and all that [`Avx2`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Avx512(Avx2);

impl Avx512 {
    pub fn detect() -> Option<Self> {
        Avx2::detect().filter(|_| is_x86_feature_detected!("avx512f")).map(Self)
    }
}

#[target_feature(enable = "avx512f,avx2,bmi1,bmi2,popcnt")]
fn kernel<R>(work: impl FnOnce() -> R) -> R {
    work()
}

impl Simd for Avx512 {
    const LANES: usize = 16;
    const GROUPS: usize = 2;

    type Vector = __m512i;
    type Mask = __mmask16;

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `self` proves every feature that `kernel` enables.
        unsafe { kernel(work) }
    }

    #[inline(always)]
    fn bytes_equal(self, block: &Block, byte: u8) -> u32 {
        self.0.bytes_equal(block, byte)
    }

    #[inline(always)]
    fn decode_moves(self, block: &Block) -> (u64, usize) {
        self.0.decode_moves(block)
    }

    #[inline(always)]
    fn sums_clear(self, a: &[u64; 8], b: &[u64; 8], flags: u64) -> u8 {
        // SAFETY: `self` proves AVX-512F, and each array is 64 bytes.
        unsafe {
            let a = _mm512_loadu_si512(a.as_ptr().cast());
            let b = _mm512_loadu_si512(b.as_ptr().cast());
            _mm512_testn_epi64_mask(_mm512_add_epi64(a, b), _mm512_set1_epi64(flags as i64))
        }
    }

    #[inline(always)]
    fn load(self, values: &[u32; MAX_LANES]) -> __m512i {
        // SAFETY: `self` proves AVX-512F, and the array is 64 bytes.
        unsafe { _mm512_loadu_si512(values.as_ptr().cast()) }
    }

    #[inline(always)]
    fn store(self, vector: __m512i) -> [u32; MAX_LANES] {
        let mut values = [0; MAX_LANES];
        // SAFETY: `self` proves AVX-512F, and the array is 64 bytes.
        unsafe { _mm512_storeu_si512(values.as_mut_ptr().cast(), vector) };
        values
    }

    #[inline(always)]
    fn lookup(self, table: &[u32; 4], index: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F, and the table is 16 bytes.
        unsafe {
            let table = _mm512_broadcast_i32x4(_mm_loadu_si128(table.as_ptr().cast()));
            _mm512_castps_si512(_mm512_permutevar_ps(_mm512_castsi512_ps(table), index))
        }
    }

    #[inline(always)]
    fn splat(self, value: u32) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_set1_epi32(value as i32) }
    }

    #[inline(always)]
    fn add(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_add_epi32(a, b) }
    }

    #[inline(always)]
    fn sub(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_sub_epi32(a, b) }
    }

    #[inline(always)]
    fn and(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_and_epi32(a, b) }
    }

    #[inline(always)]
    fn or(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_or_epi32(a, b) }
    }

    #[inline(always)]
    fn xor(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_xor_epi32(a, b) }
    }

    #[inline(always)]
    fn without(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_andnot_epi32(b, a) }
    }

    #[inline(always)]
    fn shl(self, a: __m512i, counts: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_sllv_epi32(a, counts) }
    }

    #[inline(always)]
    fn shr(self, a: __m512i, counts: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_srlv_epi32(a, counts) }
    }

    #[inline(always)]
    fn disjoint(self, a: __m512i, b: __m512i) -> __mmask16 {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_testn_epi32_mask(a, b) }
    }

    #[inline(always)]
    fn less(self, a: __m512i, b: __m512i) -> __mmask16 {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_cmplt_epi32_mask(a, b) }
    }

    #[inline(always)]
    fn select(self, mask: __mmask16, yes: __m512i, no: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512F.
        unsafe { _mm512_mask_blend_epi32(mask, no, yes) }
    }

    #[inline(always)]
    fn both(self, a: __mmask16, b: __mmask16) -> __mmask16 {
        a & b
    }

    #[inline(always)]
    fn either(self, a: __mmask16, b: __mmask16) -> __mmask16 {
        a | b
    }

    #[inline(always)]
    fn differ(self, a: __mmask16, b: __mmask16) -> __mmask16 {
        a ^ b
    }

    #[inline(always)]
    fn not(self, a: __mmask16) -> __mmask16 {
        !a
    }

    #[inline(always)]
    fn bits(self, mask: __mmask16) -> u32 {
        mask.into()
    }

    #[inline(always)]
    unsafe fn gather(self, memory: &[u8], offsets: __m512i) -> __m512i {
        check_offsets(self, memory, offsets);
        // SAFETY: `self` proves AVX-512F, and the caller keeps every lane inside `memory`.
        unsafe { _mm512_i32gather_epi32::<1>(offsets, memory.as_ptr().cast()) }
    }

    #[inline(always)]
    unsafe fn scatter(
        self,
        memory: &mut [u8],
        offsets: __m512i,
        words: __m512i,
        changed: __mmask16,
    ) {
        check_offsets(self, memory, offsets);
        // SAFETY: `self` proves AVX-512F, and the caller keeps every lane inside `memory`.
        unsafe {
            _mm512_mask_i32scatter_epi32::<1>(memory.as_mut_ptr().cast(), changed, offsets, words)
        }
    }
}
