//! Plain Rust that runs anywhere: bytes are handled eight to a word, or in loops that the compiler
//! maps to whatever vectors the target always has.

use std::array;

use super::{Block, Simd};

/// The instruction set that needs no proof.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

/// The lowest bit of each byte of a word.
const LOW_BITS: u64 = 0x0101_0101_0101_0101;

#[inline(always)]
fn words(block: &Block) -> [u64; 4] {
    let (chunks, _) = block.as_chunks();
    array::from_fn(|index| u64::from_le_bytes(chunks[index]))
}

/// Bit `i` is set where `test` holds for byte `i`.
#[inline(always)]
fn bytes_where(block: &Block, test: impl Fn(u8) -> bool) -> u32 {
    let truths = array::from_fn(|index| u8::from(test(block[index])));
    // The multiplication moves the low bit of each byte into the top byte.
    let pack = |word: u64| (word.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    u32::from_le_bytes(words(&truths).map(pack))
}

#[inline(never)]
fn kernel<R>(work: impl FnOnce() -> R) -> R {
    work()
}

impl Simd for Portable {
    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        kernel(work)
    }

    #[inline(always)]
    fn bytes_equal(self, block: &Block, byte: u8) -> u32 {
        bytes_where(block, |found| found == byte)
    }

    #[inline(always)]
    fn bytes_with(self, block: &Block, flags: u8) -> u32 {
        bytes_where(block, |found| found & flags != 0)
    }

    #[inline(always)]
    fn decode_moves(self, block: &Block) -> (u64, usize) {
        let (mut packed, mut wrong) = (0, [0; 4]);
        for (index, word) in words(block).into_iter().enumerate() {
            // Bit 6 marks `^` and `v`; bits 1 and 5 together mark `>` and `v`.
            let (vertical, odd) = (word >> 6 & LOW_BITS, word >> 1 & word >> 5 & LOW_BITS);
            let codes = 2 * vertical + odd;
            let pairs = (codes | codes >> 6) & 0x000f_000f_000f_000f;
            packed |= (pairs.wrapping_mul(0x0001_0010_0100_1000) >> 48) << (16 * index);
            // From `<`, 0x3c, to the character that each code stands for.
            wrong[index] =
                word ^ (0x3c * LOW_BITS + 2 * odd + 0x22 * vertical + 0x16 * (vertical & odd));
        }
        if wrong[0] | wrong[1] | wrong[2] | wrong[3] == 0 {
            return (packed, block.len());
        }
        let first = wrong.iter().position(|&bytes| bytes != 0).unwrap_or(0);
        (packed, 8 * first + wrong[first].trailing_zeros() as usize / 8)
    }

    #[inline(always)]
    fn sums_clear(self, a: &[u64; 8], b: &[u64; 8], flags: u64) -> u8 {
        (0..8).fold(0, |clear, i| clear | u8::from(a[i].wrapping_add(b[i]) & flags == 0) << i)
    }
}
