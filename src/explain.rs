//! How an answer came about: a burrow's moves, or a warehouse move by move.
//!
//! ```
//! use amphibox::Part;
//! use amphibox::explain::{Explanation, explain};
//!
//! let input = "#############\n#...........#\n###B#A#C#D###\n  #########\n";
//! let Explanation::Burrow(route) = explain(input, Part::One)? else { unreachable!() };
//! assert_eq!(route.steps.iter().map(|step| step.energy).sum::<u64>(), 46);
//!
//! let Explanation::Warehouse(mut replay) = explain("#@O.#\n\n>>\n", Part::One)? else { unreachable!() };
//! replay.step();
//! assert_eq!(replay.board(), "#.@O#\n");
//! # Ok::<(), amphibox::Error>(())
//! ```

pub use crate::burrow::Place;
use crate::burrow::baselines::dfs;
use crate::burrow::{Burrow, Move, search};
use crate::simd::Isa;
use crate::warehouse::Board;
pub use crate::warehouse::{Direction, Outcome};
use crate::{Error, Input, Part};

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
    Ok(Explanation::of(&Input::parse(input)?, part))
}

impl Explanation {
    /// Explains one part of an input that is parsed already.
    pub fn of(input: &Input, part: Part) -> Self {
        let explanation = match input {
            Input::Warehouse(warehouse) => warehouse.for_part(part).map(|board| {
                Self::Warehouse(Replay {
                    board,
                    moves: warehouse.moves().iter().collect(),
                    played: 0,
                })
            }),
            Input::Burrow(burrow) => burrow.for_part(part).map(|start| {
                let moves = search::best_moves(&start, Isa::best());
                moves.map_or(Self::Unsolvable, |moves| Self::Burrow(Route::new(&start, &moves)))
            }),
        };
        explanation.unwrap_or(Self::NotApplicable)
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

/// The moves that sort a burrow.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Route {
    /// The diagram before the first move.
    pub start: String,
    /// The moves, in order.
    pub steps: Vec<Step>,
    /// The energy of all the moves.
    pub energy: u64,
}

/// One amphipod's move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The amphipod's letter, from `A` to `D`.
    pub amphipod: char,
    /// Where it starts.
    pub from: Place,
    /// Where it stops.
    pub to: Place,
    /// The energy of this move.
    pub energy: u64,
    /// The energy of this move and all before it.
    pub total: u64,
    /// The diagram after the move.
    pub diagram: String,
}

impl Route {
    pub(crate) fn new(start: &Burrow, moves: &[Move]) -> Self {
        let (mut burrow, mut total) = (start.clone(), 0);
        let mut steps = Vec::new();
        for &step in moves {
            let energy = u64::from(step.energy());
            (burrow, total) = (burrow.after(step), total + energy);
            steps.push(Step {
                amphipod: step.kind.letter(),
                from: step.from,
                to: step.to,
                energy,
                total,
                diagram: burrow.to_string(),
            });
        }
        Self { start: start.to_string(), steps, energy: total }
    }
}

/// A warehouse somewhere along its moves. It only goes forwards; clone it to keep a place.
#[derive(Clone, Debug)]
pub struct Replay {
    board: Board,
    moves: Vec<Direction>,
    played: usize,
}

/// One of the robot's moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// Where the robot tried to go.
    pub direction: Direction,
    /// What came of it.
    pub outcome: Outcome,
    /// The row and the column of each cell that gained or lost a box, or the left half of one.
    pub changed: Vec<(usize, usize)>,
}

impl Replay {
    /// All the input's moves.
    pub fn moves(&self) -> &[Direction] {
        &self.moves
    }

    /// How many of them have been made.
    pub fn played(&self) -> usize {
        self.played
    }

    /// Makes the next move, if there is one.
    pub fn step(&mut self) -> Option<Turn> {
        let direction = *self.moves.get(self.played)?;
        self.played += 1;
        let boxes = self.board.boxes_in_the_way(direction);
        let outcome = self.board.step(direction);
        let ahead = |(row, column): (usize, usize)| match direction {
            Direction::Left => (row, column - 1),
            Direction::Right => (row, column + 1),
            Direction::Up => (row - 1, column),
            Direction::Down => (row + 1, column),
        };
        let moved = boxes.into_iter().filter(|_| outcome.robot_moved());
        let mut cells: Vec<_> = moved.flat_map(|from| [from, ahead(from)]).collect();
        // A cell that one box left and another entered has not changed.
        cells.sort_unstable();
        let once = cells.chunk_by(PartialEq::eq).filter(|same| same.len() == 1);
        Some(Turn { direction, outcome, changed: once.map(|same| same[0]).collect() })
    }

    /// Makes moves until `played` of them have been made, or there are no more.
    pub fn advance_to(&mut self, played: usize) {
        let end = played.clamp(self.played, self.moves.len());
        self.board.play(self.moves[self.played..end].iter().copied());
        self.played = end;
    }

    /// The map as it is now, drawn as in an input.
    pub fn board(&self) -> String {
        self.board.to_string()
    }

    /// The robot's row and column, from 0.
    pub fn robot(&self) -> (usize, usize) {
        self.board.robot()
    }

    /// The score of the map as it is now.
    pub fn score(&self) -> u64 {
        self.board.score()
    }
}
