//! What a comparison gives.

use std::fmt;
use std::ops::Deref;

use crate::check::Assessment;
use crate::timing::{Ratio, Times, Timing};
use crate::{Error, Puzzle};

/// The results of a [`Comparison`](super::Comparison).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The puzzle.
    pub(crate) puzzle: Puzzle,
    /// How many inputs there were, without the hard cases.
    #[doc(hidden)]
    pub inputs: usize,
    /// A name for those inputs and their parts, which is the same for two reports if they are.
    #[doc(hidden)]
    pub fingerprint: String,
    /// How many times the timing went through its rounds. It is above 1 only under a
    /// [`baseline`](super::Comparison::baseline).
    #[doc(hidden)]
    pub passes: usize,
    /// The inputs that were left out because they are not valid, by name.
    #[doc(hidden)]
    pub refused: Vec<(String, Error)>,
    /// One for each contender, in the order in which they were given.
    pub standings: Vec<Standing>,
}

impl Report {
    /// The contenders from first to last: those that are right before the others, and then the
    /// faster before the slower.
    #[doc(hidden)]
    pub fn ranking(&self) -> Vec<&Standing> {
        let mean = |it: &Standing| it.timing.as_ref().map_or(f64::INFINITY, |timing| timing.mean);
        let mut ranking: Vec<_> = self.standings.iter().collect();
        ranking.sort_by(|a, b| b.is_right().cmp(&a.is_right()).then(mean(a).total_cmp(&mean(b))));
        ranking
    }
}

/// How one contender did: what the check found, which it also shows itself as, and its times.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Standing {
    /// What the check found.
    #[doc(hidden)]
    pub assessment: Assessment,
    /// Its times, unless the comparison was untimed or it gave no answers.
    pub timing: Option<Timing>,
    times: Times,
}

impl Standing {
    pub(super) fn new(assessment: Assessment, times: Times) -> Self {
        let has_answers = assessment.trials.iter().any(|trial| trial.found.is_ok());
        Self { timing: times.timing().filter(|_| has_answers), assessment, times }
    }

    /// How many times faster it is than another contender of the same report, if both were timed.
    pub fn speed_up(&self, other: &Self) -> Option<Ratio> {
        self.timing.as_ref().and(other.timing.as_ref())?;
        self.times.speed_up(&other.times)
    }
}

impl Deref for Standing {
    type Target = Assessment;

    fn deref(&self) -> &Assessment {
        &self.assessment
    }
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.assessment.fmt(f)
    }
}

/// The report of one solver that was checked and not timed.
impl From<Assessment> for Report {
    fn from(assessment: Assessment) -> Self {
        let (puzzle, standings) =
            (assessment.puzzle, vec![Standing::new(assessment, Times::default())]);
        Self {
            puzzle,
            inputs: 0,
            fingerprint: String::new(),
            passes: 0,
            refused: Vec::new(),
            standings,
        }
    }
}
