//! Profiling one engine on one batch.

use std::hint::black_box;
use std::time::{Duration, Instant};

use amphibox::compare::NamedInput;
use amphibox::internal::{clocked, medians};
use amphibox::profile::Counts;
use amphibox::{Input, Part, Solver};
use serde::Serialize;

use super::allocator;
use super::hardware::Readings;

/// How many of the slowest inputs are named.
const SLOWEST: usize = 3;

/// Times and counts, each for the whole batch.
#[derive(Default, Serialize)]
pub struct Profile {
    pub inputs: usize,
    pub parse_seconds: f64,
    /// From bytes to answers. It is the sum of parsing and the parts.
    pub total_seconds: f64,
    pub parts: Vec<PartProfile>,
    pub allocations: u64,
    pub peak_heap_bytes: u64,
    #[serde(flatten)]
    pub hardware: Readings,
    /// The inputs that take longest when each is solved alone.
    pub slowest: Vec<Slow>,
    /// The inputs whose search passed the memory cap.
    pub refused: usize,
}

#[derive(Serialize)]
pub struct PartProfile {
    pub part: usize,
    /// Its share of the total.
    pub seconds: f64,
    /// When the other part is left out. Parts played together can take less than their sum.
    pub seconds_alone: f64,
    /// For each move made, or each state expanded.
    pub nanoseconds_each: Option<f64>,
    pub counts: Counts,
}

#[derive(Serialize)]
pub struct Slow {
    pub input: String,
    pub seconds: f64,
    /// Whether it took over twice the median input's time in each of several tries.
    pub stands_out: bool,
}

pub fn parse(cases: &[NamedInput]) -> Vec<Input> {
    cases.iter().filter_map(|case| Input::parse(case).ok()).collect()
}

/// How many of the first cases a solver gets through in some time: at least one. It warms it up too.
pub fn affordable(solver: &Solver, cases: &[NamedInput], time: Duration) -> usize {
    let start = Instant::now();
    let mut done = 0;
    for chunk in cases.chunks(solver.batch_len(cases[0].puzzle)) {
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
    pub fn new(solver: &Solver, parts: &[Part], cases: &[NamedInput], budget: Duration) -> Self {
        let parsed = &parse(cases);
        let whole = || drop(black_box(solver.solve_batch(cases)));
        let parse = || cases.iter().for_each(|case| drop(black_box(solver.check(case))));
        let alone: Vec<_> = (parts.iter())
            .map(|&part| move || drop(black_box(solver.only(part).solve_parsed(parsed))))
            .collect();
        let mut jobs: Vec<&dyn Fn()> = vec![&whole, &parse];
        jobs.extend(alone.iter().map(|job| job as &dyn Fn()));
        let times = medians(&jobs, budget);
        let (total_seconds, parse_seconds, alone) = (times[0], times[1].min(times[0]), &times[2..]);

        // A kernel may play both parts at once, so no clock can be read between them.
        let scale = (total_seconds - parse_seconds) / alone.iter().sum::<f64>().max(1e-12);
        let part = |(&part, &seconds_alone): (&Part, &f64)| {
            let (counts, seconds) = (solver.only(part).count(parsed), scale * seconds_alone);
            let work = counts.moves + counts.states_expanded;
            let nanoseconds_each = (work > 0).then(|| 1e9 * seconds / work as f64);
            PartProfile { part: part.number(), seconds, seconds_alone, nanoseconds_each, counts }
        };
        let (allocations, peak_heap_bytes) = allocator::measure(whole);
        let (slowest, refused) = each_alone(solver, cases);
        Self {
            inputs: cases.len(),
            parse_seconds,
            total_seconds,
            parts: parts.iter().zip(alone).map(part).collect(),
            allocations,
            peak_heap_bytes,
            hardware: Readings::during(whole),
            slowest,
            refused,
        }
    }
}

/// The slowest cases, and how many are refused.
fn each_alone(solver: &Solver, cases: &[NamedInput]) -> (Vec<Slow>, usize) {
    let mut refused = vec![false; cases.len()];
    let time =
        |at: usize| clocked(|| refused[at] = solver.solve(&cases[at]).is_err()).1.as_secs_f64();
    let slow = |(at, seconds, stands_out): (usize, _, _)| Slow {
        input: cases[at].name.clone(),
        seconds,
        stands_out,
    };
    let slowest = slowest(cases.len(), time).into_iter().map(slow).collect();
    (slowest, refused.into_iter().filter(|&is_refused| is_refused).count())
}

/// The slowest of so many jobs, each with its time and whether that stands out. A hiccup of the
/// machine can hit any job once, so those that seem to stand out are timed again, in turns.
fn slowest(jobs: usize, mut time: impl FnMut(usize) -> f64) -> Vec<(usize, f64, bool)> {
    let mut times: Vec<_> = (0..jobs).map(|job| (job, time(job))).collect();
    let by_time = |a: &(usize, f64), b: &(usize, f64)| b.1.total_cmp(&a.1);
    times.sort_by(by_time);
    let bar = 2.0 * times.get(jobs / 2).map_or(0.0, |median| median.1);
    times.truncate(8 * SLOWEST);
    for _ in 0..4 {
        for (job, least) in times.iter_mut().filter(|(_, least)| *least > bar) {
            *least = least.min(time(*job));
        }
    }
    times.sort_by(by_time);
    times.into_iter().take(SLOWEST).map(|(job, least)| (job, least, least > bar)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_job_that_is_slow_every_time_stands_out() {
        let mut calls = 0;
        let found = slowest(100, |job| {
            calls += 1;
            let hiccup = if calls % 13 == 0 { 50.0 } else { 0.0 };
            hiccup + if job == 42 { 3.0 } else { 1.0 + job as f64 / 200.0 }
        });
        assert_eq!(found[0], (42, 3.0, true));
        assert_eq!(Vec::from_iter(found.iter().map(|slow| slow.2)), [true, false, false]);
    }
}
