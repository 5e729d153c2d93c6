//! One input of `solve`, with what the options want to know about it.

use std::borrow::Cow;
use std::sync::Arc;

use amphibox::profile::Stats;
use amphibox::{Error, ErrorKind, Input, Part, Solution, Solver, Source};

use crate::sources::{Event, Item, Step};

/// What each result is to say besides its name and its puzzle.
pub struct Wanted {
    pub parts: Vec<Part>,
    /// The fields of a record to carry along.
    pub keep: Vec<String>,
    /// With `--stats`, the solver whose work is counted.
    pub stats: Option<Solver>,
}

/// A step of the reading, on its way through the solver. One that is no input only keeps its place.
pub struct Job {
    pub step: Step,
    pub stats: Option<Box<Stats>>,
    wanted: Arc<Wanted>,
}

pub struct Solved {
    pub item: Item,
    pub stats: Option<Box<Stats>>,
    pub result: Result<Solution, Error>,
}

impl Job {
    pub fn new(step: Step, wanted: &Arc<Wanted>) -> Self {
        Self { step, stats: None, wanted: Arc::clone(wanted) }
    }

    /// Solves it on this thread.
    pub fn solve(&mut self, solver: Solver) -> Result<Solution, Error> {
        let bytes = self.load()?.into_owned();
        if self.wanted.stats.is_some() {
            self.on_parsed(&Input::parse(&bytes)?);
        }
        solver.solve(bytes)
    }
}

impl Source for Job {
    fn load(&mut self) -> Result<Cow<'_, [u8]>, Error> {
        match &mut self.step.event {
            Some(Event::Input(item)) => item.take_bytes(&self.wanted.keep).map(Cow::Owned),
            _ => Err(Error::new(ErrorKind::Empty, "")),
        }
    }

    fn on_parsed(&mut self, input: &Input) {
        self.stats = self.wanted.stats.map(|solver| Box::new(solver.stats(input)));
    }

    fn held_bytes(&self) -> usize {
        match &self.step.event {
            Some(Event::Input(item)) => item.held_bytes(),
            _ => 0,
        }
    }
}
