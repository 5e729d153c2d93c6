//! What the program and the bindings need beyond the API. It may change in any release, and so
//! may every other item that is hidden from the documentation.

pub use crate::census::scope::MAX_DEPTH;
pub use crate::check::{
    AnswerVerdict, CounterExample, KnownMistake, Onset, PartShown, Shrinking, Tally, Trial,
    easiest_burrow,
};
pub use crate::compare::instructions::{Counter, Instructions, Sample};
pub use crate::compare::measurement::{GateVerdict, Measurement, Rung, Slowdown};
pub use crate::compare::summary::Summary;
#[cfg(feature = "cli")]
pub use crate::contender::printed;
pub use crate::contender::{Cases, ContenderKind, Program, clocked};
pub use crate::explain::story::improvements;
pub use crate::generate::options::Options;
pub use crate::profile::solver::{Advice, Language, Launch, RungTime, Slowness};
pub use crate::samples::{Frame, HotLine, HotLines, Samples, SourceFile, Work};
pub use crate::stop::stop_searches_when;
pub use crate::timing::medians;
pub use crate::verify::burrow::HandGame;
pub use crate::verify::report::{Cause, Note};

/// The limits on one input.
pub mod limits {
    pub use crate::limits::*;
}
