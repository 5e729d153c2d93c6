//! From an input to the story of one of its parts.

use super::{Replay, Route};
use crate::burrow::Burrow;
use crate::burrow::baselines::dfs;
use crate::{Answer, Error, Input, Part, limits};

/// The story of one part of one input.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Explanation {
    /// A warehouse, ready to be stepped through.
    Warehouse(Replay),
    /// A way to sort a burrow with the least energy.
    Burrow(Route),
    /// A burrow that no legal moves sort.
    Unsolvable,
    /// The input has no such part.
    NotApplicable,
}

/// Explains one part of an input.
///
/// # Errors
///
/// As for [`solve`](crate::solve).
pub fn explain(input: impl AsRef<[u8]>, part: Part) -> Result<Explanation, Error> {
    Explanation::of(&Input::parse(input)?, part)
}

impl Explanation {
    /// Explains one part of an input that is parsed already.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::MemoryCap`](crate::ErrorKind::MemoryCap), past [`limits::SEARCH_MEMORY`].
    #[doc(hidden)]
    pub fn of(input: &Input, part: Part) -> Result<Self, Error> {
        Self::within(input, part, limits::SEARCH_MEMORY)
    }

    /// As [`of`](Self::of), with another cap on the memory of a burrow's search, in bytes.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::MemoryCap`](crate::ErrorKind::MemoryCap).
    #[doc(hidden)]
    pub fn within(input: &Input, part: Part, memory: usize) -> Result<Self, Error> {
        Ok(match input {
            Input::Warehouse(warehouse) => {
                Replay::new(warehouse, part).map_or(Self::NotApplicable, Self::Warehouse)
            }
            Input::Burrow(burrow) => match burrow.for_part(part) {
                Some(start) => Route::best(&start, memory)?.map_or(Self::Unsolvable, Self::Burrow),
                None => Self::NotApplicable,
            },
        })
    }

    /// The answer, and the same in words, such as `least energy 46`. For a warehouse this plays the
    /// rest of the moves, on a copy.
    #[doc(hidden)]
    pub fn conclusion(&self) -> (Answer, String) {
        match self {
            Self::Warehouse(replay) => {
                let mut end = replay.clone();
                end.advance_to(usize::MAX);
                (Answer::Value(end.score()), format!("score {}", end.score()))
            }
            Self::Burrow(route) => {
                (Answer::Value(route.energy), format!("least energy {}", route.energy))
            }
            Self::Unsolvable => {
                (Answer::Unsolvable, "no sequence of moves brings everyone home".into())
            }
            Self::NotApplicable => (Answer::NotApplicable, "this input has no such part".into()),
        }
    }
}

/// Runs the depth-first baseline on a burrow, with a cap on its memory in bytes, and gives `each`
/// every solution that beats those before it.
///
/// # Errors
///
/// [`ErrorKind::MemoryCap`](crate::ErrorKind::MemoryCap).
pub fn improvements(
    start: &Burrow,
    memory: usize,
    mut each: impl FnMut(Route),
) -> Result<(), Error> {
    dfs::least_energy(start, memory, &mut (), &mut |moves| each(Route::new(start, moves))).map(drop)
}
