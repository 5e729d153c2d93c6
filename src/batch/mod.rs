//! Many inputs on many threads.

mod stream;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

#[cfg(feature = "cli")]
pub(crate) use self::stream::Push;
pub use self::stream::{Source, Stream};
use crate::engine::Recipe;
use crate::{Error, Solution, Solver};

impl Solver {
    /// Solves a batch in parallel. The results are in the order of the inputs, and a refused input
    /// does not affect the others.
    ///
    /// Warehouses share vector lanes, so this is faster than [`solve`](Self::solve) in a loop,
    /// even on one thread.
    ///
    /// ```
    /// use amphibox::{Answer, Solver};
    ///
    /// let results = Solver::new().solve_batch(&["#@O.#\n\n>\n", "no puzzle", "#.O@#\n\n<\n"]);
    /// assert_eq!(results[0].as_ref().unwrap().part1, Some(Answer::Value(3)));
    /// assert!(results[1].is_err());
    /// assert_eq!(results[2].as_ref().unwrap().part1, Some(Answer::Value(1)));
    /// ```
    pub fn solve_batch<I: AsRef<[u8]> + Sync>(&self, inputs: &[I]) -> Vec<Result<Solution, Error>> {
        let solve = |chunk: &[I]| self.solve_chunk(chunk.iter().map(Ok));
        let in_turn = || inputs.chunks(self.chunk_len()).flat_map(solve).collect();
        if inputs.len() <= 1 || self.thread_count() == 1 {
            return in_turn();
        }
        let len = self.share_of(inputs.len());
        let in_parallel = || inputs.par_chunks(len).with_max_len(1).flat_map_iter(solve).collect();
        if self.threads.is_none() {
            return in_parallel();
        }
        self.pool().map_or_else(in_turn, |pool| pool.install(in_parallel))
    }

    pub(crate) fn thread_count(&self) -> usize {
        self.threads.map_or_else(rayon::current_num_threads, usize::from)
    }

    /// `None` if the system has no threads to give.
    fn pool(&self) -> Option<ThreadPool> {
        ThreadPoolBuilder::new().num_threads(self.thread_count()).build().ok()
    }

    /// The most inputs that a thread takes at once: a multiple of every batch kernel's lanes,
    /// and few enough that their packed forms stay in its cache.
    pub(crate) fn chunk_len(&self) -> usize {
        match self.recipe {
            Recipe::Tuned { .. } => 192,
            Recipe::Naive | Recipe::Dfs => 1,
        }
    }

    /// How many of some waiting inputs a thread should take, to leave the others their share.
    fn share_of(&self, waiting: usize) -> usize {
        waiting.div_ceil(self.thread_count()).min(self.chunk_len())
    }
}
