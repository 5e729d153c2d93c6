//! Printing the results as they come, and the summary after them.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use amphibox::{Error, Shard, Solution};

use super::Args;
use super::expect::Expected;
use super::format::Format;
use super::job::{Job, Wanted};
use crate::output::{self, text};
use crate::status::{Ending, Verdict};

pub struct Printer<'a> {
    args: &'a Args,
    wanted: Arc<Wanted>,
    expected: Option<Expected>,
    /// Whole lines for standard output, not yet written.
    lines: Vec<u8>,
    /// The same for standard error.
    notes: Vec<String>,
    /// The inputs that have a line, and those of them that were refused.
    listed: usize,
    refused: usize,
    /// The inputs that are neither puzzle, listed or not.
    others: usize,
    differing: usize,
    /// For each field to keep, whether any record had it.
    seen: Vec<bool>,
}

impl<'a> Printer<'a> {
    pub fn new(args: &'a Args, wanted: Arc<Wanted>, expected: Option<Expected>) -> Self {
        let mut lines = Vec::new();
        args.format.header(&mut lines, &wanted);
        let (notes, seen) = (Vec::new(), vec![false; wanted.keep.len()]);
        let [listed, refused, others, differing] = [0; 4];
        Self { args, wanted, expected, lines, notes, listed, refused, others, differing, seen }
    }

    pub fn add(&mut self, job: &Job, result: &Result<Solution, Error>) {
        let item = &job.item;
        let is_other = result.as_ref().is_err_and(|error| item.is_neither_puzzle(error));
        let skipped = is_other && self.args.skip_other;
        self.others += usize::from(is_other);
        if !skipped {
            self.list(job, result);
        }
        let check = |it: &mut Expected| it.check(&item.name, result, &self.wanted.parts, skipped);
        if let Some(complaint) = self.expected.as_mut().and_then(check) {
            self.complain(complaint);
        }
    }

    fn list(&mut self, job: &Job, result: &Result<Solution, Error>) {
        self.listed += 1;
        self.args.format.line(&mut self.lines, &self.wanted, job, result);
        for (seen, value) in self.seen.iter_mut().zip(&job.item.kept) {
            *seen |= value.is_some();
        }
        if let Err(error) = result {
            self.refused += 1;
            // The other formats hold the cause themselves.
            if self.args.format == Format::Plain {
                self.notes.push(text::refusal(&job.item.name, error));
            }
        }
    }

    /// Reports a difference from the expected results.
    fn complain(&mut self, complaint: String) {
        self.differing += 1;
        self.notes.push(complaint);
    }

    pub fn flush(&mut self) -> io::Result<()> {
        output::print(&self.lines)?;
        self.lines.clear();
        self.notes.drain(..).for_each(|note| output::note(&text::printable(&note)));
        Ok(())
    }

    pub fn finish(mut self, time: Duration) -> Ending {
        // A shard cannot know whether another one has the input of an earlier result.
        let is_whole = self.args.shard.is_none_or(|shard| shard == Shard::WHOLE);
        let unmatched = self.expected.take().filter(|_| is_whole);
        for complaint in unmatched.into_iter().flat_map(Expected::unmatched) {
            self.complain(complaint);
        }
        for (field, _) in self.wanted.keep.iter().zip(&self.seen).filter(|(_, seen)| !**seen) {
            self.notes.push(format!("--keep: no record has a field `{field}`"));
        }
        self.flush()?;
        output::note(&self.summary(time.as_secs_f64()));
        Ok(Verdict::of(self.refused + self.differing))
    }

    fn summary(&self, seconds: f64) -> String {
        let count = |number: usize| text::count(number as u64);
        let (inputs, time) = (text::plural(self.listed, "input"), text::time(seconds));
        let rate = text::rate(self.listed as f64 / seconds);
        let mut summary = format!("{inputs} in {time}, {rate} a second");
        if self.refused > 0 {
            summary += &format!("; {} refused", count(self.refused));
        }
        if self.args.expect.is_some() {
            summary += &format!("; {} changed or missing", count(self.differing));
        }
        if self.args.skip_other {
            summary += &format!("; {} skipped as neither puzzle", count(self.others));
        } else if self.listed > 1 && 2 * self.others > self.listed {
            let others = count(self.others);
            summary += &format!("\n{others} are neither puzzle; --skip-other leaves those out");
        }
        summary
    }
}
