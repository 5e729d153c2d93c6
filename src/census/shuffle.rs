//! A random order of very many numbers, computed and never stored.

use crate::random::Random;

const ROUNDS: u64 = 6;

/// A permutation of `0..count`: a Feistel network on the next even power of two, applied again
/// until the result is in range.
#[derive(Clone, Copy)]
pub(super) struct Shuffle {
    count: u64,
    half_bits: u32,
    seed: u64,
}

impl Shuffle {
    pub fn new(count: u64, seed: u64) -> Self {
        Self { count, half_bits: count.next_power_of_two().ilog2().div_ceil(2), seed }
    }

    /// The number at a place below `count`.
    pub fn get(self, place: u64) -> u64 {
        self.walk(place, |(left, right), round| (right, left ^ self.noise(right, round)))
    }

    /// The place of a number below `count`.
    pub fn place_of(self, number: u64) -> u64 {
        self.walk(number, |(left, right), round| {
            (right ^ self.noise(left, ROUNDS - 1 - round), left)
        })
    }

    fn walk(self, mut number: u64, round: impl Fn((u64, u64), u64) -> (u64, u64)) -> u64 {
        loop {
            let halves = (number >> self.half_bits, number & self.half_mask());
            let (left, right) = (0..ROUNDS).fold(halves, &round);
            number = left << self.half_bits | right;
            if number < self.count {
                return number;
            }
        }
    }

    fn noise(self, half: u64, round: u64) -> u64 {
        Random::new(self.seed, half << 3 | round).bits() & self.half_mask()
    }

    fn half_mask(self) -> u64 {
        (1 << self.half_bits) - 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_number_comes_twice() {
        for count in [24, 2520] {
            let mut numbers: Vec<u64> =
                (0..count).map(|place| Shuffle::new(count, 9).get(place)).collect();
            assert!(!numbers.is_sorted());
            let places = numbers.iter().map(|&number| Shuffle::new(count, 9).place_of(number));
            assert!(places.eq(0..count));
            numbers.sort_unstable();
            assert!(numbers.into_iter().eq(0..count));
        }
    }
}
