//! What a census finds, and its stored form.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::scope::{Sample, Scope};
use crate::Shard;
use crate::burrow::Burrow;
use crate::burrow::search::sweep::Energy;

/// A census, or one shard of it.
///
/// With the `serde` feature it is stored as the JSON of `amphibox census --format json`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
#[non_exhaustive]
pub struct Census {
    format: Format,
    /// The depth of the rooms.
    #[doc(hidden)]
    pub depth: usize,
    /// The subset that was taken, unless every position was.
    #[doc(hidden)]
    pub sample: Option<Sample>,
    /// The slice that was taken, if one was asked for.
    #[doc(hidden)]
    pub shard: Option<Shard>,
    /// What was found.
    pub figures: Figures,
}

/// Figures that add up to the same in whatever order the positions are solved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
#[non_exhaustive]
pub struct Figures {
    /// The number of positions.
    pub count: u64,
    /// How many of them have no solution.
    pub unsolvable: u64,
    /// The sum of the least energies of the others.
    pub sum: u64,
    /// The solvable position with the least energy.
    pub cheapest: Option<Extreme>,
    /// The solvable position with the most.
    pub dearest: Option<Extreme>,
    /// For the lowest energy of each [bin](Self::BIN) that has any positions, how many it has.
    #[doc(hidden)]
    pub histogram: BTreeMap<u32, u64>,
}

/// The cheapest or the dearest position. Of equals, it is the first in alphabetical order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
#[non_exhaustive]
pub struct Extreme {
    /// Its least energy.
    pub energy: u32,
    /// The rooms' rows from the top, such as `BCBD`.
    pub rows: Vec<String>,
}

/// The version of the stored form. It also fixes which positions each shard holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
#[cfg_attr(feature = "serde", serde(into = "u32", try_from = "u32"))]
enum Format {
    First = 1,
}

impl From<Format> for u32 {
    fn from(format: Format) -> Self {
        format as Self
    }
}

impl TryFrom<u32> for Format {
    type Error = String;

    fn try_from(number: u32) -> Result<Self, String> {
        match number {
            1 => Ok(Self::First),
            _ => Err(format!("format {number} is from a later release; this one reads format 1")),
        }
    }
}

/// The rooms' rows from the top, which is how a census names a starting position.
///
/// ```
/// use amphibox::census;
///
/// assert_eq!(census::rows(&census::positions(2).next().unwrap()), ["AABB", "CCDD"]);
/// ```
pub fn rows(burrow: &Burrow) -> Vec<String> {
    burrow.rows.iter().map(|row| row.iter().flatten().map(|kind| kind.letter()).collect()).collect()
}

impl Census {
    pub(super) fn new(scope: &Scope, figures: Figures) -> Self {
        let Scope { depth, sample, shard, .. } = *scope;
        Self { format: Format::First, depth, sample, shard, figures }
    }
}

impl Figures {
    /// The width of a bin of the histogram.
    #[doc(hidden)]
    pub const BIN: u32 = 1000;

    /// The figures of some energies. Only the positions with the least and the most are made.
    pub(super) fn of(energies: &[Energy], position: impl Fn(usize) -> Burrow) -> Self {
        let solvable = || energies.iter().filter_map(|energy| energy.get());
        let extreme = |energy: u32| {
            let equals = (0..energies.len()).filter(|&index| energies[index].get() == Some(energy));
            let first = equals.map(&position).min_by(|a, b| a.rows.cmp(&b.rows))?;
            Some(Extreme { energy, rows: rows(&first) })
        };
        let (least, most) = (solvable().min(), solvable().max());
        let mut bins = vec![0; most.map_or(0, |most| most / Self::BIN + 1) as usize];
        solvable().for_each(|energy| bins[(energy / Self::BIN) as usize] += 1);
        Self {
            count: energies.len() as u64,
            unsolvable: energies.len() as u64 - bins.iter().sum::<u64>(),
            sum: solvable().map(u64::from).sum(),
            cheapest: least.and_then(extreme),
            dearest: most.and_then(extreme),
            histogram: (0..)
                .step_by(Self::BIN as usize)
                .zip(bins)
                .filter(|bin| bin.1 > 0)
                .collect(),
        }
    }

    /// Adds the figures of other positions.
    pub(super) fn add(&mut self, other: Self) {
        self.count += other.count;
        self.unsolvable += other.unsolvable;
        // Stored shards could claim more positions than anybody can solve.
        self.sum = self.sum.saturating_add(other.sum);
        for (bin, count) in other.histogram {
            *self.histogram.entry(bin).or_default() += count;
        }
        self.cheapest = (self.cheapest.take().into_iter().chain(other.cheapest))
            .min_by(|a, b| (a.energy, &a.rows).cmp(&(b.energy, &b.rows)));
        self.dearest = (self.dearest.take().into_iter().chain(other.dearest))
            .min_by(|a, b| (Reverse(a.energy), &a.rows).cmp(&(Reverse(b.energy), &b.rows)));
    }
}
