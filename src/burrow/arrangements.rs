//! Every starting position of a depth, each made from its index.

use smallvec::SmallVec;

use super::{Burrow, Kind};

/// The starting positions of one depth, in alphabetical order of their rows.
#[derive(Clone, Copy)]
pub(crate) struct Arrangements {
    depth: usize,
    count: u64,
}

impl Arrangements {
    /// The greatest depth at which the arithmetic fits a `u64`.
    pub const MAX_DEPTH: usize = 8;

    pub fn new(depth: usize) -> Self {
        assert!((1..=Self::MAX_DEPTH).contains(&depth), "depth {depth} cannot be indexed");
        // (4d)! / (d!)^4, one amphipod at a time, so that every division is exact.
        let depth64 = depth as u64;
        let count =
            (0..4 * depth64).fold(1, |count, placed| count * (placed + 1) / (placed % depth64 + 1));
        Self { depth, count }
    }

    pub fn count(self) -> u64 {
        self.count
    }

    /// The position with an index below [`count`](Self::count).
    pub fn get(self, mut index: u64) -> Burrow {
        let mut unplaced = [self.depth as u64; 4];
        let mut count = self.count;
        let mut kinds = SmallVec::<[Kind; 4 * Self::MAX_DEPTH]>::new();
        for cells in (1..=4 * self.depth as u64).rev() {
            for kind in Kind::STANDARD {
                let starting_so = count * unplaced[kind.home()] / cells;
                if index < starting_so {
                    count = starting_so;
                    unplaced[kind.home()] -= 1;
                    kinds.push(kind);
                    break;
                }
                index -= starting_so;
            }
        }
        Burrow::from_kinds(&kinds)
    }

    /// The index of the position with these amphipods, row by row, or `None` if there is none.
    pub fn index_of(self, kinds: &[Kind]) -> Option<u64> {
        let mut unplaced = [self.depth as u64; 4];
        let (mut index, mut count) = (0, self.count);
        for (kind, cells) in kinds.iter().zip((1..=4 * self.depth as u64).rev()) {
            let (earlier, [own, ..]) = unplaced.split_at_mut_checked(kind.home())? else {
                return None;
            };
            index += earlier.iter().map(|unplaced| count * unplaced / cells).sum::<u64>();
            count = count * *own / cells;
            *own = own.checked_sub(1)?;
        }
        (kinds.len() == 4 * self.depth).then_some(index)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_the_multinomials() {
        let counts = [1, 2, 3, 4, 8].map(|depth| Arrangements::new(depth).count());
        assert_eq!(counts, [24, 2520, 369_600, 63_063_000, 99_561_092_450_391_000]);
    }

    #[test]
    fn every_index_gives_another_position() {
        let all = Arrangements::new(2);
        let burrows: Vec<_> = (0..all.count()).map(|index| all.get(index)).collect();
        assert!(burrows.is_sorted_by(|a, b| a < b));
        assert!(burrows.iter().all(|burrow| burrow.depth() == 2));
        for (index, burrow) in (0..).zip(&burrows) {
            let kinds: Vec<_> = burrow.rows.iter().flatten().flatten().copied().collect();
            assert_eq!((all.index_of(&kinds), all.index_of(&kinds[1..])), (Some(index), None));
        }
        assert_eq!(all.index_of(&[Kind::A; 8]), None);
        let deepest = Arrangements::new(Arrangements::MAX_DEPTH);
        assert_eq!(deepest.get(deepest.count() - 1).rows[0][..4], [Some(Kind::D); 4]);
    }
}
