//! What an input was like, for `--stats`.

use amphibox::{Input, Part, Solver};
use serde::{Serialize, Serializer};

/// The figures, in the order of the output. A name that ends in a digit is of that part.
pub const NAMES: [&str; 10] = [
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
];

/// The figures of one input. Those of the other puzzle, or of a part that it lacks, are `None`.
#[derive(Default)]
pub struct Stats {
    width: Option<u64>,
    height: Option<u64>,
    moves: Option<u64>,
    pushes: [Option<u64>; 2],
    largest_push: [Option<u64>; 2],
    depth: Option<u64>,
    states: [Option<u64>; 2],
}

impl Stats {
    /// Solves each part once more, with the counters compiled in.
    pub fn of(input: &Input, solver: Solver, parts: &[Part]) -> Self {
        let count = |part| solver.only(part).count(std::slice::from_ref(input));
        let mut stats = Self::default();
        match input {
            Input::Warehouse(warehouse) => {
                let board = warehouse.board();
                stats.width = Some(board.width() as u64);
                stats.height = Some(board.height() as u64);
                stats.moves = Some(warehouse.moves().len() as u64);
                for &part in parts.iter().filter(|&&part| part == Part::Two || !board.is_wide()) {
                    let counts = count(part);
                    let largest = counts.push_sizes.keys().next_back().map_or(0, |&it| it as u64);
                    stats.pushes[part.number() - 1] = Some(counts.pushes);
                    stats.largest_push[part.number() - 1] = Some(largest);
                }
            }
            Input::Burrow(burrow) => {
                stats.depth = Some(burrow.depth() as u64);
                for &part in parts.iter().filter(|&&part| burrow.for_part(part).is_some()) {
                    stats.states[part.number() - 1] = Some(count(part).states_expanded);
                }
            }
            _ => {}
        }
        stats
    }

    /// A value for each of [`NAMES`].
    pub fn values(&self) -> [Option<u64>; NAMES.len()] {
        let Self { width, height, moves, pushes, largest_push: largest, depth, states } = *self;
        [
            width, height, moves, pushes[0], pushes[1], largest[0], largest[1], depth, states[0],
            states[1],
        ]
    }

    /// The figures that this input has, with their names.
    pub fn named(&self) -> impl Iterator<Item = (&'static str, u64)> {
        NAMES.into_iter().zip(self.values()).filter_map(|(name, value)| Some((name, value?)))
    }
}

impl Serialize for Stats {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.named())
    }
}
