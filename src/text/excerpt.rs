//! The surroundings of a refusal's line and column.

use super::{Lines, decode};

/// The most characters shown on either side.
const REACH: usize = 24;

/// What stands before a place in its line, the character there, and what follows it. The line and
/// the column count from 1, as an [`Error`](crate::Error)'s do.
pub fn excerpt(bytes: &[u8], line: usize, column: usize) -> Option<[String; 3]> {
    let text = decode(bytes).ok()?;
    let line = Lines::new(&text).find(|each| each.number == line)?;
    let (at, characters) = (column.checked_sub(1)?, line.indent.chars().chain(line.text.chars()));
    let first = at.saturating_sub(REACH);
    let mut rest = characters.skip(first);
    Some([at - first, 1, REACH].map(|count| rest.by_ref().take(count).collect()))
}
