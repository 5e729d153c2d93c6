//! The arguments of `amphibox compare`.

use std::path::PathBuf;
use std::time::Duration;

use amphibox::Engine;
use amphibox::internal::{Cases, Counter};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::report::Format;
use crate::options::{self, Solving};
use crate::outside::entry::Solvers;
use crate::outside::flags::CONFINED;
use crate::selection::Selection;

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
    #[arg(long = "engine", value_name = "NAME", value_delimiter = ',', value_parser = options::engine())]
    pub(super) engines: Vec<Engine>,

    /// Run the engines from the plainest to the fastest, with each one's gain over the one before.
    /// Your solvers are shown among them
    #[arg(long, conflicts_with_all = ["scale", "no_timing"])]
    pub(super) ladder: bool,

    /// Show how the time grows with one quantity, on generated inputs
    #[arg(long, value_enum, conflicts_with_all = ["paths", "files_from", "no_timing"])]
    pub(super) scale: Option<Swept>,

    /// With `real`, your solvers get no hard cases [default: all; with a PATH, real]
    #[arg(long, value_parser = options::cases())]
    pub(super) cases: Option<Cases>,

    /// Generate only burrows in which no amphipod starts at home at the bottom of its room
    #[arg(long)]
    pub(super) nobody_home: bool,

    /// Only check: give each contender each input once
    #[arg(long, conflicts_with_all = ["reference", "plot"])]
    pub(super) no_timing: bool,

    /// About how long to time each puzzle. It does not cut the checking short
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = options::seconds)]
    pub(super) budget: Duration,

    /// The most time for shrinking a counter-example
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = options::seconds)]
    pub(super) shrink_time: Duration,

    /// The engine or solver that the speed-ups are against [default: the slowest that is right]
    #[arg(long, value_name = "NAME")]
    pub(super) reference: Option<String>,

    /// Fail if a solver has become slower than in this earlier JSON export. The exit status is
    /// 4 if that stays undecided
    #[arg(long, value_name = "FILE")]
    pub(super) baseline: Option<PathBuf>,

    /// The slowdown that fails the run, if it is also beyond the noise [default: 10; with
    /// --instructions, 1]
    #[arg(long, value_name = "PERCENT", requires = "baseline", value_parser = percent)]
    pub(super) threshold: Option<f64>,

    /// Count your solvers' instructions on the first N inputs, and have --baseline judge those
    /// counts and not the times [default: 4]
    #[arg(long, value_name = "N", num_args = 0..=1, require_equals = true, default_missing_value = "4")]
    #[arg(requires = "outside", conflicts_with = "scale", value_parser = options::within(1, 10_000))]
    pub(super) instructions: Option<usize>,

    /// What counts the instructions [default: that of the baseline, or else the first that works]
    #[arg(long, requires = "instructions", value_parser = counter())]
    pub(super) counter: Option<Counter>,

    /// Save counter-examples in this folder
    #[arg(long, value_name = "DIR")]
    pub(super) save: Option<PathBuf>,

    #[arg(long, value_enum, default_value = "table")]
    pub(super) format: Format,

    /// Also write the figures as JSON
    #[arg(long, value_name = "FILE")]
    pub(super) export_json: Option<PathBuf>,

    /// Also write the figures as CSV
    #[arg(long, value_name = "FILE")]
    pub(super) export_csv: Option<PathBuf>,

    /// Also write the figures as Markdown
    #[arg(long, value_name = "FILE")]
    pub(super) export_markdown: Option<PathBuf>,

    /// Also write each contender's result and time on each input, as CSV
    #[arg(long, value_name = "FILE")]
    pub(super) export_inputs: Option<PathBuf>,

    /// Draw a chart
    #[arg(long, value_name = "FILE.svg")]
    pub(super) plot: Option<PathBuf>,

    #[command(flatten)]
    pub(super) solving: Solving,

    #[command(flatten)]
    pub(super) selection: Selection,

    #[command(flatten)]
    pub(super) solvers: Solvers,
}

impl Args {
    /// The ratio to the baseline that fails.
    pub(super) fn threshold(&self) -> f64 {
        self.threshold.unwrap_or(if self.instructions.is_some() { 1.01 } else { 1.1 })
    }
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq, Eq)]
pub enum Swept {
    Moves,
    Size,
    Depth,
    Threads,
}

/// Reads a percentage, and gives the ratio that is so much above 1.
fn percent(text: &str) -> Result<f64, &'static str> {
    let percent = text.strip_suffix('%').unwrap_or(text).parse::<f64>().ok();
    let percent = percent.filter(|percent| (0.0..=1e6).contains(percent));
    percent.map(|percent| 1.0 + percent / 100.0).ok_or("expected a percentage, such as 10 or 2.5%")
}

fn counter() -> impl TypedValueParser<Value = Counter> {
    let named =
        |name: String| if name == "hardware" { Counter::Hardware } else { Counter::Valgrind };
    PossibleValuesParser::new(["hardware", "valgrind"]).map(named)
}
