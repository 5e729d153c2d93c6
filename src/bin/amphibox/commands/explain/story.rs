//! One part of one input, as data for every way of showing it.

use std::fmt::Write;
use std::ops::RangeInclusive;

use serde::Serialize;
use serde_json::{Value, json};

use amphibox::explain::{Direction, Outcome, Place, Replay, Route, Turn};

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

fn place_words(place: Place) -> String {
    match place {
        Place::Hallway { cell } => format!("hallway cell {cell}"),
        Place::Room { room, .. } => format!("room {}", char::from(b'A' + room as u8)),
        _ => String::new(),
    }
}

fn place_json(place: Place) -> Value {
    match place {
        Place::Hallway { cell } => json!({ "hallway": cell }),
        Place::Room { room, level } => json!({ "room": room, "level": level }),
        _ => Value::Null,
    }
}

/// The start, and the diagram after each move.
pub fn route_frames(route: &Route) -> impl Iterator<Item = Frame> {
    let start = Frame {
        after: 0,
        caption: "start".into(),
        picture: route.start.clone(),
        details: json!({ "total": 0 }),
    };
    let moves = route.steps.iter().zip(1..).map(|(step, after)| {
        let (from, to) = (place_words(step.from), place_words(step.to));
        Frame {
            after,
            caption: format!(
                "move {after}: {} from {from} to {to}, energy {}, total {}",
                step.amphipod, step.energy, step.total
            ),
            picture: step.diagram.clone(),
            details: json!({
                "amphipod": step.amphipod, "from": place_json(step.from), "to": place_json(step.to),
                "energy": step.energy, "total": step.total,
            }),
        }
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
        if let Some(Turn { direction, outcome, .. }) = (after > 0).then(|| replay.step()).flatten()
        {
            let (name, boxes) = match outcome {
                Outcome::Step => ("step", 0),
                Outcome::Wall => ("wall", 0),
                Outcome::Push(boxes) => ("push", boxes),
                _ => ("blocked", 0),
            };
            caption =
                format!("move {after} of {}: {} {name}", replay.moves().len(), direction.symbol());
            if boxes > 0 {
                let _ = write!(caption, " of {boxes}");
            }
            details = json!({ "direction": direction.symbol(), "outcome": name, "boxes": boxes });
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

/// A whole replay for the page: the first board, and what each move changes.
pub fn replay_changes(mut replay: Replay) -> Value {
    let start = replay.board();
    let moves: String = replay.moves().iter().copied().map(Direction::symbol).collect();
    let (mut outcomes, mut pushes) = (String::new(), Vec::new());
    while let Some(turn) = replay.step() {
        outcomes.push(match turn.outcome {
            Outcome::Step => 's',
            Outcome::Wall => 'w',
            Outcome::Push(_) => {
                pushes.push(turn.changed);
                'p'
            }
            _ => 'b',
        });
    }
    json!({ "start": start, "moves": moves, "outcomes": outcomes, "pushes": pushes })
}

/// A move in a few characters: the amphipod, and its hallway cell or `home`.
pub fn shorthand(step: &amphibox::explain::Step) -> String {
    match step.to {
        Place::Hallway { cell } => format!("{}:{cell}", step.amphipod),
        _ => format!("{}:home", step.amphipod),
    }
}
