//! Plain Rust that runs anywhere: lanes are arrays, and no operation branches on their contents.
//! The compiler maps them to whatever vectors the target always has.

use std::array;

use super::{Block, MAX_LANES, Simd, check_offsets, scatter_singly};

/// The instruction set that needs no proof.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

const LANES: usize = 4;

/// A vector, or a mask with all of a lane's bits set for true.
type Lanes = [u32; LANES];

#[inline(always)]
fn zip(a: Lanes, b: Lanes, op: impl Fn(u32, u32) -> u32) -> Lanes {
    array::from_fn(|lane| op(a[lane], b[lane]))
}

#[inline(always)]
fn mask(truth: bool) -> u32 {
    u32::from(truth).wrapping_neg()
}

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
    const LANES: usize = LANES;
    const GROUPS: usize = 4;

    type Vector = Lanes;
    type Mask = Lanes;

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        kernel(work)
    }

    #[inline(always)]
    fn bytes_equal(self, block: &Block, byte: u8) -> u32 {
        bytes_where(block, |found| found == byte)
    }

    #[inline(always)]
    fn decode_moves(self, block: &Block) -> (u64, usize) {
        let mut packed = 0;
        for (index, word) in words(block).into_iter().enumerate() {
            // Bit 6 marks `^` and `v`; bits 1 and 5 together mark `>` and `v`.
            let codes = ((word >> 5) & (LOW_BITS << 1)) | ((word >> 1) & (word >> 5) & LOW_BITS);
            let pairs = (codes | codes >> 6) & 0x000f_000f_000f_000f;
            packed |= (pairs.wrapping_mul(0x0001_0010_0100_1000) >> 48) << (16 * index);
        }
        let is_move = |byte: u8| (byte | 2 == b'>') | (byte == b'^') | (byte == b'v');
        if block.iter().fold(true, |all, &byte| all & is_move(byte)) {
            (packed, block.len())
        } else {
            (packed, bytes_where(block, is_move).trailing_ones() as usize)
        }
    }

    #[inline(always)]
    fn sums_clear(self, a: &[u64; 8], b: &[u64; 8], flags: u64) -> u8 {
        (0..8).fold(0, |clear, i| clear | u8::from(a[i].wrapping_add(b[i]) & flags == 0) << i)
    }

    #[inline(always)]
    fn store(self, vector: Lanes) -> [u32; MAX_LANES] {
        let mut values = [0; MAX_LANES];
        values[..LANES].copy_from_slice(&vector);
        values
    }

    #[inline(always)]
    fn load(self, values: &[u32; MAX_LANES]) -> Lanes {
        array::from_fn(|lane| values[lane])
    }

    #[inline(always)]
    fn splat(self, value: u32) -> Lanes {
        [value; LANES]
    }

    #[inline(always)]
    fn add(self, a: Lanes, b: Lanes) -> Lanes {
        zip(a, b, u32::wrapping_add)
    }

    #[inline(always)]
    fn sub(self, a: Lanes, b: Lanes) -> Lanes {
        zip(a, b, u32::wrapping_sub)
    }

    #[inline(always)]
    fn and(self, a: Lanes, b: Lanes) -> Lanes {
        zip(a, b, |a, b| a & b)
    }

    #[inline(always)]
    fn or(self, a: Lanes, b: Lanes) -> Lanes {
        zip(a, b, |a, b| a | b)
    }

    #[inline(always)]
    fn xor(self, a: Lanes, b: Lanes) -> Lanes {
        zip(a, b, |a, b| a ^ b)
    }

    #[inline(always)]
    fn without(self, a: Lanes, b: Lanes) -> Lanes {
        zip(a, b, |a, b| a & !b)
    }

    #[inline(always)]
    fn shl(self, a: Lanes, counts: Lanes) -> Lanes {
        zip(a, counts, u32::wrapping_shl)
    }

    #[inline(always)]
    fn shr(self, a: Lanes, counts: Lanes) -> Lanes {
        zip(a, counts, u32::wrapping_shr)
    }

    #[inline(always)]
    fn lookup(self, table: &[u32; 4], index: Lanes) -> Lanes {
        array::from_fn(|lane| table[index[lane] as usize & 3])
    }

    #[inline(always)]
    fn disjoint(self, a: Lanes, b: Lanes) -> Lanes {
        zip(a, b, |a, b| mask(a & b == 0))
    }

    #[inline(always)]
    fn less(self, a: Lanes, b: Lanes) -> Lanes {
        zip(a, b, |a, b| mask((a as i32) < b as i32))
    }

    #[inline(always)]
    fn select(self, mask: Lanes, yes: Lanes, no: Lanes) -> Lanes {
        self.or(self.and(yes, mask), self.without(no, mask))
    }

    #[inline(always)]
    fn bits(self, mask: Lanes) -> u32 {
        (0..LANES).fold(0, |bits, lane| bits | (mask[lane] & 1) << lane)
    }

    #[inline(always)]
    fn both(self, a: Lanes, b: Lanes) -> Lanes {
        self.and(a, b)
    }

    #[inline(always)]
    fn either(self, a: Lanes, b: Lanes) -> Lanes {
        self.or(a, b)
    }

    #[inline(always)]
    fn differ(self, a: Lanes, b: Lanes) -> Lanes {
        self.xor(a, b)
    }

    #[inline(always)]
    fn not(self, a: Lanes) -> Lanes {
        self.xor(a, self.splat(!0))
    }

    #[inline(always)]
    unsafe fn gather(self, memory: &[u8], offsets: Lanes) -> Lanes {
        check_offsets(self, memory, offsets);
        array::from_fn(|lane| {
            // SAFETY: the caller keeps all four bytes inside `memory`.
            u32::from_le(unsafe {
                memory.as_ptr().add(offsets[lane] as usize).cast::<u32>().read_unaligned()
            })
        })
    }

    #[inline(always)]
    unsafe fn scatter(self, memory: &mut [u8], offsets: Lanes, words: Lanes, _: Lanes) {
        // SAFETY: the caller keeps every lane inside `memory`.
        unsafe { scatter_singly(self, memory, offsets, words) }
    }
}
