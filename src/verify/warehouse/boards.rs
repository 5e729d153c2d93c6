//! Finding the boards among the lines of a trace.
//!
//! The input says how wide and how high a board is, so a row is known by its cells and its length,
//! and everything else is a caption.

use crate::verify::lines::{TraceLines, error_at};
use crate::warehouse::Board;
use crate::{Error, ErrorKind};

/// A board as the trace has it.
pub(super) struct Drawn {
    /// Which of the starts it is as wide as.
    pub start: usize,
    pub line: usize,
    /// Its rows in an input's characters, each with a newline. What is none of those is `?`.
    pub picture: Vec<u8>,
}

/// The character in an input for one that a solver prints, or `?`.
fn symbol(c: char) -> u8 {
    match c {
        '#' | '█' | '▓' | '▒' | '■' => b'#',
        '.' | '·' => b'.',
        'O' | 'o' => b'O',
        '[' => b'[',
        ']' => b']',
        // Some draw the robot as its last move.
        '@' | '<' | '>' | '^' | 'v' => b'@',
        _ => b'?',
    }
}

/// What may stand between cells, or between a row and its label.
fn is_separator(c: char) -> bool {
    c.is_whitespace() || "|:,;'\"`()".contains(c)
}

/// The cells of a text, if it has nothing else. Several arrows are a line of moves.
fn cells(text: impl Iterator<Item = char>) -> Option<Vec<u8>> {
    let (mut cells, mut arrows) = (Vec::with_capacity(text.size_hint().1.unwrap_or(0)), 0);
    for c in text {
        let cell = symbol(c);
        if cell == b'?' {
            return None;
        }
        arrows += usize::from(cell == b'@' && c != '@');
        cells.push(cell);
    }
    (arrows == 0 || (arrows == 1 && cells.len() > 1)).then_some(cells)
}

/// The row that a line holds, if it has one of some widths.
fn row(text: &str, widths: &[usize]) -> Option<Vec<u8>> {
    let fitting = |cells: Vec<u8>| {
        // A list has brackets around it, and a list of lists has two at its start or its end.
        let brackets = [("", ""), ("[", "]"), ("[[", "]"), ("[", "]]"), ("[[", "]]")];
        let (skip, length) = brackets.into_iter().find_map(|(open, close)| {
            let inner = cells.strip_prefix(open.as_bytes())?.strip_suffix(close.as_bytes())?;
            widths.contains(&inner.len()).then_some((open.len(), inner.len()))
        })?;
        Some(if length == cells.len() { cells } else { cells[skip..][..length].into() })
    };
    let walled = text.starts_with('#') && text.ends_with('#');
    let unnumbered = text.trim_start_matches(|c: char| c.is_ascii_digit() || is_separator(c));
    let labelled = |word: &str| cells(word.chars()).filter(|cells| cells.len() >= 3);
    // As in an input; with spaces for floor; numbered, spaced or a list; among other words.
    (cells(text.chars()).and_then(fitting))
        .or_else(|| {
            let floored = text.chars().map(|c| if c == ' ' && walled { '.' } else { c });
            cells(floored).filter(|cells| widths.contains(&cells.len()))
        })
        .or_else(|| cells(unnumbered.chars().filter(|&c| !is_separator(c))).and_then(fitting))
        .or_else(|| text.split(is_separator).filter_map(labelled).find_map(fitting))
}

/// A line inside a board that is meant as a row, but has a strange character or the wrong length.
fn damaged_row(text: &str, width: usize) -> Option<Vec<u8>> {
    let mut cells: Vec<u8> = text.chars().map(symbol).collect();
    let known = cells.iter().filter(|&&cell| !b"?@".contains(&cell)).count();
    if 2 * known <= cells.len() {
        return None;
    }
    if cells.len() > width {
        cells[width - 1] = b'?';
    }
    cells.resize(width, b'?');
    Some(cells)
}

/// Whether a row of a board has a wall, and whether it has nothing else.
fn walls(board: &Board, row: usize) -> (bool, bool) {
    let mut walls = (0..board.width()).map(|column| board.cell(row, column).symbol() == '#');
    (walls.clone().any(|wall| wall), walls.all(|wall| wall))
}

/// The next board that is the size of one of `starts`. One that the trace's end cuts off is dropped.
pub(super) fn next(lines: &mut TraceLines, starts: &[&Board]) -> Result<Option<Drawn>, Error> {
    let widths: Vec<_> = starts.iter().map(|start| start.width()).collect();
    let height = starts[0].height();
    let (mut drawn, mut rows) = (Drawn { start: 0, line: 0, picture: Vec::new() }, 0);
    while rows < height {
        let Some((number, text)) = lines.next()? else { return Ok(None) };
        if text.is_empty() {
            continue;
        }
        let width = widths[drawn.start];
        let mut found = row(&text, if rows < 2 { &widths } else { &widths[drawn.start..][..1] });
        if found.is_none() && rows > 0 {
            found = damaged_row(&text, width);
        }
        let Some(cells) = found else {
            if rows > 1 {
                let message =
                    format!("the board has {rows} rows; expected {height}, as in the input");
                return Err(error_at(drawn.line, ErrorKind::CutShort, message));
            }
            rows = 0;
            continue;
        };
        // A line of `#` or of dots that parts two boards can look like a first row.
        let is_rule = || cells.iter().all(|&cell| cell == b'#') && !walls(starts[drawn.start], 1).1;
        if rows == 0 || (rows == 1 && (cells.len() != width || is_rule())) {
            let start = widths.iter().position(|&width| width == cells.len()).unwrap_or(0);
            (drawn, rows) = (Drawn { start, line: number, picture: Vec::new() }, 0);
            if cells.iter().all(|&cell| cell == b'.') && walls(starts[start], 0).0 {
                continue;
            }
        }
        drawn.picture.extend(cells);
        drawn.picture.push(b'\n');
        rows += 1;
    }
    Ok(Some(drawn))
}
