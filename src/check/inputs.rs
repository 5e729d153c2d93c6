//! Inputs that are held in memory, to be measured on.

use std::collections::{HashMap, HashSet};

use crate::{Error, Puzzle, Solver};

/// What an input takes however short it is: its places in lists and sets, and its results.
const OVERHEAD_BYTES: usize = 1024;

/// A valid input and its name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NamedInput {
    /// No other of its [`Inputs`] has this name.
    #[doc(hidden)]
    pub name: String,
    /// The input as it was given.
    #[doc(hidden)]
    pub bytes: Vec<u8>,
    /// Which puzzle it is.
    #[doc(hidden)]
    pub puzzle: Puzzle,
}

impl AsRef<[u8]> for NamedInput {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

/// Valid inputs with distinct names, and the memory that they take.
///
/// ```
/// use amphibox::{Puzzle, compare::Inputs, generate::Burrows};
///
/// let mut inputs = Inputs::default();
/// let series = Burrows::new(0).depth(1);
/// inputs.generate(Puzzle::Burrow, 100, Inputs::MEMORY, |index| Some(series.text(index)));
/// assert_eq!(inputs.all().len(), 24, "there are no more");
/// ```
#[derive(Clone, Debug, Default)]
pub struct Inputs {
    all: Vec<NamedInput>,
    /// The names that are taken, each with how often it has been asked for again.
    names: HashMap<String, usize>,
    memory: usize,
}

impl Inputs {
    /// The most bytes that a measurement should hold.
    pub const MEMORY: usize = 512 << 20;

    /// The inputs, in the order in which they were added.
    pub fn all(&self) -> &[NamedInput] {
        &self.all
    }

    /// About how many bytes they take, with their parsed forms and their results.
    #[doc(hidden)]
    pub fn memory(&self) -> usize {
        self.memory
    }

    /// Adds an input, unless `only` names the other puzzle. A name that is taken gets a number.
    ///
    /// # Errors
    ///
    /// If it is not valid.
    #[doc(hidden)]
    pub fn add(&mut self, name: &str, bytes: Vec<u8>, only: Option<Puzzle>) -> Result<(), Error> {
        let puzzle = Solver::new().check(&bytes)?;
        if only.is_none_or(|only| only == puzzle) {
            self.push(name, bytes, puzzle);
        }
        Ok(())
    }

    /// Adds `count` distinct inputs of a series, which may pass over an index. It stops sooner if
    /// the series has no more, or once all the inputs take `memory` bytes.
    pub fn generate(
        &mut self,
        puzzle: Puzzle,
        count: usize,
        memory: usize,
        mut series: impl FnMut(u64) -> Option<String>,
    ) {
        let (mut seen, mut made, mut misses) = (HashSet::new(), 0, 0);
        for index in 0.. {
            // A shape may have few burrows, so the search for a new one has an end.
            if made == count || self.memory >= memory || misses > 4 * made + 256 {
                break;
            }
            misses += 1;
            let is_new = |text: &String| puzzle == Puzzle::Warehouse || seen.insert(text.clone());
            if let Some(text) = series(index).filter(is_new) {
                self.push(&format!("{puzzle}-{index:04}"), text.into(), puzzle);
                (made, misses) = (made + 1, 0);
            }
        }
    }

    fn push(&mut self, wanted: &str, mut bytes: Vec<u8>, puzzle: Puzzle) {
        let mut name = wanted.to_string();
        while self.names.contains_key(&name) {
            let repeats = self.names.entry(wanted.into()).or_default();
            *repeats += 1;
            name = format!("{wanted} ({})", *repeats + 1);
        }
        self.names.insert(name.clone(), 0);
        bytes.shrink_to_fit();
        // The parsed form has two bits for a move or a cell.
        self.memory += bytes.len() + bytes.len() / 3 + 2 * name.len() + OVERHEAD_BYTES;
        self.all.push(NamedInput { name, bytes, puzzle });
    }

    /// The inputs of each puzzle that has any.
    #[doc(hidden)]
    pub fn by_puzzle(self) -> impl Iterator<Item = Vec<NamedInput>> {
        let (warehouses, burrows): (Vec<_>, _) =
            self.all.into_iter().partition(|input| input.puzzle == Puzzle::Warehouse);
        [warehouses, burrows].into_iter().filter(|inputs| !inputs.is_empty())
    }
}
