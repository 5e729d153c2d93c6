//! The lane kernel for AVX2 and for any processor: 64 boards make one move each, in passes.
//!
//! ```text
//!   lane      0      1      2      3     ...
//!   look     floor  box    wall   box           one load each, and none waits for another
//!   walk     move   move    -     move          vectors: all move unless they see a wall
//!   aim      +1     -56    +56    -1            vectors: from the next 2-bit code to an offset
//!   push      -     push    -     take back     only the one lane in six that met a box
//! ```
//!
//! No pass branches on a cell. The lanes that met a box are bits of one mask, so the only
//! unpredictable branch is the end of the loop over them, once in 64 moves. The vector passes come
//! before the pushes, and a blocked push takes its step back afterwards, so the next look need not
//! wait for a vector to be read from what the pushes have just written. The passes are loops over
//! arrays, which the compiler vectorises for each instruction set.

use std::array;
use std::hint::{black_box, select_unpredictable};

use super::pushes::{BOX_AHEAD, BOX_TO_THE_LEFT, ByteGrid, Sight, Spot, WALL_AHEAD};
use super::{Layout, WALL};
use crate::simd::{Isa, Kernel, Simd};
use crate::warehouse::job::{Job, Patience};
use crate::warehouse::kernels::push::Pushed;
use crate::warehouse::moves::PER_WORD;
use crate::warehouse::observer::MoveObserver;
use crate::warehouse::{Board, Outcome, Scale};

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
    let mut arena = vec![WALL; LANES * SLOT];
    let mut lanes = Lanes {
        robot: array::from_fn(idle_robot),
        stride: [0; LANES],
        moves: [&[]; LANES],
        patience: [Patience::ENDLESS; LANES],
        busy: 0,
    };
    let mut playing: [Option<usize>; LANES] = [None; LANES];
    let mut waiting = 0..jobs.len();
    let mut stopping = false;
    loop {
        for (lane, slot) in arena.chunks_exact_mut(SLOT).enumerate() {
            while lanes.moves[lane].is_empty() || lanes.patience[lane].is_gone() || stopping {
                if let Some(job) = playing[lane].take() {
                    lanes.unload(lane, slot, jobs[job]);
                }
                let Some(job) = waiting.next() else { break };
                lanes.load(lane, slot, jobs[job]);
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

/// An idle lane's moves are all to the left, so from here it only ever sees its slot's first
/// bytes, which are always wall.
fn idle_robot(lane: usize) -> u16 {
    slot_offset(lane) as u16 + 2
}

/// A busy lane has a robot inside the map in its slot, and that map's stride. Any other has an
/// [`idle_robot`], no moves and endless patience.
struct Lanes<'a> {
    robot: [u16; LANES],
    stride: [i16; LANES],
    /// The whole words of moves that each lane has left.
    moves: [&'a [u64]; LANES],
    patience: [Patience; LANES],
    /// A bit for each lane that has a job.
    busy: u64,
}

impl<'a> Lanes<'a> {
    fn load(&mut self, lane: usize, slot: &mut [u8], job: &Job<'a>) {
        let layout = Layout::of(&job.board);
        self.robot[lane] = (slot_offset(lane) + layout.load(&job.board, slot)) as u16;
        self.stride[lane] = layout.stride as i16;
        self.moves[lane] = &job.moves.words()[..job.moves.len() / PER_WORD];
        self.patience[lane] = job.patience;
        self.busy |= 1 << lane;
    }

    fn unload(&mut self, lane: usize, slot: &[u8], job: &mut Job) {
        let robot = usize::from(self.robot[lane]) - slot_offset(lane);
        Layout::of(&job.board).unload(slot, robot, &mut job.board);
        job.played = (job.moves.len() / PER_WORD - self.moves[lane].len()) * PER_WORD;
        job.patience = self.patience[lane];
        (self.robot[lane], self.moves[lane]) = (idle_robot(lane), &[]);
        self.patience[lane] = Patience::ENDLESS;
        self.busy &= !(1 << lane);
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
        /// The moves whose codes fit a lane.
        const PER_REFILL: usize = 8;

        let Self { lanes, arena, observer, .. } = self;
        let mut grid = ByteGrid::new(arena);
        let mut round = Round::new(lanes, &grid);
        let words = lanes.moves.iter().map(|moves| moves.len()).filter(|&words| words > 0).min();
        let (words, mut played) = (words.unwrap_or(0), 0);
        // A round makes the move that the one before has aimed. So the first makes none, and one
        // more than the moves is needed.
        let mut busy = 0;
        'words: loop {
            let gone = round.patience.map(Patience::is_gone);
            let last = played == words || black_box(&gone) != &[false; LANES];
            let codes: [u64; LANES] =
                array::from_fn(|lane| lanes.moves[lane].get(played).copied().unwrap_or(0));
            // Narrowing in two steps takes a third of the shuffles that one step does.
            let halves = [0, 32].map(|shift| codes.map(|codes| (codes >> shift) as u32));
            for quarter in 0..PER_WORD / PER_REFILL {
                let half = black_box(&halves[quarter / 2]);
                round.codes = array::from_fn(|lane| (half[lane] >> (quarter % 2 * 16)) as u16);
                for next in 0..PER_REFILL {
                    // SAFETY: the round started from lanes as `Lanes` describes them, in this
                    // arena, and takes its codes from those lanes, so an idle one's are zero.
                    unsafe { round.play::<S, WIDE>(simd, &mut grid, next, busy, observer) };
                    busy = lanes.busy;
                    if last {
                        break 'words;
                    }
                }
            }
            played += 1;
        }
        lanes.robot =
            array::from_fn(|lane| round.ahead[lane].wrapping_sub(round.step[lane] as u16));
        lanes.patience = round.patience;
        for moves in &mut lanes.moves {
            *moves = moves.get(played..).unwrap_or_default();
        }
    }
}

/// In [`Round::walk`]'s byte for a lane: it met a box, and it did so going left or right.
const MET_BOX: u8 = 1;
const SIDEWAYS: u8 = 2;

/// Every lane between two moves, with the next one aimed.
#[repr(C, align(64))]
struct Round {
    /// The cell that the robot will try to enter, and the step that leads there.
    ahead: [u16; LANES],
    step: [i16; LANES],
    /// The codes of a few moves.
    codes: [u16; LANES],
    /// How much longer a step up or down is than one sideways.
    longer: [i16; LANES],
    /// Of the move being made: the box that it met, and its step.
    first_box: [u16; LANES],
    push_step: [i16; LANES],
    patience: [Patience; LANES],
    /// Where the lane's bank starts.
    bank: [Spot; LANES],
}

impl Round {
    /// Each robot aimed at the cell where it stands.
    #[inline(always)]
    fn new(lanes: &Lanes, grid: &ByteGrid) -> Self {
        Self {
            ahead: lanes.robot,
            step: [0; LANES],
            codes: [0; LANES],
            longer: lanes.stride.map(|stride| stride - 1),
            first_box: [0; LANES],
            push_step: [0; LANES],
            patience: lanes.patience,
            bank: array::from_fn(|lane| grid.spot(lane / BANK * BANK * SLOT)),
        }
    }

    /// Makes one move in every lane, and aims the one with the `next` of the codes. The `busy` lanes are reported.
    ///
    /// # Safety
    ///
    /// Each lane is aimed from a robot inside a map of this scale in its slot of the grid, whose
    /// stride it has, or is aimed from an [`idle_robot`] and has codes of zero.
    #[inline(always)]
    unsafe fn play<S: Simd, const WIDE: bool>(
        &mut self,
        simd: S,
        grid: &mut ByteGrid,
        next: usize,
        busy: u64,
        observer: &mut impl MoveObserver,
    ) {
        // Hidden from the optimiser, which would pick the offsets out of vectors one by one.
        let round = black_box(self);
        // SAFETY: the caller's promise.
        let sights = unsafe { round.look::<S>(grid) };
        let round = black_box(round);
        let sights = if S::LOADS_LANES { &sights } else { black_box(&sights) };
        let met = round.walk::<WIDE>(sights);
        round.aim(next);
        let met_box = lanes_with(simd, &met, MET_BOX);
        report(sights, busy, met_box, observer);
        if WIDE {
            let sideways = lanes_with(simd, &met, SIDEWAYS);
            round.push_each(
                met_box & !sideways,
                observer,
                #[inline(always)]
                |first, step, patience| {
                    // SAFETY: the lane saw this box, with a step of its map that is not sideways.
                    unsafe { grid.push_vertically(first, step, patience) }
                },
            );
            round.push_each(
                met_box & sideways,
                observer,
                #[inline(always)]
                |first, step, patience| {
                    // SAFETY: the lane saw this box, with a step that is sideways.
                    unsafe { grid.push_sideways(first, step, patience) }
                },
            );
        } else {
            round.push_each(
                met_box,
                observer,
                #[inline(always)]
                |first, step, patience| {
                    // SAFETY: the lane saw this box, with a step of its map.
                    unsafe { grid.push_narrow(first, step, patience) }
                },
            );
        }
    }

    /// # Safety
    ///
    /// As for [`play`](Self::play).
    #[inline(always)]
    unsafe fn look<S: Simd>(&self, grid: &ByteGrid) -> [Sight; LANES] {
        // This mask changes nothing that matters, but with it the compiler loads into a vector.
        let keep = if S::LOADS_LANES { BOX_TO_THE_LEFT | BOX_AHEAD | WALL_AHEAD } else { !0 };
        let mut sights = [0; LANES];
        for bank in 0..LANES / BANK {
            for lane in (0..BANK).map(|lane| bank * BANK + lane) {
                let ahead = grid.spot(bank * BANK * SLOT).plus(self.ahead[lane] as isize);
                // SAFETY: a lane is aimed at its map, the wall around it, or its slot's start.
                sights[lane] = unsafe { grid.look(ahead) } & keep;
            }
        }
        sights
    }

    /// Leaves in `ahead` where each robot is, if every push succeeds. Returns what each has met.
    #[inline(always)]
    fn walk<const WIDE: bool>(&mut self, sights: &[Sight; LANES]) -> [u8; LANES] {
        let mut met = [0; LANES];
        for lane in 0..LANES {
            let (sight, ahead, step) = (sights[lane], self.ahead[lane], self.step[lane]);
            let to_the_left = if WIDE { sight & BOX_TO_THE_LEFT } else { 0 };
            self.first_box[lane] = ahead.wrapping_sub(to_the_left);
            self.push_step[lane] = step;
            let at_wall = -i16::from(sight & WALL_AHEAD != 0);
            self.ahead[lane] = ahead.wrapping_sub((step & at_wall) as u16);
            // A stride is even, so only a step sideways is odd.
            let sideways = if WIDE { (step as u16 & 1) * u16::from(SIDEWAYS) } else { 0 };
            met[lane] = (((sight & BOX_AHEAD) / BOX_AHEAD) | to_the_left | sideways) as u8;
        }
        met
    }

    /// Puts `ahead` one step on, in the direction of one of the codes.
    #[inline(always)]
    fn aim(&mut self, index: usize) {
        for lane in 0..LANES {
            // Each of the code's two bits, as all ones or all zeros.
            let code = (self.codes[lane] as i16) << (14 - 2 * index);
            let (vertical, forwards) = (code >> 15, code << 1 >> 15);
            let distance = (self.longer[lane] & vertical).wrapping_add(1);
            // The distance for right and down, and its negative for left and up.
            self.step[lane] = forwards.wrapping_sub(distance ^ forwards);
            self.ahead[lane] = self.ahead[lane].wrapping_add_signed(self.step[lane]);
        }
    }

    /// Pushes in each of some lanes, and takes the step back where that is blocked.
    #[inline(always)]
    fn push_each(
        &mut self,
        mut chosen: u64,
        observer: &mut impl MoveObserver,
        mut push: impl FnMut(Spot, isize, &mut Patience) -> Pushed,
    ) {
        while chosen != 0 {
            let lane = chosen.trailing_zeros() as usize;
            chosen &= chosen - 1;
            let first = self.bank[lane].plus(self.first_box[lane] as isize);
            let (step, ahead) = (self.push_step[lane], self.ahead[lane]);
            let pushed = push(first, step.into(), &mut self.patience[lane]);
            observer.moved(pushed.outcome());
            let back = ahead.wrapping_sub(step as u16);
            self.ahead[lane] = select_unpredictable(pushed.moved, ahead, back);
        }
    }
}

/// A bit for each lane whose byte has a flag.
#[inline(always)]
fn lanes_with<S: Simd>(simd: S, bytes: &[u8; LANES], flag: u8) -> u64 {
    let blocks = bytes.as_chunks().0;
    u64::from(simd.bytes_with(&blocks[0], flag))
        | u64::from(simd.bytes_with(&blocks[1], flag)) << 32
}

/// Reports the moves that met no box.
#[inline(always)]
fn report<O: MoveObserver>(sights: &[Sight; LANES], busy: u64, met_box: u64, observer: &mut O) {
    if O::ACTIVE && busy != 0 {
        observer.stepped_lanes(busy.count_ones() as usize, LANES);
        for lane in (0..LANES).filter(|lane| (busy & !met_box) >> lane & 1 != 0) {
            let free = sights[lane] & WALL_AHEAD == 0;
            observer.moved(if free { Outcome::Step } else { Outcome::Wall });
        }
    }
}
