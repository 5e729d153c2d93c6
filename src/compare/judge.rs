//! Checking the contenders during the race and after it, up to a verdict on each.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::cases::{self, Cases, Extent, Task};
use super::contender::Fault;
use super::counter_example::CounterExample;
use super::mistake::Mistake;
use super::race::{Call, Laps, Track};
use super::referee::{Leeway, Referee, Rules, Trial};
use super::report::Standing;
use crate::Puzzle;

/// However slow a contender is, it gets this many of the inputs.
const LEAST_INPUTS: usize = 3;

/// The contenders of a race, whose every answer is checked on the way.
pub(super) struct Field<'f, 'r, 'c> {
    pub referees: Vec<Referee<'r, 'c>>,
    pub tasks: &'f [Task],
}

impl Track for Field<'_, '_, '_> {
    fn call(&mut self, contender: usize, inputs: &[usize], warming_up: bool) -> Option<Call> {
        let referee = &mut self.referees[contender];
        if referee.has_given_up() || referee.rules.must_stop() {
            return None;
        }
        let tasks = inputs.iter().map(|&index| (index, &self.tasks[index]));
        let tasks: Vec<_> = tasks.filter(|(_, task)| referee.takes(task)).collect();
        let (is_first, start) = (referee.trials.is_empty(), Instant::now());
        let time = referee.check(&tasks, false).filter(|_| !tasks.is_empty());
        let timed = time.map(|time| time.as_secs_f64());
        // A solver that times itself may be a simulation, in which no real time passes.
        let spent = start.elapsed().as_secs_f64().max(timed.unwrap_or(0.0));
        if let Some(seconds) = timed.filter(|_| !warming_up) {
            tasks
                .iter()
                .for_each(|&(index, _)| referee.note_time(index, seconds / tasks.len() as f64));
        }
        if is_first {
            referee.find_fixed_parts();
        }
        Some(Call { timed, spent })
    }
}

/// The settings of a [`Comparison`](super::Comparison) that matter after the race.
pub(super) struct Judge<'j, 'a> {
    pub rules: &'j Rules<'a>,
    pub tasks: &'j [Task],
    /// Whether the tasks are the user's own.
    pub own: bool,
    pub cases: Cases,
    pub extent: Option<Extent>,
    pub timed: bool,
    pub budget: Duration,
    pub shrink_time: Duration,
}

impl Judge<'_, '_> {
    /// Gives a contender the inputs that it has not had and the hard cases, and explains a failure.
    pub fn standing(&self, mut referee: Referee, laps: Laps) -> Standing {
        let Self { tasks, own, .. } = *self;
        if own || !self.timed {
            self.check_the_rest(&mut referee);
        }
        let hard = self.check_hard_cases(&mut referee, tasks.len());
        if !referee.ignores_input() {
            referee.find_fixed_parts();
        }
        referee.excuse_fixed_parts();

        let text = |index: usize| tasks.get(index).or_else(|| hard.get(&index)).map(|it| &it.text);
        // Of the failures that an input can be blamed for, the clearest.
        let clearest = |referee: &Referee, below: usize| {
            let failures = referee.trials.range(..below).filter_map(|(&index, trial)| {
                let kind = match trial.found {
                    Ok(_) if !trial.is_right() => 0,
                    Err(Fault::Crash(_)) => 1,
                    Err(Fault::Timeout(_)) => 2,
                    _ => return None,
                };
                Some((kind, text(index)?, trial))
            });
            let clearest = failures.min_by_key(|(kind, text, _)| (*kind, text.len()));
            clearest.map(|(_, text, trial)| (text, trial.clone()))
        };
        let mistake = clearest(&referee, if own { tasks.len() } else { 0 })
            .and_then(|(text, trial)| Mistake::find(&mut referee, text, &trial, self.shrink_time));
        let counter_example = clearest(&referee, usize::MAX)
            .map(|(text, trial)| CounterExample::new(&mut referee, text, &trial, self.shrink_time));

        let at_home = |index: &usize| text(*index).is_some_and(|it| cases::has_somebody_home(it));
        let (home, away): (Vec<_>, Vec<_>) = referee.trials.iter().partition(|it| at_home(it.0));
        let all_right = |trials: &[(_, &Trial)]| trials.iter().all(|(_, trial)| trial.is_right());
        let needs_nobody_home = self.rules.puzzle == Puzzle::Burrow
            && away.len() >= LEAST_INPUTS
            && all_right(&away)
            && !all_right(&home);
        Standing {
            name: referee.contender.name.clone(),
            timing: laps.timing().filter(|_| self.timed && !referee.ignores_input()),
            needs_real_shape: referee.leeway.is_some_and(|leeway| leeway != Leeway::Any),
            needs_nobody_home,
            trials: referee.trials.into_values().collect(),
            fixed_parts: referee.fixed_parts,
            counter_example,
            mistake,
            laps,
        }
    }

    fn check_the_rest(&self, referee: &mut Referee) {
        let start = Instant::now();
        for (index, task) in self.tasks.iter().enumerate() {
            let is_late = start.elapsed() >= self.budget && referee.trials.len() >= LEAST_INPUTS;
            // Each of the user's own inputs deserves a try, whatever came of the others.
            let is_hopeless = referee.ignores_input() || (!self.own && referee.has_given_up());
            if is_late || is_hopeless || self.rules.must_stop() {
                break;
            }
            if !referee.trials.contains_key(&index) && referee.takes(task) {
                referee.check(&[(index, task)], false);
            }
        }
    }

    /// Returns the cases that were run, by their indices, which start at `first`.
    fn check_hard_cases(&self, referee: &mut Referee, first: usize) -> HashMap<usize, Task> {
        let mut run = HashMap::new();
        let answered = referee.trials.values().any(|trial| trial.found.is_ok());
        let wanted = self.cases == Cases::All && referee.contender.cases == Cases::All;
        if !wanted || !answered || referee.has_given_up() {
            return run;
        }
        let Rules { puzzle, seed, oracle, .. } = self.rules;
        let extent =
            self.extent.or_else(|| (referee.leeway() != Leeway::Any).then_some(Extent::REAL));
        let start = Instant::now();
        let texts = cases::hard(*puzzle, *seed, extent).filter(|(_, text)| self.rules.allows(text));
        for (index, (name, text)) in (first..).zip(texts) {
            if let Some(task) = Task::new(name, text, oracle).ok().filter(|it| referee.takes(it)) {
                if self.rules.must_stop() {
                    break;
                }
                referee.check(&[(index, &task)], true);
                run.insert(index, task);
            }
            if start.elapsed() >= self.budget {
                break;
            }
        }
        run
    }
}
