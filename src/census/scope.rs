//! Which positions a census takes.

use std::num::NonZeroUsize;
use std::ops::Range;

use super::shuffle::Shuffle;
use crate::burrow::arrangements::Arrangements;
use crate::burrow::search::sweep::{self, Family};
use crate::burrow::{Burrow, Kind};
use crate::{Error, ErrorKind, Shard};

/// The greatest depth of a sample. A census of every position goes up to depth 5.
pub const MAX_DEPTH: usize = Arrangements::MAX_DEPTH;

/// The positions of a sample that a thread takes at once.
const DRAWN_AT_ONCE: usize = 32;

/// A random subset of the positions of a depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
#[non_exhaustive]
pub struct Sample {
    /// How many positions it has.
    #[doc(hidden)]
    pub size: u64,
    /// The seed that picks them.
    #[doc(hidden)]
    pub seed: u64,
}

/// The positions to take a census of. Each is solved as it stands, with no unfolding.
///
/// ```
/// use amphibox::census::Scope;
///
/// let scope = Scope::sample(4, 100, 7)?.shard("1/3".parse()?);
/// assert_eq!(scope.count(), 34);
/// assert_eq!(scope.take().figures.count, 34);
/// # Ok::<(), amphibox::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Scope {
    pub(super) depth: usize,
    pub(super) sample: Option<Sample>,
    pub(super) shard: Option<Shard>,
    pub(super) threads: Option<NonZeroUsize>,
}

/// Positions that one thread solves together.
pub(super) enum Group {
    Family(Family),
    Drawn(Vec<Burrow>),
}

pub(super) fn refusal(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::BadCensus, message)
}

impl Scope {
    /// Every starting position of a depth.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::BadCensus`] unless the depth is from 1 to 5.
    pub fn all(depth: usize) -> Result<Self, Error> {
        Self::new(depth, None)
    }

    /// A random subset of the starting positions of a depth, with no position twice. A seed picks
    /// the same ones on every machine.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::BadCensus`] unless the depth is from 1 to [`MAX_DEPTH`], and the size from 1 to
    /// the number of its positions.
    pub fn sample(depth: usize, size: u64, seed: u64) -> Result<Self, Error> {
        Self::new(depth, Some(Sample { size, seed }))
    }

    pub(super) fn new(depth: usize, sample: Option<Sample>) -> Result<Self, Error> {
        if !(1..=MAX_DEPTH).contains(&depth) {
            return Err(refusal(format!("found depth {depth}; expected 1 to {MAX_DEPTH}")));
        }
        let positions = Arrangements::new(depth).count();
        match sample {
            Some(Sample { size: 0, .. }) => Err(refusal("a sample needs at least one position")),
            Some(Sample { size, .. }) if size > positions => {
                Err(refusal(format!("depth {depth} has only {positions} positions")))
            }
            None if depth > sweep::MAX_DEPTH => Err(refusal(format!(
                "depth {depth} has {positions} positions, too many to solve; take a sample"
            ))),
            _ => Ok(Self { depth, sample, shard: None, threads: None }),
        }
    }

    /// Takes one slice of the positions. The slices are not all of the same size, and each holds
    /// the same positions in every release.
    #[must_use]
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard: Some(shard), ..self }
    }

    /// Sets the threads. The default is the size of the current rayon pool.
    #[must_use]
    #[doc(hidden)]
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// The number of positions, found without solving any.
    pub fn count(&self) -> u64 {
        let slice = self.slice();
        match self.sample {
            Some(sample) => sample.size.saturating_sub(slice.index() - 1).div_ceil(slice.of()),
            None if slice == Shard::WHOLE => Arrangements::new(self.depth).count(),
            None => self.families().map(|family| family.len() as u64).sum(),
        }
    }

    pub(super) fn slice(&self) -> Shard {
        self.shard.unwrap_or(Shard::WHOLE)
    }

    /// Neighbouring families have much work in common, so a shard takes them in runs.
    fn families(&self) -> impl Iterator<Item = Family> + Send + use<> {
        self.slice().share(Family::runs(self.depth)).flatten()
    }

    /// All its positions.
    pub(super) fn groups(&self) -> Box<dyn Iterator<Item = Group> + Send> {
        let Some(Sample { size, seed }) = self.sample else {
            return Box::new(self.families().map(Group::Family));
        };
        let all = Arrangements::new(self.depth);
        let shuffle = Shuffle::new(all.count(), seed);
        let mut drawn = self.slice().share(0..size).map(move |place| all.get(shuffle.get(place)));
        Box::new(std::iter::from_fn(move || {
            let burrows: Vec<_> = drawn.by_ref().take(DRAWN_AT_ONCE).collect();
            (!burrows.is_empty()).then_some(Group::Drawn(burrows))
        }))
    }

    /// Whether it has the position with these amphipods, row by row.
    pub(super) fn holds(&self, kinds: &[Kind]) -> bool {
        let all = Arrangements::new(self.depth);
        let place = all.index_of(kinds).and_then(|index| match self.sample {
            Some(Sample { size, seed }) => {
                Some(Shuffle::new(all.count(), seed).place_of(index)).filter(|&place| place < size)
            }
            None => Family::run_of(&all.get(index)).map(|run| run as u64),
        });
        place.is_some_and(|place| self.slice().holds(place))
    }
}

impl Group {
    pub fn len(&self) -> usize {
        match self {
            Self::Family(family) => family.len(),
            Self::Drawn(burrows) => burrows.len(),
        }
    }

    pub fn position(&self, index: usize) -> Burrow {
        match self {
            Self::Family(family) => family.position(index),
            Self::Drawn(burrows) => burrows[index].clone(),
        }
    }
}

/// Every starting burrow of a depth, unsolved, in alphabetical order of its rows. There are none
/// outside the depths from 1 to [`MAX_DEPTH`].
///
/// The iterator knows its length, and jumps ahead at no cost.
///
/// ```
/// use amphibox::census;
///
/// assert_eq!(census::positions(4).size_hint().0, 63_063_000);
/// let last = census::positions(4).nth(63_062_999).unwrap();
/// assert_eq!(census::rows(&last), ["DDDD", "CCCC", "BBBB", "AAAA"]);
/// ```
pub fn positions(depth: usize) -> impl Iterator<Item = Burrow> + Clone + Send + Sync {
    #[derive(Clone)]
    struct Positions(Option<Arrangements>, Range<u64>);

    impl Iterator for Positions {
        type Item = Burrow;

        fn next(&mut self) -> Option<Burrow> {
            Some(self.0?.get(self.1.next()?))
        }

        fn nth(&mut self, skipped: usize) -> Option<Burrow> {
            Some(self.0?.get(self.1.nth(skipped)?))
        }

        fn size_hint(&self) -> (usize, Option<usize>) {
            self.1.size_hint()
        }
    }

    let all = (1..=MAX_DEPTH).contains(&depth).then(|| Arrangements::new(depth));
    Positions(all, 0..all.map_or(0, Arrangements::count))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shard_knows_its_own_positions() {
        for whole in [Scope::all(2), Scope::sample(2, 100, 3), Scope::sample(2, 2, 0)] {
            let scope = whole.unwrap().shard(Shard::new(3, 4).unwrap());
            let groups = scope.groups();
            let mut taken: Vec<_> = groups
                .flat_map(|group| (0..group.len()).map(move |at| group.position(at)))
                .collect();
            taken.sort();
            let held = positions(2).filter(|burrow| {
                scope.holds(&Vec::from_iter(burrow.rows.iter().flatten().flatten().copied()))
            });
            assert_eq!(held.collect::<Vec<_>>(), taken);
            assert_eq!(scope.count(), taken.len() as u64);
        }
    }
}
