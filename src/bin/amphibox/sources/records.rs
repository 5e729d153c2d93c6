//! Cutting JSON into records. They are parsed later, on the workers.

use std::fmt::Write;
use std::io::{self, BufRead};
use std::ops::ControlFlow::{self, Break, Continue};

use amphibox::internal::limits;
use amphibox::{Error, ErrorKind};

use super::chunks::{Chunks, Slice};
use super::item::{Body, Item, Push};

/// The longest record: an input at the limit, with room for its escapes.
const RECORD_BYTES: usize = 2 * limits::INPUT_BYTES;

/// The most to reserve for a record on the guess that it is as long as the one before.
const GUESS_BYTES: usize = 128 << 10;

/// How records are set out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// JSON Lines. A damaged record ends with its line, and costs no other.
    Lines,
    /// Each over several lines, as `jq` prints them.
    Spread,
    Array,
}

impl Layout {
    /// The layout of the records that a stream starts with, if its first bytes show any.
    pub fn shown_by(start: &[u8]) -> Option<Self> {
        // UTF-16 with no mark is left to the parser, which names the cause.
        if start.iter().take(2).any(|&byte| byte == 0) {
            return None;
        }
        // This leaves out indents, a byte-order mark, and the other half of a UTF-16 character.
        let marks = start.iter().filter(|&&byte| byte.is_ascii_graphic() || byte == b'\n');
        let marks: Vec<u8> = marks.copied().collect();
        match marks.trim_ascii_start() {
            [b'{', b'"' | b'}', ..] => Some(Self::Lines),
            [b'{', b'\n', b'"', ..] => Some(Self::Spread),
            // The first record is damaged, but the second shows what it was meant to be.
            rest @ [b'{', ..] if rest.windows(3).any(|it| it == b"\n{\"") => Some(Self::Lines),
            [b'[', rest @ ..] => {
                rest.iter().filter(|&&byte| byte != b'\n').take(2).eq(b"{\"").then_some(Self::Array)
            }
            _ => None,
        }
    }

    /// The layout that bytes seem to have which start anywhere, by what lies between two records.
    pub fn amid(bytes: &[u8]) -> Self {
        let starts = || memchr::memchr_iter(b'{', bytes).map(|at| bytes.split_at(at));
        let is_in_array = |before: &[u8]| before.trim_ascii_end().ends_with(b"},");
        let layout = match starts().find(|it| it.0.ends_with(b"\n") && !is_in_array(it.0)) {
            Some((_, record)) => Self::shown_by(&record[..record.len().min(64)]),
            None => starts().any(|it| is_in_array(it.0)).then_some(Self::Array),
        };
        layout.unwrap_or(Self::Lines)
    }

    /// Where a record seems to begin, among bytes that start anywhere. If they are the first after a
    /// gap, they may start a line.
    pub fn find_record(self, bytes: &[u8], are_first: bool) -> Option<usize> {
        memchr::memchr_iter(b'{', bytes).find(|&at| {
            let starts_line = at.checked_sub(1).map_or(are_first, |before| bytes[before] == b'\n');
            (starts_line || self != Self::Lines)
                && bytes[at + 1..].trim_ascii_start().starts_with(b"\"")
        })
    }
}

/// The bytes of one record. Past the limit they are dropped.
#[derive(Default)]
struct Collected {
    bytes: Vec<u8>,
    too_long: bool,
}

impl Collected {
    fn extend(&mut self, more: &[u8]) {
        self.too_long |= self.bytes.len() + more.len() > RECORD_BYTES;
        if self.too_long { self.bytes = Vec::new() } else { self.bytes.extend_from_slice(more) }
    }

    fn take(&mut self) -> Body {
        let bytes = Vec::with_capacity(self.bytes.len().min(GUESS_BYTES));
        let mut taken = std::mem::replace(self, Self { bytes, too_long: false });
        if taken.too_long {
            let message =
                format!("the record is larger than the limit of {} MiB", RECORD_BYTES >> 20);
            return Body::Refused(Error::new(ErrorKind::TooLarge, message));
        }
        if taken.bytes.capacity() > 4 * taken.bytes.len() {
            taken.bytes.shrink_to_fit();
        }
        Body::Record(Slice::Own(taken.bytes))
    }
}

/// Pushes each record. It is named by its `id`, or else by its line, or its place if nested.
pub fn records(
    name: &str,
    layout: Layout,
    chunks: &mut Chunks,
    push: Push,
) -> io::Result<ControlFlow<()>> {
    let each = |number: u64, body| {
        // With room for any number, the name is not moved as it grows.
        let mut place = String::with_capacity(name.len() + 21);
        let _ = write!(place, "{name}:{number}");
        push(Item::new(place, body))
    };
    match layout {
        Layout::Lines => lines(chunks, each),
        Layout::Spread | Layout::Array => nested(chunks, layout == Layout::Array, each),
    }
}

fn lines(
    reader: &mut Chunks,
    mut each: impl FnMut(u64, Body) -> ControlFlow<()>,
) -> io::Result<ControlFlow<()>> {
    let (mut line, mut number) = (Collected::default(), 1);
    loop {
        let bytes = reader.fill_buf()?;
        let (at_hand, starts_record) = (bytes.len(), bytes.starts_with(b"{"));
        let (at_end, line_end) = (at_hand == 0, reader.line_length());
        let length = line_end.unwrap_or(at_hand);
        let is_whole = line.bytes.is_empty() && starts_record && line_end.is_some();
        if is_whole && let Some(record) = reader.slice(length) {
            reader.consume(length);
            if each(number, Body::Record(record)).is_break() {
                return Ok(Break(()));
            }
            number += 1;
            continue;
        }
        line.extend(&reader.fill_buf()?[..length]);
        reader.consume(length);
        if !(at_end || line_end.is_some() || line.too_long) {
            continue;
        }
        // A line that is too long is refused at once, since it may never end.
        let goes_on = line.too_long && line_end.is_none();
        if !line.too_long && line.bytes.trim_ascii().is_empty() {
            line.bytes.clear();
        } else if each(number, line.take()).is_break() {
            return Ok(Break(()));
        }
        if at_end {
            return Ok(Continue(()));
        }
        if goes_on {
            reader.skip_until(b'\n')?;
        }
        number += 1;
    }
}

fn nested(
    reader: &mut Chunks,
    mut in_array: bool,
    mut each: impl FnMut(u64, Body) -> ControlFlow<()>,
) -> io::Result<ControlFlow<()>> {
    let (mut record, mut number) = (Collected::default(), 1);
    // After a gap, the records of an array go on with no opening bracket.
    in_array &= reader.fill_buf()?.starts_with(b"{");
    loop {
        let first = reader.fill_buf()?.first().copied();
        match first {
            Some(b' ' | b'\t' | b'\r' | b'\n' | b',') => reader.consume(1),
            Some(bracket @ (b'[' | b']')) if in_array == (bracket == b']') => {
                in_array = !in_array;
                reader.consume(1);
            }
            None if !in_array => return Ok(Continue(())),
            _ if first.is_some() && read_value(reader, &mut record)? => {
                if each(number, record.take()).is_break() {
                    return Ok(Break(()));
                }
                number += 1;
            }
            _ => {
                let message = "the JSON is cut short or damaged here, so records may be missing";
                return Ok(each(number, Body::Refused(Error::new(ErrorKind::BadRecord, message))));
            }
        }
    }
}

/// Collects one JSON value, going by its brackets and quotes alone. `false` if it has no end.
fn read_value(reader: &mut impl BufRead, value: &mut Collected) -> io::Result<bool> {
    let mut scan = Scan::default();
    loop {
        let bytes = reader.fill_buf()?;
        if bytes.is_empty() {
            return Ok(false);
        }
        let end = scan.end_in(bytes);
        let length = end.unwrap_or(bytes.len());
        value.extend(&bytes[..length]);
        reader.consume(length);
        if end.is_some() {
            return Ok(value.too_long || !value.bytes.is_empty());
        }
    }
}

/// How far into a value the bytes so far have gone.
#[derive(Default)]
struct Scan {
    depth: u64,
    in_string: bool,
    after_backslash: bool,
}

impl Scan {
    /// Takes more bytes, and says how many of them belong to the value if it ends among them.
    fn end_in(&mut self, bytes: &[u8]) -> Option<usize> {
        let mut at = 0;
        while at < bytes.len() {
            if self.after_backslash {
                self.after_backslash = false;
            } else if self.in_string {
                at += memchr::memchr2(b'"', b'\\', &bytes[at..])?;
                self.after_backslash = bytes[at] == b'\\';
                self.in_string = self.after_backslash;
            } else {
                match (bytes[at], self.depth) {
                    (b'"', _) => self.in_string = true,
                    (b'{' | b'[', _) => self.depth += 1,
                    (b'}' | b']' | b',', 0) => return Some(at),
                    (b'}' | b']', 1) => return Some(at + 1),
                    (b'}' | b']', _) => self.depth -= 1,
                    _ => {}
                }
            }
            at += 1;
        }
        None
    }
}
