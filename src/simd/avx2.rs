//! AVX2: eight lanes, masks held as vectors, a gather but no scatter.

use std::arch::x86_64::*;

use super::{Block, MAX_LANES, Simd, check_offsets, scatter_singly};

/// Proof that the processor has AVX2, and the bit instructions of the same generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let found = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        found.then_some(Self(()))
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn kernel<R>(work: impl FnOnce() -> R) -> R {
    work()
}

impl Simd for Avx2 {
    const LANES: usize = 8;
    const GROUPS: usize = 4;

    type Vector = __m256i;
    type Mask = __m256i;

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `self` proves every feature that `kernel` enables.
        unsafe { kernel(work) }
    }

    #[inline(always)]
    fn bytes_equal(self, block: &Block, byte: u8) -> u32 {
        // SAFETY: `self` proves AVX2, and a block is 32 bytes.
        unsafe {
            let bytes = _mm256_loadu_si256(block.as_ptr().cast());
            _mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(byte as i8))) as u32
        }
    }

    #[inline(always)]
    fn decode_moves(self, block: &Block) -> (u64, usize) {
        // A byte's two nibbles, XORed, tell the four characters apart. With that as the index, one
        // shuffle finds the character that a byte would have to be, and another its code.
        const fn table(values: [u8; 4]) -> [u8; 32] {
            let mut table = [0xff; 32];
            // Slot 0 is where 0xff itself lands, so it needs another filler.
            (table[0], table[16]) = (1, 1);
            let mut code = 0;
            while code < 4 {
                let byte = b"<>^v"[code];
                let slot = ((byte ^ (byte >> 4)) & 15) as usize;
                (table[slot], table[slot + 16]) = (values[code], values[code]);
                code += 1;
            }
            table
        }
        const CHARACTERS: [u8; 32] = table(*b"<>^v");
        const CODES: [u8; 32] = table([0, 1, 2, 3]);

        // SAFETY: `self` proves AVX2, and the block and both tables are 32 bytes.
        unsafe {
            let bytes = _mm256_loadu_si256(block.as_ptr().cast());
            let folded = _mm256_xor_si256(bytes, _mm256_srli_epi16::<4>(bytes));
            let slots = _mm256_and_si256(folded, _mm256_set1_epi8(15));
            let wanted = _mm256_shuffle_epi8(_mm256_loadu_si256(CHARACTERS.as_ptr().cast()), slots);
            let valid = _mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, wanted));

            // Two multiply-adds pack each four codes into the low byte of their lane.
            let codes = _mm256_shuffle_epi8(_mm256_loadu_si256(CODES.as_ptr().cast()), slots);
            let codes = _mm256_and_si256(codes, _mm256_set1_epi8(3));
            let pairs = _mm256_maddubs_epi16(codes, _mm256_set1_epi16(0x0401));
            let fours = _mm256_madd_epi16(pairs, _mm256_set1_epi32(0x0010_0001));
            let halves = _mm256_shuffle_epi8(fours, _mm256_set1_epi32(0x0c08_0400));
            let packed = _mm256_permutevar8x32_epi32(halves, _mm256_set1_epi64x(4 << 32));
            (_mm256_extract_epi64::<0>(packed) as u64, valid.trailing_ones() as usize)
        }
    }

    #[inline(always)]
    fn sums_clear(self, a: &[u64; 8], b: &[u64; 8], flags: u64) -> u8 {
        let mut clear = 0;
        for half in [0, 4] {
            // SAFETY: `self` proves AVX2, and four words from `half` lie inside both arrays.
            unsafe {
                let a = _mm256_loadu_si256(a.as_ptr().add(half).cast());
                let b = _mm256_loadu_si256(b.as_ptr().add(half).cast());
                let set = self.and(_mm256_add_epi64(a, b), _mm256_set1_epi64x(flags as i64));
                let zero = _mm256_cmpeq_epi64(set, _mm256_setzero_si256());
                clear |= _mm256_movemask_pd(_mm256_castsi256_pd(zero)) << half;
            }
        }
        clear as u8
    }

    #[inline(always)]
    fn load(self, values: &[u32; MAX_LANES]) -> __m256i {
        // SAFETY: `self` proves AVX2, and the array is longer than a vector.
        unsafe { _mm256_loadu_si256(values.as_ptr().cast()) }
    }

    #[inline(always)]
    fn store(self, vector: __m256i) -> [u32; MAX_LANES] {
        let mut values = [0; MAX_LANES];
        // SAFETY: `self` proves AVX2, and the array is longer than a vector.
        unsafe { _mm256_storeu_si256(values.as_mut_ptr().cast(), vector) };
        values
    }

    #[inline(always)]
    fn lookup(self, table: &[u32; 4], index: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2, and the table is 16 bytes.
        unsafe {
            let table = _mm256_broadcastsi128_si256(_mm_loadu_si128(table.as_ptr().cast()));
            _mm256_castps_si256(_mm256_permutevar_ps(_mm256_castsi256_ps(table), index))
        }
    }

    #[inline(always)]
    fn splat(self, value: u32) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_set1_epi32(value as i32) }
    }

    #[inline(always)]
    fn add(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_add_epi32(a, b) }
    }

    #[inline(always)]
    fn sub(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_sub_epi32(a, b) }
    }

    #[inline(always)]
    fn and(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_and_si256(a, b) }
    }

    #[inline(always)]
    fn or(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_or_si256(a, b) }
    }

    #[inline(always)]
    fn xor(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_xor_si256(a, b) }
    }

    #[inline(always)]
    fn without(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_andnot_si256(b, a) }
    }

    #[inline(always)]
    fn shl(self, a: __m256i, counts: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_sllv_epi32(a, counts) }
    }

    #[inline(always)]
    fn shr(self, a: __m256i, counts: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_srlv_epi32(a, counts) }
    }

    #[inline(always)]
    fn disjoint(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_cmpeq_epi32(self.and(a, b), _mm256_setzero_si256()) }
    }

    #[inline(always)]
    fn less(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_cmpgt_epi32(b, a) }
    }

    #[inline(always)]
    fn select(self, mask: __m256i, yes: __m256i, no: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_blendv_epi8(no, yes, mask) }
    }

    #[inline(always)]
    fn bits(self, mask: __m256i) -> u32 {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_movemask_ps(_mm256_castsi256_ps(mask)) as u32 }
    }

    #[inline(always)]
    fn keep(self, mask: __m256i, a: __m256i) -> __m256i {
        self.and(mask, a)
    }

    #[inline(always)]
    fn both(self, a: __m256i, b: __m256i) -> __m256i {
        self.and(a, b)
    }

    #[inline(always)]
    fn either(self, a: __m256i, b: __m256i) -> __m256i {
        self.or(a, b)
    }

    #[inline(always)]
    fn differ(self, a: __m256i, b: __m256i) -> __m256i {
        self.xor(a, b)
    }

    #[inline(always)]
    fn not(self, a: __m256i) -> __m256i {
        self.xor(a, self.splat(!0))
    }

    #[inline(always)]
    unsafe fn gather(self, memory: &[u8], offsets: __m256i) -> __m256i {
        check_offsets(self, memory, offsets);
        // SAFETY: `self` proves AVX2, and the caller keeps every lane inside `memory`.
        unsafe { _mm256_i32gather_epi32::<1>(memory.as_ptr().cast(), offsets) }
    }

    #[inline(always)]
    unsafe fn scatter(self, memory: &mut [u8], offsets: __m256i, words: __m256i, _: __m256i) {
        // SAFETY: the caller keeps every lane inside `memory`.
        unsafe { scatter_singly(self, memory, offsets, words) }
    }
}
