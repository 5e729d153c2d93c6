//! Counting the lines that look like boards or diagrams, and are part of none that was read.

use super::Note;

/// A block of plain walls is taken for a caption.
#[derive(Default)]
pub(super) struct Unread {
    /// The fewest successive lines that count.
    fewest: usize,
    /// The block of successive lines so far: its first line, and its length.
    block: Option<(usize, usize)>,
    /// Whether that block has more than plain walls.
    is_drawing: bool,
    /// The first line of all that count, and their number.
    total: Option<(usize, usize)>,
}

impl Unread {
    pub fn new(fewest: usize) -> Self {
        Self { fewest, ..Self::default() }
    }

    /// Adds lines to the block, or begins one at `line`.
    pub fn extend(&mut self, line: usize, lines: usize, is_drawing: bool) {
        self.block.get_or_insert((line, 0)).1 += lines;
        self.is_drawing |= is_drawing;
    }

    pub fn end_block(&mut self) {
        let is_drawing = std::mem::take(&mut self.is_drawing);
        let block = self.block.take().filter(|&(_, lines)| is_drawing && lines >= self.fewest);
        block.into_iter().for_each(|(line, lines)| self.count(line, lines));
    }

    /// Whether no line has counted yet, and the block begins at this one.
    pub fn begins_at(&self, line: usize) -> bool {
        self.total.is_none() && self.block.is_some_and(|block| block.0 == line)
    }

    /// Counts lines that are known to be a drawing.
    pub fn count(&mut self, line: usize, lines: usize) {
        let total = self.total.get_or_insert((line, 0));
        *total = (total.0.min(line), total.1 + lines);
    }

    pub fn note(&mut self) -> Option<Note> {
        self.end_block();
        self.total.map(|(line, lines)| Note::Unread { line, lines })
    }
}
