//! A file or a pipe, and what its first bytes say it holds: one input, JSON Lines or a tar archive,
//! each plain or compressed.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Push;
use super::item::{Body, Item, read_limited};
use super::{Filter, archive, records};
use crate::output::text;

/// Only what may hold many inputs gets a buffer. Clearing one takes as long as solving an input.
const BUFFER: usize = 128 << 10;

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    let name = path.as_os_str().as_encoded_bytes();
    endings.iter().any(|ending| {
        name[name.len().saturating_sub(ending.len())..].eq_ignore_ascii_case(ending.as_bytes())
    })
}

pub fn is_named_as_archive(path: &Path) -> bool {
    has_ending(path, &[".tar", ".tar.gz", ".tgz", ".tar.zst", ".tzst"])
}

/// Whether a file in a folder is to be opened as a container.
pub fn is_named_as_one(path: &Path) -> bool {
    is_named_as_archive(path) || has_ending(path, &[".jsonl", ".ndjson", ".gz", ".zst"])
}

type Reader = Box<dyn Read + Send>;

/// An open stream of one input or many.
pub struct Container {
    name: String,
    content: io::Result<Content>,
    /// The bytes read from the file that no item stands for yet.
    consumed: Arc<AtomicU64>,
}

enum Content {
    /// With its size, or zero if that is unknown.
    One(Reader, u64),
    Records(Reader),
    Members(Reader),
}

impl Container {
    /// Opens a file, or standard input for `-`, and reads its first bytes.
    pub fn open(path: &Path) -> Self {
        let consumed = Arc::default();
        let content = if path == "-" {
            Content::of(path, Box::new(Counted(io::stdin(), Arc::clone(&consumed))), 0)
        } else {
            File::open(path).and_then(|file| {
                let size =
                    Some(file.metadata()?).filter(|it| it.is_file()).map_or(0, |it| it.len());
                Content::of(path, Box::new(Counted(file, Arc::clone(&consumed))), size)
            })
        };
        Self { name: text::path(path), content, consumed }
    }

    pub fn may_hold_many(&self) -> bool {
        matches!(self.content, Ok(Content::Records(_) | Content::Members(_)))
    }

    /// Pushes every input in it. What cannot be read is pushed as refused.
    pub(super) fn visit(self, filter: &Filter, push: Push<Item>) -> ControlFlow<()> {
        let Self { name, content, consumed } = self;
        let push = &mut |item| push(Item { extent: consumed.swap(0, Relaxed), ..item });
        let buffered = |reader| BufReader::with_capacity(BUFFER, reader);
        let flow = content.and_then(|content| match content {
            Content::One(reader, size) => {
                let body = read_limited(reader, size).map_or_else(Body::Refused, Body::Bytes);
                Ok(push(Item::new(&name, body)))
            }
            Content::Records(reader) => {
                records::records(&name, text::decoded(buffered(reader))?, push)
            }
            Content::Members(reader) => archive::members(&name, buffered(reader), filter, push),
        });
        flow.unwrap_or_else(|error| push(Item::refused(name, error)))
    }
}

impl Content {
    fn of(path: &Path, reader: Reader, size: u64) -> io::Result<Self> {
        let (magic, reader) = peek(reader, 4)?;
        let (reader, size): (Reader, _) = match magic[..] {
            [0x1f, 0x8b, ..] => (Box::new(flate2::read::MultiGzDecoder::new(reader)), 0),
            [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => {
                (Box::new(zstd::Decoder::new(reader)?), 0)
            }
            _ => (reader, size),
        };
        // A short look first, so that a slow source of short records is not kept waiting.
        let (start, reader) = peek(reader, 16)?;
        let opening = start.iter().filter(|byte| byte.is_ascii_graphic()).take(2);
        if opening.eq(b"{\"") || has_ending(path, &[".jsonl", ".ndjson"]) {
            return Ok(Self::Records(reader));
        }
        let (start, reader) = peek(reader, 512)?;
        // The oldest archives have no mark.
        let named = start.len() == 512 && is_named_as_archive(path);
        let is_archive = start.get(257..262) == Some(b"ustar") || named;
        Ok(if is_archive { Self::Members(reader) } else { Self::One(reader, size) })
    }
}

/// The first bytes of a stream, and the stream with those still to come.
fn peek(mut reader: Reader, count: usize) -> io::Result<(Vec<u8>, Reader)> {
    let mut start = Vec::with_capacity(count);
    reader.by_ref().take(count as u64).read_to_end(&mut start)?;
    // A terminal would wait for more after the end of its input.
    let rest = if start.len() < count { Box::new(io::empty()) } else { reader };
    Ok((start.clone(), Box::new(Cursor::new(start).chain(rest))))
}

/// A reader that adds up its bytes.
struct Counted<R>(R, Arc<AtomicU64>);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        self.1.fetch_add(count as u64, Relaxed);
        Ok(count)
    }
}
