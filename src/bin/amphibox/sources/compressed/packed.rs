//! The bytes of a compressed file as they are stored, read from any place in it.

use std::fs::File;
use std::io;
use std::sync::Arc;

use memchr::memmem;

use crate::sources::chunks::Supply;

/// The first bytes of a gzip frame, and of a zstd frame that holds data.
const MAGIC: [&[u8]; 2] = [&[0x1f, 0x8b, 8], &[0x28, 0xb5, 0x2f, 0xfd]];

/// The bytes in one read of a file, and the least that can be read again of a pipe.
const BUFFER: usize = 128 << 10;

pub enum Origin {
    /// Several threads may read it, each at its own place.
    File(Arc<File>),
    Pipe(Supply),
}

pub struct Packed {
    origin: Origin,
    buffer: Vec<u8>,
    /// The place of the buffer in the file, and of the next byte in the buffer.
    start: u64,
    at: usize,
}

impl Packed {
    pub fn new(origin: Origin) -> Self {
        Self { origin, buffer: Vec::new(), start: 0, at: 0 }
    }

    pub fn position(&self) -> u64 {
        self.start + self.at as u64
    }

    /// In a pipe it goes as near as the buffer reaches.
    pub fn go_to(&mut self, position: u64) {
        let at = position.saturating_sub(self.start).min(self.buffer.len() as u64);
        self.at = at as usize;
        if self.position() != position && matches!(self.origin, Origin::File(_)) {
            self.buffer.clear();
            (self.start, self.at) = (position, 0);
        }
    }

    /// The next bytes that have been read already.
    pub fn at_hand(&self) -> &[u8] {
        &self.buffer[self.at..]
    }

    pub fn consume(&mut self, length: usize) {
        self.at += length;
    }

    /// Adds to the bytes at hand. False at the end.
    pub fn read_more(&mut self) -> io::Result<bool> {
        let forgotten = match self.origin {
            Origin::File(_) => self.at,
            Origin::Pipe(_) if self.at > 4 * BUFFER => self.at - BUFFER,
            Origin::Pipe(_) => 0,
        };
        self.buffer.drain(..forgotten);
        (self.start, self.at) = (self.start + forgotten as u64, self.at - forgotten);

        let length = self.buffer.len();
        match &mut self.origin {
            Origin::Pipe(supply) => {
                if let Some(chunk) = supply.next() {
                    self.buffer.append(&mut chunk?.buffer.bytes);
                }
            }
            Origin::File(file) => {
                self.buffer.resize(length + BUFFER, 0);
                let read = read_at(file, &mut self.buffer[length..], self.start + length as u64);
                self.buffer.truncate(length + read.as_ref().unwrap_or(&0));
                read?;
            }
        }
        Ok(self.buffer.len() > length)
    }

    /// Goes to the next bytes that look like the start of a frame, if they come before `end`. They
    /// may as well lie inside another frame, by chance.
    pub fn find_frame(&mut self, end: u64) -> io::Result<bool> {
        /// A little is searched at a time, since the first of the two may be near and the other not.
        const STEP: usize = 4096;
        while self.position() < end {
            let bytes = &self.at_hand()[..self.at_hand().len().min(STEP)];
            if let Some(at) = MAGIC.iter().filter_map(|magic| memmem::find(bytes, magic)).min() {
                self.consume(at);
                return Ok(self.position() < end);
            }
            let is_all = bytes.len() < STEP;
            self.consume(bytes.len().saturating_sub(3));
            if is_all && !self.read_more()? {
                break;
            }
        }
        Ok(false)
    }
}

fn read_at(file: &File, buffer: &mut [u8], position: u64) -> io::Result<usize> {
    #[cfg(unix)]
    return std::os::unix::fs::FileExt::read_at(file, buffer, position);
    #[cfg(windows)]
    return std::os::windows::fs::FileExt::seek_read(file, buffer, position);
}
