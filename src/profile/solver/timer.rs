//! Where the times of a profile come from. The tests put a simulation in place of the clock.

use std::num::NonZeroUsize;
use std::time::Instant;

use crate::check::{Judged, Rules};
use crate::contender::clocked;
use crate::profile::Counts;
use crate::samples::Samples;
use crate::{Engine, Input, Part, Solver};

/// All times are in seconds.
pub(super) trait Timer {
    /// The solver's time for some parts of an input, if it answers them rightly.
    fn solver(&mut self, text: &str, parts: &[Part]) -> Option<f64>;

    /// An engine's mean time for some parts of each input of a batch.
    fn engine(&mut self, engine: Engine, texts: &[String], parts: &[Part]) -> f64;

    /// The states that an engine expands for some parts of a burrow.
    fn states(&self, engine: Engine, text: &str, parts: &[Part]) -> f64 {
        counts(engine, text, parts).states_expanded as f64
    }

    /// Whether the solver may be given an input, and cannot remember it.
    fn is_new(&self, _text: &str) -> bool {
        true
    }

    /// As [`Program::sample`](crate::contender::Program::sample).
    fn sample(&mut self, texts: &[String], each: f64) -> Option<Result<Samples, String>>;

    /// Lets the solver forget the inputs that it has had.
    fn restart(&mut self) {}

    /// How much of the budget is left.
    fn left(&self) -> f64;

    /// The solver's time for an input that any right solver answers.
    fn required(&mut self, text: &str, parts: &[Part]) -> Result<f64, Failed> {
        self.solver(text, parts).ok_or(Failed)
    }
}

/// The solver gave no right answer to the last input that it got.
#[derive(Debug)]
pub(super) struct Failed;

/// An engine on one thread, for some parts.
pub(super) fn engine_for(engine: Engine, parts: &[Part]) -> Solver {
    let solver = Solver::with_engine(engine).unwrap_or_default();
    let solver = solver.threads(NonZeroUsize::MIN).without_reuse();
    if let [part] = parts { solver.only(*part) } else { solver }
}

/// What an engine does to solve some parts of an input.
pub(super) fn counts(engine: Engine, text: &str, parts: &[Part]) -> Counts {
    engine_for(engine, parts).count(Input::parse(text).ok().as_slice())
}

pub(super) struct Clock<'r, 'a, 'c> {
    pub solver: Judged<'r, 'a, 'c>,
    pub rules: &'r Rules<'a>,
    pub budget: f64,
    pub start: Instant,
    /// How many inputs the solver has answered rightly.
    pub right: usize,
}

impl Timer for Clock<'_, '_, '_> {
    fn solver(&mut self, text: &str, parts: &[Part]) -> Option<f64> {
        let time = self.solver.time_text(text, parts)?;
        self.right += 1;
        Some(time.as_secs_f64())
    }

    fn engine(&mut self, engine: Engine, texts: &[String], parts: &[Part]) -> f64 {
        let solver = engine_for(engine, parts);
        clocked(|| solver.solve_batch(texts)).1.as_secs_f64() / texts.len() as f64
    }

    fn is_new(&self, text: &str) -> bool {
        self.rules.allows(text) && !self.solver.has_had(text)
    }

    fn sample(&mut self, texts: &[String], each: f64) -> Option<Result<Samples, String>> {
        self.solver.program().filter(|_| !self.rules.must_stop())?.sample(texts, each)
    }

    fn restart(&mut self) {
        self.solver.restart();
    }

    fn left(&self) -> f64 {
        self.budget - self.start.elapsed().as_secs_f64()
    }
}

/// Times each part alone, until it shows that the solver works out both whichever is asked for.
pub(super) struct PartTimer {
    chances: usize,
}

impl PartTimer {
    pub fn new(is_worth_trying: bool) -> Self {
        Self { chances: usize::from(is_worth_trying) * 2 }
    }

    /// Each part's time over `both`, which is its time for both parts of the same input, or of a like one.
    pub fn time(&mut self, timer: &mut impl Timer, text: &str, both: f64) -> Option<[f64; 2]> {
        let mut alone = |part| (self.chances > 0).then(|| timer.solver(text, &[part])).flatten();
        let times = alone(Part::One).and_then(|one| Some([one, alone(Part::Two)?]));
        self.chances = match times {
            Some([one, two]) if one.min(two) < 0.75 * both => 2,
            Some(_) => self.chances - 1,
            None => 0,
        };
        times.map(|times| times.map(|time| time / both))
    }
}
