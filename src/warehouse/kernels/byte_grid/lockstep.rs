//! The lane kernel for AVX2 and for any processor: 64 boards make one move each, in passes.
//!
//! ```text
//!   lane      0      1      2      3     ...
//!   look     floor  box    wall   box           one load each, and none waits for another
//!   walk     move   move   -      move          vectors: all move unless they see a wall
//!   aim      +1     -56    +56    -1            vectors: from the next 2-bit code to an offset
//!   push      -     push   -      take back     only the one lane in six that met a box
//! ```
//!
//! No pass branches on a cell. The lanes that met a box are bits of a mask, so the only
//! unpredictable branch is the end of the loop over them. The vector passes come before the pushes,
//! and a blocked push takes its step back afterwards, so the next look need not wait for a vector
//! to be read from what the pushes have just written. The passes are loops over arrays, which the
//! compiler vectorises for each instruction set.
//!
//! Each pass needs the last results of the one before, which come late. So the lanes are two
//! [teams](Team), half a move apart, and one works while the other's results are on their way.
//!
//! A wide box with a wall right behind it is as good as a wall. The cells where that is so are
//! [marked](super::WALL_BEHIND) when a board is loaded, and the walk stops at such a box with no
//! push. For narrow boxes, whose push is cheap, the marks cost as much as they save.
//!
//! The pushes limit the kernel. Each is a chain of dependent loads, and each loop over them ends in
//! a wrong prediction. On x86-64 the portable form also has half the vector width, and passes the
//! cells ahead through memory.

use std::array;
use std::cell::Cell;
use std::ops::Range;

use super::pushes::ByteGrid;
use super::team::{BANK, PER_CODES, TEAM, Team};
use super::{Layout, SPARE_BYTES, WALL};
use crate::simd::{Isa, Kernel, Simd};
use crate::warehouse::job::{Job, Patience};
use crate::warehouse::moves::PER_WORD;
use crate::warehouse::observer::MoveObserver;
use crate::warehouse::{Board, Scale};

/// The boards that it plays at once.
pub(crate) const LANES: usize = 2 * TEAM;

/// The most bytes for one board. With them, the offsets within a [`BANK`] still fit a `u16`.
const LARGEST_SLOT: usize = 127 * CACHE_LINE;

const CACHE_LINE: usize = 64;

/// The words of moves that are fetched for each lane at once. They are a cache line.
const DEALT: usize = 8;

const CODES_PER_WORD: usize = PER_WORD / PER_CODES;

thread_local! {
    /// The slots of the lanes, at most half a megabyte. Fresh memory would cost a fault for each page.
    static ARENA: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

/// Whether a board is small enough for a lane: a square one up to 59 × 59 is, in both parts.
pub(crate) fn fits(board: &Board) -> bool {
    Layout::of(board).len <= LARGEST_SLOT
}

/// See [`LaneKernel::play`](crate::warehouse::kernels::LaneKernel::play). Each job's last few
/// moves, which do not fill a word, are always left.
#[inline(never)]
pub(crate) fn play(
    jobs: &mut [&mut Job],
    isa: Isa,
    least_busy: usize,
    observer: &mut impl MoveObserver,
) {
    let Some(scale) = jobs.first().map(|job| job.board.scale()) else { return };
    assert!(jobs.iter().all(|job| fits(&job.board) && job.board.scale() == scale));
    // An odd number of cache lines, so that the boards' middles, where the robots start, do not
    // compete for the same sets of the cache.
    let largest = jobs.iter().map(|job| Layout::of(&job.board).len).fold(0, usize::max);
    let slot = (largest.div_ceil(CACHE_LINE) | 1) * CACHE_LINE;
    let mut arena = ARENA.take();
    arena.resize(arena.len().max(LANES * slot), WALL);
    arena.chunks_exact_mut(slot).for_each(|slot| slot[..SPARE_BYTES].fill(WALL));
    let mut lanes = Lanes {
        slot,
        robot: array::from_fn(|lane| idle_robot(lane, slot)),
        stride: [0; LANES],
        moves: [&[]; LANES],
        patience: [Patience::ENDLESS; LANES],
        busy: 0,
    };
    let mut playing: [Option<usize>; LANES] = [None; LANES];
    let mut waiting = 0..jobs.len();
    let mut stopping = false;
    loop {
        for (lane, slot) in arena.chunks_exact_mut(slot).take(LANES).enumerate() {
            while lanes.moves[lane].is_empty() || lanes.patience[lane].is_gone() || stopping {
                if let Some(job) = playing[lane].take() {
                    lanes.unload(lane, slot, jobs[job]);
                }
                let Some(job) = waiting.next() else { break };
                lanes.load(lane, slot, jobs[job], isa);
                playing[lane] = Some(job);
            }
        }
        if lanes.busy == 0 {
            return ARENA.set(arena);
        }
        stopping = (lanes.busy.count_ones() as usize) < least_busy;
        if !stopping {
            isa.run(Rounds { lanes: &mut lanes, arena: &mut arena, scale, observer });
        }
    }
}

/// Where a lane's slot starts in its bank.
fn slot_offset(lane: usize, slot: usize) -> usize {
    lane % BANK * slot
}

/// An idle lane's moves are all to the left, so from here it only ever sees its slot's first
/// bytes, which are always wall.
fn idle_robot(lane: usize, slot: usize) -> u16 {
    slot_offset(lane, slot) as u16 + 2
}

/// A busy lane has a robot inside the map in its slot, and that map's stride. Any other has an
/// [`idle_robot`], no moves and endless patience.
struct Lanes<'a> {
    /// The bytes for each board.
    slot: usize,
    robot: [u16; LANES],
    stride: [i16; LANES],
    /// The whole words of moves that each lane has left.
    moves: [&'a [u64]; LANES],
    patience: [Patience; LANES],
    /// A bit for each lane that has a job.
    busy: u64,
}

impl<'a> Lanes<'a> {
    fn load(&mut self, lane: usize, slot: &mut [u8], job: &Job<'a>, isa: Isa) {
        let layout = Layout::of(&job.board);
        self.robot[lane] = (slot_offset(lane, self.slot) + layout.load(&job.board, slot)) as u16;
        if job.board.is_wide() {
            isa.enter(
                #[inline(always)]
                || layout.mark_walls_behind(slot),
            );
        }
        self.stride[lane] = layout.stride as i16;
        self.moves[lane] = &job.moves.words()[..job.moves.len() / PER_WORD];
        self.patience[lane] = job.patience;
        self.busy |= 1 << lane;
    }

    fn unload(&mut self, lane: usize, slot: &[u8], job: &mut Job) {
        let robot = usize::from(self.robot[lane]) - slot_offset(lane, self.slot);
        Layout::of(&job.board).unload(slot, robot, &mut job.board);
        job.played = (job.moves.len() / PER_WORD - self.moves[lane].len()) * PER_WORD;
        job.patience = self.patience[lane];
        (self.robot[lane], self.moves[lane]) = (idle_robot(lane, self.slot), &[]);
        self.patience[lane] = Patience::ENDLESS;
        self.busy &= !(1 << lane);
    }

    /// The first or the second half of the lanes.
    #[inline(always)]
    fn team(&self, index: usize, grid: &ByteGrid) -> Team {
        Team::new(
            array::from_fn(|bank| grid.spot((index * TEAM + bank * BANK) * self.slot)),
            self.robot.as_chunks().0[index],
            self.stride.as_chunks().0[index],
            self.patience.as_chunks().0[index],
        )
    }

    /// Copies some words of each lane's moves into its column of the codes. An idle lane has none.
    #[inline(always)]
    fn deal(&self, words: Range<usize>, codes: &mut [[[u16; LANES]; CODES_PER_WORD]; DEALT]) {
        for (lane, moves) in self.moves.iter().enumerate() {
            for (rows, word) in codes.iter_mut().zip(moves.get(words.clone()).unwrap_or_default()) {
                for (index, row) in rows.iter_mut().enumerate() {
                    row[lane] = (word >> (2 * PER_CODES * index)) as u16;
                }
            }
        }
    }
}

/// Plays until some lane runs out of moves or of patience.
struct Rounds<'a, 'b, O> {
    lanes: &'a mut Lanes<'b>,
    arena: &'a mut [u8],
    scale: Scale,
    observer: &'a mut O,
}

impl<O: MoveObserver> Kernel for Rounds<'_, '_, O> {
    type Output = ();

    fn run<S: Simd>(self, simd: S) {
        match self.scale {
            Scale::Narrow => simd.enter(
                #[inline(always)]
                || self.play::<S, false>(simd),
            ),
            Scale::Wide => simd.enter(
                #[inline(always)]
                || self.play::<S, true>(simd),
            ),
        }
    }
}

impl<O: MoveObserver> Rounds<'_, '_, O> {
    #[inline(always)]
    fn play<S: Simd, const WIDE: bool>(self, simd: S) {
        let Self { lanes, arena, observer, .. } = self;
        let mut grid = ByteGrid::new(arena);
        let (mut one, mut two) = (lanes.team(0, &grid), lanes.team(1, &grid));
        let words = lanes.moves.iter().map(|moves| moves.len()).filter(|&words| words > 0).min();
        let (words, mut played) = (words.unwrap_or(0), 0);
        let mut codes = [[[0; LANES]; CODES_PER_WORD]; DEALT];
        // A round makes the move that the one before has aimed. So the first makes none, and one
        // more than the moves is needed.
        let mut busy = 0;
        'words: loop {
            let last = played == words || one.is_out_of_patience() || two.is_out_of_patience();
            if played % DEALT == 0 {
                lanes.deal(played..words.min(played + DEALT), &mut codes);
            }
            // With each word, a few lanes ask for the last word of their next deal.
            for moves in &lanes.moves.as_chunks::<{ LANES / DEALT }>().0[played % DEALT] {
                if let Some(word) = moves.get(played / DEALT * DEALT + 2 * DEALT - 1) {
                    simd.prefetch(word);
                }
            }
            for codes in &codes[played % DEALT] {
                let codes = codes.as_chunks().0;
                for next in 0..PER_CODES {
                    if O::ACTIVE && busy != 0 {
                        observer.stepped_lanes(u64::count_ones(busy) as usize, LANES);
                    }
                    // SAFETY: the teams are in order. They started from lanes as `Lanes` describes
                    // them, each in its own slot of this arena, and an idle lane is dealt no codes.
                    unsafe {
                        one.look::<S>(&grid);
                        two.push::<WIDE>(&mut grid, observer);
                        one.walk::<S, WIDE>(simd, &codes[0], next, busy as u32, observer);
                        two.look::<S>(&grid);
                        one.push::<WIDE>(&mut grid, observer);
                        two.walk::<S, WIDE>(simd, &codes[1], next, (busy >> TEAM) as u32, observer);
                    }
                    busy = lanes.busy;
                    if last {
                        break 'words;
                    }
                }
            }
            played += 1;
        }
        // SAFETY: as above.
        unsafe { two.push::<WIDE>(&mut grid, observer) };
        lanes.robot.copy_from_slice([one.robots(), two.robots()].as_flattened());
        lanes.patience.copy_from_slice([one.patience, two.patience].as_flattened());
        for moves in &mut lanes.moves {
            *moves = moves.get(played..).unwrap_or_default();
        }
    }
}
