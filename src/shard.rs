//! Splitting work among jobs that know nothing of each other.

use std::fmt;
use std::str::FromStr;

use crate::{Error, ErrorKind};

/// Slice K of N, counted from 1: the K-th item of some work, and every N-th after it.
///
/// ```
/// let shard: amphibox::Shard = "2/3".parse()?;
/// assert!(shard.share(0..8).eq([1, 4, 7]));
/// # Ok::<(), amphibox::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Shard {
    index: u64,
    of: u64,
}

impl Shard {
    /// All the work.
    #[doc(hidden)]
    pub const WHOLE: Self = Self { index: 1, of: 1 };

    /// Slice `index` of `of`, or `None` unless `index` is from 1 to `of`.
    pub fn new(index: u64, of: u64) -> Option<Self> {
        (1..=of).contains(&index).then_some(Self { index, of })
    }

    /// Which slice it is: the K of K/N.
    #[doc(hidden)]
    pub fn index(self) -> u64 {
        self.index
    }

    /// How many slices there are: the N of K/N.
    #[doc(hidden)]
    pub fn of(self) -> u64 {
        self.of
    }

    /// Whether its share has the item at a place in the work, counted from 0.
    ///
    /// ```
    /// let shard = amphibox::Shard::new(2, 3).unwrap();
    /// assert!(shard.holds(4) && !shard.holds(5));
    /// ```
    pub fn holds(self, place: u64) -> bool {
        place % self.of == self.index - 1
    }

    /// Its share of some work.
    // Stored shards depend on this, and on the order of the work.
    pub fn share<T>(self, work: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
        let usable = |number: u64| usize::try_from(number).unwrap_or(usize::MAX);
        work.skip(usable(self.index - 1)).step_by(usable(self.of))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parse = |(index, of): (&str, &str)| Self::new(index.parse().ok()?, of.parse().ok()?);
        let refusal = || Error::new(ErrorKind::UnknownName, "expected K/N, with K from 1 to N");
        text.split_once('/').and_then(parse).ok_or_else(refusal)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Shard {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        #[serde(rename = "Shard")]
        struct Unchecked {
            index: u64,
            of: u64,
        }
        let Unchecked { index, of } = Unchecked::deserialize(deserializer)?;
        Self::new(index, of)
            .ok_or_else(|| serde::de::Error::custom(format!("there is no shard {index}/{of}")))
    }
}
