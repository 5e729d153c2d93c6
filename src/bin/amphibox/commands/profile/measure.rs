//! Profiling one engine on one batch.

use std::hint::black_box;
use std::time::{Duration, Instant};

use amphibox::profile::Counts;
use amphibox::{Input, Part, Solver};
use serde::Serialize;

use super::allocator;
use super::hardware::Readings;
use crate::selection::Case;

/// The most rounds of timing. There are fewer if the budget runs out.
const ROUNDS: usize = 7;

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
}

fn seconds<R>(work: impl FnOnce() -> R) -> f64 {
    let start = Instant::now();
    drop(black_box(work()));
    start.elapsed().as_secs_f64()
}

/// The median seconds of each job. They take turns, so that a slow spell hits them all alike.
fn medians(jobs: &[&dyn Fn()], budget: Duration) -> Vec<f64> {
    let (start, mut times) = (Instant::now(), vec![Vec::new(); jobs.len()]);
    for _ in (0..ROUNDS).take_while(|&round| round == 0 || start.elapsed() < budget) {
        jobs.iter().zip(&mut times).for_each(|(job, times)| times.push(seconds(job)));
    }
    let median = |mut times: Vec<f64>| {
        times.sort_by(f64::total_cmp);
        times[(times.len() - 1) / 2]
    };
    times.into_iter().map(median).collect()
}

pub fn parse(cases: &[Case]) -> Vec<Input> {
    cases.iter().filter_map(|case| Input::parse(case).ok()).collect()
}

/// How many of the first cases a solver gets through in some time: at least one. It warms it up too.
pub fn affordable(solver: &Solver, cases: &[Case], time: Duration) -> usize {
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
    pub fn new(solver: &Solver, parts: &[Part], cases: &[Case], budget: Duration) -> Self {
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
fn each_alone(solver: &Solver, cases: &[Case]) -> (Vec<Slow>, usize) {
    let (mut slowest, mut refused) = (Vec::<Slow>::new(), 0);
    for case in cases {
        let seconds = seconds(|| refused += usize::from(solver.solve(case).is_err()));
        let place = slowest.partition_point(|slow| slow.seconds >= seconds);
        slowest.insert(place, Slow { input: case.name.clone(), seconds });
        slowest.truncate(SLOWEST);
    }
    (slowest, refused)
}
