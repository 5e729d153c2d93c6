//! The single-board kernel: a byte for each cell, and a branch only where the robot meets a box.

use std::hint::select_unpredictable;

use super::board::{Board, WORD};
use super::push::{self, Front, Grid};
use super::schedule::Job;
use super::{Direction, Outcome, Scale};
use crate::observer::Observer;

const FLOOR: u8 = 0;
const WALL: u8 = 1;
/// A narrow box, or the left half of a wide one.
const BOX: u8 = 2;
const BOX_RIGHT: u8 = 4;

/// Whether the moves repay unpacking the board to bytes and packing it again.
pub(crate) fn is_worthwhile(job: &Job) -> bool {
    job.board.stride() * job.board.height() < 16 * (job.moves.len() - job.played)
}

/// A [`Board`] with a byte for each of its bits, walls around it included.
struct Bytes<const WIDE: bool> {
    cells: Vec<u8>,
    steps: [isize; 4],
    robot: usize,
    front: Front,
}

/// Moves bit `i` to the lowest bit of byte `i`.
fn bits_to_bytes(bits: u8) -> u64 {
    let copies = u64::from(bits).wrapping_mul(0x0101_0101_0101_0101);
    ((copies & 0x8040_2010_0804_0201) + 0x7f7f_7f7f_7f7f_7f7f) >> 7 & 0x0101_0101_0101_0101
}

impl<const WIDE: bool> Bytes<WIDE> {
    fn new(board: &Board) -> Self {
        assert_eq!(board.scale() == Scale::Wide, WIDE);
        let mut cells = Vec::with_capacity(board.stride() / 8 * (board.height() + 2));
        let mut last = 0;
        for (&walls, &boxes) in board.rows().flat_map(|(walls, boxes)| walls.iter().zip(boxes)) {
            for (walls, boxes) in walls.to_le_bytes().into_iter().zip(boxes.to_le_bytes()) {
                let boxes = bits_to_bytes(boxes);
                let rights = if WIDE { boxes << 8 | last >> 56 } else { 0 };
                cells.push((bits_to_bytes(walls) | boxes << 1 | rights << 2).to_le_bytes());
                last = boxes;
            }
        }
        let (row, column) = board.robot();
        Self {
            cells: cells.into_flattened(),
            steps: Direction::ALL.map(|direction| direction.offset(board.stride())),
            robot: row * board.stride() + column,
            front: Front::new(),
        }
    }

    fn store(&self, board: &mut Board) {
        let pack = |cells: &[u8; 8]| {
            let boxes = u64::from_le_bytes(*cells) >> 1 & 0x0101_0101_0101_0101;
            (boxes.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
        };
        for (word, cells) in board.box_rows_mut().flatten().zip(self.cells.as_chunks::<WORD>().0) {
            let eights = cells.as_chunks().0;
            *word = u64::from_le_bytes(std::array::from_fn(|byte| pack(&eights[byte])));
        }
        board.set_robot((self.robot / board.stride(), self.robot % board.stride()));
    }
}

struct Cells<'a, const WIDE: bool>(&'a mut [u8]);

impl<const WIDE: bool> Cells<'_, WIDE> {
    #[inline(always)]
    fn get(&self, at: usize) -> u8 {
        debug_assert!(at < self.0.len());
        // SAFETY: every offset is that of the robot or a box, or next to one.
        unsafe { *self.0.get_unchecked(at) }
    }
    #[inline(always)]
    fn set(&mut self, at: usize, cell: u8) {
        debug_assert!(at < self.0.len());
        // SAFETY: every offset is that of the robot or a box, or next to one.
        unsafe { *self.0.get_unchecked_mut(at) = cell }
    }

    #[inline(always)]
    fn play(
        &mut self,
        robot: &mut usize,
        step: isize,
        front: &mut Front,
        observer: &mut impl Observer,
    ) {
        let ahead = robot.wrapping_add_signed(step);
        let cell = self.get(ahead);
        if cell <= WALL {
            observer.moved(if cell == WALL { Outcome::Wall } else { Outcome::Step });
            *robot = select_unpredictable(cell == FLOOR, ahead, *robot);
            return;
        }
        let outcome = if WIDE {
            push::push_tree(self, ahead - usize::from(cell == BOX_RIGHT), step, front)
        } else {
            push::push_run(self, ahead, step)
        };
        *robot = select_unpredictable(outcome.robot_moved(), ahead, *robot);
        observer.moved(outcome);
    }
}

impl<const WIDE: bool> Grid for Cells<'_, WIDE> {
    #[inline(always)]
    fn is_wall(&self, at: usize) -> bool {
        self.get(at) == WALL
    }

    #[inline(always)]
    fn is_box(&self, at: usize) -> bool {
        self.get(at) == BOX
    }

    #[inline(always)]
    fn move_box(&mut self, from: usize, to: usize) {
        self.set(from, FLOOR);
        if WIDE {
            self.set(from + 1, FLOOR);
            self.set(to + 1, BOX_RIGHT);
        }
        self.set(to, BOX);
    }
}

/// Plays the rest of one job.
#[inline(never)]
pub(crate) fn play(job: &mut Job, observer: &mut impl Observer) {
    fn one<const WIDE: bool>(job: &mut Job, observer: &mut impl Observer) {
        let mut bytes = Bytes::<WIDE>::new(&job.board);
        let (mut cells, mut robot) = (Cells::<WIDE>(&mut bytes.cells), bytes.robot);
        for (mut codes, count) in job.moves.runs(job.played) {
            for _ in 0..count {
                cells.play(&mut robot, bytes.steps[codes as usize & 3], &mut bytes.front, observer);
                codes >>= 2;
            }
        }
        bytes.robot = robot;
        bytes.store(&mut job.board);
    }
    match job.board.scale() {
        Scale::Narrow => one::<false>(job, observer),
        Scale::Wide => one::<true>(job, observer),
    }
}

#[inline(never)]
pub(crate) fn play_both(narrow: &mut Job, wide: &mut Job, observer: &mut impl Observer) {
    let (mut a, mut b) = (Bytes::<false>::new(&narrow.board), Bytes::<true>::new(&wide.board));
    let (mut ca, mut ra) = (Cells::<false>(&mut a.cells), a.robot);
    let (mut cb, mut rb) = (Cells::<true>(&mut b.cells), b.robot);
    for (mut codes, count) in narrow.moves.runs(0) {
        for _ in 0..count {
            ca.play(&mut ra, a.steps[codes as usize & 3], &mut a.front, observer);
            cb.play(&mut rb, b.steps[codes as usize & 3], &mut b.front, observer);
            codes >>= 2;
        }
    }
    (a.robot, b.robot) = (ra, rb);
    a.store(&mut narrow.board);
    b.store(&mut wide.board);
}
