//! Finding the diagrams among the lines of a trace.
//!
//! The input gives the shape, so a hallway and a room row are known by their walls, wherever they
//! stand in a line. The top and bottom walls are not needed. A diagram is taken as it is drawn, even
//! if no legal game has it.

use crate::burrow::{Burrow, Cell, Kind, Row, Shape};
use crate::verify::lines::{TraceLines, error_at};
use crate::{Error, ErrorKind, limits, text};

/// The most diagrams in a trace. A game has a few dozen: more is the log of a search.
const MOST: usize = 10_000;

#[derive(Clone)]
pub(super) struct Diagram {
    pub burrow: Burrow,
    /// The line of its top wall, or of its hallway if it has none.
    pub line: usize,
}

/// A row from its first wall to its last: `true` for a cell, `false` for a wall.
struct Pattern {
    slots: Vec<bool>,
    kinds: usize,
}

impl Pattern {
    fn hallway(shape: Shape) -> Self {
        let slots = (0..shape.hallway() + 2).map(|at| (1..=shape.hallway()).contains(&at));
        Self { slots: slots.collect(), kinds: shape.rooms() }
    }

    fn rooms(shape: Shape) -> Self {
        let cells = shape.door(0)..=shape.door(shape.rooms() - 1);
        let slots = [false].into_iter().chain(cells.map(|cell| shape.is_door(cell))).chain([false]);
        Self { slots: slots.collect(), kinds: shape.rooms() }
    }

    fn read(&self, chars: &[char], spaces: bool) -> Option<Vec<Cell>> {
        let mut cells = Vec::new();
        for (&is_cell, &c) in self.slots.iter().zip(chars) {
            match c {
                '#' if !is_cell => {}
                _ if !is_cell => return None,
                '.' | '·' | '_' => cells.push(None),
                ' ' if spaces => cells.push(None),
                _ => {
                    let mut kinds = Kind::ALL[..self.kinds].iter();
                    cells.push(Some(*kinds.find(|kind| kind.letter() == c.to_ascii_uppercase())?));
                }
            }
        }
        Some(cells)
    }

    /// The cells of each such row in a line.
    fn find(&self, text: &str) -> Vec<Vec<Cell>> {
        if !text.contains('#') {
            return Vec::new();
        }
        let chars: Vec<char> = text.chars().collect();
        let squeezed: Vec<char> = text.chars().filter(|c| !c.is_whitespace()).collect();
        let all = |chars: &[char], spaces| -> Vec<_> {
            chars.windows(self.slots.len()).filter_map(|window| self.read(window, spaces)).collect()
        };
        let found = all(&squeezed, false);
        let is_spaced_wall =
            text.split(' ').all(|word| word == "#") && squeezed.len() > self.kinds + 2;
        if !found.is_empty() || is_spaced_wall {
            return found;
        }
        // With spaces for empty cells, a comment's `# ` can look like a first cell.
        all(&chars, true).pop().into_iter().collect()
    }
}

/// The part of a line that is drawn: its word with the most walls, from the first to the last.
fn drawing(text: &str) -> &str {
    let word = text.split_whitespace().rev().max_by_key(|word| word.matches('#').count());
    let word = word.unwrap_or_default();
    word.find('#').zip(word.rfind('#')).map_or("", |(first, last)| &word[first..=last])
}

fn is_wall(drawing: &str) -> bool {
    drawing.len() >= 4 && drawing.bytes().all(|byte| byte == b'#')
}

/// Whether a line is meant as a hallway or a room row.
fn is_row(drawing: &str) -> bool {
    drawing.len() >= 4 && !is_wall(drawing)
}

/// The first diagram of a file, if it is a valid input by itself.
pub(crate) fn first_diagram(bytes: &[u8]) -> Option<Burrow> {
    let text = text::decode(bytes).ok()?;
    let drawings = text.split(['\n', '\r']).filter(|line| !line.trim().is_empty()).map(drawing);
    let mut lines: Vec<&str> = Vec::new();
    for drawing in drawings {
        let closes = is_wall(drawing) && lines.len() > 2;
        if drawing.is_empty() || (is_wall(drawing) && !closes) {
            lines.clear();
        }
        if is_wall(drawing) || !lines.is_empty() {
            lines.push(drawing);
        }
        if closes || lines.len() > limits::BURROW_DEPTH + 2 {
            break;
        }
    }
    lines.join("\n").parse().ok()
}

/// Gives `each` every diagram of some shape. A last one that is cut off is dropped.
pub(super) fn read(
    lines: &mut TraceLines,
    shape: Shape,
    mut each: impl FnMut(Diagram) -> Result<(), Error>,
) -> Result<(), Error> {
    let (hallway, rooms) = (Pattern::hallway(shape), Pattern::rooms(shape));
    let (mut open, mut count, mut depth) = (None::<Diagram>, 0, 0);
    // The line before this one, if it was a wall, or a row that could not be read.
    let (mut wall, mut damaged) = (None, None);
    while let Some((number, text)) = lines.next()? {
        if text.is_empty() {
            continue;
        }
        let unreadable = |what: &str| {
            let message = format!("{} is no {what} of this burrow", text::quote(&text));
            error_at(number, ErrorKind::RaggedRow, message)
        };
        let (room_rows, hallways) = (rooms.find(&text), hallway.find(&text));
        if let (Some(diagram), Some(cells)) = (&mut open, room_rows.first()) {
            if diagram.burrow.depth() == limits::BURROW_DEPTH {
                return Err(unreadable("bottom wall"));
            }
            let mut row = Row::default();
            row[..cells.len()].copy_from_slice(cells);
            diagram.burrow.rows.push(row);
            continue;
        }
        if let Some(diagram) = open.take() {
            if hallways.is_empty() && is_row(drawing(&text)) {
                return Err(unreadable("room row"));
            }
            // A hallway with no rooms under it is a caption, or the frame around one.
            if diagram.burrow.depth() > 0 {
                (count, depth) = (count + 1, diagram.burrow.depth());
                each(diagram)?;
            }
        }
        match &hallways[..] {
            [] if room_rows.is_empty() => {}
            [] => damaged.take().map_or(Ok(()), Err)?,
            [_] if count == MOST => {
                let message = format!("the trace has more than the limit of {MOST} diagrams");
                return Err(error_at(number, ErrorKind::TooLarge, message));
            }
            [cells] => {
                let mut burrow = Burrow::goal(shape, 0);
                burrow.hallway[..cells.len()].copy_from_slice(cells);
                open = Some(Diagram { burrow, line: wall.unwrap_or(number) });
            }
            _ => {
                let message = "diagrams stand side by side; put each below the one before";
                return Err(error_at(number, ErrorKind::SecondPuzzle, message));
            }
        }
        let drawn = drawing(&text);
        let is_unread = open.is_none() && room_rows.is_empty() && is_row(drawn);
        damaged = is_unread.then(|| unreadable("hallway"));
        wall = is_wall(drawn).then_some(number);
    }
    open.filter(|diagram| diagram.burrow.depth() >= depth.max(1)).map_or(Ok(()), each)
}
