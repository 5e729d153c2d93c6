//! Unpacking the frames of one file on many threads.
//!
//! Where a frame begins is known only once the one before it is unpacked, so the helpers guess. Each
//! takes a stretch of the file, looks for the first bytes in it that could begin a frame, and unpacks
//! from there until it has left the stretch.
//!
//! ```text
//! frames      |----|-----|----|---|-----|----|-----|
//! stretches        [         )[         )[         )
//! runs             |----------|---------|----------|
//! ```
//!
//! The reader takes a run only if it begins just where the reader stands. Otherwise it unpacks the
//! next frame itself. So a wrong guess costs time but never an input, and only the reader has to
//! deal with damage.

use std::collections::VecDeque;
use std::fs::File;
use std::mem;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock, mpsc};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::frames::{Frames, Stop};
use super::packed::{Origin, Packed};
use crate::sources::chunks::Buffer;

/// The bytes that a run should unpack to, if its frames are small.
const RUN_BYTES: u64 = 1 << 20;

/// The largest frame that a helper unpacks. `pzstd -19` writes them this large.
const FRAME_BYTES: u64 = 32 << 20;

/// The threads that unpack ahead, for all the files of a batch.
pub struct Helpers {
    threads: usize,
    /// Started when the first file turns out to have several frames.
    pool: OnceLock<Option<ThreadPool>>,
    open_files: AtomicUsize,
}

impl Helpers {
    pub fn new(threads: NonZeroUsize) -> Arc<Self> {
        Arc::new(Self { threads: threads.get(), pool: OnceLock::new(), open_files: 0.into() })
    }

    /// The stretches that one file may have under way. With a file for each thread it needs none.
    fn share(&self) -> usize {
        let open = self.open_files.load(Relaxed).max(1);
        if open < self.threads { 2 * self.threads / open } else { 0 }
    }
}

/// Consecutive frames that have all passed.
#[derive(Default)]
pub struct Run {
    pub place: Range<u64>,
    pub chunks: VecDeque<Buffer>,
    pub tally: Tally,
}

/// Some frames with data, and the bytes that they unpacked to.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub frames: u64,
    pub bytes: u64,
}

struct Stretch {
    end: u64,
    coming: mpsc::Receiver<Run>,
    came: Option<Run>,
}

/// The stretches of one file that are under way.
pub struct Ahead {
    helpers: Arc<Helpers>,
    file: Arc<File>,
    size: u64,
    stretches: VecDeque<Stretch>,
}

impl Ahead {
    pub fn new(helpers: &Arc<Helpers>, file: &Arc<File>, size: u64) -> Self {
        helpers.open_files.fetch_add(1, Relaxed);
        Self { helpers: helpers.clone(), file: file.clone(), size, stretches: VecDeque::new() }
    }

    /// The run that begins at a position, if there is one. `before` is what the file had up to it.
    pub fn run_at(&mut self, position: u64, before: Tally) -> Option<Run> {
        while self.stretches.pop_front_if(|stretch| stretch.end <= position).is_some() {}
        self.hand_out(position, before);
        let Stretch { coming, came, .. } = self.stretches.front_mut()?;
        came.get_or_insert_with(|| coming.recv().unwrap_or_default());
        came.take_if(|run| run.place.start == position && !run.place.is_empty())
    }

    /// Makes each stretch long enough for a run, or for a frame, going by the frames so far.
    fn hand_out(&mut self, position: u64, before: Tally) {
        if before.frames == 0 || before.bytes / before.frames > FRAME_BYTES {
            return;
        }
        // The first frames may be unlike the rest, so the stretches grow by degrees.
        let frames = (RUN_BYTES * before.frames).div_ceil(before.bytes).min(4 * before.frames);
        let length = position.div_ceil(before.frames) * frames;
        let mut start = self.stretches.back().map_or(position, |last| last.end);
        while self.stretches.len() < self.helpers.share() && start < self.size {
            let build = || ThreadPoolBuilder::new().num_threads(self.helpers.threads).build().ok();
            let Some(pool) = self.helpers.pool.get_or_init(build) else { return };
            let (file, end, (sender, coming)) =
                (self.file.clone(), start + length, mpsc::channel());
            pool.spawn_fifo(move || drop(sender.send(guess(&file, start..end))));
            self.stretches.push_back(Stretch { end, coming, came: None });
            start = end;
        }
    }
}

impl Drop for Ahead {
    fn drop(&mut self) {
        self.helpers.open_files.fetch_sub(1, Relaxed);
    }
}

/// The run from the first frame in a stretch that passes.
fn guess(file: &Arc<File>, mut stretch: Range<u64>) -> Run {
    // About one in 16 MB of any data looks like the start of a frame.
    for _ in 0..8 {
        let mut packed = Packed::new(Origin::File(Arc::clone(file)));
        packed.go_to(stretch.start);
        if !packed.find_frame(stretch.end).unwrap_or(false) {
            break;
        }
        let run = unpack(packed, stretch.end);
        if !run.place.is_empty() {
            return run;
        }
        stretch.start = run.place.start + 1;
    }
    Run::default()
}

/// Unpacks the frames that begin before `end`, up to the first that fails or is too large.
fn unpack(packed: Packed, end: u64) -> Run {
    let mut run = Run { place: packed.position()..packed.position(), ..Run::default() };
    let (mut frames, mut last, mut bytes) = (Frames::new(packed), Buffer::whole(), 0);
    while run.place.end < end && bytes <= FRAME_BYTES + RUN_BYTES {
        let before = last.bytes.len();
        let stop = frames.unpack(&mut last.bytes);
        bytes += (last.bytes.len() - before) as u64;
        match stop {
            Ok(Stop::Full) => {
                last.find_line_ends();
                run.chunks.push_back(mem::replace(&mut last, Buffer::whole()));
            }
            Ok(Stop::FrameEnd) if bytes > run.tally.bytes => {
                run.place.end = frames.packed.position();
                run.tally = Tally { frames: run.tally.frames + 1, bytes };
            }
            Ok(Stop::FrameEnd) if frames.packed.position() < end => {}
            Ok(Stop::FrameEnd | Stop::End) | Err(_) => break,
        }
    }
    last.find_line_ends();
    run.chunks.push_back(last);
    // What came after the last whole frame is left for the reader.
    let mut passed = run.tally.bytes as usize;
    run.chunks.retain_mut(|chunk| {
        chunk.truncate(passed);
        passed -= chunk.bytes.len();
        !chunk.bytes.is_empty()
    });
    run
}
