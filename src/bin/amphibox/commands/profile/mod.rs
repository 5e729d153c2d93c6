//! `amphibox profile`: where the time goes, and what the hot loops do.

#[allow(unsafe_code)]
mod allocator;
mod args;
#[cfg(unix)]
mod engine_samples;
#[cfg_attr(not(unix), allow(dead_code))]
mod flamegraph;
mod hardware;
mod measure;
mod report;
#[cfg(unix)]
#[allow(unsafe_code)]
mod sampler;
mod solver;

use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};

use amphibox::compare::NamedInput;
use amphibox::{Engine, Puzzle, Solver, text};

pub use self::args::Args;
use self::measure::Profile;
use self::report::{Column, ProfileReport, Section};
use crate::options::ReportFormat;
use crate::output::{self, Outputs};
use crate::status::{Ending, Exit, Failure};

pub fn run(args: &Args) -> Ending {
    if cfg!(not(unix)) && args.flamegraph.is_some() {
        let message = "flame graphs need a Unix system; use --loop with another profiler";
        return Err(Failure::Usage(message.into()));
    }
    let entries = args.solvers.entries(&[])?;
    if !entries.is_empty() {
        return solver::run(args, &entries);
    }
    args.selection.paths.keep_from(&Outputs::new(&args.flamegraph)?)?;
    let solvers = solvers(args)?;
    let start = Instant::now();
    let (batch, refused) = args.selection.gather()?;
    let read_seconds_each = (!args.selection.paths.is_empty())
        .then(|| start.elapsed().as_secs_f64() / batch.all().len() as f64);
    if let Some(time) = args.hot_loop {
        for solver in &solvers {
            hot_loop(solver, batch.all(), time / solvers.len() as u32);
        }
        return Ok(Exit::of(refused));
    }

    let batches: Vec<_> = batch.by_puzzle().collect();
    let puzzles = batches.iter().map(|cases| section(args, &solvers, cases)).collect();
    #[cfg_attr(not(unix), allow(unused_mut))]
    let mut report = ProfileReport { read_seconds_each, puzzles, no_hot_lines: None };
    #[cfg(unix)]
    let graph = sample(args, &mut report, &solvers, &batches)?;
    output::unless_closed(match args.format {
        _ if args.flamegraph.as_deref() == Some(Path::new("-")) => Ok(()),
        ReportFormat::Table => output::print(report.to_text()),
        ReportFormat::Json => output::print_json(&report),
    })?;
    #[cfg(unix)]
    if let Some(path) = &args.flamegraph {
        let blocked =
            || std::io::Error::other("the flame graph has no samples: SIGPROF is blocked");
        output::unless_closed(output::save(path, graph.to_svg().ok_or_else(blocked)?))?;
    }
    Ok(Exit::of(refused + report.profiles().map(|profile| profile.refused).sum::<usize>()))
}

/// The solver of each engine. They solve a repeated input again, so that times are of the search.
fn solvers(args: &Args) -> Result<Vec<Solver>, Failure> {
    args.engines.iter().map(|&engine| Ok(args.solving.solver(engine)?.without_reuse())).collect()
}

/// Profiles every engine on the inputs of one puzzle.
fn section(args: &Args, solvers: &[Solver], cases: &[NamedInput]) -> Section {
    let parts: Vec<_> = args.solving.parts().collect();
    let budget = args.budget.unwrap_or(Duration::from_secs(1));
    let affordable: Vec<_> =
        solvers.iter().map(|solver| measure::affordable(solver, cases, budget)).collect();
    let shared = affordable.iter().copied().fold(cases.len(), usize::min);
    let column = |((engine, solver), own): ((&Engine, _), usize)| {
        let profile = |inputs| Profile::new(solver, &parts, &cases[..inputs], budget);
        let wider = (own > shared).then(|| profile(own));
        Column { engine: engine.name(), shared: profile(shared), wider, hot_lines: None }
    };
    let engines = args.engines.iter().zip(solvers).zip(affordable).map(column).collect();
    Section { puzzle: cases[0].puzzle, inputs: shared, of: cases.len(), engines }
}

/// Gives each column of the report its hot lines, and a tower in a flame graph. Without debug
/// information there are no lines, so then it samples only if the graph is wanted.
#[cfg(unix)]
fn sample(
    args: &Args,
    report: &mut ProfileReport,
    solvers: &[Solver],
    batches: &[Vec<NamedInput>],
) -> std::io::Result<flamegraph::FlameGraph> {
    let (mut graph, has_lines) = (Default::default(), engine_samples::has_debug_information());
    report.no_hot_lines = (!has_lines)
        .then_some("this build has no debug information; `cargo build --profile profiling` has it");
    if !has_lines && args.flamegraph.is_none() {
        return Ok(graph);
    }
    for (Section { puzzle, engines, .. }, cases) in report.puzzles.iter_mut().zip(batches) {
        for (column, solver) in engines.iter_mut().zip(solvers) {
            let inputs = Vec::from_iter(cases[..column.widest().inputs].iter().map(AsRef::as_ref));
            let batches = Vec::from_iter(inputs.chunks(solver.batch_len(*puzzle)));
            let samples = engine_samples::take(solver, &batches)?;
            engine_samples::draw(&format!("{puzzle} on {}", column.engine), &samples, &mut graph);
            column.hot_lines = has_lines.then(|| samples.hot_lines(format!("`{}`", column.engine)));
        }
    }
    Ok(graph)
}

fn hot_loop(solver: &Solver, cases: &[NamedInput], time: Duration) {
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
        text::duration(start.elapsed().as_secs_f64())
    ));
}

#[cfg(test)]
mod tests {
    use clap::{Args as _, Command, FromArgMatches};

    use super::*;

    #[test]
    fn no_result_is_reused() {
        let matches = Args::augment_args(Command::new("profile")).get_matches_from(["profile"]);
        let Ok(solvers) = solvers(&Args::from_arg_matches(&matches).unwrap()) else { panic!() };
        assert_eq!(format!("{:?}", solvers[0]), format!("{:?}", solvers[0].without_reuse()));
    }
}
