//! `amphibox census`: every starting position of a depth.

use std::cell::Cell;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Instant;

use amphibox::Shard;
use amphibox::census::{self, Census, Extreme, Figures, Sample, Scope, Solved};
use amphibox::text;

use crate::options::{self, ReportFormat};
use crate::output::progress::Progress;
use crate::output::table::{Table, percent};
use crate::output::{self, names};
use crate::sources;
use crate::status::{Ending, Exit, Failure};

/// Solve every starting burrow of a depth, and report on them all
#[derive(clap::Args)]
#[command(after_help = "Examples:
  amphibox census --depth 3
  amphibox census --depth 4 --sample 10000 --seed 1
  amphibox census --depth 2 --list --format json
  parallel 'amphibox census --depth 3 --shard {}/8 --format json > shard-{}.json' ::: $(seq 8)
  amphibox census --merge shard-*.json")]
pub struct Args {
    /// The depth of the rooms. Each position is solved as it stands, with no unfolding
    #[arg(long, value_name = "N", required_unless_present = "merge", value_parser = options::within(1, amphibox::internal::MAX_DEPTH))]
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

    /// Print each position with its least energy, in place of the figures
    #[arg(long)]
    list: bool,

    /// Add up the JSON of all N slices, from files or `-`
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["depth", "sample", "shard", "list"])]
    merge: Vec<PathBuf>,

    #[arg(long, value_enum, default_value = "table")]
    format: ReportFormat,

    /// The threads to use [default: one for each processor]
    #[arg(long, value_name = "N", value_parser = options::threads())]
    threads: Option<NonZeroUsize>,
}

/// The version of the JSON Lines of `--list`.
const LIST_FORMAT: u32 = 1;

pub fn run(args: &Args) -> Ending {
    let census = match args.depth {
        Some(depth) => take(depth, args)?,
        None => merge(&args.merge).map_err(Failure::Input)?,
    };
    match args.format {
        _ if args.list => {}
        ReportFormat::Table => output::print(to_text(&census))?,
        ReportFormat::Json => output::print_json(&census)?,
    }
    Ok(Exit::Good)
}

fn take(depth: usize, args: &Args) -> Result<Census, Failure> {
    let scope = match args.sample {
        Some(size) => Scope::sample(depth, size, args.seed.unwrap_or(0)),
        None => Scope::all(depth),
    };
    let threads = options::thread_count(args.threads);
    let scope = scope.map_err(|error| Failure::Usage(error.to_string()))?.threads(threads);
    let scope = args.shard.map_or(scope, |shard| scope.shard(shard));

    let start = Instant::now();
    let progress = Progress::new("positions").with_total(move || Some(scope.count()));
    output::catch_interrupts();
    let mut run = scope.start();
    for solved in &mut run {
        if args.list {
            progress.suspend(|| list(&solved, args.format))?;
        }
        progress.advance(solved.count(), solved.count());
    }
    drop(progress);
    let census = run.finish();
    let (count, seconds) = (census.figures.count, start.elapsed().as_secs_f64());
    output::note(&format!(
        "{} positions in {} on {}, {} a second",
        text::count(count),
        text::duration(seconds),
        text::plural(threads.get(), "thread"),
        text::rate(count as f64 / seconds),
    ));
    Ok(census)
}

/// Prints a line for each position.
fn list(solved: &Solved, format: ReportFormat) -> io::Result<()> {
    const BUFFERED: usize = 64 << 10;
    let mut lines = Vec::new();
    for (burrow, energy) in solved.positions() {
        let rows = census::rows(&burrow);
        match (format, energy) {
            (ReportFormat::Table, Some(energy)) => writeln!(lines, "{} {energy}", rows.join("/"))?,
            (ReportFormat::Table, None) => writeln!(lines, "{} unsolvable", rows.join("/"))?,
            (ReportFormat::Json, _) => {
                serde_json::to_writer(&mut lines, &Listed { format: LIST_FORMAT, rows, energy })?;
                lines.push(b'\n');
            }
        }
        if lines.len() >= BUFFERED {
            output::print(&lines)?;
            lines.clear();
        }
    }
    output::print(lines)
}

#[derive(serde::Serialize)]
struct Listed {
    format: u32,
    rows: Vec<String>,
    energy: Option<u32>,
}

/// The slices in one file.
fn read(path: &Path) -> Result<Vec<Census>, String> {
    let reader = sources::open_text(path).map_err(|error| error.to_string())?;
    let slices: Result<Vec<Census>, _> =
        serde_json::Deserializer::from_reader(reader).into_iter().collect();
    match slices {
        Ok(slices) if slices.is_empty() => Err("the file is empty; run its shard again".into()),
        Ok(slices) => Ok(slices),
        Err(error) => Err(format!("cannot be read as the JSON of a census: {error}")),
    }
}

fn merge(paths: &[PathBuf]) -> Result<Census, String> {
    let mut slices = Vec::new();
    for path in paths {
        let name = names::path(path);
        let found = read(path).map_err(|cause| format!("{name}: {cause}"))?;
        slices.extend(found.into_iter().map(|census| (name.clone(), census)));
    }
    // A merge stops at the first slice that is wrong, so the fault is in the file last drawn on.
    let (mut slices, latest) = (slices.into_iter(), Cell::new(None));
    let drawn = std::iter::from_fn(|| {
        let (name, census) = slices.next().unzip();
        latest.set(name);
        census
    });
    Census::merge(drawn).map_err(|error| match latest.take() {
        Some(name) => format!("{name}: {error}"),
        None => error.to_string(),
    })
}

fn to_text(census: &Census) -> String {
    let Figures { count, unsolvable, sum, cheapest, dearest, .. } = &census.figures;
    let mut table = Table::new(["depth", &census.depth.to_string()]);
    if let Some(Sample { seed, .. }) = census.sample {
        table.row(["sample with seed", &seed.to_string()]);
    }
    if let Some(shard) = census.shard {
        table.row(["shard", &shard.to_string()]);
    }
    table.row(["positions", &text::count(*count)]);
    table.row(["unsolvable", &text::count(*unsolvable), &percent(*unsolvable, *count)]);
    table.row(["sum of energies", &text::count(*sum)]);
    for (label, extreme) in [("cheapest", cheapest), ("dearest", dearest)] {
        if let Some(Extreme { energy, rows, .. }) = extreme {
            table.row([label, &text::count((*energy).into()), &rows.join("/")]);
        }
    }
    table.to_text() + &histogram_text(census)
}

/// The histogram, with its bins joined into about twenty.
fn histogram_text(census: &Census) -> String {
    let histogram = &census.figures.histogram;
    let Some((&highest, _)) = histogram.last_key_value() else { return String::new() };
    let width = u64::from((highest / Figures::BIN / 20 + 1) * Figures::BIN);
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
