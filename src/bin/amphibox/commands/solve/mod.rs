//! `amphibox solve`.

mod args;
mod expect;
mod format;
mod job;
mod page;
mod printer;
mod spool;

use std::ops::ControlFlow::{Break, Continue};
use std::sync::{Arc, mpsc};
use std::time::Instant;

use amphibox::{Shard, text};

pub use self::args::Args;
use self::job::Job;
use self::printer::Printer;
use crate::options;
use crate::output::{self, progress::Progress};
use crate::sources::{Container, Gate, Helpers, Reading};
use crate::status::Ending;

pub fn run(args: Args) -> Ending {
    let start = Instant::now();
    let solver = args.solving.solver(args.engine)?;
    let solver = if args.stats { solver.without_reuse() } else { solver };
    let wanted = Arc::new(args.wanted(solver)?);
    let sources = Arc::new(args.paths.open()?);
    let expected = args.expected()?;
    let (shard, threads) =
        (args.shard.unwrap_or(Shard::WHOLE), options::thread_count(args.threads));
    let gate = Arc::new(Gate::default());
    let reading = Reading { shard, threads, helpers: Helpers::new(threads), gate: gate.clone() };

    let alone = sources.open_if_alone(&reading.helpers);
    if alone.as_ref().is_some_and(Container::is_single) {
        // For one input, starting threads would cost more than solving it.
        let mut printer = Printer::new(&args, Arc::clone(&wanted), expected, Progress::hidden());
        let (sender, steps) = mpsc::channel();
        reading.run(&sources, alone, &move |step| sender.send(step).map_or(Break(()), Continue));
        for step in steps {
            let mut job = Job::new(step, &wanted);
            let result = job.solve(solver);
            printer.add(job, result)?;
        }
        return printer.finish(start.elapsed());
    }

    let header_lines = u64::from(args.format.has_header());
    output::set_last_words(move |lines| {
        let results = text::plural(lines.saturating_sub(header_lines) as usize, "result");
        format!("interrupted after {results}; the rest of the batch is missing")
    });
    let measured = Arc::clone(&sources);
    let progress = Progress::new("inputs")
        .with_total(move || measured.extent().map(|extent| extent / shard.of()));
    let mut printer = Printer::new(&args, Arc::clone(&wanted), expected, progress);
    let mut stream = solver.threads(threads).stream_from_threads(move |push| {
        reading.run(&sources, alone, &|step| push(Job::new(step, &wanted)));
    });
    while let Some((job, result)) = stream.next() {
        printer.add(job, result)?;
        if stream.ready() == 0 {
            printer.flush()?;
            gate.set_shut(printer.is_backed_up());
            if let Some(verdict) = printer.early_exit() {
                return Ok(verdict);
            }
        }
    }
    printer.finish(start.elapsed())
}
