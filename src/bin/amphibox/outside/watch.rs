//! Showing a check as it goes: its progress, "Wrong" as soon as that is certain, and on an interrupt
//! all that is known.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet};
use std::sync::{Mutex, MutexGuard, PoisonError};

use amphibox::Puzzle;
use amphibox::compare::{Assessment, Verdict};
use amphibox::internal::ContenderKind;
use amphibox::text::printable;

use crate::output::progress::Progress;
use crate::output::{self, escape};

/// Where the verdict is written before the report.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    /// The report then starts after its headline.
    Output,
    Errors,
}

/// For each solver by its name, what an interrupt prints, and where.
static KNOWN: Mutex<BTreeMap<String, (Stream, String)>> = Mutex::new(BTreeMap::new());

fn known() -> MutexGuard<'static, BTreeMap<String, (Stream, String)>> {
    KNOWN.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Stream {
    fn write(self, lines: &str) {
        let lines = escape::printable_lines(lines);
        match self {
            Self::Output => _ = output::print(lines),
            Self::Errors => output::note(lines.trim_end()),
        }
    }
}

/// The lock stays taken, so that the runs which the interrupt ends never count against a solver.
fn print_known() {
    let known = known();
    for (stream, words) in known.values() {
        stream.write(&format!("{words}\nThe check was interrupted.\n"));
    }
    std::mem::forget(known);
}

pub struct Watch {
    pub progress: Progress,
    stream: Stream,
    /// The solvers whose headlines have been written, each with its puzzle.
    written: RefCell<HashSet<(String, Puzzle)>>,
}

impl Watch {
    /// It must be made before any solver's copy, so that an interrupt prints before it cleans up.
    pub fn new(stream: Stream) -> Self {
        output::on_interrupt(print_known);
        Self { progress: Progress::new("inputs"), stream, written: RefCell::default() }
    }

    /// A solver is about to be hooked up.
    pub fn expect(&self, name: &str) {
        let words =
            format!("Undecided: it is not yet known how {} reads and prints.\n", printable(name));
        known().insert(name.into(), (self.stream, words));
    }

    pub fn see(&self, solver: &Assessment) {
        if solver.kind == ContenderKind::Engine {
            return;
        }
        self.progress.set(solver.trials.len(), solver.planned.max(solver.trials.len()));
        let (mut known, headline) = (known(), solver.headline());
        let is_wrong = solver.verdict() == Verdict::Wrong;
        if is_wrong && self.written.borrow_mut().insert((solver.name.clone(), solver.puzzle)) {
            self.progress.suspend(|| self.stream.write(&format!("{headline}\n")));
        }
        let words = if is_wrong { solver.details().to_string() } else { solver.to_string() };
        known.insert(solver.name.clone(), (self.stream, words));
    }

    /// Ends the watch. Says whether a headline is on standard output already.
    pub fn end(self) -> bool {
        self.stream == Stream::Output && !self.written.borrow().is_empty()
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        known().clear();
    }
}
