//! Checking a warehouse's trace.
//!
//! A trace is right if its boards are right boards, in order, whichever were left out or repeated,
//! and it reaches the last. Captions are anybody's words, so they play no part in that.

mod blame;
mod boards;
mod fault;
mod follower;
mod pace;
mod right;
mod row;

use self::boards::Boards;
use self::follower::Follower;
use super::{Game, Note, Verdict};
use crate::explain::Replay;
use crate::text::{LineReader, plural};
use crate::warehouse::Warehouse;
use crate::{Answer, Error, ErrorKind, Part};

pub(super) fn check(
    warehouse: &Warehouse,
    lines: &mut LineReader,
) -> Result<(Vec<Game>, Vec<Note>), Error> {
    let moves = warehouse.moves();
    let replay = |part| Some((part, Replay::new(warehouse, part)?));
    let replays = Vec::from_iter(Part::BOTH.into_iter().filter_map(replay));
    let starts: Vec<_> = replays.iter().map(|(_, replay)| replay.position()).collect();
    let mut followers: Vec<Option<Follower>> = starts.iter().map(|_| None).collect();
    let mut boards = Boards::new(&starts);
    let unreadable = loop {
        match boards.next(lines) {
            Ok(Some((index, drawn))) => {
                let new = || Follower::new(starts[index], moves, drawn.picture.contains(&b'@'));
                followers[index].get_or_insert_with(new).take(drawn);
            }
            ended => break ended.err(),
        }
    };
    let judge =
        |(follower, (part, start)): (Option<_>, &(_, _))| Some(game(follower?, *part, start));
    let mut games = Vec::from_iter(followers.into_iter().zip(&replays).filter_map(judge));

    // A solver of one part often prints the other's start as well.
    let is_played = |game: &Game| game.boards > 2 || game.moves > 0 || game.fault.is_some();
    if games.iter().any(is_played) {
        games.retain(is_played);
    }
    let is_right = games.iter().all(|game| game.verdict == Verdict::Right);
    if let Some((line, rows)) = boards.cut_off().filter(|_| is_right) {
        boards.unread.count(line, rows);
    }
    let unread = boards.unread.note();
    match unreadable.or(boards.damage) {
        Some(error) if games.iter().all(|game| game.fault.is_none()) => Err(error),
        _ if games.is_empty() => {
            let widths: Vec<_> = starts.iter().map(|start| start.width().to_string()).collect();
            let found = match unread {
                Some(Note::Unread { line, .. }) => {
                    let width = boards.other_width.map(|width| format!("is {width} cells wide"));
                    let how = width.as_deref().unwrap_or("is drawn in another way");
                    format!(", and the one at line {line} {how}")
                }
                _ => String::new(),
            };
            let message = format!(
                "the trace has no board of this input{found}; expected {} of {} cells, with the \
                 input's walls and characters, such as `#.@O.#`",
                plural(starts[0].height(), "row"),
                widths.join(" or ")
            );
            Err(Error::new(ErrorKind::NotAPuzzle, message))
        }
        _ => Ok((games, Vec::from_iter(unread))),
    }
}

fn game(mut trace: Follower, part: Part, start: &Replay) -> Game {
    let (reaches_end, reached, moves) = (trace.reaches_end(), trace.reached, trace.moves);
    let blame = if reaches_end { None } else { blame::blame(&trace, start) };
    let in_step = trace.paces.iter().rfind(|pace| pace.differing.is_none());
    let (verdict, agreed) = match &blame {
        None if reaches_end || trace.earlier_boards > 0 => (Verdict::Right, moves.len()),
        None => (Verdict::Unfinished, in_step.map_or(reached.moves, |pace| pace.last_place)),
        Some((blamed, _)) => (Verdict::Differs, moves.len().min(blamed.start().saturating_sub(1))),
    };
    let is_one_move = blame.as_ref().is_some_and(|(blamed, _)| blamed.start() == blamed.end());
    let is_sparse = trace.before_gap.is_some() || (reaches_end && reached.next_change.is_some());
    let printing = if is_sparse { Note::BoardsLeftOut } else { Note::OnlyChanges };
    let notes = [
        (!trace.has_robot).then_some(Note::NoRobot),
        (!is_one_move && (is_sparse || in_step.is_none())).then_some(printing),
    ];
    let mut replay = start.clone();
    replay.advance_to(agreed);
    let total = replay.score();
    replay.advance_to(usize::MAX);
    Game {
        part,
        verdict,
        boards: trace.earlier_boards + trace.boards,
        moves: agreed,
        total,
        finished: agreed == moves.len(),
        moves_in_input: moves.len(),
        answer: Answer::Value(replay.score()),
        played: None,
        fault: blame.map(|blame| fault::describe(blame, &trace, start)),
        gave_up: None,
        notes: notes.into_iter().flatten().collect(),
    }
}
