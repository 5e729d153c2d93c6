//! The lines that a program printed, one at a time, in bounded memory.

use std::borrow::Cow;
use std::io::{self, BufRead, Read};

use encoding_rs::UTF_8;

use super::decode::{binary, decoded, is_compressed};
use super::lines::{LONGEST_ENDING, first_line, is_space};
use crate::Error;

/// The rest of a longer line is dropped. The widest row, printed as a list in colour, is shorter.
const LONGEST: usize = 1 << 20;

/// Reads the encodings and the line ends of an input, from a stream of any length.
pub(crate) struct LineReader<'a> {
    reader: Box<dyn BufRead + 'a>,
    /// What has been read. The next line begins at `start`.
    bytes: Vec<u8>,
    start: usize,
    number: usize,
}

impl<'a> LineReader<'a> {
    pub fn new(reader: &'a mut dyn Read) -> Self {
        Self { reader: Box::new(decoded(reader)), bytes: Vec::new(), start: 0, number: 0 }
    }

    /// The next line and its number, without a terminal's escape codes and the space at either end.
    pub fn next(&mut self) -> Result<Option<(usize, Cow<'_, str>)>, Error> {
        let (mut length, mut at_end) = (0, false);
        let ending = loop {
            let unseen = &self.bytes[self.start + length..];
            let (more, ending) = first_line(unseen);
            if memchr::memchr(0, &unseen[..more]).is_some()
                || (self.number == 0 && is_compressed(&self.bytes))
            {
                return Err(binary(&self.bytes[self.start..]));
            }
            length += more;
            // What a CR stands for depends on the bytes after it.
            if at_end || unseen.len() >= more + LONGEST_ENDING || unseen[more..].contains(&b'\n') {
                break ending;
            }
            self.bytes.drain(..std::mem::take(&mut self.start));
            length -= self.bytes.drain(length.min(LONGEST)..length).len();
            let read = match self.reader.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                read => read?,
            };
            let count = read.len();
            self.bytes.extend_from_slice(read);
            self.reader.consume(count);
            at_end = count == 0;
        };
        if length + ending == 0 {
            return Ok(None);
        }
        let line = &self.bytes[self.start..][..length.min(LONGEST)];
        (self.start, self.number) = (self.start + length + ending, self.number + 1);

        // UTF-16 with a stray last byte ends in U+FFFD.
        let is_padding = |c| is_space(c) || (at_end && c == char::REPLACEMENT_CHARACTER);
        let text = match UTF_8.decode_without_bom_handling(line).0 {
            Cow::Borrowed(text) if !text.contains('\x1b') => text.trim_matches(is_padding).into(),
            text => console::strip_ansi_codes(&text).trim_matches(is_padding).to_owned().into(),
        };
        Ok(Some((self.number, text)))
    }
}
