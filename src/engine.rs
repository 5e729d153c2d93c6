//! The engines, and what each is made of.

use std::str::FromStr;

use strum_macros::{Display, IntoStaticStr};

use crate::error::{Error, by_name};
use crate::simd::Isa;
use crate::warehouse::calibrate;
use crate::warehouse::kernels::LaneKernel;
use crate::warehouse::schedule::Policy;
use crate::{Part, Puzzle};

/// A way of solving both puzzles. All engines give the same answers.
///
/// The tuned burrow search takes the standard shape. Its engines use `Astar` for any other.
///
/// ```
/// use amphibox::{Engine, Solver};
///
/// let input = "#######\n#@O.O.#\n#######\n\n>>>\n";
/// for &engine in Engine::ALL.iter().filter(|engine| engine.is_available()) {
///     assert_eq!(Solver::with_engine(engine)?.solve(input)?, amphibox::solve(input)?);
/// }
/// # Ok::<(), amphibox::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, IntoStaticStr)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize), serde(rename_all = "kebab-case"))]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Engine {
    /// The fastest kernel on this processor for each input of a batch.
    #[default]
    Auto,
    /// Warehouses in AVX-512 lanes, and the tuned burrow search.
    Avx512,
    /// Warehouses in AVX2 lanes, and the tuned burrow search.
    Avx2,
    /// Warehouses in branch-free lanes, and the tuned burrow search, all in plain Rust.
    Portable,
    /// One warehouse at a time on flat bytes, and the tuned burrow search.
    Single,
    /// One warehouse at a time on bitboards, and the tuned burrow search.
    General,
    /// The baseline: warehouses in a hash map, and Dijkstra's algorithm for burrows.
    Naive,
    /// The second baseline: a pruned depth-first search for burrows. Warehouses as `Naive`.
    Dfs,
    /// The algorithms of `Naive` on flat data: warehouses in an array of bytes, and burrows packed
    /// in a `u64`.
    Flat,
    /// The burrow search of `Flat` with a bound, and with going home forced. Warehouses as `Flat`.
    Astar,
}

/// What an engine is made of.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Recipe {
    Tuned {
        policy: Policy,
        /// For everything but a batch kernel.
        isa: Isa,
    },
    Naive,
    Dfs,
    Flat,
    Astar,
}

impl Engine {
    /// Every engine, whether this processor runs it or not.
    pub const ALL: &[Self] = &[
        Self::Auto,
        Self::Avx512,
        Self::Avx2,
        Self::Portable,
        Self::Single,
        Self::General,
        Self::Astar,
        Self::Flat,
        Self::Naive,
        Self::Dfs,
    ];

    /// The engine's name on the command line.
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The engines that lead from the baseline to the fastest on a puzzle, each one
    /// [idea](Self::idea) more than the last. The last few may not be
    /// [available](Self::is_available).
    ///
    /// ```
    /// use amphibox::{Engine, Puzzle};
    ///
    /// assert!(Engine::ladder(Puzzle::Burrow).starts_with(&[Engine::Naive, Engine::Flat]));
    /// ```
    pub fn ladder(puzzle: Puzzle) -> &'static [Self] {
        use Engine::*;
        match puzzle {
            Puzzle::Warehouse => &[Naive, Flat, Single, Portable, Avx2, Avx512],
            Puzzle::Burrow => &[Naive, Flat, Astar, Portable, Avx2],
        }
    }

    /// How the engine solves a puzzle, in a few words that may change between releases.
    #[doc(hidden)]
    pub fn idea(self, puzzle: Puzzle) -> &'static str {
        match puzzle {
            Puzzle::Warehouse => match self {
                Self::Naive | Self::Dfs => "cells in a hash map",
                Self::Flat | Self::Astar => "cells in a flat array",
                Self::General => "one board on bitboards",
                Self::Single => "fewer branches",
                Self::Portable => "64 boards in lockstep",
                Self::Avx2 => "64 boards in AVX2 lanes",
                Self::Avx512 => "96 boards in AVX-512 lanes",
                Self::Auto => "the fastest for each input",
            },
            Puzzle::Burrow => match self {
                Self::Naive => "Dijkstra in a hash map",
                Self::Dfs => "depth first in a hash map",
                Self::Flat => "u64 states in a flat table",
                Self::Astar => "a bound, going home forced",
                Self::Portable => "tuned search in plain Rust",
                Self::Avx2 => "tuned search on AVX2",
                Self::Auto | Self::Avx512 | Self::Single | Self::General => "tuned search",
            },
        }
    }

    /// Whether this processor and this build can run the engine.
    pub fn is_available(self) -> bool {
        match self {
            // Its recipe would time the variants.
            Self::Avx512 => LaneKernel::avx512().next().is_some(),
            _ => self.recipe().is_some(),
        }
    }

    /// The engine whose kernel [`Auto`](Self::Auto) uses for a batch of typical warehouses. It
    /// chooses for each part, and this is its choice for part 2, which takes the longer.
    ///
    /// Where there are several candidates, the first call may take a tenth of a second or two to
    /// time them. The choice can change as more batches are timed.
    #[doc(hidden)]
    pub fn fastest_for_batches() -> Self {
        match calibrate::fastest(Part::Two) {
            LaneKernel::Avx512(_) => Self::Avx512,
            LaneKernel::Lockstep(Isa::Avx2(_)) => Self::Avx2,
            LaneKernel::Lockstep(Isa::Portable) => Self::Portable,
        }
    }

    pub(crate) fn recipe(self) -> Option<Recipe> {
        let (policy, isa) = match self {
            Self::Auto => (Policy::Fastest, Isa::best()),
            Self::Avx512 => (Policy::Lanes(calibrate::fastest_avx512()?), Isa::best()),
            Self::Avx2 => (Policy::Lanes(LaneKernel::Lockstep(Isa::avx2()?)), Isa::avx2()?),
            Self::Portable => (Policy::Lanes(LaneKernel::Lockstep(Isa::Portable)), Isa::Portable),
            Self::Single => (Policy::Single, Isa::best()),
            Self::General => (Policy::General, Isa::best()),
            Self::Naive => return Some(Recipe::Naive),
            Self::Dfs => return Some(Recipe::Dfs),
            Self::Flat => return Some(Recipe::Flat),
            Self::Astar => return Some(Recipe::Astar),
        };
        Some(Recipe::Tuned { policy, isa })
    }
}

/// From its [name](Engine::name).
///
/// ```
/// assert_eq!("naive".parse(), Ok(amphibox::Engine::Naive));
/// ```
impl FromStr for Engine {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        by_name(text, Self::ALL, Self::name)
    }
}
