//! Options that several commands share.

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::status::Failure;
use amphibox::internal::Cases;
use amphibox::internal::limits;
use amphibox::{Engine, Part, Puzzle, Solver};

/// A parser for the values of a library enum, by their names.
fn by_name<T: Copy + Send + Sync + 'static>(
    values: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.iter().map(|&value| name(value))).try_map(move |text| {
        values.iter().copied().find(|&value| name(value) == text).ok_or("unknown name")
    })
}

pub fn engine() -> impl TypedValueParser<Value = Engine> {
    by_name(Engine::ALL, Engine::name)
}

pub fn puzzle() -> impl TypedValueParser<Value = Puzzle> {
    by_name(Puzzle::ALL, Puzzle::name)
}

pub fn part() -> impl TypedValueParser<Value = Part> {
    by_name(&Part::BOTH, |part| ["1", "2"][part.number() - 1])
}

pub fn cases() -> impl TypedValueParser<Value = Cases> {
    by_name(&[Cases::All, Cases::Real], |cases| if cases == Cases::All { "all" } else { "real" })
}

/// A parser for whole numbers from `least` to `most`.
pub fn within(least: usize, most: usize) -> impl TypedValueParser<Value = usize> {
    clap::builder::RangedU64ValueParser::new().range(least as u64..=most as u64)
}

pub fn threads() -> impl TypedValueParser<Value = NonZeroUsize> {
    within(1, 1024).try_map(NonZeroUsize::try_from)
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0 && seconds <= 1e6);
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("expected a number of seconds, above 0 and up to 1000000")
}

/// The threads to use: those asked for, or one for each processor.
pub fn thread_count(threads: Option<NonZeroUsize>) -> NonZeroUsize {
    threads.or_else(|| std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
}

/// What to solve, with whichever engine.
#[derive(clap::Args, Clone, Copy)]
pub struct Solving {
    /// Solve only this part
    #[arg(long, value_parser = part())]
    pub part: Option<Part>,

    /// The most memory for one burrow search, in MiB. Baselines and other shapes can reach it
    #[arg(long, value_name = "MIB", default_value_t = limits::SEARCH_MEMORY >> 20, value_parser = within(1, usize::MAX >> 20))]
    pub search_memory: usize,
}

impl Solving {
    /// A solver on one thread.
    pub fn solver(self, engine: Engine) -> Result<Solver, Failure> {
        let solver =
            Solver::with_engine(engine).map_err(|error| Failure::Usage(error.to_string()))?;
        let solver = solver.search_memory(self.search_memory << 20).threads(NonZeroUsize::MIN);
        Ok(self.part.map_or(solver, |part| solver.only(part)))
    }

    pub fn parts(self) -> impl Iterator<Item = Part> {
        Part::BOTH.into_iter().filter(move |&part| self.part.is_none_or(|only| only == part))
    }
}

/// The formats of a command whose result is one document.
#[derive(clap::ValueEnum, Clone, Copy, PartialEq, Eq)]
pub enum ReportFormat {
    Table,
    Json,
}
