//! Finding the start of the game in a file that is its own input.

use super::attempts::Nearness::{Never, OneWalk, Perhaps};
use super::attempts::{is_a_start, nearness};
use super::diagrams::{Found, drawing, is_wall, unspaced, walled};
use crate::burrow::{Burrow, Shape};
use crate::text::{self, LineReader, Lines};
use crate::{Part, limits};

/// The first diagram that a move is made from, if it is a valid input by itself.
pub(crate) fn start_of_game(mut bytes: &[u8]) -> Option<Burrow> {
    let text = text::decode(bytes).ok().filter(|text| text.contains(['A', 'a']))?;
    let lines = || Lines::new(&text).filter(|line| !line.is_blank()).map(|line| line.text);
    let shapes = lines().zip(lines().skip(1)).filter_map(|(above, below)| shape(above, below));
    let shape = shapes.min_by_key(|&(_, is_empty)| is_empty).map_or(Shape::STANDARD, |it| it.0);
    let (mut found, depths) = (Found::default(), Vec::from_iter(1..=limits::BURROW_DEPTH));
    // The same error comes again when the file is read as a trace.
    let _ = found.read(&mut LineReader::new(&mut bytes), shape, &depths);
    // One diagram alone is an input, and needs its walls.
    if found.diagrams.len() < 2 && lines().filter(|line| is_wall(&drawing(line))).count() < 2 {
        return None;
    }

    let is_valid = |burrow: &&Burrow| burrow.to_string().parse::<Burrow>().is_ok();
    let mut later = found.diagrams.iter().map(|diagram| &diagram.burrow).filter(is_valid);
    // After a diagram that is not read, one with somebody in the hallway is no start.
    let first = found.diagrams.first().filter(|it| !it.follows_gap).map(|it| &it.burrow);
    let start = first.filter(|it| is_valid(it) && !it.is_sorted());
    let mut last = start.or_else(|| later.find(|it| is_a_start(it))).or(first.filter(is_valid))?;
    let mut starts = vec![last];
    while let Some(next) = later.next() {
        let near = |start: &&Burrow| {
            let mut parts = Part::BOTH.into_iter().filter_map(|part| start.for_part(part));
            parts.find(|it| it.depth() == next.depth()).map_or(Never, |it| nearness(&it, next))
        };
        match near(starts.last()?) {
            // A game that leaves the goal runs backwards.
            _ if last.is_sorted() && near(&last) == OneWalk => {
                return later.find(|it| is_a_start(it)).or(starts.pop()).cloned();
            }
            Never | OneWalk if is_a_start(next) || next == starts[0] => starts.push(next),
            Never | Perhaps if next.is_sorted() => {}
            _ => return starts.into_iter().max_by_key(near).cloned(),
        }
        last = next;
    }
    Some(starts[0].clone())
}

/// The shape that a hallway and the room row under it show, and whether the hallway is empty.
fn shape(hallway: &str, rooms: &str) -> Option<(Shape, bool)> {
    let styles: [fn(&str) -> String; 3] =
        [drawing, |line| walled(line).into(), |line| walled(&unspaced(line)).into()];
    styles.into_iter().find_map(|style| {
        let [hallway, rooms] = [hallway, rooms].map(|line| Vec::from_iter(style(line).chars()));
        let [_, cells @ .., _] = &hallway[..] else { return None };
        let doors = (0..cells.len()).filter(|cell| rooms.get(cell + 1) != Some(&'#'));
        let shape = Shape::new(cells.len(), &Vec::from_iter(doors)).ok()?;
        let is_empty = !cells.iter().any(char::is_ascii_alphabetic);
        (hallway.len() == rooms.len() && !cells.contains(&'#')).then_some((shape, is_empty))
    })
}
