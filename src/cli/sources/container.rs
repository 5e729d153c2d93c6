//! Streams that may hold many inputs: JSON Lines and tar, plain or compressed.

use std::cell::Cell;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::ops::ControlFlow::{self, Continue};
use std::path::Path;

use super::Filter;
use super::item::{Body, Item, read_limited};
use crate::batch::Push;
use crate::cli::text;
use crate::input::check_size;
use crate::limits;

const BUFFER: usize = 128 << 10;

/// The most that a tar archive may have between two members: long names and other headers.
const HEADER_BYTES: u64 = 1 << 20;

/// The longest JSON line: an input at the limit, with room for its escapes.
const RECORD_BYTES: usize = 2 * limits::INPUT_BYTES;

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

/// A reader that counts its bytes down from an allowance, and fails when that is spent.
struct Metered<'a, R> {
    inner: R,
    allowance: &'a Cell<u64>,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.inner.read(buffer)?;
        let left = self.allowance.get().checked_sub(count as u64);
        self.allowance
            .set(left.ok_or_else(|| io::Error::other("a header of the archive is too large"))?);
        Ok(count)
    }
}

/// Pushes every input in a stream, which may well be just one. The content tells what it is.
pub fn read(name: &str, reader: impl Read, filter: &Filter, push: Push<Item>) -> ControlFlow<()> {
    let allowance = Cell::new(u64::MAX);
    let mut counted = u64::MAX;
    let mut push = |mut item: Item| {
        item.extent = std::mem::replace(&mut counted, allowance.get()) - allowance.get();
        push(item)
    };
    let reader = BufReader::with_capacity(BUFFER, Metered { inner: reader, allowance: &allowance });
    unpack(name, reader, filter, &mut push).unwrap_or_else(|error| push(Item::refused(name, error)))
}

/// The first bytes of a stream, and the stream with those still to come.
fn peek<'a>(mut reader: impl BufRead + 'a, count: u64) -> io::Result<(Vec<u8>, impl BufRead + 'a)> {
    let mut start = Vec::new();
    reader.by_ref().take(count).read_to_end(&mut start)?;
    Ok((start.clone(), Cursor::new(start).chain(reader)))
}

fn unpack(
    name: &str,
    reader: impl BufRead,
    filter: &Filter,
    push: Push<Item>,
) -> io::Result<ControlFlow<()>> {
    let (magic, reader) = peek(reader, 4)?;
    let reader: Box<dyn BufRead> = match magic[..] {
        [0x1f, 0x8b, ..] => {
            Box::new(BufReader::with_capacity(BUFFER, flate2::bufread::MultiGzDecoder::new(reader)))
        }
        [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => {
            Box::new(BufReader::with_capacity(BUFFER, zstd::Decoder::with_buffer(reader)?))
        }
        _ => Box::new(reader),
    };
    // A short look first, so that a slow source of short records is not kept waiting.
    let (start, reader) = peek(reader, 16)?;
    let mut ascii = start.iter().filter(|byte| byte.is_ascii_graphic());
    if (ascii.next(), ascii.next()) == (Some(&b'{'), Some(&b'"')) || name.ends_with(".jsonl") {
        return records(name, text::decoded(reader)?, push);
    }
    let (start, reader) = peek(reader, 512)?;
    if start.get(257..262) == Some(b"ustar") || (name.ends_with(".tar") && start.len() == 512) {
        return members(name, reader, filter, push);
    }
    Ok(push(Item::new(name, read_limited(reader, 0).map_or_else(Body::Refused, Body::Bytes))))
}

/// A record is named by its `id`, or else by its line.
fn records(name: &str, mut reader: impl BufRead, push: Push<Item>) -> io::Result<ControlFlow<()>> {
    let mut longest = 0;
    for number in 1u64.. {
        let mut line = Vec::with_capacity(longest);
        let length = reader.by_ref().take(RECORD_BYTES as u64).read_until(b'\n', &mut line)?;
        longest = length.min(BUFFER);
        let body = match check_size(length as u64) {
            _ if length == 0 => break,
            Err(error) if length == RECORD_BYTES && !line.ends_with(b"\n") => Body::Refused(error),
            _ if line.trim_ascii().is_empty() => continue,
            _ => Body::Record(line),
        };
        let too_long = matches!(body, Body::Refused(_));
        if push(Item::new(format!("{name}:{number}"), body)).is_break() {
            return Ok(ControlFlow::Break(()));
        }
        if too_long {
            reader.skip_until(b'\n')?;
        }
    }
    Ok(Continue(()))
}

fn members(
    name: &str,
    reader: impl Read,
    filter: &Filter,
    push: Push<Item>,
) -> io::Result<ControlFlow<()>> {
    // The tar reader holds a member's headers in memory, however long they claim to be.
    let allowance = Cell::new(HEADER_BYTES);
    let mut archive = tar::Archive::new(Metered { inner: reader, allowance: &allowance });
    let mut found = false;
    for entry in archive.entries()? {
        let mut entry = entry?;
        allowance.set(u64::MAX);
        let (path, kind, size) =
            (text::name(&entry.path_bytes()), entry.header().entry_type(), entry.size());
        let path = path.trim_start_matches("./");
        let hidden = path
            .split('/')
            .any(|part| (part.starts_with('.') && part != "..") || part == "__MACOSX");
        if !(hidden || kind.is_dir() || kind.is_pax_global_extensions())
            && filter.picks(Path::new(path))
        {
            found = true;
            let name = format!("{name}:{path}");
            let item = if kind.is_file() || kind.is_contiguous() || kind.is_gnu_sparse() {
                match read_limited(&mut entry, size) {
                    Ok(bytes) if bytes.len() as u64 == size => Item::new(name, Body::Bytes(bytes)),
                    Ok(_) => {
                        return Ok(push(Item::unreadable(
                            name,
                            "the archive is cut short inside this member",
                        )));
                    }
                    Err(error) => Item::refused(name, error),
                }
            } else {
                Item::unreadable(name, "a link or a special file in an archive is not read")
            };
            if push(item).is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        // What is left of the member does not count against the next one's headers. The holes of
        // a sparse member are not in the archive, so that one is left for the tar reader to skip.
        if kind.is_gnu_sparse() {
            allowance.set(HEADER_BYTES.saturating_add(entry.header().entry_size()?));
        } else {
            io::copy(&mut entry, &mut io::sink())?;
            allowance.set(HEADER_BYTES);
        }
    }
    // Reading on to the end checks the checksum of a compressed stream.
    io::copy(&mut archive.into_inner().inner, &mut io::sink())?;
    Ok(if found { Continue(()) } else { push(Item::unreadable(name, filter.nothing_found())) })
}
