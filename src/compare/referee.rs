//! Giving one contender inputs, and keeping the record of its answers.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::time::Duration;

use super::cases::{self, Extent, Task};
use super::contender::{Contender, Fault, Reading, Reply, shown};
use crate::{Part, Puzzle, Solver};

/// How a contender did on one input.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trial {
    /// The input's name, which no other input of the comparison has.
    pub input: String,
    /// Whether the input is a hard case.
    pub hard: bool,
    /// The parts that it was asked for.
    pub parts: Vec<Part>,
    /// The right answer to each.
    pub expected: Vec<Reading>,
    /// Its answer to each. If it got the input more than once, this is its first bad result.
    pub found: Result<Vec<Reading>, Fault>,
    /// How often it was timed on this input.
    pub runs: usize,
    /// The mean of those runs. Inputs that are solved at once share their time equally.
    pub seconds: Option<f64>,
}

impl Trial {
    fn new(contender: &Contender, task: &Task, hard: bool, found: Reply) -> Self {
        let (parts, expected) = contender.questions(task);
        Self { input: task.name.clone(), hard, parts, expected, found, runs: 0, seconds: None }
    }

    /// Whether it gave every answer right.
    pub fn is_right(&self) -> bool {
        self.found.as_ref() == Ok(&self.expected)
    }

    /// Each part that it answered, with the right answer and its own.
    pub(super) fn answers(&self) -> impl Iterator<Item = (Part, Reading, Reading)> {
        let asked = self.parts.iter().zip(&self.expected);
        asked.zip(self.found.iter().flatten()).map(|((&part, &right), &own)| (part, right, own))
    }

    /// The same, for the parts that it answered wrongly.
    pub(super) fn wrong_answers(&self) -> impl Iterator<Item = (Part, Reading, Reading)> {
        self.answers().filter(|(_, expected, found)| expected != found)
    }
}

/// What holds for all the contenders of one comparison.
pub(super) struct Rules<'a> {
    pub puzzle: Puzzle,
    /// The source of the right answers.
    pub oracle: Solver,
    pub seed: u64,
    pub nobody_home: bool,
    pub stop: Box<dyn Fn() -> bool + 'a>,
    pub stopped: Cell<bool>,
}

impl Rules<'_> {
    /// Whether the caller has asked for the run to end, now or before.
    pub fn must_stop(&self) -> bool {
        self.stopped.set(self.stopped.get() || (self.stop)());
        self.stopped.get()
    }

    /// Whether a text is of the kind that may be made up for the contenders.
    pub fn allows(&self, text: &str) -> bool {
        !(self.nobody_home && self.puzzle == Puzzle::Burrow && cases::has_somebody_home(text))
    }
}

/// How far a warehouse may be from the real shape, for a solver to read it at all.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Leeway {
    Any,
    /// The map is 50 × 50, with the robot in the middle.
    FewerMoves,
    /// So is it here, and there are 20,000 moves.
    None,
}

/// One contender and its record.
pub(super) struct Referee<'r, 'c> {
    pub contender: &'r mut Contender<'c>,
    pub rules: &'r Rules<'r>,
    /// By the index of the input. The hard cases follow the others.
    pub trials: BTreeMap<usize, Trial>,
    /// The parts for which it gives one answer, whatever the input.
    pub fixed_parts: Vec<Part>,
    pub leeway: Option<Leeway>,
    answered: bool,
    /// Its calls that gave no answer. A time-out counts for two, since it is so dear.
    strikes: usize,
}

impl<'r, 'c> Referee<'r, 'c> {
    pub fn new(contender: &'r mut Contender<'c>, rules: &'r Rules<'r>) -> Self {
        let (trials, fixed_parts) = Default::default();
        Self { contender, rules, trials, fixed_parts, leeway: None, answered: false, strikes: 0 }
    }

    pub fn takes(&self, task: &Task) -> bool {
        !self.contender.questions(task).0.is_empty()
    }

    /// Runs it on some tasks and records the results. Returns the time, if it answered them all.
    pub fn check(&mut self, tasks: &[(usize, &Task)], hard: bool) -> Option<Duration> {
        let given: Vec<&Task> = tasks.iter().map(|&(_, task)| task).collect();
        let (replies, time) = self.contender.run(&given);
        let answered = replies.iter().all(Result::is_ok);
        for (&(index, task), reply) in tasks.iter().zip(replies) {
            match reply {
                Ok(_) => self.answered = true,
                Err(Fault::Timeout(_)) => self.strikes += 2,
                Err(_) => self.strikes += 1,
            }
            match self.trials.get_mut(&index) {
                Some(trial) if trial.is_right() => trial.found = reply,
                Some(_) => {}
                None => {
                    _ = self.trials.insert(index, Trial::new(self.contender, task, hard, reply))
                }
            }
        }
        answered.then_some(time)
    }

    pub fn note_time(&mut self, index: usize, seconds: f64) {
        if let Some(trial) = self.trials.get_mut(&index) {
            let before = trial.seconds.unwrap_or(0.0);
            trial.runs += 1;
            trial.seconds = Some(before + (seconds - before) / trial.runs as f64);
        }
    }

    /// Runs it on a text, off the record. `None` if the text has no part for it.
    pub fn probe(&mut self, text: &str) -> Option<Trial> {
        let task = Task::new(String::new(), text.into(), &self.rules.oracle).ok();
        let task = task.filter(|task| self.takes(task) && !self.rules.must_stop())?;
        let reply = self.contender.run(&[&task]).0.pop()?;
        Some(Trial::new(self.contender, &task, false, reply))
    }

    /// Whether more inputs would tell nothing new.
    pub fn has_given_up(&self) -> bool {
        (!self.answered && self.strikes >= 3) || self.ignores_input()
    }

    pub fn ignores_input(&self) -> bool {
        let fixed = |trial: &Trial| trial.parts.iter().all(|part| self.fixed_parts.contains(part));
        !self.fixed_parts.is_empty() && self.trials.values().all(fixed)
    }

    /// Looks for parts that it answers wrongly and always alike, also on two inputs made for this.
    pub fn find_fixed_parts(&mut self) {
        let mut suspects: Vec<(Part, Reading)> = Vec::new();
        for part in Part::BOTH {
            let answers =
                || self.trials.values().flat_map(Trial::answers).filter(|it| it.0 == part);
            if let Some((_, _, first)) = answers().find(|(_, expected, found)| expected != found)
                && answers().all(|(_, _, found)| found == first)
            {
                suspects.push((part, first));
            }
        }
        let rules = self.rules;
        let mut texts = (0..1000)
            .map(|index| cases::real(rules.puzzle, !rules.seed, index))
            .filter(|text| rules.allows(text))
            .take(2);
        while !suspects.is_empty()
            && let Some(text) = texts.next()
        {
            let trial = self.probe(&text);
            let answers = || trial.iter().flat_map(Trial::answers);
            suspects.retain(|&suspect| answers().any(|(part, _, found)| (part, found) == suspect));
        }
        self.fixed_parts = suspects.into_iter().map(|(part, _)| part).collect();
    }

    /// Turns the wrong answers that a fixed part explains into faults: they say nothing about
    /// whether the solver is right.
    pub fn excuse_fixed_parts(&mut self) {
        for trial in self.trials.values_mut() {
            let first = trial.wrong_answers().next();
            if let Some((part, _, found)) = first
                && trial.wrong_answers().all(|(part, ..)| self.fixed_parts.contains(&part))
            {
                let cause = format!("gave {} for {part}, as for every input", shown(found));
                trial.found = Err(Fault::NoAnswer(cause));
            }
        }
    }

    /// Finds out, on warehouses in which nothing is pushed, whether it counts on the real shape.
    pub fn leeway(&mut self) -> Leeway {
        if let Some(leeway) = self.leeway {
            return leeway;
        }
        let is_burrow = self.rules.puzzle == Puzzle::Burrow;
        let fixed = self.fixed_parts.clone();
        let mut solves = |extent| {
            self.probe(&cases::control(extent)).is_some_and(|trial| {
                trial.found.is_ok() && trial.wrong_answers().all(|(part, ..)| fixed.contains(&part))
            })
        };
        let leeway = if is_burrow || solves(Extent { width: 8, height: 8, moves: 10 }) {
            Leeway::Any
        } else if solves(Extent { moves: 10, ..Extent::REAL }) {
            Leeway::FewerMoves
        } else if solves(Extent::REAL) {
            Leeway::None
        } else {
            // The shape is not its trouble.
            Leeway::Any
        };
        *self.leeway.insert(leeway)
    }
}
