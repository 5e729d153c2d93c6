//! The batch kernel: one board to a vector lane, and no branch on any move.
//!
//! One board is a chain of dependent loads with an unpredictable branch at every link. A batch is
//! many independent chains. Each lane is a small state machine with a cursor of its own in its
//! moves, and one *step* of all the lanes is
//!
//! ```text
//!   lane      0      1      2      3     ...
//!   gather   floor  box    wall   floor         one word from each lane's board
//!   decide   move   look   next   drop a        masks instead of branches
//!            on     on     move   box
//!   scatter   -      -      -     write         the words that changed
//! ```
//!
//! A plain move takes one step and a push a few, so the lanes drift apart, and none waits for
//! another. A lane that runs out of moves takes the next board. The machines are in [`narrow`] and
//! [`wide`], and the boards in an [`Arena`].

mod arena;
mod narrow;
mod tally;
mod wide;

use std::cmp::Reverse;

use self::arena::Arena;
use self::narrow::Narrow;
use self::tally::{Report, Tally};
use self::wide::Wide;
use super::Scale;
use super::board::Board;
use super::push::Front;
use super::schedule::Job;
use crate::observer::Observer;
use crate::simd::{Isa, Kernel, MAX_LANES, Simd};

/// The steps between two refills of the moves. A word gathered at any byte holds 13 whole codes.
const STEPS: usize = 13;

/// The most vectors that any instruction set steps in turn.
const MAX_GROUPS: usize = 4;

/// The most moves in one call, so that every cursor fits a lane with room to spare.
pub(crate) const MOST_MOVES: usize = 1 << 30;

/// Whether a board is small enough for a lane. Larger ones would crowd the rest out of the cache.
pub(crate) fn fits(board: &Board) -> bool {
    board.width() / (1 + usize::from(board.scale() == Scale::Wide)) <= 255 && board.height() <= 255
}

/// How many boards an instruction set has in flight.
pub(crate) fn lane_count(isa: Isa) -> usize {
    struct Count;
    impl Kernel for Count {
        type Output = usize;
        fn run<S: Simd>(self, _: S) -> usize {
            S::LANES * S::GROUPS
        }
    }
    isa.run(Count)
}

/// Plays jobs of one scale, each of which [`fits`], from their first move. When fewer than
/// `least_busy` are left, it stops them between two moves for another kernel to finish.
#[inline(never)]
pub(crate) fn play(
    jobs: &mut [&mut Job],
    isa: Isa,
    least_busy: usize,
    observer: &mut impl Observer,
) {
    // The longest first, so that the lanes run dry together.
    jobs.sort_by_key(|job| Reverse(job.moves.len()));
    isa.run(Play { jobs, least_busy, observer });
}

struct Play<'a, 'b, 'c, O> {
    jobs: &'a mut [&'b mut Job<'c>],
    least_busy: usize,
    observer: &'a mut O,
}

impl<O: Observer> Kernel for Play<'_, '_, '_, O> {
    type Output = ();

    fn run<S: Simd>(self, simd: S) {
        match self.jobs.first().map(|job| job.board.scale()) {
            Some(Scale::Narrow) => Lanes::<S, Narrow<S>>::new(simd, self.jobs).run(self),
            Some(Scale::Wide) => Lanes::<S, Wide<S>>::new(simd, self.jobs).run(self),
            None => {}
        }
    }
}

/// What every machine has in each lane.
#[derive(Clone, Copy)]
struct Progress<S: Simd> {
    /// The robot's bit offset in the arena.
    robot: S::Vector,
    /// The index in the arena of the move being made.
    cursor: S::Vector,
    /// The lane is idle once its cursor is here. An idle lane sees only walls, so it changes
    /// nothing but its cursor, which is put back after every run of steps.
    limit: S::Vector,
    /// The codes of the moves from the cursor on.
    codes: S::Vector,
}

impl<S: Simd> Progress<S> {
    /// Goes on to the next move in the lanes that are `done`.
    #[inline(always)]
    fn advance(&mut self, simd: S, done: S::Mask) {
        self.cursor = simd.add(self.cursor, simd.keep(done, simd.splat(1)));
        self.codes = simd.select(done, simd.shr(self.codes, simd.splat(2)), self.codes);
    }
}

/// The rules of one part, as a state machine in each lane.
trait Machine<S: Simd>: Copy {
    /// What a direction means in an arena with this many bits to a row.
    type Tables;

    fn tables(stride: u32) -> Self::Tables;

    /// Every lane at the start of a move.
    fn idle(simd: S) -> Self;

    /// Takes one step in every lane.
    ///
    /// # Safety
    ///
    /// `cells` are an [`Arena`]'s, the tables are for its stride, and each lane's robot stands on
    /// the floor of a board in it that no other lane plays on.
    unsafe fn step(
        &mut self,
        simd: S,
        progress: &mut Progress<S>,
        tables: &Self::Tables,
        cells: &mut [u8],
    ) -> Report<S>;
}

/// The lanes of one vector between two runs of steps.
#[derive(Clone, Copy)]
struct Group {
    robot: [u32; MAX_LANES],
    cursor: [u32; MAX_LANES],
    limit: [u32; MAX_LANES],
    /// The index of the job in each lane.
    job: [Option<usize>; MAX_LANES],
    /// A bit for each lane that has a job.
    busy: u32,
}

struct Lanes<S: Simd, M> {
    simd: S,
    arena: Arena,
    groups: [Group; MAX_GROUPS],
    machines: [M; MAX_GROUPS],
    tallies: [Tally; MAX_GROUPS],
}

impl<S: Simd, M: Machine<S>> Lanes<S, M> {
    fn new(simd: S, jobs: &[&mut Job]) -> Self {
        let mut arena = Arena::new(S::LANES * S::GROUPS, jobs);
        let zeros = [0; MAX_LANES];
        let empty =
            Group { robot: zeros, cursor: zeros, limit: zeros, job: [None; MAX_LANES], busy: 0 };
        let mut groups = [empty; MAX_GROUPS];
        for slot in 0..S::LANES * S::GROUPS {
            groups[slot / S::LANES].robot[slot % S::LANES] = arena.load_nothing(slot);
        }
        Self {
            simd,
            arena,
            groups,
            machines: [M::idle(simd); MAX_GROUPS],
            tallies: Default::default(),
        }
    }

    fn run<O: Observer>(mut self, play: Play<O>) {
        let Play { jobs, least_busy, observer } = play;
        let mut waiting = 0..jobs.len();
        let mut front = Front::new();
        let mut stopping = false;
        // The lanes that need attention: at first all, to be given a job.
        let mut halted = [(1 << S::LANES) - 1; MAX_GROUPS];
        loop {
            for (index, group) in self.groups[..S::GROUPS].iter_mut().enumerate() {
                while halted[index] != 0 {
                    let lane = u32::trailing_zeros(halted[index]) as usize;
                    let slot = index * S::LANES + lane;
                    if let Some(job) = group.job[lane] {
                        let (first, end) = self.arena.moves_of(job);
                        let cursor = group.cursor[lane];
                        if cursor < end && !stopping {
                            // The machine has left a push that is too large for it.
                            let direction = jobs[job].moves.get((cursor - first) as usize);
                            observer.moved(self.arena.play_wide(
                                &mut group.robot[lane],
                                direction,
                                &mut front,
                            ));
                            (group.cursor[lane], group.limit[lane]) = (cursor + 1, end);
                        } else {
                            self.arena.unload(slot, group.robot[lane], &mut jobs[job].board);
                            jobs[job].played = (cursor - first) as usize;
                            group.job[lane] = None;
                            group.busy &= !(1 << lane);
                        }
                    }
                    if group.job[lane].is_none()
                        && let Some(job) = waiting.next()
                    {
                        group.robot[lane] = self.arena.load(slot, &jobs[job].board);
                        (group.cursor[lane], group.limit[lane]) = self.arena.moves_of(job);
                        group.job[lane] = Some(job);
                        group.busy |= 1 << lane;
                    }
                    halted[index] &= !(1 << lane);
                }
            }

            let busy: u32 = self.groups.iter().map(|group| group.busy.count_ones()).sum();
            if busy == 0 {
                return;
            }
            if (busy as usize) < least_busy && waiting.is_empty() && !stopping {
                stopping = true;
                for group in &mut self.groups {
                    // Each lane may finish the move that it is making.
                    for (limit, cursor) in group.limit.iter_mut().zip(group.cursor) {
                        *limit = (cursor + 1).min(*limit);
                    }
                }
            }
            halted = self.step_until_halt(observer);
        }
    }

    /// Steps all the lanes until some busy one is at its limit. Returns those that are.
    fn step_until_halt<O: Observer>(&mut self, observer: &mut O) -> [u32; MAX_GROUPS] {
        let simd = self.simd;
        simd.enter(
            #[inline(always)]
            || {
                let tables = M::tables(self.arena.stride());
                let (cells, codes) = self.arena.memory();
                let mut machines = self.machines;
                let zero = simd.splat(0);
                let mut lanes =
                    [Progress::<S> { robot: zero, cursor: zero, limit: zero, codes: zero };
                        MAX_GROUPS];
                for (lanes, group) in lanes.iter_mut().zip(&self.groups).take(S::GROUPS) {
                    lanes.robot = simd.load(&group.robot);
                    lanes.cursor = simd.load(&group.cursor);
                    lanes.limit = simd.load(&group.limit);
                }

                let mut halted = [0; MAX_GROUPS];
                while halted == [0; MAX_GROUPS] {
                    for lanes in &mut lanes[..S::GROUPS] {
                        let bit = simd.add(lanes.cursor, lanes.cursor);
                        // SAFETY: no cursor is past the end of the arena's moves, which are
                        // followed by a spare word and number at most `MOST_MOVES`.
                        let word = unsafe { simd.gather(codes, simd.shr(bit, simd.splat(3))) };
                        lanes.codes = simd.shr(word, simd.and(bit, simd.splat(7)));
                    }
                    for _ in 0..STEPS {
                        for group in 0..S::GROUPS {
                            // SAFETY: each lane has a slot of its own, and its robot came from
                            // loading that slot and has since moved only by the rules.
                            let report = unsafe {
                                machines[group].step(simd, &mut lanes[group], &tables, cells)
                            };
                            if O::ACTIVE {
                                self.tallies[group].record(simd, &report, observer);
                            }
                        }
                    }
                    for (group, lanes) in lanes[..S::GROUPS].iter_mut().enumerate() {
                        let going = simd.less(lanes.cursor, lanes.limit);
                        lanes.cursor = simd.select(going, lanes.cursor, lanes.limit);
                        halted[group] = self.groups[group].busy & !simd.bits(going);
                    }
                }

                self.machines = machines;
                for (lanes, group) in lanes.iter().zip(&mut self.groups).take(S::GROUPS) {
                    group.robot = simd.store(lanes.robot);
                    group.cursor = simd.store(lanes.cursor);
                    group.limit = simd.store(lanes.limit);
                }
                halted
            },
        )
    }
}
