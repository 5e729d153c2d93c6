//! The single-board kernel: a branch only where the robot meets a box.
//!
//! A wall is a conditional move, and a push has no branch inside it. That leaves each move waiting
//! for the load of the one before, so the two parts of an input take turns, and their waits overlap.

use std::hint::{cold_path, select_unpredictable};

use super::Layout;
use super::pushes::{BOX_AHEAD, BOX_TO_THE_LEFT, ByteGrid, Sight, Spot, WALL_AHEAD};
use crate::simd::Isa;
use crate::warehouse::job::{Job, Patience};
use crate::warehouse::moves::PER_WORD;
use crate::warehouse::observer::MoveObserver;
use crate::warehouse::{Direction, Outcome, Scale};

/// Whether the moves that are left repay unpacking the board to bytes and packing it again.
pub(crate) fn is_worthwhile(job: &Job) -> bool {
    Layout::of(&job.board).len / 24 < job.moves_left()
}

/// What each of the four directions means on one board.
struct Tables {
    step: [isize; 4],
    /// The bits of a [`Sight`] that show a wide box, if the direction is up or down.
    box_if_vertical: [Sight; 4],
    /// The same for left and right. With a test for each, a push is one wrong prediction, where a
    /// test for a box and then one for the direction would be one and a half.
    box_if_sideways: [Sight; 4],
}

/// A board unpacked.
struct Unpacked {
    layout: Layout,
    scale: Scale,
    bytes: Vec<u8>,
    robot: usize,
    tables: Tables,
    patience: Patience,
}

impl Unpacked {
    fn new(job: &Job) -> Self {
        const ANY: Sight = BOX_AHEAD | BOX_TO_THE_LEFT;
        let layout = Layout::of(&job.board);
        let mut bytes = vec![0; layout.len];
        let robot = layout.load(&job.board, &mut bytes);
        let tables = Tables {
            step: Direction::ALL.map(|direction| direction.offset(layout.stride)),
            box_if_vertical: [0, 0, ANY, ANY],
            box_if_sideways: [ANY, ANY, 0, 0],
        };
        Self { layout, scale: job.board.scale(), bytes, robot, tables, patience: job.patience }
    }

    #[inline(always)]
    fn player<const WIDE: bool>(&mut self) -> Player<'_, WIDE> {
        assert_eq!(WIDE, self.scale == Scale::Wide);
        let Self { bytes, robot, tables, patience, .. } = self;
        let grid = ByteGrid::new(bytes);
        Player { robot: grid.spot(*robot), grid, tables, patience }
    }

    fn finish(&self, (robot, played): (usize, usize), job: &mut Job) {
        self.layout.unload(&self.bytes, robot, &mut job.board);
        (job.played, job.patience) = (played, self.patience);
    }
}

/// A robot inside a loaded map of this scale, with the steps of that map.
struct Player<'a, const WIDE: bool> {
    grid: ByteGrid<'a>,
    robot: Spot,
    tables: &'a Tables,
    patience: &'a mut Patience,
}

impl<const WIDE: bool> Player<'_, WIDE> {
    /// Makes the move whose code is in the lowest two bits. False if that used up the patience.
    #[inline(always)]
    fn play(&mut self, codes: u64, observer: &mut impl MoveObserver) -> bool {
        let code = codes as usize & 3;
        let step = self.tables.step[code];
        let ahead = self.robot.plus(step);
        // SAFETY: a cell next to the robot is at worst the wall around the map.
        let sight = unsafe { self.grid.look(ahead) };
        let left_half = || ahead.plus(-((sight & BOX_TO_THE_LEFT) as isize));
        // SAFETY: in each arm the robot has seen a box, or half of one, and
        // the step is one of this map, along the axis that the push is for.
        let pushed = unsafe {
            if !WIDE && sight & BOX_AHEAD != 0 {
                cold_path();
                self.grid.push_narrow(ahead, step, self.patience)
            } else if WIDE && sight & self.tables.box_if_vertical[code] != 0 {
                cold_path();
                self.grid.push_vertically(left_half(), step, self.patience)
            } else if WIDE && sight & self.tables.box_if_sideways[code] != 0 {
                cold_path();
                self.grid.push_sideways(left_half(), step, self.patience)
            } else {
                let free = sight & WALL_AHEAD == 0;
                observer.moved(if free { Outcome::Step } else { Outcome::Wall });
                self.robot = select_unpredictable(free, ahead, self.robot);
                return true;
            }
        };
        observer.moved(pushed.outcome());
        self.robot = select_unpredictable(pushed.moved, ahead, self.robot);
        !self.patience.is_gone()
    }

    fn robot(&self) -> usize {
        self.grid.offset(self.robot)
    }
}

/// Plays the rest of one job, or until its [`Patience`] is gone.
#[inline(never)]
pub(crate) fn play(job: &mut Job, isa: Isa, observer: &mut impl MoveObserver) {
    /// Returns the robot, and the moves played.
    #[inline(always)]
    fn rest<const WIDE: bool>(
        job: &Job,
        board: &mut Unpacked,
        observer: &mut impl MoveObserver,
    ) -> (usize, usize) {
        let (mut player, mut played) = (board.player::<WIDE>(), job.played);
        for (mut codes, count) in job.moves.runs(played) {
            for index in 0..count {
                if !player.play(codes, observer) {
                    return (player.robot(), played + index + 1);
                }
                codes >>= 2;
            }
            played += count;
        }
        (player.robot(), played)
    }
    let mut board = Unpacked::new(job);
    let end = isa.enter(
        #[inline(always)]
        || match job.board.scale() {
            Scale::Narrow => rest::<false>(job, &mut board, observer),
            Scale::Wide => rest::<true>(job, &mut board, observer),
        },
    );
    board.finish(end, job);
}

/// Plays both parts of one input from the start, until either's [`Patience`] is gone.
#[inline(never)]
pub(crate) fn play_both(
    narrow: &mut Job,
    wide: &mut Job,
    isa: Isa,
    observer: &mut impl MoveObserver,
) {
    let (mut narrow_board, mut wide_board) = (Unpacked::new(narrow), Unpacked::new(wide));
    let ends = isa.enter(
        #[inline(always)]
        || {
            let (mut one, mut two) = (narrow_board.player::<false>(), wide_board.player::<true>());
            let played = 'moves: {
                for (word, (mut codes, count)) in narrow.moves.runs(0).enumerate() {
                    let end = word * PER_WORD + count;
                    let mut left = count;
                    while left != 0 {
                        if !one.play(codes, observer) {
                            break 'moves [end - left + 1, end - left];
                        }
                        if !two.play(codes, observer) {
                            break 'moves [end - left + 1; 2];
                        }
                        (codes, left) = (codes >> 2, left - 1);
                    }
                }
                [narrow.moves.len(); 2]
            };
            [(one.robot(), played[0]), (two.robot(), played[1])]
        },
    );
    narrow_board.finish(ends[0], narrow);
    wide_board.finish(ends[1], wide);
}
