//! Python functions as contenders, and the report as plain values.

use std::cell::RefCell;
use std::num::NonZeroUsize;
use std::time::Duration;

use amphibox::Puzzle;
use amphibox::compare::{Comparison, Contender, Fault, Reading, Report, Standing};
use amphibox::internal::{Cases, Summary, Tally};
use pyo3::prelude::*;

use crate::solve::{part_numbered, solver};
use crate::text::Text;
use crate::value_error;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings {
    puzzle: String,
    part: Option<i64>,
    inputs: Option<Vec<(String, Text)>>,
    /// `None` for as few as a verdict needs.
    count: Option<usize>,
    seed: u64,
    hard: bool,
    nobody_home: bool,
    /// In seconds. `None` only checks.
    budget: Option<f64>,
    shrink_time: f64,
}

#[derive(FromPyObject)]
pub enum Solver {
    /// An engine's name.
    Engine(String),
    /// A function from an input and the numbers of some parts to a [`Reply`].
    Function(Py<PyAny>),
}

#[derive(FromPyObject)]
enum Reply {
    /// The answers, and the nanoseconds that they took.
    Answers(Vec<Reading>, u64),
    /// The kind of fault, and its cause.
    Fault(String, String),
}

/// An exception that ends the comparison, such as `KeyboardInterrupt`. Those of a faulty solver
/// arrive as replies.
pub type Interruption = RefCell<Option<PyErr>>;

/// Whether the run has been interrupted, by now or by a signal that is waiting.
pub fn is_interrupted(interruption: &Interruption) -> bool {
    let mut interruption = interruption.borrow_mut();
    if interruption.is_none() {
        *interruption = Python::attach(|py| py.check_signals()).err();
    }
    interruption.is_some()
}

pub fn seconds(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}

pub fn contender<'a>(
    (name, given): &'a (String, Solver),
    interruption: &'a Interruption,
) -> PyResult<Contender<'a>> {
    let function = match given {
        Solver::Function(function) => function,
        Solver::Engine(engine) => {
            return Ok(Contender::engine(name, solver(None, engine)?.threads(NonZeroUsize::MIN)));
        }
    };
    Ok(Contender::self_timed(name, move |input, parts| {
        if interruption.borrow().is_some() {
            return Err(Fault::NoAnswer("interrupted".into()));
        }
        let parts: Vec<_> = parts.iter().map(|part| part.number()).collect();
        match Python::attach(|py| function.call1(py, (input, parts))?.extract(py)) {
            Ok(Reply::Answers(answers, time)) => Ok((answers, Duration::from_nanos(time))),
            Ok(Reply::Fault(kind, cause)) => Err(match kind.as_str() {
                "crash" => Fault::Crash(cause),
                "timeout" => Fault::Timeout(cause),
                _ => Fault::NoAnswer(cause),
            }),
            Err(error) => {
                interruption.borrow_mut().get_or_insert(error);
                Err(Fault::NoAnswer("interrupted".into()))
            }
        }
    }))
}

fn comparison<'a>(settings: Settings) -> PyResult<Comparison<'a>> {
    let puzzle = settings.puzzle.parse::<Puzzle>().map_err(value_error)?;
    let start = match settings.budget {
        Some(budget) => Comparison::new(puzzle).budget(seconds(budget)),
        None => Comparison::check(puzzle),
    };
    let mut comparison = settings
        .count
        .into_iter()
        .fold(start, Comparison::count)
        .seed(settings.seed)
        .cases(if settings.hard { Cases::All } else { Cases::Real })
        .shrink_time(seconds(settings.shrink_time));
    if let Some(part) = settings.part {
        comparison = comparison.only(part_numbered(part)?);
    }
    if let Some(inputs) = settings.inputs {
        let inputs = inputs.into_iter().map(|(name, text)| (name, text.as_ref().to_vec()));
        comparison = comparison.inputs(inputs);
    }
    if settings.nobody_home {
        comparison = comparison.nobody_home();
    }
    Ok(comparison)
}

/// The puzzles that a function seems to be for, or what it did on each.
#[pyfunction]
pub fn puzzles_of(function: Py<PyAny>, part: Option<i64>) -> PyResult<(Vec<&'static str>, String)> {
    let (given, interruption) = ((String::new(), Solver::Function(function)), Default::default());
    let part = part.map(part_numbered).transpose()?;
    let found = part.into_iter().fold(contender(&given, &interruption)?, Contender::only).puzzles();
    let names = found.iter().flatten().map(|puzzle| puzzle.name()).collect();
    interruption.take().map_or(Ok((names, found.err().unwrap_or_default())), Err)
}

/// The report as JSON. The GIL is held only while a function runs.
#[pyfunction]
pub fn compare(
    py: Python<'_>,
    solvers: Vec<(String, Solver)>,
    settings: Settings,
) -> PyResult<String> {
    py.detach(|| {
        let interruption = Interruption::default();
        let contenders = solvers.iter().map(|given| contender(given, &interruption));
        let mut contenders = contenders.collect::<PyResult<Vec<_>>>()?;
        let report =
            comparison(settings)?.stop_when(|| is_interrupted(&interruption)).run(&mut contenders);
        report_json(&interruption.take().map_or(report.map_err(value_error), Err)?)
    })
}

/// A report's summary and table, and what else each standing holds.
pub fn report_json(report: &Report) -> PyResult<String> {
    let summary = Summary::new(report, None);
    let standing = |it: &Standing| {
        (
            it.name.clone(),
            it.is_right(),
            it.counter_example.clone(),
            it.known_mistake.as_ref().map(|known| known.name),
            it.needs_nobody_home(),
            it.to_string(),
        )
    };
    let ranking: Vec<_> = report.ranking().into_iter().map(standing).collect();
    serde_json::to_string(&(&summary, summary.title(), summary.table(), ranking))
        .map_err(value_error)
}

/// A tally's three counts in words.
#[pyfunction]
pub fn tally_words(counts: (usize, usize, usize)) -> String {
    let mut tally = Tally::default();
    (tally.checked, tally.wrong, tally.failed) = counts;
    tally.to_string()
}
