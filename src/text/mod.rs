//! From the bytes of a file, as people really save it, to trimmed lines. It knows no puzzle.

mod decode;
mod lines;

pub(crate) use self::decode::{decode, server_reply};
pub(crate) use self::lines::{Line, Lines, quote};
use crate::{Error, ErrorKind};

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
