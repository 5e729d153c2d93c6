//! A small input on which a contender is wrong or crashes.

use std::fmt;
use std::time::{Duration, Instant};

use super::contender::{Fault, Reading, shown};
use super::referee::{Referee, Trial};
use super::shrink;
use super::sketch::Sketch;
use crate::explain::{Explanation, explain};
use crate::{Input, Part, Puzzle};

/// The most lines of an input or a board to show.
const SHOWN_LINES: usize = 200;

/// An input on which a contender is wrong, crashes or takes too long. It shows itself in words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CounterExample {
    /// The name of the input that it was made from.
    pub shrunk_from: String,
    /// The input.
    pub text: String,
    /// The answers to it, if the contender gave any.
    pub parts: Vec<PartShown>,
    /// Why it gave none, otherwise.
    pub fault: Option<Fault>,
    /// How far the shrinking got.
    pub shrinking: Shrinking,
}

/// One part of a [`CounterExample`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PartShown {
    /// Which part.
    pub part: Part,
    /// The right answer.
    pub expected: Reading,
    /// The contender's answer.
    pub found: Reading,
    /// For a warehouse that was answered wrongly, the right board before and after the last move.
    pub boards: Option<[String; 2]>,
}

/// How far a [`CounterExample`] was shrunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shrinking {
    /// No step makes it smaller.
    Finished,
    /// The time ran out, so a smaller one may exist.
    OutOfTime,
    /// Not at all, because the contender took too long on it.
    TooSlow,
    /// Not at all, because the contender does not fail on the same puzzle saved cleanly.
    OnlyAsSaved,
    /// Not at all, because the contender did not fail on it a second time.
    NotRepeated,
}

/// Tells whether a trial shows the same failure as a first one. Without this, shrinking would
/// slide from a real mistake to some assumption that the solver may fairly make.
pub(super) fn is_alike(first: &Trial, other: &Trial, referee: &Referee) -> bool {
    let words = |cause: &str| cause.chars().filter(|c| c.is_alphabetic()).collect::<String>();
    // A burrow's answer is too low for other reasons than it is too high.
    let side = |(part, expected, found): (Part, Reading, Reading)| {
        let is_burrow = referee.rules.puzzle == Puzzle::Burrow;
        (part, is_burrow.then(|| found.map(|found| Some(found) < expected)))
    };
    match (&first.found, &other.found) {
        (Err(Fault::Crash(first)), Err(Fault::Crash(other))) => words(first) == words(other),
        _ => first
            .wrong_answers()
            .filter(|(part, ..)| !referee.fixed_parts.contains(part))
            .any(|wrong| other.wrong_answers().any(|again| side(again) == side(wrong))),
    }
}

impl CounterExample {
    /// Shrinks an input on which a contender has failed.
    pub(super) fn new(referee: &mut Referee, text: &str, first: &Trial, time: Duration) -> Self {
        if let Err(Fault::Timeout(_)) = first.found {
            return Self::of(first, text, first, Shrinking::TooSlow);
        }
        let (start, rules, leeway) = (Instant::now(), referee.rules, referee.leeway());
        let exempt = !rules.allows(text);
        // The last input that failed is the one that the shrinker ends on.
        let (mut last, mut shrinking) = (first.clone(), Shrinking::Finished);
        let mut fails = |text: &str| {
            if start.elapsed() >= time || rules.must_stop() {
                shrinking = Shrinking::OutOfTime;
                return None;
            }
            let trial = (exempt || rules.allows(text)).then(|| referee.probe(text)).flatten();
            let alike = trial.filter(|trial| is_alike(first, trial, referee));
            Some(alike.map(|trial| last = trial).is_some())
        };
        let clean = match rules.puzzle {
            Puzzle::Warehouse => Sketch::new(text).text(),
            Puzzle::Burrow => Input::parse(text).map_or(text.into(), |input| input.to_string()),
        };
        let smaller = match (fails(&clean), rules.puzzle) {
            (Some(false), _) if clean != text && fails(text) == Some(true) => {
                return Self::of(first, text, first, Shrinking::OnlyAsSaved);
            }
            (Some(false), _) => return Self::of(first, text, first, Shrinking::NotRepeated),
            (None, _) => text.into(),
            (_, Puzzle::Warehouse) => {
                shrink::warehouse(Sketch::new(text), leeway, &mut fails).text()
            }
            (_, Puzzle::Burrow) => shrink::burrow(&clean, &mut fails).unwrap_or(clean),
        };
        Self::of(first, &smaller, &last, shrinking)
    }

    fn of(first: &Trial, text: &str, last: &Trial, shrinking: Shrinking) -> Self {
        let part = |(part, expected, found): (Part, Reading, Reading)| {
            let boards = match explain(text, part) {
                Ok(Explanation::Warehouse(mut replay)) if expected != found => {
                    Some([1, 0].map(|left| {
                        replay.advance_to(replay.moves().len().saturating_sub(left));
                        replay.board()
                    }))
                }
                _ => None,
            };
            PartShown { part, expected, found, boards }
        };
        Self {
            shrunk_from: first.input.clone(),
            text: text.into(),
            parts: last.answers().map(part).collect(),
            fault: last.found.clone().err(),
            shrinking,
        }
    }
}

impl fmt::Display for CounterExample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_small = self.text.len() <= 8000 && self.text.lines().count() <= SHOWN_LINES;
        if is_small {
            self.text.lines().try_for_each(|line| writeln!(f, "{line}"))?;
        } else {
            writeln!(f, "({} bytes, too many to show)", self.text.len())?;
        }
        if let Some(fault) = &self.fault {
            writeln!(f, "\n{fault}")?;
        }
        for PartShown { part, expected, found, boards } in &self.parts {
            writeln!(f, "\n{part}: expected {}, got {}", shown(*expected), shown(*found))?;
            if let Some([before, after]) = boards.as_ref().filter(|_| is_small) {
                writeln!(f, "the right board before and after the last move:")?;
                for (before, after) in before.lines().zip(after.lines()) {
                    writeln!(f, "{before}   {after}")?;
                }
            }
        }
        let remark = match self.shrinking {
            Shrinking::Finished => return Ok(()),
            Shrinking::OutOfTime => "Shrinking ran out of time, so a smaller input may fail too.",
            Shrinking::TooSlow => "It was not shrunk, since each try would take as long.",
            Shrinking::OnlyAsSaved => {
                "The same puzzle does not fail with LF line ends and one newline at its end, so \
                 look at how the solver reads the file."
            }
            Shrinking::NotRepeated => {
                "It was not shrunk, since it did not fail a second time. The solver may keep \
                 something from one input to the next, or depend on chance."
            }
        };
        writeln!(f, "\n{remark}")
    }
}
