//! `amphibox profile`: where the time goes, and what the hot loops do.

#[allow(unsafe_code)]
mod allocator;
mod counts;
mod flamegraph;
mod hardware;
mod measure;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde::Serialize;

use self::measure::Profile;
use crate::options::{self, ReportFormat, Solving};
use crate::output;
use crate::output::table::Table;
use crate::output::text;
use crate::selection::{Case, Selection};
use crate::status::Ending;
use crate::status::Verdict;
use amphibox::{Engine, Puzzle, Solver};

/// Show where an engine's time goes, and count what its hot loop does
#[derive(clap::Args)]
#[command(after_help = "Examples:
  amphibox profile --engine auto,naive
  amphibox profile --puzzle burrow --flamegraph burrow.svg
  perf record amphibox profile --puzzle warehouse --loop 5")]
pub struct Args {
    /// The engines to profile, side by side
    #[arg(long = "engine", alias = "engines", value_name = "NAME", default_value = "auto", value_delimiter = ',', value_parser = options::engine())]
    engines: Vec<Engine>,

    #[arg(long, value_enum, default_value = "table")]
    format: ReportFormat,

    /// The most time for one pass over the inputs. If an engine needs more, all take a sample
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = options::seconds)]
    budget: Duration,

    /// Also draw a flame graph
    #[arg(long, value_name = "FILE.svg")]
    flamegraph: Option<PathBuf>,

    /// Only run the hot loop for this long, for perf, samply or cachegrind
    #[arg(long = "loop", value_name = "SECONDS", conflicts_with_all = ["flamegraph", "format"], value_parser = options::seconds)]
    hot_loop: Option<Duration>,

    #[command(flatten)]
    solving: Solving,

    #[command(flatten)]
    selection: Selection,
}

#[derive(Serialize)]
struct Report {
    /// The seconds to read and check one input, if they were not generated.
    read_seconds_each: Option<f64>,
    puzzles: Vec<Section>,
}

#[derive(Serialize)]
struct Section {
    puzzle: Puzzle,
    /// The inputs that were profiled, and all that there were.
    inputs: usize,
    of: usize,
    engines: Vec<Profile>,
}

pub fn run(args: &Args) -> Ending {
    let solvers = args
        .engines
        .iter()
        .map(|&engine| args.solving.solver(engine))
        .collect::<Result<Vec<_>, _>>()?;
    let start = Instant::now();
    let batch = args.selection.gather(&args.selection.shape)?;
    let read_seconds_each = (!args.selection.paths.is_empty())
        .then(|| start.elapsed().as_secs_f64() / batch.cases.len() as f64);
    let mut refused = batch.refused;
    if let Some(time) = args.hot_loop {
        solvers
            .iter()
            .for_each(|solver| hot_loop(solver, &batch.cases, time / solvers.len() as u32));
        return Ok(Verdict::of(refused));
    }

    let (mut samples, mut puzzles) = (Vec::new(), Vec::new());
    for mut cases in batch.by_puzzle() {
        let of = cases.len();
        for solver in &solvers {
            cases.truncate(measure::affordable(solver, &cases, args.budget));
        }
        let engines: Vec<_> = args
            .engines
            .iter()
            .zip(&solvers)
            .map(|(engine, solver)| {
                Profile::new(engine.name(), solver, args.solving.parts(), &cases)
            })
            .collect();
        refused += engines.iter().map(|profile| profile.refused).sum::<usize>();
        puzzles.push(Section { puzzle: cases[0].puzzle, inputs: cases.len(), of, engines });
        samples.push(cases);
    }
    let report = Report { read_seconds_each, puzzles };
    match args.format {
        ReportFormat::Table => output::print(report.to_text())?,
        ReportFormat::Json => output::print_json(&report)?,
    }
    if let Some(path) = &args.flamegraph {
        let work = || {
            samples.iter().for_each(|cases| {
                solvers
                    .iter()
                    .for_each(|solver| drop(std::hint::black_box(solver.solve_batch(cases))))
            })
        };
        output::save(path, flamegraph::draw(work)?)?;
    }
    Ok(Verdict::of(refused))
}

fn hot_loop(solver: &Solver, cases: &[Case], time: Duration) {
    let parsed = measure::parse(cases);
    let (start, mut inputs) = (Instant::now(), 0);
    for chunk in parsed
        .chunks(solver.batch_len(Puzzle::Warehouse))
        .cycle()
        .take_while(|_| start.elapsed() < time)
    {
        std::hint::black_box(solver.solve_parsed(chunk));
        inputs += chunk.len();
    }
    output::note(&format!(
        "played {} in {}",
        text::plural(inputs, "input"),
        text::time(start.elapsed().as_secs_f64())
    ));
}

impl Report {
    fn to_text(&self) -> String {
        let mut out = String::new();
        for Section { puzzle, inputs, of, engines } in &self.puzzles {
            let title = format!(
                "{puzzle}, {}{}",
                if inputs < of { format!("{inputs} of ") } else { String::new() },
                text::plural(*of, "input")
            );
            let mut table = Table::new(
                [title.as_str()].into_iter().chain(engines.iter().map(|profile| profile.engine)),
            );
            let columns: Vec<_> =
                engines.iter().map(|profile| profile.rows(*puzzle, *inputs)).collect();
            for (row, (label, _)) in columns[0].iter().enumerate() {
                table.row(
                    [label]
                        .into_iter()
                        .chain(columns.iter().filter_map(|column| Some(&column.get(row)?.1))),
                );
            }
            out += &table.to_text();
            for profile in engines {
                let slowest: Vec<_> = profile
                    .slowest
                    .iter()
                    .map(|slow| {
                        format!("{} ({})", text::printable(&slow.input), text::time(slow.seconds))
                    })
                    .collect();
                out += &format!("slowest alone on {}: {}\n", profile.engine, slowest.join(", "));
                if profile.refused > 0 {
                    out += &format!(
                        "{} passed the memory cap on {}\n",
                        profile.engine,
                        text::plural(profile.refused, "input")
                    );
                }
            }
            out += "\n";
        }
        if let Some(seconds) = self.read_seconds_each {
            out += &format!("read and check, per input: {}\n", text::time(seconds));
        }
        if self
            .puzzles
            .iter()
            .flat_map(|section| &section.engines)
            .all(|profile| profile.hardware.is_empty())
        {
            out += "hardware counters: this system offers none\n";
        }
        out
    }
}
