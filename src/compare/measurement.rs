//! One contender's figures, in the form in which they are stored.

use std::collections::BTreeMap;

use super::instructions::Instructions;
use super::report::Standing;
use crate::Engine;
use crate::check::{Tally, Trial};
use crate::contender::ContenderKind;
use crate::timing::Ratio;
use crate::verdict::Verdict;

/// One contender in a `Summary`. Times are as in [`Timing`](super::Timing).
///
/// With the feature `serde`, this is a result of `amphibox compare`'s JSON, and reads any version.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize), serde(default))]
#[non_exhaustive]
#[allow(missing_docs, reason = "the plain fields are those of `Standing` and `Timing`")]
pub struct Measurement {
    pub name: String,
    pub kind: ContenderKind,
    /// Older files have none.
    pub verdict: Option<Verdict>,
    /// Its place among the solvers that are right and are like it: one more than the number that
    /// are surely faster. An engine has none.
    pub rank: Option<usize>,
    /// The parts that it was judged and timed on. Older files have none.
    pub parts: Vec<usize>,
    /// This and the next two take in the hard cases.
    pub checked: usize,
    pub wrong: usize,
    /// For each input that it gave no answer to, the cause.
    pub failures: BTreeMap<String, String>,
    pub real: Tally,
    pub hard: Tally,
    pub fixed_parts: Vec<usize>,
    /// The inputs in each timed call.
    pub batch: usize,
    pub includes_start_up: bool,
    pub mean: Option<f64>,
    pub median: Option<f64>,
    pub spread: Option<f64>,
    pub slowest: Option<f64>,
    pub per_second: Option<f64>,
    /// Over the summary's reference, with the ends of its 99% interval.
    pub speed_up: Option<f64>,
    pub speed_up_low: Option<f64>,
    pub speed_up_high: Option<f64>,
    /// Whether that interval is too wide to use.
    pub rough: bool,
    /// In bytes, if it was measured.
    pub peak_memory: Option<u64>,
    pub rounds: Vec<Option<f64>>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub rung: Option<Rung>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub slowdown: Option<Slowdown>,
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub instructions: Option<Instructions>,
}

/// An engine's place on the ladder.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
#[non_exhaustive]
pub struct Rung {
    /// What it adds to the rung before.
    pub idea: String,
    /// Its speed-up over the rung before.
    pub gain: Option<Ratio>,
}

/// What the gate found.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
#[non_exhaustive]
pub struct Slowdown {
    /// The time now over the time then, or the same for a count of instructions.
    #[cfg_attr(feature = "serde", serde(flatten))]
    pub ratio: Ratio,
    /// The engine whose change was taken for the machine's.
    pub cancelled_by: Option<String>,
    /// Older files have none.
    pub verdict: Option<GateVerdict>,
}

/// What the gate says of a contender, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum_macros::Display)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum GateVerdict {
    /// It is within the threshold, and a slowdown of twice the threshold is ruled out.
    NotSlower,
    /// The evidence shows neither.
    Undecided,
    /// It is slower by more than the threshold, and neither noise nor drift can explain that.
    Slower,
}

impl Measurement {
    pub(super) fn new(standing: &Standing, rank: Option<usize>, speed_up: Option<Ratio>) -> Self {
        let (real, hard, timing) = (standing.real(), standing.hard(), standing.timing.as_ref());
        let failure = |it: &Trial| Some((it.input.clone(), it.found.as_ref().err()?.to_string()));
        let (speed_up_low, speed_up_high) = speed_up.and_then(|ratio| ratio.interval).unzip();
        Self {
            name: standing.name.clone(),
            kind: standing.kind,
            includes_start_up: standing.kind == ContenderKind::Program,
            verdict: Some(standing.verdict()),
            rank,
            parts: standing.parts().iter().map(|part| part.number()).collect(),
            checked: real.checked + hard.checked,
            wrong: real.wrong + hard.wrong,
            failures: standing.trials.iter().filter_map(failure).collect(),
            real,
            hard,
            fixed_parts: standing.fixed_parts.iter().map(|part| part.number()).collect(),
            batch: timing.map_or(1, |timing| timing.inputs_per_call),
            mean: timing.map(|timing| timing.mean),
            median: timing.map(|timing| timing.median),
            spread: timing.map(|timing| timing.spread),
            slowest: timing.map(|timing| timing.slowest),
            per_second: timing.map(|timing| timing.mean.recip()),
            speed_up: speed_up.map(|ratio| ratio.value),
            speed_up_low,
            speed_up_high,
            rough: speed_up.is_some_and(Ratio::is_rough),
            rounds: timing.map(|timing| timing.rounds.clone()).unwrap_or_default(),
            ..Self::default()
        }
    }

    /// The engine that it is, if it goes by that engine's name.
    pub fn engine(&self) -> Option<Engine> {
        self.name.parse().ok().filter(|_| self.kind == ContenderKind::Engine)
    }

    /// Whether it is a solver that was found right, or an engine that agreed.
    pub fn is_right(&self) -> bool {
        self.verdict == Some(Verdict::Right)
    }

    /// What its times hold, in words. Only the solvers of one group are ranked together.
    pub fn group(&self) -> String {
        let parts = match self.parts[..] {
            [] => return "-".into(),
            [part] => format!("part {part}"),
            _ => "both parts".into(),
        };
        if self.kind == ContenderKind::Worker { parts + ", worker" } else { parts }
    }

    /// On a ladder, its speed-up over the rung before.
    pub fn gain(&self) -> Option<Ratio> {
        self.rung.as_ref()?.gain
    }

    /// Its speed-up over the summary's reference.
    pub fn speed_up_ratio(&self) -> Option<Ratio> {
        Some(Ratio::new(self.speed_up?, self.speed_up_low.zip(self.speed_up_high)))
    }
}
