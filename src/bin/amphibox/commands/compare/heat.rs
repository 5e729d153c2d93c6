//! The figures of one comparison, as the JSON has them and as a table.

use std::collections::BTreeMap;

use amphibox::Engine;
use amphibox::compare::{self, Ratio, Standing, Tally};
use serde::Serialize;

use super::outside::entry::SolverEntry;
use super::{Args, notes};
use crate::output::table::Table;
use crate::output::text;

#[derive(Clone, Copy)]
pub enum Role<'a> {
    Engine(Engine),
    Solver(&'a SolverEntry),
}

/// What the program knows of a contender, and the library does not.
pub struct Entrant<'a> {
    pub role: Role<'a>,
    pub peak_memory: Option<u64>,
}

/// The contenders' results on one set of inputs.
#[derive(Serialize)]
pub struct Heat {
    pub puzzle: &'static str,
    /// The value of the swept quantity.
    pub at: Option<usize>,
    pub inputs: usize,
    /// The same for two heats if their inputs are.
    pub fingerprint: String,
    /// The contender that the speed-ups are against.
    #[serde(rename = "baseline")]
    pub reference: Option<String>,
    pub results: Vec<ResultRow>,
    pub notes: Vec<String>,
    /// What each of the rows was made from.
    #[serde(skip)]
    pub standings: Vec<Standing>,
}

/// One contender in one heat. Times are in seconds for one input.
#[derive(Serialize)]
pub struct ResultRow {
    pub name: String,
    /// `engine`, `program` or `worker`.
    kind: &'static str,
    #[serde(skip)]
    pub engine: Option<Engine>,
    /// Its place among those that are right, the fastest first.
    pub rank: Option<usize>,
    /// This and the next two take in the hard cases.
    pub checked: usize,
    pub wrong: usize,
    /// For each input that it gave no answer to, the cause.
    pub failures: BTreeMap<String, String>,
    #[serde(serialize_with = "tally")]
    real: Tally,
    #[serde(serialize_with = "tally")]
    hard: Tally,
    /// The parts for which it gives one answer, whatever the input.
    fixed_parts: Vec<usize>,
    /// The inputs in each timed call.
    batch: usize,
    includes_start_up: bool,
    pub mean: Option<f64>,
    pub median: Option<f64>,
    /// The range of the middle half.
    pub spread: Option<f64>,
    pub slowest: Option<f64>,
    pub per_second: Option<f64>,
    pub speed_up: Option<f64>,
    pub speed_up_low: Option<f64>,
    pub speed_up_high: Option<f64>,
    /// Whether the speed-up's interval is too wide to use.
    pub rough: bool,
    /// In bytes.
    pub peak_memory: Option<u64>,
    /// The mean as each round measured it.
    pub rounds: Vec<Option<f64>>,
    /// Under `--ladder`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rung: Option<Rung>,
    /// Under `--baseline`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub slowdown: Option<Slowdown>,
}

#[derive(Serialize)]
pub struct Rung {
    pub idea: &'static str,
    /// The speed-up over the rung before.
    pub gain: Option<Estimate>,
}

#[derive(Serialize)]
pub struct Slowdown {
    /// The time now over the time then.
    #[serde(flatten)]
    pub ratio: Estimate,
    /// The engine whose change was taken for the machine's.
    pub cancelled_by: Option<String>,
    pub fails: bool,
}

/// A ratio and its 99% interval.
#[derive(Serialize, Clone, Copy)]
pub struct Estimate {
    pub value: f64,
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub rough: bool,
}

impl From<Ratio> for Estimate {
    fn from(ratio: Ratio) -> Self {
        let (low, high) = ratio.interval.unzip();
        Self { value: ratio.value, low, high, rough: ratio.is_rough() }
    }
}

fn tally<S: serde::Serializer>(tally: &Tally, serializer: S) -> Result<S::Ok, S::Error> {
    let Tally { checked, wrong, failed, .. } = *tally;
    serializer.collect_map([("checked", checked), ("wrong", wrong), ("failed", failed)])
}

impl ResultRow {
    fn new(standing: &Standing, entrant: &Entrant, speed_up: Option<Estimate>) -> Self {
        let (real, hard, timing) = (standing.real(), standing.hard(), standing.timing.as_ref());
        let (kind, engine) = match entrant.role {
            Role::Engine(engine) => ("engine", Some(engine)),
            Role::Solver(entry) => (if entry.worker { "worker" } else { "program" }, None),
        };
        let failure =
            |it: &compare::Trial| Some((it.input.clone(), it.found.as_ref().err()?.to_string()));
        Self {
            name: standing.name.clone(),
            kind,
            engine,
            rank: None,
            checked: real.checked + hard.checked,
            wrong: real.wrong + hard.wrong,
            failures: standing.trials.iter().filter_map(failure).collect(),
            real,
            hard,
            fixed_parts: standing.fixed_parts.iter().map(|part| part.number()).collect(),
            batch: timing.map_or(1, |timing| timing.inputs_per_call),
            includes_start_up: kind == "program",
            mean: timing.map(|timing| timing.mean),
            median: timing.map(|timing| timing.median),
            spread: timing.map(|timing| timing.spread),
            slowest: timing.map(|timing| timing.slowest),
            per_second: timing.map(|timing| timing.mean.recip()),
            speed_up: speed_up.map(|ratio| ratio.value),
            speed_up_low: speed_up.and_then(|ratio| ratio.low),
            speed_up_high: speed_up.and_then(|ratio| ratio.high),
            rough: speed_up.is_some_and(|ratio| ratio.rough),
            peak_memory: entrant.peak_memory,
            rounds: timing.map(|timing| timing.rounds.clone()).unwrap_or_default(),
            rung: None,
            slowdown: None,
        }
    }

    pub fn gain(&self) -> Option<Estimate> {
        self.rung.as_ref()?.gain
    }

    fn answers(&self) -> String {
        match self.real {
            Tally { checked: 0, .. } => "none to check".into(),
            Tally { wrong: 0, .. } if !self.fixed_parts.is_empty() => "always the same".into(),
            // It is the source of the right answers, so its agreeing says nothing.
            Tally { wrong: 0, failed: 0, .. } if self.engine == Some(Engine::Auto) => {
                "reference".into()
            }
            real => real.to_string(),
        }
    }
}

impl Heat {
    pub fn new(
        results: compare::Report,
        entrants: &[Entrant],
        at: Option<usize>,
        fingerprint: String,
        args: &Args,
    ) -> Self {
        let standings = &results.standings;
        let timed = || standings.iter().filter_map(|it| Some((it, it.timing.as_ref()?.mean)));
        let reference = timed()
            .find(|(standing, _)| Some(&standing.name) == args.reference.as_ref())
            .or_else(|| timed().next().filter(|_| args.ladder))
            .or_else(|| {
                timed()
                    .max_by(|a, b| (a.0.is_right().cmp(&b.0.is_right())).then(a.1.total_cmp(&b.1)))
            })
            .map(|(standing, _)| standing);
        let ranking = results.ranking();
        let mut rows = Vec::new();
        for (index, (standing, entrant)) in standings.iter().zip(entrants).enumerate() {
            let speed_up = match reference {
                Some(it) if std::ptr::eq(it, standing) => Some(Ratio::new(1.0, Some((1.0, 1.0)))),
                other => other.and_then(|reference| standing.speed_up(reference)),
            };
            let mut row = ResultRow::new(standing, entrant, speed_up.map(Estimate::from));
            let place = ranking.iter().position(|&other| std::ptr::eq(other, standing));
            row.rank = place.filter(|_| standing.is_right() && row.mean.is_some()).map(|it| it + 1);
            row.rung = row.engine.filter(|_| args.ladder).map(|engine| Rung {
                idea: engine.idea(results.puzzle),
                gain: standings[..index]
                    .last()
                    .and_then(|it| standing.speed_up(it))
                    .map(Estimate::from),
            });
            rows.push(row);
        }
        Self {
            puzzle: results.puzzle.name(),
            at,
            inputs: results.inputs,
            fingerprint,
            reference: reference.map(|standing| standing.name.clone()),
            notes: notes::on(&results, entrants, &rows, args),
            results: rows,
            standings: results.standings,
        }
    }

    /// The rows in the order in which they are shown: a ladder's as they are, others by rank.
    pub fn shown(&self) -> Vec<&ResultRow> {
        let mut rows: Vec<_> = self.results.iter().collect();
        rows.sort_by_key(|row| row.rank.filter(|_| row.rung.is_none()).unwrap_or(usize::MAX));
        rows
    }

    /// A table of the columns that have anything in them.
    pub fn table(&self) -> Table {
        type Column = (&'static str, fn(&ResultRow) -> Option<String>);
        const LEADERBOARD: &[Column] = &[
            ("solver", |row| {
                Some(row.rank.map_or(row.name.clone(), |rank| format!("{rank}. {}", row.name)))
            }),
            ("answers", |row| Some(row.answers())),
            ("hard cases", |row| (row.hard.checked > 0).then(|| row.hard.to_string())),
            ("median", |row| row.median.map(text::time)),
            ("spread", |row| row.spread.map(text::time)),
            ("slowest", |row| row.slowest.map(text::time)),
            ("inputs/s", |row| row.per_second.map(text::rate)),
            ("speed-up", |row| row.speed_up.map(times)),
            ("99% interval", |row| interval(row.speed_up_low, row.speed_up_high, row.rough)),
            ("memory", |row| {
                row.peak_memory.map(|it| text::rate(it as f64 / f64::from(1 << 20)) + " MiB")
            }),
        ];
        const LADDER: &[Column] = &[
            ("engine", |row| Some(row.name.clone())),
            ("idea", |row| Some(row.rung.as_ref()?.idea.into())),
            ("answers", |row| Some(row.answers())),
            ("mean", |row| row.mean.map(text::time)),
            ("gain", |row| row.gain().map(|gain| times(gain.value))),
            ("99% interval", |row| row.gain().and_then(|it| interval(it.low, it.high, it.rough))),
            ("in all", |row| row.speed_up.map(times)),
        ];
        let rows = self.shown();
        let columns = if rows.iter().any(|row| row.rung.is_some()) { LADDER } else { LEADERBOARD };
        let columns: Vec<_> =
            columns.iter().filter(|(_, cell)| rows.iter().any(|row| cell(row).is_some())).collect();
        let mut table = Table::new(columns.iter().map(|(header, _)| header));
        for row in rows {
            table.row(columns.iter().map(|(_, cell)| cell(row).unwrap_or("-".into())));
        }
        table
    }
}

pub fn times(ratio: f64) -> String {
    text::rate(ratio) + "×"
}

fn interval(low: Option<f64>, high: Option<f64>, rough: bool) -> Option<String> {
    let (low, high) = low.zip(high).filter(|(low, high)| low < high)?;
    Some(format!("{} to {}{}", text::rate(low), text::rate(high), if rough { " (?)" } else { "" }))
}
