//! Which faults the rounds show.

use super::probes::{Probe, REAL_SIDE};
use super::round::Round;
use crate::profile::solver::advice::{Advice, Slowness};
use crate::profile::solver::report::MoveCosts;
use crate::profile::solver::runtime::fair_start;
use crate::profile::solver::settings::Settings;
use crate::text::{duration, rate};
use crate::timing::Estimate;

/// A move is costly at this many times what a lean loop of its language takes.
const COSTLY: f64 = 4.0;

/// Something that a round measures, or that follows from what it measures.
type Figure<'a> = &'a dyn Fn(&Round) -> Option<f64>;

/// The cost of a move or a push on a map of some side.
type Cost = fn(&Round, usize) -> Option<f64>;

struct Evidence<'a> {
    rounds: &'a [Round],
    other_side: Option<usize>,
}

impl Evidence<'_> {
    fn time(&self, figure: Figure) -> String {
        match Estimate::over(self.rounds, figure).unwrap_or_default().value {
            ..=0.0 => "next to nothing".into(),
            seconds => duration(seconds),
        }
    }

    /// Whether a share is surely above a bar. A few rounds can agree by chance, so they must show
    /// twice as much.
    fn passes(&self, bar: f64, share: Figure) -> bool {
        let bar = if self.rounds.len() < 6 { 2.0 * bar } else { bar };
        Estimate::over(self.rounds, share).is_some_and(|share| share.low >= bar)
    }

    /// Whether a cost that each move has is a quarter of a run's time.
    fn matters(&self, cost: Figure) -> bool {
        self.passes(0.25, &|round| round.share(cost(round)?, 0.0))
    }

    /// The measurement, if a good part of a cost is in proportion to the map's area.
    fn growth(&self, what: &str, cost: Cost) -> Option<String> {
        let side = self.other_side?;
        let areas = (side as f64 / REAL_SIDE as f64).powi(2);
        let by_area = |round: &Round| {
            Some((cost(round, side)? / cost(round, REAL_SIDE)? - 1.0) / (areas - 1.0))
        };
        // A smaller map changes a cost less, so noise can pass for more of it.
        self.passes(if side > REAL_SIDE { 1.0 / 6.0 } else { 1.0 / 3.0 }, &by_area).then(|| {
            let [real, other] = [REAL_SIDE, side].map(|side| self.time(&|round| cost(round, side)));
            format!("A {what} costs {real} on a 50 × 50 map, and {other} on a {side} × {side} one.")
        })
    }

    /// The fault of moves or pushes whose cost depends on the map.
    fn work_on_the_whole_map(&self) -> Option<Advice> {
        let [middle, first, last, bare] =
            [Probe::Walk(REAL_SIDE), Probe::TopLeft, Probe::BottomRight, Probe::Bare]
                .map(|walk| move |round: &Round| round.step(walk, REAL_SIDE));
        if self.matters(&|it| Some(last(it)? - first(it)?)) {
            let [first, last] = [self.time(&first), self.time(&last)];
            let evidence =
                format!("A move costs {first} at the top left, and {last} at the bottom right.");
            return Some(Slowness::RobotSearchedFor.shown_by(evidence));
        }
        let growth = self.growth("move", Round::moving).filter(|_| self.matters(&middle));
        let for_boxes = |round: &Round| round.share(middle(round)? - 1.5 * bare(round)?, 0.0);
        let follows_boxes = match growth {
            // The fault is sure, and one noisy round must not change what it is called.
            Some(_) => Estimate::over(self.rounds, for_boxes).is_some_and(|it| it.value >= 0.25),
            None => self.other_side.is_none() && self.passes(0.25, &for_boxes),
        };
        if follows_boxes {
            let [full, bare] = [self.time(&middle), self.time(&bare)];
            let evidence = format!(
                "A move that meets no box costs {full}, but {bare} on a map with few boxes."
            );
            return Some(Slowness::BoxesGoneThrough.shown_by(evidence));
        }
        if let Some(evidence) = growth {
            return Some(Slowness::MapCopiedToMove.shown_by(evidence));
        }
        let pushing = |round: &Round| round.share(0.0, round.pushing(REAL_SIDE)?);
        // On a small map the boxes soon stand at the walls, and a push that is blocked costs less.
        let is_comparable = self.other_side > Some(REAL_SIDE) && self.passes(0.25, &pushing);
        let growth = self.growth("push", Round::pushing).filter(|_| is_comparable);
        growth.map(|evidence| Slowness::MapCopiedToPush.shown_by(evidence))
    }
}

pub(super) fn advise(rounds: &[Round], costs: &MoveCosts, settings: &Settings) -> Vec<Advice> {
    let evidence = Evidence { rounds, other_side: costs.other_side };
    let slow_start = || {
        let start =
            costs.start.filter(|it| it.low > fair_start(settings.language, settings.launch))?;
        let share = Estimate::over(rounds, |round| Some(round.start(REAL_SIDE)? / round.whole()?))?;
        let [start, whole] = [duration(start.value), evidence.time(&Round::whole)];
        let words = format!("With hardly any moves it takes {start}, and with 20,000 {whole}.");
        (share.low >= 0.5).then(|| Slowness::SlowStart.shown_by(words))
    };
    let costly_move = || {
        let lean = settings.language.slowness()? * costs.flat_per_move;
        let cost = costs.per_move.filter(|cost| lean > 0.0 && cost.low > COSTLY * lean)?.value;
        let (times, lean) =
            (rate(cost / lean), settings.language.lean("a move in an array", costs.flat_per_move));
        let words = format!("A move costs {}, {times}× {lean}.", duration(cost));
        let playing = |it: &Round| it.share(it.moving(REAL_SIDE)?, it.pushing(REAL_SIDE)?);
        evidence.passes(0.25, &playing).then(|| Slowness::CostlyMove.shown_by(words))
    };
    slow_start().into_iter().chain(evidence.work_on_the_whole_map().or_else(costly_move)).collect()
}
