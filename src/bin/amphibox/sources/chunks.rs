//! A stream as a series of chunks, from which inputs are cut without being copied.
//!
//! One thread cuts a stream, however many unpack it and solve it. Whatever that thread does to each
//! byte limits the cores that can be kept busy, so it hands on [`Slice`]s of the chunks.

use std::io::{self, BufRead, ErrorKind, Read};
use std::ops::{Deref, Range};
use std::sync::{Arc, Mutex};
use std::{iter, mem};

/// The most bytes in a chunk.
pub const CHUNK: usize = 256 << 10;

/// The least that is asked of a read.
pub const LEAST: usize = 16 << 10;

/// A slice keeps its whole chunk alive, so a shorter one than this is copied.
const SHARED_FROM: usize = CHUNK / 32;

/// The memory of chunks that are done with. Given back to the allocator, much of it would go to the
/// system and have to be mapped again, page by page.
static SPARE: Mutex<Vec<Vec<u8>>> = Mutex::new(Vec::new());

/// The bytes of a chunk.
#[derive(Default)]
pub struct Buffer {
    pub bytes: Vec<u8>,
    /// Where its first lines end, if somebody has looked.
    line_ends: Vec<usize>,
    is_whole: bool,
}

impl Buffer {
    fn of(bytes: Vec<u8>) -> Self {
        Self { bytes, line_ends: Vec::new(), is_whole: false }
    }

    /// An empty one, with room for a whole chunk.
    pub fn whole() -> Self {
        let spare = SPARE.lock().ok().and_then(|mut spare| spare.pop());
        let bytes = spare.unwrap_or_else(|| Vec::with_capacity(CHUNK));
        Self { bytes, line_ends: Vec::new(), is_whole: true }
    }

    pub fn truncate(&mut self, length: usize) {
        self.bytes.truncate(length);
        self.line_ends.retain(|&end| end < length);
    }

    /// Spares the thread that cuts a search through long lines, which are not in its cache.
    pub fn find_line_ends(&mut self) {
        self.line_ends = memchr::memchr_iter(b'\n', &self.bytes).take(256).collect();
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        if self.is_whole
            && let Ok(mut spare) = SPARE.lock()
        {
            self.bytes.clear();
            spare.push(mem::take(&mut self.bytes));
        }
    }
}

/// Consecutive bytes of a stream.
pub struct Chunk {
    pub buffer: Buffer,
    pub checksum: Checksum,
    /// How far the file had been read when they came.
    pub position: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Checksum {
    /// It has passed for this chunk and those before it, or there is none.
    Passed,
    /// It is still to come. Either a chunk that has passed follows, or an error.
    Awaited,
}

/// The chunks of a stream. An error stands for a gap, and more chunks may follow it.
pub type Supply = Box<dyn Iterator<Item = io::Result<Chunk>> + Send>;

/// A chunk for each read, up to the end or the first error.
pub fn plain(reader: impl Read) -> impl Iterator<Item = io::Result<Chunk>> {
    let (mut reader, mut size, mut position) = (Some(reader), LEAST, 0);
    iter::from_fn(move || {
        // The size follows the reads, since clearing a large chunk takes as long as a small input.
        let (mut open, mut bytes) = (reader.take()?, vec![0; size]);
        let length = loop {
            match open.read(&mut bytes) {
                Ok(0) => return None,
                Ok(length) => break length,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Some(Err(error)),
            }
        };
        bytes.truncate(length);
        (reader, size) = (Some(open), (2 * length).clamp(LEAST, CHUNK));
        position += length as u64;
        Some(Ok(Chunk { buffer: Buffer::of(bytes), checksum: Checksum::Passed, position }))
    })
}

/// The first bytes of a supply, up to `most` or until there are enough, and the supply with those
/// still to come.
pub fn peek(mut supply: Supply, most: usize, enough: impl Fn(&[u8]) -> bool) -> (Vec<u8>, Supply) {
    let (mut start, mut taken) = (Vec::new(), Vec::new());
    while start.len() < most && !enough(&start) && taken.last().is_none_or(Result::is_ok) {
        let Some(next) = supply.next() else { break };
        if let Ok(chunk) = &next {
            start.extend(chunk.buffer.bytes.iter().take(most - start.len()));
        }
        taken.push(next);
    }
    (start, Box::new(taken.into_iter().chain(supply)))
}

/// Some bytes of a stream, which may still lie in their chunk.
pub enum Slice {
    Own(Vec<u8>),
    Shared(Arc<Buffer>, Range<usize>),
}

impl Deref for Slice {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Self::Own(bytes) => bytes,
            Self::Shared(chunk, range) => &chunk.bytes[range.clone()],
        }
    }
}

impl From<Slice> for Vec<u8> {
    fn from(slice: Slice) -> Self {
        match slice {
            Slice::Own(bytes) => bytes,
            shared => shared.to_vec(),
        }
    }
}

/// Reads a series of chunks. It asks for the next only when it has used up the one before. After an
/// error every read fails, until it is told to [go on](Self::go_on).
pub struct Chunks<'a> {
    supply: Box<dyn Iterator<Item = io::Result<Chunk>> + 'a>,
    buffer: Arc<Buffer>,
    at: usize,
    fault: Option<io::Error>,
}

impl<'a> Chunks<'a> {
    pub fn new(supply: impl Iterator<Item = io::Result<Chunk>> + 'a) -> Self {
        Self { supply: Box::new(supply), buffer: Arc::default(), at: 0, fault: None }
    }

    /// The next bytes, if so many lie in the chunk at hand. They are not consumed.
    pub fn slice(&self, length: usize) -> Option<Slice> {
        let bytes = self.buffer.bytes[self.at..].get(..length)?;
        Some(match length {
            SHARED_FROM.. => Slice::Shared(Arc::clone(&self.buffer), self.at..self.at + length),
            _ => Slice::Own(bytes.into()),
        })
    }

    /// The bytes up to and with the next line end, if that is in the chunk at hand.
    pub fn line_length(&self) -> Option<usize> {
        let Buffer { bytes, line_ends, .. } = &*self.buffer;
        let known = line_ends.get(line_ends.partition_point(|&end| end < self.at));
        let end =
            known.map(|end| end - self.at).or_else(|| memchr::memchr(b'\n', &bytes[self.at..]));
        end.map(|end| end + 1)
    }

    /// Skips to the first place that `find` picks among some bytes, and says if there was one. What
    /// it looks for has at most `reach` bytes, and may lie across chunks.
    pub fn skip_to(
        &mut self,
        reach: usize,
        mut find: impl FnMut(&[u8]) -> Option<usize>,
    ) -> io::Result<bool> {
        let mut seen = Vec::new();
        while !self.fill_buf()?.is_empty() {
            seen.extend_from_slice(&self.buffer.bytes[self.at..]);
            self.at = self.buffer.bytes.len();
            if let Some(at) = find(&seen) {
                (self.buffer, self.at) = (Arc::new(Buffer::of(seen)), at);
                return Ok(true);
            }
            seen.drain(..seen.len().saturating_sub(reach));
        }
        Ok(false)
    }

    /// Forgets an error, so that reads give what lies after its gap.
    pub fn go_on(&mut self) {
        self.fault = None;
    }
}

impl BufRead for Chunks<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.at == self.buffer.bytes.len() {
            if let Some(fault) = &self.fault {
                return Err(io::Error::new(fault.kind(), fault.to_string()));
            }
            match self.supply.next() {
                Some(Ok(chunk)) => (self.buffer, self.at) = (Arc::new(chunk.buffer), 0),
                Some(Err(fault)) => self.fault = Some(fault),
                None => break,
            }
        }
        Ok(&self.buffer.bytes[self.at..])
    }

    fn consume(&mut self, length: usize) {
        self.at += length;
    }
}

impl Read for Chunks<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}
