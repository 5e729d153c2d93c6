//! What a census finds, how slices add up, and the stored form.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Sample, Shard};
use crate::burrow::arrangements::Arrangements;
use crate::burrow::{Burrow, Kind};
use crate::cli::table::Table;
use crate::cli::text;

/// The version of the JSON. It also fixes which positions each shard holds.
const FORMAT: u32 = 1;

/// The energies in one bin of the histogram.
const BIN: u32 = 1000;

/// The cheapest or the dearest position. Of equals, it is the first in alphabetical order.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Extreme {
    energy: u32,
    /// The rooms' rows from the top, such as `BCBD`.
    rows: Vec<String>,
}

/// Figures that add up to the same whatever the order.
#[derive(Default, Serialize, Deserialize)]
pub struct Figures {
    pub count: u64,
    unsolvable: u64,
    /// The energies of all the solvable positions.
    sum: u64,
    cheapest: Option<Extreme>,
    dearest: Option<Extreme>,
    /// For the lowest energy of each bin, its positions.
    histogram: BTreeMap<u32, u64>,
}

impl Figures {
    /// Counts a position, which is only made if it is the cheapest or the dearest so far.
    pub fn add(&mut self, energy: Option<u32>, burrow: impl FnOnce() -> Burrow) {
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
    pub fn plus(mut self, other: Self) -> Self {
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
#[derive(Serialize, Deserialize)]
pub struct Census {
    format: u32,
    depth: usize,
    sample: Option<Sample>,
    shard: Option<Shard>,
    figures: Figures,
}

impl Census {
    pub fn new(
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

    /// The slices in one file.
    fn read(path: &Path) -> Result<Vec<Self>, String> {
        let reader = text::open(path).and_then(text::decoded).map_err(|error| error.to_string())?;
        let slices: Result<Vec<Self>, _> =
            serde_json::Deserializer::from_reader(reader).into_iter().collect();
        let slices = slices
            .map_err(|error| format!("not the JSON of a census (`--format json`): {error}"))?;
        for census in &slices {
            if census.format != FORMAT {
                return Err(format!(
                    "format {} is from a later release; this one reads format {FORMAT}",
                    census.format
                ));
            }
            let Figures { count, unsolvable, histogram, .. } = &census.figures;
            let counted =
                histogram.values().try_fold(*unsolvable, |sum, &count| sum.checked_add(count));
            if !census.slice().is_valid()
                || !(1..=Arrangements::MAX_DEPTH).contains(&census.depth)
                || counted != Some(*count)
            {
                return Err("the census is damaged: its figures do not agree".into());
            }
        }
        if slices.is_empty() {
            Err("the file is empty; run its shard again".into())
        } else {
            Ok(slices)
        }
    }

    /// Adds up the slices in some files, which must be those of one census, each once.
    pub fn merge(paths: &[PathBuf]) -> Result<Self, String> {
        let (mut kind, mut seen, mut figures) = (None, BTreeSet::new(), Figures::default());
        for path in paths {
            let name = text::path(path);
            for census in Self::read(path).map_err(|cause| format!("{name}: {cause}"))? {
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

    pub fn to_text(&self) -> String {
        let Figures { count, unsolvable, sum, cheapest, dearest, .. } = &self.figures;
        let mut table = Table::new(["depth", &self.depth.to_string()]);
        if let Some(Sample { seed, .. }) = self.sample {
            table.row(["sample with seed", &seed.to_string()]);
        }
        if let Some(Shard { index, of }) = self.shard {
            table.row(["shard", &format!("{index}/{of}")]);
        }
        table.row(["positions", &text::count(*count)]);
        table.row(["unsolvable", &text::count(*unsolvable), &text::percent(*unsolvable, *count)]);
        table.row(["sum of energies", &text::count(*sum)]);
        for (label, extreme) in [("cheapest", cheapest), ("dearest", dearest)] {
            if let Some(Extreme { energy, rows }) = extreme {
                table.row([label, &text::count((*energy).into()), &rows.join("/")]);
            }
        }
        table.to_text() + &self.histogram_text()
    }

    /// The histogram, with its bins joined into about twenty.
    fn histogram_text(&self) -> String {
        let histogram = &self.figures.histogram;
        let Some((&highest, _)) = histogram.last_key_value() else { return String::new() };
        let width = u64::from((highest / BIN / 20 + 1) * BIN);
        let mut rows = vec![0; (u64::from(highest) / width + 1) as usize];
        for (&bin, count) in histogram {
            rows[(u64::from(bin) / width) as usize] += count;
        }
        let most = rows.iter().copied().fold(1, u64::max);
        let mut table = Table::new(["energy", "positions", ""]);
        for (row, count) in (0..).zip(rows) {
            let range =
                format!("{} to {}", text::count(row * width), text::count((row + 1) * width - 1));
            table.row([
                range,
                text::count(count),
                format!("{:<40}", "#".repeat((40 * count).div_ceil(most) as usize)),
            ]);
        }
        format!("\n{}", table.to_text())
    }
}
