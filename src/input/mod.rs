//! From the bytes of a file, as people really save it, to a puzzle or a message.
//!
//! This is the plain, scalar way in. It takes every form and is the only source of errors. The
//! tuned engines first offer an input to the [vector scanner](crate::warehouse::scan), which takes
//! clean warehouses only and leaves everything else to this module.

mod decode;
mod lines;

#[cfg(feature = "cli")]
pub(crate) use self::decode::check_size;
pub(crate) use self::lines::{Line, Lines, quote};
use crate::burrow::{self, Burrow};
use crate::warehouse::{self, Warehouse};
use crate::{Error, ErrorKind};

/// Either puzzle, unpacked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Warehouse(Warehouse),
    Burrow(Burrow),
}

#[cfg(feature = "cli")]
impl Input {
    pub fn puzzle(&self) -> crate::Puzzle {
        match self {
            Self::Warehouse(_) => crate::Puzzle::Warehouse,
            Self::Burrow(_) => crate::Puzzle::Burrow,
        }
    }
}

impl std::fmt::Display for Input {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Warehouse(warehouse) => warehouse.fmt(f),
            Self::Burrow(burrow) => burrow.fmt(f),
        }
    }
}

/// Reads whichever puzzle the bytes hold.
pub(crate) fn parse(bytes: &[u8]) -> Result<Input, Error> {
    let text = decode::text(bytes)?;
    let mut lines = Lines::new(&text);
    let first = lines.skip_preamble();

    if burrow::parse::recognises(lines.clone()) {
        return burrow::parse::parse(lines).map(Input::Burrow);
    }
    match first {
        Some(line)
            if line.is_mostly_map()
                || lines.clone().nth(1).is_some_and(|next| line.lines_up_with(next)) =>
        {
            warehouse::parse::parse(lines).map(Input::Warehouse)
        }
        _ => Err(neither_puzzle(&text, first)),
    }
}

/// Names what a text is, given that it is no puzzle. `first` is its first line after any titles.
fn neither_puzzle(text: &str, first: Option<Line>) -> Error {
    let Some(opening) = Lines::new(text).find(|line| !line.is_blank()) else {
        return Error::new(ErrorKind::Empty, "the input is empty");
    };
    if let Some(error) = decode::server_reply(text) {
        return error;
    }
    let line = first.unwrap_or(opening);
    let found = quote(line.text);
    let message = if line.text.chars().all(|c| "<>^v".contains(c)) {
        format!("found the moves {found} with no map before them")
    } else {
        format!(
            "found {found}, which starts neither puzzle; expected a warehouse map (2024 day 15) \
             or a burrow diagram (2021 day 23), so this may be another day's input"
        )
    };
    line.error(0, ErrorKind::NotAPuzzle, message)
}

/// The error for text that follows a complete puzzle. `rest` holds the lines after `line`.
pub(crate) fn trailing(line: Line, offset: usize, mut rest: Lines, expected: &str) -> Error {
    let tail = Line { text: &line.text[offset..], ..line };
    let starts_puzzle = |line: Line| line.text.len() >= 3 && line.is_mostly_map();
    if starts_puzzle(tail) || (tail.is_title() && rest.skip_preamble().is_some_and(starts_puzzle)) {
        let message = format!(
            "a second puzzle starts here, with {}; give each input a file of its own",
            quote(tail.text)
        );
        return line.error(offset, ErrorKind::SecondPuzzle, message);
    }
    line.unknown_character(offset, expected)
}
