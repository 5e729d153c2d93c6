//! A report as a replay page.

use super::{Cause, Fault, Game, Report, Verdict};
use crate::explain::Route;
use crate::explain::page::data::{self, Content, Frame, Tab, Wrong};
use crate::explain::page::{document, tab};
use crate::{Error, limits};

impl Report {
    /// A [page](crate::explain::Page) that plays the games, and opens on the first wrong move. A
    /// burrow's games stand beside its best route.
    ///
    /// # Errors
    ///
    /// As for [`Page::to_html`](crate::explain::Page::to_html).
    pub fn to_html(&self, title: &str) -> Result<String, Error> {
        let (mut tabs, mut opening) = (Vec::new(), None);
        for games in self.games.chunk_by(|one, other| one.part == other.part) {
            let mut right = tab(&self.input, games[0].part, limits::SEARCH_MEMORY)?;
            for (game, number) in games.iter().zip(1..) {
                if game.verdict != Verdict::Right {
                    let at = game.fault.as_ref().map_or(game.moves, |fault| fault.move_number);
                    opening.get_or_insert((tabs.len(), at));
                }
                match &game.route {
                    Some(route) => tabs.push(own_tab(game, route, number)),
                    None => right.wrong = game.fault.as_ref().map(wrong),
                }
            }
            tabs.push(right);
        }
        let (open_tab, open_at) = opening.unwrap_or_default();
        Ok(document(title, &tabs, open_tab, open_at))
    }
}

fn wrong(fault: &Fault) -> Wrong {
    let comparable = matches!(fault.cause, Cause::WrongBoard | Cause::ExtraBoard);
    Wrong {
        number: fault.move_number,
        words: format!("Line {}: {}", fault.line, fault.message),
        board: comparable.then(|| fault.found.clone()),
    }
}

/// A burrow's game as it was played, up to and with any illegal move.
fn own_tab(game: &Game, route: &Route, number: usize) -> Tab {
    let mut frames = data::frames(route);
    if let Some(fault) = game.fault.as_ref().filter(|_| game.verdict == Verdict::Illegal) {
        frames[0].detail.clear();
        frames.push(Frame {
            picture: fault.found.clone(),
            caption: format!("move {}: illegal", fault.move_number),
            detail: String::new(),
            from: fault.marks.from,
            to: fault.marks.to,
            obstacle: fault.marks.obstacle,
        });
    }
    Tab {
        id: format!("{}-game-{number}", game.part.number()),
        title: format!("{}, your game: {}", game.part, game.verdict.name()),
        content: Content::Frames(frames),
        wrong: game.fault.as_ref().map(wrong),
    }
}
