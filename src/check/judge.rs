//! The course of a check: which inputs a solver gets, and when a failure counts.
//!
//! [`judge`] gives it the inputs that every solver gets, the user's own first. It may then be timed,
//! and every answer that is timed goes on the same record. [`Judged::finish`] gives a quick solver
//! many more inputs, and looks into a failure. Those come last so that a solver which remembers its
//! answers is timed on inputs that are new to it.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::assessment::{Assessment, Watch};
use super::cases::{self, CHOSEN, Named, REAL_WAREHOUSES};
use super::rules::Rules;
use super::sketch::{Extent, Leeway};
use super::task::{Origin, Task, Trial};
use super::tester::Tester;
use super::{diagnosis, gather};
use crate::contender::{Cases, Contender, ContenderKind, Fault, Program, shown};
use crate::verdict::Verdict;
use crate::{Part, Puzzle};

/// However slow a solver is, it gets this many of the caller's inputs.
const LEAST_GIVEN: usize = 3;

/// A solver gets all the hard cases if it needs no more than this for them.
const TIME_FOR_ALL: Duration = Duration::from_secs(30);

/// A failure must come again in this many fresh runs, or in as many as fit in this time. With one,
/// a solver that fails by chance on one run in fifty would be called wrong in one check in fifty.
const REPEATS: (usize, Duration) = (3, Duration::from_secs(2));

/// A solver gets no more inputs after so many time-outs, after so many answers if they never
/// change, and after so many inputs if it has answered none.
const PATIENCE: (usize, usize, usize) = (3, 8, 32);

/// A solver that has had the inputs that every solver gets. Only such a one can be timed.
pub(crate) struct Judged<'r, 'a, 'c> {
    tester: Tester<'r, 'a, 'c>,
    known: Assessment,
    watch: &'r Watch<'a>,
    /// The caller's inputs, and the place of each one's trial once it has one.
    given: &'r [Task],
    places: Vec<Option<usize>>,
    /// The inputs that it got outside the timing.
    seen: HashSet<Arc<str>>,
    /// The times of those runs.
    times: Vec<Duration>,
    timeouts: usize,
    /// The hard cases that only a quick solver gets, and about how many they are.
    more: Option<(usize, Named<'r>)>,
    wrong_since: Option<Instant>,
    /// Its failure on the last made-up input that it was timed on.
    missed: Option<Trial>,
}

/// Checks a solver. `given` are inputs of the caller's, which add to those of a check.
pub(crate) fn judge<'r, 'a, 'c>(
    contender: &'r mut Contender<'c>,
    rules: &'r Rules<'a>,
    given: &'r [Task],
    watch: &'r Watch<'a>,
) -> Judged<'r, 'a, 'c> {
    let known = Assessment {
        name: contender.name.clone(),
        kind: contender.kind(),
        puzzle: rules.puzzle,
        trials: Vec::new(),
        planned: 0,
        fixed_parts: Vec::new(),
        doubt: contender.doubt.clone(),
        needs_real_shape: false,
        counter_example: None,
        onset: None,
        known_mistake: None,
        is_complete: false,
    };
    let own = contender.own_input.as_ref();
    let own = own.and_then(|(name, bytes)| gather::own(name, bytes, rules).ok());
    let mut judged = Judged {
        tester: Tester::new(contender, rules),
        known,
        watch,
        given,
        places: vec![None; given.len()],
        seen: HashSet::new(),
        times: Vec::new(),
        timeouts: 0,
        more: None,
        wrong_since: None,
        missed: None,
    };
    judged.give(usize::from(own.is_some()), own.into_iter());
    judged.give_given(|index| index < LEAST_GIVEN);
    // An engine has the project's tests behind it.
    let is_exempt = judged.known.kind == ContenderKind::Engine && !given.is_empty();
    judged.known.is_complete = is_exempt || judged.give_standard();
    judged.restart();
    judged
}

impl<'r, 'a, 'c> Judged<'r, 'a, 'c> {
    pub fn known(&self) -> &Assessment {
        &self.known
    }

    pub fn inputs_per_call(&self) -> usize {
        self.tester.contender.inputs_per_call(self.known.puzzle)
    }

    /// The solver, unless it is one of our engines.
    pub fn program(&mut self) -> Option<&mut (dyn Program + 'c)> {
        self.tester.contender.as_program()
    }

    pub fn restart(&mut self) {
        self.program().into_iter().for_each(|program| program.restart());
    }

    /// About how long [`Self::finish`] takes for the further hard cases, if it is to get them.
    pub fn time_for_more(&mut self) -> Option<Duration> {
        // The further warehouses are as small as the first ones.
        let rank = self.times.len() / if self.known.puzzle == Puzzle::Warehouse { 4 } else { 2 };
        self.times.sort();
        let time = self.times.get(rank)?.saturating_mul(self.more.as_ref()?.0 as u32);
        (time <= TIME_FOR_ALL).then_some(time)
    }

    /// Whether it has had an input outside the timing.
    pub fn has_had(&self, text: &str) -> bool {
        self.seen.contains(text)
    }

    /// Whether more inputs would tell nothing.
    pub fn is_hopeless(&self) -> bool {
        let (tester, tried) = (&self.tester, self.known.trials.len());
        let is_deaf =
            || self.known.parts().iter().all(|&part| tester.times_alike(part) >= Some(PATIENCE.1));
        self.timeouts >= PATIENCE.0
            || tester.contender.parts().is_empty()
            || (self.seen.len() >= PATIENCE.1 && is_deaf())
            || (tried >= PATIENCE.2 && !tester.has_answered())
            || tester.rules.must_stop()
    }

    /// Runs it on some of the caller's inputs at once. Returns the time, if it answered them all.
    pub fn time(&mut self, inputs: &[usize], counts: bool) -> Option<Duration> {
        let asked = |&index: &usize| Some((index, self.tester.question(&self.given[index])?));
        let (indices, mut trials): (Vec<_>, Vec<_>) = inputs.iter().filter_map(asked).unzip();
        let time = self.tester.run(&mut trials).filter(|_| !trials.is_empty());
        let each = time.filter(|_| counts).map(|time| time.as_secs_f64() / trials.len() as f64);
        for (index, trial) in indices.into_iter().zip(trials) {
            let place = self.record(self.places[index], trial);
            self.places[index] = Some(place);
            if let Some(seconds) = each {
                let Trial { runs, seconds: mean, .. } = &mut self.known.trials[place];
                let before = mean.unwrap_or(0.0);
                *runs += 1;
                *mean = Some(before + (seconds - before) / *runs as f64);
            }
        }
        time
    }

    /// Its time for some parts of a made-up input, if it answers them rightly. The input may be
    /// unlike a real one, so a failure stays off the record.
    pub fn time_text(&mut self, text: &str, parts: &[Part]) -> Option<Duration> {
        let (trial, time) = self.tester.timed_probe(text, parts)?;
        self.missed = Some(trial).filter(|trial| !trial.is_right());
        time.filter(|_| self.missed.is_none())
    }

    /// Puts the last of those inputs on the record, under a name, if it has failed that.
    pub fn count_failure(&mut self, name: &str) {
        if let Some(trial) = self.missed.take() {
            self.record(None, Trial { input: name.into(), ..trial });
        }
    }

    /// Ends the check. `budget` is the time for the caller's inputs that it has not had. Once it has
    /// been timed, those are only the user's own.
    pub fn finish(mut self, budget: Duration) -> Assessment {
        self.confirm();
        let (start, given) = (Instant::now(), self.given);
        let is_timed = self.known.trials.iter().any(|trial| trial.runs > 0);
        self.give_given(|index| {
            start.elapsed() < budget && (!is_timed || given[index].origin == Origin::Own)
        });
        if self.known.is_right()
            && self.time_for_more().is_some()
            && let Some((count, more)) = self.more.take()
        {
            let start = Instant::now();
            let more = more.take_while(|_| start.elapsed() < 2 * TIME_FOR_ALL);
            self.give(count, self.tasks(more, Origin::Hard));
        }
        self.excuse_fixed_parts();
        self.known.planned = self.known.trials.len();
        if self.known.verdict() == Verdict::Wrong {
            diagnosis::diagnose(&mut self.tester, &mut self.known, self.watch);
        }
        (self.watch)(&self.known);
        self.known
    }

    fn tasks<I>(&self, inputs: I, origin: Origin) -> impl Iterator<Item = Task> + use<'r, 'a, 'c, I>
    where
        I: Iterator<Item = (String, String)>,
    {
        let rules = self.tester.rules;
        inputs.filter_map(move |(name, text)| Task::new(&name, &text, origin, &rules.oracle).ok())
    }

    /// Gives it the hard cases and the inputs like real ones. Says whether it got them all.
    fn give_standard(&mut self) -> bool {
        let rules = self.tester.rules;
        let is_hard = rules.cases == Cases::All && self.tester.contender.cases == Cases::All;
        let is_burrow = rules.puzzle == Puzzle::Burrow;
        let mut is_complete = true;
        if is_hard || (is_burrow && self.wrong_since.is_none()) {
            self.known.needs_real_shape =
                rules.extent.is_none() && self.tester.leeway() != Leeway::Any;
            let extent = rules.extent.or(self.known.needs_real_shape.then_some(Extent::REAL));
            let (count, mut hard) = cases::hard(rules, extent);
            let origin = if is_hard { Origin::Hard } else { Origin::Generated };
            is_complete = self.give(CHOSEN, self.tasks(hard.by_ref().take(CHOSEN), origin));
            self.more = is_hard.then_some((count - CHOSEN, hard));
        }
        if !is_burrow && self.wrong_since.is_none() {
            let real = (0..REAL_WAREHOUSES as u64).map(|index| {
                (format!("real-warehouse-{index:04}"), cases::real(rules.puzzle, rules.seed, index))
            });
            is_complete &= self.give(REAL_WAREHOUSES, self.tasks(real, Origin::Generated));
        }
        // An answer to any input shows that its crashes are not those of a broken set-up.
        for text in cases::samples(rules.puzzle).into_iter().take(3) {
            if !self.tester.has_answered() && self.known.trials.iter().any(Trial::has_crashed) {
                self.tester.probe(&text, &Part::BOTH);
                self.confirm();
            }
        }
        is_complete
    }

    /// Gives it the caller's inputs that it has not had, for as long as they pass a test.
    fn give_given(&mut self, is_wanted: impl Fn(usize) -> bool) {
        for index in (0..self.given.len()).take_while(|&index| is_wanted(index)) {
            if self.places[index].is_none() && !self.is_hopeless() {
                self.known.planned = self.known.planned.max(self.known.trials.len() + 1);
                self.places[index] = self.give_one(&self.given[index]);
            }
        }
    }

    /// Gives it some made-up inputs, and says whether it got them all. Once it is wrong, more inputs
    /// only help to name the mistake, so they have little time.
    fn give(&mut self, count: usize, mut tasks: impl Iterator<Item = Task>) -> bool {
        self.known.planned = self.known.trials.len() + count;
        let (mut next, time) = (VecDeque::new(), self.tester.rules.shrink_time / 6);
        loop {
            if self.is_hopeless() || self.wrong_since.is_some_and(|it| it.elapsed() >= time) {
                return next.is_empty() && tasks.next().is_none();
            }
            if next.is_empty() {
                next = self.run_ahead(&mut tasks);
            }
            let Some(task) = next.pop_front() else { return true };
            // It counts as the caller's own, if the caller has the same.
            match self.given.iter().position(|given| given.text == task.text) {
                Some(twin) if self.places[twin].is_none() => {
                    self.places[twin] = self.give_one(&self.given[twin]);
                }
                None if !self.has_had(&task.text) => _ = self.give_one(&task),
                _ => {}
            }
        }
    }

    /// Takes as many inputs as it can run side by side. A failure that waits to be confirmed waits
    /// for only one.
    fn run_ahead(&mut self, tasks: impl Iterator<Item = Task>) -> VecDeque<Task> {
        let is_suspect =
            self.wrong_since.is_none() && self.known.trials.last().is_some_and(Trial::has_failed);
        let program = self.tester.contender.as_program().filter(|_| !is_suspect);
        let next: VecDeque<_> =
            tasks.take(program.as_ref().map_or(1, |it| it.at_once().max(1))).collect();
        if let Some(program) = program {
            let new = next.iter().map(|task| &*task.text).filter(|text| !self.seen.contains(*text));
            program.run_ahead(&Vec::from_iter(new));
        }
        next
    }

    fn give_one(&mut self, task: &Task) -> Option<usize> {
        let mut trial = self.tester.question(task)?;
        self.times.extend(self.tester.run(std::slice::from_mut(&mut trial)));
        let place = self.record(None, trial);
        self.seen.insert(task.text.clone());
        self.confirm();
        (self.watch)(&self.known);
        Some(place)
    }

    /// Puts a trial on the record, in a new place or in that of an earlier one of the same input.
    fn record(&mut self, place: Option<usize>, trial: Trial) -> usize {
        self.timeouts += usize::from(matches!(trial.found, Err(Fault::Timeout(_))));
        let trials = &mut self.known.trials;
        match place {
            Some(place) if trials[place].is_right() => trials[place].found = trial.found,
            Some(_) => {}
            None => trials.push(trial),
        }
        place.unwrap_or(trials.len() - 1)
    }

    /// Tries again each failure that it can be blamed for, until one comes again.
    fn confirm(&mut self) {
        while self.wrong_since.is_none()
            && let Some(place) = (self.known.trials.iter())
                .position(|trial| trial.came_again.is_none() && self.tester.is_to_blame(trial))
        {
            let Trial { text, parts, origin, .. } = self.known.trials[place].clone();
            // Any form would seem to mend a solver that fails by chance.
            let is_steady = self.known.trials.iter().all(|trial| trial.came_again.is_none());
            let program = self.tester.contender.as_program().filter(|_| is_steady);
            if origin != Origin::Own && program.is_some_and(|program| program.mend(&text)) {
                self.tester.leeway = None;
                for trial in self.known.trials.iter_mut().filter(|trial| !trial.is_right()) {
                    self.tester.run(std::slice::from_mut(trial));
                }
                continue;
            }
            let start = Instant::now();
            let mut repeats =
                (0..REPEATS.0).take_while(|&it| it == 0 || start.elapsed() < REPEATS.1);
            let came_again = repeats.all(|_| {
                self.restart();
                let again = self.tester.probe(&text, &parts);
                again.is_some_and(|again| self.tester.is_to_blame(&again))
            });
            self.known.trials[place].came_again = Some(came_again);
            if came_again {
                self.wrong_since = Some(Instant::now());
                self.known.fixed_parts = self.fixed_parts();
                (self.watch)(&self.known);
            }
        }
    }

    /// The parts that it answers always alike, and not always rightly.
    fn fixed_parts(&self) -> Vec<Part> {
        let wrong = || self.known.trials.iter().flat_map(Trial::wrong_answers);
        let is_fixed = |part: &Part| {
            self.tester.times_alike(*part).is_some() && wrong().any(|it| it.0 == *part)
        };
        Part::BOTH.into_iter().filter(is_fixed).collect()
    }

    /// Takes the fixed parts out of the record: they say nothing about whether the solver is right.
    fn excuse_fixed_parts(&mut self) {
        self.known.fixed_parts = self.fixed_parts();
        for trial in &mut self.known.trials {
            let (fixed, judged): (Vec<_>, Vec<_>) =
                trial.answers().partition(|(part, ..)| self.known.fixed_parts.contains(part));
            let Some(&(part, _, found)) = fixed.first() else { continue };
            if judged.is_empty() {
                let cause = format!("gave {} for {part}, as for every input", shown(found));
                trial.found = Err(Fault::NoAnswer(cause));
            } else {
                let found;
                (trial.parts, trial.expected, found) = judged.into_iter().collect();
                trial.found = Ok(found);
            }
        }
    }
}
