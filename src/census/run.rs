//! Solving the positions of a scope, a round at a time.

use std::collections::VecDeque;
use std::fmt;
use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::figures::{Census, Figures};
use super::scope::{Group, Scope};
use crate::batch::pool;
use crate::burrow::Burrow;
use crate::burrow::search::least_energy;
use crate::burrow::search::sweep::{Energy, Sweep};
use crate::simd::Isa;

/// A round ends when it has this many groups, or this many positions, for each thread. That keeps
/// the threads busy, and bounds both the memory and the wait for the next result.
const ROUND_GROUPS: usize = 256;
const ROUND_POSITIONS: usize = 4 << 20;

impl Scope {
    /// Solves every position, and sums them up.
    pub fn take(&self) -> Census {
        self.start().finish()
    }

    /// Starts a census that the caller steps through.
    pub fn start(&self) -> Run {
        let threads = self.threads.map_or_else(rayon::current_num_threads, NonZeroUsize::get);
        Run {
            scope: *self,
            groups: self.groups(),
            sweeps: (0..threads).map(|_| Mutex::default()).collect(),
            ready: VecDeque::new(),
            figures: Figures::default(),
        }
    }
}

/// A census under way: an iterator over groups of solved positions.
///
/// The groups come in the same order on any number of threads. Work is done only inside
/// [`next`](Iterator::next), a few seconds of it at most, so dropping a run stops it.
///
/// ```
/// use amphibox::census::Scope;
///
/// let mut run = Scope::all(1)?.start();
/// let mut dear = 0;
/// for solved in &mut run {
///     dear += solved.positions().filter(|(_burrow, energy)| *energy > Some(8000)).count();
/// }
/// assert_eq!((dear, run.finish().figures.count), (6, 24));
/// # Ok::<(), amphibox::Error>(())
/// ```
pub struct Run {
    scope: Scope,
    /// Those still to solve.
    groups: Box<dyn Iterator<Item = Group> + Send>,
    /// One for each thread.
    sweeps: Vec<Mutex<Sweep>>,
    /// Solved, but not yet handed out.
    ready: VecDeque<Solved>,
    figures: Figures,
}

/// Some positions of a [`Run`], with their least energies.
pub struct Solved {
    group: Group,
    energies: Vec<Energy>,
}

impl Run {
    /// Solves the positions that are left, and sums up all of them.
    pub fn finish(mut self) -> Census {
        self.by_ref().for_each(drop);
        Census::new(&self.scope, self.figures)
    }

    fn solve_round(&mut self) {
        let (threads, mut positions) = (self.sweeps.len(), 0);
        let mut round = Vec::new();
        while round.len() < threads * ROUND_GROUPS && positions / threads < ROUND_POSITIONS {
            let Some(group) = self.groups.next() else { break };
            positions += group.len();
            round.push(group);
        }
        let sweeps = &self.sweeps;
        let solve = |group, thread: usize| {
            let sweep = sweeps[thread % threads].lock();
            let solved = Solved::new(group, &mut sweep.unwrap_or_else(PoisonError::into_inner));
            (Figures::of(&solved.energies, |index| solved.group.position(index)), solved)
        };
        let in_parallel = |round: Vec<Group>| {
            let groups = round.into_par_iter().with_max_len(1);
            groups.map(|group| solve(group, rayon::current_thread_index().unwrap_or(0))).collect()
        };
        let in_turn = |round: Vec<Group>| round.into_iter().map(|group| solve(group, 0)).collect();
        let results: Vec<_> = match self.scope.threads {
            _ if threads == 1 => in_turn(round),
            None => in_parallel(round),
            Some(_) => match pool::with_threads(threads) {
                Some(pool) => pool.install(|| in_parallel(round)),
                None => in_turn(round),
            },
        };
        for (figures, solved) in results {
            self.figures.add(figures);
            self.ready.push_back(solved);
        }
    }
}

impl Iterator for Run {
    type Item = Solved;

    fn next(&mut self) -> Option<Solved> {
        if self.ready.is_empty() {
            self.solve_round();
        }
        self.ready.pop_front()
    }
}

impl Solved {
    fn new(group: Group, sweep: &mut Sweep) -> Self {
        let isa = Isa::best();
        let energies = match &group {
            Group::Family(family) => sweep.solve(family, isa),
            Group::Drawn(burrows) => {
                burrows.iter().map(|burrow| least_energy(burrow, isa, &mut ()).into()).collect()
            }
        };
        Self { group, energies }
    }

    /// The number of positions.
    #[doc(hidden)]
    pub fn count(&self) -> u64 {
        self.energies.len() as u64
    }

    /// Each position with its least energy, which is `None` if it has no solution.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = (Burrow, Option<u32>)> + '_ {
        let energies = self.energies.iter().enumerate();
        energies.map(|(index, energy)| (self.group.position(index), energy.get()))
    }
}

impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run").field("scope", &self.scope).finish_non_exhaustive()
    }
}

impl fmt::Debug for Solved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solved").field("count", &self.count()).finish_non_exhaustive()
    }
}
