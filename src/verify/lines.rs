//! The lines of a trace, one at a time, in bounded memory.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use crate::error::Position;
use crate::{Error, ErrorKind};

/// The rest of a longer line is dropped. The widest row, printed as a list in colour, is shorter.
const LONGEST: usize = 1 << 20;

/// An error at the start of a line of the trace.
pub(super) fn error_at(line: usize, kind: ErrorKind, message: impl Into<String>) -> Error {
    Error::at(Position { line, column: 1 }, kind, message)
}

/// Lines of UTF-8 or UTF-16, ended by LF, CRLF or CR.
pub(super) struct TraceLines<'a> {
    reader: BufReader<Box<dyn Read + 'a>>,
    line: Vec<u8>,
    number: usize,
    after_return: bool,
}

impl<'a> TraceLines<'a> {
    pub fn new(trace: &'a mut dyn Read) -> Result<Self, Error> {
        let mut start = Vec::new();
        trace.take(4).read_to_end(&mut start)?;
        let unit: Option<fn([u8; 2]) -> u16> = match start[..] {
            [0xff, 0xfe, ..] | [1..=0x7f, 0, 1..=0x7f, 0] => Some(u16::from_le_bytes),
            [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, 1..=0x7f] => Some(u16::from_be_bytes),
            [0x1f, 0x8b, ..] | [0x28, 0xb5, 0x2f, 0xfd] => {
                let message = "the trace is compressed, not text; unpack it first";
                return Err(Error::new(ErrorKind::Binary, message));
            }
            _ => None,
        };
        let bytes = Cursor::new(start).chain(trace);
        let reader: Box<dyn Read> = match unit {
            Some(unit) => Box::new(Utf16 { bytes: BufReader::new(bytes), unit }),
            None => Box::new(bytes),
        };
        let reader = BufReader::with_capacity(64 << 10, reader);
        Ok(Self { reader, line: Vec::new(), number: 0, after_return: false })
    }

    /// The next line and its number, without colours and the space at either end.
    pub fn next(&mut self) -> Result<Option<(usize, Cow<'_, str>)>, Error> {
        self.line.clear();
        loop {
            let buffer = match self.reader.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                buffer => buffer?,
            };
            let Some(&first) = buffer.first() else {
                if self.line.is_empty() {
                    return Ok(None);
                }
                break;
            };
            if std::mem::take(&mut self.after_return) && first == b'\n' {
                self.reader.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let text = &buffer[..end.unwrap_or(buffer.len())];
            if memchr::memchr(0, text).is_some() {
                return Err(Error::new(ErrorKind::Binary, "the trace is binary, not text"));
            }
            self.line.extend_from_slice(&text[..text.len().min(LONGEST - self.line.len())]);
            self.after_return = end.is_some_and(|end| buffer[end] == b'\r');
            let used = text.len() + usize::from(end.is_some());
            self.reader.consume(used);
            if end.is_some() {
                break;
            }
        }
        self.number += 1;
        drop_escapes(&mut self.line);
        let is_space = |c: char| c.is_whitespace() || c == '\u{feff}';
        let text = match str::from_utf8(&self.line) {
            Ok(text) => Cow::Borrowed(text.trim_matches(is_space)),
            // An old Windows code page, which Latin-1 reads well enough.
            Err(_) => {
                let text: String = self.line.iter().copied().map(char::from).collect();
                Cow::Owned(text.trim_matches(is_space).into())
            }
        };
        Ok(Some((self.number, text)))
    }
}

/// Removes the sequences that colour a terminal's text, clear its screen or move its cursor.
fn drop_escapes(line: &mut Vec<u8>) {
    enum State {
        Text,
        Escape,
        Sequence,
    }
    const ESCAPE: u8 = 0x1b;
    if memchr::memchr(ESCAPE, line).is_none() {
        return;
    }
    let mut state = State::Text;
    line.retain(|&byte| {
        let is_text = matches!(state, State::Text) && byte != ESCAPE;
        state = match (&state, byte) {
            (_, ESCAPE) => State::Escape,
            (State::Escape, b'[' | b'(') | (State::Sequence, ..b'@') => State::Sequence,
            _ => State::Text,
        };
        is_text
    });
}

/// UTF-16 as UTF-8. Each half of a surrogate pair becomes U+FFFD: no board is drawn with those.
struct Utf16<R> {
    bytes: R,
    unit: fn([u8; 2]) -> u16,
}

impl<R: Read> Read for Utf16<R> {
    /// The buffer must have room for one character, as that of a `BufReader` has.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (mut filled, mut pair) = (0, [0; 2]);
        while filled + char::MAX_LEN_UTF8 <= buffer.len() {
            match self.bytes.read_exact(&mut pair) {
                Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => break,
                read => read?,
            }
            let c = char::from_u32((self.unit)(pair).into()).unwrap_or(char::REPLACEMENT_CHARACTER);
            filled += c.encode_utf8(&mut buffer[filled..]).len();
        }
        Ok(filled)
    }
}
