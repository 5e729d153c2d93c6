//! Reads one diagram of any shape, with no allocation up to depth 4.
//!
//! ```text
//! #############       The top wall gives the width,
//! #...........#       the hallway is as long as it is drawn,
//! #####D#C#B#A#       and the first room row fixes the doors.
//!     #D#C#B#A#       A lower row must fit under them, but may have lost its indent.
//!     #########
//! ```
//!
//! Where a drawing can be read as two different burrows, it is refused.

use smallvec::SmallVec;

use super::{Burrow, Cell, Hallway, Kind, Row, Shape};
use crate::text::{Line, Lines, plural, quote};
use crate::{Error, ErrorKind, limits};

/// A line of the diagram, without any note beside it.
#[derive(Clone, Copy)]
struct Drawn<'a> {
    line: Line<'a>,
    /// The spaces by which it stands to the right of the hallway's line. 0 if that is not known.
    indent: usize,
    /// The offset of the first cell, after any dots in the corner and the outer wall.
    start: usize,
    /// From the first cell to the last. Empty for a line that is all wall.
    inside: &'a [u8],
}

/// Reads a diagram from its top wall to its bottom wall.
pub(crate) fn read(lines: &mut Lines) -> Result<Burrow, Error> {
    let top = top_wall(lines.next())?;
    let width = top.text.len();
    let hall = next_line(lines, top, "the hallway")?;
    let hallway = Drawn::new(hall, hall, width)?;
    check_hallway(hallway, hall, width)?;

    let mut rooms = SmallVec::<[Drawn; 4]>::new();
    let bottom = loop {
        let last = rooms.last().map_or(hall, |row| row.line);
        let line = next_line(lines, last, "more room rows or the bottom wall `#########`")?;
        let row = Drawn::new(line, hall, width)?;
        if row.inside.is_empty() {
            break row;
        }
        if rooms.len() == limits::BURROW_DEPTH {
            let message =
                format!("the rooms are deeper than the limit of {}", limits::BURROW_DEPTH);
            return Err(line.error(0, ErrorKind::TooLarge, message));
        }
        rooms.push(row);
    };

    let Some(&first) = rooms.first() else { return Err(cut_at(bottom)) };
    let outline = Outline::new(width, hallway, first)?;
    rooms[1..].iter().try_for_each(|&row| outline.check_lower_row(row))?;
    outline.check_bottom(bottom)?;
    fill(outline.shape, hallway, &rooms)
}

fn top_wall(line: Option<Line>) -> Result<Line, Error> {
    let line = line.ok_or_else(|| Error::new(ErrorKind::CutShort, "found no diagram"))?;
    let wall = Line { text: line.first_word(), ..line };
    match wall.text.find(|c| c != '#') {
        Some(offset) => Err(line.unknown_character(offset, "the top wall, all of `#`")),
        None => Ok(wall),
    }
}

/// The next line of the diagram, which must follow `last` directly.
fn next_line<'a>(lines: &mut Lines<'a>, last: Line, expected: &str) -> Result<Line<'a>, Error> {
    match lines.next() {
        Some(line) if line.text.contains('#') => Ok(line),
        Some(line) if lines.next_content().is_some_and(|next| next.text.contains('#')) => {
            Err(match line.is_filler() {
                true => {
                    let message = "a blank line inside the diagram; remove it";
                    line.error(0, ErrorKind::BlankLine, message)
                }
                false => line.unknown_character(0, expected),
            })
        }
        _ => {
            let message = format!("the diagram is cut short; expected {expected}");
            Err(last.error(last.text.len(), ErrorKind::CutShort, message))
        }
    }
}

fn cut_at(wall: Drawn) -> Error {
    let message = format!(
        "the diagram is cut short at {}; expected room rows, then a wall under all the rooms",
        quote(wall.line.text)
    );
    wall.line.error(0, ErrorKind::CutShort, message)
}

impl<'a> Drawn<'a> {
    fn new(line: Line<'a>, hallway: Line, width: usize) -> Result<Self, Error> {
        // A space inside the walls is a fault. One after them starts a note.
        let inside_walls = line.text.len() <= width && line.text.ends_with('#');
        let word = if inside_walls { line.text } else { line.first_word() };
        let has_note = !inside_walls && word.trim_end_matches('.').ends_with('#');
        if has_note && line.text.split_whitespace().nth(1).is_some_and(is_row) {
            return Err(beside(line));
        }
        let line = if has_note { Line { text: word, ..line } } else { line };

        let is_known = |byte| matches!(byte, b'#' | b'.') || Kind::from_letter(byte).is_some();
        if let Some(offset) = line.text.bytes().position(|byte| !is_known(byte)) {
            return Err(line.unknown_character(offset, "`#`, `.` or an amphipod from `A` to `F`"));
        }
        let walled = line.text.trim_matches('.');
        if !(walled.starts_with('#') && walled.ends_with('#')) {
            let message =
                format!("the row {} is cut short; expected `#` at both ends", quote(line.text));
            return Err(line.error(0, ErrorKind::RaggedRow, message));
        }
        let start =
            line.text.len() - line.text.trim_start_matches('.').trim_start_matches('#').len();
        let indent = line.indent.strip_prefix(hallway.indent).filter(|it| !it.contains('\t'));
        let indent = indent.map_or(0, |spaces| spaces.chars().count());
        Ok(Self { line, indent, start, inside: walled.trim_matches('#').as_bytes() })
    }

    fn width(self) -> usize {
        self.line.text.len()
    }

    /// How far each cell is from the first.
    fn cells(self) -> impl Iterator<Item = usize> {
        (0..self.inside.len()).filter(move |&at| self.inside[at] != b'#')
    }

    /// An error at a distance from the first cell.
    fn error(self, at: usize, kind: ErrorKind, message: String) -> Error {
        self.line.error(self.start + at, kind, message)
    }
}

/// Whether a word is a row of a diagram, and so no note.
fn is_row(word: &str) -> bool {
    let walled = word.trim_matches('.');
    walled.len() > 3 && walled.starts_with('#') && walled.ends_with('#')
}

fn beside(line: Line) -> Error {
    let message = "another row stands beside this one; put each on a line of its own, and a \
                   game's diagrams below each other, for `amphibox verify FILE`";
    line.error(line.first_word().len(), ErrorKind::SecondPuzzle, message)
}

/// `whole` is the hallway's line with its note.
fn check_hallway(hallway: Drawn, whole: Line, width: usize) -> Result<(), Error> {
    let (line, cells) = (hallway.line, hallway.inside.len());
    if let Some(at) = hallway.inside.iter().position(|&byte| byte == b'#') {
        return Err(line.unknown_character(hallway.start + at, "`.` or an amphipod in the hallway"));
    }
    let padded = hallway.start == 1 && cells + 2 == width;
    if cells == 0 || !(hallway.width() == width || padded) {
        let message = format!(
            "the row {} is cut short or too long; expected a hallway like `#...........#`, as wide \
             as the top wall, which has {}",
            quote(line.text),
            plural(width, "cell")
        );
        return Err(line.error(0, ErrorKind::RaggedRow, message));
    }
    if whole.text.split_whitespace().skip(1).any(|word| word.len() == width && is_row(word)) {
        return Err(beside(whole));
    }
    Ok(())
}

/// Where the rooms are, as the first room row has it.
struct Outline<'a> {
    shape: Shape,
    /// Of the top wall.
    width: usize,
    first: Drawn<'a>,
    /// Of the first room, counted from the top wall's left end.
    column: usize,
}

impl<'a> Outline<'a> {
    fn new(width: usize, hallway: Drawn, first: Drawn<'a>) -> Result<Self, Error> {
        let (line, whole) = (first.line, first.width() == width);
        let column = first.start + if whole { 0 } else { first.indent };
        let doors = || first.cells().map(|at| (column + at).checked_sub(hallway.start));
        let shape = match doors().collect::<Option<SmallVec<[usize; limits::BURROW_ROOMS]>>>() {
            Some(doors) => Shape::new(hallway.inside.len(), &doors),
            None => Err(Error::new(ErrorKind::BadShape, "the first room is left of the hallway")),
        };

        // A row of another width has lost or gained something, and nothing says at which end,
        // unless it is in the middle, ends with the top wall, or has its doors in the usual places.
        let margin = width.wrapping_sub(first.width());
        let placed = first.indent > 0 && (margin == first.indent || margin == 2 * first.indent);
        if !(whole || placed || shape == Ok(Shape::STANDARD)) {
            let message = format!(
                "the row {} does not show where the doors are; expected the first room row to be as \
                 wide as the top wall, which has {width} cells",
                quote(line.text)
            );
            return Err(line.error(0, ErrorKind::RaggedRow, message));
        }
        let shape = shape.map_err(|error| line.error(0, error.kind(), error.message()))?;
        Ok(Self { shape, width, first, column })
    }

    fn check_lower_row(&self, row: Drawn) -> Result<(), Error> {
        let fits = self.column.checked_sub(row.start).is_some_and(|indent| {
            // Under doors in unusual places, a wrong indent may be the true one, and the first row
            // the slip. Elsewhere it cannot mean anything.
            let lost = row.indent == 0 && row.start == 1;
            let harmless = lost || indent == 0 || self.shape == Shape::STANDARD;
            indent == row.indent || (harmless && indent + row.width() <= self.width)
        });
        if fits && row.cells().eq(self.first.cells()) { Ok(()) } else { Err(self.disagrees(row)) }
    }

    fn check_bottom(&self, wall: Drawn) -> Result<(), Error> {
        let length = wall.line.text.trim_matches('.').len();
        if length < self.first.inside.len() + 2 {
            return Err(cut_at(wall));
        }
        let end = wall.indent + wall.start;
        let covers = end - length < self.column && self.column + self.first.inside.len() < end;
        let harmless = end == length || length == self.width || self.shape == Shape::STANDARD;
        if covers || harmless { Ok(()) } else { Err(self.disagrees(wall)) }
    }

    fn disagrees(&self, row: Drawn) -> Error {
        let doors: Vec<_> = self.shape.doors().map(|door| door.to_string()).collect();
        let message = format!(
            "the rows disagree about the shape: {} does not fit under {}, whose rooms are under \
             hallway cells {}",
            quote(row.line.text),
            quote(self.first.line.text),
            doors.join(", ")
        );
        row.line.error(0, ErrorKind::BadShape, message)
    }
}

/// Puts the amphipods in their cells. Each kind must fill its room exactly, and nobody may stand
/// above a door or above an empty cell of a room.
fn fill(shape: Shape, hallway: Drawn, rooms: &[Drawn]) -> Result<Burrow, Error> {
    let mut burrow = Burrow { hallway: Hallway::default(), rows: SmallVec::new(), shape };
    let mut counts =
        KindCounts { rooms: shape.rooms(), depth: rooms.len(), ..KindCounts::default() };
    let misplaced = |row: Drawn, at: usize, kind: Kind, place: &str| {
        let message = format!("`{}` stands above {place}", kind.letter());
        Err(row.error(at, ErrorKind::MisplacedAmphipod, message))
    };

    for cell in hallway.cells() {
        burrow.hallway[cell] = counts.read(hallway, cell)?;
        if let Some(kind) = burrow.hallway[cell].filter(|_| shape.is_door(cell)) {
            return misplaced(hallway, cell, kind, "a door, where nobody may stop");
        }
    }
    for (level, &drawn) in rooms.iter().enumerate() {
        let mut row = Row::default();
        for (room, at) in drawn.cells().enumerate() {
            row[room] = counts.read(drawn, at)?;
            if let (Some(kind), None) = (burrow.rows.last().and_then(|it| it[room]), row[room]) {
                return misplaced(rooms[level - 1], at, kind, "an empty cell of its room");
            }
        }
        burrow.rows.push(row);
    }
    counts.check(rooms[0]).map(|()| burrow)
}

/// Counts the amphipods as they are read.
#[derive(Default)]
struct KindCounts<'a> {
    rooms: usize,
    depth: usize,
    counts: [usize; limits::BURROW_ROOMS],
    /// The first for whom there is no place.
    surplus: Option<(Drawn<'a>, usize)>,
}

impl<'a> KindCounts<'a> {
    fn read(&mut self, row: Drawn<'a>, at: usize) -> Result<Cell, Error> {
        let Some(kind) = Kind::from_letter(row.inside[at]) else { return Ok(None) };
        if kind.home() >= self.rooms {
            let (rooms, last) = (self.rooms, Kind::ALL[self.rooms - 1].letter());
            let expected = format!("`.` or an amphipod from `A` to `{last}`, for {rooms} rooms");
            return Err(row.line.unknown_character(row.start + at, &expected));
        }
        self.counts[kind.home()] += 1;
        if self.counts[kind.home()] > self.depth {
            self.surplus.get_or_insert((row, at));
        }
        Ok(Some(kind))
    }

    /// The error points at the first surplus amphipod, or else at the top of the room that cannot
    /// be filled.
    fn check(&self, first: Drawn<'a>) -> Result<(), Error> {
        let wrong = || (0..self.rooms).filter(|&room| self.counts[room] != self.depth);
        let Some(short) = wrong().next() else { return Ok(()) };
        let found: Vec<_> = wrong()
            .map(|room| format!("{} {}", self.counts[room], Kind::ALL[room].letter()))
            .collect();
        let message =
            format!("found {}; expected {} of each kind", found.join(" and "), self.depth);
        let (row, at) = self.surplus.unwrap_or((first, first.cells().nth(short).unwrap_or(0)));
        Err(row.error(at, ErrorKind::WrongCount, message))
    }
}
