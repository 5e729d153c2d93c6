//! Running one solver, and what its replies show of how far it can be blamed.

use std::collections::HashMap;
use std::time::Duration;

use super::cases;
use super::rules::Rules;
use super::sketch::{Extent, Leeway};
use super::task::{Origin, Task, Trial};
use crate::contender::{Contender, Reading, shown};
use crate::{Part, Puzzle, Solver};

pub(super) struct Tester<'r, 'a, 'c> {
    pub contender: &'r mut Contender<'c>,
    pub rules: &'r Rules<'a>,
    pub leeway: Option<Leeway>,
    /// For each part that it has answered, its first answer, and how often it has given that if it has
    /// given no other.
    answers: HashMap<Part, (Reading, Option<usize>)>,
    /// The time of its fastest answer.
    pub fastest: Duration,
}

impl<'r, 'a, 'c> Tester<'r, 'a, 'c> {
    pub fn new(contender: &'r mut Contender<'c>, rules: &'r Rules<'a>) -> Self {
        Self { contender, rules, leeway: None, answers: HashMap::new(), fastest: Duration::MAX }
    }

    /// The trial of the parts of a task that it solves, yet to be run. `None` if there are none.
    pub fn question(&self, task: &Task) -> Option<Trial> {
        let solved = self.contender.parts();
        let is_solved = |(part, _): &(Part, _)| solved.contains(part);
        let (parts, expected): (Vec<_>, _) = task.answers.iter().copied().filter(is_solved).unzip();
        (!parts.is_empty()).then(|| Trial {
            input: task.name.clone(),
            parts,
            expected,
            found: Ok(Vec::new()),
            runs: 0,
            seconds: None,
            text: task.text.clone(),
            origin: task.origin,
            came_again: None,
        })
    }

    /// Fills in some trials with one call. Returns its time, if it answered them all.
    pub fn run(&mut self, trials: &mut [Trial]) -> Option<Duration> {
        let questions: Vec<_> = trials.iter().map(|it| (&*it.text, &it.parts[..])).collect();
        let (replies, time) = self.contender.run(&questions);
        for (trial, reply) in trials.iter_mut().zip(replies) {
            trial.found = reply;
            for (part, _, found) in trial.answers() {
                let (first, times) = self.answers.entry(part).or_insert((found, Some(0)));
                *times = times.filter(|_| found == *first).map(|times| times + 1);
                self.fastest = self.fastest.min(time);
            }
        }
        trials.iter().all(|trial| trial.found.is_ok()).then_some(time)
    }

    /// Runs it on some parts of a text. `None` if the text has none for it, or the check must stop.
    pub fn timed_probe(&mut self, text: &str, parts: &[Part]) -> Option<(Trial, Option<Duration>)> {
        let mut task = Task::new("", text, Origin::Generated, &self.rules.oracle).ok()?;
        task.answers.retain(|(part, _)| parts.contains(part));
        let mut trial = self.question(&task).filter(|_| !self.rules.must_stop())?;
        let time = self.run(std::slice::from_mut(&mut trial));
        Some((trial, time))
    }

    pub fn probe(&mut self, text: &str, parts: &[Part]) -> Option<Trial> {
        Some(self.timed_probe(text, parts)?.0)
    }

    pub fn has_answered(&self) -> bool {
        !self.answers.is_empty()
    }

    /// How often it has answered a part, if it has done so and always alike.
    pub fn times_alike(&self, part: Part) -> Option<usize> {
        self.answers.get(&part)?.1
    }

    /// Whether a failure is known to come of our input. An answer that never changes may be one to
    /// another file, and a solver that never answers may crash before it reads a byte.
    pub fn is_to_blame(&self, trial: &Trial) -> bool {
        (trial.has_crashed() && self.has_answered())
            || trial.wrong_answers().any(|(part, ..)| self.times_alike(part).is_none())
    }

    /// Finds out, on warehouses in which nothing is pushed, whether it counts on the real shape.
    /// If it does no better on that, the shape is not its trouble.
    pub fn leeway(&mut self) -> Leeway {
        if self.rules.puzzle == Puzzle::Burrow || self.leeway.is_some() {
            return self.leeway.unwrap_or(Leeway::Any);
        }
        // With the number of its right answers, if it gave any answers.
        let mut best = (Leeway::Any, None);
        for (leeway, extent) in [
            (Leeway::Any, Extent::SMALL),
            (Leeway::FewerMoves, Extent { moves: 10, ..Extent::REAL }),
            (Leeway::None, Extent::REAL),
        ] {
            let Some(trial) = self.probe(&cases::control(extent), &Part::BOTH) else { break };
            let right = trial.answers().filter(|(_, expected, found)| expected == found).count();
            let score = trial.found.is_ok().then_some(right);
            if score > best.1 {
                best = (leeway, score);
            }
            if trial.is_right() {
                break;
            }
        }
        *self.leeway.insert(best.0)
    }
}

impl Contender<'_> {
    /// The puzzles that it seems to be for. It is tried on one input of each, and an answer must
    /// come within four times of a right one.
    ///
    /// # Errors
    ///
    /// What it did on each, if it seems to be for neither.
    #[doc(hidden)]
    pub fn puzzles(&mut self) -> Result<Vec<Puzzle>, String> {
        let (mut puzzles, mut seen) = (Vec::new(), Vec::new());
        for &puzzle in Puzzle::ALL {
            let text = cases::samples(puzzle).swap_remove(1);
            let Ok(task) = Task::new("", &text, Origin::Generated, &Solver::new()) else {
                continue;
            };
            // A solver of one part gives one answer, whichever part that is of.
            let rights = || task.answers.iter().filter_map(|answer| answer.1);
            let is_near = |found: i128| rights().any(|it| (it / 4..=it * 4).contains(&found));
            let Some(&part) = self.parts().first() else { break };
            match self.run(&[(&text, &[part])]).0.remove(0) {
                Ok(found) if found[0].is_some_and(is_near) => puzzles.push(puzzle),
                Ok(found) => seen.push(format!("on a {puzzle}: gave {}", shown(found[0]))),
                Err(fault) => seen.push(format!("on a {puzzle}: {fault}")),
            }
        }
        if puzzles.is_empty() { Err(seen.join("\n")) } else { Ok(puzzles) }
    }
}
