//! The arguments of `amphibox profile`.

use std::path::PathBuf;
use std::time::Duration;

use amphibox::Engine;
use amphibox::internal::Cases;

use crate::options::{self, ReportFormat, Solving};
use crate::outside::entry::Solvers;
use crate::outside::flags::CONFINED;
use crate::selection::Selection;

/// Show why your solver is slow, or where an engine's time goes
#[derive(clap::Args)]
#[command(
    after_help = format!("{CONFINED}

Examples:
  amphibox profile --solver 'python3 day15.py' --flamegraph day15.svg
  amphibox profile --solver 'cargo run --release' input.txt
  amphibox profile --engine auto,naive
  amphibox profile --puzzle burrow --flamegraph burrow.svg
  perf record amphibox profile --puzzle warehouse --loop 5")
)]
pub struct Args {
    /// The engines to profile, side by side
    #[arg(long = "engine", value_name = "NAME", default_value = "auto", value_delimiter = ',', value_parser = options::engine(), conflicts_with = "outside")]
    pub(super) engines: Vec<Engine>,

    #[arg(long, value_enum, default_value = "table")]
    pub(super) format: ReportFormat,

    /// The most time for one pass of an engine over the inputs, or about the most for all the work
    /// on a solver [default: 1 and 60]
    #[arg(long, value_name = "SECONDS", value_parser = options::seconds)]
    pub(super) budget: Option<Duration>,

    /// Also draw a flame graph
    #[arg(long, value_name = "FILE.svg")]
    pub(super) flamegraph: Option<PathBuf>,

    /// Only run the hot loop for this long, for perf, samply or cachegrind
    #[arg(long = "loop", value_name = "SECONDS", conflicts_with_all = ["flamegraph", "format", "outside"], value_parser = options::seconds)]
    pub(super) hot_loop: Option<Duration>,

    #[command(flatten)]
    pub(super) solving: Solving,

    #[command(flatten)]
    pub(super) selection: Selection,

    #[command(flatten)]
    pub(super) solvers: Solvers,

    /// With `real`, a solver's check has no hard cases
    #[arg(long, value_parser = options::cases(), default_value = "all")]
    pub(super) cases: Cases,

    /// Give a solver only burrows in which no amphipod starts at home at the bottom of its room
    #[arg(long, requires = "outside")]
    pub(super) nobody_home: bool,
}
