//! Reading and writing the bytes of a bitboard.
//!
//! A *bitboard* has one bit for each cell of a map: cell `i` is bit `i % 8` of byte `i / 8`. Eight
//! bytes from anywhere are a *word* of 64 neighbouring cells, so one instruction asks a question of
//! all of them. The first cell is the lowest bit, so `<< 1` moves every cell one to the right.

use crate::simd::LOW_BITS;

/// The cells in a word.
pub(super) const WORD: usize = 64;

/// The bytes in a word.
pub(super) const WORD_BYTES: usize = 8;

/// Whether a cell's bit is set.
#[inline(always)]
pub(super) fn bit(bits: &[u8], cell: usize) -> bool {
    bits[cell / 8] >> (cell % 8) & 1 != 0
}

/// The word that starts at a byte.
#[inline(always)]
pub(super) fn word(bits: &[u8], byte: usize) -> u64 {
    u64::from_le_bytes(bits[byte..byte + WORD_BYTES].try_into().expect("eight bytes"))
}

/// Flips some bits of the word that starts at a byte.
#[inline(always)]
pub(super) fn flip(bits: &mut [u8], byte: usize, flips: u64) {
    let flipped = word(bits, byte) ^ flips;
    bits[byte..byte + WORD_BYTES].copy_from_slice(&flipped.to_le_bytes());
}

/// The words of some bytes, in order.
#[inline(always)]
pub(super) fn words(bits: &[u8]) -> impl Iterator<Item = u64> {
    bits.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes))
}

/// Moves bit `i` of four bytes to bit `2i` of a word: `1101` becomes `10100010`.
#[inline(always)]
pub(super) fn spread(bits: [u8; 4]) -> u64 {
    let mut bits = u64::from(u32::from_le_bytes(bits));
    bits = (bits | bits << 16) & 0x0000_ffff_0000_ffff;
    bits = (bits | bits << 8) & 0x00ff_00ff_00ff_00ff;
    bits = (bits | bits << 4) & 0x0f0f_0f0f_0f0f_0f0f;
    bits = (bits | bits << 2) & 0x3333_3333_3333_3333;
    (bits | bits << 1) & 0x5555_5555_5555_5555
}

/// How many bits of a word are set, and the sum of their numbers.
///
/// Groups of 2, 4 and 8 bits each get a count and a sum. Where two groups join, every bit of the
/// upper one is a group's length farther on.
#[inline(always)]
pub(super) fn count_and_sum(bits: u64) -> (u64, u64) {
    let (mut counts, mut sums) = (bits, 0);
    for (length, lower) in [(1, 0x55 * LOW_BITS), (2, 0x33 * LOW_BITS), (4, 0x0f * LOW_BITS)] {
        let upper = counts >> length & lower;
        sums = (sums & lower) + (sums >> length & lower) + upper * length;
        counts = (counts & lower) + upper;
    }
    // A multiplication adds up the bytes, each with its weight, in the top byte.
    let total = |bytes: u64, weights: u64| bytes.wrapping_mul(weights) >> 56;
    (total(counts, LOW_BITS), total(sums, LOW_BITS) + 8 * total(counts, 0x0001_0203_0405_0607))
}
