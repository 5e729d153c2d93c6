//! How counting reaches a kernel.
//!
//! Every kernel is generic over an [`Observer`]. Solving passes `()`, whose methods are empty and
//! compile to nothing, so the code that is profiled is the code that runs.

use crate::warehouse::Outcome;

/// A rule that removed a branch from a burrow search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cut {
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

/// Receives what a kernel does.
pub(crate) trait Observer {
    /// Whether anybody listens. Kernels skip the work of preparing a report if not.
    const ACTIVE: bool = true;

    /// The robot made one move.
    fn moved(&mut self, _outcome: Outcome) {}
    /// The general kernel moved a box between two bit offsets of its board.
    fn moved_box(&mut self, _from: usize, _to: usize) {}
    /// The batch kernel took one step, with `busy` of its `total` lanes at work.
    fn stepped_lanes(&mut self, _busy: usize, _total: usize) {}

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

impl Observer for () {
    const ACTIVE: bool = false;
}
