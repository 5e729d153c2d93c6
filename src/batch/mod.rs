//! Many inputs on many threads.

mod group;
pub(crate) mod pool;
mod repeats;
mod source;
mod stream;

use rayon::prelude::*;

use self::group::Group;
use self::repeats::Repeats;
pub use self::source::Source;
pub use self::stream::Stream;
use crate::engine::Recipe;
use crate::warehouse::{Board, Moves};
use crate::{Error, Input, Puzzle, Solution, Solver};

impl Solver {
    /// Solves a batch in parallel. The results are in the order of the inputs, and a refused input
    /// does not affect the others.
    ///
    /// Warehouses share vector lanes, so this is faster than [`solve`](Self::solve) in a loop,
    /// even on one thread. A repeated burrow is solved only once, unless the solver is
    /// [`without_reuse`](Self::without_reuse).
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
        let repeats = Repeats::new(*self);
        self.in_chunks(inputs, |chunk| Group::solve_all(&repeats, &mut chunk.iter().map(I::as_ref)))
    }

    /// As [`solve_batch`](Self::solve_batch), for inputs that are parsed already. See [`Input`].
    pub fn solve_parsed(&self, inputs: &[Input]) -> Vec<Result<Solution, Error>> {
        let repeats = Repeats::new(*self);
        self.in_chunks(inputs, |chunk| {
            self.solve_with(chunk, &mut (), |burrow, ()| repeats.solve(burrow))
        })
    }

    /// Plays many lists of moves, each from the same board, in lanes and in parallel. Returns the
    /// board that each ends on.
    ///
    /// ```
    /// use amphibox::Solver;
    /// use amphibox::warehouse::Warehouse;
    ///
    /// let warehouse: Warehouse = ".O@O.".parse()?;
    /// let ends = Solver::new().play(warehouse.board(), &["<".parse()?, ">".parse()?]);
    /// assert_eq!([ends[0].to_string(), ends[1].to_string()], ["O@.O.\n", ".O.@O\n"]);
    /// # Ok::<(), amphibox::Error>(())
    /// ```
    pub fn play(&self, start: &Board, lists: &[Moves]) -> Vec<Board> {
        self.in_chunks(lists, |chunk| self.play_chunk(start, chunk))
    }

    /// How many inputs of a puzzle a batch needs to keep every lane and every thread busy.
    #[doc(hidden)]
    pub fn batch_len(&self, puzzle: Puzzle) -> usize {
        match self.thread_count() {
            1 if !(self.uses_lanes() && puzzle == Puzzle::Warehouse) => 1,
            threads => threads * self.chunk_len(),
        }
    }

    /// Shares some items out among the threads, and joins what `work` makes of each chunk.
    fn in_chunks<I: Sync, R: Send>(
        &self,
        items: &[I],
        work: impl Fn(&[I]) -> Vec<R> + Sync,
    ) -> Vec<R> {
        let in_turn = || items.chunks(self.chunk_len()).flat_map(&work).collect();
        if items.len() <= 1 || self.thread_count() == 1 {
            return in_turn();
        }
        let len = self.share_of(items.len());
        let in_parallel = || items.par_chunks(len).with_max_len(1).flat_map_iter(&work).collect();
        match self.threads {
            None => in_parallel(),
            Some(threads) => pool::with_threads(threads.get())
                .map_or_else(in_turn, |pool| pool.install(in_parallel)),
        }
    }

    pub(crate) fn thread_count(&self) -> usize {
        self.threads.map_or_else(rayon::current_num_threads, usize::from)
    }

    /// The most inputs that a thread takes at once: a multiple of every batch kernel's lanes,
    /// and few enough that their packed forms stay in its cache.
    pub(crate) fn chunk_len(&self) -> usize {
        match self.recipe {
            Recipe::Tuned { .. } => 192,
            _ => 1,
        }
    }

    /// How many of some waiting inputs a thread should take, to leave the others their share.
    fn share_of(&self, waiting: usize) -> usize {
        waiting.div_ceil(self.thread_count()).min(self.chunk_len())
    }
}
