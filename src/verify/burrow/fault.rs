//! An illegal or a wasteful move, in words and as a drawing.

use super::diagrams::Diagram;
use super::walk::{Walk, arrival_breach, places};
use super::way::{stack, staying};
use crate::burrow::{Burrow, Kind, Place};
use crate::explain::Step;
use crate::explain::route::place_words;
use crate::verify::report::Marks;
use crate::verify::{Cause, Fault};

/// Diagrams side by side, under their names and the numbers of the hallway's cells.
fn side_by_side(diagrams: &[(&str, &str)]) -> String {
    let width = diagrams[0].1.find('\n').unwrap_or(2);
    let ruler: String = (0..width - 2).map(|cell| char::from(b'0' + (cell % 10) as u8)).collect();
    let panels: Vec<_> =
        diagrams.iter().map(|(name, text)| format!("{name}\n {ruler}\n{text}")).collect();
    let line = |row| {
        let cells = panels.iter().map(|panel| panel.lines().nth(row).unwrap_or_default());
        let line: String = cells.map(|cell| format!("  {cell:0$}", width.max(6))).collect();
        format!("{}\n", line.trim_end())
    };
    (0..panels[0].lines().count()).map(line).collect()
}

/// The kinds that two diagrams have in different numbers, as in `1 A and 3 B`.
pub(super) fn miscount(before: &Burrow, after: &Burrow) -> Option<String> {
    let count =
        |burrow: &Burrow, kind| places(burrow).filter(|&at| burrow.get(at) == Some(kind)).count();
    let wrong = Kind::ALL.into_iter().filter(|&kind| count(before, kind) != count(after, kind));
    let wrong: Vec<_> =
        wrong.map(|kind| format!("{} {}", count(after, kind), kind.letter())).collect();
    (!wrong.is_empty()).then(|| wrong.join(" and "))
}

/// A rule that is broken in whatever order several amphipods moved: who breaks it, and where.
fn certain_breach(before: &Burrow, after: &Burrow) -> Option<(Kind, Cause, Marks)> {
    let shape = before.shape();
    let (mut arrivals, mut departures) = (Vec::new(), Vec::new());
    for room in 0..shape.rooms() {
        let (old, new) = (stack(before, room), stack(after, room));
        departures.extend(old[staying(&old, &new)..].iter().map(|&(kind, _)| kind));
        arrivals.extend_from_slice(&new[staying(&old, &new)..]);
    }
    let hallway = || (0..shape.hallway()).map(|cell| Place::Hallway { cell });
    let changed = hallway().filter(|&at| before.get(at) != after.get(at));
    arrivals.extend(changed.clone().filter_map(|at| Some((after.get(at)?, at))));
    arrivals.into_iter().find_map(|(kind, to)| {
        let marks = Marks { to: Some(to), ..Marks::default() };
        if matches!(to, Place::Hallway { .. }) && !departures.contains(&kind) {
            let from = changed.clone().find(|&at| before.get(at) == Some(kind));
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
    let (before, found) = (before.to_string(), after.to_string());
    Fault {
        move_number,
        line: diagram.line,
        cause,
        message: format!("move {move_number} is illegal: {words}."),
        drawing: side_by_side(&[("before", &before), ("yours", &found)]),
        before,
        found,
        expected: None,
        better: None,
        marks,
    }
}

fn breach_words(after: &Burrow, kind: Kind, cause: Cause, marks: Marks) -> String {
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

/// A legal move after which the least total is `then`, or no way is left.
pub(super) fn wasteful(
    (move_number, line): (usize, usize),
    before: &Burrow,
    theirs: &Step,
    then: Option<u64>,
    better: Option<Step>,
) -> Fault {
    let outcome = match then {
        Some(total) => format!("After it the least is {total}"),
        None => "After it no sequence of moves brings everyone home".into(),
    };
    let advice = match &better {
        Some(better) => format!("A better move, which keeps the best in reach, is {better}"),
        None => "Everybody was home already".into(),
    };
    let (before, expected) = (before.to_string(), better.as_ref().map(|step| step.diagram.clone()));
    let mut diagrams = vec![("before", &*before), ("yours", &theirs.diagram)];
    diagrams.extend(expected.as_deref().map(|diagram| ("better", diagram)));
    Fault {
        move_number,
        line,
        cause: Cause::GivesUpBest,
        message: format!(
            "move {move_number} is the first that gives up the best: {theirs}. {outcome}. {advice}."
        ),
        drawing: side_by_side(&diagrams),
        before,
        found: theirs.diagram.clone(),
        expected,
        better,
        marks: Marks::default(),
    }
}
