//! Printing the results in order as soon as they can be trusted, and the summary after them.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::mem;
use std::sync::Arc;
use std::time::Duration;

use amphibox::{Error, Shard, Solution, text};

use super::args::Args;
use super::expect::Expected;
use super::job::{Job, Solved, Wanted};
use super::page::{Counts, Page, ToCheck};
use crate::output::{self, progress::Progress};
use crate::sources::Event;
use crate::status::{Ending, Exit};

/// With pages of more weight than this waiting their turn, no new leg should begin.
const MOST_WAITING: u64 = 32 << 20;

pub struct Printer<'a> {
    args: &'a Args,
    wanted: Arc<Wanted>,
    expected: Option<Expected>,
    progress: Progress,
    /// One for each leg, from the first that has not been printed to its end.
    pages: VecDeque<Page>,
    first_leg: u64,
    /// Of what has been printed.
    counts: Counts,
    differing: usize,
    /// Whether the reader of standard output has left.
    closed: bool,
}

impl<'a> Printer<'a> {
    pub fn new(
        args: &'a Args,
        wanted: Arc<Wanted>,
        expected: Option<Expected>,
        progress: Progress,
    ) -> Self {
        let mut first = Page::default();
        first.lines.append(|out| args.format.header(out, &wanted));
        let (counts, pages) = (Counts::default(), VecDeque::from([first]));
        Self {
            args,
            wanted,
            expected,
            progress,
            pages,
            first_leg: 0,
            counts,
            differing: 0,
            closed: false,
        }
    }

    pub fn add(&mut self, job: Job, result: Result<Solution, Error>) -> io::Result<()> {
        if let Some(Event::Hold) = job.step.event {
            // What came before need not wait too.
            self.flush()?;
        }
        let index = (job.step.leg - self.first_leg) as usize;
        self.pages.resize_with(self.pages.len().max(index + 1), Page::default);
        let page = &mut self.pages[index];
        match job.step.event {
            Some(Event::Input(item)) => {
                self.progress.advance(1, item.extent);
                page.add(self.args, &self.wanted, Solved { item, stats: job.stats, result });
            }
            Some(Event::Hold) => page.hold(),
            Some(Event::Release) => page.release(),
            Some(Event::Discard) => page.discard(),
            None => page.has_ended = true,
        }
        Ok(())
    }

    /// Whether so much waits for an earlier leg that no more should begin.
    pub fn is_backed_up(&self) -> bool {
        self.pages.iter().skip(1).map(Page::weight).sum::<u64>() > MOST_WAITING
    }

    /// Prints whatever has nothing left to wait for.
    pub fn flush(&mut self) -> io::Result<()> {
        // The lines of many small pages go out in one write.
        let mut lines = Vec::new();
        while let Some(mut page) = self.pages.pop_front_if(|page| !page.is_held()) {
            self.counts.add(mem::take(&mut page.counts));
            page.lines.drain(|more| {
                lines.extend_from_slice(more);
                if lines.len() < 64 << 10 { Ok(()) } else { self.print(&mut lines) }
            })?;
            self.check(&mut page);
            if page.notes.len() > 0 {
                self.print(&mut lines)?;
                page.notes.drain(|notes| {
                    let _ = self.progress.suspend(|| io::stderr().write_all(notes));
                    Ok(())
                })?;
            }
            if !page.has_ended {
                self.pages.push_front(page);
                break;
            }
            self.first_leg += 1;
        }
        self.print(&mut lines)
    }

    fn print(&mut self, lines: &mut Vec<u8>) -> io::Result<()> {
        if !(self.closed || lines.is_empty()) {
            let printed = self.progress.suspend(|| output::print(&lines));
            self.closed = printed.is_err();
            output::unless_closed(printed)?;
        }
        lines.clear();
        Ok(())
    }

    /// Notes each difference from the expected results.
    fn check(&mut self, page: &mut Page) {
        let Some(expected) = &mut self.expected else { return };
        for ToCheck { name, result, is_skipped } in page.to_check.drain(..) {
            if let Some(complaint) = expected.check(&name, &result, &self.wanted.parts, is_skipped)
            {
                self.differing += 1;
                page.notes.append(|out| drop(writeln!(out, "{}", text::printable(&complaint))));
            }
        }
    }

    /// The verdict, if the reader has left and there is no reason to go on. With `--expect`, success
    /// says that no answer has changed, so the check goes on to the first fault.
    pub fn early_exit(&self) -> Option<Exit> {
        let faults = self.counts.refused + self.differing;
        (self.closed && (faults > 0 || self.expected.is_none())).then(|| Exit::of(faults))
    }

    pub fn finish(mut self, time: Duration) -> Ending {
        self.flush()?;
        self.progress = Progress::hidden();
        // A shard cannot know whether another one has the input of an earlier result.
        let is_whole = self.args.shard.is_none_or(|shard| shard == Shard::WHOLE);
        let unmatched = self.expected.take().filter(|_| is_whole);
        for complaint in unmatched.into_iter().flat_map(Expected::unmatched) {
            self.differing += 1;
            output::note(&text::printable(&complaint));
        }
        for (index, field) in self.wanted.keep.iter().enumerate() {
            if self.counts.seen.get(index) != Some(&true) {
                output::note(&text::printable(&format!("--keep: no record has a field `{field}`")));
            }
        }
        if !self.closed {
            output::note(&self.summary(time.as_secs_f64()));
        }
        Ok(Exit::of(self.counts.refused + self.differing))
    }

    fn summary(&self, seconds: f64) -> String {
        let Counts { listed, refused, others, .. } = self.counts;
        let count = |number: usize| text::count(number as u64);
        let (inputs, time) = (text::plural(listed, "input"), text::duration(seconds));
        let rate = text::rate(listed as f64 / seconds);
        let mut summary = format!("{inputs} in {time}, {rate} a second");
        if refused > 0 {
            summary += &format!("; {} refused", count(refused));
        }
        if self.args.expect.is_some() {
            summary += &format!("; {} changed or missing", count(self.differing));
        }
        if self.args.skip_other {
            summary += &format!("; {} skipped as neither puzzle", count(others));
        } else if listed > 1 && 2 * others > listed {
            let others = count(others);
            summary += &format!("\n{others} are neither puzzle; --skip-other leaves those out");
        }
        summary
    }
}
