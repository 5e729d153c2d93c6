//! A random order of very many numbers, computed and never stored.

use crate::random::Random;

/// A permutation of `0..count`: a Feistel network on the next even power of two, applied again
/// until the result is in range.
pub struct Shuffle {
    count: u64,
    half_bits: u32,
    seed: u64,
}

impl Shuffle {
    pub fn new(count: u64, seed: u64) -> Self {
        Self { count, half_bits: count.next_power_of_two().ilog2().div_ceil(2), seed }
    }

    /// The number at a place below `count`.
    pub fn get(&self, mut place: u64) -> u64 {
        let mask = (1 << self.half_bits) - 1;
        loop {
            let (mut left, mut right) = (place >> self.half_bits, place & mask);
            for round in 0..6 {
                (left, right) =
                    (right, left ^ Random::new(self.seed, right << 3 | round).bits() & mask);
            }
            place = left << self.half_bits | right;
            if place < self.count {
                return place;
            }
        }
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
            numbers.sort_unstable();
            assert!(numbers.into_iter().eq(0..count));
        }
    }
}
