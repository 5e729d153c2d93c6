//! An illegal or a wasteful move, in words and as a drawing.

use super::diagrams::Diagram;
use super::walk::{Walk, arrival_breach, miscount};
use super::way::{stack, staying};
use crate::burrow::{Burrow, Kind, Place};
use crate::explain::Step;
use crate::explain::page::frame::Marks;
use crate::explain::route::place_words;
use crate::text::side_by_side;
use crate::verify::words::one_of;
use crate::verify::{Cause, Fault};

/// Diagrams side by side, under their names and the numbers of the hallway's cells.
fn draw(diagrams: &[(&str, &str)]) -> String {
    let width = diagrams[0].1.find('\n').unwrap_or(2);
    let ruler: String = (0..width - 2).map(|cell| char::from(b'0' + (cell % 10) as u8)).collect();
    let panels = diagrams.iter().map(|(name, text)| format!("{name}\n {ruler}\n{text}"));
    side_by_side(&Vec::from_iter([String::new()].into_iter().chain(panels)))
}

/// The hallway cells that differ between two diagrams.
fn changed_cells(before: &Burrow, after: &Burrow) -> impl Iterator<Item = Place> {
    let hallway = (0..before.shape().hallway()).map(|cell| Place::Hallway { cell });
    hallway.filter(|&at| before.get(at) != after.get(at))
}

/// Those who have left a room between two diagrams, and those who have come to a place.
fn movers(before: &Burrow, after: &Burrow) -> (Vec<Kind>, Vec<(Kind, Place)>) {
    let (mut departures, mut arrivals) = (Vec::new(), Vec::new());
    for room in 0..before.shape().rooms() {
        let (old, new) = (stack(before, room), stack(after, room));
        departures.extend(old[staying(&old, &new)..].iter().map(|&(kind, _)| kind));
        arrivals.extend_from_slice(&new[staying(&old, &new)..]);
    }
    arrivals.extend(changed_cells(before, after).filter_map(|at| Some((after.get(at)?, at))));
    (departures, arrivals)
}

/// The most moves between two diagrams, if nobody went out of their way: one for each arrival, and
/// one more for each who may have stopped between two rooms.
fn most_moves(before: &Burrow, after: &Burrow) -> usize {
    let (departures, arrivals) = movers(before, after);
    let in_rooms = arrivals.iter().filter(|(_, to)| matches!(to, Place::Room { .. })).count();
    (arrivals.len() + in_rooms.min(departures.len())).max(1)
}

/// A rule that is broken in whatever order several amphipods moved: who breaks it, and where.
pub(super) fn certain_breach(before: &Burrow, after: &Burrow) -> Option<(Kind, Cause, Marks)> {
    let (departures, arrivals) = movers(before, after);
    arrivals.into_iter().find_map(|(kind, to)| {
        let marks = Marks { to: Some(to), ..Marks::default() };
        if matches!(to, Place::Hallway { .. }) && !departures.contains(&kind) {
            let from = changed_cells(before, after).find(|&at| before.get(at) == Some(kind));
            return Some((kind, Cause::HallwayToHallway, Marks { from, ..marks }));
        }
        let (cause, obstacle) = arrival_breach(after, kind, to)?;
        Some((kind, cause, Marks { obstacle, ..marks }))
    })
}

/// Why no legal way leads from a position to the next diagram.
pub(super) fn illegal(before: &Burrow, diagram: &Diagram, move_number: usize) -> Fault {
    let after = &diagram.burrow;
    let single = Walk::between(before, after).and_then(|walk| {
        let (cause, obstacle) = walk.breach(before)?;
        Some((walk.kind, cause, Marks { from: Some(walk.from), to: Some(walk.to), obstacle }))
    });
    let (cause, marks, words) = if let Some(found) = miscount(before, after) {
        let words = format!("the diagram has {found}; expected {} of each kind", before.depth());
        (Cause::WrongCount, Marks::default(), words)
    } else if let Some((kind, cause, marks)) = single.or_else(|| certain_breach(before, after)) {
        (cause, marks, breach_words(after, kind, cause, marks))
    } else {
        let words = "several amphipods have moved, and in any order one would pass through another";
        (Cause::NoLegalWay, Marks::default(), words.into())
    };
    let is_one_move = single.is_some() || cause == Cause::WrongCount;
    let last_move = move_number + if is_one_move { 0 } else { most_moves(before, after) - 1 };
    let (before, found) = (before.to_string(), after.to_string());
    Fault {
        move_number,
        last_move,
        compared_with: move_number,
        line: diagram.line,
        cause,
        message: format!("{} is illegal: {words}.", one_of(move_number, last_move)),
        drawing: draw(&[("before", &before), ("yours", &found)]),
        before,
        found,
        expected: None,
        better: None,
        marks,
    }
}

pub(super) fn breach_words(after: &Burrow, kind: Kind, cause: Cause, marks: Marks) -> String {
    let from = marks.from.map(|from| format!(" from {}", place_words(from))).unwrap_or_default();
    let (mover, to) = (kind.letter(), marks.to.map(place_words).unwrap_or_default());
    let other = marks.obstacle.and_then(|at| after.get(at)).map_or('?', Kind::letter);
    let rule = match cause {
        Cause::StopsAtDoor => "but nobody may stop above a door".into(),
        Cause::ForeignRoom => "but may enter only its own room".into(),
        Cause::StrangerInRoom => format!("but may not enter while another kind, {other}, is in it"),
        Cause::HallwayToHallway => {
            "but once stopped in the hallway may move only into its room".into()
        }
        _ => format!(
            "and walks through {other} in {}",
            marks.obstacle.map(place_words).unwrap_or_default()
        ),
    };
    format!("{mover} goes{from} to {to}, {rule}")
}

/// A legal move, or all those filled in before a diagram, after which the least total is `then`, or
/// no way is left.
pub(super) fn wasteful(
    (move_number, line): (usize, usize),
    before: &Burrow,
    theirs: &[Step],
    then: Option<u64>,
    better: Option<Step>,
) -> Fault {
    let (last_move, last) = (move_number + theirs.len() - 1, &theirs[theirs.len() - 1]);
    let blame = match theirs {
        [only] => format!("move {move_number} is the first that gives up the best: {only}"),
        _ => format!(
            "this is the first diagram that gives up the best, whichever moves led to it; moves \
             {move_number} to {last_move} are filled in"
        ),
    };
    let outcome = match then {
        Some(total) => format!("After it the least is {total}"),
        None => "After it no sequence of moves brings everyone home".into(),
    };
    let advice = match &better {
        Some(better) if theirs.len() > 1 => {
            format!("From the diagram before, a move that keeps the best in reach is {better}")
        }
        Some(better) => format!("A better move, which keeps the best in reach, is {better}"),
        None => "Everybody was home already".into(),
    };
    let (before, expected) = (before.to_string(), better.as_ref().map(|step| step.diagram.clone()));
    let mut diagrams = vec![("before", &*before), ("yours", &last.diagram)];
    diagrams.extend(expected.as_deref().map(|diagram| ("better", diagram)));
    Fault {
        move_number,
        last_move,
        compared_with: move_number,
        line,
        cause: Cause::GivesUpBest,
        message: format!("{blame}. {outcome}. {advice}."),
        drawing: draw(&diagrams),
        before,
        found: last.diagram.clone(),
        expected,
        better,
        marks: Marks::default(),
    }
}
