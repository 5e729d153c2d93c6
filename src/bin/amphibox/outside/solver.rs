//! Giving a solver an input, and getting its answers.

use std::collections::HashMap;
use std::ffi::OsString;
use std::io;
use std::process::Command;
use std::time::{Duration, Instant};

use amphibox::Part;
use amphibox::compare::{Fault, TimedReply};
use amphibox::internal::printed::{Output, right_answers};

use super::copy::ProjectCopy;
use super::death::{Cause, RunError};
use super::denial::Denial;
use super::entry::SolverEntry;
use super::launcher::{Launcher, Printed, Run};
use super::setup::{Form, Setup};

/// A solver that is ready to be given inputs. All that it leaves behind goes when it is dropped.
pub struct Outside {
    entry: SolverEntry,
    /// Its input files are not to be changed.
    pub setup: Setup,
    /// Whether it gets a blank line on standard input, to show that it reads the input elsewhere.
    pub(super) withholds_stdin: bool,
    /// What it printed while it was hooked up or ran ahead, by the input. Each stands in for one run.
    pub(super) remembered: HashMap<String, Result<Vec<Printed>, RunError>>,
    /// Its slowest run that ended, once it has had one.
    pub(super) slowest: Option<Duration>,
    /// The time of its last answer.
    pub(super) latest: Duration,
    /// The same solver in other copies, to run several inputs at once.
    pub(super) twins: Vec<Self>,
    /// The time for each run, unless that follows its own times.
    pub(super) timeout: Option<Duration>,
    /// The words of a profiler or a counter, which go before those of each command.
    tool: Vec<OsString>,
    /// An interpreter's options, which go after the first word of each command.
    options: Vec<OsString>,
    /// One for each command.
    pub(super) launchers: Vec<Launcher>,
    pub(super) copy: ProjectCopy,
}

/// Whether a profiler or a counter is on the `PATH`, and runs.
pub fn is_installed(tool: &str) -> bool {
    Command::new(tool).arg("--version").output().is_ok_and(|it| it.status.success())
}

impl Outside {
    pub fn new(entry: &SolverEntry, setup: Setup) -> io::Result<Self> {
        let copy = ProjectCopy::new(entry, &setup.input_files)?;
        let mut launchers = Vec::new();
        for (index, (part, _)) in entry.commands.by_part().enumerate() {
            launchers.push(Launcher::new(entry, part, copy.runner(entry, index)?));
        }
        Ok(Self {
            entry: entry.clone(),
            setup,
            withholds_stdin: false,
            remembered: HashMap::new(),
            slowest: None,
            latest: Duration::ZERO,
            twins: Vec::new(),
            timeout: entry.timeout,
            tool: Vec::new(),
            options: Vec::new(),
            launchers,
            copy,
        })
    }

    /// With `None`, the time for each run follows its own times.
    pub fn with_timeout(self, timeout: Option<Duration>) -> Self {
        Self { timeout, ..self }
    }

    pub fn entry(&self) -> &SolverEntry {
        &self.entry
    }

    /// Ends its workers, and from now on starts its commands through a tool such as `valgrind`.
    /// With no words, they start by themselves again.
    pub fn run_under(&mut self, tool: Vec<OsString>) {
        self.restart();
        (self.tool, self.options, self.slowest) = (tool, Vec::new(), None);
    }

    /// Ends its workers, and from now on gives the first word of each command some options.
    #[cfg(unix)]
    pub fn run_with_options(&mut self, options: Vec<OsString>) {
        self.run_under(Vec::new());
        self.options = options;
    }

    /// Lets its workers exit. A tool around one gets the time to write what it has found.
    pub fn end_workers(&mut self) {
        let is_alone = self.tool.is_empty() && self.options.is_empty();
        let notice = Duration::from_secs(if is_alone { 2 } else { 30 });
        self.launchers.iter_mut().for_each(|launcher| launcher.dismiss(notice, &self.copy));
    }

    /// A new folder in which a tool around the solver may write.
    pub fn tool_folder(&self) -> io::Result<tempfile::TempDir> {
        self.copy.tool_folder()
    }

    /// Runs its commands on one input.
    pub fn solve(&mut self, input: &str, parts: &[Part]) -> TimedReply {
        if self.entry.worker {
            return self.ask(input, parts);
        }
        let printed = match self.remembered.remove(input).filter(|_| parts == self.setup.parts()) {
            Some(printed) => printed?,
            None => self.run_commands(input, parts)?,
        };
        let (output, right) = (self.output(&printed), right_answers(input, parts));
        let found = self.setup.reader.read(&output, parts, &right);
        let found = match (found, printed.iter().find_map(|it| it.death.as_ref())) {
            (found, None) => found.map_err(Fault::NoAnswer)?,
            (Ok(found), Some(death)) if death.is_objection() || death.cause == Cause::Denial => {
                found
            }
            // What it does after it has printed the right answers is its own business.
            (Ok(found), Some(_)) if found == right => found,
            (_, Some(death)) => return Err(death.fault()),
        };
        self.latest = printed.iter().map(|it| it.time).sum();
        Ok((found, self.latest))
    }

    /// Lets it have a new setup with the same input files.
    pub(super) fn set_up(&mut self, setup: Setup) {
        self.restart();
        self.setup = setup;
    }

    /// Forgets what it has printed, and ends its workers.
    pub(super) fn restart(&mut self) {
        self.end_workers();
        self.remembered.clear();
    }

    pub(super) fn denial(&self) -> Option<&Denial> {
        self.launchers.iter().find_map(|launcher| launcher.denial.as_ref())
    }

    /// Ends its workers, and gives a sentence on what it was denied and one on a limit of its copy.
    pub fn notes(&mut self) -> Vec<String> {
        self.end_workers();
        let denial = self.denial().map(|denial| format!("It {denial}."));
        denial.into_iter().chain(self.copy.limit.clone()).collect()
    }

    /// The time of its quickest run while it was hooked up, if it is started for each input.
    pub fn quickest_run(&self) -> Option<Duration> {
        self.remembered
            .values()
            .flatten()
            .map(|all| all.iter().map(|printed| printed.time).sum())
            .min()
    }

    /// The time for its next run. The first may hold a build, and a slow solver gets more.
    pub(super) fn timeout(&self) -> Duration {
        let [least, first, most] = [10, 120, 300].map(Duration::from_secs);
        let own = self.slowest.map_or(first, |slowest| (20 * slowest).clamp(least, most));
        self.timeout.unwrap_or(own)
    }

    /// Undoes what the last run has left. A worker's run lasts as long as the worker.
    fn restore(&mut self) -> Result<(), RunError> {
        let is_running = self.launchers.iter().any(|launcher| launcher.is_serving);
        Ok(if is_running { Ok(()) } else { self.copy.restore() }?)
    }

    /// Has each command that solves one of some parts run, with an input wherever it may look.
    fn launch<T, E: From<RunError>>(
        &mut self,
        input: &str,
        parts: &[Part],
        mut go: impl FnMut(&mut Launcher, &Run, &str, &[Part]) -> Result<T, E>,
    ) -> Result<Vec<T>, E> {
        self.restore()?;
        let mut results = Vec::new();
        for (index, (own, words)) in self.entry.commands(&self.setup).by_part().enumerate() {
            let parts =
                Vec::from_iter(parts.iter().copied().filter(|&it| own.is_none_or(|own| own == it)));
            if parts.is_empty() {
                continue;
            }
            let unfolded = self.setup.form.unfolded && parts == [Part::Two];
            let (saved, takes_path) =
                (Form { unfolded, ..self.setup.form }.saved(input), words.takes_path());
            let given = if self.withholds_stdin && !takes_path { "\n" } else { &saved };
            self.copy.put(index, given, &self.setup.file_texts(&saved)).map_err(RunError::from)?;
            let words = self.copy.words(words, &self.entry.folder);
            let words = [&self.tool, &words[..1], &self.options, &words[1..]].concat();
            let (start, timeout) = (Instant::now(), self.timeout());
            let run = Run { copy: &self.copy, words, takes_path, timeout };
            let result = go(&mut self.launchers[index], &run, &saved, &parts);
            let time = Some(start.elapsed()).filter(|&time| time < timeout);
            self.slowest = self.slowest.max(Some(time.unwrap_or_default()));
            results.push(result?);
        }
        Ok(results)
    }

    fn ask(&mut self, input: &str, parts: &[Part]) -> TimedReply {
        let replies =
            self.launch(input, parts, |it, run, saved, parts| it.ask(run, saved, parts))?;
        let time = replies.iter().fold(Duration::ZERO, |sum, (_, time)| sum.saturating_add(*time));
        Ok((replies.into_iter().flat_map(|(readings, _)| readings).collect(), time))
    }

    pub(super) fn run_commands(
        &mut self,
        input: &str,
        parts: &[Part],
    ) -> Result<Vec<Printed>, RunError> {
        self.launch(input, parts, |launcher, run, _, _| launcher.run(run))
    }

    /// What its commands print for an input, which is remembered.
    pub(super) fn printed(&mut self, input: &str) -> Result<Vec<Printed>, RunError> {
        let printed = self.run_commands(input, &self.setup.parts())?;
        self.remembered.insert(input.into(), Ok(printed.clone()));
        Ok(printed)
    }

    pub(super) fn output(&self, printed: &[Printed]) -> Output {
        Output::new(printed.iter().map(|it| (it.part, &*it.text)), &self.setup.patterns)
    }
}
