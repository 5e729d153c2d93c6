//! The AVX-512 batch kernel: one board to a vector lane, and no branch on any move or push.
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
//!   scatter   -      -      -     write         the few words that changed, packed together
//! ```
//!
//! A plain move takes one step and a push a few, so the lanes drift apart, and none waits for
//! another. A lane that runs out of moves takes the next board. The machines are in [`narrow`] and
//! [`wide`], the boards in an [`Arena`], and the hot loop in [`group`].

mod arena;
mod group;
mod narrow;
mod tally;
mod wide;

use self::arena::Arena;
use self::group::{GROUPS, Group, Machine};
use self::narrow::Narrow;
use self::wide::Wide;
use super::push::Front;
use crate::simd::avx512::{Avx512, Gather, LANES, Mask};
use crate::warehouse::Scale;
use crate::warehouse::board::Board;
use crate::warehouse::job::Job;
use crate::warehouse::observer::MoveObserver;

/// One for each lane of each vector.
const SLOTS: usize = GROUPS * LANES;

/// The kernel, with one way of reading the boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Avx512Lanes {
    simd: Avx512,
    gather: Gather,
}

impl Avx512Lanes {
    /// The boards that it plays at once.
    pub fn lanes(self) -> usize {
        SLOTS
    }

    /// Its variants, if this processor runs it.
    pub fn available() -> impl Iterator<Item = Self> {
        let variants = |simd| [Gather::Hardware, Gather::Loads].map(|gather| Self { simd, gather });
        Avx512::detect().into_iter().flat_map(variants)
    }

    /// Whether a board is small enough for a lane. Larger ones would crowd the cache.
    pub fn fits(board: &Board) -> bool {
        board.width() / (1 + usize::from(board.scale() == Scale::Wide)) <= 255
            && board.height() <= 255
    }

    /// See [`LaneKernel::play`](crate::warehouse::kernels::LaneKernel::play).
    #[inline(never)]
    pub fn play(self, jobs: &mut [&mut Job], least_busy: usize, observer: &mut impl MoveObserver) {
        match jobs.first().map(|job| job.board.scale()) {
            Some(Scale::Narrow) => self.run::<Narrow>(jobs, least_busy, observer),
            Some(Scale::Wide) => self.run::<Wide>(jobs, least_busy, observer),
            None => {}
        }
    }

    fn run<M: Machine>(
        self,
        jobs: &mut [&mut Job],
        least_busy: usize,
        observer: &mut impl MoveObserver,
    ) {
        let mut arena = Arena::new(SLOTS, jobs);
        let mut groups: [Group<M>; GROUPS] = std::array::from_fn(|group| {
            Group::idle(
                self.simd.load(&std::array::from_fn(|lane| arena.idle_robot(group * LANES + lane))),
            )
        });
        // The index of the job in each slot.
        let mut playing = [None; SLOTS];
        let mut waiting = 0..jobs.len();
        let mut front = Front::new();
        let mut stopping = false;
        // The lanes that need attention: at first all, to be given a job.
        let mut halted = [!Mask::default(); GROUPS];
        loop {
            for (index, (group, Mask(lanes))) in groups.iter_mut().zip(&mut halted).enumerate() {
                while *lanes != 0 {
                    let lane = lanes.trailing_zeros() as usize;
                    *lanes &= *lanes - 1;
                    let slot = index * LANES + lane;
                    let (robot, cursor, limit) = group.progress.lane(lane);
                    if let Some(job) = playing[slot] {
                        let (first, end) = arena.moves_of(job);
                        let played = (*cursor - first) as usize;
                        if *cursor < end && !stopping {
                            // The machine has left a push that is too large for it.
                            observer.moved(arena.play_wide(
                                robot,
                                jobs[job].moves.at(played),
                                &mut front,
                            ));
                            (*cursor, *limit) = (*cursor + 1, end);
                            continue;
                        }
                        arena.unload(slot, *robot, &mut jobs[job].board);
                        jobs[job].played = played;
                    }
                    playing[slot] = waiting.next();
                    if let Some(job) = playing[slot] {
                        *robot = arena.load(slot, &jobs[job].board);
                        (*cursor, *limit) = arena.moves_of(job);
                    }
                    group.set_busy(lane, playing[slot].is_some());
                }
            }

            let busy: usize = groups.iter().map(Group::busy).sum();
            if busy == 0 {
                return;
            }
            if busy < least_busy && waiting.is_empty() && !stopping {
                stopping = true;
                groups.iter_mut().for_each(Group::stop_after_this_move);
            }
            // SAFETY: each lane has its own slot, where its robot was placed by the arena and has
            // since moved by the rules. Its cursor and limit lie in one job's moves, or are zero.
            halted = unsafe { group::step_until_halt(self, &mut groups, &mut arena, observer) };
        }
    }
}
