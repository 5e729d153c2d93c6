//! A file or a pipe, and what its first bytes say it holds: one input, JSON records or a tar
//! archive, each plain or compressed.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use amphibox::text;

use super::archive::{self, BLOCK};
use super::compressed::{self, Frames};
use super::filter::Filter;
use super::item::{Body, Item, Push};
use super::meter::{Meter, Metered};
use super::records::{self, Layout};
use crate::output::names;

/// Only what may hold many inputs gets a buffer. Clearing one takes as long as solving an input.
const BUFFER: usize = 128 << 10;

const RECORD_ENDINGS: [&str; 2] = [".jsonl", ".ndjson"];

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
    is_named_as_archive(path)
        || has_ending(path, &RECORD_ENDINGS)
        || has_ending(path, &[".gz", ".zst"])
}

type Reader = Box<dyn Read + Send>;

/// An open stream of one input or many.
pub struct Container {
    name: String,
    content: io::Result<(Content, Reader)>,
    is_compressed: bool,
    /// The bytes read from the file that no item stands for yet.
    consumed: Arc<Meter>,
}

enum Content {
    /// With its size, or zero if that is unknown.
    One(u64),
    Records(Layout),
    Members,
}

impl Container {
    /// Opens a file, or standard input for `-`, and reads its first bytes.
    pub fn open(path: &Path) -> Self {
        if path == "-" {
            return Self::new(path, Ok((io::stdin(), 0)));
        }
        let with_size = |file: File| {
            let size = Some(file.metadata()?).filter(|it| it.is_file()).map_or(0, |it| it.len());
            Ok((file, size))
        };
        Self::new(path, File::open(path).and_then(with_size))
    }

    /// Reads the first bytes of a stream, given with its size or else zero.
    pub fn new(path: &Path, opened: io::Result<(impl Read + Send + 'static, u64)>) -> Self {
        let (consumed, mut is_compressed) = (Arc::default(), false);
        let content = opened.and_then(|(reader, size)| {
            let reader = Box::new(Metered(reader, Arc::clone(&consumed)));
            let (start, reader) = peek(reader, |start| start.len() >= 4 || shows_records(start))?;
            is_compressed = compressed::is_marked(&start);
            if !is_compressed {
                return Content::of(path, reader, size);
            }
            let frames = Frames::new(BufReader::with_capacity(BUFFER / 4, reader));
            Content::of(path, Box::new(frames), 0)
        });
        Self { name: names::path(path), content, is_compressed, consumed }
    }

    pub fn may_hold_many(&self) -> bool {
        matches!(self.content, Ok((Content::Records(_) | Content::Members, _)))
    }

    /// Pushes every input in it. What cannot be read is pushed as refused.
    pub fn visit(self, filter: &Filter, push: Push) -> ControlFlow<()> {
        let checked_last = self.is_compressed && self.may_hold_many();
        let Self { name, content, consumed, .. } = self;
        let mut push = |item| push(Item { extent: consumed.restart(None), ..item });
        let (content, mut reader) = match content {
            Ok(opened) => opened,
            Err(error) => return push(Item::refused(name, error)),
        };
        let mut inputs = 0;
        let counted = &mut |item| {
            inputs += 1;
            push(item)
        };
        let flow = match content {
            Content::One(size) => {
                Body::read(&mut reader, size).map(|body| counted(Item::new(&name, body)))
            }
            Content::Records(layout) => {
                records::records(&name, layout, text::decoded(&mut reader), counted)
            }
            Content::Members => {
                let reader = BufReader::with_capacity(BUFFER, &mut reader);
                archive::members(&name, reader, filter, counted)
            }
        };
        // Damage may stop the reading before the checksum, which alone shows that it is damage.
        if checked_last
            && inputs > 0
            && !matches!(flow, Ok(ControlFlow::Break(())))
            && let Err(error) = io::copy(&mut reader, &mut io::sink())
            && compressed::is_unsound(&error)
        {
            let inputs = text::plural(inputs, "input");
            let cause =
                format!("{error}, so no result of the {inputs} read from it can be trusted");
            return push(Item { spoils_earlier: true, ..Item::unreadable(name, &cause) });
        }
        flow.unwrap_or_else(|error| push(Item::refused(name, error)))
    }
}

/// A slow source of short records is not kept waiting for a whole block.
fn shows_records(start: &[u8]) -> bool {
    Layout::shown_by(start).is_some()
}

impl Content {
    fn of(path: &Path, reader: Reader, size: u64) -> io::Result<(Self, Reader)> {
        let named_records = has_ending(path, &RECORD_ENDINGS);
        let (start, reader) = peek(reader, shows_records)?;
        let content = match Layout::shown_by(&start) {
            _ if archive::is_header(&start) => Self::Members,
            Some(layout) => Self::Records(layout),
            None if named_records => Self::Records(Layout::Lines),
            // An archive that is empty or damaged starts with no header.
            None if start.len() == BLOCK && is_named_as_archive(path) => Self::Members,
            None => Self::One(size),
        };
        Ok((content, reader))
    }
}

/// The first bytes of a stream, up to a block or until there are enough, and the stream with
/// those still to come.
fn peek(mut reader: Reader, enough: impl Fn(&[u8]) -> bool) -> io::Result<(Vec<u8>, Reader)> {
    let (mut block, mut length) = ([0; BLOCK], 0);
    while length < BLOCK && !enough(&block[..length]) {
        match reader.read(&mut block[length..]) {
            // A terminal would wait for more after the end of its input.
            Ok(0) => {
                reader = Box::new(io::empty());
                break;
            }
            Ok(count) => length += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
    }
    let start = block[..length].to_vec();
    Ok((start.clone(), Box::new(Cursor::new(start).chain(reader))))
}
