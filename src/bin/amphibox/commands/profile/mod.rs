//! `amphibox profile`: where the time goes, and what the hot loops do.

#[allow(unsafe_code)]
mod allocator;
#[cfg(unix)]
mod flamegraph;
mod hardware;
mod measure;
mod report;
#[cfg(unix)]
#[allow(unsafe_code)]
mod sampler;

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use amphibox::{Engine, Puzzle, Solver};

use self::measure::Profile;
use self::report::{Column, Report, Section};
use crate::options::{self, ReportFormat, Solving};
use crate::output::{self, Outputs, text};
use crate::selection::{Case, Selection};
use crate::status::{Ending, Failure, Verdict};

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

    /// The most time for one pass over the inputs. An engine that needs more takes a sample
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

pub fn run(args: &Args) -> Ending {
    if cfg!(not(unix)) && args.flamegraph.is_some() {
        let message = "flame graphs need a Unix system; use --loop with another profiler";
        return Err(Failure::Usage(message.into()));
    }
    args.selection.paths.keep_from(&Outputs::new(&args.flamegraph)?)?;
    let solvers = args.engines.iter().map(|&engine| args.solving.solver(engine));
    let solvers = solvers.collect::<Result<Vec<_>, _>>()?;
    let start = Instant::now();
    let batch = args.selection.gather(&args.selection.shape)?;
    let read_seconds_each = (!args.selection.paths.is_empty())
        .then(|| start.elapsed().as_secs_f64() / batch.cases.len() as f64);
    let refused = batch.refused;
    if let Some(time) = args.hot_loop {
        for solver in &solvers {
            hot_loop(solver, &batch.cases, time / solvers.len() as u32);
        }
        return Ok(Verdict::of(refused));
    }

    let batches: Vec<_> = batch.by_puzzle().collect();
    let puzzles = batches.iter().map(|cases| section(args, &solvers, cases)).collect();
    let report = Report { read_seconds_each, puzzles };
    match args.format {
        _ if args.flamegraph.as_deref() == Some(Path::new("-")) => {}
        ReportFormat::Table => output::print(report.to_text())?,
        ReportFormat::Json => output::print_json(&report)?,
    }
    #[cfg(unix)]
    if let Some(path) = &args.flamegraph {
        output::save(path, draw(&report, &solvers, &batches)?)?;
    }
    Ok(Verdict::of(refused + report.profiles().map(|profile| profile.refused).sum::<usize>()))
}

/// Profiles every engine on the inputs of one puzzle.
fn section(args: &Args, solvers: &[Solver], cases: &[Case]) -> Section {
    let parts: Vec<_> = args.solving.parts().collect();
    let affordable: Vec<_> =
        solvers.iter().map(|solver| measure::affordable(solver, cases, args.budget)).collect();
    let shared = affordable.iter().copied().fold(cases.len(), usize::min);
    let column = |((engine, solver), own): ((&Engine, _), usize)| {
        let profile = |inputs| Profile::new(solver, &parts, &cases[..inputs], args.budget);
        let wider = (own > shared).then(|| profile(own));
        Column { engine: engine.name(), shared: profile(shared), wider }
    };
    let engines = args.engines.iter().zip(solvers).zip(affordable).map(column).collect();
    Section { puzzle: cases[0].puzzle, inputs: shared, of: cases.len(), engines }
}

/// A flame graph with a tower for each column of the report.
#[cfg(unix)]
fn draw(report: &Report, solvers: &[Solver], batches: &[Vec<Case>]) -> std::io::Result<Vec<u8>> {
    let mut graph = flamegraph::FlameGraph::default();
    for (Section { puzzle, engines, .. }, cases) in report.puzzles.iter().zip(batches) {
        for (column, solver) in engines.iter().zip(solvers) {
            let cases = &cases[..column.widest().inputs];
            let mut chunks = cases.chunks(solver.batch_len(*puzzle)).cycle();
            let work = || drop(black_box(chunks.next().map(|chunk| solver.solve_batch(chunk))));
            graph.add(&format!("{puzzle} on {}", column.engine), work)?;
        }
    }
    if !graph.names_inlined_functions() {
        output::note("this build has no debug information, so inlined functions are not named");
    }
    graph.to_svg()
}

fn hot_loop(solver: &Solver, cases: &[Case], time: Duration) {
    let parsed = measure::parse(cases);
    let (start, mut inputs) = (Instant::now(), 0);
    for chunk in parsed
        .chunks(solver.batch_len(Puzzle::Warehouse))
        .cycle()
        .take_while(|_| start.elapsed() < time)
    {
        black_box(solver.solve_parsed(chunk));
        inputs += chunk.len();
    }
    output::note(&format!(
        "played {} in {}",
        text::plural(inputs, "input"),
        text::time(start.elapsed().as_secs_f64())
    ));
}
