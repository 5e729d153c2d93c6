//! Which contenders meet on which inputs.

use std::num::NonZeroUsize;
use std::time::Duration;

use amphibox::compare::{Cases, Comparison, Contender, IntoReading};
use amphibox::{Answer, Engine, Input, Part, Puzzle};

use super::Args;
use super::heat::{Entrant, Heat, Role};
use super::outside::Outside;
use super::outside::entry::SolverEntry;
use super::report::RunReport;
use crate::options;
use crate::output::{self, text};
use crate::selection::{self, Case};
use crate::shape::SeriesOptions;
use crate::status::Failure;

#[derive(clap::ValueEnum, Clone, Copy, PartialEq, Eq)]
pub enum Swept {
    Moves,
    Size,
    Depth,
    Threads,
}

enum Inputs {
    Own(Vec<Case>),
    Generated(SeriesOptions, usize),
}

/// The inputs of one heat, and how it is run.
struct Course {
    puzzle: Puzzle,
    inputs: Inputs,
    /// The value of the swept quantity.
    at: Option<usize>,
    threads: NonZeroUsize,
    budget: Duration,
}

impl Course {
    /// Its first input, in the clean form.
    fn sample(&self) -> String {
        match &self.inputs {
            Inputs::Own(cases) => {
                Input::parse(&cases[0]).map_or(String::new(), |it| it.to_string())
            }
            Inputs::Generated(shape, _) => shape.text(self.puzzle, 0),
        }
    }

    /// A short name for its inputs, to tell whether two runs had the same. It is FNV-1a.
    fn fingerprint(&self, part: Option<Part>) -> String {
        let hash = |hash: u64, bytes: &[u8]| {
            bytes
                .iter()
                .fold(hash, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
        };
        let start = hash(0xcbf2_9ce4_8422_2325, &[part.map_or(0, Part::number) as u8]);
        let whole = match &self.inputs {
            Inputs::Own(cases) => cases.iter().fold(start, |sum, case| hash(sum, &case.bytes)),
            Inputs::Generated(..) => hash(start, self.sample().as_bytes()),
        };
        format!("{whole:016x}")
    }
}

pub struct HeatPlan<'a> {
    args: &'a Args,
    pub entries: Vec<SolverEntry>,
}

impl<'a> HeatPlan<'a> {
    pub fn new(args: &'a Args) -> Result<Self, Failure> {
        let engines: Vec<_> = Engine::ALL.iter().map(|engine| engine.name()).collect();
        let entries = args.solvers.entries(&engines)?;
        let names = engines.into_iter().chain(entries.iter().map(|entry| entry.name.as_str()));
        let names: Vec<_> = names.collect();
        if let Some(name) = args.reference.as_deref().filter(|name| !names.contains(name)) {
            let (name, names) = (text::quote(name), names.join(", "));
            return Err(Failure::Usage(format!("--reference {name} is none of {names}")));
        }
        Ok(Self { args, entries })
    }

    pub fn run(&self) -> Result<RunReport, Failure> {
        let mut report = RunReport::new(self.args.ladder);
        let courses = match self.args.scale {
            Some(scale) => self.sweep(scale, &mut report)?,
            None => self.plain(&mut report)?,
        };
        let suits: Vec<_> = self.entries.iter().map(|entry| self.suits(entry, &courses)).collect();
        let suits = suits.into_iter().collect::<Result<Vec<_>, _>>()?;
        for (index, course) in courses.into_iter().enumerate() {
            let suited = self.entries.iter().zip(&suits).filter(|(_, suits)| suits[index]);
            let entries: Vec<_> = suited.map(|(entry, _)| entry).collect();
            if self.entries.is_empty() || !entries.is_empty() {
                self.heat(course, &entries, &mut report)?;
            }
        }
        // A run that checked nothing must not pass for one that found nothing.
        let rows = || report.heats.iter().flat_map(|heat| &heat.results);
        if !rows().any(|row| row.checked > 0 && row.engine.is_some() == self.entries.is_empty()) {
            return Err(Failure::Usage(
                "nothing was checked: no input has the puzzle and the part that are wanted".into(),
            ));
        }
        Ok(report)
    }

    fn shape(&self) -> SeriesOptions {
        let mut shape = self.args.selection.shape.clone();
        // A correct solver may refuse a burrow that has no solution.
        shape.solvable |= !self.entries.is_empty();
        shape
    }

    fn plain(&self, report: &mut RunReport) -> Result<Vec<Course>, Failure> {
        let Args { selection, budget, .. } = self.args;
        let course = |puzzle, inputs| Course {
            puzzle,
            inputs,
            at: None,
            threads: NonZeroUsize::MIN,
            budget: *budget,
        };
        if selection.paths.is_empty() {
            let generated =
                |puzzle| course(puzzle, Inputs::Generated(self.shape(), selection.count));
            return Ok(selection.puzzles()?.into_iter().map(generated).collect());
        }
        let own = selection::Loaded::read(&selection.paths, selection.puzzle)?;
        report.refused += own.refused;
        Ok(own.by_puzzle().map(|cases| course(cases[0].puzzle, Inputs::Own(cases))).collect())
    }

    fn sweep(&self, scale: Swept, report: &mut RunReport) -> Result<Vec<Course>, Failure> {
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
        report.scale = Some(name);
        let course = |&point: &usize| {
            let (mut shape, mut threads) = (self.shape(), NonZeroUsize::MIN);
            match scale {
                Swept::Moves => shape.moves = Some(point),
                Swept::Size => shape.size = Some((point, point)),
                Swept::Depth => (shape.depth, shape.solvable) = (Some(point), true),
                Swept::Threads => threads = threads.saturating_add(point - 1),
            }
            let inputs = Inputs::Generated(shape, selection.count.min(384 * threads.get()));
            Course {
                puzzle,
                inputs,
                at: Some(point),
                threads,
                budget: *budget / points.len() as u32,
            }
        };
        Ok(points.iter().map(course).collect())
    }

    /// For each course, whether a solver takes part. Most solve one puzzle only, so unless that is
    /// given, it is tried on both and left out where it does clearly worse.
    fn suits(&self, entry: &SolverEntry, courses: &[Course]) -> Result<Vec<bool>, Failure> {
        let (name, part) = (text::printable(&entry.name), self.args.solving.part);
        let has_part = entry.part.zip(part).is_none_or(|(own, wanted)| own == wanted);
        let has_choice = courses.iter().any(|course| course.puzzle != courses[0].puzzle);
        if entry.puzzle.is_some() || !has_choice || !has_part {
            let suits =
                |course: &Course| has_part && entry.puzzle.is_none_or(|it| it == course.puzzle);
            if !courses.iter().any(suits) {
                output::note(&format!("{name} is left out: it solves another puzzle or part"));
            }
            return Ok(courses.iter().map(suits).collect());
        }
        let mut outside = Outside::new(entry)?;
        let merit = |course: &Course| merit(&mut outside, &course.sample(), entry.part.or(part));
        let merits: Vec<_> = courses.iter().map(merit).collect();
        let suits: Vec<_> = merits.iter().map(|merit| Some(merit) == merits.iter().max()).collect();
        for (Course { puzzle, .. }, _) in courses.iter().zip(&suits).filter(|(_, suits)| !**suits) {
            output::note(&format!(
                "{name} does not seem to solve the {puzzle}, and is left out of it; `--puzzle {puzzle}` insists"
            ));
        }
        Ok(suits)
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

    fn comparison(&self, course: Course) -> Result<Comparison<'static>, Failure> {
        let Args { solving, selection, shrink_time, cases, .. } = self.args;
        let Course { puzzle, inputs, at, budget, .. } = course;
        let is_plain = matches!(inputs, Inputs::Generated(..)) && at.is_none();
        let mut comparison = Comparison::new(puzzle)
            .answers_from(solving.solver(Engine::Auto)?)
            .seed(selection.shape.seed)
            .budget(budget)
            .shrink_time(*shrink_time)
            .cases(cases.map_or(if is_plain { Cases::All } else { Cases::Real }, Cases::from));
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
                comparison.count(count).series(move |index| shape.text(puzzle, index))
            }
        })
    }

    fn heat(
        &self,
        course: Course,
        entries: &[&SolverEntry],
        report: &mut RunReport,
    ) -> Result<(), Failure> {
        let (args, engines, at) = (self.args, self.engines(course.puzzle), course.at);
        let (sample, fingerprint) = (course.sample(), course.fingerprint(args.solving.part));
        let is_generated = matches!(course.inputs, Inputs::Generated(..));
        let outsides = entries.iter().map(|entry| Outside::new(entry));
        let mut outsides = outsides.collect::<Result<Vec<_>, _>>()?;
        let mut contenders = Vec::new();
        for &engine in &engines {
            let solver = args.solving.solver(engine)?.threads(course.threads);
            contenders.push(Contender::engine(engine.name(), solver));
        }
        contenders.extend(outsides.iter_mut().map(|outside| {
            let entry = outside.entry;
            let contender =
                Contender::self_timed(&entry.name, |input, parts| outside.solve(input, parts));
            entry.part.into_iter().fold(contender.cases(entry.cases), Contender::only)
        }));
        let puzzle = course.puzzle;
        let results = match self.comparison(course)?.run(&mut contenders) {
            Ok(results) => results,
            Err(halt) => {
                output::note(&format!("the {puzzle} is left out: {halt}"));
                return Ok(());
            }
        };
        drop(contenders);

        for (name, error) in &results.refused {
            output::note(&text::refusal(name, error));
        }
        // A generated burrow that is past the memory cap is nobody's fault.
        report.refused += if is_generated { 0 } else { results.refused.len() };
        let engine_memory = |engine: Engine| {
            let entry =
                SolverEntry::of_engine(engine.name(), entries.first().filter(|_| at.is_none())?)?;
            let mut outside = Outside::new(&entry).ok()?;
            let _ = outside.solve(&sample, &Part::BOTH);
            outside.peak_memory()
        };
        let engines = engines.iter().map(|&engine| Entrant {
            role: Role::Engine(engine),
            peak_memory: engine_memory(engine),
        });
        let solvers = outsides.iter_mut().map(|outside| Entrant {
            role: Role::Solver(outside.entry),
            peak_memory: outside.peak_memory(),
        });
        let entrants: Vec<_> = engines.chain(solvers).collect();
        report.add(Heat::new(results, &entrants, at, fingerprint, args));
        Ok(())
    }
}

/// How much a solver's reply to an input looks like an attempt at that puzzle.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Merit {
    NoAnswer,
    FarOff,
    /// An answer is within a factor of four of the right one.
    Near,
}

fn merit(outside: &mut Outside, input: &str, only: Option<Part>) -> Merit {
    let Ok(solution) = amphibox::solve(input) else { return Merit::NoAnswer };
    let is_wanted = |&part: &Part| {
        only.is_none_or(|only| only == part) && solution.part(part) != Some(Answer::NotApplicable)
    };
    let parts: Vec<Part> = Part::BOTH.into_iter().filter(is_wanted).collect();
    let Ok((found, _)) = outside.solve(input, &parts) else { return Merit::NoAnswer };
    let is_near =
        |(&part, found): (&Part, Option<i128>)| match (solution.part(part).into_reading(), found) {
            (Some(right), Some(found)) => (right / 4..=right * 4).contains(&found),
            (right, found) => right == found,
        };
    if parts.iter().zip(found).any(is_near) { Merit::Near } else { Merit::FarOff }
}
