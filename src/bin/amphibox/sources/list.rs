//! The list of `--files-from`.

use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};

use amphibox::Error;

use super::open::open_text;

/// No system takes a longer path.
const PATH_BYTES: u64 = 128 << 10;

/// The paths in a file, or in standard input for `-`: one to a line, or separated by NUL. An error
/// is the last item.
pub fn read_list(path: &Path) -> impl Iterator<Item = Result<PathBuf, Error>> + use<> {
    let mut list = Some(open_list(path));
    std::iter::from_fn(move || {
        let next = list.take()?.and_then(|(mut reader, separator)| {
            let path = next_path(&mut reader, separator)?;
            list = Some(Ok((reader, separator)));
            Ok(path)
        });
        next.map_err(Error::from).transpose()
    })
}

/// A list, and the byte between its paths.
fn open_list(path: &Path) -> io::Result<(impl BufRead + use<>, u8)> {
    let (mut reader, mut start) = (open_text(path)?, Vec::new());
    // The decoder hands over its first three bytes alone.
    reader.by_ref().take(3).read_to_end(&mut start)?;
    let separator = if start.contains(&0) || reader.fill_buf()?.contains(&0) { 0 } else { b'\n' };
    Ok((io::Cursor::new(start).chain(reader), separator))
}

fn next_path(reader: &mut impl BufRead, separator: u8) -> io::Result<Option<PathBuf>> {
    let mut line = Vec::new();
    while line.is_empty() {
        match reader.take(PATH_BYTES).read_until(separator, &mut line)? {
            0 => return Ok(None),
            length if length as u64 == PATH_BYTES => {
                return Err(io::Error::other("a line of the list is too long to be a path"));
            }
            _ => {}
        }
        let is_end = |byte| byte == separator || (separator, byte) == (b'\n', b'\r');
        while line.pop_if(|last| is_end(*last)).is_some() {}
    }
    Ok(Some(path_from_bytes(line)))
}

#[cfg(unix)]
fn path_from_bytes(bytes: Vec<u8>) -> PathBuf {
    <std::ffi::OsString as std::os::unix::ffi::OsStringExt>::from_vec(bytes).into()
}

#[cfg(not(unix))]
fn path_from_bytes(bytes: Vec<u8>) -> PathBuf {
    String::from_utf8_lossy(&bytes).into_owned().into()
}
