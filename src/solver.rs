//! From bytes to answers, on one thread.

use std::num::NonZeroUsize;

use crate::burrow::{self, Burrow};
use crate::engine::Recipe;
use crate::input::{self, Input};
use crate::observer::Observer;
use crate::simd::Isa;
use crate::warehouse::scan::{self, Packed};
use crate::warehouse::schedule::{self, Job, Policy};
use crate::warehouse::{self, Warehouse};
use crate::{Answer, Engine, Error, ErrorKind, Part, Puzzle, Solution, limits};

/// An engine with its settings. It is cheap to copy and holds nothing from one input to the next.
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
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

/// An input in the form that its engine plays.
pub(crate) enum Parsed {
    Packed(Packed),
    Plain(Warehouse),
    Burrow(Burrow),
}

impl Parsed {
    pub fn puzzle(&self) -> Puzzle {
        match self {
            Self::Packed(_) | Self::Plain(_) => Puzzle::Warehouse,
            Self::Burrow(_) => Puzzle::Burrow,
        }
    }
}

/// The input bytes whose parsed forms one thread holds before it solves them.
const HELD_BYTES: usize = 256 << 20;

impl Solver {
    /// Both parts, on [`Engine::Auto`].
    pub fn new() -> Self {
        let recipe = Recipe::Tuned { policy: Policy::Fastest, isa: Isa::best() };
        Self { recipe, only: None, search_memory: limits::SEARCH_MEMORY, threads: None }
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
    /// Only the baselines can reach it: the tuned search has a fixed table of 16 KiB.
    #[must_use]
    pub fn search_memory(self, bytes: usize) -> Self {
        Self { search_memory: bytes, ..self }
    }

    /// Sets the threads for batches and streams. The default is the size of the current rayon pool.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Solves one input on the calling thread.
    ///
    /// # Errors
    ///
    /// If the input is neither puzzle, is damaged, or is past a [limit](limits).
    pub fn solve(&self, input: impl AsRef<[u8]>) -> Result<Solution, Error> {
        self.solve_alone(&self.parse(input.as_ref())?)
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
        self.parse(input.as_ref()).map(|parsed| std::hint::black_box(parsed).puzzle())
    }

    pub(crate) fn parse(&self, bytes: &[u8]) -> Result<Parsed, Error> {
        let isa = match self.recipe {
            Recipe::Tuned { isa, .. } => Some(isa),
            Recipe::Naive | Recipe::Dfs => None,
        };
        if let Some(packed) = isa.and_then(|isa| scan::scan(bytes, isa)) {
            return Ok(Parsed::Packed(packed));
        }
        Ok(match input::parse(bytes)? {
            Input::Warehouse(warehouse) if isa.is_some() => Parsed::Packed((&warehouse).into()),
            Input::Warehouse(warehouse) => Parsed::Plain(warehouse),
            Input::Burrow(burrow) => Parsed::Burrow(burrow),
        })
    }

    /// Solves some inputs on the calling thread. Warehouses that can share lanes wait for each
    /// other. Anything else is solved at once, while it is in the cache.
    pub(crate) fn solve_chunk<B: AsRef<[u8]>>(
        &self,
        inputs: impl Iterator<Item = Result<B, Error>>,
    ) -> Vec<Result<Solution, Error>> {
        let mut inputs = inputs.peekable();
        let mut results = Vec::with_capacity(inputs.size_hint().0);
        while inputs.peek().is_some() {
            // `None` keeps the place of an input that waits.
            let mut places = Vec::with_capacity(inputs.size_hint().0);
            let (mut waiting, mut held) = (Vec::new(), 0);
            while let Some(input) = inputs.next_if(|_| held < HELD_BYTES) {
                let size = input.as_ref().map_or(0, |bytes| bytes.as_ref().len());
                places.push(match input.and_then(|bytes| self.parse(bytes.as_ref())) {
                    Ok(Parsed::Packed(packed)) if schedule::fits_a_lane(&packed.board) => {
                        held += size;
                        waiting.push(Parsed::Packed(packed));
                        None
                    }
                    other => Some(other.and_then(|parsed| self.solve_alone(&parsed))),
                });
            }
            let mut solved = Vec::with_capacity(waiting.len());
            self.solve_parsed(waiting.iter(), &mut (), |result| solved.push(result));
            let mut solved = solved.into_iter();
            results.extend(places.into_iter().filter_map(|place| place.or_else(|| solved.next())));
        }
        results
    }

    fn solve_alone(&self, input: &Parsed) -> Result<Solution, Error> {
        let mut solution = None;
        self.solve_parsed([input].into_iter(), &mut (), |result| solution = Some(result));
        solution.expect("one result for each input")
    }

    /// Gives `each` the result of every input, in order.
    pub(crate) fn solve_parsed<'a>(
        &self,
        inputs: impl Iterator<Item = &'a Parsed> + Clone,
        observer: &mut impl Observer,
        mut each: impl FnMut(Result<Solution, Error>),
    ) {
        let mut scores = self.play_packed(inputs.clone(), observer).into_iter();
        for input in inputs {
            let mut scores = if let Parsed::Packed(_) = input { scores.next() } else { None }
                .unwrap_or_default();
            let mut answer = |part: Part| match input {
                _ if !self.wants(part) => Ok(None),
                Parsed::Packed(_) => Ok(Some(
                    scores[part.index()].take().map_or(Answer::NotApplicable, Answer::Value),
                )),
                Parsed::Plain(warehouse) => Ok(Some(play_naively(warehouse, part, observer))),
                Parsed::Burrow(burrow) => self.search(burrow, part, observer).map(Some),
            };
            each(
                answer(Part::One)
                    .and_then(|one| Ok(Solution::new(input.puzzle(), [one, answer(Part::Two)?]))),
            );
        }
    }

    /// Whether it plays warehouses in batches.
    #[cfg(feature = "cli")]
    pub(crate) fn uses_lanes(&self) -> bool {
        matches!(self.recipe, Recipe::Tuned { policy: Policy::Fastest | Policy::Batch(_), .. })
    }

    pub(crate) fn wants(&self, part: Part) -> bool {
        self.only.is_none_or(|only| only == part)
    }

    /// The scores of all the packed warehouses, which are played together.
    fn play_packed<'a>(
        &self,
        inputs: impl Iterator<Item = &'a Parsed>,
        observer: &mut impl Observer,
    ) -> Vec<[Option<u64>; 2]> {
        let Recipe::Tuned { policy, isa } = self.recipe else { return Vec::new() };
        let mut jobs = Vec::new();
        for input in inputs {
            if let Parsed::Packed(packed) = input {
                jobs.push(
                    Part::BOTH
                        .map(|part| self.wants(part).then(|| Job::new(packed, part)).flatten()),
                );
            }
        }
        schedule::play(&mut jobs, policy, isa, observer);
        let score = |job: &Job| {
            isa.enter(
                #[inline(always)]
                || job.board.score(),
            )
        };
        jobs.iter().map(|parts| parts.each_ref().map(|job| job.as_ref().map(score))).collect()
    }

    fn search(
        &self,
        input: &Burrow,
        part: Part,
        observer: &mut impl Observer,
    ) -> Result<Answer, Error> {
        let Some(burrow) = input.for_part(part) else { return Ok(Answer::NotApplicable) };
        let energy = match self.recipe {
            Recipe::Tuned { isa, .. } => burrow::search::least_energy(&burrow, isa, observer),
            Recipe::Naive => burrow::naive::least_energy(&burrow, self.search_memory, observer)?,
            Recipe::Dfs => {
                burrow::dfs::least_energy(&burrow, self.search_memory, observer, &mut |_| {})?
            }
        };
        Ok(energy.map_or(Answer::Unsolvable, |energy| Answer::Value(energy.into())))
    }
}

fn play_naively(input: &Warehouse, part: Part, observer: &mut impl Observer) -> Answer {
    let Some(map) = input.map.for_part(part) else { return Answer::NotApplicable };
    Answer::Value(warehouse::naive::play(&map, &input.moves, observer).score())
}
