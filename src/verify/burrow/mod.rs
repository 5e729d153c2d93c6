//! Checking a burrow's trace: that each move is legal, and then that none is wasteful.

mod diagrams;
mod fault;
mod played;
mod walk;
mod way;

use self::diagrams::Diagram;
pub(super) use self::diagrams::first_diagram;
use self::played::Played;
use self::walk::Walk;
use super::lines::{TraceLines, error_at};
use super::words::plural;
use super::{Game, Note, Verdict};
use crate::burrow::Burrow;
use crate::{Answer, Error, ErrorKind, Part};

/// The most games of one part in a trace. Each takes several searches.
const MOST_GAMES: usize = 100;

pub(super) fn check(input: &Burrow, lines: &mut TraceLines) -> Result<Vec<Game>, Error> {
    let starts = Part::BOTH.into_iter().filter_map(|part| Some((part, input.for_part(part)?)));
    let mut parts: Vec<_> = starts.map(|(part, start)| (part, start, Vec::new())).collect();
    let depths: Vec<_> = parts.iter().map(|(_, start, _)| start.depth().to_string()).collect();
    let damage = diagrams::read(lines, input.shape(), |diagram| {
        let depth = diagram.burrow.depth();
        let Some((.., diagrams)) = parts.iter_mut().find(|(_, start, _)| start.depth() == depth)
        else {
            let message = format!(
                "the diagram has {}; expected {}",
                plural(depth, "room row"),
                depths.join(" or ")
            );
            return Err(error_at(diagram.line, ErrorKind::CutShort, message));
        };
        diagrams.push(diagram);
        Ok(())
    });

    let any_diagram = parts.iter().any(|(.., diagrams)| !diagrams.is_empty());
    let mut games = Vec::new();
    for (part, start, diagrams) in parts {
        games.extend(games_of(part, &start, diagrams)?);
    }
    if games.iter().all(|game| game.verdict != Verdict::Illegal) {
        damage?;
    }
    let message = match any_diagram {
        _ if !games.is_empty() => return Ok(games),
        true => "the trace has only the start; expected a diagram after each move",
        false => "the trace has no diagram of this burrow; expected one after each move",
    };
    Err(Error::new(ErrorKind::NotAPuzzle, message))
}

/// Judges the diagrams of one part. Each time that the start comes again, another game begins.
fn games_of(part: Part, start: &Burrow, mut diagrams: Vec<Diagram>) -> Result<Vec<Game>, Error> {
    let backwards = matches!(&diagrams[..], [first, .., last]
        if first.burrow.is_sorted() && last.burrow == *start && !start.is_sorted());
    if backwards {
        diagrams.reverse();
    }
    let games = diagrams.chunk_by(|_, next| next.burrow != *start || start.is_sorted());
    let games: Vec<_> = games
        .filter(|game| start.is_sorted() || game.iter().any(|it| it.burrow != *start))
        .collect();
    if let Some(game) = games.get(MOST_GAMES) {
        let message = format!("the trace has more than the limit of {MOST_GAMES} games of {part}");
        return Err(error_at(game[0].line, ErrorKind::TooLarge, message));
    }
    let notes = Vec::from_iter(backwards.then_some(Note::Backwards));
    games.into_iter().map(|diagrams| judge(part, start, diagrams, notes.clone())).collect()
}

/// The diagrams where somebody stops, if all of them go one cell at a time.
fn stops_only<'a>(start: &Burrow, diagrams: &[&'a Diagram]) -> Option<Vec<&'a Diagram>> {
    let steps =
        |from: &Burrow, to: &Burrow| Some(Walk::between(from, to)?.path(from.shape()).len());
    let (mut stops, mut walked) = (Vec::<&Diagram>::new(), 0);
    for &diagram in diagrams {
        let mut earlier = stops.iter().rev().map(|stop| &stop.burrow).chain([start]);
        steps(earlier.next()?, &diagram.burrow).filter(|&steps| steps == 1)?;
        if earlier.next().and_then(|from| steps(from, &diagram.burrow)) == Some(walked + 1) {
            stops.pop();
        } else {
            walked = 0;
        }
        stops.push(diagram);
        walked += 1;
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
            let is_a_start =
                diagram.burrow.hallway.iter().all(Option::is_none) && !diagram.burrow.is_sorted();
            if is_a_start
                && diagram.line == all[0].line
                && Walk::between(start, &diagram.burrow).is_none()
            {
                let message = "the first diagram is the start of another burrow than the input's";
                return Err(error_at(diagram.line, ErrorKind::SecondPuzzle, message));
            }
            illegal = Some(fault::illegal(position, diagram, first));
            break;
        };
        if walks.len() > 1 {
            notes.push(Note::FilledIn { line: diagram.line, first, last: first + walks.len() - 1 });
        }
        walks.into_iter().for_each(|walk| played.make(walk, diagram.line));
    }

    let least = played.reach(0)?;
    let finished = illegal.is_none() && played.position().is_sorted();
    let (verdict, fault) = match illegal {
        Some(fault) => (Verdict::Illegal, Some(fault)),
        None => match least.map(|least| played.first_waste(least)).transpose()?.flatten() {
            Some(fault) => (Verdict::Dearer, Some(fault)),
            None if finished => (Verdict::Right, None),
            None => (Verdict::Unfinished, None),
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
        route: Some(played.route),
        fault,
        notes,
    })
}
