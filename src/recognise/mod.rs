//! Tells the puzzles apart, and hands the text to the right parser.
//!
//! This is the plain, scalar way in. It takes every form and is the only source of errors. The
//! tuned engines first offer an input to the [vector scanner](crate::warehouse::scan), which takes
//! clean warehouses only and leaves everything else to this module.
//!
//! A text that its parser refuses gets a [`Survey`], which tells a damaged puzzle from a file that
//! was never meant as one. Only the first gets advice on how to mend it.

mod formats;
mod survey;

use self::survey::Survey;
use crate::burrow::{self, Burrow, Kind};
use crate::text::{self, Line, Lines, quote};
use crate::warehouse::{self, Plain};
use crate::{Error, ErrorKind, Puzzle, limits};

/// Either puzzle, cell by cell.
pub(crate) enum Recognised {
    Warehouse(Plain),
    Burrow(Burrow),
}

/// Reads whichever puzzle the bytes hold.
pub(crate) fn recognise(bytes: &[u8]) -> Result<Recognised, Error> {
    let text = text::decode(bytes)?;
    read(&text).map_err(|error| text::blame_encoding(&text, error))
}

fn read(text: &str) -> Result<Recognised, Error> {
    let mut lines = Lines::new(text);
    let first = lines.skip_preamble();
    let parse = |puzzle| match puzzle {
        Puzzle::Burrow => burrow::parse::parse(lines.clone()).map(Recognised::Burrow),
        Puzzle::Warehouse => warehouse::parse::parse(lines.clone()).map(Recognised::Warehouse),
    };
    let guess = match burrow::parse::shows_amphipods(lines.clone()) {
        true => Puzzle::Burrow,
        false => Puzzle::Warehouse,
    };

    parse(guess).or_else(|error| {
        let Some(opening) = Lines::new(text).find(|line| !line.is_blank()) else {
            return Err(Error::new(ErrorKind::Empty, "the input is empty"));
        };
        if let Some(error) = formats::refusal(text) {
            return Err(error);
        }
        if let Some(line) = letters_alone(text) {
            let message = "found a burrow as letters alone, which people order both by room and by \
                           row; it needs its diagram, with the hallway and the walls";
            return Err(line.error(0, ErrorKind::NoDiagram, message));
        }
        let survey = Survey::of(text);
        let Some(puzzle) = survey.resembles() else {
            return Err(neither_puzzle(text, first.unwrap_or(opening)));
        };
        (if puzzle == guess { Err(error) } else { parse(puzzle) }).map_err(|error| {
            if survey.is_mostly_prose(error.kind()) { only_quoted(opening) } else { error }
        })
    })
}

/// The first line of a text that is the letters of a standard burrow, and at most a title more.
fn letters_alone(text: &str) -> Option<Line<'_>> {
    let (mut counts, mut first, mut titles) = ([0; Kind::ALL.len()], None, 0);
    for line in Lines::new(text).filter(|line| !line.is_filler() && !line.is_answer()) {
        let letters = || line.text.bytes().filter(|byte| !b" \t#,;/|-'\"[]()".contains(byte));
        // A line of nothing but `#` is a wall, and so part of a diagram.
        if letters().next().is_some() && letters().all(|byte| Kind::from_letter(byte).is_some()) {
            letters().filter_map(Kind::from_letter).for_each(|kind| counts[kind.home()] += 1);
            first.get_or_insert(line);
        } else if line.is_title() && titles < 2 {
            titles += 1;
        } else {
            return None;
        }
    }
    let depth = counts[0];
    first.filter(|_| {
        (2..=limits::BURROW_DEPTH).contains(&depth) && counts == [depth, depth, depth, depth, 0, 0]
    })
}

/// Names what a text is, given that it is no puzzle. `line` is its first after any titles.
fn neither_puzzle(text: &str, line: Line) -> Error {
    if let Some(error) = text::server_reply(text) {
        return error;
    }
    let found = quote(line.text);
    let message = if line.text.chars().all(|c| "<>^v".contains(c)) {
        format!("found the moves {found} with no map before them, which is neither puzzle")
    } else {
        format!(
            "found {found}, which starts neither puzzle; expected a warehouse map with a robot \
             (2024 day 15) or a burrow diagram (2021 day 23), so this may be another day's input"
        )
    };
    line.error(0, ErrorKind::NotAPuzzle, message)
}

fn only_quoted(opening: Line) -> Error {
    let message = "found source code or a document, which is neither puzzle; save any puzzle in it \
                   to a file of its own, or check any game in it with `amphibox verify`";
    opening.error(0, ErrorKind::NotAPuzzle, message)
}
