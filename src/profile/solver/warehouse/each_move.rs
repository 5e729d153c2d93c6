//! The faults of moves and pushes that cost too much on a map of any size. The samples find most of
//! them, and the times say whether they matter.

use std::collections::BTreeMap;

use super::evidence::Evidence;
use super::probes::{Probe, REAL_SIDE};
use super::round::Round;
use crate::profile::solver::advice::{Advice, Slowness, at_lines, work_found};
use crate::samples::{Charge, Tally, Work};
use crate::text::{duration, rate};
use crate::timing::Estimate;

/// A move or a push is costly at this many times what a lean loop of its language takes.
const COSTLY: f64 = 4.0;

/// The share of a step's or a push's samples from which a kind of work is worth ending.
const WORTH: f64 = 0.15;

/// Lines are part of a push if they take this many times as long for a robot that mostly pushes.
/// That robot moves three times as many cells, and the lines of a plain step take no longer for it.
const GROWTH: f64 = 1.8;

impl Evidence<'_> {
    /// Whether so many seconds are a good part of its moves and pushes.
    fn is_much(&self, seconds: f64) -> bool {
        seconds > 0.0 && seconds >= 0.25 * self.playing()
    }

    /// Whether its steps are worth mending.
    fn steps_are_dear(&self) -> bool {
        let step = self.costs.per_move.unwrap_or_default().value;
        self.is_much(self.moving()) && step > self.costs.flat_per_move
    }

    /// The seconds of the lines that do some kinds of work, in steps and pushes, if that is much.
    fn in_lines_of(&self, kinds: &[Work]) -> Option<f64> {
        let share = |tally: &Tally| {
            let lines = tally.only(|it| it.is(kinds)).places();
            tally.share(|it| {
                it.is(kinds) || lines.iter().any(|(place, _)| it.place() == Some(*place))
            })
        };
        let seconds = share(&self.step) * self.moving() + share(&self.push) * self.pushing();
        (seconds > WORTH * self.playing()).then_some(seconds)
    }

    pub(super) fn move_allocates(&self) -> Option<Advice> {
        let (_, words) = work_found(&self.step, &[Work::Allocating], WORTH)?;
        let evidence = format!("Every move allocates, even onto floor: of a plain step, {words}.");
        let change =
            "Make a move's lists and sets once, before the first move, and use them again.";
        Some(Slowness::MoveAllocates.advice(
            evidence,
            change,
            self.in_lines_of(&[Work::Allocating])?,
        ))
    }

    pub(super) fn no_fast_path(&self) -> Option<Advice> {
        let repeats = |it: &Charge| {
            it.is_recursive || it.line.is_some_and(|(file, line)| file.is_in_loop(line))
        };
        let in_pushes = BTreeMap::from_iter(self.push.only(repeats).places());
        let mut shared = self.step.places();
        shared.retain(|(place, samples)| {
            let pushing = self.apart.push.per_move(in_pushes.get(place).copied().unwrap_or(0));
            pushing > GROWTH * self.apart.step.per_move(*samples)
        });
        let is_shared = |it: &Charge| shared.iter().any(|(place, _)| it.place() == Some(*place));
        let share = self.step.share(is_shared);
        let evidence = format!(
            "A step onto floor goes through the code for a push: {:.0}% of it is in lines that take \
             longer the more boxes there are to push{}.",
            100.0 * share,
            at_lines(&self.step.only(is_shared))
        );
        let change = "Look at the cell ahead first, and start a push only if it holds a box.";
        (share >= WORTH && self.steps_are_dear())
            .then(|| Slowness::NoFastPath.advice(evidence, change, self.moving()))
    }

    pub(super) fn costly_look_up(&self) -> Option<Advice> {
        let kinds = &[Work::Hashing, Work::Searching];
        let (_, words) = work_found(&self.step, kinds, WORTH)?;
        let evidence =
            format!("A look at a cell is more than one index: of a plain step, {words}.");
        let change = "Keep what is looked up there in a flat array, with a cell at \
                      row × width + column.";
        // The lines that make its keys gain too.
        self.in_lines_of(kinds)
            .map(|_| Slowness::CostlyLookUp.advice(evidence, change, self.playing()))
    }

    /// The costs of a step in two walks, and the most that the difference takes in a real input, if
    /// the processor's wrong guesses are surely a share of the first that reaches a bar.
    fn wrong_guesses(&self, walks: [Probe; 2], bar: f64) -> Option<([String; 2], f64)> {
        let [harder, easier] = walks.map(|walk| move |round: &Round| round.step(walk, REAL_SIDE));
        let guessing = |it: &Round| Some(harder(it)? - easier(it)?);
        let gain = Estimate::over(self.rounds, guessing)?.high * self.costs.moves;
        let cost = self.median(&harder);
        // The difference is small, and a few rounds could all show it by chance.
        let is_sure = self.rounds.len() >= 10 && cost > 0.0 && self.passes(bar * cost, &guessing);
        is_sure.then(|| ([self.time(&harder), self.time(&easier)], gain))
    }

    pub(super) fn branch_on_direction(&self) -> Option<Advice> {
        let ([random, round], gain) = self.wrong_guesses([Probe::Wander, Probe::Circle], 0.25)?;
        let evidence = format!(
            "It branches on the direction, which the processor cannot guess: a step onto floor costs \
             {random} in random directions, and {round} when the robot goes round and round."
        );
        let change = "Take the step from an array that is indexed by the move's byte, with no test \
                      of the direction until a box is met.";
        Some(Slowness::BranchOnDirection.advice(evidence, change, gain))
    }

    pub(super) fn branch_on_wall(&self) -> Option<Advice> {
        let ([among, clear], gain) =
            self.wrong_guesses([Probe::Walk(REAL_SIDE), Probe::Wander], 0.1)?;
        let evidence = format!(
            "It branches on a wall, which the processor cannot guess: a move costs {among} where \
             some meet a wall, and {clear} where none does."
        );
        let change = "Branch only on a box, and otherwise add to the robot's place the step times \
                      0 for a wall or 1 for floor.";
        Some(Slowness::BranchOnWall.advice(evidence, change, gain))
    }

    pub(super) fn push_allocates(&self) -> Option<Advice> {
        let (_, words) = work_found(&self.push, &[Work::Allocating], WORTH)?;
        let evidence = format!("Every push allocates: of a push, {words}.");
        let change = "Make its lists once, before the first move, and clear them for each push.";
        self.is_much(self.pushing())
            .then(|| Slowness::PushAllocates.advice(evidence, change, self.pushing()))
    }

    pub(super) fn push_hashes(&self) -> Option<Advice> {
        let (_, words) = work_found(&self.push, &[Work::Hashing], WORTH)?;
        let evidence = format!("A push keeps cells in a hash table: of a push, {words}.");
        let change = "Keep them in a plain list, which is quicker for the few that a push moves.";
        let steps_hash =
            self.step.count() == 0 || self.step.share(|it| it.is(&[Work::Hashing])) > 0.05;
        (self.is_much(self.pushing()) && !steps_hash)
            .then(|| Slowness::PushHashes.advice(evidence, change, self.pushing()))
    }

    /// The evidence and the change, if a cost is far above that of `flat` for no cause that is shown.
    fn costly(
        &self,
        what: &str,
        cost: Option<Estimate>,
        flat: f64,
        tally: &Tally,
    ) -> Option<(String, &'static str)> {
        let language = self.settings.language;
        let lean = language.slowness()? * flat;
        let cost = cost.filter(|cost| lean > 0.0 && cost.low > COSTLY * lean)?.value;
        let (times, lean) = (rate(cost / lean), language.lean(&format!("a lean {what}"), flat));
        let measured = format!("A {what} costs {}, {times}× {lean}.", duration(cost));
        Some(match at_lines(tally) {
            lines if lines.is_empty() => (
                format!(
                    "{measured} Times alone cannot tell hashing from allocating, or from needless \
                     steps."
                ),
                "Get its hot lines, which can.",
            ),
            lines => (
                format!(
                    "{measured} No one cause stands out, and the most time is spent{}.",
                    &lines[1..]
                ),
                "Do less there: a place needs only one number, and a look at a cell only one index.",
            ),
        })
    }

    pub(super) fn costly_move(&self) -> Option<Advice> {
        let (evidence, change) =
            self.costly("move", self.costs.per_move, self.costs.flat_per_move, &self.step)?;
        let playing = |it: &Round| it.share(it.moving(REAL_SIDE)?, it.pushing(REAL_SIDE)?);
        self.passes(0.25, &playing)
            .then(|| Slowness::CostlyMove.advice(evidence, change, self.playing()))
    }

    pub(super) fn costly_push(&self) -> Option<Advice> {
        let (evidence, change) =
            self.costly("push", self.costs.per_push, self.costs.flat_per_push, &self.push)?;
        self.pushes_matter().then(|| Slowness::CostlyPush.advice(evidence, change, self.pushing()))
    }
}
