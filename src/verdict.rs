//! What the evidence says of somebody's work.

use strum_macros::IntoStaticStr;

/// What the evidence says of a solver or of a game.
///
/// A solver shows only its answers, so it is [right](Self::Right), [wrong](Self::Wrong) or
/// [undecided](Self::Undecided). A game shows its moves, so the other four tell more of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize), serde(rename_all = "kebab-case"))]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// A solver answered a whole check rightly, in every part that it attempts. A warehouse agrees
    /// to its last move, or a burrow is sorted with the least energy.
    Right,
    /// A solver gave a wrong answer or crashed, and did so again in a fresh run.
    Wrong,
    /// A solver is shown to be neither.
    Undecided,
    /// Nothing is wrong with a game, but the trace stops before the end.
    Unfinished,
    /// A warehouse's board is not the right one.
    Differs,
    /// An amphipod breaks a rule.
    Illegal,
    /// A burrow's moves are legal, but one of them rules out the least energy.
    Dearer,
}

impl Verdict {
    /// The verdict's name in the program's output, such as `illegal`.
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        self.into()
    }
}
