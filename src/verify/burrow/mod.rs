//! Checking a burrow's trace: that each move is legal, and then that none is wasteful.

mod attempts;
mod diagrams;
mod fault;
mod hand_game;
mod hint;
mod played;
mod walk;
mod way;

use self::attempts::Attempt;
pub(super) use self::diagrams::first_diagram;
use self::diagrams::{Diagram, PassedOver};
pub use self::hand_game::HandGame;
pub use self::hint::{Hint, Prospect};
pub(super) use self::played::Played;
use self::walk::Walk;
use super::unread::Unread;
use super::{Game, Note, Verdict};
use crate::burrow::Burrow;
use crate::text::{LineReader, plural};
use crate::{Answer, Error, ErrorKind, Part};

pub(super) fn check(
    input: &Burrow,
    lines: &mut LineReader,
) -> Result<(Vec<Game>, Vec<Note>), Error> {
    let starts = Part::BOTH.into_iter().filter_map(|part| Some((part, input.for_part(part)?)));
    let mut parts: Vec<_> = starts.map(|(part, start)| (part, start, Vec::new())).collect();
    let depths: Vec<_> = parts.iter().map(|(_, start, _)| start.depth().to_string()).collect();
    let wrong_depth = |diagram: &Diagram| {
        let found = plural(diagram.burrow.depth(), "room row");
        let message = format!("the diagram has {found}; expected {}", depths.join(" or "));
        Error::on_line(diagram.line, ErrorKind::CutShort, message)
    };
    let mut passed = PassedOver { others: Vec::new(), unread: Unread::new(2) };
    let mut others = Vec::new();
    let damage = diagrams::read(lines, input.shape(), &mut passed, |diagram| {
        let is_first = parts.iter().all(|(.., diagrams)| diagrams.is_empty());
        match parts.iter_mut().find(|(_, start, _)| start.depth() == diagram.burrow.depth()) {
            Some((.., diagrams)) => diagrams.push(diagram),
            None if is_first => others.push(diagram),
            None => return Err(wrong_depth(&diagram)),
        }
        Ok(())
    });
    let mut refusal = others.first().map(wrong_depth);

    let (mut games, mut first_line) = (Vec::new(), usize::MAX);
    for (part, start, diagrams) in &mut parts {
        let notes = Vec::from_iter(attempts::put_in_order(start, diagrams));
        for attempt in attempts::split(*part, start, diagrams)? {
            match attempt {
                Attempt::Game(diagrams) => {
                    first_line =
                        first_line.min(diagrams[0].line).min(diagrams[diagrams.len() - 1].line);
                    games.push(judge(*part, start, diagrams, notes.clone())?);
                }
                Attempt::OtherBurrow(diagrams) => {
                    let message =
                        "the first diagram is the start of another burrow than the input's";
                    refusal.get_or_insert(Error::on_line(
                        diagrams[0].line,
                        ErrorKind::SecondPuzzle,
                        message,
                    ));
                    others.extend_from_slice(diagrams);
                }
            }
        }
    }
    if let Err(error) = damage {
        if games.iter().all(|game| game.verdict != Verdict::Illegal) {
            return Err(error);
        }
        diagrams::skip_rest(lines, &mut passed.unread);
    }
    if games.is_empty() {
        let has_diagram = parts.iter().any(|(.., diagrams)| !diagrams.is_empty());
        let found = if has_diagram { "shows no move" } else { "has no diagram of this burrow" };
        let message = format!(
            "the trace {found}; expected a diagram with its walls after each move, since moves \
             written as words, spreadsheets and diagrams with no walls are not read"
        );
        return Err(refusal.unwrap_or(Error::new(ErrorKind::NotAPuzzle, message)));
    }
    // After the game has begun, another burrow may well be this one, wrongly copied or unfolded.
    for Diagram { line, burrow } in others {
        match line < first_line {
            true => passed.others.push(line),
            false => passed.unread.count(line, burrow.depth() + 1),
        }
    }
    let diagrams = passed.others.len();
    let other = passed.others.into_iter().min().map(|line| Note::OtherBurrow { line, diagrams });
    Ok((games, other.into_iter().chain(passed.unread.note()).collect()))
}

/// The diagrams where somebody stops, if all of them go one cell at a time.
fn stops_only<'a>(start: &Burrow, diagrams: &[&'a Diagram]) -> Option<Vec<&'a Diagram>> {
    let length = |walk: Walk| walk.path(start.shape()).len();
    let (mut stops, mut walk) = (Vec::<&Diagram>::new(), None::<Walk>);
    for &diagram in diagrams {
        let before = stops.last().map_or(start, |stop| &stop.burrow);
        let step = Walk::between(before, &diagram.burrow).filter(|&step| length(step) == 1)?;
        // A walk goes on if the one who has just arrived steps further from where it began.
        let longer = walk.filter(|walk| walk.to == step.from).and_then(|walk| {
            Some(Walk { to: step.to, ..walk }).filter(|&longer| length(longer) > length(walk))
        });
        if longer.is_some() {
            stops.pop();
        }
        stops.push(diagram);
        walk = longer.or(Some(step));
    }
    (stops.len() < diagrams.len()).then_some(stops)
}

fn judge(part: Part, start: &Burrow, all: &[Diagram], mut notes: Vec<Note>) -> Result<Game, Error> {
    let mut diagrams: Vec<_> = all.iter().skip_while(|diagram| diagram.burrow == *start).collect();
    diagrams.dedup_by_key(|diagram| diagram.burrow.clone());
    if let Some(stops) = stops_only(start, &diagrams) {
        diagrams = stops;
        notes.push(Note::StepsJoined);
    }
    let mut played = Played::new(start);
    let mut illegal = None;
    for diagram in diagrams {
        let (position, first) = (played.position(), played.route.steps.len() + 1);
        let way = match fault::miscount(position, &diagram.burrow) {
            Some(_) => None,
            None => way::cheapest(position, &diagram.burrow)?,
        };
        let Some(walks) = way else {
            illegal = Some(fault::illegal(position, diagram, first));
            break;
        };
        if walks.len() > 1 {
            notes.push(Note::FilledIn { line: diagram.line, first, last: first + walks.len() - 1 });
        }
        played.make(&walks, diagram.line);
    }

    let least = played.reach(0)?;
    let finished = illegal.is_none() && played.position().is_sorted();
    let waste = least.map_or(Ok(None), |least| played.first_waste(least));
    let (verdict, fault, gave_up) = match (illegal, waste) {
        // A search that is too large does not hide an illegal move.
        (Some(fault), waste) => (Verdict::Illegal, Some(fault), waste.unwrap_or_default()),
        (None, waste) => match waste? {
            Some(fault) => (Verdict::Dearer, Some(fault), None),
            None if finished => (Verdict::Right, None, None),
            None => (Verdict::Unfinished, None, None),
        },
    };
    Ok(Game {
        part,
        verdict,
        boards: all.len(),
        moves: played.route.steps.len(),
        total: played.route.energy,
        finished,
        moves_in_input: 0,
        answer: least.map_or(Answer::Unsolvable, Answer::Value),
        route: Some(played.route.clone()),
        played: Some(played),
        fault,
        gave_up,
        notes,
    })
}
