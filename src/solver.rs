//! From bytes to answers, on one thread.

use std::hint::black_box;
use std::num::NonZeroUsize;

use crate::burrow::observer::SearchObserver;
use crate::burrow::{self, Burrow};
use crate::engine::Recipe;
use crate::recognise::{Recognised, recognise};
use crate::simd::Isa;
use crate::warehouse::observer::MoveObserver;
use crate::warehouse::schedule::{self, Policy};
use crate::warehouse::{self, Board, Map, Moves, Plain, Warehouse, kernels};
use crate::{Answer, Engine, Error, ErrorKind, Input, Part, Puzzle, Solution, limits};

/// An engine with its settings. It is cheap to copy and holds nothing from one call to the next.
///
/// ```
/// use amphibox::{Answer, Engine, Part, Solver};
///
/// let solver = Solver::with_engine(Engine::Naive)?.only(Part::Two);
/// let solution = solver.solve("#######\n#@O.O.#\n#######\n\n>>>\n")?;
/// assert_eq!((solution.part1, solution.part2), (None, Some(Answer::Value(214))));
/// # Ok::<(), amphibox::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Solver {
    pub(crate) recipe: Recipe,
    only: Option<Part>,
    pub(crate) search_memory: usize,
    pub(crate) threads: Option<NonZeroUsize>,
    /// Whether a batch or a stream solves a repeated burrow only once.
    pub(crate) reuses: bool,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// Both parts, on [`Engine::Auto`].
    pub fn new() -> Self {
        let recipe = Recipe::Tuned { policy: Policy::Fastest, isa: Isa::best() };
        Self {
            recipe,
            only: None,
            search_memory: limits::SEARCH_MEMORY,
            threads: None,
            reuses: true,
        }
    }

    /// Both parts, on a chosen engine.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::UnavailableEngine`] unless the engine [is available](Engine::is_available).
    pub fn with_engine(engine: Engine) -> Result<Self, Error> {
        let recipe = engine.recipe().ok_or_else(|| {
            let message =
                format!("the engine `{engine}` does not run on this processor or in this build");
            Error::new(ErrorKind::UnavailableEngine, message)
        })?;
        Ok(Self { recipe, ..Self::new() })
    }

    /// Solves one part and leaves the other out.
    #[must_use]
    pub fn only(self, part: Part) -> Self {
        Self { only: Some(part), ..self }
    }

    /// Caps the memory of one burrow search, in bytes. The default is [`limits::SEARCH_MEMORY`].
    ///
    /// The tuned search needs under 0.5 MiB, so it takes a baseline, or a burrow of another
    /// shape than the standard one, to reach the cap.
    #[must_use]
    pub fn search_memory(self, bytes: usize) -> Self {
        Self { search_memory: bytes, ..self }
    }

    /// Sets the threads for batches and streams. The default is the size of the current rayon pool.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Solves every input in full, as a measurement should. Without this, a batch or a stream gives
    /// a repeated burrow the solution that it found before.
    #[must_use]
    pub fn without_reuse(self) -> Self {
        Self { reuses: false, ..self }
    }

    /// Solves one input on the calling thread.
    ///
    /// # Errors
    ///
    /// If the input is neither puzzle, is damaged, or is past a limit of `docs/inputs.md`.
    pub fn solve(&self, input: impl AsRef<[u8]>) -> Result<Solution, Error> {
        self.solve_bytes(input.as_ref())
    }

    /// Reads and validates an input as the engine would, without solving it.
    ///
    /// ```
    /// use amphibox::{Puzzle, Solver};
    ///
    /// assert_eq!(Solver::new().check("#@O.#\n\n>\n")?, Puzzle::Warehouse);
    /// # Ok::<(), amphibox::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`solve`](Self::solve).
    pub fn check(&self, input: impl AsRef<[u8]>) -> Result<Puzzle, Error> {
        let bytes = input.as_ref();
        Ok(match self.recipe {
            Recipe::Tuned { isa, .. } => black_box(Input::parse_on(bytes, isa)?).puzzle(),
            _ => match black_box(recognise(bytes)?) {
                Recognised::Warehouse(_) => Puzzle::Warehouse,
                Recognised::Burrow(_) => Puzzle::Burrow,
            },
        })
    }

    // The kernels are reached only through functions with no type parameters, so that they are
    // compiled once, here, and not again in every crate that calls them.
    fn solve_bytes(&self, bytes: &[u8]) -> Result<Solution, Error> {
        match self.recipe {
            Recipe::Tuned { isa, .. } => match Input::parse_on(bytes, isa)? {
                Input::Burrow(burrow) => self.solve_burrow(&burrow, &mut ()),
                warehouse => self.solve_inputs(&[warehouse]).remove(0),
            },
            _ => match recognise(bytes)? {
                Recognised::Warehouse(plain) => Ok(self.solve_plain(&plain, &mut ())),
                Recognised::Burrow(burrow) => self.solve_burrow(&burrow, &mut ()),
            },
        }
    }

    /// Solves some parsed inputs on the calling thread.
    pub(crate) fn solve_inputs(&self, inputs: &[Input]) -> Vec<Result<Solution, Error>> {
        self.solve_observed(inputs, &mut ())
    }

    pub(crate) fn solve_observed(
        &self,
        inputs: &[Input],
        observer: &mut (impl MoveObserver + SearchObserver),
    ) -> Vec<Result<Solution, Error>> {
        self.solve_with(inputs, observer, |burrow, observer| self.solve_burrow(burrow, observer))
    }

    /// Plays the warehouses among some inputs, and leaves each burrow to `solve_burrow`.
    pub(crate) fn solve_with<O: MoveObserver>(
        &self,
        inputs: &[Input],
        observer: &mut O,
        solve_burrow: impl Fn(&Burrow, &mut O) -> Result<Solution, Error>,
    ) -> Vec<Result<Solution, Error>> {
        let together: Vec<_> = inputs.iter().filter_map(|input| self.for_a_lane(input)).collect();
        let mut solved = self.solve_warehouses(&together, observer).into_iter();
        let solve = |input: &Input| match input {
            Input::Burrow(burrow) => solve_burrow(burrow, observer),
            _ if self.for_a_lane(input).is_some() => Ok(solved.next().expect("one for each")),
            // A board that is too large for a lane is played alone, while it is in the cache.
            Input::Warehouse(alone) => Ok(self.solve_warehouses(&[alone], observer).remove(0)),
        };
        inputs.iter().map(solve).collect()
    }

    /// Whether it plays many boards at once.
    pub(crate) fn uses_lanes(&self) -> bool {
        matches!(self.recipe, Recipe::Tuned { policy: Policy::Fastest | Policy::Lanes(_), .. })
    }

    /// An input's warehouse, if that gains by waiting for others to share lanes with.
    pub(crate) fn for_a_lane<'a>(&self, input: &'a Input) -> Option<&'a Warehouse> {
        let Input::Warehouse(warehouse) = input else { return None };
        (self.uses_lanes() && kernels::fits_a_lane(warehouse.board())).then_some(warehouse)
    }

    /// Whether some inputs for the lanes need no others to be solved at full speed.
    pub(crate) fn is_filled_by(&self, inputs: &[Input]) -> bool {
        let moves = |input: &Input| match input {
            Input::Warehouse(warehouse) => warehouse.moves().len(),
            Input::Burrow(_) => 0,
        };
        let Recipe::Tuned { policy, .. } = self.recipe else { return false };
        policy.is_filled_by(inputs.iter().map(moves))
    }

    fn solve_warehouses(
        &self,
        inputs: &[&Warehouse],
        observer: &mut impl MoveObserver,
    ) -> Vec<Solution> {
        match self.recipe {
            Recipe::Tuned { policy, isa } if !inputs.is_empty() => {
                let wanted = Part::BOTH.map(|part| self.wants(part));
                let scores = schedule::scores(inputs, wanted, policy, isa, observer);
                scores.iter().map(|scores| self.scored(|part| scores[part.index()])).collect()
            }
            _ => inputs.iter().map(|input| self.solve_plain(&input.to_plain(), observer)).collect(),
        }
    }

    /// Where each list of moves leads from one board, on the calling thread.
    pub(crate) fn play_chunk(&self, start: &Board, lists: &[Moves]) -> Vec<Board> {
        if let Recipe::Tuned { policy, isa } = self.recipe {
            return schedule::boards(start, lists, policy, isa);
        }
        let map = start.to_map();
        let end = |moves: &Moves| self.play_plain(&map, &Vec::from_iter(moves.iter()), &mut ());
        lists.iter().map(|moves| Board::from_map(&end(moves))).collect()
    }

    pub(crate) fn wants(&self, part: Part) -> bool {
        self.only.is_none_or(|only| only == part)
    }

    /// A warehouse's solution, given the score of each part that it has.
    fn scored(&self, mut score: impl FnMut(Part) -> Option<u64>) -> Solution {
        let answer = |part| {
            self.wants(part).then(|| score(part).map_or(Answer::NotApplicable, Answer::Value))
        };
        Solution::new(Puzzle::Warehouse, Part::BOTH.map(answer))
    }

    fn solve_plain(&self, input: &Plain, observer: &mut impl MoveObserver) -> Solution {
        self.scored(|part| {
            Some(self.play_plain(&input.map.for_part(part)?, &input.moves, observer).score())
        })
    }

    fn play_plain(
        &self,
        map: &Map,
        moves: &[warehouse::Direction],
        observer: &mut impl MoveObserver,
    ) -> Map {
        match self.recipe {
            Recipe::Naive | Recipe::Dfs => warehouse::baselines::naive::play(map, moves, observer),
            _ => warehouse::baselines::flat::play(map, moves, observer),
        }
    }

    pub(crate) fn solve_burrow(
        &self,
        input: &Burrow,
        observer: &mut impl SearchObserver,
    ) -> Result<Solution, Error> {
        #[cfg(test)]
        BURROWS_SOLVED.set(BURROWS_SOLVED.get() + 1);
        let mut answer =
            |part| self.wants(part).then(|| self.search(input, part, observer)).transpose();
        Ok(Solution::new(Puzzle::Burrow, [answer(Part::One)?, answer(Part::Two)?]))
    }

    fn search(
        &self,
        input: &Burrow,
        part: Part,
        observer: &mut impl SearchObserver,
    ) -> Result<Answer, Error> {
        use burrow::baselines::{astar, dfs, flat, naive};

        let Some(burrow) = input.for_part(part) else { return Ok(Answer::NotApplicable) };
        let cap = self.search_memory;
        let energy = match self.recipe {
            Recipe::Tuned { isa, .. } => {
                burrow::solve::least_energy_on(&burrow, isa, cap, observer)
            }
            Recipe::Naive => naive::least_energy(&burrow, cap, observer),
            Recipe::Dfs => dfs::least_energy(&burrow, cap, observer, &mut |_| {}),
            Recipe::Flat => flat::least_energy(&burrow, cap, observer),
            Recipe::Astar => astar::least_energy(&burrow, cap, observer),
        };
        if let Recipe::Naive | Recipe::Dfs = self.recipe {
            burrow::baselines::tidy_up_after(&burrow);
        }
        Ok(energy?.map_or(Answer::Unsolvable, |energy| Answer::Value(energy.into())))
    }
}

#[cfg(test)]
thread_local! {
    pub(crate) static BURROWS_SOLVED: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

/// How many burrows some work solves on this thread.
#[cfg(test)]
pub(crate) fn burrows_solved_in<T>(work: impl FnOnce() -> T) -> usize {
    let before = BURROWS_SOLVED.get();
    work();
    BURROWS_SOLVED.get() - before
}
