//! All that is known of a warehouse solver, and how sure a figure must be.

use super::probes::REAL_SIDE;
use super::round::Round;
use super::sampled::Apart;
use crate::profile::solver::report::MoveCosts;
use crate::profile::solver::settings::Settings;
use crate::samples::Tally;
use crate::text::duration;
use crate::timing::Estimate;

/// Something that a round measures, or that follows from what it measures.
pub(super) type Figure<'a> = &'a dyn Fn(&Round) -> Option<f64>;

pub(super) struct Evidence<'a> {
    pub rounds: &'a [Round],
    pub costs: &'a MoveCosts,
    pub settings: &'a Settings,
    pub apart: &'a Apart,
    /// The samples of plain steps, and of a robot that mostly pushes.
    pub step: Tally<'a>,
    pub push: Tally<'a>,
}

impl Evidence<'_> {
    pub fn median(&self, figure: Figure) -> f64 {
        Estimate::over(self.rounds, figure).unwrap_or_default().value
    }

    pub fn time(&self, figure: Figure) -> String {
        match self.median(figure) {
            ..=0.0 => "next to nothing".into(),
            seconds => duration(seconds),
        }
    }

    /// Whether a figure is surely above a bar. A few rounds can agree by chance, so they must show
    /// twice as much.
    pub fn passes(&self, bar: f64, share: Figure) -> bool {
        let bar = if self.rounds.len() < 6 { 2.0 * bar } else { bar };
        Estimate::over(self.rounds, share).is_some_and(|share| share.low >= bar)
    }

    /// Whether a cost that each move has is a quarter of a run's time.
    pub fn matters(&self, cost: Figure) -> bool {
        self.passes(0.25, &|round| round.share(cost(round)?, 0.0))
    }

    /// Whether pushes are a quarter of a run's time.
    pub fn pushes_matter(&self) -> bool {
        self.passes(0.25, &|round| round.share(0.0, round.pushing(REAL_SIDE)?))
    }

    /// The seconds of a real input's moves, without what its pushes cost beyond that.
    pub fn moving(&self) -> f64 {
        self.costs.per_move.unwrap_or_default().value.max(0.0) * self.costs.moves
    }

    /// The seconds that its pushes cost beyond that.
    pub fn pushing(&self) -> f64 {
        self.costs.per_push.unwrap_or_default().value.max(0.0) * self.costs.pushes
    }

    pub fn playing(&self) -> f64 {
        self.moving() + self.pushing()
    }
}
