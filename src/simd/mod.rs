//! The one place that knows the processor.
//!
//! A kernel is written once, against the [`Simd`] trait. Each instruction set is a type without
//! data that implements it, and holding a value of that type proves that the processor has the
//! instructions. [`Isa::run`] picks the type at run time.

#[cfg(all(target_arch = "x86_64", not(feature = "portable")))]
mod avx2;
#[cfg(all(target_arch = "x86_64", not(feature = "portable")))]
mod avx512;
mod portable;

/// An instruction set that this processor runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Isa {
    #[cfg(all(target_arch = "x86_64", not(feature = "portable")))]
    Avx512(avx512::Avx512),
    #[cfg(all(target_arch = "x86_64", not(feature = "portable")))]
    Avx2(avx2::Avx2),
    Portable,
}

#[cfg(all(target_arch = "x86_64", not(feature = "portable")))]
impl Isa {
    pub fn avx512() -> Option<Self> {
        avx512::Avx512::detect().map(Self::Avx512)
    }

    pub fn avx2() -> Option<Self> {
        avx2::Avx2::detect().map(Self::Avx2)
    }
}

#[cfg(not(all(target_arch = "x86_64", not(feature = "portable"))))]
impl Isa {
    pub fn avx512() -> Option<Self> {
        None
    }

    pub fn avx2() -> Option<Self> {
        None
    }
}

impl Isa {
    /// The best set for short work. 512-bit instructions lower the clock of some processors, which
    /// only a batch of warehouses repays.
    pub fn light() -> Self {
        Self::avx2().unwrap_or(Self::Portable)
    }

    /// Every set that this processor runs, the widest first.
    pub fn available() -> impl Iterator<Item = Self> {
        [Self::avx512(), Self::avx2(), Some(Self::Portable)].into_iter().flatten()
    }

    /// Runs a kernel on this instruction set.
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            #[cfg(all(target_arch = "x86_64", not(feature = "portable")))]
            Self::Avx512(simd) => kernel.run(simd),
            #[cfg(all(target_arch = "x86_64", not(feature = "portable")))]
            Self::Avx2(simd) => kernel.run(simd),
            Self::Portable => kernel.run(portable::Portable),
        }
    }
}

/// Work that is generic over the instruction set.
pub(crate) trait Kernel {
    type Output;

    /// Does the work. The hot part belongs inside [`Simd::enter`].
    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// The bytes that the parser takes at a time.
pub(crate) type Block = [u8; 32];

/// The most lanes in any instruction set's vector.
pub(crate) const MAX_LANES: usize = 16;

/// The operations that the kernels need of an instruction set.
pub(crate) trait Simd: Copy {
    /// The `u32` lanes in a vector.
    const LANES: usize;
    /// How many vectors the batch kernel steps in turn, to hide the wait for memory.
    const GROUPS: usize;

    /// A `u32` in each lane.
    type Vector: Copy;
    /// A truth value in each lane.
    type Mask: Copy;

    /// Calls `work` in a function compiled for this instruction set. The closure, and all that it
    /// calls, must be `#[inline(always)]` to share in that.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

    /// Bit `i` is set where byte `i` equals `byte`.
    fn bytes_equal(self, block: &Block, byte: u8) -> u32;

    /// Packs the move characters into 2-bit [`Direction`](crate::warehouse::Direction) codes, and
    /// counts those before the first other byte. The codes from there on mean nothing.
    fn decode_moves(self, block: &Block) -> (u64, usize);

    /// Bit `i` is set where `a[i] + b[i]` has none of the bits of `flags`.
    fn sums_clear(self, a: &[u64; 8], b: &[u64; 8], flags: u64) -> u8;

    fn splat(self, value: u32) -> Self::Vector;
    /// Reads the first [`LANES`](Self::LANES) values.
    fn load(self, values: &[u32; MAX_LANES]) -> Self::Vector;
    /// The lanes, then zeros.
    fn store(self, vector: Self::Vector) -> [u32; MAX_LANES];

    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a & !b`.
    fn without(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Shifts each lane left by its own count, which must be below 32.
    fn shl(self, a: Self::Vector, counts: Self::Vector) -> Self::Vector;
    /// Shifts each lane right by its own count, which must be below 32.
    fn shr(self, a: Self::Vector, counts: Self::Vector) -> Self::Vector;
    /// `table[index & 3]` in each lane.
    fn lookup(self, table: &[u32; 4], index: Self::Vector) -> Self::Vector;

    /// Where `a & b` is zero.
    fn disjoint(self, a: Self::Vector, b: Self::Vector) -> Self::Mask;
    /// Where `a < b`. Both must be below 2<sup>31</sup>.
    fn less(self, a: Self::Vector, b: Self::Vector) -> Self::Mask;
    fn select(self, mask: Self::Mask, yes: Self::Vector, no: Self::Vector) -> Self::Vector;

    fn both(self, a: Self::Mask, b: Self::Mask) -> Self::Mask;
    fn either(self, a: Self::Mask, b: Self::Mask) -> Self::Mask;
    fn differ(self, a: Self::Mask, b: Self::Mask) -> Self::Mask;
    fn not(self, a: Self::Mask) -> Self::Mask;
    /// Bit `i` is lane `i`.
    fn bits(self, mask: Self::Mask) -> u32;

    /// Reads the little-endian `u32` at each lane's byte offset.
    ///
    /// # Safety
    ///
    /// In every lane, `offset + 4 <= memory.len()` and `offset` is below 2<sup>31</sup>.
    unsafe fn gather(self, memory: &[u8], offsets: Self::Vector) -> Self::Vector;

    /// Writes `words` where `changed` is true. Elsewhere it may write them or not.
    ///
    /// # Safety
    ///
    /// As for [`gather`](Self::gather).
    unsafe fn scatter(
        self,
        memory: &mut [u8],
        offsets: Self::Vector,
        words: Self::Vector,
        changed: Self::Mask,
    );

    /// Where `a & b` is not zero.
    #[inline(always)]
    fn overlap(self, a: Self::Vector, b: Self::Vector) -> Self::Mask {
        self.not(self.disjoint(a, b))
    }

    /// `a` where the mask is true, zero elsewhere.
    #[inline(always)]
    fn keep(self, mask: Self::Mask, a: Self::Vector) -> Self::Vector {
        self.select(mask, a, self.splat(0))
    }
}

/// The debug assertion behind every gather and scatter.
#[inline(always)]
fn check_offsets<S: Simd>(simd: S, memory: &[u8], offsets: S::Vector) {
    debug_assert!(
        simd.store(offsets)[..S::LANES].iter().all(|&offset| offset as usize + 4 <= memory.len()),
        "a lane reaches outside its memory"
    );
}

/// Writes each lane's word on its own, for instruction sets with no scatter.
///
/// # Safety
///
/// As for [`Simd::gather`].
#[inline(always)]
unsafe fn scatter_singly<S: Simd>(
    simd: S,
    memory: &mut [u8],
    offsets: S::Vector,
    words: S::Vector,
) {
    check_offsets(simd, memory, offsets);
    let (offsets, words) = (simd.store(offsets), simd.store(words));
    for lane in 0..S::LANES {
        // SAFETY: the caller keeps all four bytes inside `memory`.
        unsafe {
            let word = memory.as_mut_ptr().add(offsets[lane] as usize).cast::<u32>();
            word.write_unaligned(words[lane].to_le());
        }
    }
}
