//! One way to pair a trace's boards with moves, followed until a board does not fit.

use std::cell::Cell;
use std::rc::Rc;

use super::boards::Drawn;
use crate::explain::closeup::Spot;
use crate::warehouse::{Board, Direction, Moves, Outcome};

/// When a solver prints a board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace {
    AfterEachMove,
    AtStartAndAfterEachMove,
    /// At least whenever the board changes. Many solvers leave their loop early at a wall, and some
    /// take a newline for a move that does nothing.
    AtEachChange,
    /// Now and then, or only at the end.
    Sometimes,
}

impl Pace {
    /// The two strict ones come first.
    pub const ALL: [Self; 4] =
        [Self::AfterEachMove, Self::AtStartAndAfterEachMove, Self::AtEachChange, Self::Sometimes];
}

/// The cell next to one. Off the top or the left, it is one that no board has.
pub(super) fn ahead((row, column): Spot, direction: Direction) -> Spot {
    match direction {
        Direction::Left => (row, column.wrapping_sub(1)),
        Direction::Right => (row, column + 1),
        Direction::Up => (row.wrapping_sub(1), column),
        Direction::Down => (row + 1, column),
    }
}

/// A drawn board, ready to be compared with many.
pub(super) struct Seen {
    pub drawn: Drawn,
    pub robot: Option<Spot>,
    /// Whether the trace leaves the robot out.
    pub blind: bool,
    width: usize,
    /// A number of moves after which this is known to be the right board. Readings share the work.
    right_after: Cell<Option<usize>>,
}

impl Seen {
    pub fn new(drawn: Drawn, width: usize, blind: bool) -> Self {
        let robot = memchr::memchr(b'@', &drawn.picture);
        Self {
            robot: robot.map(|at| (at / (width + 1), at % (width + 1))),
            drawn,
            blind,
            width,
            right_after: Cell::new(None),
        }
    }

    pub fn text(&self) -> String {
        let hidden = |cell: u8| self.blind && cell == b'@';
        self.drawn
            .picture
            .iter()
            .map(|&cell| if hidden(cell) { '.' } else { cell.into() })
            .collect()
    }

    fn differs_at(&self, board: &Board, (row, column): Spot) -> bool {
        let (found, right) =
            (self.drawn.picture[row * (self.width + 1) + column], board.cell(row, column));
        match found {
            b'@' if self.blind || self.robot == Some((row, column)) => right.symbol() != '.',
            _ => char::from(found) != right.symbol(),
        }
    }

    /// Whether this is a board. `suspect` is the cell that differed last time, and is tried first:
    /// a search through many boards then seldom reads one whole.
    pub fn is(&self, board: &Board, suspect: &mut Spot) -> bool {
        if (!self.blind && self.robot != Some(board.robot())) || self.differs_at(board, *suspect) {
            return false;
        }
        for row in 0..board.height() {
            if let Some(column) =
                (0..self.width).find(|&column| self.differs_at(board, (row, column)))
            {
                *suspect = (row, column);
                return false;
            }
        }
        true
    }
}

pub(super) struct Reading {
    pub pace: Pace,
    /// The right board after `played` moves.
    pub board: Board,
    pub played: usize,
    /// The boards that fitted, and the moves up to the last of them.
    pub agreed: usize,
    pub reached: usize,
    /// The first board that did not fit.
    pub misfit: Option<Rc<Seen>>,
    /// How often their robot went the way of the move that a board is paired with, and how often it
    /// went elsewhere. This tells whether the pairing is right even where the boxes are wrong.
    in_step: usize,
    pub out_of_step: usize,
}

impl Reading {
    pub fn new(pace: Pace, start: &Board) -> Self {
        Self {
            pace,
            board: start.clone(),
            played: 0,
            agreed: 0,
            reached: 0,
            misfit: None,
            in_step: 0,
            out_of_step: 0,
        }
    }

    fn step(&mut self, moves: &Moves) -> Option<Outcome> {
        let direction = moves.get(self.played)?;
        self.played += 1;
        Some(self.board.step(direction))
    }

    /// Plays up to the next move that shows on a board, and says whether there is one.
    fn step_to_change(&mut self, moves: &Moves, blind: bool) -> bool {
        let shows =
            |outcome| matches!(outcome, Outcome::Push(_)) || (outcome == Outcome::Step && !blind);
        std::iter::from_fn(|| self.step(moves)).any(shows)
    }

    /// Takes the trace's next board. After the last move, the last board may come again.
    pub fn take(&mut self, seen: &Rc<Seen>, moves: &Moves) {
        if self.misfit.is_some() {
            return;
        }
        let mut suspect = (0, 0);
        let mut fits = |reading: &Self| {
            let played = Some(reading.played);
            let fits = seen.right_after.get() == played || seen.is(&reading.board, &mut suspect);
            if fits {
                seen.right_after.set(played);
            }
            fits
        };
        let fitted = match self.pace {
            Pace::AtStartAndAfterEachMove if self.agreed == 0 => fits(self),
            Pace::AfterEachMove | Pace::AtStartAndAfterEachMove => {
                self.step(moves);
                fits(self)
            }
            Pace::AtEachChange => {
                fits(self) || (self.step_to_change(moves, seen.blind) && fits(self))
            }
            Pace::Sometimes => loop {
                if fits(self) {
                    break true;
                }
                if !self.step_to_change(moves, seen.blind) {
                    break false;
                }
            },
        };
        if fitted {
            // That a robot stands still is no sign that boards are left out.
            self.agreed += usize::from(self.pace != Pace::Sometimes || self.played > self.reached);
            self.reached = self.played;
        } else {
            self.misfit = Some(seen.clone());
        }
    }

    /// Notes how their robot went between two boards, of which `later` has so many before it.
    pub fn watch_robot(&mut self, earlier: &Seen, later: &Seen, boards: usize, moves: &Moves) {
        let (Some(from), Some(to)) = (earlier.robot, later.robot) else { return };
        let index = boards - usize::from(self.pace == Pace::AtStartAndAfterEachMove);
        if moves.get(index).is_some_and(|direction| ahead(from, direction) == to) {
            self.in_step += 1;
        } else if from != to {
            self.out_of_step += 1;
        }
    }

    /// Whether their robot has always gone the way of its move, and too often for chance.
    pub fn keeps_step(&self) -> bool {
        self.in_step >= 3 && self.out_of_step == 0
    }

    /// Whether the number of boards is just what this pace prints.
    pub fn expects(&self, boards: usize, moves: usize) -> bool {
        match self.pace {
            Pace::AfterEachMove => boards == moves,
            Pace::AtStartAndAfterEachMove => boards == moves + 1,
            Pace::AtEachChange | Pace::Sometimes => false,
        }
    }

    /// Ends the trace. Where boards may be missing, moves that leave the last one standing count.
    pub fn finish(&mut self, moves: &Moves, last: &Seen, end: &Board) {
        let complete = self.misfit.is_none()
            && match self.pace {
                Pace::AtEachChange => !self.step_to_change(moves, last.blind),
                Pace::Sometimes => last.is(end, &mut (0, 0)),
                Pace::AfterEachMove | Pace::AtStartAndAfterEachMove => false,
            };
        if complete {
            self.reached = moves.len();
        }
    }

    pub fn is_complete(&self, moves: usize) -> bool {
        self.misfit.is_none() && self.reached == moves
    }
}
