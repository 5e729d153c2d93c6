//! What a profiler saw: call stacks, and the source files of the program's own.
//!
//! The program takes the samples, since that needs other processes or a signal. Here each one is
//! charged to a line, and named for its kind of work.

mod source;
mod tally;
#[cfg(test)]
mod tests;
mod work;

use std::collections::BTreeMap;

pub use self::source::SourceFile;
pub(crate) use self::tally::{Charge, Tally};
pub use self::tally::{HotLine, HotLines};
pub use self::work::Work;

/// A function that was at work, or was waiting for one that it had called.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Frame {
    /// Its name.
    pub function: String,
    /// The path of its source, which is empty if that is not known.
    pub file: String,
    /// The line that it had reached, counted from 1.
    pub line: usize,
    /// Whether the compiler has made it part of its caller.
    pub is_inlined: bool,
}

/// The samples of some runs.
#[derive(Clone, Debug, Default)]
pub struct Samples {
    /// The profiler's name.
    pub tool: &'static str,
    /// How often each stack was met. A stack is its frames from the outermost in.
    pub stacks: BTreeMap<Vec<Frame>, u64>,
    /// The files of the program's own, by their paths in the frames. Any other is a library's.
    pub sources: BTreeMap<String, SourceFile>,
    /// The time that the stacks stand for.
    pub seconds: f64,
    /// The time of launchers and compilers, whose stacks are left out.
    pub launcher_seconds: f64,
    /// How to get lines, if there are none.
    pub remedy: &'static str,
}

impl Samples {
    /// Adds samples of one stack, each of which stands for some seconds.
    pub fn add(&mut self, outermost_first: Vec<Frame>, samples: u64, interval: f64) {
        if !outermost_first.is_empty() && samples > 0 {
            *self.stacks.entry(outermost_first).or_default() += samples;
            self.seconds += interval * samples as f64;
        }
    }

    /// If there are stacks in the program's own source, leaves out the rest, which are of the start
    /// of a process or of a launcher. Allocating stays, since a garbage collector has no caller, and
    /// a profiler sometimes loses the allocator's.
    pub fn keep_own(&mut self) {
        let (interval, mut stacks) = (self.interval(), std::mem::take(&mut self.stacks));
        let has_own = |stack: &[Frame]| stack.iter().any(|frame| self.is_own(frame));
        if stacks.keys().any(|stack| has_own(stack)) {
            stacks.retain(|stack, _| {
                has_own(stack) || Work::of_calls(stack) == Some(Work::Allocating)
            });
        }
        self.stacks = stacks;
        self.seconds = interval * self.count() as f64;
    }

    /// The seconds that one sample stands for.
    pub(crate) fn interval(&self) -> f64 {
        self.seconds / self.count().max(1) as f64
    }

    /// Adds those of further runs.
    pub fn merge(&mut self, other: Self) {
        other.stacks.into_iter().for_each(|(stack, samples)| self.add(stack, samples, 0.0));
        self.sources.extend(other.sources);
        self.seconds += other.seconds;
        self.launcher_seconds += other.launcher_seconds;
        (self.tool, self.remedy) = (other.tool, other.remedy);
    }

    /// How many there are.
    pub fn count(&self) -> u64 {
        self.stacks.values().sum()
    }

    /// Whether a frame is in the program's own source. Code that a compiler has derived, such as a
    /// hash, is work of the line that needs it.
    pub fn is_own(&self, frame: &Frame) -> bool {
        self.sources.get(&frame.file).is_some_and(|file| !file.declares_type(frame.line))
    }

    /// The few lines that take the most time. `inputs` says what the samples were taken on.
    pub fn hot_lines(&self, inputs: String) -> HotLines {
        let tally = self.tally();
        let lines = tally.hottest();
        let remedy = lines.is_empty().then(|| self.remedy.into());
        let taken = format!("by {} on {inputs}", self.tool);
        HotLines { taken, samples: tally.count(), lines, remedy }
    }

    /// Charges each sample to the innermost line of the program's own.
    pub(crate) fn tally(&self) -> Tally<'_> {
        let charges = Vec::from_iter(self.stacks.iter().map(|(stack, &samples)| {
            let own = stack.iter().rposition(|frame| self.is_own(frame));
            let (callers, library) = stack.split_at(own.map_or(0, |at| at + 1));
            let line = callers.last().map(|it| (&self.sources[&it.file], it.line));
            // An optimiser leaves some instructions with no line.
            let line = line.filter(|(file, line)| file.line(*line).is_some());
            let by_text = || line.and_then(|(file, line)| file.work_at(line));
            let machine_function = stack.iter().rfind(|frame| !frame.is_inlined);
            Charge {
                line,
                work: Work::of_calls(library).or_else(by_text),
                is_recursive: callers.split_last().is_some_and(|(own, callers)| {
                    callers.iter().any(|it| it.function == own.function && it.file == own.file)
                }),
                is_needless_call: machine_function.is_some_and(work::is_always_inlined),
                samples,
            }
        }));
        Tally { charges, interval: self.interval() }
    }
}
