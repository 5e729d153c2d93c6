//! What every instruction set offers to a kernel.

/// The lowest bit of each byte of a word, for code that takes a `u64` as a vector of eight.
pub(crate) const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// The bytes that a kernel compares at a time.
pub(crate) type Block = [u8; 32];

/// The operations that the compiler does not find by itself.
///
/// # Safety
///
/// Every operation does exactly what it says, since kernels choose unchecked accesses by them.
pub(crate) unsafe trait Simd: Copy {
    /// Whether the compiler loads a `u16` into any lane of a vector with one instruction. If not,
    /// a gather is cheaper through an array in memory.
    const LOADS_LANES: bool = true;

    /// Calls `work` in a function compiled for this instruction set. The closure, and all that it
    /// calls, must be `#[inline(always)]` to share in that.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

    /// Starts to bring a word into the cache. With no instruction for that, it is simply read.
    #[inline(always)]
    fn prefetch(self, word: &u64) {
        std::hint::black_box(*word);
    }

    /// Bit `i` is set where byte `i` equals `byte`.
    fn bytes_equal(self, block: &Block, byte: u8) -> u32;

    /// Bit `i` is set where byte `i` has the one bit of `flag`.
    fn bytes_with(self, block: &Block, flag: u8) -> u32;

    /// Packs the move characters into 2-bit [`Direction`](crate::warehouse::Direction) codes, and
    /// counts those before the first other byte. The codes from there on mean nothing.
    fn decode_moves(self, block: &Block) -> (u64, usize);

    /// Adds a base to each of 32 numbers, given in rows of eight. Bit `i` is set where sum `i` has
    /// none of the bits of `flags`. Bit `i` of `picks` says which base number `i` gets, and costs
    /// nothing if it is a constant.
    fn sums_without(self, flags: u32, rows: [&[u32; 8]; 4], bases: [u32; 2], picks: u32) -> u32;
}
