//! Opening a file that the user named, or standard input for `-`.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

/// Its bytes as they are.
pub fn open(path: &Path) -> io::Result<impl BufRead + use<>> {
    let reader: Box<dyn Read> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    Ok(BufReader::with_capacity(64 << 10, reader))
}

/// Its text, as UTF-8.
pub fn open_text(path: &Path) -> io::Result<impl BufRead + use<>> {
    open(path).map(amphibox::text::decoded)
}
