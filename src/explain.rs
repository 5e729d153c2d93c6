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

use crate::burrow::rules::Move;
pub use crate::burrow::rules::Place;
use crate::burrow::{Burrow, search};
use crate::input::{self, Input};
use crate::observer::Observer;
use crate::simd::Isa;
use crate::warehouse::board::Board;
use crate::warehouse::general;
pub use crate::warehouse::{Direction, Outcome};
use crate::{Error, Part};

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
    Ok(Explanation::of(&input::parse(input.as_ref())?, part))
}

impl Explanation {
    pub(crate) fn of(input: &Input, part: Part) -> Self {
        let explanation = match input {
            Input::Warehouse(warehouse) => warehouse.map.for_part(part).map(|map| {
                Self::Warehouse(Replay {
                    board: Board::from(&map),
                    moves: warehouse.moves.clone(),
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

struct Watcher {
    outcome: Outcome,
    offsets: Vec<usize>,
}

impl Observer for Watcher {
    fn moved(&mut self, outcome: Outcome) {
        self.outcome = outcome;
    }

    fn moved_box(&mut self, from: usize, to: usize) {
        self.offsets.extend([from, to]);
    }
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
        let mut watcher = Watcher { outcome: Outcome::Step, offsets: Vec::new() };
        general::play_each(&mut self.board, [direction], &mut watcher);
        // A cell that one box left and another entered has not changed.
        watcher.offsets.sort_unstable();
        let once = watcher.offsets.chunk_by(usize::eq).filter(|same| same.len() == 1);
        let changed = once.map(|same| self.board.locate(same[0])).collect();
        Some(Turn { direction, outcome: watcher.outcome, changed })
    }

    /// Makes moves until `played` of them have been made, or there are no more.
    pub fn advance_to(&mut self, played: usize) {
        let end = played.clamp(self.played, self.moves.len());
        general::play_each(&mut self.board, self.moves[self.played..end].iter().copied(), &mut ());
        self.played = end;
    }

    /// The map as it is now, drawn as in an input.
    pub fn board(&self) -> String {
        self.board.to_map().to_string()
    }

    /// The robot's row and column, from 0.
    pub fn robot(&self) -> (usize, usize) {
        let (row, column) = self.board.robot();
        (row - 1, column)
    }

    /// The score of the map as it is now.
    pub fn score(&self) -> u64 {
        self.board.score()
    }
}
