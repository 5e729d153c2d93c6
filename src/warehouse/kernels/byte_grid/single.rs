//! The single-board kernel: a branch only where the robot meets a box.
//!
//! A wall is a conditional move, and a push has no branch inside it. That leaves each move waiting
//! for the load of the one before, so the two parts of an input take turns, and their waits overlap.

use std::hint::select_unpredictable;

use super::cells::Cells;
use super::{BOX, BOX_RIGHT, FLOOR, Layout};
use crate::simd::Isa;
use crate::warehouse::job::Job;
use crate::warehouse::kernels::push::Front;
use crate::warehouse::observer::MoveObserver;
use crate::warehouse::{Direction, Outcome, Scale};

/// Whether the moves that are left repay unpacking the board to bytes and packing it again.
pub(crate) fn is_worthwhile(job: &Job) -> bool {
    Layout::of(&job.board).len < 8 * (job.moves.len() - job.played)
}

/// A board unpacked.
struct Unpacked {
    layout: Layout,
    bytes: Vec<u8>,
    robot: usize,
    steps: [isize; 4],
}

impl Unpacked {
    fn new(job: &Job) -> Self {
        let layout = Layout::of(&job.board);
        let mut bytes = vec![0; layout.len];
        let robot = layout.load(&job.board, &mut bytes);
        Self {
            layout,
            bytes,
            robot,
            steps: Direction::ALL.map(|direction| direction.offset(layout.stride)),
        }
    }

    /// `WIDE` must be the scale of the board.
    #[inline(always)]
    fn player<const WIDE: bool>(&mut self) -> Player<'_, WIDE> {
        // SAFETY: a player looks only next to its robot, which starts where the layout put it and
        // moves only onto cells that it has found or made free.
        let cells = unsafe { Cells::new(&mut self.bytes) };
        Player { cells, robot: self.robot, steps: &self.steps }
    }

    fn finish(&self, robot: usize, job: &mut Job) {
        self.layout.unload(&self.bytes, robot, &mut job.board);
        job.played = job.moves.len();
    }
}

struct Player<'a, const WIDE: bool> {
    cells: Cells<'a>,
    robot: usize,
    steps: &'a [isize; 4],
}

impl<const WIDE: bool> Player<'_, WIDE> {
    /// Makes the move whose code is in the lowest two bits.
    #[inline(always)]
    fn play(&mut self, codes: u64, front: &mut Front, observer: &mut impl MoveObserver) {
        let step = self.steps[codes as usize & 3];
        let ahead = self.robot.wrapping_add_signed(step);
        let cell = self.cells.get(ahead);
        if cell & (BOX | BOX_RIGHT) == 0 {
            observer.moved(if cell == FLOOR { Outcome::Step } else { Outcome::Wall });
            self.robot = select_unpredictable(cell == FLOOR, ahead, self.robot);
            return;
        }
        let pushed = match (WIDE, codes & 2 != 0) {
            (false, _) => self.cells.push_narrow(ahead, step),
            (true, false) => self.cells.push_sideways(ahead, step, front),
            (true, true) => self.cells.push_vertically(ahead, cell, step, front),
        };
        observer.moved(pushed.outcome());
        self.robot = select_unpredictable(pushed.moved, ahead, self.robot);
    }
}

/// Plays the rest of one job.
#[inline(never)]
pub(crate) fn play(job: &mut Job, isa: Isa, observer: &mut impl MoveObserver) {
    #[inline(always)]
    fn rest<const WIDE: bool>(
        job: &Job,
        board: &mut Unpacked,
        observer: &mut impl MoveObserver,
    ) -> usize {
        let (mut player, mut front) = (board.player::<WIDE>(), Front::new());
        for (mut codes, count) in job.moves.runs(job.played) {
            for _ in 0..count {
                player.play(codes, &mut front, observer);
                codes >>= 2;
            }
        }
        player.robot
    }
    let mut board = Unpacked::new(job);
    let robot = isa.enter(
        #[inline(always)]
        || match job.board.scale() {
            Scale::Narrow => rest::<false>(job, &mut board, observer),
            Scale::Wide => rest::<true>(job, &mut board, observer),
        },
    );
    board.finish(robot, job);
}

/// Plays both parts of one input from the start.
#[inline(never)]
pub(crate) fn play_both(
    narrow: &mut Job,
    wide: &mut Job,
    isa: Isa,
    observer: &mut impl MoveObserver,
) {
    assert!(narrow.board.scale() == Scale::Narrow && wide.board.scale() == Scale::Wide);
    let (mut narrow_board, mut wide_board) = (Unpacked::new(narrow), Unpacked::new(wide));
    let robots = isa.enter(
        #[inline(always)]
        || {
            let (mut one, mut two) = (narrow_board.player::<false>(), wide_board.player::<true>());
            let mut front = Front::new();
            for (mut codes, count) in narrow.moves.runs(0) {
                for _ in 0..count {
                    one.play(codes, &mut front, observer);
                    two.play(codes, &mut front, observer);
                    codes >>= 2;
                }
            }
            (one.robot, two.robot)
        },
    );
    narrow_board.finish(robots.0, narrow);
    wide_board.finish(robots.1, wide);
}
