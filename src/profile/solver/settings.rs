//! What the experiments know of a solver.

use super::runtime::{Language, Launch};
use super::timer::{PartTimer, Timer};
use crate::{Part, Puzzle};

#[derive(Clone, Debug)]
pub(super) struct Settings {
    pub puzzle: Puzzle,
    pub parts: Vec<Part>,
    pub seed: u64,
    pub language: Language,
    pub launch: Launch,
    /// The build tool that its command starts.
    pub launcher: Option<&'static str>,
    /// The most time for the samples of one kind of input.
    pub sampling_seconds: f64,
}

impl Settings {
    /// What is left of the budget, without the time for sampling three kinds of input, which may run over.
    pub fn left_for_rounds(&self, timer: &impl Timer) -> f64 {
        timer.left() - 4.0 * self.sampling_seconds
    }

    pub fn part_timer(&self) -> PartTimer {
        PartTimer::new(self.parts.len() == 2 && self.launch != Launch::Program)
    }
}
