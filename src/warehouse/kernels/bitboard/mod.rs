//! The general kernel: one board of any size, played on its bitboards as they are.
//!
//! It needs no set-up and two bits a cell, so its cost follows the moves and not the map. It pushes
//! a word of 64 cells at a time, so the other kernels leave it the boards that have huge piles.
//!
//! - Along a row, the end of a run of boxes is a count of zeros ([`sideways`]).
//! - Up or down, wide boxes are a mask that spreads from row to row ([`pile`]).
//! - Boxes that were found to be jammed count as wall until something frees them ([`jams`]).

mod jams;
mod pile;
mod sideways;

use self::jams::Jams;
use self::pile::Pile;
use crate::warehouse::bits::{bit, flip};
use crate::warehouse::board::Pieces;
use crate::warehouse::job::Job;
use crate::warehouse::observer::MoveObserver;
use crate::warehouse::{Board, Direction, Outcome, Scale};

impl Board {
    /// Makes one move.
    pub fn step(&mut self, direction: Direction) -> Outcome {
        self.edit(|game| Player::new(game).play(direction))
    }

    /// Makes some moves. [`Solver::play`](crate::Solver::play) is faster for many lists of them.
    pub fn play(&mut self, moves: impl IntoIterator<Item = Direction>) {
        play_each(self, moves, &mut ());
    }
}

/// Plays the rest of a job.
#[inline(never)]
pub(crate) fn play(job: &mut Job, observer: &mut impl MoveObserver) {
    let Job { board, moves, played, .. } = job;
    play_each(board, (*played..moves.len()).map(|index| moves.at(index)), observer);
    *played = moves.len();
}

#[inline(always)]
fn play_each(
    board: &mut Board,
    moves: impl IntoIterator<Item = Direction>,
    observer: &mut impl MoveObserver,
) {
    board.edit(|game| {
        let mut player = Player::new(game);
        for direction in moves {
            observer.moved(player.play(direction));
        }
    });
}

/// A board, and what is kept from one move to the next.
struct Player<'a> {
    game: Pieces<'a>,
    pile: Pile,
    jams: Jams,
}

impl<'a> Player<'a> {
    #[inline(always)]
    fn new(game: Pieces<'a>) -> Self {
        Self { pile: Pile::default(), jams: Jams::new(game.stride, game.scale), game }
    }

    #[inline(always)]
    fn play(&mut self, direction: Direction) -> Outcome {
        let game = &mut self.game;
        let ahead = game.robot.wrapping_add_signed(direction.offset(game.stride));
        // A wide box has a bit for its left half only. The cell before the first is wall.
        let on_right_half = (game.scale == Scale::Wide) & bit(game.boxes, ahead.max(1) - 1);
        let outcome = if bit(game.boxes, ahead) | on_right_half {
            self.push(ahead - usize::from(on_right_half), direction)
        } else if bit(game.walls, ahead) {
            Outcome::Wall
        } else {
            Outcome::Step
        };
        let robot = &mut *self.game.robot;
        *robot = std::hint::select_unpredictable(outcome.robot_moved(), ahead, *robot);
        outcome
    }

    /// Pushes the box at `first`, and all that it meets.
    #[inline(never)]
    fn push(&mut self, first: usize, direction: Direction) -> Outcome {
        match (direction, self.game.scale) {
            (Direction::Left | Direction::Right, _) => self.push_row(first, direction),
            (_, Scale::Narrow) => self.push_column(first, direction),
            (_, Scale::Wide) => self.push_pile(first, direction),
        }
    }

    #[inline(always)]
    fn push_row(&mut self, first: usize, direction: Direction) -> Outcome {
        let Self { game, jams, .. } = self;
        let Some(run) = sideways::Run::find(game, first, direction) else {
            return Outcome::Blocked;
        };
        for (byte, flips) in run.flips() {
            jams.free(game.boxes, byte, flips);
        }
        for (byte, flips) in run.flips() {
            flip(game.boxes, byte, flips);
        }
        Outcome::Push(run.boxes)
    }

    /// Narrow boxes are all alike, so the first goes to the far end.
    #[inline(always)]
    fn push_column(&mut self, first: usize, direction: Direction) -> Outcome {
        let Self { game, jams, .. } = self;
        let step = direction.offset(game.stride);
        let stops = jams.stops(direction, game.walls);
        let (mut end, mut boxes) = (first, 0);
        while bit(game.boxes, end) & !bit(stops, end) {
            (end, boxes) = (end.wrapping_add_signed(step), boxes + 1);
        }
        if bit(stops, end) {
            if jams.is_worth_noting(boxes) {
                let chain = (0..boxes).map(|row| first.wrapping_add_signed(row as isize * step));
                jams.note(direction, game.walls, chain);
            }
            return Outcome::Blocked;
        }
        jams.free(game.boxes, first / 8, 1 << (first % 8));
        for cell in [first, end] {
            game.boxes[cell / 8] ^= 1 << (cell % 8);
        }
        Outcome::Push(boxes)
    }

    #[inline(always)]
    fn push_pile(&mut self, first: usize, direction: Direction) -> Outcome {
        let Self { game, pile, jams } = self;
        let stops = jams.stops(direction, game.walls);
        if bit(stops, first) {
            return Outcome::Blocked;
        }
        if !pile.find(game.boxes, stops, game.stride, first, direction) {
            if jams.is_worth_noting(pile.rows()) {
                let chain = pile.chain(jams.stops(direction, game.walls));
                jams.note(direction, game.walls, chain.into_iter());
            }
            return Outcome::Blocked;
        }
        if jams.any() {
            pile.each_word(|byte, moving| jams.free(game.boxes, byte, moving));
        }
        Outcome::Push(pile.shift(game.boxes))
    }
}
