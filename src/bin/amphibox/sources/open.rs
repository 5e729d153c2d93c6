//! Opening a file that the user named, or standard input for `-`.

use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::Path;
use std::sync::Arc;

use super::chunks::{self, Supply};
use super::compressed::{self, Helpers, Unpacked};

/// Its text, as UTF-8.
pub fn open_text(path: &Path) -> io::Result<impl BufRead + Send + use<>> {
    let reader: Box<dyn Read + Send> =
        if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    Ok(amphibox::text::decoded(reader))
}

/// What a file or a pipe holds, unpacked if it is compressed.
pub struct Opened {
    pub supply: Supply,
    pub is_compressed: bool,
    /// Zero if it is not known.
    pub size: u64,
}

impl Opened {
    pub fn at(path: &Path, helpers: Option<&Arc<Helpers>>) -> io::Result<Self> {
        if path == "-" {
            return Ok(Self::pipe(io::stdin()));
        }
        let file = Arc::new(File::open(path)?);
        let size = Some(file.metadata()?).filter(|it| it.is_file()).map_or(0, |it| it.len());
        let mut opened = Self::pipe(Arc::clone(&file));
        if !opened.is_compressed {
            opened.size = size;
        } else if size > chunks::LEAST as u64 {
            // A smaller file has been read whole already.
            opened.supply = Box::new(Unpacked::of_file(file, size, helpers));
        }
        Ok(opened)
    }

    pub fn pipe(reader: impl Read + Send + 'static) -> Self {
        // A short line of text is not kept waiting for more.
        let enough = |start: &[u8]| start.first().is_some_and(|byte| b"{[".contains(byte));
        let (start, supply) = chunks::peek(Box::new(chunks::plain(reader)), 4, enough);
        let is_compressed = compressed::is_marked(&start);
        let supply = if is_compressed { Box::new(Unpacked::of_pipe(supply)) } else { supply };
        Self { supply, is_compressed, size: 0 }
    }
}
