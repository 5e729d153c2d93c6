//! A batch held in memory, given or generated, for the commands that measure.

use std::ops::ControlFlow;

use crate::options;
use crate::output;
use crate::output::text::{self, refusal};
use crate::shape::SeriesOptions;
use crate::sources::Paths;
use crate::status::Failure;
use amphibox::{Puzzle, Solver, Source};

/// The most memory for the inputs that are held.
const HELD_BYTES: usize = 512 << 20;

/// What an input takes however short it is: its places in lists and sets, its results, and the
/// fixed part of its parsed form.
const OVERHEAD_BYTES: usize = 512;

/// A valid input and its name.
#[derive(Clone)]
pub struct Case {
    pub name: String,
    pub bytes: Vec<u8>,
    pub puzzle: Puzzle,
}

impl AsRef<[u8]> for Case {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl Case {
    pub fn generated(shape: &SeriesOptions, puzzle: Puzzle, index: u64) -> Self {
        Self {
            name: format!("{puzzle}-{index:04}"),
            bytes: shape.text(puzzle, index).into(),
            puzzle,
        }
    }
}

/// Which inputs to measure on.
#[derive(clap::Args)]
pub struct Selection {
    #[command(flatten)]
    pub paths: Paths,

    /// Take only this puzzle. With no PATH, its inputs are generated [default: both]
    #[arg(long, value_parser = options::puzzle())]
    pub puzzle: Option<Puzzle>,

    /// With no PATH, how many inputs of each puzzle to generate
    #[arg(long, value_name = "N", default_value_t = 1152, value_parser = options::within(1, 10_000_000))]
    pub count: usize,

    #[command(flatten)]
    pub shape: SeriesOptions,
}

/// The valid inputs, and how many others were reported.
#[derive(Default)]
pub struct Loaded {
    pub cases: Vec<Case>,
    pub refused: usize,
    bytes: usize,
    /// Memory that is kept for inputs still to come.
    reserved: usize,
}

impl Selection {
    /// The puzzles to generate: the one named, or the one that the options describe, or both.
    pub fn puzzles(&self) -> Result<Vec<Puzzle>, Failure> {
        let both = [Puzzle::Warehouse, Puzzle::Burrow];
        let described: Vec<_> =
            both.into_iter().filter(|&puzzle| self.shape.describes(puzzle)).collect();
        match (self.puzzle, &described[..]) {
            (Some(puzzle), _) | (None, &[puzzle]) => {
                self.shape.check(puzzle).map(|()| vec![puzzle])
            }
            _ => Ok(both.into()),
        }
    }

    /// Reads the paths, or else generates inputs of a shape.
    pub fn gather(&self, shape: &SeriesOptions) -> Result<Loaded, Failure> {
        if !self.paths.is_empty() {
            return Loaded::read(&self.paths, self.puzzle);
        }
        let mut batch = Loaded::default();
        let puzzles = self.puzzles()?;
        for (done, &puzzle) in puzzles.iter().enumerate() {
            // The first puzzle leaves the second its share of the memory.
            batch.reserved = HELD_BYTES / puzzles.len() * (puzzles.len() - 1 - done);
            batch.generate(shape, puzzle, self.count);
        }
        Ok(batch)
    }
}

impl Loaded {
    fn add(&mut self, mut case: Case) -> ControlFlow<()> {
        case.bytes.shrink_to_fit();
        // The parsed form, which is held beside the text, has two bits for a move or a cell.
        let parsed = case.bytes.len() / 3;
        self.bytes += case.bytes.len() + parsed + case.name.len() + OVERHEAD_BYTES;
        self.cases.push(case);
        if self.bytes + self.reserved < HELD_BYTES {
            return ControlFlow::Continue(());
        }
        output::note(&format!(
            "taking only the first {} inputs, which fill {} MiB",
            text::count(self.cases.len() as u64),
            self.bytes >> 20
        ));
        ControlFlow::Break(())
    }

    /// Adds distinct inputs: `count` of them, unless the shape has fewer.
    pub fn generate(&mut self, shape: &SeriesOptions, puzzle: Puzzle, count: usize) {
        let mut seen = std::collections::HashSet::new();
        let cases = (0..4 * count as u64).map(|index| Case::generated(shape, puzzle, index));
        let distinct =
            cases.filter(|case| puzzle == Puzzle::Warehouse || seen.insert(case.bytes.clone()));
        let _ = distinct.take(count).try_for_each(|case| self.add(case));
    }

    /// Reads inputs, and reports those that are refused.
    pub fn read(paths: &Paths, only: Option<Puzzle>) -> Result<Self, Failure> {
        let mut batch = Self::default();
        let _ = paths.open()?.visit(&mut |mut item| {
            match item
                .load()
                .and_then(|bytes| Ok((Solver::new().check(&bytes)?, bytes.into_owned())))
            {
                Ok((puzzle, bytes)) if only.is_none_or(|only| only == puzzle) => {
                    return batch.add(Case { name: item.name, bytes, puzzle });
                }
                Ok(_) => {}
                Err(error) => {
                    batch.refused += 1;
                    output::note(&refusal(&item.name, &error));
                }
            }
            ControlFlow::Continue(())
        });
        if batch.cases.is_empty() {
            Err(Failure::Input("there is no valid input".into()))
        } else {
            Ok(batch)
        }
    }

    /// The inputs of each puzzle that has any.
    pub fn by_puzzle(self) -> impl Iterator<Item = Vec<Case>> {
        let (warehouses, burrows) =
            self.cases.into_iter().partition(|case| case.puzzle == Puzzle::Warehouse);
        [warehouses, burrows].into_iter().filter(|cases: &Vec<Case>| !cases.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiny_inputs_count_for_more_than_their_text() {
        let shape =
            SeriesOptions { size: Some((3, 3)), moves: Some(0), ..SeriesOptions::default() };
        let mut batch = Loaded { reserved: HELD_BYTES - (1 << 20), ..Loaded::default() };
        batch.generate(&shape, Puzzle::Warehouse, 10_000_000);
        assert!((1000..2000).contains(&batch.cases.len()), "{}", batch.cases.len());
    }
}
