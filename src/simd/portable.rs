//! Plain Rust that runs anywhere, with bytes handled eight to a word.

use std::array;

use super::operations::{Block, LOW_BITS, Simd};

/// The instruction set that needs no proof.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

#[inline(always)]
fn words(block: &Block) -> [u64; 4] {
    let (chunks, _) = block.as_chunks();
    array::from_fn(|index| u64::from_le_bytes(chunks[index]))
}

/// Bit `i` is set where byte `i` has the one bit of `flag`, after `prepare` has had its word.
#[inline(always)]
fn gather_flags(block: &Block, flag: u8, prepare: impl Fn(u64) -> u64) -> u32 {
    let mut bits = 0;
    for (index, word) in words(block).into_iter().enumerate() {
        let flags = prepare(word) & (u64::from(flag) * LOW_BITS);
        // The multiplication brings the flag of each byte to the top byte.
        let gathered = flags.wrapping_mul(0x0102_0408_1020_4080 / u64::from(flag)) >> 56;
        bits |= (gathered as u32) << (8 * index);
    }
    bits
}

#[inline(never)]
fn kernel<R>(work: impl FnOnce() -> R) -> R {
    work()
}

// SAFETY: each method gives what the trait describes, for any bytes: each byte is masked before it
// takes part in a sum or a product, so nothing carries from one byte's result into the next.
unsafe impl Simd for Portable {
    const LOADS_LANES: bool = cfg!(any(target_arch = "aarch64", target_feature = "sse4.1"));

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        kernel(work)
    }

    #[inline(always)]
    fn bytes_equal(self, block: &Block, byte: u8) -> u32 {
        const SEVEN_BITS: u64 = 0x7f * LOW_BITS;
        !gather_flags(block, 0x80, |word| {
            // The addition carries into the top bit of each byte that differs in any other.
            let difference = word ^ (u64::from(byte) * LOW_BITS);
            difference | ((difference & SEVEN_BITS) + SEVEN_BITS)
        })
    }

    #[inline(always)]
    fn bytes_with(self, block: &Block, flag: u8) -> u32 {
        gather_flags(block, flag, |word| word)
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
    fn sums_without(self, flags: u32, rows: [&[u32; 8]; 4], bases: [u32; 2], picks: u32) -> u32 {
        let mut clear = 0;
        for index in (0..32).rev() {
            let base = bases[(picks >> index & 1) as usize];
            let sum = base.wrapping_add(rows[index / 8][index % 8]);
            clear = 2 * clear + u32::from(sum & flags == 0);
        }
        clear
    }
}
