//! One part of one input, as data for every way of showing it.

use std::ops::RangeInclusive;

use serde::Serialize;
use serde_json::{Value, json};

use amphibox::burrow::Place;
use amphibox::explain::{Replay, Route, Step};

/// A picture and its caption.
#[derive(Serialize)]
pub struct Frame {
    /// The moves made so far.
    pub after: usize,
    pub caption: String,
    pub picture: String,
    #[serde(flatten)]
    pub details: Value,
}

impl Frame {
    pub fn to_text(&self) -> String {
        format!("{}\n{}\n", self.caption, self.picture)
    }
}

pub fn place_json(place: Place) -> Value {
    match place {
        Place::Hallway { cell } => json!({ "hallway": cell }),
        Place::Room { room, level } => json!({ "room": room, "level": level }),
        _ => Value::Null,
    }
}

pub fn step_json(step: &Step) -> Value {
    json!({
        "amphipod": step.amphipod, "from": place_json(step.from), "to": place_json(step.to),
        "energy": step.energy, "total": step.total,
    })
}

/// The start, and the diagram after each move.
pub fn route_frames(route: &Route) -> impl Iterator<Item = Frame> {
    let start = Frame {
        after: 0,
        caption: "start".into(),
        picture: route.start.clone(),
        details: json!({ "total": 0 }),
    };
    let moves = route.steps.iter().zip(1..).map(|(step, after)| Frame {
        after,
        caption: format!("move {after}: {step}"),
        picture: step.diagram.clone(),
        details: step_json(step),
    });
    [start].into_iter().chain(moves)
}

/// The board after each move of a range. Move 0 is the start.
pub fn replay_frames(
    mut replay: Replay,
    range: RangeInclusive<usize>,
) -> impl Iterator<Item = Frame> {
    range.map(move |after| {
        replay.advance_to(after.saturating_sub(1));
        let (mut caption, mut details) = (String::from("start"), json!({}));
        if let Some(turn) = (after > 0).then(|| replay.step()).flatten() {
            let (name, boxes) = (turn.outcome.name(), turn.outcome.boxes());
            caption = format!("move {after} of {}: {turn}", replay.moves().len());
            details =
                json!({ "direction": turn.direction.symbol(), "outcome": name, "boxes": boxes });
        }
        let score = replay.score();
        details["score"] = score.into();
        Frame {
            after,
            caption: format!("{caption}, score {score}"),
            picture: replay.board(),
            details,
        }
    })
}

/// A move in a few characters: the amphipod, and its hallway cell or `home`.
pub fn shorthand(step: &Step) -> String {
    match step.to {
        Place::Hallway { cell } => format!("{}:{cell}", step.amphipod),
        _ => format!("{}:home", step.amphipod),
    }
}
