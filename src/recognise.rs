//! Tells the puzzles apart, and hands the text to the right parser.
//!
//! This is the plain, scalar way in. It takes every form and is the only source of errors. The
//! tuned engines first offer an input to the [vector scanner](crate::warehouse::scan), which takes
//! clean warehouses only and leaves everything else to this module.

use crate::burrow::{self, Burrow};
use crate::text::{self, Line, Lines, quote};
use crate::warehouse::{self, Plain};
use crate::{Error, ErrorKind};

/// Either puzzle, cell by cell.
pub(crate) enum Recognised {
    Warehouse(Plain),
    Burrow(Burrow),
}

/// Reads whichever puzzle the bytes hold.
pub(crate) fn recognise(bytes: &[u8]) -> Result<Recognised, Error> {
    let text = text::decode(bytes)?;
    let mut lines = Lines::new(&text);
    let first = lines.skip_preamble();

    if burrow::parse::recognises(lines.clone()) {
        return burrow::parse::parse(lines).map(Recognised::Burrow);
    }
    match first {
        Some(line)
            if line.is_mostly_map()
                || lines.clone().nth(1).is_some_and(|next| line.lines_up_with(next)) =>
        {
            warehouse::parse::parse(lines).map(Recognised::Warehouse)
        }
        _ => Err(neither_puzzle(&text, first)),
    }
}

/// Names what a text is, given that it is no puzzle. `first` is its first line after any titles.
fn neither_puzzle(text: &str, first: Option<Line>) -> Error {
    let Some(opening) = Lines::new(text).find(|line| !line.is_blank()) else {
        return Error::new(ErrorKind::Empty, "the input is empty");
    };
    if let Some(error) = text::server_reply(text) {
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
