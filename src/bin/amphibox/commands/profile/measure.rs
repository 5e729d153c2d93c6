//! Profiling one engine on one batch.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::{allocator, counts, hardware};
use crate::output::text;
use crate::selection::Case;
use amphibox::Input;
use amphibox::profile::Counts;
use amphibox::{Part, Puzzle, Solver};

#[derive(Serialize)]
pub struct Profile {
    pub engine: &'static str,
    /// The seconds that the whole batch takes to parse.
    parse_seconds: f64,
    /// The seconds from bytes to answers. Parts played together can take less than their sum.
    total_seconds: f64,
    parts: Vec<PartProfile>,
    allocations: u64,
    peak_heap_bytes: u64,
    /// Empty where there are no hardware counters.
    pub hardware: BTreeMap<&'static str, u64>,
    /// The inputs that take longest when each is solved alone.
    pub slowest: Vec<Slow>,
    /// The inputs whose search passed the memory cap.
    pub refused: usize,
}

#[derive(Serialize)]
struct PartProfile {
    part: usize,
    seconds: f64,
    /// For each move made, or each state expanded.
    nanoseconds_each: Option<f64>,
    counts: Counts,
}

#[derive(Serialize)]
pub struct Slow {
    pub input: String,
    pub seconds: f64,
}

fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

pub fn parse(cases: &[Case]) -> Vec<Input> {
    cases.iter().filter_map(|case| Input::parse(case).ok()).collect()
}

/// How many of the first cases a solver gets through in some time: at least one. It warms it up too.
pub fn affordable(solver: &Solver, cases: &[Case], time: Duration) -> usize {
    let start = Instant::now();
    let mut done = 0;
    for chunk in cases.chunks(solver.batch_len(Puzzle::Warehouse)) {
        black_box(solver.solve_batch(chunk));
        done += chunk.len();
        if start.elapsed() > time {
            break;
        }
    }
    done
}

impl Profile {
    /// Times and counts are taken in separate passes, so counting does not slow what is timed.
    pub fn new(
        engine: &'static str,
        solver: &Solver,
        parts: impl Iterator<Item = Part>,
        cases: &[Case],
    ) -> Self {
        let whole = || drop(black_box(solver.solve_batch(cases)));
        let parse_seconds =
            seconds(|| cases.iter().for_each(|case| drop(black_box(solver.check(case)))));
        let parsed = parse(cases);
        let part = |part: Part| {
            let solver = solver.only(part);
            let seconds = seconds(|| drop(black_box(solver.solve_parsed(&parsed))));
            let counts = solver.count(&parsed);
            let nanoseconds_each =
                (counts.work() > 0).then(|| 1e9 * seconds / counts.work() as f64);
            PartProfile { part: part.number(), seconds, nanoseconds_each, counts }
        };
        let parts = parts.map(part).collect();
        let (allocations, peak_heap_bytes) = allocator::measure(whole);

        let mut refused = 0;
        let alone = |case: &Case| Slow {
            input: case.name.clone(),
            seconds: seconds(|| refused += usize::from(solver.solve(case).is_err())),
        };
        let mut slowest: Vec<Slow> = cases.iter().map(alone).collect();
        slowest.sort_by(|a, b| b.seconds.total_cmp(&a.seconds));
        slowest.truncate(3);
        let hardware = hardware::measure(whole).into_iter().collect();
        Self {
            engine,
            parse_seconds,
            total_seconds: seconds(whole),
            parts,
            allocations,
            peak_heap_bytes,
            hardware,
            slowest,
            refused,
        }
    }

    /// Labels and values for a table.
    pub fn rows(&self, puzzle: Puzzle, inputs: usize) -> Vec<(String, String)> {
        let unit = if puzzle == Puzzle::Warehouse { "move" } else { "state" };
        let each = |total: f64| total / inputs as f64;
        let mut rows = vec![
            ("bytes to answers, per input".into(), text::time(each(self.total_seconds))),
            ("parse, per input".into(), text::time(each(self.parse_seconds))),
            ("allocations, per input".into(), text::rate(each(self.allocations as f64))),
            ("peak heap".into(), indicatif::HumanBytes(self.peak_heap_bytes).to_string()),
        ];
        rows.extend(
            self.hardware.iter().map(|(name, &count)| {
                (format!("{name}, per input"), text::rate(each(count as f64)))
            }),
        );
        for PartProfile { part, seconds, nanoseconds_each, counts } in &self.parts {
            rows.push((format!("part {part}, per input"), text::time(each(*seconds))));
            rows.push((
                format!("  per {unit}"),
                nanoseconds_each.map_or("-".into(), |time| text::rate(time) + " ns"),
            ));
            rows.extend(
                counts::rows(counts, puzzle)
                    .into_iter()
                    .map(|(label, value)| (format!("  {label}"), value)),
            );
        }
        rows
    }
}
