//! What the page's scripts are told about a trace that was checked.

use std::ops::RangeInclusive;

use strum_macros::IntoStaticStr;

use super::frame::Frame;
use crate::burrow::Shape;

/// How a verdict is coloured and signed.
#[derive(Clone, Copy, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Grade {
    Right,
    Wrong,
    /// Neither is shown by the trace.
    Open,
}

/// The verdict on a whole trace.
pub(crate) struct Overall {
    pub grade: Grade,
    pub words: &'static str,
    /// The notes that belong to no game.
    pub notes: Vec<String>,
}

/// The verdict on one game. A burrow's best route has one with no grade.
#[derive(Default)]
pub(crate) struct Judgement {
    pub grade: Option<Grade>,
    pub headline: String,
    pub advice: Option<&'static str>,
    pub notes: Vec<String>,
    /// The fault that gives the verdict, and then any earlier one.
    pub faults: Vec<Finding>,
    /// The move after which an unfinished trace stops.
    pub stop: Option<usize>,
    /// Of those that have a move, the first counts.
    pub remarks: Vec<Remark>,
}

/// A fault as the page shows it.
pub(crate) struct Finding {
    /// The move at which it is shown.
    pub at: usize,
    /// Whether what is drawn there is known to be to blame.
    pub pinned: bool,
    /// What its button says.
    pub name: &'static str,
    pub words: String,
    pub other: Option<Other>,
}

/// What can stand in for the picture at a fault.
pub(crate) enum Other {
    /// The warehouse that the trace has.
    Board { picture: String, caption: String },
    /// The burrow after a move that would have kept the least energy in reach.
    Better(Shape, Frame),
}

/// What the trace has to do with some moves, in a line that fits a phone.
pub(crate) struct Remark {
    pub moves: RangeInclusive<usize>,
    pub words: String,
}

impl Remark {
    pub fn new(moves: RangeInclusive<usize>, words: impl Into<String>) -> Self {
        Self { moves, words: words.into() }
    }
}
