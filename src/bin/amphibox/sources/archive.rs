//! The members of a tar archive, read as a stream.

use std::cell::Cell;
use std::io::{self, Read};
use std::ops::ControlFlow::{self, Continue};
use std::path::Path;

use super::Filter;
use super::Push;
use super::item::{Body, Item, read_limited};
use crate::output::text;

/// The most that an archive may have between two members: long names and other headers.
const HEADER_BYTES: u64 = 1 << 20;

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

/// Pushes each member that is not hidden and that the filter picks.
pub fn members(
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
