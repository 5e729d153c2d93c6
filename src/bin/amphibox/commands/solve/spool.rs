//! Lines that wait to be printed, in memory while they are few and else in a temporary file.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};

/// Past this many bytes, the lines in memory go to the file.
pub const IN_MEMORY: usize = 1 << 20;

#[derive(Default)]
pub struct Spool {
    file: Option<File>,
    in_file: u64,
    /// The lines after those in the file.
    tail: Vec<u8>,
    /// How long the tail was when the file last failed. With no room on disk, memory has to do.
    refused: usize,
}

impl Spool {
    pub fn len(&self) -> u64 {
        self.in_file + self.tail.len() as u64
    }

    /// Has a function add whole lines.
    pub fn append(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        write(&mut self.tail);
        if self.tail.len() > IN_MEMORY.max(2 * self.refused) {
            self.refused = if self.spill().is_ok() { 0 } else { self.tail.len() };
        }
    }

    fn spill(&mut self) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            none => none.insert(tempfile::tempfile()?),
        };
        file.seek(SeekFrom::Start(self.in_file))?;
        file.write_all(&self.tail)?;
        self.in_file += self.tail.len() as u64;
        self.tail.clear();
        Ok(())
    }

    /// Goes back to an earlier [`len`](Self::len).
    pub fn truncate(&mut self, len: u64) {
        self.tail.truncate(len.saturating_sub(self.in_file) as usize);
        self.in_file = self.in_file.min(len);
    }

    /// Gives up all its lines, some at a time.
    pub fn drain(&mut self, mut take: impl FnMut(&[u8]) -> io::Result<()>) -> io::Result<()> {
        if let Some(mut file) = self.file.take() {
            file.rewind()?;
            let (mut file, mut lines) = (BufReader::new(file.take(self.in_file)), Vec::new());
            while file.by_ref().take(64 << 10).read_to_end(&mut lines)? > 0 {
                file.read_until(b'\n', &mut lines)?;
                take(&lines)?;
                lines.clear();
            }
        }
        take(&self.tail)?;
        self.truncate(0);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_come_back_whole_after_going_back_in_the_file_or_in_memory() {
        let (mut spool, mut expected) = (Spool::default(), Vec::new());
        for (kept, dropped) in [(10, 30_000), (30_000, 5), (5, 30_000), (20_000, 0)] {
            let line = |number: u32| format!("{number:99}\n").into_bytes();
            (0..kept).for_each(|number| spool.append(|out| out.extend(line(number))));
            expected.extend((0..kept).flat_map(line));
            let len = spool.len();
            (0..dropped).for_each(|number| spool.append(|out| out.extend(line(number))));
            assert!(spool.tail.len() <= IN_MEMORY);
            spool.truncate(len);
        }
        let mut drained = Vec::new();
        let take = |lines: &[u8]| {
            assert_eq!(lines.len() % 100, 0);
            drained.write_all(lines)
        };
        spool.drain(take).unwrap();
        assert!(drained == expected && spool.len() == 0);
    }
}
