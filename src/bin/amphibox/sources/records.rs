//! The lines of JSON Lines. They are parsed later, on the workers.

use std::io::{self, BufRead, Read};
use std::ops::ControlFlow::{self, Continue};

use super::Push;
use super::item::{Body, Item};
use amphibox::limits::check_size;
use amphibox::{Error, ErrorKind, limits};

/// The longest line: an input at the limit, with room for its escapes.
const RECORD_BYTES: usize = 2 * limits::INPUT_BYTES;

/// The most to reserve for a line on the guess that it is as long as the one before.
const GUESS_BYTES: usize = 128 << 10;

/// Pushes each record. It is named by its `id`, or else by its line.
pub fn records(
    name: &str,
    mut reader: impl BufRead,
    push: Push<Item>,
) -> io::Result<ControlFlow<()>> {
    let (mut guess, mut found) = (0, false);
    for number in 1u64.. {
        let mut line = Vec::with_capacity(guess);
        let length = reader.by_ref().take(RECORD_BYTES as u64).read_until(b'\n', &mut line)?;
        guess = length.min(GUESS_BYTES);
        let body = match check_size(length as u64) {
            _ if length == 0 => break,
            Err(error) if length == RECORD_BYTES && !line.ends_with(b"\n") => Body::Refused(error),
            _ if line.trim_ascii().is_empty() => continue,
            _ => Body::Record(line),
        };
        found = true;
        let too_long = matches!(body, Body::Refused(_));
        if push(Item::new(format!("{name}:{number}"), body)).is_break() {
            return Ok(ControlFlow::Break(()));
        }
        if too_long {
            reader.skip_until(b'\n')?;
        }
    }
    let empty = || Item::refused(name, Error::new(ErrorKind::Empty, "the file holds no records"));
    Ok(if found { Continue(()) } else { push(empty()) })
}
