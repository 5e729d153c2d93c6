//! `amphibox census`: every starting position of a depth.

mod figures;
mod sample;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Instant;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use self::figures::{Census, Figures};
use self::sample::Shuffle;
use super::options::{self, ReportFormat};
use super::progress::Progress;
use super::{Failure, Outcome, Verdict, output, text};
use crate::burrow::arrangements::Arrangements;
use crate::burrow::search::{self, sweep};
use crate::simd::Isa;

/// Solve every starting burrow of a depth, and report on them all
#[derive(clap::Args)]
#[command(after_help = "Examples:
  amphibox census --depth 3
  amphibox census --depth 4 --sample 10000 --seed 1
  parallel 'amphibox census --depth 3 --shard {}/8 --format json > shard-{}.json' ::: $(seq 8)
  amphibox census --merge shard-*.json")]
pub struct Args {
    /// The depth of the rooms. Each position is solved as it stands, with no unfolding
    #[arg(long, value_name = "N", required_unless_present = "merge", value_parser = options::within(1, Arrangements::MAX_DEPTH))]
    depth: Option<usize>,

    /// Take a random subset of this many positions
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    sample: Option<u64>,

    /// The seed of the subset [default: 0]
    #[arg(long, value_name = "S", requires = "sample")]
    seed: Option<u64>,

    /// Take slice K of N, counted from 1
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,

    /// Add up the JSON of all N slices, from files or `-`
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["depth", "sample", "shard"])]
    merge: Vec<PathBuf>,

    #[arg(long, value_enum, default_value = "table")]
    format: ReportFormat,

    /// The threads to use [default: one for each processor]
    #[arg(long, value_name = "N", value_parser = options::threads())]
    threads: Option<NonZeroUsize>,
}

/// One of some slices, counted from 1.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Shard {
    index: u64,
    of: u64,
}

impl Shard {
    const WHOLE: Self = Self { index: 1, of: 1 };

    /// Its share of some work. Stored shards depend on this, and on the order of the work.
    fn share<T>(self, work: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
        let usable = |number: u64| usize::try_from(number).unwrap_or(usize::MAX);
        work.skip(usable(self.index - 1)).step_by(usable(self.of))
    }

    fn is_valid(self) -> bool {
        (1..=self.of).contains(&self.index)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = |(index, of): (&str, &str)| {
            Some(Self { index: index.parse().ok()?, of: of.parse().ok()? })
        };
        text.split_once('/')
            .and_then(parse)
            .filter(|shard| shard.is_valid())
            .ok_or("expected K/N, with K from 1 to N")
    }
}

/// A random subset of the positions.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Sample {
    size: u64,
    seed: u64,
}

pub fn run(args: &Args) -> Outcome {
    let census = match args.depth {
        Some(depth) => take(depth, args)?,
        None => Census::merge(&args.merge).map_err(Failure::Input)?,
    };
    match args.format {
        ReportFormat::Table => output::print(census.to_text())?,
        ReportFormat::Json => output::print_json(&census)?,
    }
    Ok(Verdict::Good)
}

fn take(depth: usize, args: &Args) -> Result<Census, Failure> {
    let all = Arrangements::new(depth);
    let positions = text::count(all.count());
    let sample = args.sample.map(|size| Sample { size, seed: args.seed.unwrap_or(0) });
    match sample {
        Some(Sample { size, .. }) if size > all.count() => {
            return Err(Failure::Usage(format!("depth {depth} has only {positions} positions")));
        }
        None if depth > sweep::MAX_DEPTH => {
            return Err(Failure::Usage(format!(
                "depth {depth} has {positions} positions, too many to solve; take a `--sample`"
            )));
        }
        _ => {}
    }
    let shard = args.shard.unwrap_or(Shard::WHOLE);
    let threads = options::thread_count(args.threads).get();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(|error| Failure::Usage(error.to_string()))?;

    let start = Instant::now();
    let figures = pool.install(|| match sample {
        Some(sample) => one_by_one(all, sample, shard),
        None => by_families(depth, shard),
    });
    let seconds = start.elapsed().as_secs_f64();
    let (count, rate) = (text::count(figures.count), text::rate(figures.count as f64 / seconds));
    output::note(&format!(
        "{count} positions in {} on {}, {rate} a second",
        text::time(seconds),
        text::plural(threads, "thread")
    ));
    Ok(Census::new(depth, sample, args.shard, figures))
}

fn one_by_one(all: Arrangements, sample: Sample, shard: Shard) -> Figures {
    let shuffle = Shuffle::new(all.count(), sample.seed);
    let progress =
        Progress::new("positions").with_total(move || Some(sample.size.div_ceil(shard.of)));
    let add = |mut figures: Figures, place| {
        let burrow = all.get(shuffle.get(place));
        figures.add(search::least_energy(&burrow, Isa::best(), &mut ()), || burrow);
        progress.advance(1, 1);
        figures
    };
    shard
        .share(0..sample.size)
        .par_bridge()
        .fold(Figures::default, add)
        .reduce(Figures::default, Figures::plus)
}

fn by_families(depth: usize, shard: Shard) -> Figures {
    // Neighbouring families have much work in common, so a shard takes them in runs.
    let families = move || shard.share(sweep::Family::runs(depth)).flatten();
    let progress = Progress::new("positions")
        .with_total(move || Some(families().map(|family| family.len() as u64).sum()));
    let add = |(mut sweep, mut figures): (sweep::Sweep, Figures), family: sweep::Family| {
        sweep.solve(&family, Isa::best(), |index, energy| {
            figures.add(energy, || family.position(index))
        });
        progress.advance(family.len() as u64, family.len() as u64);
        (sweep, figures)
    };
    let each_thread = families().par_bridge().fold(Default::default, add);
    each_thread.map(|(_, figures)| figures).reduce(Figures::default, Figures::plus)
}
