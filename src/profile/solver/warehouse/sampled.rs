//! Which warehouses a solver is sampled on, and with how many moves.

use super::probes::{Probe, REAL_MOVES, REAL_SIDE};
use crate::profile::solver::report::MoveCosts;
use crate::profile::solver::sampling::Sampled;
use crate::profile::solver::settings::Settings;
use crate::profile::solver::timer::Timer;
use crate::timing::Estimate;

const FEWEST_MOVES: f64 = 100.0;
const MOST_MOVES: f64 = 2e6;

/// With more moves than this, the boxes of a real map heap up, and other lines get hot.
const MOST_REAL_MOVES: f64 = 1e5;

/// The most seconds of moves in one run, with a small budget and with a large one.
const LONGEST: [f64; 2] = [0.2, 1.0];

/// The samples on one probe.
#[derive(Default)]
pub(super) struct Probed {
    pub sampled: Sampled,
    /// In each input.
    pub moves: usize,
}

impl Probed {
    /// A real warehouse has more moves only if too little of a run would be sampled otherwise. Any
    /// other probe has so many that the start is lost among them.
    pub fn new(
        timer: &mut impl Timer,
        settings: &Settings,
        costs: &MoveCosts,
        probe: Probe,
    ) -> Self {
        let seconds = |cost: Option<Estimate>| cost.unwrap_or_default().value.max(0.0);
        let [start, step] = [costs.start, costs.per_move].map(seconds);
        // Noise in the cost of a push would cut the moves short.
        let push = seconds(costs.per_push.filter(|it| it.low > 0.0));
        let parts = settings.parts.len() as f64;
        let (pushes, starts, most) = match probe {
            Probe::Real(_) => (costs.pushes / costs.moves, 0.2, MOST_REAL_MOVES),
            Probe::Pushing => (0.6, 10.0, MOST_MOVES),
            _ => (0.0, 10.0, MOST_MOVES),
        };
        let per_move = parts * (step + pushes * push);
        // An interpreter's profiler is started for each run, and misses its beginning.
        let is_script = settings.language.is_script();
        let longest = settings.sampling_seconds.clamp(LONGEST[0], LONGEST[1]);
        let shortest = (starts * start).max(if is_script { 0.4 } else { 0.0 }).min(longest);
        let seconds = (per_move * REAL_MOVES as f64).clamp(shortest, longest);
        let wanted = match costs.start.filter(|_| per_move > 0.0) {
            Some(_) => (seconds / per_move).clamp(FEWEST_MOVES, most).round() as usize / 100 * 100,
            None => REAL_MOVES,
        };
        // A right solver need not take more moves than a real input has.
        for moves in [wanted].into_iter().chain((wanted > REAL_MOVES).then_some(REAL_MOVES)) {
            let mut inputs =
                (1 << 32..).map(|index| probe.of_any_length(settings.seed, index, moves));
            if let Some(each) = inputs.next().and_then(|it| timer.solver(&it, &settings.parts)) {
                return Self { sampled: Sampled::new(timer, settings, each, inputs), moves };
            }
        }
        Self::default()
    }

    /// The seconds of each move that so many of its samples stand for.
    pub fn per_move(&self, samples: u64) -> f64 {
        self.sampled.each(samples as f64 * self.sampled.samples.interval()) / self.moves as f64
    }
}

/// The samples that tell a start, a plain step and a push apart.
#[derive(Default)]
pub(super) struct Apart {
    pub start: Sampled,
    pub step: Probed,
    pub push: Probed,
}

impl Apart {
    /// A slow start would fill the samples of the moves, so then only the start is sampled.
    pub fn new(
        timer: &mut impl Timer,
        settings: &Settings,
        costs: &MoveCosts,
        starts_slowly: bool,
    ) -> Self {
        let mut of = |probe| Probed::new(timer, settings, costs, probe);
        if starts_slowly {
            return Self { start: of(Probe::Idle(REAL_SIDE)).sampled, ..Self::default() };
        }
        Self { step: of(Probe::Walk(REAL_SIDE)), push: of(Probe::Pushing), ..Self::default() }
    }
}
