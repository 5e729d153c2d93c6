//! `amphibox profile --solver`: why a user's own solver is slow.
//!
//! The experiments, the advice and its words are [`amphibox::profile`]'s.

use std::fmt::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use amphibox::compare::{self, NamedInput};
use amphibox::internal::Launch;
use amphibox::profile::{Profiler, SolverProfile, Unprofiled};
use amphibox::{Puzzle, text};
use serde::Serialize;

use super::args::Args;
use super::flamegraph::{FlameGraph, HotFunction};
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

/// A run that is this far past the budget, and a tenth of it, is worth a line.
const GRACE: Duration = Duration::from_secs(1);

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
    if is_shaped {
        let message = "the experiments on a solver make their own inputs; leave out the shape";
        return Err(Failure::Usage(message.into()));
    }
    if entries.len() > 1 && args.flamegraph.is_some() {
        return Err(Failure::Usage("--flamegraph takes one solver".into()));
    }
    let outputs = Outputs::new(&args.flamegraph)?;
    let mut files =
        entries.iter().flat_map(|it| it.files(&it.given)).chain(args.solvers.file.clone());
    files.try_for_each(|file| outputs.spare(&file))?;
    args.selection.paths.keep_from(&outputs)?;
    let own = (!args.selection.paths.is_empty()).then(|| own_input(args)).transpose()?;

    let mut document = Document { version: VERSION, solvers: Vec::new(), unprofiled: Vec::new() };
    let (mut verdict, mut svg) = (Exit::Good, None);
    for entry in entries {
        match profile(args, entry, own.as_ref(), &outputs)? {
            Ok(profiled) => {
                svg = args.flamegraph.as_ref().and_then(|_| draw(&profiled.profile));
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

fn own_input(args: &Args) -> Result<NamedInput, Failure> {
    let (inputs, refused) = args.selection.gather()?;
    match inputs.all() {
        [only] if refused == 0 => Ok(only.clone()),
        _ => Err(Failure::Usage("a solver is profiled on one input of yours at a time".into())),
    }
}

/// A solver's profile, or else the verdict on it and that in words.
type Outcome = Result<Profiled, (Exit, String)>;

fn profile(
    args: &Args,
    entry: &SolverEntry,
    own: Option<&NamedInput>,
    outputs: &Outputs,
) -> Result<Outcome, Failure> {
    let (watch, begun) = (Watch::new(Stream::Errors), Instant::now());
    watch.expect(&entry.name);
    let puzzle = args.selection.puzzle.or(own.map(|it| it.puzzle));
    let entry = SolverEntry { needs_lines: true, ..entry.or_for(puzzle, args.solving.part) };
    if let Some(own) = own.filter(|it| Some(it.puzzle) != entry.given.puzzle) {
        let [input, solver] = [&own.name, &entry.name].map(|name| text::quote(name));
        return Err(Failure::Usage(format!("{input} is not of the puzzle that {solver} solves")));
    }
    let mut hooked =
        hook_up(&entry, Puzzle::ALL, FirstTry::Likeliest).map_err(|it| it.of(&entry))?;
    entry.files(hooked.setup()).iter().try_for_each(|file| outputs.spare(file))?;
    let launch = match entry.commands.all().count() {
        _ if entry.worker => Launch::Function,
        1 => Launch::Program,
        _ => Launch::ProgramPerPart,
    };
    let budget = args.budget.unwrap_or(Profiler::BUDGET);
    let mut patience = Some(budget.saturating_add(GRACE.max(budget / 10)));
    let profiler = Profiler::new(hooked.puzzle)
        .seed(args.selection.shape.seed)
        .cases(args.cases)
        .running(entry.language(), launch)
        .launcher(entry.builder().filter(|_| !entry.worker))
        .budget(budget.saturating_sub(begun.elapsed()).max(budget / 2))
        .watch(|known| watch.see(known))
        .stop_when(|| {
            if patience.take_if(|it| begun.elapsed() > *it).is_some() {
                let words =
                    "--budget has run out, but a report needs the whole check and a few rounds";
                watch.progress.suspend(|| output::note(words));
            }
            false
        });
    let profiler =
        own.cloned().into_iter().fold(profiler, |it, own| it.own_input(own.name, own.bytes));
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
    let SolverProfile { hot_lines, samples, .. } = &profile;
    let hottest = hot_lines.as_ref().filter(|_| samples.count() > 0).map(|lines| Hottest {
        taken: lines.taken.clone(),
        samples: samples.count(),
        functions: FlameGraph::of_solver(samples).hottest(5),
    });
    Ok(Ok(Profiled { profile, worker_start_seconds, remark, hottest }))
}

/// The time from starting a worker to its first reply, without the solving.
fn worker_start(outside: &mut Outside, puzzle: Puzzle) -> Option<f64> {
    outside.end_workers();
    let (input, start) = (compare::samples(puzzle).swap_remove(0), Instant::now());
    let (_, solving) = outside.solve(&input, &outside.setup.parts()).ok()?;
    Some(start.elapsed().checked_sub(solving)?.as_secs_f64())
}

/// The flame graph, or `None` after a line on why there is none.
fn draw(profile: &SolverProfile) -> Option<Vec<u8>> {
    let svg = FlameGraph::of_solver(&profile.samples).to_svg();
    if svg.is_none() {
        let remedy = profile.hot_lines.as_ref().and_then(|it| it.remedy.as_deref());
        output::note(&format!("no samples for a flame graph: {}", remedy.unwrap_or("too few")));
    }
    svg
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
        let has_lines = self.profile.hot_lines.as_ref().is_some_and(|it| !it.lines.is_empty());
        if let Some(Hottest { taken, samples, functions }) =
            self.hottest.as_ref().filter(|_| !has_lines)
        {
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
