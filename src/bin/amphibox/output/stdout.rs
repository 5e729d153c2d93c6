//! Printing whole lines, however the program ends.

use std::io::{self, Write};
use std::sync::atomic::Ordering::Relaxed;

use super::{escape, interrupt};

/// Writes whole lines to standard output.
pub fn print(lines: impl AsRef<[u8]>) -> io::Result<()> {
    /// A pipe takes this much whole or not at all, even from a program that is killed.
    const ATOMIC: usize = 4096;
    let mut rest = lines.as_ref();
    while !rest.is_empty() {
        let (head, tail) = rest.split_at(rest.len().min(ATOMIC));
        let last = memchr::memrchr(b'\n', head)
            .or_else(|| Some(head.len() + memchr::memchr(b'\n', tail)?));
        let piece;
        (piece, rest) = rest.split_at(last.map_or(rest.len(), |last| last + 1));

        let _writing = interrupt::hold_back();
        let mut stdout = io::stdout().lock();
        stdout.write_all(piece)?;
        stdout.flush()?;
        interrupt::LINES.fetch_add(memchr::memchr_iter(b'\n', piece).count() as u64, Relaxed);
    }
    Ok(())
}

/// Writes a value as one line of JSON to standard output.
pub fn print_json(value: &impl serde::Serialize) -> io::Result<()> {
    print(escape::json(value) + "\n")
}

/// Takes a reader that has left, as `head` does, for no failure, so that it changes no verdict.
pub fn unless_closed(written: io::Result<()>) -> io::Result<()> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

/// Writes a line to standard error. If that is closed there is nobody to tell.
pub fn note(line: &str) {
    drop(io::stderr().write_all(format!("{line}\n").as_bytes()));
}

/// Standard output as a writer, which holds a line back until it is whole or flushed.
#[derive(Default)]
pub(super) struct Lines(Vec<u8>);

impl Write for Lines {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        /// A longer line goes out in pieces, so that a huge document is not held in memory.
        const LONGEST: usize = 1 << 20;
        let (ended, rest) = bytes.split_at(memchr::memrchr(b'\n', bytes).map_or(0, |at| at + 1));
        self.0.extend_from_slice(ended);
        if !ended.is_empty() || self.0.len() > LONGEST {
            self.flush()?;
        }
        self.0.extend_from_slice(rest);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let printed = print(&self.0);
        self.0.clear();
        printed
    }
}
