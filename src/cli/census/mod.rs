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
use crate::burrow::search;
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

/// The indices that go to one shard before the next has its turn. Stored shards depend on it.
const BLOCK: u64 = 256;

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
    let sample = args.sample.map(|size| Sample { size, seed: args.seed.unwrap_or(0) });
    let indices = args.sample.unwrap_or(all.count());
    if indices > all.count() {
        return Err(Failure::Usage(format!(
            "depth {depth} has only {} positions",
            text::count(all.count())
        )));
    }
    let shuffle = sample.map(|sample| Shuffle::new(all.count(), sample.seed));
    let shard = args.shard.unwrap_or(Shard::WHOLE);
    let blocks = indices.div_ceil(BLOCK).saturating_sub(shard.index - 1).div_ceil(shard.of);

    let threads = options::thread_count(args.threads).get();
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .map_err(|error| Failure::Usage(error.to_string()))?;
    let (start, progress) =
        (Instant::now(), Progress::new("positions").with_total(move || Some(blocks)));
    let add_block = |mut figures: Figures, block: u64| {
        let (first, before) = ((block * shard.of + shard.index - 1) * BLOCK, figures.count);
        for index in first..indices.min(first + BLOCK) {
            match &shuffle {
                Some(shuffle) => add_position(&mut figures, all, shuffle.get(index)),
                None => add_pair(&mut figures, all, index),
            }
        }
        progress.advance(figures.count - before, 1);
        figures
    };
    let figures = pool.install(|| {
        (0..blocks)
            .into_par_iter()
            .fold(Figures::default, add_block)
            .reduce(Figures::default, Figures::plus)
    });
    drop(progress);

    let seconds = start.elapsed().as_secs_f64();
    let (count, rate) = (text::count(figures.count), text::rate(figures.count as f64 / seconds));
    output::note(&format!(
        "{count} positions in {} on {}, {rate} a second",
        text::time(seconds),
        text::plural(threads, "thread")
    ));
    Ok(Census::new(depth, sample, args.shard, figures))
}

fn add_position(figures: &mut Figures, all: Arrangements, index: u64) {
    let burrow = all.get(index);
    figures.add(&burrow, search::least_energy(&burrow, Isa::best(), &mut ()));
}

/// A position and its mirror image are solved in one search, at the index of one of them.
fn add_pair(figures: &mut Figures, all: Arrangements, index: u64) {
    let burrow = all.get(index);
    let mirrored = burrow.mirrored();
    // From the bottom row up, which changes fastest, so that every block has its share of pairs.
    if burrow.rows.iter().rev().le(mirrored.rows.iter().rev()) {
        let energies = search::least_energy_mirrored(&burrow, &mirrored, Isa::best());
        figures.add(&burrow, energies.map(|[energy, _]| energy));
        if mirrored != burrow {
            figures.add(&mirrored, energies.map(|[_, energy]| energy));
        }
    }
}
