//! Reads a warehouse a character at a time, and says what is wrong with one that is not.

use super::{Cell, Direction, Map, Plain, Scale};
use crate::text::{self, Line, Lines, quote};
use crate::{Error, ErrorKind, limits};

const CELL: &str = "`#`, `.`, `O` or `@` in the map";

fn starts_moves(line: Line) -> bool {
    line.text.starts_with(['<', '>', '^', 'v', 'V', '&'])
}

/// Reads a warehouse from the first row of its map.
pub(crate) fn parse(mut lines: Lines) -> Result<Plain, Error> {
    let mut reader = MapReader::default();
    let mut ends = None;
    let is_row = |line: Line| !(line.is_filler() || starts_moves(line) || line.is_answer());
    while let Some(line) = lines.next_if(is_row) {
        reader.row(line, &lines)?;
        ends = Some((ends.map_or(line, |(first, _)| first), line));
    }
    let Some((first, last)) = ends else {
        return Err(match lines.peek() {
            Some(line) => line.unknown_character(0, "the map, and then the moves"),
            None => Error::new(ErrorKind::CutShort, "found no map"),
        });
    };
    reader.check_nothing_split_off(lines.clone())?;

    let moves = read_moves(lines)?;
    if moves.is_empty() && reader.is_open_at_the_bottom() {
        let message = "the map is cut short: it has a top wall, but no bottom wall and no moves";
        return Err(last.error(last.text.len(), ErrorKind::CutShort, message));
    }
    Ok(Plain { map: reader.finish(first)?, moves })
}

#[derive(Default)]
struct MapReader {
    width: usize,
    cells: Vec<Cell>,
    robot: Option<usize>,
    /// Unknown until the first box.
    scale: Option<Scale>,
}

impl MapReader {
    /// Takes one row. `rest` holds the lines after it.
    fn row(&mut self, line: Line, rest: &Lines) -> Result<(), Error> {
        let start = self.cells.len();
        if line.text.len() > 2 * limits::MAP_SIDE
            || (start > 0 && start / self.width == limits::MAP_SIDE)
        {
            return Err(too_large(line));
        }
        for offset in 0..line.text.len() {
            let cell = self.cell(line, offset)?;
            self.cells.push(cell);
        }
        let length = self.cells.len() - start;
        if start == 0 {
            self.width = length;
        }
        if length == self.width {
            return Ok(());
        }
        let (kind, cause) = match (length < self.width, rest.clone().next_after_answers()) {
            (true, None) => (ErrorKind::CutShort, "the map is cut short: the row"),
            _ => (ErrorKind::RaggedRow, "the row"),
        };
        let relation = if length < self.width { "shorter" } else { "longer" };
        let message = format!(
            "{cause} {} is {relation} than the first, with {length} cells against {}",
            quote(line.text),
            self.width
        );
        Err(line.error(length.min(self.width), kind, message))
    }

    /// Reads one cell. All before it on the line were ASCII, so it starts a character.
    fn cell(&mut self, line: Line, offset: usize) -> Result<Cell, Error> {
        let bytes = line.text.as_bytes();
        let (cell, scale) = match bytes[offset] {
            b'.' => return Ok(Cell::Floor),
            b'#' => return Ok(Cell::Wall),
            b'@' if self.robot.replace(self.cells.len()).is_none() => return Ok(Cell::Floor),
            b'@' => {
                return Err(line.error(
                    offset,
                    ErrorKind::SecondRobot,
                    "a second robot `@`; expected only one",
                ));
            }
            b'O' | b'o' => (Cell::Box, Scale::Narrow),
            b'[' if bytes.get(offset + 1) == Some(&b']') => (Cell::BoxLeft, Scale::Wide),
            b']' if bytes[..offset].ends_with(b"[") => (Cell::BoxRight, Scale::Wide),
            half @ (b'[' | b']') => {
                let message = format!("`{}` is half a box; expected `[]`", char::from(half));
                return Err(line.error(offset, ErrorKind::HalfBox, message));
            }
            _ => return Err(line.unknown_character(offset, CELL)),
        };
        if *self.scale.get_or_insert(scale) != scale {
            let message = "the map has both `O` and `[]`; expected boxes of one kind";
            return Err(line.error(offset, ErrorKind::MixedBoxes, message));
        }
        Ok(cell)
    }

    fn is_solid(row: &[Cell]) -> bool {
        row.iter().all(|&cell| cell == Cell::Wall)
    }

    fn is_open_at_the_bottom(&self) -> bool {
        Self::is_solid(&self.cells[..self.width])
            && !Self::is_solid(&self.cells[self.cells.len() - self.width..])
    }

    /// Refuses more rows of this map after a blank line or a number. Rows with a robot of their own are a
    /// second puzzle, which reading the moves will find.
    fn check_nothing_split_off(&self, mut lines: Lines) -> Result<(), Error> {
        let gap = lines.peek();
        let mut rows = lines
            .by_ref()
            .filter(|line| !line.is_filler() && !line.is_answer())
            .take_while(|line| line.is_mostly_map())
            .peekable();
        let same_width = rows.peek().is_some_and(|row| row.text.len() == self.width);
        match gap {
            Some(gap)
                if same_width
                    && (self.robot.is_none() || !rows.any(|row| row.text.contains('@'))) =>
            {
                Err(match gap.is_filler() {
                    true => {
                        gap.error(0, ErrorKind::BlankLine, "a blank line inside the map; remove it")
                    }
                    false => gap.unknown_character(0, CELL),
                })
            }
            _ => Ok(()),
        }
    }

    fn finish(self, first: Line) -> Result<Map, Error> {
        let scale = self.scale.unwrap_or(Scale::Narrow);
        if scale == Scale::Narrow && self.width > limits::MAP_SIDE {
            return Err(too_large(first));
        }
        let robot = self.robot.ok_or_else(|| {
            first.error(0, ErrorKind::NoRobot, "the map that starts here has no robot `@`")
        })?;
        Ok(Map { width: self.width, cells: self.cells, robot, scale })
    }
}

fn too_large(line: Line) -> Error {
    let side = limits::MAP_SIDE;
    line.error(
        0,
        ErrorKind::TooLarge,
        format!("the map is larger than the limit of {side} by {side} cells"),
    )
}

fn read_moves(mut lines: Lines) -> Result<Vec<Direction>, Error> {
    let mut moves = Vec::new();
    while let Some(line) = lines.next_content() {
        if line.is_answer() && lines.clone().next_after_answers().is_none() {
            break;
        }
        for (offset, symbol) in line.symbols() {
            // A table, because the moves are random and a branch on each would be mispredicted.
            const MOVES: [Option<Direction>; 128] = {
                let mut table = [None; 128];
                table[b'<' as usize] = Some(Direction::Left);
                table[b'>' as usize] = Some(Direction::Right);
                table[b'^' as usize] = Some(Direction::Up);
                table[b'v' as usize] = Some(Direction::Down);
                table[b'V' as usize] = Some(Direction::Down);
                table
            };
            match MOVES.get(symbol as usize).copied().flatten() {
                Some(direction) => moves.push(direction),
                None => {
                    let error = not_a_move(line, offset, lines);
                    return Err(match error.kind() {
                        ErrorKind::SecondPuzzle if moves.is_empty() => error.with_hint(
                            "boards printed after each move are for `amphibox verify INPUT FILE`",
                        ),
                        _ => error,
                    });
                }
            }
        }
    }
    Ok(moves)
}

fn not_a_move(line: Line, offset: usize, rest: Lines) -> Error {
    let escapes = ["&lt;", "&gt;", "&amp;", "&#"];
    match escapes.into_iter().find(|escape| line.text[offset..].starts_with(escape)) {
        Some(escape) => {
            let message = format!(
                "the moves are HTML-escaped (`{escape}`); copy the page's text, not its source"
            );
            line.error(offset, ErrorKind::EscapedMoves, message)
        }
        None => text::trailing(line, offset, rest, "`<`, `>`, `^` or `v` among the moves"),
    }
}
