//! What the page's scripts are told about a game, and its JSON.

use std::collections::HashSet;
use std::fmt::Write;

use crate::explain::closeup::Spot;
use crate::explain::{Outcome, Place, Replay, Route};
use crate::{Error, ErrorKind};

/// One game.
pub(crate) struct Tab {
    /// Its name in the page's address.
    pub id: String,
    pub title: String,
    pub content: Content,
    pub wrong: Option<Wrong>,
}

pub(crate) enum Content {
    Replay {
        start: String,
        moves: String,
        /// A letter for each move.
        outcomes: String,
        /// The number of boxes in each push.
        sizes: Vec<usize>,
    },
    Frames(Vec<Frame>),
    Nothing,
}

/// A burrow after a move.
#[derive(Default)]
pub(crate) struct Frame {
    pub picture: String,
    pub caption: String,
    pub detail: String,
    pub from: Option<Place>,
    pub to: Option<Place>,
    pub obstacle: Option<Place>,
}

/// The first wrong move of a trace.
pub(crate) struct Wrong {
    pub number: usize,
    pub words: String,
    /// The warehouse that the trace has there.
    pub board: Option<String>,
}

impl Content {
    /// Plays a warehouse from its start to its end, up to limits on its moves and on the boxes
    /// pushed in all.
    pub fn replay(replay: &mut Replay, most_moves: usize, most_pushed: u64) -> Result<Self, Error> {
        let too_large = |what: String| {
            let message = format!("{what}, the limit for a page; show some of the moves as text");
            Err(Error::new(ErrorKind::TooLarge, message))
        };
        if replay.moves().len() > most_moves {
            return too_large(format!("there are more than {most_moves} moves"));
        }
        let (start, mut board) = (replay.board(), replay.position().clone());
        let (mut outcomes, mut sizes, mut pushed) = (String::new(), Vec::new(), 0);
        // The pushes that have failed since a box last moved. A huge pile is looked at only once.
        let mut stuck = HashSet::new();
        for &direction in replay.moves() {
            let attempt = (board.robot(), direction.symbol());
            let known = stuck.contains(&attempt);
            outcomes.push(match if known { Outcome::Blocked } else { board.step(direction) } {
                Outcome::Step => 's',
                Outcome::Wall => 'w',
                Outcome::Blocked => {
                    stuck.insert(attempt);
                    'b'
                }
                Outcome::Push(boxes) => {
                    stuck.clear();
                    sizes.push(boxes);
                    pushed += boxes as u64;
                    'p'
                }
            });
            if pushed > most_pushed {
                return too_large(format!("the pushes move more than {most_pushed} boxes in all"));
            }
        }
        let moves = replay.moves().iter().map(|direction| direction.symbol()).collect();
        replay.end_with(board);
        Ok(Self::Replay { start, moves, outcomes, sizes })
    }
}

/// The start of a route, and the diagram after each move.
pub(crate) fn frames(route: &Route) -> Vec<Frame> {
    let detail = if route.steps.is_empty() { "Nobody moves." } else { "" }.into();
    let start =
        Frame { picture: route.start.clone(), caption: "start".into(), detail, ..Frame::default() };
    let moves = route.steps.iter().zip(1..).map(|(step, number)| Frame {
        picture: step.diagram.clone(),
        caption: format!("move {number}: {step}"),
        from: Some(step.from),
        to: Some(step.to),
        ..Frame::default()
    });
    [start].into_iter().chain(moves).collect()
}

/// Where a place is drawn in a diagram. The first room row shows where the rooms are.
fn spot(diagram: &str, place: Place) -> Option<Spot> {
    match place {
        Place::Hallway { cell } => Some((1, cell + 1)),
        Place::Room { room, level } => {
            let mut rooms = diagram.lines().nth(2)?.match_indices(|c| c != '#' && c != ' ');
            Some((level + 2, rooms.nth(room)?.0))
        }
    }
}

/// A JSON string that cannot end the `script` element around it, or open a comment in it.
fn string(text: &str) -> String {
    let mut json = String::with_capacity(text.len() + 2);
    json.push('"');
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        // A `<` before another move, as among a warehouse's moves, is harmless.
        let opens_tag = c == '<' && !matches!(chars.peek(), Some('<' | '>' | '^' | 'v'));
        match c {
            '\n' => json.push_str("\\n"),
            _ if opens_tag || c.is_control() || matches!(c, '"' | '\\') => {
                let _ = write!(json, "\\u{:04x}", u32::from(c));
            }
            _ => json.push(c),
        }
    }
    json + "\""
}

/// A JSON object of those fields that have a value.
fn object<const N: usize>(fields: [(&str, Option<String>); N]) -> String {
    let fields =
        fields.into_iter().filter_map(|(name, json)| Some(format!("\"{name}\":{}", json?)));
    format!("{{{}}}", fields.collect::<Vec<_>>().join(","))
}

fn array(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(","))
}

impl Frame {
    fn json(&self) -> String {
        let at = |place: Option<Place>| {
            spot(&self.picture, place?).map(|(row, column)| format!("[{row},{column}]"))
        };
        object([
            ("picture", Some(string(&self.picture))),
            ("caption", Some(string(&self.caption))),
            ("detail", Some(string(&self.detail))),
            ("from", at(self.from)),
            ("to", at(self.to)),
            ("obstacle", at(self.obstacle)),
        ])
    }
}

impl Tab {
    fn json(&self) -> String {
        let content = match &self.content {
            Content::Replay { start, moves, outcomes, sizes } => {
                let replay = object([
                    ("start", Some(string(start))),
                    ("moves", Some(string(moves))),
                    ("outcomes", Some(string(outcomes))),
                    ("sizes", Some(array(sizes.iter().map(usize::to_string)))),
                ]);
                ("replay", Some(replay))
            }
            Content::Frames(frames) => ("frames", Some(array(frames.iter().map(Frame::json)))),
            Content::Nothing => ("frames", None),
        };
        let wrong = self.wrong.as_ref().map(|wrong| {
            object([
                ("move", Some(wrong.number.to_string())),
                ("words", Some(string(&wrong.words))),
                ("board", wrong.board.as_deref().map(string)),
            ])
        });
        let (id, title) = (string(&self.id), string(&self.title));
        object([("id", Some(id)), ("title", Some(title)), content, ("wrong", wrong)])
    }
}

/// All the data of a page.
pub(super) fn json(title: &str, tabs: &[Tab], open_tab: usize, open_at: usize) -> String {
    let tab = tabs.get(open_tab).map(|tab| string(&tab.id));
    object([
        ("title", Some(string(title))),
        ("tabs", Some(array(tabs.iter().map(Tab::json)))),
        ("open", Some(object([("tab", tab), ("move", Some(open_at.to_string()))]))),
    ])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Part;

    #[test]
    fn a_page_is_refused_just_past_each_limit() {
        let replay = Replay::new(&"@OOO..\n\n>>>".parse().unwrap(), Part::One).unwrap();
        let refusal = |moves, pushed| {
            Content::replay(&mut replay.clone(), moves, pushed).err().map(|e| e.kind())
        };
        assert_eq!(refusal(3, 6), None);
        assert_eq!([refusal(2, 6), refusal(3, 5)], [Some(ErrorKind::TooLarge); 2]);
    }
}
