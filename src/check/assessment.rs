//! What is known of a solver, and the verdict that follows from it.

use std::fmt;

use super::chosen;
use super::counter_example::CounterExample;
use super::onset::Onset;
use super::task::Trial;
use crate::contender::{ContenderKind, Fault};
use crate::verdict::Verdict;
use crate::{Part, Puzzle};

/// So many right burrows with nobody at home suggest that a solver counts on that.
const AWAY_FROM_HOME: usize = 3;

/// What a check has found. It shows itself as the verdict in words, with any counter-example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Assessment {
    /// The solver's name.
    #[doc(hidden)]
    pub name: String,
    /// How it is run.
    #[doc(hidden)]
    pub kind: ContenderKind,
    /// The puzzle.
    #[doc(hidden)]
    pub puzzle: Puzzle,
    /// Its result on each input that it got.
    #[doc(hidden)]
    pub trials: Vec<Trial>,
    /// How many inputs it is to get, as far as that is known.
    #[doc(hidden)]
    pub planned: usize,
    /// The parts for which it gives the same answer whatever the input. It does not read the input
    /// that it is given, or does not solve that part. Such a part is left out of its trials.
    /// If no other is left, they count as failed.
    #[doc(hidden)]
    pub fixed_parts: Vec<Part>,
    /// Why it may attempt a part that it was not asked for.
    #[doc(hidden)]
    pub doubt: Option<String>,
    /// Whether it reads only warehouses of the real size, and so got its hard cases in that size.
    #[doc(hidden)]
    pub needs_real_shape: bool,
    /// A small input on which it is wrong or crashes.
    #[doc(hidden)]
    pub counter_example: Option<CounterExample>,
    /// Where it goes wrong on one of your own inputs.
    #[doc(hidden)]
    pub onset: Option<Onset>,
    /// The name of its mistake, if it is a common one.
    #[doc(hidden)]
    pub known_mistake: Option<KnownMistake>,
    /// Whether it has had all the inputs that every solver gets.
    pub(super) is_complete: bool,
}

/// Is told whenever more is known of a solver.
pub(crate) type Watch<'a> = dyn Fn(&Assessment) + 'a;

/// A mistake that people often make, which gives a solver's answers on every input that it got.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct KnownMistake {
    /// A short name, in lower case with hyphens.
    pub name: &'static str,
    /// What goes wrong, and how to mend it.
    pub description: &'static str,
    /// The push or move of the counter-example where it matters, drawn.
    pub shown: Option<String>,
}

/// The results on some inputs, counted. It shows itself as `3 of 512 WRONG`, or the like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
#[non_exhaustive]
pub struct Tally {
    /// How many inputs the contender got.
    pub checked: usize,
    /// How many of them it answered wrongly.
    pub wrong: usize,
    /// How many of them it gave no answer to.
    pub failed: usize,
}

impl Assessment {
    /// Whether it is right. Nothing else decides that.
    pub fn verdict(&self) -> Verdict {
        let is_whole = self.is_complete && self.doubt.is_none() && self.fixed_parts.is_empty();
        if self.failure().is_some() {
            Verdict::Wrong
        } else if is_whole && !self.trials.is_empty() && self.trials.iter().all(Trial::is_right) {
            Verdict::Right
        } else {
            Verdict::Undecided
        }
    }

    /// Whether the [`verdict`](Self::verdict) is [`Verdict::Right`].
    pub fn is_right(&self) -> bool {
        self.verdict() == Verdict::Right
    }

    /// The failure that came again.
    pub(super) fn failure(&self) -> Option<&Trial> {
        self.trials.iter().find(|trial| trial.came_again == Some(true))
    }

    /// The parts that it was judged on.
    #[doc(hidden)]
    pub fn parts(&self) -> Vec<Part> {
        let is_asked = |part: &Part| self.trials.iter().any(|trial| trial.parts.contains(part));
        Part::BOTH.into_iter().filter(is_asked).collect()
    }

    /// The inputs on which it took too long.
    #[doc(hidden)]
    pub fn late(&self) -> impl Iterator<Item = &Trial> {
        self.trials.iter().filter(|trial| matches!(trial.found, Err(Fault::Timeout(_))))
    }

    /// Whether every burrow that it failed, and not every one that it got, has an amphipod at home
    /// at the bottom of its room. See [`nobody_home`](crate::compare::Comparison::nobody_home).
    #[doc(hidden)]
    pub fn needs_nobody_home(&self) -> bool {
        let (home, away): (Vec<_>, Vec<_>) =
            self.trials.iter().partition(|it| chosen::has_somebody_home(it.text.as_bytes()));
        let all_right = |trials: &[&Trial]| trials.iter().all(|trial| trial.is_right());
        away.len() >= AWAY_FROM_HOME && all_right(&away) && !all_right(&home)
    }

    /// Its results on the inputs, without the hard cases.
    #[doc(hidden)]
    pub fn real(&self) -> Tally {
        self.tally(false)
    }

    /// Its results on the hard cases.
    #[doc(hidden)]
    pub fn hard(&self) -> Tally {
        self.tally(true)
    }

    fn tally(&self, hard: bool) -> Tally {
        let trials = || self.trials.iter().filter(|trial| trial.is_hard() == hard);
        Tally {
            checked: trials().count(),
            wrong: trials().filter(|trial| trial.found.is_ok() && !trial.is_right()).count(),
            failed: trials().filter(|trial| trial.found.is_err()).count(),
        }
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
