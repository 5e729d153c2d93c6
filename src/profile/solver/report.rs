//! What a profile of a user's solver gives.

use super::advice::Advice;
use super::runtime::{Language, Launch};
use crate::samples::{HotLines, Samples};
use crate::timing::Estimate;
use crate::{Engine, Puzzle};

/// Where a solver's time goes, and what to change. It shows itself as a report of one screen.
///
/// All times are in seconds, for one input and all the parts that the solver solves.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(Serialize))]
#[non_exhaustive]
pub struct SolverProfile {
    /// The solver's name.
    pub(crate) name: String,
    /// Its puzzle.
    #[doc(hidden)]
    pub puzzle: Puzzle,
    /// Its language, as it was given.
    #[doc(hidden)]
    pub language: Language,
    /// What its times hold, as it was given.
    pub(crate) launch: Launch,
    /// How many runs it answered rightly, before and while it was timed.
    pub checked: usize,
    /// How often each experiment was made, each time on new inputs.
    pub(crate) rounds: usize,
    /// Its time for a real input.
    #[doc(hidden)]
    pub seconds: Estimate,
    /// The share of that time in each part, if the solver solves each alone.
    pub(crate) part_shares: Option<[f64; 2]>,
    /// What that time is made of.
    pub costs: Costs,
    /// The causes of slowness that the measurements show. It is empty if they show none.
    #[doc(hidden)]
    pub advice: Vec<Advice>,
    /// The engines of the ladder on like inputs, from the baseline up.
    pub(crate) rungs: Vec<RungTime>,
    /// The rung whose idea is the next to try.
    pub(crate) next_rung: Option<Engine>,
    /// The kinds of input, all unlike real ones, on which it was not right and so was not timed.
    pub(crate) left_out: Vec<String>,
    /// Its time for the user's own input, if one was given.
    pub(crate) own_input: Option<OwnTime>,
    /// The lines that take the most time, unless it is a function of this process.
    #[doc(hidden)]
    pub hot_lines: Option<HotLines>,
    /// The samples behind those lines.
    #[cfg_attr(feature = "serde", serde(skip))]
    #[doc(hidden)]
    pub samples: Samples,
}

/// The median time of a solver for the user's own input.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(Serialize))]
pub(crate) struct OwnTime {
    pub name: String,
    pub seconds: f64,
}

/// An engine of the [ladder](Engine::ladder), timed beside the solver.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(Serialize))]
#[non_exhaustive]
pub struct RungTime {
    /// The engine.
    pub engine: Engine,
    /// Its time for one input.
    pub seconds: f64,
}

/// What a solver's time is made of.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(Serialize), serde(untagged))]
#[non_exhaustive]
pub enum Costs {
    /// A start, moves and pushes.
    Warehouse(MoveCosts),
    /// The states of a search.
    Burrow(StateCosts),
}

/// The costs of a warehouse solver. One that takes only 20,000 moves has no start and no move.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(Serialize))]
#[non_exhaustive]
pub struct MoveCosts {
    /// The moves in each input that was timed. A slow solver gets fewer than a real input has, and
    /// its time for the rest is worked out from the costs. One whose start would hide them gets more,
    /// in the walks that meet no box.
    pub moves_timed: usize,
    /// Its time with hardly any moves: starting, reading the map and scoring it.
    pub start: Option<Estimate>,
    /// The cost of a move that meets no box.
    pub per_move: Option<Estimate>,
    /// What a move costs beyond that if it meets a box.
    pub per_push: Option<Estimate>,
    /// The moves of a real input.
    pub moves: f64,
    /// How many of them meet a box.
    pub pushes: f64,
    /// The side of the other map that it was timed on, unless it reads only the real size.
    pub other_side: Option<usize>,
    /// The cost of a move on that map.
    pub per_move_on_other: Option<Estimate>,
    /// What a move costs beyond that on that map, if it meets a box.
    pub per_push_on_other: Option<Estimate>,
    /// The cost of a move in the engine `flat`.
    pub flat_per_move: f64,
    /// What a move costs `flat` beyond that if it meets a box.
    pub flat_per_push: f64,
}

/// The costs of a burrow solver, against the states that our searches expand on the same burrows.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(Serialize))]
#[non_exhaustive]
pub struct StateCosts {
    /// Burrows that are easy for both searches, easy only for `astar`, and hard for both.
    pub burrows: [StateRow; 3],
    /// What the solver's time rises by with each state of `naive`.
    pub per_naive_state: Estimate,
    /// What it rises by with each state of `astar`.
    pub per_astar_state: Estimate,
    /// What a state costs `naive` itself.
    pub naive_per_state: f64,
    /// What a state costs `astar` itself.
    pub astar_per_state: f64,
}

/// The medians for one kind of burrow.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(Serialize))]
#[non_exhaustive]
pub struct StateRow {
    /// The states that `naive` expands.
    pub naive_states: f64,
    /// The states that `astar` expands.
    pub astar_states: f64,
    /// The solver's time.
    pub seconds: Estimate,
}

/// What the experiments of one puzzle give.
pub(super) struct Findings {
    pub rounds: usize,
    pub seconds: Estimate,
    /// For each round that timed the parts alone, their times over that of both.
    pub part_shares: Vec<[f64; 2]>,
    pub costs: Costs,
    pub advice: Vec<Advice>,
    pub rungs: Vec<RungTime>,
    pub left_out: Vec<String>,
    pub hot_lines: Option<HotLines>,
    pub samples: Samples,
}

impl SolverProfile {
    /// The time that compares with an engine's, which for a program leaves out its start. It is 0 if
    /// the noise of the start hides the rest.
    pub(super) fn working_seconds(&self) -> f64 {
        let Costs::Warehouse(costs @ MoveCosts { start: Some(start), .. }) = &self.costs else {
            return self.seconds.value;
        };
        let [step, push] = [costs.per_move, costs.per_push].map(Option::unwrap_or_default);
        match self.launch {
            Launch::Function => self.seconds.value,
            _ if self.seconds.value > 2.0 * start.high => self.seconds.value - start.value,
            _ if step.low.max(push.low) <= 0.0 => 0.0,
            _ => step.value.max(0.0) * costs.moves + push.value.max(0.0) * costs.pushes,
        }
    }
}
