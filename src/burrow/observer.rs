//! How counting reaches a search.
//!
//! Every search is generic over a [`SearchObserver`]. Solving passes `()`, whose methods are empty and
//! compile to nothing, so the code that is profiled is the code that runs.

use strum_macros::Display;

/// A rule that removed a branch from a burrow search. It displays as in the program's output.
///
/// ```
/// assert_eq!(amphibox::profile::Cut::NoRoom.to_string(), "no-room");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize), serde(rename_all = "kebab-case"))]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Cut {
    /// A whole order of opening the rooms overfills the hallway.
    OrderOverfull,
    /// A whole order of opening the rooms costs at least as much as the best solution.
    OrderTooDear,
    /// A stop is in somebody's way, or leaves too few stops for those still to come.
    NoRoom,
    /// A move could as well be made later.
    CanWait,
    /// The branch costs at least as much as the best solution.
    TooDear,
    /// The rooms opened in another order than the one being tried.
    OutOfOrder,
    /// The state was reached before, at no higher cost.
    Seen,
}

impl Cut {
    /// Every rule.
    #[doc(hidden)]
    pub const ALL: &[Self] = &[
        Self::OrderOverfull,
        Self::OrderTooDear,
        Self::NoRoom,
        Self::CanWait,
        Self::TooDear,
        Self::OutOfOrder,
        Self::Seen,
    ];
}

/// Receives what a search does.
pub(crate) trait SearchObserver {
    /// Whether anybody listens. Searches skip the work of preparing a report if not.
    const ACTIVE: bool = true;

    /// A search looked for the moves out of a state.
    fn expanded(&mut self) {}
    /// A search built a state.
    fn generated(&mut self) {}
    /// A rule removed `count` branches.
    fn cut(&mut self, _rule: Cut, _count: u32) {}
    /// A search looked a state up in its table.
    fn probed(&mut self) {}
    /// A search has this many states waiting, in its queue or on its stack.
    fn waiting(&mut self, _states: usize) {}
    /// A search ended with `used` of its table's `slots` filled.
    fn searched(&mut self, _used: usize, _slots: usize) {}
}

impl SearchObserver for () {
    const ACTIVE: bool = false;
}
