//! What one input is like, as columns for analysis.

use crate::warehouse::Cell;
use crate::{Input, Part, Solver};

/// The figures of one input, from [`Solver::stats`]. With the feature `serde`, it is written as a
/// map of those that the input has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats([Option<u64>; Stats::NAMES.len()]);

impl Stats {
    /// The names of the figures. One that ends in a digit is of that part. More may come at the end.
    #[doc(hidden)]
    pub const NAMES: &[&str] = &[
        "width",
        "height",
        "moves",
        "pushes1",
        "pushes2",
        "largest_push1",
        "largest_push2",
        "depth",
        "states1",
        "states2",
        "boxes",
        "walls",
    ];

    /// A value for each of the [`NAMES`](Self::NAMES). Those of the other puzzle, or of a part that
    /// was not solved, are `None`.
    #[doc(hidden)]
    pub fn values(&self) -> &[Option<u64>] {
        &self.0
    }

    /// The figures that this input has, with their names.
    pub fn named(&self) -> impl Iterator<Item = (&'static str, u64)> {
        Self::NAMES.iter().zip(self.0).filter_map(|(&name, value)| Some((name, value?)))
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Stats {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.named())
    }
}

impl Solver {
    /// What an input is like. Each part is solved on the calling thread, and [counted](Self::count).
    ///
    /// ```
    /// use amphibox::{Input, Solver};
    ///
    /// let stats = Solver::new().stats(&Input::parse("#@O.#\n\n>>\n")?);
    /// assert!(stats.named().any(|figure| figure == ("pushes1", 1)));
    /// # Ok::<(), amphibox::Error>(())
    /// ```
    pub fn stats(&self, input: &Input) -> Stats {
        let count = |part| {
            let has_part = match input {
                Input::Warehouse(warehouse) => part == Part::Two || !warehouse.board().is_wide(),
                Input::Burrow(burrow) => burrow.for_part(part).is_some(),
            };
            let is_solved = has_part && self.wants(part);
            is_solved.then(|| self.only(part).count(std::slice::from_ref(input)))
        };
        let counts = Part::BOTH.map(count);
        let counts = counts.each_ref().map(Option::as_ref);
        let mut stats = Stats::default();
        let [
            width,
            height,
            moves,
            pushes @ ..,
            largest1,
            largest2,
            depth,
            states1,
            states2,
            boxes,
            walls,
        ] = &mut stats.0;
        match input {
            Input::Warehouse(warehouse) => {
                let board = warehouse.board();
                let sizes = [board.width(), board.height(), warehouse.moves().len()];
                [*width, *height, *moves] = sizes.map(|size| Some(size as u64));
                *pushes = counts.map(|counts| Some(counts?.pushes));
                [*largest1, *largest2] = counts.map(|counts| {
                    Some(*counts?.push_sizes.keys().next_back().unwrap_or(&0) as u64)
                });
                let cells = |kinds: &[Cell]| {
                    let row = |row| (0..board.width()).map(move |column| board.cell(row, column));
                    (0..board.height()).flat_map(row).filter(|it| kinds.contains(it)).count() as u64
                };
                *boxes = Some(cells(&[Cell::Box, Cell::BoxLeft]));
                *walls = Some(cells(&[Cell::Wall]));
            }
            Input::Burrow(burrow) => {
                *depth = Some(burrow.depth() as u64);
                [*states1, *states2] = counts.map(|counts| Some(counts?.states_expanded));
            }
        }
        stats
    }
}
