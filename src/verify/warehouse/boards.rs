//! Finding the boards among the lines of a trace.
//!
//! A board begins at a line that reads as the input's top row. That line also shows the board's
//! part, and how its cells are spaced.

use std::cmp::Reverse;

use super::row::{Line, STRANGE, Spacing, wrong_walls};
use crate::text::LineReader;
use crate::verify::unread::Unread;
use crate::warehouse::Board;
use crate::{Error, ErrorKind};

/// A board as the trace has it.
#[derive(Clone)]
pub(super) struct Drawn {
    pub line: usize,
    /// Its rows in an input's characters, each with a newline. What is none of those is `?`.
    pub picture: Vec<u8>,
}

/// The start of one part, as an input draws it.
struct Model {
    picture: Vec<u8>,
    width: usize,
    /// Whether a board of this part has been read.
    is_met: bool,
}

impl Model {
    fn row(&self, row: usize) -> &[u8] {
        &self.picture[row * (self.width + 1)..][..self.width]
    }
}

/// A board of which some rows have been read.
struct Open {
    drawn: Drawn,
    model: usize,
    spacing: Spacing,
    rows: usize,
    damaged_rows: usize,
    has_strange_cell: bool,
}

impl Open {
    /// Such lines are of another size or drawn in another way, and their first fitted by chance.
    fn is_mostly_damaged(&self) -> bool {
        2 * self.damaged_rows > self.rows
    }

    fn push(&mut self, cells: &[u8]) {
        self.drawn.picture.extend_from_slice(cells);
        self.drawn.picture.push(b'\n');
        self.rows += 1;
    }
}

pub(super) struct Boards {
    models: Vec<Model>,
    height: usize,
    line: Line,
    open: Option<Open>,
    pub unread: Unread,
    /// The width of the first board that was not read, if its top row is a plain wall.
    pub other_width: Option<usize>,
    /// The first board that has too few rows.
    pub damage: Option<Error>,
}

impl Boards {
    /// Looks for boards of the same sizes as `starts`, of which the narrowest comes first.
    pub fn new(starts: &[&Board]) -> Self {
        let model = |start: &&Board| Model {
            picture: start.to_string().into(),
            width: start.width(),
            is_met: false,
        };
        let (models, height) = (starts.iter().map(model).collect(), starts[0].height());
        let unread = Unread::new(height.min(3));
        Self {
            models,
            height,
            line: Line::default(),
            open: None,
            unread,
            other_width: None,
            damage: None,
        }
    }

    /// The next board, and which of the starts it is as wide as.
    pub fn next(&mut self, lines: &mut LineReader) -> Result<Option<(usize, Drawn)>, Error> {
        while let Some((number, text)) = lines.next()? {
            if text.is_empty() {
                continue;
            }
            self.line.set(&text);
            if self.follows_a_divider() || !self.continue_board() {
                self.drop_board();
                self.open = self.begin_board(number);
            }
            if self.open.is_none() {
                match self.line.resembles_row(self.models[0].width.min(5)) {
                    Some(is_drawing) => self.unread.extend(number, 1, is_drawing),
                    None => self.unread.end_block(),
                }
                if self.unread.begins_at(number) {
                    self.other_width = self.line.wall_length();
                }
            }
            let Some(whole) = self.open.take_if(|open| open.rows == self.height) else { continue };
            self.unread.end_block();
            let model = &mut self.models[whole.model];
            // A character that is there from the first board on is a way of drawing, not a fault.
            if (whole.has_strange_cell && !model.is_met) || whole.is_mostly_damaged() {
                self.unread.count(whole.drawn.line, whole.rows);
                continue;
            }
            model.is_met = true;
            return Ok(Some((whole.model, whole.drawn)));
        }
        Ok(None)
    }

    /// The first line and the rows of a board that the trace's end has cut off.
    pub fn cut_off(&self) -> Option<(usize, usize)> {
        self.open.as_ref().filter(|open| open.rows > 1).map(|open| (open.drawn.line, open.rows))
    }

    /// The board of which the line is the top row, if it has nearly that row's walls.
    fn begin_board(&self, line: usize) -> Option<Open> {
        let readings = self.models.iter().enumerate().flat_map(|(index, model)| {
            let tolerance =
                model.width / if self.line.plain(model.width).is_some() { 2 } else { 4 };
            Spacing::ALL.into_iter().filter_map(move |spacing| {
                let row = self.line.row(spacing, model.row(0))?;
                // A label may have a comment's `#` or `##`. More walls are the rest of a wider row.
                let beside = self.line.walls() - row.cells.iter().filter(|&&it| it == b'#').count();
                let is_alone = beside <= if row.wrong_walls == 0 { 2 } else { 1 };
                (is_alone && row.wrong_walls <= tolerance).then_some((index, spacing, row))
            })
        });
        let (model, spacing, row) = readings.min_by_key(|(model, spacing, row)| {
            (row.wrong_walls, *spacing == Spacing::Uneven, Reverse(*model))
        })?;
        let drawn = Drawn { line, picture: Vec::with_capacity(self.models[model].picture.len()) };
        let mut open =
            Open { drawn, model, spacing, rows: 0, damaged_rows: 0, has_strange_cell: false };
        open.push(&row.cells);
        Some(open)
    }

    /// Whether the open board has only a line of `#` that parts two boards, and this is the top row.
    fn follows_a_divider(&self) -> bool {
        let Some(open) = self.open.as_ref().filter(|open| open.rows == 1) else { return false };
        let second = self.line.row(open.spacing, self.models[open.model].row(1));
        second.is_none_or(|row| row.wrong_walls > 0)
            && self.begin_board(0).is_some_and(|top| {
                wrong_walls(&top.drawn.picture, self.models[top.model].row(0)) == 0
            })
    }

    /// Adds the line to the open board, if it is its next row.
    fn continue_board(&mut self) -> bool {
        let Some(open) = &mut self.open else { return false };
        let model = self.models[open.model].row(open.rows);
        if let Some(cells) = self.line.plain(model.len()) {
            open.push(cells);
        } else if let Some(row) = self.line.row(open.spacing, model) {
            open.push(&row.cells);
        } else if let Some(mut cells) = self.line.damaged_row(open.spacing, model) {
            open.damaged_rows += 1;
            open.has_strange_cell |= cells.contains(&STRANGE);
            if cells.len() > model.len() {
                cells[model.len() - 1] = STRANGE;
            }
            cells.resize(model.len(), STRANGE);
            open.push(&cells);
        } else {
            return false;
        }
        true
    }

    /// Gives up the open board, which has too few rows.
    fn drop_board(&mut self) {
        let Some(Open { drawn, rows, damaged_rows, .. }) = self.open.take() else { return };
        if rows - damaged_rows == 1 {
            return self.unread.extend(drawn.line, rows, rows > 1);
        }
        self.unread.count(drawn.line, rows);
        let message =
            format!("the board has {rows} rows; expected {}, as in the input", self.height);
        self.damage.get_or_insert(Error::on_line(drawn.line, ErrorKind::CutShort, message));
    }
}
