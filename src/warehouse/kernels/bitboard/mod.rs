//! The general kernel: one board of any size, played on its bitboards as they are.
//!
//! It needs no set-up and two bits a cell, so its cost follows the moves and not the map. It pushes
//! a word of 64 cells at a time, so the other kernels leave it the boards that have huge piles.
//!
//! - Along a row, the end of a run of boxes is a count of zeros ([`sideways`]).
//! - Up or down, the boxes are a mask that spreads from row to row ([`pile`]).
//! - Boxes that were found to be jammed count as wall until something frees them ([`jams`]).
//! - A pile that is pushed through open floor is only put down at the end ([`Player::glide`]).
//!
//! A push along a row costs a word for each 64 cells. One up or down costs the pile's rows times
//! its width in words, or only the rows down to a known jam.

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

/// A pile of fewer boxes is pushed again faster than its headroom is found.
const WORTH_GLIDING: usize = 32;

impl Board {
    /// Makes one move.
    pub fn step(&mut self, direction: Direction) -> Outcome {
        self.edit(|game| Player::new(game).play(direction))
    }

    /// Makes some moves. [`Solver::play`](crate::Solver::play) is faster for many lists of them.
    pub(crate) fn play(&mut self, moves: impl IntoIterator<Item = Direction>) {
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
        let mut moves = moves.into_iter().fuse();
        let mut next = moves.next();
        while let Some(direction) = next {
            let outcome = player.play(direction);
            observer.moved(outcome);
            next = match (outcome, direction) {
                (Outcome::Push(WORTH_GLIDING..), Direction::Up | Direction::Down) => {
                    player.glide(direction, &mut moves, observer)
                }
                _ => moves.next(),
            };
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
        Self {
            pile: Pile::new(game.stride, game.scale),
            jams: Jams::new(game.stride, game.scale),
            game,
        }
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
        match direction {
            Direction::Left | Direction::Right => self.push_row(first, direction),
            Direction::Up | Direction::Down => {
                self.push_few(first, direction).unwrap_or_else(|| self.push_pile(first, direction))
            }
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

    /// Pushes a short column of narrow boxes or a lone wide one, which need no masks. Nearly every
    /// push on an ordinary map is one of these. It gives up on a long column, which
    /// [`push_pile`](Self::push_pile) can note as jammed.
    #[inline(always)]
    fn push_few(&mut self, first: usize, direction: Direction) -> Option<Outcome> {
        const MOST: usize = 8;
        let Self { game, jams, .. } = self;
        let step = direction.offset(game.stride);
        let (mut end, mut boxes) = (first.wrapping_add_signed(step), 1);
        let wide = game.scale == Scale::Wide;
        while !wide && boxes < MOST && bit(game.boxes, end) {
            (end, boxes) = (end.wrapping_add_signed(step), boxes + 1);
        }
        if bit(game.walls, end) | (wide & bit(game.walls, end + 1)) {
            return Some(Outcome::Blocked);
        }
        if bit(game.boxes, end) | (wide & (bit(game.boxes, end - 1) | bit(game.boxes, end + 1))) {
            return None;
        }
        // Narrow boxes are all alike, so the first goes to the far end.
        jams.free(game.boxes, first / 8, 1 << (first % 8));
        for cell in [first, end] {
            game.boxes[cell / 8] ^= 1 << (cell % 8);
        }
        Some(Outcome::Push(boxes))
    }

    #[inline(never)]
    fn push_pile(&mut self, first: usize, direction: Direction) -> Outcome {
        let Self { game, pile, jams } = self;
        let stops = jams.stops(direction, game.walls);
        if bit(stops, first) {
            return Outcome::Blocked;
        }
        if !pile.find(game.boxes, stops, first, direction) {
            if jams.is_worth_noting(pile.rows()) {
                let chain = pile.chain(jams.stops(direction, game.walls));
                jams.note(direction, game.walls, chain.into_iter());
            }
            return Outcome::Blocked;
        }
        if jams.any() {
            pile.each_word(|byte, moving| jams.free(game.boxes, byte, moving));
        }
        pile.toggle(game.boxes);
        pile.advance();
        pile.toggle(game.boxes);
        Outcome::Push(pile.count())
    }

    /// Goes on with some moves after the pile was pushed, for as long as the robot touches no
    /// box but to push it on. The pile is lifted off the board meanwhile, so that such a push costs
    /// no more than a step. Returns the move that ended this, which has not been made.
    #[inline(never)]
    fn glide(
        &mut self,
        pushed: Direction,
        moves: &mut impl Iterator<Item = Direction>,
        observer: &mut impl MoveObserver,
    ) -> Option<Direction> {
        let Self { game, pile, .. } = self;
        pile.toggle(game.boxes);
        let (mut headroom, boxes) = (pile.headroom(game.boxes, game.walls), pile.count());
        let halves = 1 + usize::from(game.scale == Scale::Wide);
        let last = moves.find(|&direction| {
            let ahead = game.robot.wrapping_add_signed(direction.offset(game.stride));
            let mut places = (ahead + 1).saturating_sub(halves)..ahead + 1;
            let outcome = match places.clone().find_map(|place| pile.row_of(place)) {
                Some(0) if direction == pushed && headroom > 0 => {
                    pile.advance();
                    headroom -= 1;
                    Outcome::Push(boxes)
                }
                None if bit(game.walls, ahead) => Outcome::Wall,
                None if !places.any(|place| bit(game.boxes, place)) => Outcome::Step,
                _ => return true,
            };
            if outcome.robot_moved() {
                *game.robot = ahead;
            }
            observer.moved(outcome);
            false
        });
        pile.toggle(game.boxes);
        last
    }
}
