//! The replay page: one HTML file that plays a game, and needs nothing else.
//!
//! The page's style and scripts are the files in this folder. `types.d.ts` describes the data that
//! [`json`] writes for them.

pub(crate) mod data;
pub(crate) mod frame;
mod json;
pub(crate) mod verdict;

use self::data::{Content, Document, Tab};
use self::frame::Frame;
use super::Explanation;
use crate::{Error, Input, Part, limits};

/// The page's JavaScript modules, each after those that it imports.
const SCRIPTS: [&str; 10] = [
    include_str!("address.js"),
    include_str!("dom.js"),
    include_str!("camera.js"),
    include_str!("gestures.js"),
    include_str!("paint.js"),
    include_str!("game.js"),
    include_str!("warehouse.js"),
    include_str!("burrow.js"),
    include_str!("pane.js"),
    include_str!("main.js"),
];

/// A web page that plays an input move by move.
///
/// ```
/// use amphibox::explain::Page;
/// use amphibox::{Input, Part};
///
/// let input = Input::parse("#@O.#\n\n>>\n")?;
/// let html = Page::new(&input).title("one box").only(Part::Two).open_at(1).to_html()?;
/// assert!(html.starts_with("<!doctype html>"));
/// # Ok::<(), amphibox::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Page<'a> {
    input: &'a Input,
    title: String,
    only: Option<Part>,
    open_at: usize,
    search_memory: usize,
}

impl<'a> Page<'a> {
    /// The most moves of a warehouse that a page takes.
    #[doc(hidden)]
    pub const MOVES: usize = 5_000_000;

    /// The most boxes that the pushes of one part may move, added up. The browser moves each of
    /// them to get from the first move to the last.
    pub(crate) const PUSHED_BOXES: u64 = 100_000_000;

    /// A page of both parts, which opens at the start of the first that the input has.
    pub fn new(input: &'a Input) -> Self {
        let title = input.puzzle().name().into();
        Self { input, title, only: None, open_at: 0, search_memory: limits::SEARCH_MEMORY }
    }

    /// Sets the heading. It is shown as text, whatever it holds.
    pub fn title(self, title: &str) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Leaves the other part out.
    pub fn only(self, part: Part) -> Self {
        Self { only: Some(part), ..self }
    }

    /// Opens the page after so many moves, or after the last if there are fewer.
    pub fn open_at(self, moves: usize) -> Self {
        Self { open_at: moves, ..self }
    }

    /// Sets the cap on the memory of a burrow's search, in bytes.
    #[doc(hidden)]
    pub fn search_memory(self, bytes: usize) -> Self {
        Self { search_memory: bytes, ..self }
    }

    /// The whole document.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::TooLarge`](crate::ErrorKind::TooLarge) past 5,000,000 moves or 100,000,000
    /// pushed boxes, and
    /// [`ErrorKind::MemoryCap`](crate::ErrorKind::MemoryCap).
    pub fn to_html(&self) -> Result<String, Error> {
        let parts =
            Part::BOTH.into_iter().filter(|&part| self.only.is_none_or(|only| only == part));
        let tabs = parts.map(|part| tab(self.input, part, self.search_memory));
        let tabs = tabs.collect::<Result<Vec<_>, _>>()?;
        let first = tabs.iter().position(|tab| !matches!(tab.content, Content::Nothing));
        let (open_tab, open_at) = (first.unwrap_or(0), self.open_at);
        Ok(Document { title: &self.title, overall: None, tabs, open_tab, open_at }.to_html())
    }
}

/// The tab that plays one part of an input.
pub(crate) fn tab(input: &Input, part: Part, memory: usize) -> Result<Tab, Error> {
    let mut explanation = Explanation::within(input, part, memory)?;
    let content = match (&mut explanation, input) {
        (Explanation::Warehouse(replay), _) => {
            Content::replay(replay, Page::MOVES, Page::PUSHED_BOXES)?
        }
        (Explanation::Burrow(route), Input::Burrow(burrow)) => {
            Content::Frames(burrow.shape(), frame::frames(route, route.steps.len()))
        }
        (Explanation::Unsolvable, Input::Burrow(burrow)) => {
            let start = burrow.for_part(part).map(|start| start.to_string()).unwrap_or_default();
            let detail = "No sequence of moves brings everyone home.";
            Content::Frames(burrow.shape(), vec![Frame::start(start, detail)])
        }
        _ => Content::Nothing,
    };
    let title = format!("{part}: {}", explanation.conclusion().1);
    Ok(Tab { id: part.number().to_string(), title, content, verdict: None })
}

impl Document<'_> {
    pub fn to_html(&self) -> String {
        // Joined into one module, the scripts see each other without their imports.
        let lines = SCRIPTS.iter().flat_map(|script| script.lines());
        let script: Vec<_> = lines.filter(|line| !line.starts_with("import ")).collect();
        // The user's text goes in last, so that nothing in it is taken for a placeholder.
        include_str!("page.html")
            .replace("{style}", concat!(include_str!("colours.css"), include_str!("page.css")))
            .replace("{script}", &script.join("\n"))
            .replacen("{data}", &self.json(), 1)
    }
}
