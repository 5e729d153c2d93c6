//! `amphibox solve`.

mod expect;
mod format;

use std::io;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use self::expect::Expected;
use self::format::{Format, Record};
use crate::options::{self, Solving};
use crate::output;
use crate::output::progress::Progress;
use crate::output::text;
use crate::output::text::refusal;
use crate::sources::{Item, Paths};
use crate::status::Ending;
use crate::status::Verdict;
use amphibox::{Engine, Error, Part, Solution, Source};

/// Solve inputs of either puzzle, in parallel, and print the answers in input order
#[derive(clap::Args)]
#[command(after_help = "Examples:
  amphibox solve inputs
  amphibox solve --format jsonl --glob '*.txt' inputs > answers.jsonl
  amphibox solve --expect answers.jsonl inputs

Exit status: 0 if every input was solved or shown unsolvable, 1 if one was refused or differs from
--expect, 2 for a wrong call, 3 if the results could not be written.")]
pub struct Args {
    #[command(flatten)]
    paths: Paths,

    #[arg(long, value_enum, default_value = "table")]
    format: Format,

    /// See `amphibox engines`
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = options::engine())]
    engine: Engine,

    /// The threads that solve [default: one for each processor]
    #[arg(long, value_name = "N", value_parser = options::threads())]
    threads: Option<NonZeroUsize>,

    /// Check against the output of an earlier `solve --format jsonl`
    #[arg(long, value_name = "FILE")]
    expect: Option<PathBuf>,

    #[command(flatten)]
    solving: Solving,
}

pub fn run(args: Args) -> Ending {
    let start = Instant::now();
    let solver = args.solving.solver(args.engine)?;
    let sources = Arc::new(args.paths.open()?);
    let expected = args.expect.as_deref().map(Expected::read).transpose()?;
    let parts = args.solving.parts().collect();
    let mut printer = Printer {
        format: args.format,
        parts,
        expected,
        lines: Vec::new(),
        notes: Vec::new(),
        inputs: 0,
        refused: 0,
        differing: 0,
    };
    printer.format.header(&mut printer.lines, &printer.parts);

    let alone = sources.open_if_alone();
    if alone.as_ref().is_some_and(|alone| !alone.may_hold_many()) {
        // For one input, starting threads would cost more than solving it.
        let _ = sources.visit_opened(alone, &mut |mut item| {
            let result = item.load().and_then(|bytes| solver.solve(bytes));
            printer.add(&item, &result);
            ControlFlow::Continue(())
        });
    } else {
        output::catch_interrupts();
        let measured = Arc::clone(&sources);
        let progress = Progress::new("inputs").with_total(move || measured.extent());
        let mut stream = solver
            .threads(options::thread_count(args.threads))
            .stream_from(move |push| sources.visit_opened(alone, push));
        while let Some((item, result)) = stream.next() {
            printer.add(&item, &result);
            progress.advance(1, item.extent);
            if stream.ready() == 0 {
                progress.suspend(|| printer.flush())?;
            }
        }
    }
    printer.finish(start)
}

struct Printer {
    format: Format,
    parts: Vec<Part>,
    expected: Option<Expected>,
    /// Whole lines for standard output, not yet written.
    lines: Vec<u8>,
    /// The same for standard error.
    notes: Vec<String>,
    inputs: usize,
    refused: usize,
    differing: usize,
}

impl Printer {
    fn add(&mut self, item: &Item, result: &Result<Solution, Error>) {
        self.inputs += 1;
        self.format.line(&mut self.lines, &self.parts, &item.name, result);
        if let Err(error) = result {
            self.refused += 1;
            // The other formats hold the cause themselves.
            if self.format == Format::Plain {
                self.notes.push(refusal(&item.name, error));
            }
        }
        let check =
            |expected: &mut Expected| expected.check(&Record::new(&item.name, result), &self.parts);
        if let Some(complaint) = self.expected.as_mut().and_then(check) {
            self.complain(complaint);
        }
    }

    /// Reports a difference from the expected results.
    fn complain(&mut self, complaint: String) {
        self.differing += 1;
        self.notes.push(complaint);
    }

    fn flush(&mut self) -> io::Result<()> {
        output::print(&self.lines)?;
        self.lines.clear();
        self.notes.drain(..).for_each(|note| output::note(&text::printable(&note)));
        Ok(())
    }

    fn finish(mut self, start: Instant) -> Ending {
        let checked = self.expected.is_some();
        for complaint in self.expected.take().into_iter().flat_map(Expected::unmatched) {
            self.complain(complaint);
        }
        self.flush()?;

        let seconds = start.elapsed().as_secs_f64();
        let mut summary = format!(
            "{} in {}, {} a second",
            text::plural(self.inputs, "input"),
            text::time(seconds),
            text::rate(self.inputs as f64 / seconds)
        );
        if self.refused > 0 {
            summary += &format!("; {} refused", text::count(self.refused as u64));
        }
        if checked {
            summary += &format!("; {} changed or missing", text::count(self.differing as u64));
        }
        output::note(&summary);
        Ok(Verdict::of(self.refused + self.differing))
    }
}
