//! Finding the diagrams among the lines of a trace.
//!
//! The input gives the shape, so a hallway and a room row are known by their walls, wherever they
//! stand in a line. The top and bottom walls are not needed. A diagram is taken as it is drawn, even
//! if no legal game has it.

use crate::burrow::{Burrow, Cell, Kind, Shape};
use crate::text::{self, LineReader, plural};
use crate::verify::unread::Unread;
use crate::{Error, ErrorKind, limits};

/// The most diagrams in a trace. A game has a few dozen: more is the log of a search.
const MOST: usize = 10_000;

pub(super) struct Diagram {
    pub burrow: Burrow,
    /// The line of its top wall, or of its hallway if it has none.
    pub line: usize,
    /// Whether the one before it could not be read.
    pub follows_gap: bool,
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
        let (mut cells, kind) = (Vec::new(), |c: char| Kind::from_letter(c.try_into().ok()?));
        for (&is_cell, &c) in self.slots.iter().zip(chars) {
            match c {
                '#' if !is_cell => {}
                _ if !is_cell => return None,
                '.' | '·' | '_' => cells.push(None),
                ' ' if spaces => cells.push(None),
                _ => cells.push(Some(kind(c).filter(|kind| kind.home() < self.kinds)?)),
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
        let is_spaced_wall = walled(text).split_whitespace().all(|word| word == "#")
            && text.contains(&" #".repeat(self.kinds + 2));
        if !found.is_empty() || is_spaced_wall {
            return found;
        }
        // With spaces for empty cells, a comment's `# ` can look like a first cell.
        let spaced = all(&Vec::from_iter(unspaced(text).chars()), true).pop();
        spaced.or_else(|| all(&chars, true).pop()).into_iter().collect()
    }
}

/// From the first wall on, every other character, for as long as those between are spaces.
pub(super) fn unspaced(text: &str) -> String {
    let chars: Vec<char> = text.chars().skip_while(|&c| c != '#').collect();
    let pairs = chars.chunks(2).take_while(|pair| pair.get(1).is_none_or(|c| c.is_whitespace()));
    pairs.map(|pair| pair[0]).collect()
}

/// A text from its first wall to its last.
pub(super) fn walled(text: &str) -> &str {
    text.find('#').zip(text.rfind('#')).map_or("", |(first, last)| &text[first..=last])
}

/// The part of a line that is drawn: its word with the most walls, or else its spaced cells.
pub(super) fn drawing(text: &str) -> String {
    let word = text.split_whitespace().rev().max_by_key(|word| word.matches('#').count());
    let (word, spaced) = (walled(word.unwrap_or_default()), unspaced(text));
    let is_spaced = word.len() == 1 && !spaced.trim_end().contains(' ');
    if is_spaced { walled(&spaced) } else { word }.into()
}

pub(super) fn is_wall(drawing: &str) -> bool {
    drawing.len() >= 4 && drawing.bytes().all(|byte| byte == b'#')
}

/// Successive lines that are meant as a hallway and its room rows.
struct Block {
    diagram: Diagram,
    rows: usize,
    /// Of those, the ones that a burrow of this shape can have.
    known_rows: usize,
    /// Whether it has a hallway or an empty cell. Full rows alone are those that part 2 inserts.
    has_floor: bool,
    /// Whether the hallway has more letters and digits than any game: they name its cells.
    is_legend: bool,
    damage: Option<Error>,
}

/// What a trace holds.
#[derive(Default)]
pub(super) struct Found {
    pub diagrams: Vec<Diagram>,
    /// The first line of each diagram of another burrow that is passed over.
    pub others: Vec<usize>,
    pub unread: Unread,
    /// What is wrong with the first block that is no diagram.
    pub refusal: Option<Error>,
    has_gap: bool,
}

impl Found {
    /// Reads every diagram of some shape and depths. A last one that is cut off is dropped.
    pub fn read(
        &mut self,
        lines: &mut LineReader,
        shape: Shape,
        depths: &[usize],
    ) -> Result<(), Error> {
        let (hallway, rooms) = (Pattern::hallway(shape), Pattern::rooms(shape));
        let (mut open, mut wall) = (None::<Block>, None);
        while let Some((number, text)) = lines.next()? {
            if text.is_empty() {
                continue;
            }
            let (drawn, hallways) = (drawing(&text), hallway.find(&text));
            let room_row = rooms.find(&text).into_iter().next();
            let is_known = room_row.is_some() || !hallways.is_empty();
            let is_long = |it: &&str| it.len() > rooms.slots.len() && it.matches('#').count() == 2;
            let long = [&drawn, walled(&text)].into_iter().find(is_long).unwrap_or_default();
            let is_hallway = room_row.is_none() && (is_known || !long.is_empty());
            let is_row = is_known || is_hallway || (drawn.len() >= 4 && !is_wall(&drawn));
            if let Some(block) = open.take_if(|_| is_hallway || !is_row) {
                self.add(block, depths);
            }
            let line = std::mem::replace(&mut wall, is_wall(&drawn).then_some(number));
            if !is_row {
                continue;
            }
            let refusal = |kind, message: String| Error::on_line(number, kind, message);
            if self.diagrams.len() + self.others.len() == MOST {
                let message = format!("the trace has more than the limit of {MOST} diagrams");
                return Err(refusal(ErrorKind::TooLarge, message));
            }
            let block = open.get_or_insert_with(|| {
                let (burrow, line) = (Burrow::goal(shape, 0), line.unwrap_or(number));
                let names = ('0'..='z').filter(|&c| c.is_alphanumeric() && long.contains(c));
                let is_legend = !is_known && names.count() > shape.rooms() + 1;
                let diagram = Diagram { burrow, line, follows_gap: self.has_gap };
                Block { diagram, rows: 0, known_rows: 0, has_floor: false, is_legend, damage: None }
            });
            let burrow = &mut block.diagram.burrow;
            match (block.rows, &hallways[..], &room_row) {
                _ if block.damage.is_some() => {}
                (0, [cells], _) => burrow.hallway[..cells.len()].copy_from_slice(cells),
                (0, [_, _, ..], _) => {
                    let message = "diagrams stand side by side; put each below the one before";
                    block.damage = Some(refusal(ErrorKind::SecondPuzzle, message.into()));
                }
                (1..=limits::BURROW_DEPTH, _, Some(cells)) => {
                    burrow.rows.push(std::array::from_fn(|room| *cells.get(room)?));
                }
                (row, ..) => {
                    let what = if row == 0 { "hallway" } else { "room row" };
                    let message = format!("{} is no {what} of this burrow", text::quote(&text));
                    block.damage = Some(refusal(ErrorKind::RaggedRow, message));
                }
            }
            block.rows += 1;
            block.known_rows += usize::from(is_known);
            block.has_floor |=
                is_hallway || drawn.contains('.') || room_row.is_some_and(|it| it.contains(&None));
        }
        let depth = self.diagrams.last().map_or(0, |diagram| diagram.burrow.depth());
        if let Some(block) = open.filter(|block| block.rows > depth) {
            self.add(block, depths);
        }
        Ok(())
    }

    fn add(&mut self, block: Block, depths: &[usize]) {
        let Block { diagram, rows, known_rows, damage, .. } = block;
        // One row alone is a caption, or the frame around one.
        if rows == 1 || !block.has_floor || block.is_legend {
            return;
        }
        let depth = rows - 1;
        self.has_gap = damage.is_some() || !depths.contains(&depth);
        if !self.has_gap {
            return self.diagrams.push(diagram);
        }
        self.refusal.get_or_insert(damage.unwrap_or_else(|| {
            let depths = Vec::from_iter(depths.iter().map(usize::to_string)).join(" or ");
            let message =
                format!("the diagram has {}; expected {depths}", plural(depth, "room row"));
            Error::on_line(diagram.line, ErrorKind::CutShort, message)
        }));
        // Once the game has begun, another shape or depth may well be a slip of the pen.
        if self.diagrams.is_empty() && [0, rows].contains(&known_rows) {
            return self.others.push(diagram.line);
        }
        self.unread.count(diagram.line, rows);
    }
}
