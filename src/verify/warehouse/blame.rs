//! Which moves can be to blame for a wrong trace.
//!
//! A trace with a [board for each move](super::pace) names the move itself. One that shows that it
//! leaves out no change names those up to the next change. Any other names every move after its
//! last right board.

use std::ops::RangeInclusive;

use super::boards::Drawn;
use super::follower::{Follower, Reached};
use crate::explain::Replay;
use crate::explain::closeup::{Spot, ahead};

/// A way of printing that has held for so many changes is taken to hold for the next.
const HABIT: usize = 50;

/// So many steps of the robot show how often it is printed.
const STEPS: usize = 4;

/// The moves, which begin past the last if a board comes after that, and the board that shows it.
pub(super) type Blame<'a> = (RangeInclusive<usize>, &'a Drawn);

/// The fault of a trace that does not reach the last board, unless it only stops early.
pub(super) fn blame<'a>(trace: &'a Follower, start: &Replay) -> Option<Blame<'a>> {
    let (all, boards, last) = (start.moves().len(), trace.boards, trace.reached);
    let pace = trace.paces.iter().max_by_key(|pace| pace.rank(boards, all))?;
    let (differing, fits) = (pace.differing.as_ref()?, pace.fits(boards, all));
    let exact = Some((differing.place..=differing.place, &differing.drawn));
    if fits && pace.is_steady() {
        return exact;
    }
    let wrong = trace.wrong.as_ref()?;
    let steps = if pace.strays == 0 { pace.steps } else { 0 };
    if (fits && pace.last_place == all) || steps >= STEPS {
        return exact;
    }

    // Where a trace seems to leave out or repeat a board, those since may be right by chance.
    let since = last.changes - differing.changes;
    let may_hold = fits || steps > 0 || differing.changes >= HABIT;
    let slip = (may_hold && (1..HABIT).contains(&since)).then_some(differing.place);
    let shows_steps = trace.robot_steps.is_some_and(|steps| steps >= STEPS || boards >= all);
    let gap = trace.before_gap.filter(|_| shows_steps).map(|moves| moves + 1);
    let doubt = slip.into_iter().chain(gap).min();
    if !shows_steps && (trace.before_gap.is_some() || last.changes < HABIT) {
        return Some((doubt.unwrap_or(last.moves + 1)..=all, wrong));
    }
    let suspects = suspects(last, wrong, trace.robot_of(wrong), start);
    // A board that came again shows that a blocked move has one. The first may be the start.
    let is_repeat = differing.drawn.line != wrong.line;
    let shows_blocked_moves = since == 0 && (last.moves > last.changes + 1 || is_repeat);
    if shows_blocked_moves && (suspects.contains(&differing.place) || last.changes >= HABIT) {
        return exact;
    }
    Some((doubt.unwrap_or(*suspects.start())..=all.min(*suspects.end()), wrong))
}

/// The moves from a right board up to its next change that can explain the board after it.
fn suspects(
    last: Reached,
    drawn: &Drawn,
    robot: Option<Spot>,
    start: &Replay,
) -> RangeInclusive<usize> {
    let mut replay = start.clone();
    replay.advance_to(last.moves);
    let (board, moves) = (replay.position(), start.moves());
    let (first, end) = (last.moves + 1, last.next_change.unwrap_or(moves.len()));
    // On one board, a solver does the same each time that it tries a direction.
    let mut tries: Vec<usize> = Vec::new();
    for number in first..=end {
        if tries.iter().all(|earlier| moves[earlier - 1] != moves[number - 1]) {
            tries.push(number);
        }
    }
    let made = tries.iter().find(|&number| robot == Some(ahead(board.robot(), moves[number - 1])));
    // A push is a suspect if one of its boxes has moved, even where it should have failed.
    let has_moved = |(row, left): Spot| {
        let found = &drawn.picture[row * (board.width() + 1) + left..];
        !found.starts_with(if board.is_wide() { b"[]" } else { b"O" })
    };
    let mut pushes =
        tries.iter().filter(|&it| board.boxes_in_the_way(moves[it - 1]).into_iter().any(has_moved));
    if let Some(&made) = made {
        return pushes.next().map_or(made, |&push| push.min(made))..=made;
    }
    let pushes: Vec<_> = pushes.copied().filter(|_| robot == Some(board.robot())).collect();
    let first = if last.line.is_none() { 0 } else { *pushes.first().unwrap_or(&first) };
    first..=*pushes.last().unwrap_or(&end)
}
