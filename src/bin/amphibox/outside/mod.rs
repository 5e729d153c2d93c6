//! Somebody's own solver, run in a process of its own.

mod answers;
mod built;
mod cause;
mod confinement;
mod copy;
mod death;
mod denial;
mod disk;
pub mod entry;
pub mod flags;
pub mod hook_up;
pub mod instructions;
mod language;
mod launcher;
mod listing;
pub mod runner;
pub mod setup;
pub mod words;
mod worker;

use std::collections::HashMap;
use std::ffi::OsString;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs, io};

use amphibox::compare::{Contender, Fault, Reading};
use amphibox::{Engine, Part};

use self::copy::ProjectCopy;
use self::death::{Cause, RunError};
use self::denial::Denial;
use self::entry::SolverEntry;
use self::launcher::{Launcher, Printed, Run};
use self::runner::{Runner, Scratch};
use self::setup::{Form, Setup};

/// The answers to the parts that were asked for, and the time that counts.
type TimedReply = Result<(Vec<Reading>, Duration), Fault>;

/// A solver that is ready to be given inputs. All that it leaves behind goes when it is dropped.
pub struct Outside {
    entry: SolverEntry,
    /// Its input files, and whether it appends a path, are not to be changed.
    pub setup: Setup,
    /// Whether it gets a blank line on standard input, to show that it reads the input elsewhere.
    withholds_stdin: bool,
    /// What it printed while it was hooked up, by the input. Each stands in for one run.
    remembered: HashMap<String, Printed>,
    /// Its slowest run that ended, once it has had one.
    slowest: Option<Duration>,
    /// The time for each run, unless that follows its own times.
    timeout: Option<Duration>,
    /// The words of a profiler or a counter, which go before those of each command.
    tool: Vec<OsString>,
    /// An interpreter's options, which go after the first word of each command.
    options: Vec<OsString>,
    /// One for each command.
    launchers: Vec<Launcher>,
    copy: ProjectCopy,
}

/// Whether a profiler or a counter is on the `PATH`, and runs.
pub fn is_installed(tool: &str) -> bool {
    Command::new(tool).arg("--version").output().is_ok_and(|it| it.status.success())
}

/// The peak memory of this program on one engine and one input, measured as a solver's is.
pub fn peak_memory_of(engine: Engine, input: &str) -> Option<u64> {
    let scratch = Scratch::new().ok()?;
    let file = scratch.path().join("input.txt");
    scratch.write(|| fs::write(&file, input)).ok()?;
    let arguments = ["solve", "--format=plain", "--threads=1", "--engine", engine.name()];
    let program = [env::current_exe().ok()?.into()].into_iter();
    let words = program.chain(arguments.map(Into::into)).chain([file.into()]).collect();
    let runner = Runner::new(&scratch, None, &Vec::new()).ok()?;
    runner.once(words, scratch.path(), Duration::from_secs(120))?.peak_memory
}

impl Outside {
    pub fn new(entry: &SolverEntry, setup: Setup) -> io::Result<Self> {
        let copy = ProjectCopy::new(entry, &setup.input_files)?;
        let mut launchers = Vec::new();
        for (index, (part, words)) in entry.commands(&setup).by_part().enumerate() {
            launchers.push(Launcher::new(entry, words.clone(), part, copy.runner(entry, index)?));
        }
        Ok(Self {
            entry: entry.clone(),
            setup,
            withholds_stdin: false,
            remembered: HashMap::new(),
            slowest: None,
            timeout: entry.timeout,
            tool: Vec::new(),
            options: Vec::new(),
            launchers,
            copy,
        })
    }

    pub fn entry(&self) -> &SolverEntry {
        &self.entry
    }

    /// Ends its workers, and from now on starts its commands through a tool such as `valgrind`.
    /// With no words, they start by themselves again.
    pub fn run_under(&mut self, tool: Vec<OsString>) {
        self.end_workers();
        self.remembered.clear();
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

    pub fn contender(&mut self) -> Contender<'_> {
        let (name, part, cases) = (self.entry.name.clone(), self.setup.part, self.entry.cases);
        let contender = Contender::self_timed(name, |input, parts| self.solve(input, parts));
        part.into_iter().fold(contender.cases(cases), Contender::only)
    }

    /// Runs its commands on one input.
    pub fn solve(&mut self, input: &str, parts: &[Part]) -> TimedReply {
        self.restore()?;
        let (mut readings, mut total) = (Vec::new(), Duration::ZERO);
        for index in 0..self.launchers.len() {
            let own = self.launchers[index].part;
            let mut parts = parts.to_vec();
            parts.retain(|&part| own.is_none_or(|own| own == part));
            if !parts.is_empty() {
                let (found, time) = self.run(index, input, &parts)?;
                readings.extend(found);
                total = total.saturating_add(time);
            }
        }
        Ok((readings, total))
    }

    /// Ends its workers, and gives the most memory that one of its processes was seen to take.
    pub fn peak_memory(&mut self) -> Option<u64> {
        self.end_workers();
        self.launchers.iter().filter_map(|launcher| launcher.runner.peak_memory).max()
    }

    fn denial(&self) -> Option<&Denial> {
        self.launchers.iter().find_map(|launcher| launcher.denial.as_ref())
    }

    /// Ends its workers, and gives a sentence on what it was denied and one on a limit of its copy.
    pub fn notes(&mut self) -> Vec<String> {
        self.end_workers();
        let denial = self.denial().map(|denial| format!("It {denial}."));
        denial.into_iter().chain(self.copy.limit.clone()).collect()
    }

    fn as_saved(&self, input: &str, parts: &[Part]) -> String {
        let form = self.setup.form;
        Form { unfolded: form.unfolded && parts == [Part::Two], ..form }.saved(input)
    }

    /// The time of its quickest run while it was hooked up, if it is started for each input.
    pub fn quickest_run(&self) -> Option<Duration> {
        self.remembered.values().map(|printed| printed.time).min()
    }

    /// The time for its next run. The first may hold a build, and a slow solver gets more.
    fn timeout(&self) -> Duration {
        let [least, first, most] = [10, 120, 300].map(Duration::from_secs);
        let own = self.slowest.map_or(first, |slowest| (20 * slowest).clamp(least, most));
        self.timeout.unwrap_or(own)
    }

    /// Undoes what the last run has left. A worker's run lasts as long as the worker.
    fn restore(&mut self) -> Result<(), RunError> {
        let is_running = self.launchers.iter().any(|launcher| launcher.is_serving);
        Ok(if is_running { Ok(()) } else { self.copy.restore() }?)
    }

    /// Puts an input wherever one of its commands may look, and has that command run.
    fn launch<T>(
        &mut self,
        index: usize,
        input: &str,
        go: impl FnOnce(&mut Launcher, &Run) -> T,
    ) -> Result<T, RunError> {
        let (timeout, launcher) = (self.timeout(), &mut self.launchers[index]);
        let given = if self.withholds_stdin && !launcher.words.takes_path() { "\n" } else { input };
        self.copy.put(index, given, &self.setup.file_texts(input))?;
        let words = self.copy.words(&launcher.words, &self.entry.folder);
        let words = [&self.tool, &words[..1], &self.options, &words[1..]].concat();
        let start = Instant::now();
        let result = go(launcher, &Run { copy: &self.copy, words, timeout });
        let time = Some(start.elapsed()).filter(|&time| time < timeout);
        self.slowest = self.slowest.max(Some(time.unwrap_or_default()));
        Ok(result)
    }

    fn run(&mut self, index: usize, input: &str, parts: &[Part]) -> TimedReply {
        let saved = self.as_saved(input, parts);
        if self.entry.worker {
            return self.launch(index, &saved, |it, run| it.ask(run, &saved, parts))?;
        }
        let printed = match self.remembered.remove(&saved) {
            Some(printed) => printed,
            None => self.launch(index, &saved, Launcher::run)??,
        };
        Ok((self.answers(index, &printed, input, parts)?, printed.time))
    }

    /// What its one command prints for an input, which is remembered.
    fn printed(&mut self, input: &str) -> Result<Printed, RunError> {
        let saved = self.as_saved(input, &self.setup.parts());
        self.restore()?;
        let printed = self.launch(0, &saved, Launcher::run)??;
        self.remembered.insert(saved, printed.clone());
        Ok(printed)
    }

    fn answers(
        &self,
        index: usize,
        printed: &Printed,
        input: &str,
        parts: &[Part],
    ) -> Result<Vec<Reading>, Fault> {
        let read = |parts: &[Part]| answers::read(&printed.text, parts, &self.setup.patterns);
        let found = read(parts).or_else(|doubt| match self.launchers[index].part {
            // The program of one part is often a copy of the other's, label and all.
            Some(Part::Two) => read(&[Part::One]).map_err(|_| doubt),
            _ => Err(doubt),
        });
        let right = || answers::right(input, parts);
        let found = match (found, &printed.death) {
            (found, None) => found.map_err(Fault::NoAnswer)?,
            (Ok(found), Some(death)) if death.is_objection() || death.cause == Cause::Denial => {
                found
            }
            // What it does after it has printed the right answers is its own business.
            (Ok(found), Some(_)) if found == right() => found,
            (_, Some(death)) => return Err(death.fault()),
        };
        // A pattern that was learned from a few outputs may misread another.
        if self.setup.patterns.len() > self.entry.given.patterns.len() {
            let digits = printed.text.replace(',', "");
            let is_printed = |right: i128| {
                let mut numbers = digits.split(|c: char| !c.is_ascii_digit());
                right > 999 && numbers.any(|number| number.parse() == Ok(right))
            };
            let right = right();
            let mut wrong =
                right.iter().zip(&found).filter(|(right, found)| right != found).peekable();
            if wrong.peek().is_some() && wrong.all(|(right, _)| right.is_some_and(is_printed)) {
                let doubt = "printed the right answer, but not in the usual place; --pattern can pick it out";
                return Err(Fault::NoAnswer(doubt.into()));
            }
        }
        Ok(found)
    }
}
