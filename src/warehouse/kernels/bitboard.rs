//! The general kernel: one board of any size, played on its bitboards as they are.
//!
//! It needs no set-up and two bits a cell, so its cost follows the moves and not the map.

use bitvec::slice::BitSlice;

use super::push::{self, Front, Grid};
use crate::warehouse::board::Board;
use crate::warehouse::moves::Moves;
use crate::warehouse::observer::MoveObserver;
use crate::warehouse::{Direction, Outcome};

struct Bitboards<'a, O> {
    observer: &'a mut O,
    walls: &'a BitSlice<u64>,
    boxes: &'a mut BitSlice<u64>,
}

impl<O: MoveObserver> Grid for Bitboards<'_, O> {
    #[inline(always)]
    fn is_wall(&self, at: usize) -> bool {
        self.walls[at]
    }

    #[inline(always)]
    fn is_box(&self, at: usize) -> bool {
        self.boxes[at]
    }

    #[inline(always)]
    fn move_box(&mut self, from: usize, to: usize) {
        self.boxes.set(from, false);
        self.boxes.set(to, true);
    }
}

/// Plays the moves from `start` on.
#[inline(never)]
pub(crate) fn play(
    board: &mut Board,
    moves: &Moves,
    start: usize,
    observer: &mut impl MoveObserver,
) {
    play_each(board, (start..moves.len()).map(|index| moves.at(index)), observer);
}

/// Plays any sequence of moves.
#[inline(always)]
pub(crate) fn play_each(
    board: &mut Board,
    moves: impl IntoIterator<Item = Direction>,
    observer: &mut impl MoveObserver,
) {
    let scale = board.scale();
    let steps = Direction::ALL.map(|direction| direction.offset(board.stride()));
    let (walls, boxes, robot) = board.pieces();
    let mut grid = Bitboards { observer, walls, boxes };
    let mut front = Front::new();
    // For each direction, the cell where a push last failed, if no box has moved since. Leaning on
    // a huge pile again and again then costs one look at it.
    let mut stuck = [0; 4];
    let mut at = *robot;

    for direction in moves {
        let step = steps[direction as usize];
        let ahead = at.wrapping_add_signed(step);
        let outcome = match stuck[direction as usize] == ahead + 1 {
            true => Outcome::Blocked,
            false => push::enter(&mut grid, scale, ahead, step, &mut front),
        };
        match outcome {
            Outcome::Step => at = ahead,
            Outcome::Wall => {}
            Outcome::Push(_) => (at, stuck) = (ahead, [0; 4]),
            Outcome::Blocked => stuck[direction as usize] = ahead + 1,
        }
        grid.observer.moved(outcome);
    }
    *robot = at;
}

impl Board {
    /// Makes one move.
    pub fn step(&mut self, direction: Direction) -> Outcome {
        struct Last(Outcome);
        impl MoveObserver for Last {
            fn moved(&mut self, outcome: Outcome) {
                self.0 = outcome;
            }
        }
        let mut last = Last(Outcome::Step);
        play_each(self, [direction], &mut last);
        last.0
    }

    /// Makes some moves. [`Solver::play`](crate::Solver::play) is faster for many lists of them.
    pub fn play(&mut self, moves: impl IntoIterator<Item = Direction>) {
        play_each(self, moves, &mut ());
    }
}
