//! Checking a burrow's trace: that each move is legal, and then that none is wasteful.

mod attempts;
mod diagrams;
mod fault;
mod hand_game;
mod hint;
mod played;
mod start;
mod walk;
mod way;

use self::attempts::{Series, is_a_start};
use self::diagrams::{Diagram, Found};
pub use self::hand_game::HandGame;
pub use self::hint::{Hint, Prospect};
pub(super) use self::played::Played;
pub(super) use self::start::start_of_game;
use self::walk::{Walk, miscount};
use super::{Game, Note, Verdict};
use crate::burrow::Burrow;
use crate::text::LineReader;
use crate::{Answer, Error, ErrorKind, Part};

/// The most attempts at one part in a trace. Each takes several searches.
const MOST: usize = 100;

pub(super) fn check(
    input: &Burrow,
    lines: &mut LineReader,
) -> Result<(Vec<Game>, Vec<Note>), Error> {
    let starts = Part::BOTH.into_iter().filter_map(|part| Some((part, input.for_part(part)?)));
    let depths = Vec::from_iter(starts.clone().map(|(_, start)| start.depth()));
    let mut found = Found::default();
    let read = found.read(lines, input.shape(), &depths);
    let what = found.diagrams.first().map_or("has no diagram of this burrow", |_| "shows no move");

    let mut games = Vec::new();
    for (part, start) in starts {
        let diagrams = found.diagrams.extract_if(.., |it| it.burrow.depth() == start.depth());
        let all = Series::all(&start, diagrams.collect());
        let mut attempts = Vec::from_iter(all[0].attempts().map(|run| (&all[0], run)));
        for other in &all[1..] {
            let (line, runs) = (other.diagrams[0].line, Vec::from_iter(other.attempts()));
            let message = "the diagram is the start of another burrow than the input's";
            found.refusal.get_or_insert(Error::on_line(line, ErrorKind::SecondPuzzle, message));
            let is_valid = is_a_start(&other.start) && miscount(&start, &other.start).is_none();
            if runs.is_empty() || attempts.first().is_some_and(|(_, own)| line < own[0].line) {
                found.others.extend(other.diagrams.iter().map(|diagram| diagram.line));
            } else if is_valid && !attempts.is_empty() {
                attempts.extend(runs.into_iter().map(|run| (other, run)));
            } else {
                // This may be the input's game, wrongly copied or unfolded.
                found.unread.count(line, other.diagrams.len() * (start.depth() + 1));
            }
        }
        if let Some((_, run)) = attempts.get(MOST) {
            let message = format!("the trace has more than the limit of {MOST} games of {part}");
            return Err(Error::on_line(run[0].line, ErrorKind::TooLarge, message));
        }
        for (series, diagrams) in attempts {
            games.push(judge(part, series, diagrams)?);
        }
    }
    if games.iter().all(|game| game.verdict != Verdict::Illegal) {
        read?;
    }
    if games.is_empty() {
        let message = format!(
            "the trace {what}; expected a diagram with its walls after each move, since moves \
             written as words, spreadsheets and diagrams with no walls are not read"
        );
        return Err(found.refusal.unwrap_or(Error::new(ErrorKind::NotAPuzzle, message)));
    }
    let diagrams = found.others.len();
    let other = found.others.into_iter().min().map(|line| Note::OtherBurrow { line, diagrams });
    Ok((games, other.into_iter().chain(found.unread.note()).collect()))
}

/// The diagrams where somebody stops, if all of them go one cell at a time.
fn stops_only<'a>(start: &Burrow, diagrams: &[&'a Diagram]) -> Option<Vec<&'a Diagram>> {
    let length = |walk: Walk| walk.path(start.shape()).len();
    let (mut stops, mut walk) = (Vec::<&Diagram>::new(), None::<Walk>);
    for &diagram in diagrams {
        let before = stops.last().map_or(start, |stop| &stop.burrow);
        let step = Walk::between(before, &diagram.burrow).filter(|&step| length(step) == 1);
        if step.is_none() && !diagram.follows_gap {
            return None;
        }
        // A walk goes on if the one who has just arrived steps further from where it began.
        let longer = walk.zip(step).and_then(|(walk, step)| {
            let longer = Walk { to: step.to, ..walk };
            (walk.to == step.from && length(longer) > length(walk)).then_some(longer)
        });
        // On either side of a diagram that was not read, nobody is known to stop.
        if longer.is_some() || step.is_none() || walk.is_none() {
            stops.pop();
        }
        stops.push(diagram);
        walk = longer.or(step);
    }
    (stops.len() < diagrams.len()).then_some(stops)
}

fn judge(part: Part, series: &Series, all: &[Diagram]) -> Result<Game, Error> {
    let (start, mut notes) = (&series.start, series.notes.clone());
    let mut diagrams: Vec<_> = all.iter().skip_while(|diagram| diagram.burrow == *start).collect();
    diagrams.dedup_by_key(|diagram| diagram.burrow.clone());
    if let Some(stops) = stops_only(start, &diagrams) {
        diagrams = stops;
        notes.push(Note::StepsJoined);
    }
    let (mut played, mut illegal) = (Played::new(start), None);
    for diagram in diagrams {
        let (position, first) = (played.position(), played.route.steps.len() + 1);
        let Some(walks) = way::cheapest(position, &diagram.burrow)? else {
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
        played: Some(played),
        fault,
        gave_up,
        notes,
    })
}
