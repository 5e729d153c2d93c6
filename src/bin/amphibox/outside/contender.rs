//! A solver's processes as the library asks for them: afresh, side by side, or with other line ends.

use std::thread;
use std::time::Duration;

use amphibox::Part;
use amphibox::compare::{Contender, TimedReply};
use amphibox::internal::{ContenderKind, Program, Samples, printed::right_answers};

use super::memory;
use super::setup::{Form, Setup};
use super::solver::Outside;
use crate::options;

/// A solver runs on several cores once a run takes this long, or the longer time if each new copy
/// needs a build.
const SLOW: [Duration; 2] = [Duration::from_millis(250), Duration::from_secs(3)];

/// The most copies of a solver that run at once.
const MOST_AT_ONCE: usize = 8;

/// Each copy must find this many times the memory that the solver has taken so far, since the
/// easiest inputs come first.
const HEADROOM: u64 = 4;

impl Outside {
    pub fn contender(&mut self) -> Contender<'_> {
        let (name, cases) = (self.entry().name.clone(), self.entry().cases);
        let Setup { part, own_input, doubt, .. } = self.setup.clone();
        let contender =
            part.into_iter().fold(Contender::program(name, self).cases(cases), Contender::only);
        let contender = doubt.into_iter().fold(contender, Contender::doubted);
        own_input.into_iter().fold(contender, |it, (name, bytes)| it.own_input(name, bytes))
    }
}

impl Program for &mut Outside {
    fn run(&mut self, input: &str, parts: &[Part]) -> TimedReply {
        self.solve(input, parts)
    }

    fn kind(&self) -> ContenderKind {
        if self.entry().worker { ContenderKind::Worker } else { ContenderKind::Program }
    }

    /// Only copies that can share nothing with each other run at once.
    fn at_once(&self) -> usize {
        let is_slow = self.latest >= SLOW[usize::from(self.entry().builder().is_some())];
        let peak = self.launchers.iter().filter_map(|launcher| launcher.runner.peak_memory).max();
        let fit =
            peak.filter(|_| is_slow && self.entry().confinement.is_sealed()).and_then(|peak| {
                usize::try_from(memory::available()?.checked_div(HEADROOM * peak)?).ok()
            });
        fit.map_or(1, |fit| fit.min(options::thread_count(None).get()).clamp(1, MOST_AT_ONCE))
    }

    fn run_ahead(&mut self, inputs: &[&str]) {
        let inputs = Vec::from_iter(inputs.iter().filter(|it| !self.remembered.contains_key(**it)));
        if inputs.len() < 2 {
            return;
        }
        let (mut twins, parts) = (std::mem::take(&mut self.twins), &self.setup.parts());
        let new =
            (twins.len() + 1..inputs.len()).map(|_| Outside::new(self.entry(), self.setup.clone()));
        twins.extend(Vec::from_iter(new.flatten()));
        for twin in &mut twins {
            (twin.setup, twin.timeout) = (self.setup.clone(), self.timeout);
            // Its first run may hold a build.
            twin.slowest = twin.slowest.and(self.slowest);
        }
        let printed: Vec<_> = thread::scope(|scope| {
            let copies = [&mut **self].into_iter().chain(&mut twins).zip(&inputs);
            let runs = copies.map(|(copy, input)| {
                scope.spawn(move || (input.to_string(), copy.run_commands(input, parts)))
            });
            Vec::from_iter(runs).into_iter().filter_map(|run| run.join().ok()).collect()
        });
        self.remembered.extend(printed);
        self.slowest = twins.iter().map(|twin| twin.slowest).fold(self.slowest, Option::max);
        self.twins = twins;
    }

    fn restart(&mut self) {
        Outside::restart(self);
    }

    fn sample(&mut self, inputs: &[String], each: f64) -> Option<Result<Samples, String>> {
        cfg_select! {
            unix => Some(Outside::sample(self, inputs, each)),
            _ => {
                let _ = (inputs, each);
                Some(Err("they need a Unix system".into()))
            }
        }
    }

    /// Its author may have saved the input with other line ends, unless a flag or the author's own
    /// file says otherwise.
    fn mend(&mut self, input: &str) -> bool {
        let before = self.setup.clone();
        if before.own_input.is_some() || before.form != Form::default() {
            return false;
        }
        let right = right_answers(input, &before.parts());
        let mut is_right = |form: &Form| {
            self.set_up(Setup { form: *form, ..before.clone() });
            self.solve(input, &before.parts()).is_ok_and(|(found, _)| found == right)
        };
        // A solver that is right now and then is not mended by anything.
        let mends = Form::LINE_ENDS.into_iter().skip(1).find(&mut is_right);
        let mends = mends.filter(|form| !is_right(&before.form) && is_right(form));
        self.setup = Setup { form: mends.unwrap_or(before.form), ..before };
        mends.is_some()
    }
}
