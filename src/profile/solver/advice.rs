//! The ways of being slow that the experiments and the samples tell apart.

use crate::Engine;
use crate::samples::{Charge, Tally, Work};

/// A cause of slowness.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Slowness {
    /// Half of the time passes before any work, in a launcher or for longer than the language needs.
    SlowStart,
    /// It calls functions that an optimised build would not.
    NotOptimised,
    /// A move's cost depends on where in the map the robot is.
    RobotSearchedFor,
    /// A move's cost grows with the number of boxes and walls, and not because they are copied.
    BoxesGoneThrough,
    /// A move's cost grows with the map's area.
    MapCopiedToMove,
    /// A push's cost grows with the map's area.
    MapCopiedToPush,
    /// A plain step allocates.
    MoveAllocates,
    /// A plain step runs lines of a loop that take longer the more boxes are pushed.
    NoFastPath,
    /// A plain step hashes or searches.
    CostlyLookUp,
    /// Steps in random directions cost more than steps that go round and round.
    BranchOnDirection,
    /// Moves cost more if some of them meet a wall.
    BranchOnWall,
    /// A move costs over four times what it should, for no cause that is shown.
    CostlyMove,
    /// A push allocates.
    PushAllocates,
    /// A push hashes, and a plain step does not.
    PushHashes,
    /// A push costs over four times what it should, for no cause that is shown.
    CostlyPush,
    /// The time follows the states of a search with no bound.
    TooManyStates,
    /// A search copies or allocates much.
    StatesCopied,
    /// A search hashes much.
    StatesHashed,
    /// A search makes or reads much text.
    StatesAsText,
    /// A search spends much of its time sorting or going through a list.
    ListGoneThrough,
    /// A search takes over 20 times what it should, because its states are dear or are many.
    CostlyState,
    /// A long time is much the same for every burrow.
    SameForEveryBurrow,
}

/// A cause of slowness, the measurement that shows it, and one change.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(Serialize))]
#[non_exhaustive]
pub struct Advice {
    /// The cause, for programs to match on.
    pub slowness: Slowness,
    /// The finding and its measurement, in words that may change between releases.
    pub evidence: String,
    /// What to change, in words that may change too.
    pub change: &'static str,
    /// The time for a real input of all that the change touches, which is the most that it can save.
    pub gain_seconds: f64,
}

impl Slowness {
    pub(super) fn advice(self, evidence: String, change: &'static str, gain: f64) -> Advice {
        Advice { slowness: self, evidence, change, gain_seconds: gain.max(0.0) }
    }

    /// The rung of the ladder whose one idea mends it.
    pub(super) fn rung(self) -> Option<Engine> {
        match self {
            Self::TooManyStates | Self::CostlyState => Some(Engine::Astar),
            Self::BranchOnWall => Some(Engine::Single),
            Self::BoxesGoneThrough
            | Self::CostlyLookUp
            | Self::StatesCopied
            | Self::StatesHashed
            | Self::StatesAsText => Some(Engine::Flat),
            _ => None,
        }
    }
}

/// The lines that have most of some samples, as in ", at a.rs:3 and a.rs:9". Empty if none is known.
pub(super) fn at_lines(tally: &Tally) -> String {
    // What a block frees at its end was allocated by some other line.
    let is_end = |it: &Charge| {
        it.line
            .and_then(|(file, line)| file.line(line))
            .is_some_and(|it| it.trim() == "}" || it.trim().starts_with("} else"))
    };
    let tally = tally.only(|it| !is_end(it));
    let places = tally.places().into_iter().take(3).enumerate();
    let places = places.filter(|&(rank, (_, samples))| rank == 0 || 8 * samples >= tally.count());
    let places = Vec::from_iter(places.map(|(_, ((file, line), _))| format!("{file}:{line}")));
    match &places[..] {
        [] => String::new(),
        [only] => format!(", at {only}"),
        [first @ .., last] => format!(", at {} and {last}", first.join(", ")),
    }
}

/// The share of some kinds of work, if it reaches a bar, and that in words: "allocating takes 41%,
/// at a.rs:3". The words name the largest of the kinds.
pub(super) fn work_found(tally: &Tally, kinds: &[Work], bar: f64) -> Option<(f64, String)> {
    let share = |kinds: &[Work]| tally.share(|it| it.is(kinds));
    let largest = kinds.iter().max_by(|a, b| share(&[**a]).total_cmp(&share(&[**b])))?;
    let (percent, lines) =
        (100.0 * share(&[*largest]), at_lines(&tally.only(|it| it.is(&[*largest]))));
    (share(kinds) >= bar).then(|| (share(kinds), format!("{largest} takes {percent:.0}%{lines}")))
}

/// In an optimised build, no sample at all is in such a call.
pub(super) fn not_optimised(tally: &Tally, gain: f64) -> Option<Advice> {
    let share = tally.share(|it| it.is_needless_call);
    let evidence = format!(
        "It was built without optimisation: {:.0}% of the samples are in tiny functions that an \
         optimised build would not call.",
        100.0 * share
    );
    let change = "Build it with `cargo build --release`, `rustc -O` or `-O2`.";
    (share >= 0.03).then(|| Slowness::NotOptimised.advice(evidence, change, gain))
}
