//! A file or a pipe, and what its first bytes say it holds: one input, JSON records or a tar
//! archive, each plain or compressed.

use std::cell::RefCell;
use std::io::{self, BufRead};
use std::ops::ControlFlow;
use std::path::Path;

use amphibox::{Error, ErrorKind, text};

use super::archive::{self, BLOCK};
use super::chunks::{self, Checksum, Chunks, Supply};
use super::event::{Event, Sink};
use super::filter::Filter;
use super::item::{Body, Item, Push};
use super::open::Opened;
use super::outlet::Outlet;
use super::records::{self, Layout};
use crate::output::names::{self, has_ending};

const RECORD_ENDINGS: [&str; 2] = [".jsonl", ".ndjson"];

pub fn is_named_as_archive(path: &Path) -> bool {
    has_ending(path, &[".tar", ".tar.gz", ".tgz", ".tar.zst", ".tzst"])
}

/// Whether a file in a folder is to be opened as a container.
pub fn is_named_as_one(path: &Path) -> bool {
    is_named_as_archive(path)
        || has_ending(path, &RECORD_ENDINGS)
        || has_ending(path, &[".gz", ".zst"])
}

/// An open stream of one input or many.
pub struct Container {
    name: String,
    content: io::Result<(Content, Supply)>,
    is_single: bool,
}

#[derive(Clone, Copy)]
enum Content {
    /// With its size, or zero if that is unknown.
    One(u64),
    Records(Layout),
    Members,
}

impl Container {
    /// Reads the first bytes.
    pub fn new(path: &Path, opened: io::Result<Opened>) -> Self {
        let is_compressed = opened.as_ref().is_ok_and(|opened| opened.is_compressed);
        let content = opened.map(|Opened { supply, size, .. }| {
            // A slow source of short records is not kept waiting for a whole block.
            let (start, supply) = chunks::peek(supply, BLOCK, |it| Layout::shown_by(it).is_some());
            (Content::of(path, &start, size), supply)
        });
        // Damage may hide what a compressed file holds.
        let is_single = !(is_compressed || content.as_ref().is_ok_and(|it| it.0.holds_many()));
        Self { name: names::path(path), content, is_single }
    }

    /// Whether it is sure to give just one input, or one refusal.
    pub fn is_single(&self) -> bool {
        self.is_single
    }

    /// Pushes every input in it. What cannot be read is pushed as refused, and after a frame that
    /// fails it goes on with the next input that it can find.
    pub fn visit(self, filter: &Filter, sink: Sink) -> ControlFlow<()> {
        let (mut content, supply) = match self.content {
            Ok(opened) => opened,
            Err(error) => return sink(Event::Input(Item::refused(self.name, error))),
        };
        let outlet = RefCell::new(Outlet::new(&self.name, sink));
        let mut chunks = Chunks::new(supply.inspect(|chunk| outlet.borrow_mut().see(chunk)));
        let push = &mut |item| outlet.borrow_mut().push(item);
        let mut name = self.name.clone();
        for gap in 1u64.. {
            let flow = content.cut(&name, &mut chunks, filter, push);
            flow.unwrap_or_else(|error| push(Item::refused(&name, error)))?;
            // Damage may stop the reading before the checksum, which alone shows that it is damage.
            while content.holds_many() && outlet.borrow().checksum == Checksum::Awaited {
                let Ok(length @ 1..) = chunks.fill_buf().map(<[u8]>::len) else { break };
                chunks.consume(length);
            }
            if !outlet.borrow().is_in_gap() {
                break;
            }
            let found = content.find(&mut chunks);
            content = found.unwrap_or(content);
            outlet.borrow_mut().end_gap(content.holds_many())?;
            if found.is_none() {
                break;
            }
            if let Content::Records(_) = content {
                // How many lines the gap had is not known.
                name = format!("{} after gap {gap}", self.name);
            }
        }
        let mut outlet = outlet.borrow_mut();
        if outlet.is_empty {
            outlet.push(match content {
                Content::Members => filter.nothing_found(&name),
                _ => Item::refused(name, Error::new(ErrorKind::Empty, "the file holds no records")),
            })?;
        }
        // An input that is too large is refused without waiting for its checksum.
        outlet.end_hold(Event::Release);
        outlet.flow
    }
}

impl Content {
    fn of(path: &Path, start: &[u8], size: u64) -> Self {
        match Layout::shown_by(start) {
            _ if archive::is_header(start) => Self::Members,
            Some(layout) => Self::Records(layout),
            None if has_ending(path, &RECORD_ENDINGS) => Self::Records(Layout::Lines),
            // An archive that is empty or damaged starts with no header.
            None if start.len() == BLOCK && is_named_as_archive(path) => Self::Members,
            None => Self::One(size),
        }
    }

    fn holds_many(self) -> bool {
        !matches!(self, Self::One(_))
    }

    fn cut(
        self,
        name: &str,
        chunks: &mut Chunks,
        filter: &Filter,
        push: Push,
    ) -> io::Result<ControlFlow<()>> {
        match self {
            Self::One(size) => Body::read(chunks, size).map(|body| push(Item::new(name, body))),
            Self::Members => archive::members(name, chunks, filter, push),
            // Decoding copies every byte, so it is kept for what may begin with a byte-order mark.
            Self::Records(layout) if chunks.fill_buf()?.first().is_some_and(u8::is_ascii) => {
                records::records(name, layout, chunks, push)
            }
            Self::Records(layout) => {
                let mut text = Chunks::new(chunks::plain(text::decoded(chunks)));
                records::records(name, layout, &mut text, push)
            }
        }
    }

    /// Skips to the next input after a gap. If the gap took the start of the file, then what it
    /// holds is known only now.
    fn find(self, chunks: &mut Chunks) -> Option<Self> {
        loop {
            chunks.go_on();
            let (mut found, mut is_first) = (self, true);
            let search = chunks.skip_to(BLOCK, |bytes| {
                let member = || Some((Self::Members, archive::find_header(bytes)?));
                let record =
                    |it: Layout| Some((Self::Records(it), it.find_record(bytes, is_first)?));
                let next = match self {
                    Self::Members => member(),
                    Self::Records(layout) => record(layout),
                    Self::One(_) => member().or_else(|| record(Layout::amid(bytes))),
                };
                (found, is_first) = (next.map_or(self, |next| next.0), false);
                next.map(|next| next.1)
            });
            if let Ok(is_found) = search {
                return is_found.then_some(found);
            }
        }
    }
}
