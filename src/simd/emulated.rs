//! A [`Vector`] in plain Rust, so that the tests run the AVX-512 kernel on any processor. Every
//! gather and scatter is checked.

use std::array;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use super::vector::{Gather, LANES, Mask, Vector};

#[derive(Clone, Copy, Default)]
pub(crate) struct Emulated([u32; LANES]);

impl Emulated {
    fn each(lane: impl FnMut(usize) -> u32) -> Self {
        Self(array::from_fn(lane))
    }

    fn mask(lane: impl Fn(usize) -> bool) -> Mask {
        Mask((0..LANES).map(|index| u16::from(lane(index)) << index).sum())
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident $lane:expr,)*) => {$(
        impl $trait for Emulated {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self::each(|lane| $lane(self.0[lane], other.0[lane]))
            }
        }

        impl $trait<u32> for Emulated {
            type Output = Self;

            fn $method(self, other: u32) -> Self {
                self.$method(self.splat(other))
            }
        }
    )*};
}

operators! {
    Add add u32::wrapping_add,
    Sub sub u32::wrapping_sub,
    BitAnd bitand u32::bitand,
    BitOr bitor u32::bitor,
    BitXor bitxor u32::bitxor,
    Shl shl u32::unbounded_shl,
    Shr shr u32::unbounded_shr,
}

impl Not for Emulated {
    type Output = Self;

    fn not(self) -> Self {
        self ^ !0
    }
}

// SAFETY: each method is the plain reading of the trait.
unsafe impl Vector for Emulated {
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    fn load(self, lanes: &[u32; LANES]) -> Self {
        Self(*lanes)
    }

    fn splat(self, value: u32) -> Self {
        Self([value; LANES])
    }

    fn lanes(&self) -> &[u32; LANES] {
        &self.0
    }

    fn lanes_mut(&mut self) -> &mut [u32; LANES] {
        &mut self.0
    }

    fn blend(mask: Mask, yes: Self, no: Self) -> Self {
        Self::each(|lane| if mask.has(lane) { yes.0[lane] } else { no.0[lane] })
    }

    fn look_up(self, table: &[u32; 4]) -> Self {
        Self::each(|lane| table[self.0[lane] as usize & 3])
    }

    fn bit(self) -> Self {
        Self::each(|lane| 1 << (self.0[lane] % 32))
    }

    fn any(self) -> Mask {
        Self::mask(|lane| self.0[lane] != 0)
    }

    fn less(self, other: Self) -> Mask {
        Self::mask(|lane| self.0[lane] < other.0[lane])
    }

    fn compress(mut self, mask: Mask) -> Self {
        for (to, from) in (0..LANES).filter(|&lane| mask.has(lane)).enumerate() {
            self.0[to] = self.0[from];
        }
        self
    }

    unsafe fn gather(&self, memory: &[u8], _: Gather) -> Self {
        assert!(self.is_inside(memory, Mask(!0)), "a lane reads outside its memory");
        Self::each(|lane| {
            u32::from_le_bytes(array::from_fn(|byte| memory[self.0[lane] as usize + byte]))
        })
    }

    unsafe fn scatter(self, memory: &mut [u8], words: Self, mask: Mask) {
        assert!(self.is_inside(memory, mask), "a lane writes outside its memory");
        for lane in (0..LANES).filter(|&lane| mask.has(lane)) {
            memory[self.0[lane] as usize..][..4].copy_from_slice(&words.0[lane].to_le_bytes());
        }
    }
}
