//! A wrong board, in words and as a drawing.

use super::blame::Blame;
use super::follower::Follower;
use super::right::Right;
use crate::explain::Replay;
use crate::explain::closeup;
use crate::explain::page::frame::Marks;
use crate::text::plural;
use crate::verify::{Cause, Fault};

/// Of the right boards after some moves, the first of those that are most like a picture.
fn most_alike(mut right: Right, picture: &[u8], (first, last): (usize, usize)) -> usize {
    let mut target = right.target(picture);
    while right.played < first {
        right.step(Some(&mut target));
    }
    let mut best = (target.distance, first);
    while right.played < last {
        right.step(Some(&mut target));
        best = best.min((target.distance, right.played));
    }
    best.1
}

pub(super) fn describe((blamed, drawn): Blame, trace: &Follower, start: &Replay) -> Fault {
    let (all, has_robot, reached) = (trace.moves.len(), trace.has_robot, trace.reached);
    let after = |moves: usize| {
        let mut replay = start.clone();
        replay.advance_to(moves);
        replay
    };
    let found = String::from_utf8_lossy(&drawn.picture).into_owned();
    let (first, last) = blamed.into_inner();
    let mut replay = after(first.saturating_sub(1));
    let before = replay.board();
    let cause = match first {
        _ if first > all => Cause::ExtraBoard,
        _ if first < last => Cause::StrayBoard,
        _ => Cause::WrongBoard,
    };
    let (first, last) = (first.min(all), last.min(all));
    // The range may begin before the last right board, but the wrong one came after that.
    let later = if reached.line.is_some() { (reached.moves + 1).clamp(first, last) } else { first };
    let game = Right::new(start.position(), trace.moves, has_robot);
    let compared_with = most_alike(game, &drawn.picture, (later, last));
    let expected = after(compared_with).board();
    let right = expected.replace('@', if has_robot { "@" } else { "." });

    let count = closeup::differences(&right, &found).count();
    let (row, column) = closeup::differences(&right, &found).next().unwrap_or_default();
    let cells = format!("{}, the first at row {row}, column {column}", plural(count, "cell"));
    let (mut pictures, mut spots) = (vec![("right", &*right), ("yours", &found)], Vec::new());
    let message = match cause {
        Cause::ExtraBoard => {
            format!("the moves are used up, and your board changes again in {cells}.")
        }
        Cause::StrayBoard => {
            let last_right = match reached.line {
                Some(line) => format!(
                    "Your last right board, at line {line}, is the one after move {}",
                    reached.moves
                ),
                None => "No right board comes before it".into(),
            };
            format!(
                "this is your first wrong board. {last_right}. It is most like the right board \
                 after move {compared_with}, and differs from that in {cells}. Print the start and \
                 one board after each move to find the first wrong move."
            )
        }
        _ if first == 0 => format!("your start differs from the input's in {cells}."),
        _ => {
            pictures.insert(0, ("before", &before));
            spots.push(replay.robot());
            spots.extend(replay.position().boxes_in_the_way(start.moves()[first - 1]));
            let turn = replay.step().map(|turn| turn.to_string()).unwrap_or_default();
            format!("move {first} is \"{turn}\", and your board after it differs in {cells}.")
        }
    };
    Fault {
        move_number: first,
        last_move: last,
        compared_with,
        line: drawn.line,
        cause,
        message,
        drawing: closeup::draw(&pictures, &spots),
        expected: Some(expected),
        before,
        found,
        better: None,
        marks: Marks::default(),
    }
}
