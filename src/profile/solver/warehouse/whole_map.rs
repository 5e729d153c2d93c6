//! The faults of moves and pushes whose cost depends on the map. The times find them, and the
//! samples tell a copy from a search.

use super::evidence::Evidence;
use super::probes::{Probe, REAL_SIDE};
use super::round::Round;
use crate::profile::solver::advice::{Advice, Slowness, at_lines, work_found};
use crate::samples::{Tally, Work};

/// The cost of a move or a push on a map of some side.
type Cost = fn(&Round, usize) -> Option<f64>;

/// The share of the samples at which one kind of work is taken for the cause.
const CAUSE: f64 = 0.3;

const COPYING: &[Work] = &[Work::Copying, Work::Allocating];

fn copies(tally: &Tally) -> bool {
    tally.share(|it| it.is(&[Work::Copying])) >= CAUSE
}

/// Says that a cause is not shown, and where the time goes.
fn unclear(measured: &str, tally: &Tally) -> String {
    let lines = at_lines(tally);
    let place =
        if lines.is_empty() { lines } else { format!(" The time is spent{}.", &lines[1..]) };
    format!("{measured} A search cannot be told from a copy.{place}")
}

impl Evidence<'_> {
    /// The measurement, if a good part of a cost is in proportion to the map's area. Where the samples
    /// show copying too, the rounds need not all agree.
    fn growth(&self, what: &str, cost: Cost, tally: &Tally) -> Option<String> {
        let side = self.costs.other_side?;
        let areas = (side as f64 / REAL_SIDE as f64).powi(2);
        let by_area = |round: &Round| {
            Some((cost(round, side)? / cost(round, REAL_SIDE)? - 1.0) / (areas - 1.0))
        };
        // A smaller map changes a cost less, so noise can pass for more of it.
        let bar = if side > REAL_SIDE { 1.0 / 6.0 } else { 1.0 / 3.0 };
        (self.passes(bar, &by_area) || (copies(tally) && self.median(&by_area) >= bar)).then(|| {
            let [real, other] = [REAL_SIDE, side].map(|side| self.time(&|round| cost(round, side)));
            format!("A {what} costs {real} on a 50 × 50 map, and {other} on a {side} × {side} one.")
        })
    }

    pub(super) fn robot_searched_for(&self) -> Option<Advice> {
        let [first, last] = [Probe::TopLeft, Probe::BottomRight]
            .map(|walk| move |round: &Round| round.step(walk, REAL_SIDE));
        let evidence = format!(
            "The robot is searched for on every move{}: a move costs {} at the top left, and {} at \
             the bottom right.",
            at_lines(&self.step),
            self.time(&first),
            self.time(&last)
        );
        let change = "Find it once, and keep its place in a variable.";
        self.matters(&|it| Some(last(it)? - first(it)?))
            .then(|| Slowness::RobotSearchedFor.advice(evidence, change, self.playing()))
    }

    pub(super) fn whole_map_to_move(&self) -> Option<Advice> {
        let [middle, bare] = [Probe::Walk(REAL_SIDE), Probe::Bare]
            .map(|walk| move |round: &Round| round.step(walk, REAL_SIDE));
        let growth = self.growth("move", Round::moving, &self.step);
        let growth = growth.filter(|_| self.matters(&middle) || copies(&self.step));
        let for_boxes = |round: &Round| round.share(middle(round)? - 1.5 * bare(round)?, 0.0);
        let follows_boxes = match growth {
            // The fault is sure, and one noisy round must not change what it is called.
            Some(_) => self.median(&for_boxes) >= 0.25,
            None => self.costs.other_side.is_none() && self.passes(0.25, &for_boxes),
        };
        let (what, measured) = if follows_boxes {
            let [full, bare] = [self.time(&middle), self.time(&bare)];
            let words = format!("A plain step costs {full}, but {bare} on a map with few boxes.");
            ("all the boxes or walls", words)
        } else {
            ("the whole map", growth?)
        };
        let shown = |verb: &str, kinds| {
            let (_, words) = work_found(&self.step, kinds, CAUSE)?;
            Some(format!("Every move {verb} {what}. {measured} Of a step, {words}."))
        };
        let (slowness, evidence, change) = if let Some(evidence) = shown("copies", COPYING) {
            (Slowness::MapCopiedToMove, evidence, "Stop copying: change only the cells that move.")
        } else if let Some(evidence) = shown("draws", &[Work::Printing]) {
            (Slowness::MapCopiedToMove, evidence, "Leave the drawing out.")
        } else {
            let slowness =
                if follows_boxes { Slowness::BoxesGoneThrough } else { Slowness::MapCopiedToMove };
            let unclear =
                || format!("Every move goes through {what}. {}", unclear(&measured, &self.step));
            let evidence = shown("searches", &[Work::Searching]).unwrap_or_else(unclear);
            (slowness, evidence, "Touch only the cells ahead of the robot, each by its place.")
        };
        Some(slowness.advice(evidence, change, self.playing()))
    }

    pub(super) fn whole_map_to_push(&self) -> Option<Advice> {
        // On a small map the boxes soon stand at the walls, and a push that is blocked costs less.
        let is_comparable = self.costs.other_side > Some(REAL_SIDE);
        let matters = self.pushes_matter() || copies(&self.push);
        let measured =
            self.growth("push", Round::pushing, &self.push).filter(|_| is_comparable && matters)?;
        let (evidence, change) = match work_found(&self.push, COPYING, CAUSE) {
            Some((_, words)) => (
                format!("Every push copies the map or its boxes. {measured} Of a push, {words}."),
                "Stop copying: first find all that would move, and move it only if nothing is \
                 blocked.",
            ),
            None => (
                format!(
                    "Every push goes through the map or its boxes. {}",
                    unclear(&measured, &self.push)
                ),
                "Touch only the boxes that are pushed, each by its place.",
            ),
        };
        Some(Slowness::MapCopiedToPush.advice(evidence, change, self.pushing()))
    }
}
