//! `amphibox compare`: engines and outside solvers, for answers and for speed.
//!
//! The checking, shrinking and timing are [`amphibox::compare`]'s. This module chooses the
//! contenders and the inputs, runs processes, and presents the results.

mod baseline;
mod chart;
mod counter_example;
mod counting;
mod notes;
mod plan;
mod report;
mod workload;

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use amphibox::Engine;
use amphibox::compare::{Cases, Counter};

use self::baseline::Baseline;
pub use self::counter_example::SavedExample;
use self::plan::{Plan, Swept};
use self::report::{Format, RunReport};
use crate::options::{self, Solving};
use crate::output::{self, Outputs};
use crate::outside::entry::Solvers;
use crate::outside::flags::CONFINED;
use crate::selection::Selection;
use crate::status::{Ending, Failure, Verdict};

/// Check that engines and your own solvers agree, and time them
#[derive(clap::Args)]
#[command(
    after_help = format!("{CONFINED}

Examples:
  amphibox compare --solver 'python3 day15.py'
  amphibox compare --solver 'python3 day15.py {{}}' my-input.txt
  amphibox compare --solvers team.toml --export-json today.json --baseline yesterday.json
  amphibox compare --solver ./day15 --instructions --baseline counted.json
  amphibox compare --ladder --plot ladder.svg
  amphibox compare --scale moves --engine auto,general")
)]
pub struct Args {
    /// The engines to run [default: auto and the baselines; beside your solvers, auto]
    #[arg(long = "engine", alias = "engines", value_name = "NAME", value_delimiter = ',', value_parser = options::engine())]
    engines: Vec<Engine>,

    /// Run the engines from the plainest to the fastest, with each one's gain over the one before.
    /// Your solvers are shown among them
    #[arg(long, conflicts_with_all = ["scale", "no_timing"])]
    ladder: bool,

    /// Show how the time grows with one quantity, on generated inputs
    #[arg(long, value_enum, conflicts_with_all = ["paths", "files_from", "no_timing"])]
    scale: Option<Swept>,

    /// With `real`, your solvers get no hard cases [default: all; with a PATH, real]
    #[arg(long, value_parser = options::cases())]
    cases: Option<Cases>,

    /// Generate only burrows in which no amphipod starts at home at the bottom of its room
    #[arg(long)]
    nobody_home: bool,

    /// Only check: give each contender each input once
    #[arg(long, conflicts_with_all = ["reference", "plot"])]
    no_timing: bool,

    /// About how long to time each puzzle. It does not cut the checking short
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = options::seconds)]
    budget: Duration,

    /// The most time for shrinking a counter-example
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = options::seconds)]
    shrink_time: Duration,

    /// The engine or solver that the speed-ups are against [default: the slowest that is right]
    #[arg(long, value_name = "NAME")]
    reference: Option<String>,

    /// Fail if a solver has become slower than in this earlier JSON export. The exit status is
    /// 4 if that stays undecided
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,

    /// The slowdown that fails the run, if it is also beyond the noise [default: 10; with
    /// --instructions, 1]
    #[arg(long, value_name = "PERCENT", requires = "baseline", value_parser = baseline::percent)]
    threshold: Option<f64>,

    /// Count your solvers' instructions on the first N inputs, and have --baseline judge those
    /// counts and not the times [default: 4]
    #[arg(long, value_name = "N", num_args = 0..=1, require_equals = true, default_missing_value = "4")]
    #[arg(requires = "outside", conflicts_with = "scale", value_parser = options::within(1, 10_000))]
    instructions: Option<usize>,

    /// What counts the instructions [default: that of the baseline, or else the first that works]
    #[arg(long, requires = "instructions", value_parser = counting::counter())]
    counter: Option<Counter>,

    /// Save counter-examples in this folder
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,

    #[arg(long, value_enum, default_value = "table")]
    format: Format,

    /// Also write the figures as JSON
    #[arg(long, value_name = "FILE")]
    export_json: Option<PathBuf>,

    /// Also write the figures as CSV
    #[arg(long, value_name = "FILE")]
    export_csv: Option<PathBuf>,

    /// Also write the figures as Markdown
    #[arg(long, value_name = "FILE")]
    export_markdown: Option<PathBuf>,

    /// Also write each contender's result and time on each input, as CSV
    #[arg(long, value_name = "FILE")]
    export_inputs: Option<PathBuf>,

    /// Draw a chart
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,

    #[command(flatten)]
    solving: Solving,

    #[command(flatten)]
    selection: Selection,

    #[command(flatten)]
    solvers: Solvers,
}

/// Makes the contents of an output file.
type Export = fn(&RunReport) -> io::Result<Vec<u8>>;

impl Args {
    /// The ratio to the baseline that fails.
    fn threshold(&self) -> f64 {
        self.threshold.unwrap_or(if self.instructions.is_some() { 1.01 } else { 1.1 })
    }

    fn exports(&self) -> impl Iterator<Item = (&PathBuf, Export)> {
        let all: [(_, Export); 5] = [
            (&self.export_json, |report| Ok(report.render(Format::Json))),
            (&self.export_csv, |report| Ok(report.render(Format::Csv))),
            (&self.export_markdown, |report| Ok(report.render(Format::Markdown))),
            (&self.export_inputs, |report| Ok(report.by_input())),
            (&self.plot, |report| chart::draw(report).map(Vec::from)),
        ];
        all.into_iter().filter_map(|(path, export)| Some((path.as_ref()?, export)))
    }
}

pub fn run(args: &Args) -> Ending {
    if args.no_timing && args.baseline.is_some() && args.instructions.is_none() {
        return Err(Failure::Usage("with --no-timing, --baseline needs --instructions".into()));
    }
    let outputs = Outputs::new(args.exports().map(|(path, _)| path))?;
    args.selection.paths.keep_from(&outputs)?;
    let mut plan = Plan::new(args)?;
    let read = [&args.baseline, &args.solvers.file].into_iter().flatten().cloned();
    read.chain(plan.entries.iter().flat_map(|entry| entry.files(&entry.given)))
        .try_for_each(|file| outputs.spare(&file))?;
    plan.baseline = args.baseline.as_deref().map(|path| Baseline::read(path, args)).transpose()?;

    let mut report = plan.run()?;
    let gated = plan.baseline.map(|baseline| baseline.judge(&mut report));

    // Nothing that cannot be written costs the rest, and a reader that has left changes no verdict.
    let mut written = Vec::from_iter(args.save.as_ref().map(|it| report.save_counter_examples(it)));
    written.extend(args.exports().map(|(path, export)| output::save(path, export(&report)?)));
    let is_taken = args.exports().any(|(path, _)| path == "-");
    if !is_taken {
        written.push(output::print(report.render(args.format)));
    }
    if args.format == Format::Table && !is_taken {
        written.push(output::print(report.failures_in_words()));
    } else if let words @ [_, ..] = report.failures_in_words().trim().as_bytes() {
        output::note(&String::from_utf8_lossy(words));
    }
    written.into_iter().try_for_each(output::unless_closed)?;
    gated.transpose()?;
    let is_undecided = report.is_undecided && report.faults() == 0;
    Ok(if is_undecided { Verdict::Undecided } else { Verdict::of(report.faults()) })
}
