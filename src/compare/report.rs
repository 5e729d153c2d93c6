//! What a comparison gives.

use std::fmt;

use super::counter_example::CounterExample;
use super::mistake::Mistake;
use super::race::Laps;
use super::ratio::Ratio;
use super::referee::Trial;
use crate::{Error, Part, Puzzle};

/// The results of a [`Comparison`](super::Comparison).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// How many inputs there were, without the hard cases.
    pub inputs: usize,
    /// The inputs that were left out because they are not valid, by name.
    pub refused: Vec<(String, Error)>,
    /// One for each contender, in the order in which they were given.
    pub standings: Vec<Standing>,
}

impl Report {
    /// The contenders from first to last: those that are right before the others, and then the
    /// faster before the slower.
    pub fn ranking(&self) -> Vec<&Standing> {
        let mean = |it: &Standing| it.timing.as_ref().map_or(f64::INFINITY, |timing| timing.mean);
        let mut ranking: Vec<_> = self.standings.iter().collect();
        ranking.sort_by(|a, b| b.is_right().cmp(&a.is_right()).then(mean(a).total_cmp(&mean(b))));
        ranking
    }
}

/// How one contender did. It shows itself as its verdict in words, with any counter-example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Standing {
    /// The contender's name.
    pub name: String,
    /// Its result on each input that it got. A slow contender gets a sample.
    pub trials: Vec<Trial>,
    /// Its times, unless the comparison was untimed or it gave no answers.
    pub timing: Option<Timing>,
    /// The parts for which it gives the same answer whatever the input. It does not read the input
    /// that it is given, or does not solve that part. Such answers count as failed, not as wrong.
    pub fixed_parts: Vec<Part>,
    /// Whether it reads only warehouses of the real size, and so got its hard cases in that size.
    pub needs_real_shape: bool,
    /// Whether every burrow that it failed, and not every one that it got, has an amphipod at home
    /// at the bottom of its room. See [`nobody_home`](super::Comparison::nobody_home).
    pub needs_nobody_home: bool,
    /// A small input on which it fails.
    pub counter_example: Option<CounterExample>,
    /// Where it goes wrong on one of your own [`inputs`](super::Comparison::inputs).
    pub mistake: Option<Mistake>,
    pub(super) laps: Laps,
}

/// The results on some inputs, counted. It shows itself as `3 of 512 WRONG`, or the like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// How many inputs the contender got.
    pub checked: usize,
    /// How many of them it answered wrongly.
    pub wrong: usize,
    /// How many of them it gave no answer to.
    pub failed: usize,
}

/// A contender's times, in seconds for one input.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Timing {
    /// The mean over all inputs. For a contender that took a sample, it is an estimate of that.
    pub mean: f64,
    /// The median of its calls.
    pub median: f64,
    /// The range of the middle half of its calls.
    pub spread: f64,
    /// Its slowest call.
    pub slowest: f64,
    /// How many inputs it solves in one call.
    pub inputs_per_call: usize,
    /// The mean as each round measured it, or `None` for a round that it had no time for.
    pub rounds: Vec<Option<f64>>,
}

impl Standing {
    /// Whether it got some inputs, and answered them all right.
    pub fn is_right(&self) -> bool {
        !self.trials.is_empty() && self.trials.iter().all(Trial::is_right)
    }

    /// Its results on the inputs, without the hard cases.
    pub fn real(&self) -> Tally {
        self.tally(false)
    }

    /// Its results on the hard cases.
    pub fn hard(&self) -> Tally {
        self.tally(true)
    }

    fn tally(&self, hard: bool) -> Tally {
        let trials = || self.trials.iter().filter(|trial| trial.hard == hard);
        Tally {
            checked: trials().count(),
            wrong: trials().filter(|trial| trial.found.is_ok() && !trial.is_right()).count(),
            failed: trials().filter(|trial| trial.found.is_err()).count(),
        }
    }

    /// How many times faster it is than another contender of the same report, if both were timed.
    pub fn speed_up(&self, other: &Self) -> Option<Ratio> {
        self.timing.as_ref().and(other.timing.as_ref())?;
        self.laps.speed_up(&other.laps)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let checked = self.checked;
        f.pad(&match (self.wrong, self.failed) {
            (0, 0) => format!("{checked} agree"),
            (wrong, 0) => format!("{wrong} of {checked} WRONG"),
            (0, failed) => format!("{failed} of {checked} FAILED"),
            (wrong, failed) => format!("{wrong} WRONG, {failed} FAILED of {checked}"),
        })
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\ninputs: {}", self.name, self.real())?;
        if self.hard().checked > 0 {
            writeln!(f, "hard cases: {}", self.hard())?;
        }
        for part in &self.fixed_parts {
            writeln!(
                f,
                "It gives the same answer to {part} for every input, so it does not read ours."
            )?;
        }
        if let Some(mistake) = &self.mistake {
            write!(f, "\nOn {}:\n{mistake}", mistake.input)?;
        }
        let fault = self.trials.iter().find_map(|trial| Some((trial, trial.found.as_ref().err()?)));
        match (&self.counter_example, fault) {
            (Some(example), _) => {
                write!(
                    f,
                    "\nIt fails on this input, made from {}:\n\n{example}",
                    example.shrunk_from
                )
            }
            (None, Some((trial, fault))) => writeln!(f, "On {}: {fault}", trial.input),
            (None, None) => Ok(()),
        }
    }
}
