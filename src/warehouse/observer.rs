//! How counting reaches a kernel.
//!
//! Every kernel is generic over a [`MoveObserver`]. Solving passes `()`, whose methods are empty
//! and compile to nothing, so the code that is profiled is the code that runs.

use super::Outcome;

/// Receives what a kernel does.
pub(crate) trait MoveObserver {
    /// Whether anybody listens. Kernels skip the work of preparing a report if not.
    const ACTIVE: bool = true;

    /// The robot made one move.
    fn moved(&mut self, _outcome: Outcome) {}
    /// A lane kernel took one step, with `busy` of its `total` lanes at work.
    fn stepped_lanes(&mut self, _busy: usize, _total: usize) {}
}

impl MoveObserver for () {
    const ACTIVE: bool = false;
}
