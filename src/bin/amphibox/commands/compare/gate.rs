//! The regression gate: this run's times against those of an earlier JSON export.

use std::io::Read;
use std::path::Path;

use amphibox::Engine;
use amphibox::compare::Ratio;
use serde::Deserialize;

use super::heat::{Heat, ResultRow, Slowdown};
use super::report::{RunReport, VERSION};
use crate::output::text;
use crate::status::Failure;

/// The most bytes in a baseline. Its counter-examples can be whole inputs.
const FILE_BYTES: u64 = 256 << 20;

/// What the gate needs of an export. Version 1 had no `version`, `fingerprint` or `rounds`.
#[derive(Deserialize)]
pub struct Baseline {
    version: Option<u32>,
    scale: Option<String>,
    heats: Vec<EarlierHeat>,
}

#[derive(Deserialize)]
struct EarlierHeat {
    puzzle: String,
    at: Option<usize>,
    inputs: usize,
    fingerprint: Option<String>,
    results: Vec<EarlierRow>,
}

#[derive(Deserialize)]
struct EarlierRow {
    name: String,
    mean: Option<f64>,
    speed_up: Option<f64>,
    speed_up_low: Option<f64>,
    speed_up_high: Option<f64>,
    #[serde(default)]
    rounds: Vec<Option<f64>>,
}

/// Reads a percentage, and gives the ratio that is so much above 1.
pub fn percent(text: &str) -> Result<f64, &'static str> {
    let percent = text.strip_suffix('%').unwrap_or(text).parse::<f64>().ok();
    let percent = percent.filter(|percent| (0.0..=1e6).contains(percent));
    percent.map(|percent| 1.0 + percent / 100.0).ok_or("expected a percentage, such as 10 or 2.5%")
}

impl EarlierRow {
    /// Its mean, with the noise of its speed-up, which is all that version 1 tells of noise.
    fn time(&self) -> Option<Ratio> {
        let (mean, speed_up) = self.mean.zip(self.speed_up)?;
        let interval = self.speed_up_high.zip(self.speed_up_low);
        Some(Ratio::new(
            mean,
            interval.map(|(high, low)| (mean * speed_up / high, mean * speed_up / low)),
        ))
    }
}

/// A contender's rounds now, and its figures then.
type Pair<'a> = (&'a [Option<f64>], &'a EarlierRow);

/// A contender's time now over its time then, less the same change in a yardstick.
fn slowdown((now, then): Pair, yardstick: Option<Pair>) -> Option<Ratio> {
    match (yardstick, then.rounds.is_empty()) {
        (Some((engine_now, engine)), false) => {
            Ratio::slowdown([&then.rounds, now], [&engine.rounds, engine_now])
        }
        (Some((engine_now, engine)), true) => {
            Some(Ratio::of(&[now], &[engine_now])?.over(then.time()?.over(engine.time()?)))
        }
        (None, false) => Ratio::of(&[now], &[&then.rounds]),
        (None, true) => Some(Ratio::of(&[now], &[])?.over(then.time()?)),
    }
}

impl Baseline {
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let refuse =
            |reason: String| Failure::Usage(format!("--baseline {}: {reason}", text::path(path)));
        let file =
            text::open(path).and_then(text::decoded).map_err(|error| refuse(error.to_string()))?;
        let baseline: Self = serde_json::from_reader(file.take(FILE_BYTES)).map_err(|error| {
            refuse(format!("it is not what `compare --export-json` writes: {error}"))
        })?;
        let rows = || baseline.heats.iter().flat_map(|heat| &heat.results);
        let is_time = |time: &f64| *time > 0.0;
        if let Some(version) = baseline.version.filter(|&version| version > VERSION) {
            Err(refuse(format!(
                "it has version {version}, and this amphibox reads up to {VERSION}"
            )))
        } else if rows().any(|row| {
            row.rounds.len() > 1000 || !row.rounds.iter().chain([&row.mean]).flatten().all(is_time)
        }) {
            Err(refuse("it holds times that no run gives".into()))
        } else {
            Ok(baseline)
        }
    }

    /// Adds each contender's slowdown to a report. A gate that finds nothing to judge is an error.
    pub fn judge(&self, report: &mut RunReport, threshold: f64) -> Result<(), Failure> {
        let same_scale = self.scale.as_deref() == report.scale;
        for heat in &mut report.heats {
            let is_same = |then: &&EarlierHeat| {
                same_scale && then.puzzle == heat.puzzle && then.at == heat.at
            };
            if let Some(earlier) = self.heats.iter().find(is_same) {
                earlier.judge(heat, threshold);
            }
        }
        let rows = || report.heats.iter().flat_map(|heat| &heat.results);
        // If there are solvers, the gate is for them, and engines alone do not satisfy it.
        let has_solvers = rows().any(|row| row.engine.is_none());
        let is_judged =
            |row: &ResultRow| row.slowdown.is_some() && row.engine.is_none() == has_solvers;
        if rows().any(is_judged) || report.faults() > 0 {
            return Ok(());
        }
        Err(Failure::Usage(
            "the --baseline has no times for these solvers on these puzzles; they go by name"
                .into(),
        ))
    }
}

impl EarlierHeat {
    fn judge(&self, heat: &mut Heat, threshold: f64) {
        if self.inputs != heat.inputs
            || self.fingerprint.as_ref().is_some_and(|it| *it != heat.fingerprint)
        {
            heat.notes
                .push("the baseline was timed on other inputs, which can pass for a change".into());
        }
        let pair = |now| {
            let now: &ResultRow = now;
            let then =
                self.results.iter().find(|then| then.name == now.name && then.mean.is_some());
            now.mean.and(then).map(|then| (now, then))
        };
        let pairs: Vec<_> = heat.results.iter().map(pair).collect();
        // Solvers are held against the engine with the most samples, and engines against the
        // baseline that nobody tunes.
        let has_solvers = heat.results.iter().any(|row| row.engine.is_none());
        let wanted = Some(if has_solvers { Engine::Auto } else { Engine::Naive });
        let engines = || pairs.iter().flatten().copied().filter(|(now, _)| now.engine.is_some());
        let yardstick = engines().find(|(now, _)| now.engine == wanted).or(engines().next());
        let yardstick = yardstick.filter(|_| has_solvers || engines().count() > 1);

        let judge = |pair: &Option<(&ResultRow, &EarlierRow)>| {
            let pair =
                pair.filter(|(now, _)| yardstick.is_none_or(|it| !std::ptr::eq(it.0, *now)))?;
            let ratio =
                slowdown((&pair.0.rounds, pair.1), yardstick.map(|it| (&it.0.rounds[..], it.1)))?;
            let cancelled_by = yardstick.map(|(now, _)| now.name.clone());
            Some(Slowdown { ratio: ratio.into(), cancelled_by, fails: ratio.exceeds(threshold) })
        };
        let slowdowns: Vec<_> = pairs.iter().map(judge).collect();
        for (row, slowdown) in heat.results.iter_mut().zip(slowdowns) {
            match &slowdown {
                Some(slowdown) => heat.notes.push(in_words(&row.name, slowdown, threshold)),
                None if row.engine.is_none() => heat
                    .notes
                    .push(format!("{} has no time to hold against the baseline", row.name)),
                None => {}
            }
            row.slowdown = slowdown;
        }
    }
}

fn in_words(name: &str, slowdown: &Slowdown, threshold: f64) -> String {
    let Slowdown { ratio, cancelled_by, fails } = slowdown;
    let change = |ratio: f64| format!("{:+.1}%", 100.0 * (ratio - 1.0));
    let noise = ratio
        .low
        .zip(ratio.high)
        .map_or("no interval".into(), |(low, high)| format!("{} to {}", change(low), change(high)));
    let drift = cancelled_by.as_ref().map_or("with the machine's drift in it".into(), |engine| {
        format!("after the change in {engine}")
    });
    let verdict = match () {
        () if *fails => "a REGRESSION",
        () if ratio.value > threshold => "within the noise, which a larger --budget lessens",
        () => "no regression",
    };
    format!(
        "the time of {name} is {} on the baseline ({noise}), {drift}: {verdict}",
        change(ratio.value)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slower_machine_is_no_regression_in_either_version() {
        let rounds = |time: f64| [0.99, 1.01, 1.0, 1.0].map(|noise| Some(time * noise));
        for has_rounds in [false, true] {
            let row = |mean: f64| EarlierRow {
                name: String::new(),
                mean: Some(mean),
                speed_up: Some(8.0 / mean),
                speed_up_low: Some(7.8 / mean),
                speed_up_high: Some(8.2 / mean),
                rounds: if has_rounds { rounds(mean).into() } else { Vec::new() },
            };
            let change = |solver, engine| {
                slowdown((&rounds(solver), &row(8.0)), Some((&rounds(engine), &row(1.0)))).unwrap()
            };
            assert!(
                (change(16.0, 2.0).value - 1.0).abs() < 1e-9 && !change(16.0, 2.0).exceeds(1.1)
            );
            assert!((change(5.0, 0.5).value - 1.25).abs() < 1e-9 && change(5.0, 0.5).exceeds(1.1));
        }
    }
}
