//! A compressed file as a series of chunks, with a gap for each frame that fails.

mod ahead;
mod frames;
mod packed;

use std::collections::VecDeque;
use std::fs::File;
use std::io;
use std::sync::Arc;

pub use self::ahead::Helpers;
use self::ahead::{Ahead, Tally};
use self::frames::{Frames, Stop};
use self::packed::{Origin, Packed};
use super::chunks::{Buffer, Checksum, Chunk, Supply};

/// Whether a stream with these first bytes is compressed.
pub fn is_marked(start: &[u8]) -> bool {
    // The last is a frame that zstd skips, which `pzstd` writes first.
    matches!(
        start,
        [0x1f, 0x8b, ..] | [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..]
    )
}

/// The chunks of a compressed file.
pub struct Unpacked {
    frames: Frames,
    state: State,
    ahead: Option<Ahead>,
    /// Chunks that a helper has unpacked.
    ready: VecDeque<Buffer>,
    tally: Tally,
    /// The last place at which a frame is known to begin. One with no data does not vouch for its
    /// end, since nothing checks the length of a frame that zstd skips.
    anchor: u64,
    /// The bytes that were read again after a failure.
    read_again: u64,
}

enum State {
    BetweenFrames,
    InFrame,
    /// The error comes after what the frame gave before it.
    Failing(io::Error),
    /// The next frame must be searched for.
    Lost,
    Ended,
}

impl Unpacked {
    pub fn of_pipe(supply: Supply) -> Self {
        Self::new(Origin::Pipe(supply), None)
    }

    pub fn of_file(file: Arc<File>, size: u64, helpers: Option<&Arc<Helpers>>) -> Self {
        let ahead = helpers.map(|helpers| Ahead::new(helpers, &file, size));
        Self::new(Origin::File(file), ahead)
    }

    fn new(origin: Origin, ahead: Option<Ahead>) -> Self {
        let (frames, state) = (Frames::new(Packed::new(origin)), State::BetweenFrames);
        let (ready, tally) = (VecDeque::new(), Tally::default());
        Self { frames, state, ahead, ready, tally, anchor: 0, read_again: 0 }
    }

    fn chunk(&self, buffer: Buffer, checksum: Checksum) -> Chunk {
        Chunk { buffer, checksum, position: self.frames.packed.position() }
    }

    /// Takes over the frames that a helper has unpacked from here on, if any.
    fn take_run(&mut self) -> Option<()> {
        let run = self.ahead.as_mut()?.run_at(self.frames.packed.position(), self.tally)?;
        self.frames.packed.go_to(run.place.end);
        self.anchor = run.place.end;
        self.tally.frames += run.tally.frames;
        self.tally.bytes += run.tally.bytes;
        self.ready = run.chunks;
        Some(())
    }

    /// Unpacks up to a chunk of one frame. A frame with no data gives none.
    fn unpack(&mut self, had_data: bool) -> Option<Chunk> {
        let mut buffer = Buffer::whole();
        let stop = self.frames.unpack(&mut buffer.bytes);
        let has_data = had_data || !buffer.bytes.is_empty();
        let has_passed = matches!(stop, Ok(Stop::FrameEnd));
        if has_data {
            self.anchor =
                if has_passed { self.frames.packed.position() } else { self.frames.start() };
            self.tally.frames += u64::from(has_passed);
            self.tally.bytes += buffer.bytes.len() as u64;
        }
        self.state = match stop {
            Ok(Stop::Full) => State::InFrame,
            Ok(Stop::FrameEnd) => State::BetweenFrames,
            Ok(Stop::End) => State::Ended,
            Err(error) => State::Failing(error),
        };
        let checksum = if has_passed { Checksum::Passed } else { Checksum::Awaited };
        has_data.then(|| self.chunk(buffer, checksum))
    }

    /// A damaged frame may have been read on into the next ones, so the search for those begins just
    /// after its start. That is given up once too much has been read twice.
    fn find_next_frame(&mut self) -> State {
        let (start, packed) = (self.frames.start(), &mut self.frames.packed);
        self.read_again += packed.position() - self.anchor;
        let goes_back = self.read_again <= 4 * packed.position() + (64 << 20);
        packed.go_to(if goes_back { self.anchor + 1 } else { packed.position().max(start + 1) });
        if !packed.find_frame(u64::MAX).unwrap_or(false) {
            return State::Ended;
        }
        self.anchor = packed.position();
        State::BetweenFrames
    }
}

impl Iterator for Unpacked {
    type Item = io::Result<Chunk>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(buffer) = self.ready.pop_front() {
                return Some(Ok(self.chunk(buffer, Checksum::Passed)));
            }
            let chunk = match std::mem::replace(&mut self.state, State::BetweenFrames) {
                State::BetweenFrames if self.take_run().is_some() => None,
                State::BetweenFrames => self.unpack(false),
                State::InFrame => self.unpack(true),
                State::Failing(error) => {
                    self.state = State::Lost;
                    return Some(Err(error));
                }
                State::Lost => {
                    self.state = self.find_next_frame();
                    None
                }
                State::Ended => {
                    self.state = State::Ended;
                    return None;
                }
            };
            if chunk.is_some() {
                return chunk.map(Ok);
            }
        }
    }
}
