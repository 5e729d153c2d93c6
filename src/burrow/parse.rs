//! Reads a burrow's diagram, with no allocation up to depth 4.

use smallvec::SmallVec;

use super::{Burrow, Cell, Hallway, Kind, Row, STOPS, Shape};
use crate::text::{self, Line, Lines, quote};
use crate::{Error, ErrorKind, limits};

const TOP_WALL: &str = "#############";
const CELL: &str = "`.` or an amphipod from `A` to `D`";

/// Whether some lines are meant as a burrow, even a damaged one, rather than as a warehouse.
pub(crate) fn recognises(lines: Lines) -> bool {
    let (mut amphipods, mut warehouse_signs, mut walls, mut rows) = (0, 0, 0, 0);
    let mut burrow_width = true;
    for line in lines.filter(|line| !line.is_filler()).take(4) {
        if line.text.len() > 2 * TOP_WALL.len() {
            return false;
        }
        for byte in line.text.bytes() {
            amphipods += usize::from(kind(byte.into()).is_some());
            warehouse_signs += usize::from(b"@Oo[]<>^v".contains(&byte));
            walls += usize::from(byte == b'#');
        }
        burrow_width &= line.text.len() == TOP_WALL.len();
        rows += 1;
    }
    let cut_before_the_rooms = rows <= 2 && burrow_width && warehouse_signs == 0;
    walls >= TOP_WALL.len() && (amphipods > warehouse_signs || cut_before_the_rooms)
}

/// Reads a diagram from its first line.
pub(crate) fn parse(mut lines: Lines) -> Result<Burrow, Error> {
    let mut last = None;
    let mut next_line = |expected: &str| {
        let line = next_row(&mut lines, last, expected)?;
        last = Some(line);
        Ok::<_, Error>(line)
    };

    top_wall(next_line("the top wall")?)?;
    let hallway_line = next_line("the hallway")?;
    let mut burrow =
        Burrow { hallway: hallway(hallway_line)?, rows: SmallVec::new(), shape: Shape::STANDARD };
    let mut room_lines = SmallVec::<[Line; 4]>::new();
    loop {
        let line = next_line("more room rows or the bottom wall `#########`")?;
        if line.text.bytes().all(|byte| byte == b'#') {
            if line.text.len() < 9 || burrow.rows.is_empty() {
                let message = format!(
                    "the diagram is cut short at {}; expected room rows, then `#########`",
                    quote(line.text)
                );
                return Err(line.error(0, ErrorKind::CutShort, message));
            }
            break;
        }
        if burrow.depth() == limits::BURROW_DEPTH {
            let message =
                format!("the rooms are deeper than the limit of {}", limits::BURROW_DEPTH);
            return Err(line.error(0, ErrorKind::TooLarge, message));
        }
        burrow.rows.push(room_row(line)?);
        room_lines.push(line);
    }
    if let Some(line) = lines.next_content() {
        return Err(text::trailing(line, 0, lines, "nothing after the diagram"));
    }
    check_support(&burrow, &room_lines)?;
    check_counts(&burrow, hallway_line, &room_lines)?;
    Ok(burrow)
}

/// The next line of the diagram, which must follow `last` directly.
fn next_row<'a>(
    lines: &mut Lines<'a>,
    last: Option<Line>,
    expected: &str,
) -> Result<Line<'a>, Error> {
    let next = lines.next();
    if let Some(line) = next.filter(|line| !line.is_filler()) {
        return Ok(line);
    }
    if let Some(blank) =
        next.filter(|_| lines.next_content().is_some_and(|line| line.text.starts_with('#')))
    {
        return Err(blank.error(
            0,
            ErrorKind::BlankLine,
            "a blank line inside the diagram; remove it",
        ));
    }
    let message = format!("the diagram is cut short; expected {expected}");
    Err(match last {
        Some(line) => line.error(line.text.len(), ErrorKind::CutShort, message),
        None => Error::new(ErrorKind::CutShort, message),
    })
}

fn kind(c: char) -> Option<Kind> {
    Kind::STANDARD.into_iter().find(|kind| kind.letter() == c.to_ascii_uppercase())
}

/// Reads the cells of a line that must match a pattern, where `_` stands for a cell. Walls at
/// either end are not counted, as long as there is one.
fn cells<const N: usize>(line: Line, pattern: &str, example: &str) -> Result<[Cell; N], Error> {
    let start = inner_offset(line);
    let inner = line.text.trim_matches('#');
    let mut cells = [None; N];
    let mut filled = 0;
    for ((offset, found), wanted) in inner.char_indices().zip(pattern.chars()) {
        match wanted {
            '#' if found == '#' => {}
            '#' => {
                return Err(
                    line.unknown_character(start + offset, &format!("`#`, as in `{example}`"))
                );
            }
            _ if found == '.' || kind(found).is_some() => {
                cells[filled] = kind(found);
                filled += 1;
            }
            _ => return Err(line.unknown_character(start + offset, CELL)),
        }
    }
    if inner.len() != pattern.len() || start == 0 || !line.text.ends_with('#') {
        let message = format!(
            "the row {} is cut short or too long; expected one like `{example}`",
            quote(line.text)
        );
        return Err(line.error(0, ErrorKind::RaggedRow, message));
    }
    Ok(cells)
}

/// Where a line's first cell is.
fn inner_offset(line: Line) -> usize {
    line.text.bytes().take_while(|&byte| byte == b'#').count()
}

fn top_wall(line: Line) -> Result<(), Error> {
    match inner_offset(line) {
        offset if offset < line.text.len() => {
            Err(line.unknown_character(offset, &format!("the top wall `{TOP_WALL}`")))
        }
        length if length == TOP_WALL.len() => Ok(()),
        length => Err(line.error(
            0,
            ErrorKind::RaggedRow,
            format!("the top wall is {length} cells long; expected 13"),
        )),
    }
}

fn hallway(line: Line) -> Result<Hallway, Error> {
    let hallway = cells(line, "___________", "#...........#")?;
    match (0..11).find_map(|cell| Some((cell, hallway[cell].filter(|_| !STOPS.contains(&cell))?))) {
        Some((cell, kind)) => {
            let message = format!("`{}` stands above a door, where nobody may stop", kind.letter());
            Err(line.error(inner_offset(line) + cell, ErrorKind::MisplacedAmphipod, message))
        }
        None => Ok(hallway),
    }
}

fn room_row(line: Line) -> Result<Row, Error> {
    cells(line, "_#_#_#_", "#A#B#C#D#")
}

/// Nobody may stand above an empty cell of a room.
fn check_support(burrow: &Burrow, lines: &[Line]) -> Result<(), Error> {
    for (pair, &line) in burrow.rows.windows(2).zip(lines) {
        for (room, cells) in pair[0].into_iter().zip(pair[1]).enumerate() {
            if let (Some(kind), None) = cells {
                let message = format!("`{}` stands above an empty cell of its room", kind.letter());
                return Err(line.error(
                    inner_offset(line) + 2 * room,
                    ErrorKind::MisplacedAmphipod,
                    message,
                ));
            }
        }
    }
    Ok(())
}

/// Each kind must fill its room exactly. The error points at the first surplus amphipod, or else
/// at the top of the room that cannot be filled.
fn check_counts(burrow: &Burrow, hallway: Line, rooms: &[Line]) -> Result<(), Error> {
    let in_hallway =
        burrow.hallway.iter().enumerate().map(|(offset, cell)| (hallway, offset, cell));
    let in_rooms = burrow.rows.iter().zip(rooms).flat_map(|(row, &line)| {
        row.iter().enumerate().map(move |(room, cell)| (line, 2 * room, cell))
    });
    let mut counts = [0; 4];
    let mut surplus = None;
    for (line, offset, cell) in in_hallway.chain(in_rooms) {
        let Some(kind) = cell else { continue };
        counts[kind.home()] += 1;
        if counts[kind.home()] > burrow.depth() {
            surplus.get_or_insert((line, offset));
        }
    }
    let wrong = || Kind::STANDARD.into_iter().filter(|kind| counts[kind.home()] != burrow.depth());
    let Some(first_wrong) = wrong().next() else { return Ok(()) };
    let found: Vec<_> =
        wrong().map(|kind| format!("{} {}", counts[kind.home()], kind.letter())).collect();
    let message =
        format!("found {}; expected {} of each kind", found.join(" and "), burrow.depth());
    let (line, offset) = surplus.unwrap_or((rooms[0], 2 * first_wrong.home()));
    Err(line.error(inner_offset(line) + offset, ErrorKind::WrongCount, message))
}
