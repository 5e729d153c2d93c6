//! An earlier JSON export, for the regression gate.

use std::io::Read;
use std::path::Path;

use amphibox::Puzzle;
use amphibox::compare::Comparison;
use amphibox::internal::{Counter, GateVerdict, Measurement, Summary};

use super::args::Args;
use super::report::{RunReport, VERSION};
use crate::output::names;
use crate::sources;
use crate::status::{Exit, Failure};

/// The most bytes in a baseline. Its counter-examples can be whole inputs.
const FILE_BYTES: u64 = 256 << 20;

fn read(path: &Path) -> Result<RunReport, Failure> {
    let refuse =
        |reason: String| Failure::Usage(format!("--baseline {}: {reason}", names::path(path)));
    let file = sources::open_text(path).map_err(|error| refuse(error.to_string()))?;
    let earlier: RunReport = serde_json::from_reader(file.take(FILE_BYTES)).map_err(|error| {
        refuse(format!("it is not what `compare --export-json` writes: {error}"))
    })?;
    let is_possible = |row: &Measurement| {
        let runs = row.instructions.as_ref().map_or(0, |counted| counted.runs.len());
        row.rounds.len().max(runs) <= 1000
            && row.rounds.iter().chain([&row.mean]).flatten().all(|&it| it > 0.0)
    };
    if earlier.version > VERSION {
        let version = earlier.version;
        Err(refuse(format!("it has version {version}, and this amphibox reads up to {VERSION}")))
    } else if !earlier.rows().all(is_possible) {
        Err(refuse("it holds figures that no run gives".into()))
    } else {
        Ok(earlier)
    }
}

/// An earlier run, and how this one is held against it.
pub struct Baseline {
    earlier: RunReport,
    threshold: f64,
    /// Whether instructions are judged, and not times.
    is_counted: bool,
}

impl Baseline {
    pub fn read(path: &Path, args: &Args) -> Result<Self, Failure> {
        let is_counted = args.instructions.is_some();
        Ok(Self { earlier: read(path)?, threshold: args.threshold(), is_counted })
    }

    /// The counter of each of its counts.
    pub fn counters(&self) -> Vec<Counter> {
        self.earlier.rows().filter_map(|row| Some(row.instructions.as_ref()?.counter)).collect()
    }

    fn summary(&self, scale: Option<&str>, puzzle: Puzzle, at: Option<usize>) -> Option<&Summary> {
        let RunReport { scale: own, summaries, .. } = &self.earlier;
        summaries.iter().find(|it| (own.as_deref(), it.puzzle, it.at) == (scale, puzzle, at))
    }

    /// Has a comparison go on while its times would leave the gate undecided.
    pub fn prolong<'c>(
        &self,
        comparison: Comparison<'c>,
        scale: Option<&str>,
        puzzle: Puzzle,
        at: Option<usize>,
    ) -> Comparison<'c> {
        match self.summary(scale, puzzle, at) {
            Some(then) if !self.is_counted => comparison.baseline(then, self.threshold),
            _ => comparison,
        }
    }

    /// Adds each contender's slowdown to a report. A gate that finds nothing to judge is an error.
    pub fn judge(&self, report: &mut RunReport) -> Result<(), Failure> {
        let (hold, figures) = match self.is_counted {
            true => (Summary::hold_counts_against as fn(&mut _, &_, _) -> _, "counts"),
            false => (Summary::hold_against as _, "times"),
        };
        let mut worst = None;
        for now in &mut report.summaries {
            let then = self.summary(report.scale.as_deref(), now.puzzle, now.at);
            worst = worst.max(then.and_then(|then| hold(now, then, self.threshold)));
        }
        report.is_undecided |= worst == Some(GateVerdict::Undecided);
        if worst.is_some() || report.exit() != Exit::Good {
            return Ok(());
        }
        Err(Failure::Usage(format!(
            "the --baseline has no {figures} for these solvers on these puzzles; they go by name"
        )))
    }
}
