//! What the page shows of a burrow after each move.

use crate::burrow::Place;
use crate::explain::{Route, Step};

/// A burrow after a move.
#[derive(Default)]
pub(crate) struct Frame {
    pub picture: String,
    pub caption: String,
    pub detail: String,
    pub marks: Marks,
    /// Whether a trace skips the move, so that it was filled in.
    pub filled: bool,
}

/// The places that a page marks in a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Marks {
    pub from: Option<Place>,
    pub to: Option<Place>,
    pub obstacle: Option<Place>,
}

/// The start of a route, and the diagram after each move, of `all` moves.
pub(crate) fn frames(route: &Route, all: usize) -> Vec<Frame> {
    let start = Frame::start(route.start.clone(), if all == 0 { "Nobody moves." } else { "" });
    let steps = route.steps.iter().zip(1..);
    let moves = steps.map(|(step, number)| Frame::after(step, &format!("move {number} of {all}")));
    [start].into_iter().chain(moves).collect()
}

impl Frame {
    pub(super) fn start(picture: String, detail: &str) -> Self {
        Self { picture, caption: "start".into(), detail: detail.into(), ..Self::default() }
    }

    pub fn after(step: &Step, name: &str) -> Self {
        Self {
            picture: step.diagram.clone(),
            caption: format!("{name}: {step}"),
            marks: Marks { from: Some(step.from), to: Some(step.to), obstacle: None },
            ..Self::default()
        }
    }
}
