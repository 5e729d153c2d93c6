//! Python functions as contenders, and the report as dictionaries.

use std::cell::RefCell;
use std::num::NonZeroUsize;
use std::time::Duration;

use amphibox::compare::{
    Cases, Comparison, Contender, CounterExample, Fault, Reading, Report, Standing, Tally,
};
use amphibox::{Part, Puzzle};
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
    count: usize,
    seed: u64,
    hard: bool,
    nobody_home: bool,
    /// In seconds. `None` gives every contender every input once, and times nothing.
    budget: Option<f64>,
    shrink_time: f64,
}

#[derive(FromPyObject)]
pub enum Entrant {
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
type Interruption = RefCell<Option<PyErr>>;

fn number(part: Part) -> u32 {
    part as u32 + 1
}

fn seconds(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}

fn contender<'a>(
    (name, entrant): &'a (String, Entrant),
    interruption: &'a Interruption,
) -> PyResult<Contender<'a>> {
    let function = match entrant {
        Entrant::Function(function) => function,
        Entrant::Engine(engine) => {
            return Ok(Contender::engine(name, solver(None, engine)?.threads(NonZeroUsize::MIN)));
        }
    };
    Ok(Contender::self_timed(name, move |input, parts| {
        let parts: Vec<_> = parts.iter().copied().map(number).collect();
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
    let mut comparison = Comparison::new(settings.puzzle.parse::<Puzzle>().map_err(value_error)?)
        .count(settings.count)
        .seed(settings.seed)
        .cases(if settings.hard { Cases::All } else { Cases::Real })
        .budget(settings.budget.map_or(Duration::MAX, seconds))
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
    Ok(if settings.budget.is_none() { comparison.untimed() } else { comparison })
}

/// The fields of Python's `CounterExample`.
type ExampleFields = (String, Vec<(u32, Reading, Reading)>, Option<String>);

fn example_fields(example: &CounterExample) -> ExampleFields {
    let parts = example.parts.iter().map(|it| (number(it.part), it.expected, it.found));
    (example.text.clone(), parts.collect(), example.fault.as_ref().map(Fault::to_string))
}

/// A ratio, its interval, and whether that is too wide to use.
type SpeedUp = (f64, Option<(f64, f64)>, bool);

#[derive(IntoPyObject)]
pub struct StandingFields {
    name: String,
    right: bool,
    real: (usize, usize, usize),
    hard: (usize, usize, usize),
    timing: Option<(f64, f64, f64, f64)>,
    speed_up: Option<SpeedUp>,
    counter_example: Option<ExampleFields>,
    needs_nobody_home: bool,
    verdict: String,
}

/// The standings from first to last, each with its speed-up over the slowest.
fn standings(report: &Report) -> Vec<StandingFields> {
    let timed = report.standings.iter().filter_map(|it| Some((it, it.timing.as_ref()?.mean)));
    let slowest = timed.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(standing, _)| standing);
    let tally = |tally: Tally| (tally.checked, tally.wrong, tally.failed);
    let fields = |standing: &Standing| StandingFields {
        name: standing.name.clone(),
        right: standing.is_right(),
        real: tally(standing.real()),
        hard: tally(standing.hard()),
        timing: standing.timing.as_ref().map(|it| (it.mean, it.median, it.spread, it.slowest)),
        speed_up: slowest
            .and_then(|slowest| standing.speed_up(slowest))
            .map(|ratio| (ratio.value, ratio.interval, ratio.is_rough())),
        counter_example: standing.counter_example.as_ref().map(example_fields),
        needs_nobody_home: standing.needs_nobody_home,
        verdict: standing.to_string(),
    };
    report.ranking().into_iter().map(fields).collect()
}

/// The number of inputs, and the standings. The GIL is held only while a function runs.
#[pyfunction]
pub fn compare(
    py: Python<'_>,
    entrants: Vec<(String, Entrant)>,
    settings: Settings,
) -> PyResult<(usize, Vec<StandingFields>)> {
    py.detach(|| {
        let interruption = Interruption::default();
        let is_interrupted = || {
            let mut interruption = interruption.borrow_mut();
            if interruption.is_none() {
                *interruption = Python::attach(|py| py.check_signals()).err();
            }
            interruption.is_some()
        };
        let contenders = entrants.iter().map(|entrant| contender(entrant, &interruption));
        let mut contenders = contenders.collect::<PyResult<Vec<_>>>()?;
        let report = comparison(settings)?.stop_when(is_interrupted).run(&mut contenders);
        let report = interruption.take().map_or(report.map_err(value_error), Err)?;
        Ok((report.inputs, standings(&report)))
    })
}
