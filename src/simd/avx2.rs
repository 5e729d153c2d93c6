//! AVX2, with the bit instructions of the same generation.

use std::arch::x86_64::*;

use super::operations::{Block, Simd};

/// Proof that the processor has AVX2 and its companions.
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

// SAFETY: each method gives what the trait describes, for any bytes: it works lane by lane with
// instructions that are defined for all values, and reads only the arrays that it was lent.
unsafe impl Simd for Avx2 {
    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `self` proves every feature that `kernel` enables.
        unsafe { kernel(work) }
    }

    #[inline(always)]
    fn prefetch(self, word: &u64) {
        // SAFETY: `self` proves SSE, and a prefetch changes nothing that a program can see.
        unsafe { _mm_prefetch::<_MM_HINT_T1>(std::ptr::from_ref(word).cast()) }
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
    fn bytes_with(self, block: &Block, flag: u8) -> u32 {
        // SAFETY: `self` proves AVX2, and a block is 32 bytes.
        unsafe {
            let bytes = _mm256_loadu_si256(block.as_ptr().cast());
            let to_top = _mm_cvtsi32_si128(flag.leading_zeros() as i32);
            _mm256_movemask_epi8(_mm256_sll_epi16(bytes, to_top)) as u32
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
    fn sums_without(self, flags: u32, rows: [&[u32; 8]; 4], bases: [u32; 2], picks: u32) -> u32 {
        // SAFETY: `self` proves AVX2, and every load is of one half of a row.
        unsafe {
            let [first, second] =
                [_mm256_set1_epi32(bases[0] as i32), _mm256_set1_epi32(bases[1] as i32)];
            let lanes = _mm256_setr_epi32(31, 30, 29, 28, 15, 14, 13, 12);
            // Packing works in 128-bit halves, so a vector takes four numbers, and the four that
            // come 16 later.
            let mut set = [first; 4];
            for (quarter, set) in set.iter_mut().enumerate() {
                // Each lane's pick goes to its sign bit, which is what the blend reads.
                let picks = _mm256_set1_epi32((picks >> (4 * quarter)) as i32);
                let bases = _mm256_castps_si256(_mm256_blendv_ps(
                    _mm256_castsi256_ps(first),
                    _mm256_castsi256_ps(second),
                    _mm256_castsi256_ps(_mm256_sllv_epi32(picks, lanes)),
                ));
                let four =
                    |row: usize| rows[row + quarter / 2][4 * (quarter % 2)..].as_ptr().cast();
                let sums = _mm256_add_epi32(bases, _mm256_loadu2_m128i(four(2), four(0)));
                *set = _mm256_and_si256(sums, _mm256_set1_epi32(flags as i32));
            }
            // Packing saturates, so what is not zero stays so as it shrinks from 32 bits to 8.
            let bytes = _mm256_packs_epi16(
                _mm256_packs_epi32(set[0], set[1]),
                _mm256_packs_epi32(set[2], set[3]),
            );
            _mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, _mm256_setzero_si256())) as u32
        }
    }
}
