//! `amphibox profile --solver`: why a user's own solver is slow.
//!
//! The experiments, the advice and its words are [`amphibox::profile`]'s.

use std::fmt::Write;
use std::path::Path;
use std::time::Instant;

use amphibox::compare;
use amphibox::internal::Launch;
use amphibox::profile::{Profiler, SolverProfile, Unprofiled};
use amphibox::{Puzzle, text};
use serde::Serialize;

use super::args::Args;
use super::stacks::HotFunction;
use crate::options::ReportFormat;
use crate::output::table::percent;
use crate::output::{self, Outputs, escape};
use crate::outside::Outside;
use crate::outside::entry::SolverEntry;
use crate::outside::hook_up::{FirstTry, hook_up};
use crate::outside::watch::{Stream, Watch};
use crate::status::{Ending, Exit, Failure};

/// The version of the JSON. It changes only if a field goes or changes its meaning.
const VERSION: u32 = 1;

#[derive(Serialize)]
struct Document {
    version: u32,
    solvers: Vec<Profiled>,
    /// The solvers that were not right, each with the verdict in words.
    unprofiled: Vec<String>,
}

#[derive(Serialize)]
struct Profiled {
    #[serde(flatten)]
    profile: SolverProfile,
    /// What a worker takes once, before its first input.
    worker_start_seconds: Option<f64>,
    /// Why a part was left out, what the solver was denied, and a limit that its copy reached.
    remark: Option<String>,
    hottest: Option<Hottest>,
}

#[derive(Serialize)]
struct Hottest {
    /// The tool and the inputs, in words.
    taken: String,
    samples: u64,
    functions: Vec<HotFunction>,
}

pub fn run(args: &Args, entries: &[SolverEntry]) -> Ending {
    let series = args.selection.shape.options();
    let is_shaped = series.hard || Puzzle::ALL.iter().any(|&puzzle| series.describes(puzzle));
    if is_shaped || !args.selection.paths.is_empty() {
        let message =
            "the experiments on a solver make their own inputs; leave out paths and shapes";
        return Err(Failure::Usage(message.into()));
    }
    if entries.len() > 1 && args.flamegraph.is_some() {
        return Err(Failure::Usage("--flamegraph takes one solver".into()));
    }
    let outputs = Outputs::new(&args.flamegraph)?;
    let mut files =
        entries.iter().flat_map(|it| it.files(&it.given)).chain(args.solvers.file.clone());
    files.try_for_each(|file| outputs.spare(&file))?;

    let mut document = Document { version: VERSION, solvers: Vec::new(), unprofiled: Vec::new() };
    let (mut verdict, mut svg) = (Exit::Good, None);
    for entry in entries {
        match profile(args, entry, &outputs)? {
            Ok((mut profiled, mut outside)) => {
                if args.flamegraph.is_some() {
                    svg = draw(&mut outside, &mut profiled)?;
                }
                document.solvers.push(profiled);
            }
            Err((own, words)) => {
                verdict = verdict.max(own);
                document.unprofiled.push(words);
            }
        }
    }
    output::unless_closed(match args.format {
        _ if svg.is_some() && args.flamegraph.as_deref() == Some(Path::new("-")) => Ok(()),
        ReportFormat::Table => output::print(document.to_text()),
        ReportFormat::Json => output::print_json(&document),
    })?;
    if let Some((path, svg)) = args.flamegraph.as_ref().zip(svg) {
        output::unless_closed(output::save(path, svg))?;
    }
    Ok(verdict)
}

/// A solver's profile, or else the verdict on it and that in words.
type Outcome = Result<(Profiled, Outside), (Exit, String)>;

fn profile(args: &Args, entry: &SolverEntry, outputs: &Outputs) -> Result<Outcome, Failure> {
    let watch = Watch::new(Stream::Errors);
    watch.expect(&entry.name);
    let entry = entry.or_for(args.selection.puzzle, args.solving.part);
    let mut hooked =
        hook_up(&entry, Puzzle::ALL, FirstTry::Likeliest).map_err(|it| it.of(&entry))?;
    entry.files(hooked.setup()).iter().try_for_each(|file| outputs.spare(file))?;
    let launch = match entry.commands.all().count() {
        _ if entry.worker => Launch::Function,
        1 => Launch::Program,
        _ => Launch::ProgramPerPart,
    };
    let profiler = Profiler::new(hooked.puzzle)
        .seed(args.selection.shape.seed)
        .cases(args.cases)
        .running(entry.language(), launch)
        .watch(|known| watch.see(known));
    let profiler = args.budget.into_iter().fold(profiler, Profiler::budget);
    let profiler = if args.nobody_home { profiler.nobody_home() } else { profiler };
    let result = profiler.run(&mut hooked.contender());
    let profile = match result {
        Ok(profile) => profile,
        Err(Unprofiled::NotRight(known)) => {
            let notes: String =
                hooked.notes(Some(&known)).into_iter().map(|it| it + "\n").collect();
            let words = format!("{known}\n{notes}Only a right solver is profiled.\n");
            return Ok(Err((known.verdict().into(), words)));
        }
        Err(why) => return Err(Failure::Usage(why.to_string())),
    };
    let remark = Some(hooked.notes(None).join(" ")).filter(|notes| !notes.is_empty());
    let (mut outside, puzzle) = (hooked.outside.map_err(Failure::Usage)?, hooked.puzzle);
    let worker_start_seconds = entry.worker.then(|| worker_start(&mut outside, puzzle)).flatten();
    Ok(Ok((Profiled { profile, worker_start_seconds, remark, hottest: None }, outside)))
}

/// The time from starting a worker to its first reply, without the solving.
fn worker_start(outside: &mut Outside, puzzle: Puzzle) -> Option<f64> {
    outside.end_workers();
    let (input, start) = (compare::samples(puzzle).swap_remove(0), Instant::now());
    let (_, solving) = outside.solve(&input, &outside.setup.parts()).ok()?;
    Some(start.elapsed().checked_sub(solving)?.as_secs_f64())
}

/// The flame graph, or `None` after a line on why there is none.
#[cfg(unix)]
fn draw(outside: &mut Outside, profiled: &mut Profiled) -> std::io::Result<Option<Vec<u8>>> {
    let sampled = super::tools::sample(outside, &profiled.profile);
    let sampled = sampled.inspect_err(|why| output::note(&format!("no flame graph: {why}")));
    let Ok((stacks, taken)) = sampled else { return Ok(None) };
    profiled.hottest =
        Some(Hottest { taken, samples: stacks.samples(), functions: stacks.hottest(5) });
    stacks.to_svg().map(Some)
}

#[cfg(not(unix))]
fn draw(_: &mut Outside, _: &mut Profiled) -> std::io::Result<Option<Vec<u8>>> {
    Ok(None)
}

impl Document {
    fn to_text(&self) -> String {
        let reports = self.solvers.iter().map(Profiled::to_text).chain(self.unprofiled.clone());
        escape::printable_lines(&Vec::from_iter(reports).join("\n"))
    }
}

impl Profiled {
    fn to_text(&self) -> String {
        let mut out = self.profile.to_string();
        out.extend(self.remark.iter().map(|remark| format!("{remark}\n")));
        if let Some(seconds) = self.worker_start_seconds {
            let _ = writeln!(out, "The worker starts once, in {}.", text::duration(seconds));
        }
        if let Some(Hottest { taken, samples, functions }) = &self.hottest {
            let _ = writeln!(
                out,
                "\nThe hottest functions, in {} samples {taken}:",
                text::count(*samples)
            );
            for function in functions {
                let name: String = function.name.chars().take(90).collect();
                let _ = writeln!(out, "{:>7}  {name}", percent(function.samples, *samples));
            }
        }
        out
    }
}
