//! The members of a tar archive, or of several that were joined, read as a stream.

use std::cell::RefCell;
use std::io::{self, BufRead, Read, Seek, SeekFrom};
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::Path;

use super::chunks::Chunks;
use super::filter::Filter;
use super::item::{Body, Item, Push};
use crate::output::names;

/// A tar archive is made of blocks of this size. A block of zeros ends it.
pub const BLOCK: usize = 512;

/// The most that an archive may have between two members: long names and other headers. The tar
/// reader holds them in memory, however long they claim to be.
const HEADER_BYTES: u64 = 1 << 20;

/// What marks a header, and where it stands in it.
const MARK: &[u8] = b"ustar";
const MARK_AT: usize = 257;

/// The type of the label that `tar -V` puts first.
const LABEL: u8 = b'V';

/// The type of a folder with its listing, as `tar -g` writes it.
const LISTED_FOLDER: u8 = b'D';

/// Whether a block is the header of a member, by its checksum. The oldest have no other mark.
pub fn is_header(block: &[u8]) -> bool {
    if block.len() != BLOCK {
        return false;
    }
    block[MARK_AT..].starts_with(MARK) || has_checksum(block)
}

fn has_checksum(block: &[u8]) -> bool {
    let header = tar::Header::from_byte_slice(block);
    let mut summed = header.clone();
    summed.set_cksum();
    header.cksum().is_ok_and(|sum| Some(sum) == summed.cksum().ok())
}

/// Where the first header is, among bytes that start anywhere.
pub fn find_header(bytes: &[u8]) -> Option<usize> {
    let mut starts =
        memchr::memmem::find_iter(bytes, MARK).filter_map(|at| at.checked_sub(MARK_AT));
    starts.find(|&at| bytes.get(at..at + BLOCK).is_some_and(has_checksum))
}

/// Pushes each member that is not hidden and that the filter picks.
pub fn members(
    name: &str,
    chunks: &mut Chunks,
    filter: &Filter,
    push: Push,
) -> io::Result<ControlFlow<()>> {
    let mut unpacker = Unpacker { name, filter, push, flow: Continue(()) };
    let mut block = Vec::with_capacity(BLOCK);
    let mut after_end = false;
    loop {
        block.clear();
        if chunks.take(BLOCK as u64).read_to_end(&mut block)? == 0 {
            return Ok(Continue(()));
        }
        if block.iter().all(|&byte| byte == 0) {
            continue;
        }
        if after_end && !is_header(&block) {
            return Err(io::Error::other("bytes that are no archive follow the archive's end"));
        }
        // The tar reader refuses a label, which has no size.
        let is_label = is_header(&block) && block[156] == LABEL;
        let first = if is_label { &[][..] } else { &block };
        if unpacker.archive(first, chunks)?.is_break() {
            return Ok(unpacker.flow);
        }
        after_end = true;
    }
}

struct Unpacker<'a> {
    name: &'a str,
    filter: &'a Filter,
    push: Push<'a>,
    /// Whether more inputs are wanted.
    flow: ControlFlow<()>,
}

impl Unpacker<'_> {
    /// Reads one archive up to its block of zeros. Breaks if nothing more is to be read.
    fn archive(&mut self, first: &[u8], chunks: &mut Chunks) -> io::Result<ControlFlow<()>> {
        let tape = Tape { first, chunks, position: 0, allowed: HEADER_BYTES, ran_out: false };
        let tape = RefCell::new(tape);
        let flow = tar::Archive::new(Shared(&tape)).entries_with_seek().and_then(|entries| {
            for entry in entries {
                if self.member(entry?, &tape)?.is_break() {
                    return Ok(Break(()));
                }
            }
            Ok(Continue(()))
        });
        let cause = match flow {
            Ok(Break(())) => return flow,
            // The tar reader takes the end of the bytes for a proper end.
            _ if tape.borrow().ran_out => "the archive is cut short, so members may be missing",
            Err(error) if error.kind() == io::ErrorKind::QuotaExceeded => {
                "a header of the archive is too large"
            }
            _ => return flow,
        };
        Err(io::Error::other(cause))
    }

    fn member(
        &mut self,
        mut entry: tar::Entry<impl Read>,
        tape: &RefCell<Tape>,
    ) -> io::Result<ControlFlow<()>> {
        tape.borrow_mut().allowed = u64::MAX;
        let (path, kind) = (names::bytes(&entry.path_bytes()), entry.header().entry_type());
        let path = path.trim_start_matches("./");
        let is_folder = kind.is_dir() || kind.as_byte() == LISTED_FOLDER || path.ends_with('/');
        let is_note = kind.is_pax_global_extensions() || kind.as_byte() == LABEL;
        if !(is_folder || is_note || is_hidden(path)) && self.filter.picks(Path::new(path)) {
            let name = format!("{}:{path}", self.name);
            let item = if kind.is_file() || kind.is_contiguous() || kind.is_gnu_sparse() {
                let size = entry.size();
                let at_hand = tape.borrow().chunks.slice(size.try_into().unwrap_or(usize::MAX));
                let at_hand = at_hand.filter(|_| !kind.is_gnu_sparse()).map(Body::Bytes);
                match at_hand.map_or_else(|| Body::read(&mut entry, size), Ok) {
                    Ok(body) if !tape.borrow().ran_out => Item::new(name, body),
                    broken => return Ok(self.last(name, broken.err())),
                }
            } else {
                let cause = "a link or a special file in an archive is not read";
                // A hard link is a file in its own right, and may be a puzzle.
                Item { is_other: !kind.is_hard_link(), ..Item::unreadable(name, cause) }
            };
            self.flow = (self.push)(item);
            if self.flow.is_break() {
                return Ok(Break(()));
            }
        }
        tape.borrow_mut().allowed = HEADER_BYTES;
        Ok(Continue(()))
    }

    /// Refuses the member in which the stream fails or ends.
    fn last(&mut self, name: String, fault: Option<io::Error>) -> ControlFlow<()> {
        let cause = fault.map_or("the archive is cut short".into(), |fault| fault.to_string());
        let cause = format!("{cause} inside this member, so later ones may be missing");
        self.flow = (self.push)(Item::unreadable(name, &cause));
        Break(())
    }
}

/// The bytes of one archive: its first block, which has been looked at, and then the chunks.
struct Tape<'a, 'c> {
    first: &'a [u8],
    chunks: &'a mut Chunks<'c>,
    position: u64,
    /// The bytes that may still be read. Those that are skipped do not count.
    allowed: u64,
    ran_out: bool,
}

/// What the tar reader holds of a [`Tape`]. It skips the members that were not read through it.
struct Shared<'t, 'a, 'c>(&'t RefCell<Tape<'a, 'c>>);

impl Read for Shared<'_, '_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let tape = &mut *self.0.borrow_mut();
        let length = (&mut tape.first).chain(&mut *tape.chunks).read(buffer)?;
        tape.ran_out = length == 0 && !buffer.is_empty();
        tape.position += length as u64;
        tape.allowed =
            tape.allowed.checked_sub(length as u64).ok_or(io::ErrorKind::QuotaExceeded)?;
        Ok(length)
    }
}

impl Seek for Shared<'_, '_, '_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let SeekFrom::Current(distance @ 0..) = to else {
            return Err(io::ErrorKind::NotSeekable.into());
        };
        let tape = &mut *self.0.borrow_mut();
        let end = tape.position.saturating_add(distance as u64);
        while tape.position < end {
            let length = (tape.chunks.fill_buf()?.len() as u64).min(end - tape.position);
            tape.ran_out = length == 0;
            if tape.ran_out {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            tape.chunks.consume(length as usize);
            tape.position += length;
        }
        Ok(end)
    }
}

fn is_hidden(path: &str) -> bool {
    path.split('/').any(|part| (part.starts_with('.') && part != "..") || part == "__MACOSX")
}
