//! Why a Python function is slow.

use amphibox::Puzzle;
use amphibox::compare::Contender;
use amphibox::internal::{Language, Launch};
use amphibox::profile::{Profiler, Unprofiled};
use pyo3::prelude::*;

use crate::compare::{Interruption, Solver, contender, is_interrupted, report_json, seconds};
use crate::solve::part_numbered;
use crate::value_error;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings {
    puzzle: String,
    part: Option<i64>,
    seed: u64,
    nobody_home: bool,
    budget: f64,
}

/// The profile in words and as JSON. A solver that is not right has no words, and its JSON is that
/// of a comparison.
#[pyfunction]
pub fn profile(
    py: Python<'_>,
    solver: (String, Solver),
    settings: Settings,
) -> PyResult<(Option<String>, String)> {
    py.detach(|| {
        let interruption = Interruption::default();
        let part = settings.part.map(part_numbered).transpose()?;
        let mut contender =
            part.into_iter().fold(contender(&solver, &interruption)?, Contender::only);
        let profiler = Profiler::new(settings.puzzle.parse::<Puzzle>().map_err(value_error)?)
            .running(Language::Python, Launch::Function)
            .seed(settings.seed)
            .budget(seconds(settings.budget))
            .stop_when(|| is_interrupted(&interruption));
        let profiler = if settings.nobody_home { profiler.nobody_home() } else { profiler };
        let result = profiler.run(&mut contender);
        match interruption.take().map_or(Ok(result), Err)? {
            Ok(profile) => Ok((
                Some(profile.to_string()),
                serde_json::to_string(&profile).map_err(value_error)?,
            )),
            Err(Unprofiled::NotRight(known)) => Ok((None, report_json(&(*known).into())?)),
            Err(other) => Err(value_error(other)),
        }
    })
}
