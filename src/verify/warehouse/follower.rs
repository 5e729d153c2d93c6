//! Following the boards of one part through the right game.
//!
//! Each board is looked for from the last right one on, and is paired with the first move that gives
//! it. So boards may be left out or repeated at will, and a right trace is always followed to its end.

use super::boards::Drawn;
use super::pace::{Differing, PLACES, Pace};
use super::right::Right;
use crate::explain::closeup::Spot;
use crate::warehouse::{Board, Moves};

/// A right board of the trace, or the start while there is none.
#[derive(Clone, Copy, Default)]
pub(super) struct Reached {
    /// The first move after which it is right.
    pub moves: usize,
    /// The next move that changes it, if any does.
    pub next_change: Option<usize>,
    /// The line where it last comes.
    pub line: Option<usize>,
    /// The different right boards up to it, without the start.
    pub changes: usize,
}

pub(super) struct Follower<'a> {
    start: &'a Board,
    pub moves: &'a Moves,
    /// The game at `reached.next_change`.
    right: Right<'a>,
    /// The picture of `reached`.
    picture: Vec<u8>,
    /// What a second run opens with: the start, or the first board of this one.
    openings: Vec<Vec<u8>>,
    pub has_robot: bool,
    pub boards: usize,
    /// The boards of earlier runs, which had a right board for each move.
    pub earlier_boards: usize,
    pub paces: [Pace; PLACES.len()],
    /// The last right board.
    pub reached: Reached,
    /// The moves up to the first right board after which a change was left out.
    pub before_gap: Option<usize>,
    /// The board after `reached`, if it is right after no later move.
    pub wrong: Option<Drawn>,
    robot: Option<Spot>,
    /// How often the trace's robot moved, or `None` if it ever went more than one cell at once.
    pub robot_steps: Option<usize>,
}

impl<'a> Follower<'a> {
    pub fn new(start: &'a Board, moves: &'a Moves, has_robot: bool) -> Self {
        let mut right = Right::new(start, moves, has_robot);
        let picture = right.picture.clone();
        let next_change = right.next_change(None).then_some(right.played);
        Self {
            start,
            moves,
            right,
            openings: vec![picture.clone()],
            picture,
            has_robot,
            boards: 0,
            earlier_boards: 0,
            paces: Default::default(),
            reached: Reached { next_change, ..Reached::default() },
            before_gap: None,
            wrong: None,
            robot: Some(start.robot()),
            robot_steps: has_robot.then_some(0),
        }
    }

    pub fn robot_of(&self, drawn: &Drawn) -> Option<Spot> {
        let (at, stride) = (memchr::memchr(b'@', &drawn.picture)?, self.start.width() + 1);
        Some((at / stride, at % stride))
    }

    /// Takes the trace's next board.
    pub fn take(&mut self, mut drawn: Drawn) {
        let (robot, all) = (self.robot_of(&drawn), self.moves.len());
        if !self.has_robot && robot.is_some() {
            drawn.picture.iter_mut().filter(|cell| **cell == b'@').for_each(|cell| *cell = b'.');
        }
        for (pace, place) in self.paces.iter_mut().zip(PLACES).filter(|_| self.boards > 0) {
            pace.has_ended |= place(self.boards) > all && self.openings.contains(&drawn.picture);
        }
        if self.paces.iter().any(|pace| pace.has_ended && pace.differing.is_none()) {
            let earlier_boards = self.earlier_boards + self.boards;
            *self = Self { earlier_boards, ..Self::new(self.start, self.moves, self.has_robot) };
        }
        self.openings.extend((self.boards == 0).then(|| drawn.picture.clone()));

        let step = std::mem::replace(&mut self.robot, robot).zip(robot);
        let cells = step.map_or(0, |(from, to)| from.0.abs_diff(to.0) + from.1.abs_diff(to.1));
        self.robot_steps = self.robot_steps.filter(|_| cells <= 1).map(|steps| steps + cells);
        let changes = self.reached.changes;
        if self.wrong.is_none() {
            self.pair(&drawn);
        }
        let places = self.reached.moves..self.reached.next_change.unwrap_or(usize::MAX);
        for (pace, place) in self.paces.iter_mut().zip(PLACES).filter(|it| !it.0.has_ended) {
            let place = place(self.boards);
            if let Some(step) = step.filter(|_| cells > 0 && self.boards > 0) {
                let has_move = (pace.last_place + 1..=all).contains(&place);
                pace.step(step, has_move.then(|| self.moves.at(place - 1)));
            }
            if pace.differing.is_none() && (self.wrong.is_some() || !places.contains(&place)) {
                pace.differing = Some(Differing { drawn: drawn.clone(), place, changes });
            }
            pace.last_place = place;
        }
        self.boards += 1;
    }

    fn pair(&mut self, drawn: &Drawn) {
        let last = self.reached;
        if drawn.picture == self.picture {
            self.reached.line = Some(drawn.line);
            return;
        }
        let mut target = self.right.target(&drawn.picture);
        while target.distance > 0 && self.right.next_change(Some(&mut target)) {}
        if target.distance > 0 {
            self.wrong = Some(drawn.clone());
            return;
        }
        if last.next_change != Some(self.right.played) {
            self.before_gap.get_or_insert(last.moves);
        }
        self.reached = Reached {
            moves: self.right.played,
            next_change: self.right.next_change(None).then_some(self.right.played),
            line: Some(drawn.line),
            changes: last.changes + 1,
        };
        self.picture.clone_from(&drawn.picture);
    }

    /// Whether the trace ends on the game's last board. That may have been an earlier one too.
    pub fn reaches_end(&mut self) -> bool {
        while self.right.next_change(None) {}
        self.wrong.is_none() && self.picture == self.right.picture
    }
}
