//! The results of one leg of the batch that have not been printed.

use std::io::Write;

use amphibox::{Error, Solution};

use super::args::Args;
use super::format::Format;
use super::job::{Solved, Wanted};
use super::spool::{self, Spool};
use crate::output::names;

#[derive(Clone, Default)]
pub struct Counts {
    /// The inputs that have a line, and those of them that were refused.
    pub listed: usize,
    pub refused: usize,
    /// The inputs that are neither puzzle, listed or not.
    pub others: usize,
    /// For each field to keep, whether any record had it. Those at the end may be left out.
    pub seen: Vec<bool>,
}

impl Counts {
    fn see(&mut self, fields: impl ExactSizeIterator<Item = bool>) {
        self.seen.resize(self.seen.len().max(fields.len()), false);
        self.seen.iter_mut().zip(fields).for_each(|(seen, field)| *seen |= field);
    }

    pub fn add(&mut self, more: Self) {
        self.listed += more.listed;
        self.refused += more.refused;
        self.others += more.others;
        self.see(more.seen.into_iter());
    }
}

/// A result to hold against the expected one, once it is its turn.
pub struct ToCheck {
    pub name: String,
    pub result: Result<Solution, Error>,
    pub is_skipped: bool,
}

#[derive(Default)]
pub struct Page {
    /// For standard output, and for standard error.
    pub lines: Spool,
    pub notes: Spool,
    pub counts: Counts,
    pub to_check: Vec<ToCheck>,
    /// While a checksum is awaited, how the page stood before.
    before_hold: Option<Before>,
    pub has_ended: bool,
}

struct Before {
    lines: u64,
    notes: u64,
    counts: Counts,
    to_check: usize,
}

impl Page {
    pub fn hold(&mut self) {
        let (lines, notes, to_check) = (self.lines.len(), self.notes.len(), self.to_check.len());
        self.before_hold = Some(Before { lines, notes, counts: self.counts.clone(), to_check });
    }

    pub fn is_held(&self) -> bool {
        self.before_hold.is_some()
    }

    pub fn release(&mut self) {
        self.before_hold = None;
    }

    pub fn discard(&mut self) {
        if let Some(before) = self.before_hold.take() {
            self.lines.truncate(before.lines);
            self.notes.truncate(before.notes);
            self.to_check.truncate(before.to_check);
            self.counts = before.counts;
        }
    }

    /// Roughly the bytes of memory that it takes. One that has a file open weighs the most.
    pub fn weight(&self) -> u64 {
        (4 << 10) + (self.lines.len() + self.notes.len()).min(spool::IN_MEMORY as u64)
    }

    pub fn add(&mut self, args: &Args, wanted: &Wanted, solved: Solved) {
        let Solved { item, result, .. } = &solved;
        let is_other = result.as_ref().is_err_and(|error| item.is_neither_puzzle(error));
        let is_skipped = is_other && args.skip_other;
        self.counts.others += usize::from(is_other);
        if !is_skipped {
            self.counts.listed += 1;
            self.counts.refused += usize::from(result.is_err());
            self.counts.see(item.kept.iter().map(Option::is_some));
            self.lines.append(|out| args.format.line(out, wanted, &solved));
            // The other formats hold the cause themselves.
            if let (Err(error), Format::Plain) = (result, args.format) {
                self.notes
                    .append(|out| drop(writeln!(out, "{}", names::refusal(&item.name, error))));
            }
        }
        if args.expect.is_some() {
            self.to_check.push(ToCheck {
                name: solved.item.name,
                result: solved.result,
                is_skipped,
            });
        }
    }
}
