//! Which contenders are compared on which inputs.

use std::num::NonZeroUsize;
use std::time::Duration;

use amphibox::compare::{Comparison, Contender, Verdict};
use amphibox::internal::{Cases, Summary};
use amphibox::{Engine, Puzzle, text};

use super::args::{Args, Swept};
use super::baseline::Baseline;
use super::counting::Counting;
use super::notes;
use super::report::RunReport;
use super::workload::{Inputs, Workload};
use crate::options;
use crate::output::{self, names};
use crate::outside::entry::SolverEntry;
use crate::outside::hook_up::{FirstTry, Refusal, hook_up};
use crate::outside::hooked::Hooked;
use crate::outside::memory;
use crate::outside::setup::Setup;
use crate::outside::watch::{Stream, Watch};
use crate::shape::SeriesOptions;
use crate::status::Failure;

pub struct Runs<'a> {
    args: &'a Args,
    pub entries: Vec<SolverEntry>,
    pub baseline: Option<Baseline>,
    watch: Watch,
}

impl<'a> Runs<'a> {
    pub fn new(args: &'a Args) -> Result<Self, Failure> {
        let engines: Vec<_> = Engine::ALL.iter().map(|engine| engine.name()).collect();
        let entries = args.solvers.entries(&engines)?;
        let names = engines.into_iter().chain(entries.iter().map(|entry| entry.name.as_str()));
        let names: Vec<_> = names.collect();
        if let Some(name) = args.reference.as_deref().filter(|name| !names.contains(name)) {
            let (name, names) = (text::quote(name), names.join(", "));
            return Err(Failure::Usage(format!("--reference {name} is none of {names}")));
        }
        Ok(Self { args, entries, baseline: None, watch: Watch::new(Stream::Errors) })
    }

    pub fn run(&self) -> Result<RunReport, Failure> {
        let counting = Counting::new(self.args, self.baseline.as_ref())?;
        let mut report = RunReport::new(self.args.ladder);
        let workloads = match self.args.scale {
            Some(scale) => self.sweep(scale, &mut report)?,
            None => self.plain(&mut report)?,
        };
        let mut puzzles: Vec<_> = workloads.iter().map(|workload| workload.puzzle).collect();
        puzzles.dedup();
        let mut entrants: Vec<_> =
            self.entries.iter().flat_map(|it| self.entrants(it, &puzzles, &mut report)).collect();
        for workload in workloads {
            let mut solvers: Vec<_> =
                entrants.iter_mut().filter(|it| it.puzzle == workload.puzzle).collect();
            if self.entries.is_empty() || !solvers.is_empty() {
                self.compare(workload, &mut solvers, counting.as_ref(), &mut report)?;
            }
        }
        // A run that checked nothing must not pass for one that found nothing.
        if !report.rows().any(|row| row.engine().is_some() == self.entries.is_empty()) {
            return Err(Failure::Usage(
                "nothing was checked: no input has the puzzle and the part that are wanted".into(),
            ));
        }
        Ok(report)
    }

    /// Ends the runs, and with them the progress bar.
    pub fn into_baseline(self) -> Option<Baseline> {
        self.baseline
    }

    fn shape(&self) -> SeriesOptions {
        let mut shape = self.args.selection.shape.clone();
        // A correct solver may refuse a burrow that has no solution.
        shape.solvable |= !self.entries.is_empty();
        shape
    }

    fn plain(&self, report: &mut RunReport) -> Result<Vec<Workload>, Failure> {
        let Args { selection, budget, .. } = self.args;
        let workload = |puzzle, inputs| Workload {
            puzzle,
            inputs,
            at: None,
            threads: NonZeroUsize::MIN,
            budget: *budget,
        };
        if selection.paths.is_empty() {
            let generated =
                |puzzle| workload(puzzle, Inputs::Generated(self.shape(), selection.count));
            return Ok(selection.puzzles()?.into_iter().map(generated).collect());
        }
        let (own, refused) = selection.gather()?;
        report.refused += refused;
        Ok(own.by_puzzle().map(|cases| workload(cases[0].puzzle, Inputs::Own(cases))).collect())
    }

    fn sweep(&self, scale: Swept, report: &mut RunReport) -> Result<Vec<Workload>, Failure> {
        let Args { selection, budget, .. } = self.args;
        let processors = options::thread_count(None).get();
        let (name, puzzle, points) = match scale {
            Swept::Moves => ("moves", Puzzle::Warehouse, vec![100, 1000, 10_000, 100_000]),
            Swept::Size => ("size", Puzzle::Warehouse, vec![10, 20, 50, 100, 200, 500]),
            Swept::Depth => ("depth", Puzzle::Burrow, vec![1, 2, 3, 4, 6, 8, 16]),
            Swept::Threads => {
                let points = (1..=processors)
                    .filter(|&threads| threads.is_power_of_two() || threads == processors);
                ("threads", selection.puzzles()?[0], points.collect())
            }
        };
        if selection.puzzle.is_some_and(|asked| asked != puzzle) {
            return Err(Failure::Usage(format!("--scale {name} is for the {puzzle}")));
        }
        selection.shape.check(puzzle)?;
        report.scale = Some(name.into());
        let workload = |&point: &usize| {
            let (mut shape, mut threads) = (self.shape(), NonZeroUsize::MIN);
            match scale {
                Swept::Moves => shape.moves = Some(point),
                Swept::Size => shape.size = Some((point, point)),
                Swept::Depth => (shape.depth, shape.solvable) = (Some(point), true),
                Swept::Threads => threads = threads.saturating_add(point - 1),
            }
            let inputs = Inputs::Generated(shape, selection.count.min(384 * threads.get()));
            Workload {
                puzzle,
                inputs,
                at: Some(point),
                threads,
                budget: *budget / points.len() as u32,
            }
        };
        Ok(points.iter().map(workload).collect())
    }

    /// A solver as it is run on each puzzle that it solves. If it cannot be hooked up for any, it
    /// is undecided on them all, so that the table shows why.
    fn entrants(
        &self,
        entry: &SolverEntry,
        puzzles: &[Puzzle],
        report: &mut RunReport,
    ) -> Vec<Hooked> {
        let (name, part) = (text::printable(&entry.name), self.args.solving.part);
        let has_part = entry.given.part.zip(part).is_none_or(|(own, wanted)| own == wanted);
        let wanted =
            |puzzle: &Puzzle| has_part && entry.given.puzzle.is_none_or(|own| own == *puzzle);
        let mut left: Vec<_> = puzzles.iter().copied().filter(wanted).collect();
        if left.is_empty() {
            output::note(&format!("{name} is left out: it solves another puzzle or part"));
            return Vec::new();
        }
        // A solver may never end on a puzzle that is not its own.
        let hurried = entry.timeout.or(Some(Duration::from_secs(10)));
        let mut entrants = Vec::new();
        self.watch.expect(&entry.name);
        while !left.is_empty() {
            let timeout = if entrants.is_empty() { entry.timeout } else { hurried };
            let asked = SolverEntry { timeout, ..entry.or_for(self.args.selection.puzzle, part) };
            let entrant = |puzzle, outside| Hooked { entry: entry.clone(), puzzle, outside };
            match hook_up(&asked, &left, FirstTry::AsGiven) {
                Ok(Hooked { puzzle, outside, .. }) if outside.is_ok() || entrants.is_empty() => {
                    left.retain(|&other| other != puzzle && outside.is_ok());
                    entrants
                        .push(entrant(puzzle, outside.map(|it| it.with_timeout(entry.timeout))));
                }
                Err(Refusal(why)) if entrants.is_empty() => {
                    report.has_unhooked = true;
                    let why = format!("It could not be hooked up: {why}.");
                    entrants.extend(left.drain(..).map(|puzzle| entrant(puzzle, Err(why.clone()))));
                }
                _ => {
                    let puzzle = left.remove(0);
                    output::note(&format!(
                        "{name} does not seem to solve the {puzzle}, and is left out of it; `--puzzle {puzzle}` insists"
                    ));
                }
            }
        }
        entrants
    }

    fn engines(&self, puzzle: Puzzle) -> Vec<Engine> {
        let mut engines = match (&self.args.engines[..], puzzle) {
            ([], _) if self.args.ladder => {
                Engine::ladder(puzzle).iter().copied().filter(|it| it.is_available()).collect()
            }
            ([], _) if !self.entries.is_empty() => vec![Engine::Auto],
            ([], Puzzle::Warehouse) => vec![Engine::Auto, Engine::Naive],
            ([], _) => vec![Engine::Auto, Engine::Naive, Engine::Dfs],
            (chosen, _) => chosen.into(),
        };
        let reference = self.args.reference.as_ref().and_then(|name| name.parse().ok());
        engines.extend(reference.filter(|engine| !engines.contains(engine)));
        engines
    }

    fn comparison(&self, workload: Workload) -> Result<Comparison<'_>, Failure> {
        let Args { solving, selection, shrink_time, cases, .. } = self.args;
        let Workload { puzzle, inputs, at, budget, .. } = workload;
        let is_plain = matches!(inputs, Inputs::Generated(..)) && at.is_none();
        let mut comparison = Comparison::new(puzzle)
            .answers_from(solving.solver(Engine::Auto)?)
            .seed(selection.shape.seed)
            .budget(budget)
            .watch(|known| self.watch.see(known))
            .shrink_time(*shrink_time)
            .cases(cases.unwrap_or(if is_plain { Cases::All } else { Cases::Real }));
        if let Some(part) = solving.part {
            comparison = comparison.only(part);
        }
        if let Some((width, height)) = selection.shape.size {
            comparison =
                comparison.hard_size(width, height, selection.shape.moves.unwrap_or(20_000));
        }
        if self.args.nobody_home {
            comparison = comparison.nobody_home();
        }
        if self.args.no_timing {
            comparison = comparison.untimed();
        }
        Ok(match inputs {
            Inputs::Own(cases) => {
                comparison.inputs(cases.into_iter().map(|it| (it.name, it.bytes)))
            }
            Inputs::Generated(shape, count) => {
                comparison.count(count).series(move |index| shape.options().text(puzzle, index))
            }
        })
    }

    fn compare(
        &self,
        workload: Workload,
        solvers: &mut [&mut Hooked],
        counting: Option<&Counting>,
        report: &mut RunReport,
    ) -> Result<(), Failure> {
        let (args, engines, at) = (self.args, self.engines(workload.puzzle), workload.at);
        let (sample, fingerprint) =
            (workload.sample(), workload.first_fingerprint(args.solving.part));
        let counted = counting.map(|counting| (counting, workload.first(counting.inputs)));
        let is_generated = matches!(workload.inputs, Inputs::Generated(..));
        let mut contenders = Vec::new();
        for &engine in &engines {
            let solver = args.solving.solver(engine)?.threads(workload.threads);
            contenders.push(Contender::engine(engine.name(), solver));
        }
        contenders.extend(solvers.iter_mut().map(|it| it.contender()));
        let puzzle = workload.puzzle;
        let mut comparison = self.comparison(workload)?;
        if let Some(baseline) = &self.baseline {
            comparison = baseline.prolong(comparison, report.scale.as_deref(), puzzle, at);
        }
        let results = match comparison.run(&mut contenders) {
            Ok(results) => results,
            Err(halt) => {
                output::note(&format!("the {puzzle} is left out: {halt}"));
                return Ok(());
            }
        };
        drop(contenders);

        for (name, error) in &results.refused {
            output::note(&names::refusal(name, error));
        }
        // A generated burrow that is past the memory cap is nobody's fault.
        report.refused += if is_generated { 0 } else { results.refused.len() };
        let summarise = if args.ladder { Summary::ladder } else { Summary::new };
        let mut summary = summarise(&results, args.reference.as_deref());
        let (engine_rows, solver_rows) = summary.results.split_at_mut(engines.len());
        for (row, &engine) in engine_rows.iter_mut().zip(&engines) {
            let is_shown = !solvers.is_empty() && at.is_none();
            row.peak_memory = is_shown.then(|| memory::of_engine(engine, &sample)).flatten();
        }
        for (row, hooked) in solver_rows.iter_mut().zip(&mut *solvers) {
            let Ok(outside) = &mut hooked.outside else { continue };
            let answers = row.checked > row.failures.len() && at.is_none();
            match answers.then(|| outside.peak_memory(&sample)) {
                None => {}
                Some(Ok(bytes)) => row.peak_memory = bytes,
                Some(Err(memory::Builds)) => summary.notes.push(format!(
                    "{} builds on every run, so its memory is not shown; name the built program",
                    row.name
                )),
            }
            let (entry, words) = (&hooked.entry, hooked.entry.in_words(&outside.setup));
            let given =
                Setup { puzzle: Some(puzzle), ..entry.or_for(None, args.solving.part).given };
            if words != entry.in_words(&given) {
                summary.notes.push(format!("{} was run as --solver {words}", entry.name));
            }
        }
        summary.at = at;
        summary.fingerprint = Some(format!("{fingerprint}-{}", results.fingerprint));
        summary.notes.extend(notes::on(&results, &summary.results, solvers, args));
        if let Some((counting, workload)) = counted {
            let sample = self.comparison(workload)?.sample();
            for (row, hooked) in summary.results[engines.len()..].iter_mut().zip(&mut *solvers) {
                if let (Ok(outside), Some(Verdict::Right)) = (&mut hooked.outside, row.verdict) {
                    summary.notes.push(counting.count(outside, row, &sample));
                    report.is_undecided |= row.instructions.is_none();
                }
            }
        }
        report.add(summary, results);
        Ok(())
    }
}
