//! Where a solver goes wrong on the user's own input.
//!
//! A solver shows nothing but its answer, so a warehouse is given to it again with only its first
//! moves, until one move is found before which the answer is right and after which it is wrong. A
//! wrong board can have the right score, so that move is only the latest that can be to blame.

use std::fmt;
use std::time::Instant;

use super::sketch::{Leeway, Sketch};
use super::task::Trial;
use super::tester::Tester;
use crate::Part;
use crate::explain::{Explanation, Route, closeup, explain};
use crate::text::side_by_side;
use crate::warehouse::Outcome;

/// Where a solver goes wrong on an input that you gave. It shows itself in words: a warehouse's
/// move with the boards around it, or a burrow's best route.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize))]
#[non_exhaustive]
pub struct Onset {
    /// The name of the input.
    pub input: String,
    /// The first part that is wrong, or `None` for a crash that may be in either.
    #[cfg_attr(feature = "serde", serde(serialize_with = "super::counter_example::part_number"))]
    pub part: Option<Part>,
    /// In a warehouse, the first move that it gets wrong, from 1, which is known only if its mistake
    /// has a name. It is 0 if the mistake is in no move.
    pub wrong_move: Option<usize>,
    /// Otherwise, a move before which its answer is right and after which it is wrong.
    pub shows_after: Option<usize>,
    story: String,
}

impl fmt::Display for Onset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.story)
    }
}

impl Onset {
    /// `wrong_move` is the first at which a mistake that has been named matters.
    pub(super) fn find(
        tester: &mut Tester,
        trial: &Trial,
        wrong_move: Option<usize>,
    ) -> Option<Self> {
        let part_of = |it: &Trial| {
            let only = it.parts.first().copied().filter(|_| it.parts.len() == 1);
            it.wrong_answers().next().map(|(part, ..)| part).or(only)
        };
        let (mut part, mut shows_after, mut story) =
            (part_of(trial), None, trial.in_words() + "\n");
        if let Explanation::Burrow(route) = explain(&*trial.text, part.unwrap_or(Part::One)).ok()? {
            story += "An answer does not show whether a move, its energy or the search is at fault. Print \
                      the solver's route for `verify`, or hold it against this one.\n";
            story += &route_story(&route);
        } else if let Some(number @ 1..) = wrong_move {
            story +=
                &format!("With that mistake, the first move that goes wrong is move {number}.\n");
        } else if wrong_move.is_none()
            && let Some((number, failed)) = first_failure(tester, trial)
        {
            (part, shows_after) = (part_of(&failed), Some(number));
            story += &match number {
                ..=1 => "It fails with the first move alone, so look also at how it reads, widens and scores the map.\n".into(),
                _ => format!(
                    "With the first {} moves it is right, and with one more it is not: {}.\nSo it goes \
                     wrong at move {number}, or at an earlier one that left the score right. Print its \
                     board after each move, and `verify` names the first that is wrong.\n",
                    number - 1,
                    failed.in_words()
                ),
            };
        }
        let drawn = trial.parts.iter().filter(|&&it| part.is_none_or(|part| part == it));
        story.extend(
            drawn.filter_map(|&it| move_story(&trial.text, it, wrong_move.or(shows_after)?)),
        );
        Some(Self { input: trial.input.clone(), part, wrong_move, shows_after, story })
    }
}

/// A number of moves with which it fails, while it is right with one fewer. `None` if the time is
/// up, or the solver neither answers nor crashes.
fn first_failure(tester: &mut Tester, trial: &Trial) -> Option<(usize, Trial)> {
    let (sketch, start) = (Sketch::new(&trial.text), Instant::now());
    let mut run = |moves: usize| {
        let is_allowed =
            tester.leeway() != Leeway::None && start.elapsed() < tester.rules.shrink_time;
        let trial =
            is_allowed.then(|| tester.probe(&sketch.first(moves).text(), &trial.parts))??;
        (trial.is_right() || trial.has_failed()).then_some(trial)
    };
    let (mut right, mut wrong) = (0, sketch.move_count());
    let mut failed = run(wrong).filter(Trial::has_failed)?;
    while wrong > right + 1 {
        // Doubling from the start finds an early failure that later moves happen to hide.
        let middle = right.midpoint(wrong).min(2 * right + 1);
        match run(middle)? {
            trial if trial.is_right() => right = middle,
            trial => (wrong, failed) = (middle, trial),
        }
    }
    Some((wrong, failed))
}

/// What a move should do in one part, in words and in a picture.
fn move_story(text: &str, part: Part, number: usize) -> Option<String> {
    let Ok(Explanation::Warehouse(mut replay)) = explain(text, part) else { return None };
    replay.advance_to(number.checked_sub(1)?);
    let (board, (row, column)) = (replay.position().clone(), replay.robot());
    let turn = replay.step()?;
    let should = match turn.outcome {
        Outcome::Step => "step onto floor".into(),
        Outcome::Push(1) => "push 1 box".into(),
        Outcome::Push(boxes) => format!("push {boxes} boxes"),
        Outcome::Wall => "meet a wall, and stay".into(),
        Outcome::Blocked => "be blocked, so that nothing moves".into(),
    };
    let (symbol, picture) = (turn.direction.symbol(), closeup::of_move(&board, turn.direction));
    Some(format!(
        "\nIn {part}, move {number} is {symbol} from row {row}, column {column}, and should \
         {should}:\n\n{picture}"
    ))
}

/// The diagrams of a route side by side, each under its mover and that move's energy.
fn route_story(route: &Route) -> String {
    let steps = route.steps.iter().map(|step| {
        format!("{} +{} = {}\n{}", step.amphipod, step.energy, step.total, step.diagram)
    });
    let frames: Vec<String> =
        [format!("start\n{}", route.start)].into_iter().chain(steps).collect();
    let rows: Vec<_> = frames.chunks(5).map(side_by_side).collect();
    format!("A best route:\n\n{}", rows.join("\n"))
}
