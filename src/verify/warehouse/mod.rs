//! Checking a warehouse's trace.
//!
//! Captions are anybody's words, so they cannot say which move a board belongs to, and the first
//! board cannot either: a first move into a wall looks just like the start. So the trace is read at
//! every [`Pace`] at once, and the reading that explains it best gives the verdict.

mod boards;
mod fault;
mod reading;

use std::cmp::Reverse;
use std::rc::Rc;

use self::boards::Drawn;
use self::reading::{Pace, Reading, Seen};
use super::lines::TraceLines;
use super::words::plural;
use super::{Game, Note, Verdict};
use crate::explain::Replay;
use crate::explain::closeup;
use crate::warehouse::{Board, Moves, Warehouse};
use crate::{Answer, Error, ErrorKind, Part};

pub(super) fn check(warehouse: &Warehouse, lines: &mut TraceLines) -> Result<Vec<Game>, Error> {
    let replays: Vec<_> = Part::BOTH
        .into_iter()
        .filter_map(|part| Some((part, Replay::new(warehouse, part)?)))
        .collect();
    let starts: Vec<_> = replays.iter().map(|(_, replay)| replay.position()).collect();
    let mut followers: Vec<Option<Follower>> = starts.iter().map(|_| None).collect();
    let damage = loop {
        match boards::next(lines, &starts) {
            Ok(Some(drawn)) => {
                let (follower, start) = (&mut followers[drawn.start], starts[drawn.start]);
                *follower = Some(Follower::take(follower.take(), drawn, start, warehouse.moves()));
            }
            ended => break ended.err(),
        }
    };
    let mut games: Vec<_> = followers
        .into_iter()
        .zip(&replays)
        .filter_map(|(follower, (part, start))| {
            Some(follower?.game(*part, start, warehouse.moves()))
        })
        .collect();

    // A solver of one part often prints the other's start as well.
    if games.iter().any(|game| game.boards > 2) {
        games.retain(|game| game.boards > 2 || game.moves > 0 || game.fault.is_some());
    }
    match damage {
        Some(error) if games.iter().all(|game| game.fault.is_none()) => Err(error),
        _ if games.is_empty() => {
            let widths: Vec<_> = starts.iter().map(|start| start.width().to_string()).collect();
            let message = format!(
                "the trace has no board of this input; expected {} of {} cells, such as `#.@O.#`",
                plural(starts[0].height(), "row"),
                widths.join(" or ")
            );
            Err(Error::new(ErrorKind::NotAPuzzle, message))
        }
        _ => Ok(games),
    }
}

/// The boards of one part so far, at every pace.
struct Follower {
    readings: [Reading; 4],
    boards: usize,
    last: Rc<Seen>,
}

impl Follower {
    /// Adds a board to those so far, if there are any.
    fn take(so_far: Option<Self>, drawn: Drawn, start: &Board, moves: &Moves) -> Self {
        let blind =
            so_far.as_ref().map_or_else(|| !drawn.picture.contains(&b'@'), |it| it.last.blind);
        let last = Rc::new(Seen::new(drawn, start.width(), blind));
        let (mut readings, boards) = match so_far {
            Some(Self { mut readings, boards, last: earlier }) => {
                for strict in &mut readings[..2] {
                    strict.watch_robot(&earlier, &last, boards, moves);
                }
                (readings, boards)
            }
            None => (Pace::ALL.map(|pace| Reading::new(pace, start)), 0),
        };
        for reading in &mut readings {
            reading.take(&last, moves);
        }
        Self { readings, boards: boards + 1, last }
    }

    /// The reading that explains the trace best. A looser one must earn its place, since it would
    /// excuse a solver that wrongly stands still.
    fn best_reading(&self, moves: usize) -> &Reading {
        let [without_start, with_start, changes, sometimes] = &self.readings;
        let merit = |reading: &Reading| {
            // The right number of boards, or a robot that keeps in step, outweighs one board that
            // fits by chance, but not two.
            let counted = reading.expects(self.boards, moves);
            let trusted = counted && (reading.agreed > 0 || reading.pace == Pace::AfterEachMove);
            let distance = reading
                .misfit
                .as_ref()
                .map(|seen| closeup::differences(&reading.board.to_string(), &seen.text()).count());
            let weight =
                2 * reading.agreed + 3 * (usize::from(trusted) + usize::from(reading.keeps_step()));
            (reading.is_complete(moves), weight, counted, Reverse(distance))
        };
        let strict =
            if merit(with_start) > merit(without_start) { with_start } else { without_start };
        if strict.is_complete(moves) || strict.expects(self.boards, moves) {
            return strict;
        }
        let drifts = strict.out_of_step > 2 && changes.reached == strict.reached;
        let further = strict.misfit.is_some() && (changes.reached > strict.reached || drifts);
        let close = if changes.is_complete(moves) || further { changes } else { strict };
        let Some(misfit) = &close.misfit else { return close };

        // No one move, however wrong, takes the robot to another row and another column.
        let (row, column) = close.board.robot();
        let leaps = misfit
            .robot
            .is_some_and(|robot| robot.0.abs_diff(row).min(robot.1.abs_diff(column)) > 1);
        let explains = sometimes.is_complete(moves) || sometimes.agreed > close.agreed + 3 || leaps;
        let is_sparse = self.boards <= moves / 2 + 1 && !strict.keeps_step();
        if is_sparse && explains { sometimes } else { close }
    }

    fn game(mut self, part: Part, start: &Replay, moves: &Moves) -> Game {
        let mut end = start.clone();
        end.advance_to(usize::MAX);
        for reading in &mut self.readings {
            reading.finish(moves, &self.last, end.position());
        }
        let reading = self.best_reading(moves.len());
        let mut replay = start.clone();
        replay.advance_to(reading.reached);
        let fault =
            reading.misfit.as_ref().map(|seen| fault::describe(reading, seen, replay.clone()));
        let finished = reading.reached == moves.len();
        let notes = [
            self.last.blind.then_some(Note::NoRobot),
            (reading.pace == Pace::AtEachChange).then_some(Note::OnlyChanges),
            (reading.pace == Pace::Sometimes).then_some(Note::BoardsLeftOut),
        ];
        Game {
            part,
            verdict: match fault {
                Some(_) => Verdict::Differs,
                None if finished => Verdict::Right,
                None => Verdict::Unfinished,
            },
            boards: self.boards,
            moves: reading.reached,
            total: replay.score(),
            finished,
            moves_in_input: moves.len(),
            answer: Answer::Value(end.score()),
            route: None,
            fault,
            notes: notes.into_iter().flatten().collect(),
        }
    }
}
