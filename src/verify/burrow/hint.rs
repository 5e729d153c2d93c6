//! Help for somebody who sorts a burrow by hand. No words here name the least energy.

use std::fmt;
use std::ops::RangeInclusive;

use strum_macros::IntoStaticStr;

use super::played::Played;
use crate::explain::Step;
use crate::explain::route::place_words;
use crate::verify::words::one_of;
use crate::{Error, Part};

/// What can still come of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Prospect {
    /// It can end with the least energy, or has.
    Best,
    /// It can end, but only with more.
    Dearer,
    /// No moves bring everyone home.
    Dead,
    /// A move broke a rule.
    Illegal,
}

/// How a game of a burrow stands, and how to go on. It prints as that, and who moves next.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The part that is played.
    #[doc(hidden)]
    pub part: Part,
    /// What can still come of the game.
    pub prospect: Prospect,
    /// A best move from the last position, unless the game is over.
    pub next: Option<Step>,
    /// The move that gave up the least energy, counted from 1, or several that a trace skips.
    #[doc(hidden)]
    pub gave_up: Option<RangeInclusive<usize>>,
    /// In a dead game, after how many moves the burrow could last be sorted.
    #[doc(hidden)]
    pub last_live: Option<usize>,
    /// A broken rule, or what could not be read.
    pub(in crate::verify) remarks: Vec<String>,
}

impl Hint {
    pub(in crate::verify) fn of(part: Part, played: &Played) -> Result<Self, Error> {
        let (now, next) = played.onward()?;
        let least = if played.route.steps.is_empty() { now } else { played.reach(0)? };
        let prospect = match now {
            None => Prospect::Dead,
            _ if now == least => Prospect::Best,
            _ => Prospect::Dearer,
        };
        let (mut gave_up, mut last_live) = (None, None);
        if now != least {
            gave_up = Some(played.first_to_end(|reach| reach == least)?);
            if now.is_none() {
                last_live = Some(played.first_to_end(|reach| reach.is_some())?.start() - 1);
            }
        }
        Ok(Self { part, prospect, next, gave_up, last_live, remarks: Vec::new() })
    }

    pub(in crate::verify) fn illegal(part: Part, words: String) -> Self {
        let (prospect, remarks) = (Prospect::Illegal, vec![words]);
        Self { part, prospect, next: None, gave_up: None, last_live: None, remarks }
    }

    /// A sentence on whether the least energy can be reached, if there is one.
    #[doc(hidden)]
    pub fn on_least_energy(&self) -> Option<String> {
        let blamed = self.gave_up.as_ref().map(|moves| one_of(*moves.start(), *moves.end()));
        match (self.prospect, blamed) {
            (Prospect::Best, _) if self.next.is_none() => {
                Some("Everyone is home, with the least energy.".into())
            }
            (Prospect::Best, _) => Some("The least energy is still in reach.".into()),
            (_, blamed) => Some(format!("The least energy was given up by {}.", blamed?)),
        }
    }

    /// That the game is dead, and since when.
    #[doc(hidden)]
    pub fn on_dead_end(&self) -> Option<String> {
        let since = match self.last_live {
            None => "this burrow".into(),
            Some(0) => "here. The last live position is the start".into(),
            Some(moves) => format!("here. The last live position is after move {moves}"),
        };
        (self.prospect == Prospect::Dead)
            .then(|| format!("No moves bring everyone home from {since}."))
    }

    /// The first step of the hint.
    #[doc(hidden)]
    pub fn who(&self) -> Option<String> {
        let step = self.next.as_ref()?;
        Some(format!("Move the {} in {}.", step.amphipod, place_words(step.from)))
    }

    /// The second step of the hint.
    #[doc(hidden)]
    pub fn whither(&self) -> Option<String> {
        Some(format!("It goes to {}.", place_words(self.next.as_ref()?.to)))
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let best_left = self.next.as_ref().filter(|_| self.prospect == Prospect::Dearer);
        let best_left = best_left.map(|_| "This is the best that is left from here:".into());
        let standing = [self.on_dead_end(), self.on_least_energy()].into_iter().flatten();
        let lines = standing.chain(self.remarks.clone()).chain(best_left).chain(self.who());
        f.write_str(&Vec::from_iter(lines).join("\n"))
    }
}
