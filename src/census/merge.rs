//! Adding shards up.

use std::collections::BTreeSet;

use super::check::check;
use super::figures::{Census, Figures};
use super::scope::{Scope, refusal};
use crate::{Error, Shard};

/// The most missing shards that a refusal names.
const NAMED: usize = 10;

impl Census {
    /// Adds up all the shards of one census, in any order. It stops at the first that is wrong.
    ///
    /// ```
    /// use amphibox::Shard;
    /// use amphibox::census::{Census, Scope};
    ///
    /// let whole = Scope::all(1)?;
    /// let shard = |index| whole.shard(Shard::new(index, 3).unwrap()).take();
    /// assert_eq!(Census::merge([3, 1, 2].map(shard))?, whole.take());
    ///
    /// let error = Census::merge([3, 1].map(shard)).unwrap_err();
    /// assert_eq!(error.message(), "1 of the 3 shards missing: 2/3");
    /// # Ok::<(), amphibox::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`BadCensus`](crate::ErrorKind::BadCensus) if a shard is missing, repeated or from another
    /// census, or if its figures contradict each other.
    pub fn merge(shards: impl IntoIterator<Item = Self>) -> Result<Self, Error> {
        let mut shards = shards.into_iter().peekable();
        let first = shards.peek().ok_or_else(|| refusal("there is nothing to merge"))?;
        let slice = |census: &Self| census.shard.unwrap_or(Shard::WHOLE);
        let (whole, of) = (Scope::new(first.depth, first.sample)?, slice(first).of());

        let (mut seen, mut figures) = (BTreeSet::new(), Figures::default());
        for census in shards {
            let shard = slice(&census);
            if (census.depth, census.sample, shard.of()) != (whole.depth, whole.sample, of) {
                return Err(refusal(format!(
                    "shard {shard} differs from the first in its depth, sample or number of shards"
                )));
            }
            if !seen.insert(shard.index()) {
                return Err(refusal(format!("shard {shard} is repeated")));
            }
            check(&census.figures, &whole.shard(shard))
                .map_err(|cause| refusal(format!("shard {shard} is damaged: {cause}")))?;
            figures.add(census.figures);
        }
        let missing = (1..=of).filter(|index| !seen.contains(index));
        let named: Vec<_> = missing.take(NAMED).map(|index| format!("{index}/{of}")).collect();
        if !named.is_empty() {
            let count = of - seen.len() as u64;
            return Err(refusal(format!(
                "{count} of the {of} shards missing: {}",
                named.join(", ")
            )));
        }
        Ok(Self::new(&whole, figures))
    }
}
