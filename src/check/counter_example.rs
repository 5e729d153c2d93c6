//! A small input on which a contender is wrong or crashes.

use std::fmt;
use std::time::{Duration, Instant};

use super::shrink;
use super::sketch::Sketch;
use super::task::Trial;
use super::tester::Tester;
use crate::contender::{Fault, Reading, shown};
use crate::explain::{Explanation, explain};
use crate::text::side_by_side;
use crate::warehouse::Outcome;
use crate::{Input, Part, Puzzle};

/// A solver that needs this long for its fastest burrow gets no more than it has had.
const SLOW_ON_BURROWS: Duration = Duration::from_millis(20);

/// An input on which a contender is wrong or crashes. It shows itself in words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize))]
#[non_exhaustive]
pub struct CounterExample {
    /// The name of the input that it was made from.
    pub shrunk_from: String,
    /// The input.
    pub text: String,
    /// The answers to it, if the contender gave any.
    pub parts: Vec<PartShown>,
    /// Why it gave none, otherwise.
    #[cfg_attr(feature = "serde", serde(rename = "cause"))]
    pub fault: Option<Fault>,
    /// How far the shrinking got.
    pub shrinking: Shrinking,
}

/// One part of a [`CounterExample`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize))]
#[non_exhaustive]
pub struct PartShown {
    /// Which part.
    #[cfg_attr(feature = "serde", serde(serialize_with = "part_number"))]
    pub part: Part,
    /// The right answer.
    pub expected: Reading,
    /// The contender's answer.
    pub found: Reading,
    /// For a warehouse that was answered wrongly, the right board before and after the last move.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub boards: Option<[String; 2]>,
    /// Whether that move is a push that is blocked.
    pub blocked: bool,
}

/// Stores a part, if there is one, as 1 or 2.
#[cfg(feature = "serde")]
pub(super) fn part_number<S: serde::Serializer>(
    part: &(impl Into<Option<Part>> + Copy),
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serde::Serialize::serialize(&(*part).into().map(Part::number), serializer)
}

/// How far a [`CounterExample`] was shrunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Shrinking {
    /// No step makes it smaller.
    Finished,
    /// The time ran out, so a smaller one may exist.
    OutOfTime,
    /// Not at all, because the contender takes too long on each burrow.
    TooSlow,
    /// Not at all, because the contender does not fail on the same puzzle saved cleanly.
    OnlyAsSaved,
    /// Not at all, because the contender did not fail on it a second time.
    NotRepeated,
}

/// Tells whether a trial shows the same failure as a first one. Without this, shrinking would
/// slide from a real mistake to some assumption that the solver may fairly make.
fn is_alike(first: &Trial, other: &Trial, tester: &Tester) -> bool {
    let words = |cause: &str| cause.chars().filter(|c| c.is_alphabetic()).collect::<String>();
    // A burrow's answer is too low for other reasons than it is too high.
    let side = |(part, expected, found): (Part, Reading, Reading)| {
        let is_burrow = tester.rules.puzzle == Puzzle::Burrow;
        (part, is_burrow.then(|| found.map(|found| Some(found) < expected)))
    };
    match (&first.found, &other.found) {
        (Err(Fault::Crash(first)), Err(Fault::Crash(other))) => words(first) == words(other),
        _ => first
            .wrong_answers()
            .any(|wrong| other.wrong_answers().any(|again| side(again) == side(wrong))),
    }
}

impl CounterExample {
    /// Shrinks an input on which a contender has failed.
    pub(super) fn new(tester: &mut Tester, first: &Trial) -> Self {
        let (text, time) = (&*first.text, tester.rules.shrink_time);
        if tester.rules.puzzle == Puzzle::Burrow && tester.fastest > SLOW_ON_BURROWS {
            return Self::of(first, text, first, Shrinking::TooSlow);
        }
        let (start, rules, leeway) = (Instant::now(), tester.rules, tester.leeway());
        // An input that can be taken in at a glance is not worth a long wait.
        let time = if text.len() < 100 { time / 6 } else { time };
        let exempt = !rules.allows(text);
        // The last input that failed is the one that the shrinker ends on.
        let (mut last, mut shrinking) = (first.clone(), Shrinking::Finished);
        let mut fails = |text: &str| {
            if start.elapsed() >= time || rules.must_stop() {
                shrinking = Shrinking::OutOfTime;
                return None;
            }
            let trial =
                (exempt || rules.allows(text)).then(|| tester.probe(text, &first.parts)).flatten();
            let alike = trial.filter(|trial| is_alike(first, trial, tester));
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

    pub(super) fn is_shrunk(&self) -> bool {
        matches!(self.shrinking, Shrinking::Finished | Shrinking::OutOfTime)
    }

    fn of(first: &Trial, text: &str, last: &Trial, shrinking: Shrinking) -> Self {
        let part = |(part, expected, found): (Part, Reading, Reading)| {
            let (mut boards, mut blocked) = (None, false);
            if expected != found
                && let Ok(Explanation::Warehouse(mut replay)) = explain(text, part)
            {
                replay.advance_to(replay.moves().len().saturating_sub(1));
                let before = replay.board();
                blocked = replay.step().is_some_and(|turn| turn.outcome == Outcome::Blocked);
                boards = Some([before, replay.board()]);
            }
            PartShown { part, expected, found, boards, blocked }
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
        let is_small = self.text.len() <= 8000 && self.text.lines().count() <= 200;
        if is_small {
            self.text.lines().try_for_each(|line| writeln!(f, "{line}"))?;
        } else {
            writeln!(f, "({} bytes, too many to show)", self.text.len())?;
        }
        if let Some(fault) = &self.fault {
            writeln!(f, "\n{fault}")?;
        }
        for PartShown { part, expected, found, boards, blocked } in &self.parts {
            writeln!(f, "\n{part}: expected {}, got {}", shown(*expected), shown(*found))?;
            match boards.as_ref().filter(|_| is_small) {
                Some([board, _]) if *blocked => write!(
                    f,
                    "The last move is a push that is blocked, so the right board stays so:\n{board}"
                )?,
                Some(boards) => write!(
                    f,
                    "The right board before and after the last move:\n{}",
                    side_by_side(boards)
                )?,
                None => {}
            }
        }
        let remark = match self.shrinking {
            Shrinking::Finished => return Ok(()),
            Shrinking::OutOfTime => "Shrinking ran out of time, so a smaller input may fail too.",
            Shrinking::TooSlow => return Ok(()),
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
