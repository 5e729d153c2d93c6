//! The list of `--files-from`.

use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};

use crate::output::text;

/// No system takes a longer path.
const PATH_BYTES: u64 = 128 << 10;

/// An iterator over paths that come one to a line, or separated by NUL.
pub struct List {
    reader: Box<dyn BufRead>,
    separator: u8,
}

impl List {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> io::Result<Self> {
        let mut reader = text::decoded(text::open(path)?)?;
        let separator = if reader.fill_buf()?.contains(&0) { 0 } else { b'\n' };
        Ok(Self { reader, separator })
    }

    fn read(&mut self) -> io::Result<Option<PathBuf>> {
        let mut line = Vec::new();
        while line.is_empty() {
            match self.reader.by_ref().take(PATH_BYTES).read_until(self.separator, &mut line)? {
                0 => return Ok(None),
                length if length as u64 == PATH_BYTES => {
                    return Err(io::Error::other("a line of the list is too long to be a path"));
                }
                _ => {}
            }
            let is_end = |byte| byte == self.separator || (self.separator, byte) == (b'\n', b'\r');
            while line.pop_if(|last| is_end(*last)).is_some() {}
        }
        Ok(Some(path_from_bytes(line)))
    }
}

impl Iterator for List {
    type Item = io::Result<PathBuf>;

    /// An error is the last item.
    fn next(&mut self) -> Option<Self::Item> {
        self.read().inspect_err(|_| self.reader = Box::new(io::empty())).transpose()
    }
}

#[cfg(unix)]
fn path_from_bytes(bytes: Vec<u8>) -> PathBuf {
    <std::ffi::OsString as std::os::unix::ffi::OsStringExt>::from_vec(bytes).into()
}

#[cfg(not(unix))]
fn path_from_bytes(bytes: Vec<u8>) -> PathBuf {
    String::from_utf8_lossy(&bytes).into_owned().into()
}
