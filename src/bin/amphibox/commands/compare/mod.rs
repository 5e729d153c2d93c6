//! `amphibox compare`: engines and outside solvers, for answers and for speed.

mod answers;
mod chart;
mod contender;
mod counter_example;
mod program;
mod race;
mod report;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use self::contender::{Attempt, Contender, Runner, Task};
use self::counter_example::{CounterExample, traps};
use self::program::Program;
use self::report::{Format, Heat, Report};
use crate::options::{self, Solving};
use crate::output;
use crate::selection::{Case, Cases, Selection};
use crate::shape::Shape;
use crate::status::Ending;
use crate::status::Failure;
use crate::status::Verdict;
use amphibox::{Engine, Puzzle, Solver};

/// Check that engines and your own solvers agree, and time them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  amphibox compare --plot chart.svg
  amphibox compare --puzzle warehouse --solver 'python3 day15.py {}'
  amphibox compare --scale moves --engine auto,general")]
pub struct Args {
    /// The engines to run [default: auto and the baselines; with --solver, auto]
    #[arg(long = "engine", alias = "engines", value_name = "NAME", value_delimiter = ',', value_parser = options::engine())]
    engines: Vec<Engine>,

    /// A program to run too, never through a shell. It gets the input on standard input, or as a
    /// path in place of {}
    #[arg(long = "solver", value_name = "COMMAND")]
    solvers: Vec<Program>,

    /// A regular expression whose groups, over all its matches, are a solver's answers in order
    #[arg(long, value_name = "REGEX", requires = "solvers")]
    pattern: Option<regex_lite::Regex>,

    /// The most time for a solver on one input
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = options::seconds)]
    timeout: Duration,

    /// About how long to time each puzzle, and to try each solver on hard cases
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = options::seconds)]
    budget: Duration,

    /// The most time for shrinking a counter-example
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = options::seconds)]
    shrink_time: Duration,

    /// Where to save counter-examples
    #[arg(long, value_name = "DIR", default_value = ".")]
    save: PathBuf,

    /// Show how the time grows with one quantity, on generated inputs
    #[arg(long, value_enum, conflicts_with_all = ["paths", "files_from"])]
    scale: Option<Scale>,

    #[arg(long, value_enum, default_value = "table")]
    format: Format,

    /// Also write the figures as JSON
    #[arg(long, value_name = "FILE")]
    export_json: Option<PathBuf>,

    /// Also write the figures as CSV
    #[arg(long, value_name = "FILE")]
    export_csv: Option<PathBuf>,

    /// Also write the figures as Markdown
    #[arg(long, value_name = "FILE")]
    export_markdown: Option<PathBuf>,

    /// Draw a chart
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,

    #[command(flatten)]
    solving: Solving,

    #[command(flatten)]
    selection: Selection,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq, Eq)]
enum Scale {
    Moves,
    Size,
    Depth,
    Threads,
}

pub fn run(args: &Args) -> Ending {
    let mut comparison = Comparison {
        args,
        reference: args.solving.solver(Engine::Auto)?,
        report: Report::default(),
    };
    let mut shape = args.selection.shape.clone();
    // A correct solver may refuse a burrow that has no solution.
    shape.solvable |= !args.solvers.is_empty();
    let refused = match args.scale {
        Some(scale) => comparison.sweep(scale, shape).map(|()| 0)?,
        None => comparison.plain(&shape)?,
    };

    let report = comparison.report;
    output::print(report.render(args.format))?;
    for example in &report.counterexamples {
        match args.format {
            Format::Table => output::print(example.to_text())?,
            _ => output::note(example.to_text().trim()),
        }
    }
    for (path, format) in [
        (&args.export_json, Format::Json),
        (&args.export_csv, Format::Csv),
        (&args.export_markdown, Format::Markdown),
    ] {
        path.iter().try_for_each(|path| output::save(path, report.render(format)))?;
    }
    if let Some(path) = &args.plot {
        output::save(path, chart::draw(&report)?)?;
    }
    Ok(Verdict::of(refused + report.faults()))
}

struct Comparison<'a> {
    args: &'a Args,
    /// The source of the right answers.
    reference: Solver,
    report: Report,
}

impl Comparison<'_> {
    fn engines(&self, puzzle: Puzzle, threads: NonZeroUsize) -> Result<Vec<Contender>, Failure> {
        let engines = match (&self.args.engines[..], &self.args.solvers[..], puzzle) {
            ([], [], Puzzle::Warehouse) => &[Engine::Auto, Engine::Naive][..],
            ([], [], Puzzle::Burrow) => &[Engine::Auto, Engine::Naive, Engine::Dfs],
            ([], ..) => &[Engine::Auto],
            (chosen, ..) => chosen,
        };
        let contender = |&engine: &Engine| {
            Ok(Contender {
                name: engine.name().into(),
                runner: Runner::Engine(self.args.solving.solver(engine)?.threads(threads)),
            })
        };
        engines.iter().map(contender).collect()
    }

    fn programs(&self) -> Vec<Contender> {
        let Args { timeout, pattern, solvers, .. } = self.args;
        let runner = |program: &Program| Runner::Program {
            program: program.clone(),
            timeout: *timeout,
            pattern: pattern.clone(),
        };
        solvers
            .iter()
            .map(|program| Contender { name: program.command.clone(), runner: runner(program) })
            .collect()
    }

    /// Returns how many inputs were refused.
    fn plain(&mut self, shape: &Shape) -> Result<usize, Failure> {
        let batch = self.args.selection.gather(shape)?;
        let refused = batch.refused;
        let heats: Vec<_> = batch
            .by_puzzle()
            .map(|cases| Task::all(cases, &self.reference))
            .filter(|tasks| !tasks.is_empty())
            .collect();
        let programs = self.programs();
        let suits: Vec<_> = programs.iter().map(|program| suited_heats(program, &heats)).collect();
        for (index, tasks) in heats.iter().enumerate() {
            let suited: Vec<_> = programs
                .iter()
                .zip(&suits)
                .filter(|(_, suits)| suits[index])
                .map(|(program, _)| program)
                .collect();
            if programs.is_empty() || !suited.is_empty() {
                let engines = self.engines(tasks[0].case.puzzle, NonZeroUsize::MIN)?;
                self.heat(
                    &engines.iter().chain(suited).collect::<Vec<_>>(),
                    tasks,
                    None,
                    self.args.budget,
                )?;
            }
        }
        Ok(refused)
    }

    fn sweep(&mut self, scale: Scale, mut shape: Shape) -> Result<(), Failure> {
        let processors = options::thread_count(None).get();
        let (name, puzzle, points) = match scale {
            Scale::Moves => ("moves", Puzzle::Warehouse, vec![100, 1000, 10_000, 100_000]),
            Scale::Size => ("size", Puzzle::Warehouse, vec![10, 20, 50, 100, 200, 500]),
            Scale::Depth => ("depth", Puzzle::Burrow, vec![1, 2, 3, 4, 6, 8, 16]),
            Scale::Threads => {
                let points = (1..=processors)
                    .filter(|&threads| threads.is_power_of_two() || threads == processors);
                ("threads", self.args.selection.puzzles()?[0], points.collect())
            }
        };
        if self.args.selection.puzzle.is_some_and(|asked| asked != puzzle) {
            return Err(Failure::Usage(format!("--scale {name} is for the {puzzle}")));
        }
        self.args.selection.shape.check(puzzle)?;
        self.report.scale = Some(name);
        for &point in &points {
            let mut threads = NonZeroUsize::MIN;
            match scale {
                Scale::Moves => shape.moves = Some(point),
                Scale::Size => shape.size = Some((point, point)),
                Scale::Depth => (shape.depth, shape.solvable) = (Some(point), true),
                Scale::Threads => threads = threads.saturating_add(point - 1),
            }
            let mut batch = Cases::default();
            batch.generate(&shape, puzzle, self.args.selection.count.min(384 * threads.get()));
            let contenders: Vec<_> =
                self.engines(puzzle, threads)?.into_iter().chain(self.programs()).collect();
            let (tasks, budget) =
                (Task::all(batch.cases, &self.reference), self.args.budget / points.len() as u32);
            if !tasks.is_empty() {
                self.heat(&contenders.iter().collect::<Vec<_>>(), &tasks, Some(point), budget)?;
            }
        }
        Ok(())
    }

    fn heat(
        &mut self,
        contenders: &[&Contender],
        tasks: &[Task],
        at: Option<usize>,
        budget: Duration,
    ) -> Result<(), Failure> {
        let Args { selection, shrink_time, save, .. } = self.args;
        let mut records = race::race(contenders, tasks, budget);
        for (contender, record) in contenders.iter().zip(&mut records) {
            if contender.is_program()
                && at.is_none()
                && selection.paths.is_empty()
                && !record.samples.is_empty()
            {
                let deadline = Instant::now() + budget;
                let traps: Vec<Case> = traps(tasks[0].case.puzzle, selection.shape.seed);
                for trap in Task::all(traps, &self.reference)
                    .chunks(1)
                    .take_while(|_| Instant::now() < deadline)
                {
                    record.check(contender, trap);
                }
            }
            if let Some(wrong) = record.counter_example.take() {
                self.report.counterexamples.push(CounterExample::new(
                    contender,
                    wrong,
                    &self.reference,
                    *shrink_time,
                    save,
                )?);
            }
        }
        self.report.heats.push(Heat::new(contenders, &records, tasks, at));
        Ok(())
    }
}

/// For each heat, whether a program takes part. Most solve one puzzle only, so it is tried on both,
/// and left out where it does clearly worse.
fn suited_heats(program: &Contender, heats: &[Vec<Task>]) -> Vec<bool> {
    if heats.len() < 2 {
        return vec![true; heats.len()];
    }
    let merit = |tasks: &Vec<Task>| match program.attempt(&tasks[0]) {
        Attempt::Failed(_) => 0,
        Attempt::Wrong(found)
            if found.iter().all(|answer| answer.is_none_or(|answer| answer <= 0)) =>
        {
            1
        }
        Attempt::Wrong(_) | Attempt::Right => 2,
    };
    let merits: Vec<u8> = heats.iter().map(merit).collect();
    let suits: Vec<bool> = merits.iter().map(|merit| Some(merit) == merits.iter().max()).collect();
    for (tasks, _) in heats.iter().zip(&suits).filter(|(_, suits)| !**suits) {
        let (name, puzzle) = (crate::output::text::printable(&program.name), tasks[0].case.puzzle);
        output::note(&format!(
            "{name} does not seem to solve the {puzzle}, and is left out of it; `--puzzle {puzzle}` insists"
        ));
    }
    suits
}
