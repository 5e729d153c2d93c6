//! What a census finds, how slices add up, and the stored form.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::Sample;
use crate::Shard;
use crate::burrow::arrangements::Arrangements;
use crate::burrow::{Burrow, Kind};

/// The version of the JSON. It also fixes which positions each shard holds.
const FORMAT: u32 = 1;

/// The energies in one bin of the histogram.
const BIN: u32 = 1000;

/// The cheapest or the dearest position. Of equals, it is the first in alphabetical order.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Extreme {
    /// Its least energy.
    pub energy: u32,
    /// The rooms' rows from the top, such as `BCBD`.
    pub rows: Vec<String>,
}

/// Figures that add up to the same whatever the order.
#[derive(Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Figures {
    /// The positions.
    pub count: u64,
    /// Those with no solution.
    pub unsolvable: u64,
    /// The energies of all the solvable positions.
    pub sum: u64,
    /// The position with the least energy.
    pub cheapest: Option<Extreme>,
    /// The position with the most.
    pub dearest: Option<Extreme>,
    /// For the lowest energy of each bin, its positions.
    pub histogram: BTreeMap<u32, u64>,
}

impl Figures {
    /// Counts a position, which is only made if it is the cheapest or the dearest so far.
    pub(super) fn add(&mut self, energy: Option<u32>, burrow: impl FnOnce() -> Burrow) {
        self.count += 1;
        let Some(energy) = energy else {
            self.unsolvable += 1;
            return;
        };
        self.sum += u64::from(energy);
        *self.histogram.entry(energy / BIN * BIN).or_default() += 1;
        let inside = |(cheapest, dearest): (&Extreme, &Extreme)| {
            cheapest.energy < energy && energy < dearest.energy
        };
        if !self.cheapest.as_ref().zip(self.dearest.as_ref()).is_some_and(inside) {
            let burrow = burrow();
            let rows = burrow
                .rows
                .iter()
                .map(|row| row.iter().flatten().copied().map(Kind::letter).collect());
            self.consider(Extreme { energy, rows: rows.collect() });
        }
    }

    fn consider(&mut self, position: Extreme) {
        self.cheapest = self.cheapest.take().into_iter().chain([position.clone()]).min();
        self.dearest = self
            .dearest
            .take()
            .into_iter()
            .chain([position])
            .min_by_key(|it| (Reverse(it.energy), it.rows.clone()));
    }

    /// Saturating, because the figures may come from a file.
    pub(super) fn plus(mut self, other: Self) -> Self {
        self.count = self.count.saturating_add(other.count);
        self.unsolvable = self.unsolvable.saturating_add(other.unsolvable);
        self.sum = self.sum.saturating_add(other.sum);
        for (bin, count) in other.histogram {
            let total = self.histogram.entry(bin).or_default();
            *total = total.saturating_add(count);
        }
        for position in other.cheapest.into_iter().chain(other.dearest) {
            self.consider(position);
        }
        self
    }
}

/// A census, or one slice of it.
#[derive(Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Census {
    format: u32,
    /// The depth of the rooms.
    pub depth: usize,
    /// The subset that was taken, if not every position was.
    pub sample: Option<Sample>,
    /// The slice, if it is not the whole.
    pub shard: Option<Shard>,
    /// What was found.
    pub figures: Figures,
}

impl Census {
    pub(super) fn new(
        depth: usize,
        sample: Option<Sample>,
        shard: Option<Shard>,
        figures: Figures,
    ) -> Self {
        Self { format: FORMAT, depth, sample, shard, figures }
    }

    fn slice(&self) -> Shard {
        self.shard.unwrap_or(Shard::WHOLE)
    }

    fn check(&self) -> Result<(), String> {
        if self.format != FORMAT {
            let format = self.format;
            return Err(format!(
                "format {format} is from a later release; this one reads format {FORMAT}"
            ));
        }
        let Figures { count, unsolvable, histogram, .. } = &self.figures;
        let counted =
            histogram.values().try_fold(*unsolvable, |sum, &count| sum.checked_add(count));
        if !self.slice().is_valid()
            || !(1..=Arrangements::MAX_DEPTH).contains(&self.depth)
            || counted != Some(*count)
        {
            return Err("the census is damaged: its figures do not agree".into());
        }
        Ok(())
    }

    /// Adds up the slices under some names, which must be those of one census, each once.
    pub fn merge(slices: impl IntoIterator<Item = (String, Self)>) -> Result<Self, String> {
        let (mut kind, mut seen, mut figures) = (None, BTreeSet::new(), Figures::default());
        for (name, census) in slices {
            census.check().map_err(|cause| format!("{name}: {cause}"))?;
            let Shard { index, of } = census.slice();
            if *kind.get_or_insert((census.depth, census.sample, of))
                != (census.depth, census.sample, of)
            {
                return Err(format!(
                    "{name}: its depth, sample or number of shards differs from the first file's"
                ));
            }
            if !seen.insert(index) {
                return Err(format!("{name}: shard {index}/{of} is repeated"));
            }
            figures = figures.plus(census.figures);
        }
        let (depth, sample, of) = kind.ok_or("there is nothing to merge")?;
        let missing: Vec<_> = (1..=of)
            .filter(|index| !seen.contains(index))
            .take(10)
            .map(|index| format!("{index}/{of}"))
            .collect();
        if !missing.is_empty() {
            return Err(format!(
                "{} of the {of} shards missing: {}",
                of - seen.len() as u64,
                missing.join(", ")
            ));
        }
        let expected = sample.map_or(Arrangements::new(depth).count(), |sample| sample.size);
        if figures.count != expected {
            return Err(format!(
                "the shards hold {} positions; expected {expected}",
                figures.count
            ));
        }
        Ok(Self::new(depth, sample, None, figures))
    }
}
