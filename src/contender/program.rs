//! The interface of a solver that is not one of our engines.

use super::reply::TimedReply;
use crate::Part;
use crate::samples::Samples;

/// How a solver is run, which says what its times hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum ContenderKind {
    /// One of this library's engines.
    Engine,
    /// A function in this process.
    #[default]
    Function,
    /// A process that is started for each input.
    Program,
    /// A process that stays running and times itself.
    Worker,
}

/// A solver that reads the clock itself. The methods with a default are for one in another process.
pub trait Program {
    /// One reading for each of some parts of an input, with the time that counts.
    fn run(&mut self, input: &str, parts: &[Part]) -> TimedReply;

    /// How it is run.
    fn kind(&self) -> ContenderKind {
        ContenderKind::Function
    }

    /// How many inputs it would gain by having [run ahead](Self::run_ahead).
    fn at_once(&self) -> usize {
        1
    }

    /// Names the inputs that it is given next, so that it can run them side by side.
    fn run_ahead(&mut self, _inputs: &[&str]) {}

    /// Sees to it that the next run shares nothing with any earlier one.
    fn restart(&mut self) {}

    /// It has failed on an input. Says whether it has found a form of that input, such as other
    /// line ends, which mends that, and in which it takes all inputs from now on.
    fn mend(&mut self, _input: &str) -> bool {
        false
    }

    /// Solves some inputs under a profiler, if it is one that can be. Each takes about so many
    /// seconds. An error says what that needs.
    fn sample(&mut self, _inputs: &[String], _each: f64) -> Option<Result<Samples, String>> {
        None
    }
}

impl<F: FnMut(&str, &[Part]) -> TimedReply> Program for F {
    fn run(&mut self, input: &str, parts: &[Part]) -> TimedReply {
        self(input, parts)
    }
}
