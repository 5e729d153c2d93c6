//! Finding out why somebody's solver is slow, from the outside.
//!
//! We make the inputs, and know how much work each holds. So the solver is timed on inputs that
//! differ in one thing, and whatever its time follows is what it spends its time on. A profiler's
//! samples then say which lines do that, and what kind of work it is.

mod advice;
mod burrow;
mod ladder;
mod report;
mod runtime;
mod sampling;
mod settings;
mod start;
#[cfg(test)]
mod tests;
mod timer;
mod warehouse;
mod words;

use std::cell::RefCell;
use std::fmt;
use std::time::{Duration, Instant};

pub use self::advice::{Advice, Slowness};
use self::report::OwnTime;
pub use self::report::{Costs, MoveCosts, RungTime, SolverProfile, StateCosts, StateRow};
pub use self::runtime::{Language, Launch};
use self::settings::Settings;
use self::timer::{Clock, Failed, Timer};
use crate::check::{Assessment, Rules, Supply, Task, Watch, judge};
use crate::contender::{Cases, Contender};
use crate::text::printable;
use crate::timing::Estimate;
use crate::{Part, Puzzle};

/// Checks a solver, and then runs experiments on it.
#[must_use]
pub struct Profiler<'a> {
    settings: Settings,
    budget: Duration,
    rules: Rules<'a>,
    watch: Box<Watch<'a>>,
    own_input: Option<(String, Vec<u8>)>,
}

/// Why a [`Profiler`] gave no profile.
#[derive(Debug)]
#[non_exhaustive]
pub enum Unprofiled {
    /// The solver is not right.
    NotRight(Box<Assessment>),
    /// The caller [stopped](Profiler::stop_when) it.
    Stopped,
}

impl fmt::Display for Unprofiled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotRight(assessment) => assessment.fmt(f),
            Self::Stopped => f.write_str("the profile was stopped"),
        }
    }
}

impl std::error::Error for Unprofiled {}

impl fmt::Debug for Profiler<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Profiler").field("settings", &self.settings).finish_non_exhaustive()
    }
}

impl<'a> Profiler<'a> {
    /// The default [budget](Self::budget).
    #[doc(hidden)]
    pub const BUDGET: Duration = Duration::from_secs(60);

    /// A profiler for a compiled function that solves a puzzle.
    pub fn new(puzzle: Puzzle) -> Self {
        let (language, launch) = Default::default();
        let parts = Part::BOTH.into();
        let settings = Settings {
            puzzle,
            parts,
            seed: 0,
            language,
            launch,
            launcher: None,
            sampling_seconds: 0.0,
        };
        Self {
            settings,
            budget: Self::BUDGET,
            rules: Rules::new(puzzle),
            watch: Box::new(|_| ()),
            own_input: None,
        }
    }

    /// The seed of the inputs. The default is 0.
    #[doc(hidden)]
    pub fn seed(mut self, seed: u64) -> Self {
        (self.settings.seed, self.rules.seed) = (seed, seed);
        self
    }

    /// Gives it only burrows in which no amphipod starts at home at the bottom of its room.
    #[doc(hidden)]
    pub fn nobody_home(mut self) -> Self {
        self.rules.nobody_home = true;
        self
    }

    /// Says whether its check has the hard cases. The default is [`Cases::All`].
    #[doc(hidden)]
    pub fn cases(mut self, cases: Cases) -> Self {
        self.rules.cases = cases;
        self
    }

    /// Says what the solver is written in, and what its times hold.
    #[doc(hidden)]
    pub fn running(mut self, language: Language, launch: Launch) -> Self {
        (self.settings.language, self.settings.launch) = (language, launch);
        self
    }

    /// Names the build tool that the solver's command starts, if there is one.
    #[doc(hidden)]
    pub fn launcher(mut self, name: Option<&'static str>) -> Self {
        self.settings.launcher = name;
        self
    }

    /// Also checks and times it on a valid input of its puzzle, and takes the hot lines from that.
    #[doc(hidden)]
    pub fn own_input(self, name: String, bytes: Vec<u8>) -> Self {
        Self { own_input: Some((name, bytes)), ..self }
    }

    /// About the most time to take. The default is 60 seconds. Whatever the budget, the solver gets
    /// a whole check, and each experiment is made two or three times.
    pub fn budget(self, budget: Duration) -> Self {
        Self { budget, ..self }
    }

    /// Ends the run with [`Unprofiled::Stopped`] once a function says so. It is asked before each
    /// call of the solver.
    #[doc(hidden)]
    pub fn stop_when(mut self, stop: impl FnMut() -> bool + 'a) -> Self {
        self.rules.stop = RefCell::new(Box::new(stop));
        self
    }

    /// As [`Comparison::watch`](crate::compare::Comparison::watch).
    #[doc(hidden)]
    pub fn watch(self, watch: impl Fn(&Assessment) + 'a) -> Self {
        Self { watch: Box::new(watch), ..self }
    }

    /// Checks a solver, and profiles it if it is right. Every answer that is timed is checked too.
    ///
    /// # Errors
    ///
    /// If it is not right, or was stopped.
    pub fn run(self, contender: &mut Contender<'_>) -> Result<SolverProfile, Unprofiled> {
        let Self { settings, budget, mut rules, watch, own_input } = self;
        rules.shrink_time = rules.shrink_time.min(budget / 4);
        let own = Supply::Own(own_input.into_iter().collect()).gather(0, &rules).tasks;
        let (settings, begun) = (Settings { parts: contender.parts(), ..settings }, Instant::now());
        let mut solver = judge(contender, &rules, &own, &watch);
        let check = begun.elapsed() + solver.time_for_more().unwrap_or_default();
        let budget = budget.saturating_sub(check).max(budget / 3).as_secs_f64();
        let mut clock = Clock { solver, rules: &rules, budget, start: Instant::now(), right: 0 };
        let is_right = clock.solver.known().is_right();
        let profile = is_right.then(|| settings.profile(&mut clock, own.first()));
        let Clock { mut solver, right, .. } = clock;
        if let Some(Err(Failed)) = profile {
            solver.count_failure("an input like a real one");
        }
        let known = solver.finish(Duration::ZERO);
        match profile {
            _ if rules.must_stop() => Err(Unprofiled::Stopped),
            Some(Ok(profile)) if known.is_right() => Ok(SolverProfile {
                checked: known.trials.len() + right,
                name: known.name,
                ..profile
            }),
            _ => Err(Unprofiled::NotRight(Box::new(known))),
        }
    }
}

impl Settings {
    /// The profile, but for the solver's name and its count of right answers.
    fn profile(
        mut self,
        timer: &mut impl Timer,
        own: Option<&Task>,
    ) -> Result<SolverProfile, Failed> {
        let Self { puzzle, language, launch, .. } = self;
        self.sampling_seconds = (timer.left() / 9.0).min(4.0);
        let timed = own.and_then(|it| sampling::of_own_input(timer, &self, &it.text));
        let sampled = timed.as_ref().map(|(_, sampled)| sampled);
        let found = match puzzle {
            Puzzle::Warehouse => warehouse::profile(timer, &self, sampled)?,
            Puzzle::Burrow => burrow::profile(timer, &self, sampled)?,
        };
        // The parts are told apart only if, timed alone, they add up to about the whole.
        let share = |figure: fn(&[f64; 2]) -> f64| {
            Some(Estimate::over(&found.part_shares, |it| Some(figure(it)))?.value)
        };
        let first = share(|[one, two]| one / (one + two));
        let is_apart = share(|[one, two]| one + two).is_some_and(|sum| (0.6..1.4).contains(&sum));
        let mut profile = SolverProfile {
            name: String::new(),
            puzzle,
            language,
            launch,
            checked: 0,
            rounds: found.rounds,
            seconds: found.seconds,
            part_shares: first.filter(|_| is_apart).map(|first| [first, 1.0 - first]),
            costs: found.costs,
            advice: found.advice,
            rungs: found.rungs,
            next_rung: None,
            left_out: found.left_out,
            own_input: None,
            hot_lines: found.hot_lines,
            samples: found.samples,
        };
        profile
            .left_out
            .extend(own.filter(|_| timed.is_none()).map(|it| printable(&it.name).into()));
        if let Some((Task { name, .. }, (seconds, sampled))) = own.zip(timed) {
            profile.hot_lines = sampled.hot_lines("run", &format!(" with {name}"));
            profile.own_input = Some(OwnTime { name: name.clone(), seconds });
            profile.samples = sampled.samples;
        }
        let whole = profile.seconds.value;
        profile.advice.iter_mut().for_each(|it| it.gain_seconds = it.gain_seconds.min(whole));
        profile.next_rung = ladder::next(&profile);
        Ok(profile)
    }
}
