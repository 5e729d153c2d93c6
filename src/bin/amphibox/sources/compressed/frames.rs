//! Unpacking gzip and zstd frames one after another: any number, with any zeros between.
//!
//! `cat` joins frames, and `bsdtar` pads what it writes to a pipe with zeros, as for a tape.

use std::cell::Cell;
use std::io::{self, ErrorKind};

use flate2::{Decompress, FlushDecompress, Status};
use zstd::stream::raw::{self, InBuffer, Operation, OutBuffer};

use super::packed::Packed;

/// The largest zstd window is 2 to the power of this, in bytes. It is that of `zstd` itself.
const WINDOW_LOG: u32 = 27;

thread_local! {
    /// The decoder of the last zstd frame, whose window is costly to make again.
    static SPARE: Cell<Option<raw::Decoder<'static>>> = const { Cell::new(None) };
}

/// Why [`Frames::unpack`] stopped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    /// There is no room for more.
    Full,
    /// A frame has ended, and has passed its checksum if it has one.
    FrameEnd,
    /// There are no more frames.
    End,
}

pub struct Frames {
    pub packed: Packed,
    /// `None` between frames.
    decoder: Option<Decoder>,
    /// Where the latest frame began.
    start: u64,
}

impl Frames {
    pub fn new(packed: Packed) -> Self {
        Self { start: packed.position(), packed, decoder: None }
    }

    pub fn start(&self) -> u64 {
        self.start
    }

    /// Unpacks into the spare capacity of `bytes`, up to the end of a frame. A frame that fails is
    /// given up, and the next call expects another.
    pub fn unpack(&mut self, bytes: &mut Vec<u8>) -> io::Result<Stop> {
        let Some(mut decoder) =
            self.decoder.take().map_or_else(|| self.begin(), |it| Ok(Some(it)))?
        else {
            return Ok(Stop::End);
        };
        while bytes.len() < bytes.capacity() {
            let before = bytes.len();
            let (used, has_ended) = decoder.run(self.packed.at_hand(), bytes)?;
            self.packed.consume(used);
            if has_ended {
                if let Decoder::Zstd(decoder) = decoder {
                    SPARE.set(Some(decoder));
                }
                return Ok(Stop::FrameEnd);
            }
            if used == 0 && bytes.len() == before && !self.packed.read_more()? {
                let message = format!("the {} data is cut short", decoder.format());
                return Err(io::Error::new(ErrorKind::UnexpectedEof, message));
            }
        }
        self.decoder = Some(decoder);
        Ok(Stop::Full)
    }

    /// Skips any zeros, and tells the frame by its first byte. Its decoder checks the others.
    fn begin(&mut self) -> io::Result<Option<Decoder>> {
        loop {
            let zeros = self.packed.at_hand().iter().take_while(|&&byte| byte == 0).count();
            self.packed.consume(zeros);
            let decoder = match self.packed.at_hand().first().copied() {
                None if self.packed.read_more()? => continue,
                None => return Ok(None),
                Some(0x1f) => Decoder::Gzip(Decompress::new_gzip(15)),
                Some(0x28 | 0x50..=0x5f) => Decoder::zstd()?,
                Some(_) => {
                    let message = "bytes that are not compressed follow the compressed";
                    self.start = self.packed.position();
                    return Err(io::Error::other(message));
                }
            };
            self.start = self.packed.position();
            return Ok(Some(decoder));
        }
    }
}

enum Decoder {
    Gzip(Decompress),
    Zstd(raw::Decoder<'static>),
}

impl Decoder {
    fn zstd() -> io::Result<Self> {
        let mut decoder = SPARE.take().map_or_else(raw::Decoder::new, Ok)?;
        decoder.set_parameter(raw::DParameter::WindowLogMax(WINDOW_LOG))?;
        Ok(Self::Zstd(decoder))
    }

    fn format(&self) -> &'static str {
        match self {
            Self::Gzip(_) => "gzip",
            Self::Zstd(_) => "zstd",
        }
    }

    /// Says how many packed bytes it used, and whether the frame has ended.
    fn run(&mut self, packed: &[u8], bytes: &mut Vec<u8>) -> io::Result<(usize, bool)> {
        let ran = match self {
            Self::Gzip(decoder) => {
                let before = decoder.total_in();
                let status = decoder.decompress_vec(packed, bytes, FlushDecompress::None);
                let used = (decoder.total_in() - before) as usize;
                status.map(|status| (used, status == Status::StreamEnd)).map_err(io::Error::from)
            }
            Self::Zstd(decoder) => {
                let (mut packed, length) = (InBuffer::around(packed), bytes.len());
                let wanted = decoder.run(&mut packed, &mut OutBuffer::around_pos(bytes, length));
                wanted.map(|wanted| (packed.pos(), wanted == 0))
            }
        };
        ran.map_err(|cause| {
            // The crate gives zstd's message, but not its code.
            if cause.to_string().contains("too much memory") {
                return io::Error::other(format!(
                    "its zstd window is larger than the limit of {} MiB; \
                     use `zstd -dc --long=31 FILE | amphibox solve -`",
                    1 << (WINDOW_LOG - 20)
                ));
            }
            let message = format!("the {} data is damaged ({cause})", self.format());
            io::Error::new(ErrorKind::InvalidData, message)
        })
    }
}
