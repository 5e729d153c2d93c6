//! The batch kernel for AVX2 and for any processor: 64 boards make one move each, in passes.
//!
//! ```text
//!   lane      0      1      2      3     ...
//!   aim      +1     -56    +56    -1            vectors: from a 2-bit code to an offset
//!   look     floor  box    wall   box           one load each, and none waits for another
//!   walk     move    -      -      -            vectors again
//!   push      -     push    -     push          only the one lane in six that met a box
//! ```
//!
//! No pass branches on a cell. The lanes that met a box are bits of one mask, so the only
//! unpredictable branch is the end of the loop over them, once in 64 moves. The passes are loops
//! over arrays, which the compiler vectorises for each instruction set.

use std::array;
use std::hint::select_unpredictable;

use super::cells::{Cells, Pushed};
use super::{BOX, BOX_RIGHT, FLOOR, Layout, WALL};
use crate::simd::{Isa, Kernel, Simd};
use crate::warehouse::board::Board;
use crate::warehouse::job::Job;
use crate::warehouse::kernels::push::Front;
use crate::warehouse::moves::PER_WORD;
use crate::warehouse::observer::MoveObserver;
use crate::warehouse::{Outcome, Scale};

/// The boards that it plays at once.
pub(crate) const LANES: usize = 64;

/// The lanes that share 64 KiB. Offsets within such a bank are `u16`, twice as many to a vector.
const BANK: usize = 8;

/// The bytes for one board. An odd number of cache lines, so that the boards' middles, where the
/// robots start, do not compete for the same sets of the cache.
const SLOT: usize = 127 * 64;

/// Whether a board is small enough for a lane: a square one up to 59 × 59 is, in both parts.
pub(crate) fn fits(board: &Board) -> bool {
    Layout::of(board).len <= SLOT
}

/// See [`LaneKernel::play`](crate::warehouse::kernels::LaneKernel::play). Each job's last few moves, which
/// do not fill a word, are always left.
#[inline(never)]
pub(crate) fn play(
    jobs: &mut [&mut Job],
    isa: Isa,
    least_busy: usize,
    observer: &mut impl MoveObserver,
) {
    let Some(scale) = jobs.first().map(|job| job.board.scale()) else { return };
    assert!(jobs.iter().all(|job| fits(&job.board) && job.board.scale() == scale));
    let mut arena = vec![WALL; LANES * SLOT];
    let mut lanes = Lanes {
        robot: array::from_fn(idle_robot),
        stride: [0; LANES],
        moves: [&[]; LANES],
        busy: 0,
    };
    let mut playing = [None; LANES];
    let mut waiting = 0..jobs.len();
    let mut stopping = false;
    loop {
        for (lane, slot) in arena.chunks_exact_mut(SLOT).enumerate() {
            while lanes.moves[lane].is_empty() || stopping {
                if let Some(job) = playing[lane].take() {
                    let Job { board, moves, played }: &mut Job = jobs[job];
                    Layout::of(board).unload(
                        slot,
                        usize::from(lanes.robot[lane]) - slot_offset(lane),
                        board,
                    );
                    *played = (moves.len() / PER_WORD - lanes.moves[lane].len()) * PER_WORD;
                    lanes.robot[lane] = idle_robot(lane);
                    lanes.busy &= !(1 << lane);
                }
                let Some(job) = waiting.next() else { break };
                let Job { board, moves, .. } = &jobs[job];
                let layout = Layout::of(board);
                lanes.robot[lane] = (slot_offset(lane) + layout.load(board, slot)) as u16;
                lanes.stride[lane] = layout.stride as i16;
                lanes.moves[lane] = &moves.words()[..moves.len() / PER_WORD];
                lanes.busy |= 1 << lane;
                playing[lane] = Some(job);
            }
        }
        if lanes.busy == 0 {
            return;
        }
        stopping = (lanes.busy.count_ones() as usize) < least_busy;
        if !stopping {
            isa.run(Rounds { lanes: &mut lanes, arena: &mut arena, scale, observer });
        }
    }
}

/// Where a lane's slot starts in its bank.
fn slot_offset(lane: usize) -> usize {
    lane % BANK * SLOT
}

/// An idle lane's moves are all to the left, so from here it only ever meets its slot's first
/// byte, which is always wall.
fn idle_robot(lane: usize) -> u16 {
    slot_offset(lane) as u16 + 1
}

/// The offset in the arena of a lane's offset in its bank.
#[inline(always)]
fn locate(lane: usize, offset: u16) -> usize {
    lane / BANK * BANK * SLOT + usize::from(offset)
}

#[repr(C, align(64))]
struct Lanes<'a> {
    robot: [u16; LANES],
    stride: [i16; LANES],
    /// The whole words of moves that each lane has left.
    moves: [&'a [u64]; LANES],
    /// A bit for each lane that has a job.
    busy: u64,
}

/// Plays until some lane runs out of moves.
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

/// One move of every lane.
#[repr(C, align(64))]
struct Round {
    /// The codes of this move and the next few.
    codes: [u16; LANES],
    step: [i16; LANES],
    ahead: [u16; LANES],
    /// The cell ahead.
    seen: [u8; LANES],
    /// The code of this move.
    code: [u8; LANES],
}

impl<O: MoveObserver> Rounds<'_, '_, O> {
    #[inline(always)]
    fn play<S: Simd, const WIDE: bool>(self, simd: S) {
        let Self { lanes, arena, observer, .. } = self;
        // SAFETY: each lane looks only next to its robot, which starts where the layout put it and
        // moves only onto cells that it has found or made free, or is idle and sees a wall.
        let mut cells = unsafe { Cells::new(arena) };
        let mut front = Front::new();
        let mut round = Round {
            codes: [0; LANES],
            step: [0; LANES],
            ahead: [0; LANES],
            seen: [0; LANES],
            code: [0; LANES],
        };

        let words = lanes
            .moves
            .iter()
            .map(|moves| moves.len())
            .filter(|&words| words > 0)
            .min()
            .unwrap_or(0);
        for word in 0..words {
            let codes: [u64; LANES] =
                array::from_fn(|lane| lanes.moves[lane].get(word).copied().unwrap_or(0));
            for quarter in 0..4 {
                round.codes = array::from_fn(|lane| (codes[lane] >> (16 * quarter)) as u16);
                for _ in 0..PER_WORD / 4 {
                    round.walk(lanes, &cells);
                    round.report(lanes.busy, observer);
                    let met_box = lanes_with(simd, &round.seen, BOX | BOX_RIGHT);
                    if WIDE {
                        let vertical = lanes_with(simd, &round.code, 2);
                        round.serve(
                            met_box & vertical,
                            lanes,
                            observer,
                            #[inline(always)]
                            |at, half, step| cells.push_vertically(at, half, step, &mut front),
                        );
                        round.serve(
                            met_box & !vertical,
                            lanes,
                            observer,
                            #[inline(always)]
                            |at, _, step| cells.push_sideways(at, step, &mut front),
                        );
                    } else {
                        round.serve(
                            met_box,
                            lanes,
                            observer,
                            #[inline(always)]
                            |at, _, step| cells.push_narrow(at, step),
                        );
                    }
                }
            }
        }
        for moves in &mut lanes.moves {
            *moves = moves.get(words..).unwrap_or_default();
        }
    }
}

/// A bit for each lane whose byte has any of some flags.
#[inline(always)]
fn lanes_with<S: Simd>(simd: S, bytes: &[u8; LANES], flags: u8) -> u64 {
    let blocks = bytes.as_chunks().0;
    u64::from(simd.bytes_with(&blocks[0], flags))
        | u64::from(simd.bytes_with(&blocks[1], flags)) << 32
}

impl Round {
    /// Aims and looks in every lane, and moves the robots that see floor.
    #[inline(always)]
    fn walk(&mut self, lanes: &mut Lanes, cells: &Cells) {
        for lane in 0..LANES {
            let code = self.codes[lane];
            self.codes[lane] = code >> 2;
            self.code[lane] = code as u8;
            // Left and up have even codes, and their offsets are negated.
            let negate = (code & 1) as i16 - 1;
            let vertical = (code << 14) as i16 >> 15;
            let distance = (lanes.stride[lane] & vertical) | (1 & !vertical);
            self.step[lane] = (distance ^ negate).wrapping_sub(negate);
            self.ahead[lane] = lanes.robot[lane].wrapping_add_signed(self.step[lane]);
        }
        // Hidden from the optimiser, which would pick the offsets out of vectors one by one.
        let Self { ahead, seen, .. } = std::hint::black_box(&mut *self);
        for bank in 0..LANES / BANK {
            for lane in (0..BANK).map(|lane| bank * BANK + lane) {
                seen[lane] = cells.get(locate(bank * BANK, ahead[lane]));
            }
        }
        for lane in 0..LANES {
            let on_floor = -i16::from(self.seen[lane] == FLOOR);
            lanes.robot[lane] = lanes.robot[lane].wrapping_add_signed(self.step[lane] & on_floor);
        }
    }

    /// Reports the moves that met no box.
    #[inline(always)]
    fn report<O: MoveObserver>(&self, busy: u64, observer: &mut O) {
        if O::ACTIVE {
            observer.stepped_lanes(busy.count_ones() as usize, LANES);
            for lane in (0..LANES).filter(|lane| busy >> lane & 1 != 0) {
                match self.seen[lane] {
                    FLOOR => observer.moved(Outcome::Step),
                    WALL => observer.moved(Outcome::Wall),
                    _ => {}
                }
            }
        }
    }

    /// Pushes in each of some lanes, given the offset of the box, its cell and the step.
    #[inline(always)]
    fn serve(
        &self,
        mut chosen: u64,
        lanes: &mut Lanes,
        observer: &mut impl MoveObserver,
        mut push: impl FnMut(usize, u8, isize) -> Pushed,
    ) {
        while chosen != 0 {
            let lane = chosen.trailing_zeros() as usize;
            chosen &= chosen - 1;
            let ahead = self.ahead[lane];
            let pushed = push(locate(lane, ahead), self.seen[lane], self.step[lane].into());
            observer.moved(pushed.outcome());
            lanes.robot[lane] = select_unpredictable(pushed.moved, ahead, lanes.robot[lane]);
        }
    }
}
