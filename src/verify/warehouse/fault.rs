//! The board that ended a reading, in words and as a drawing.

use super::reading::{Pace, Reading, Seen, ahead};
use crate::explain::Replay;
use crate::explain::closeup;
use crate::verify::report::Marks;
use crate::verify::words::plural;
use crate::verify::{Cause, Fault};

/// `replay` is at the last board that fitted.
pub(super) fn describe(reading: &Reading, seen: &Seen, mut replay: Replay) -> Fault {
    let (reached, robot, all) = (reading.reached, replay.robot(), replay.moves().len());
    let (cause, move_number) = match reading.pace {
        Pace::AtStartAndAfterEachMove if reading.agreed == 0 => (Cause::WrongBoard, 0),
        _ if reached == all => (Cause::ExtraBoard, all),
        Pace::Sometimes => (Cause::StrayBoard, reached + 1),
        // Of several moves since the last board, the one to blame is the one that their robot made.
        _ => {
            let made =
                |&number: &usize| seen.robot == Some(ahead(robot, replay.moves()[number - 1]));
            (Cause::WrongBoard, (reached + 1..reading.played).find(made).unwrap_or(reading.played))
        }
    };
    let picture = |replay: &Replay| {
        if seen.blind { replay.board().replace('@', ".") } else { replay.board() }
    };
    let found = seen.text();
    let mut spots = vec![robot];
    if cause == Cause::WrongBoard && move_number > 0 {
        replay.advance_to(move_number - 1);
        spots = vec![replay.robot()];
        spots.extend(replay.position().boxes_in_the_way(replay.moves()[move_number - 1]));
    }
    let before = replay.board();
    let turn = (cause == Cause::WrongBoard && move_number > 0).then(|| replay.step()).flatten();
    let right = picture(&replay);

    let count = closeup::differences(&right, &found).count();
    let (row, column) = closeup::differences(&right, &found).next().unwrap_or_default();
    let cells = format!("{}, the first at row {row}, column {column}", plural(count, "cell"));
    let (message, pictures) = match (cause, turn) {
        (_, Some(turn)) => (
            format!("move {move_number} is `{turn}`, and your board after it differs in {cells}."),
            vec![("before", &*before), ("right", &right), ("yours", &found)],
        ),
        (Cause::StrayBoard, _) => (
            format!(
                "your board is right after no move from move {move_number} on. \
                 Print a board after each move to find the first wrong one."
            ),
            vec![("last right", &*right), ("yours", &found)],
        ),
        (Cause::ExtraBoard, _) => (
            format!("the moves are used up, and your board changes again in {cells}."),
            vec![("right", &*right), ("yours", &found)],
        ),
        _ => (
            format!("your start differs from the input's in {cells}."),
            vec![("right", &*right), ("yours", &found)],
        ),
    };
    Fault {
        move_number,
        line: seen.drawn.line,
        cause,
        message,
        drawing: closeup::side_by_side(&pictures, &spots),
        expected: (cause != Cause::StrayBoard).then(|| replay.board()),
        before,
        found,
        better: None,
        marks: Marks::default(),
    }
}
