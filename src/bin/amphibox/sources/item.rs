//! One input on its way to a solver.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::PathBuf;

use amphibox::internal::limits;
use amphibox::{Error, ErrorKind, Solver, Source};

use super::chunks::Slice;
use super::record::{InputRecord, Kept, bad_record};

/// How much of a file that is too large is looked at, to tell whether it is a puzzle at all.
const OPENING_BYTES: usize = 64 << 10;

/// Takes one input, and says whether more are wanted.
pub type Push<'a> = &'a mut dyn FnMut(Item) -> ControlFlow<()>;

/// An input and its name. Whatever takes time waits for [`load`](Source::load), on a worker.
pub struct Item {
    pub name: String,
    pub body: Body,
    /// The bytes on disk that it stands for, to measure progress by.
    pub extent: u64,
    /// Whether it is known to be neither puzzle, though it is refused for another cause.
    pub is_other: bool,
    /// Whether it is a refusal that stands for lost inputs, which any shard may have had.
    pub is_for_every_shard: bool,
    /// Once a record is loaded, the fields that were asked for.
    pub kept: Vec<Kept>,
}

pub enum Body {
    File(PathBuf),
    Bytes(Slice),
    /// The opening of something past the limit on an input, and its refusal.
    TooLarge(Vec<u8>, Error),
    /// A JSON object with the input as its `text`.
    Record(Slice),
    Refused(Error),
}

impl Body {
    /// Reads to the end, or until it is clear that there is too much. `size` is zero if unknown.
    pub fn read(reader: impl Read, size: u64) -> io::Result<Self> {
        let most =
            if limits::check_size(size).is_ok() { limits::INPUT_BYTES } else { OPENING_BYTES };
        let mut bytes = Vec::with_capacity(size.min(most as u64) as usize + 1);
        reader.take(most as u64 + 1).read_to_end(&mut bytes)?;
        Ok(match limits::check_size(size.max(bytes.len() as u64)) {
            Ok(()) => Self::Bytes(Slice::Own(bytes)),
            Err(error) => Self::TooLarge(bytes[..bytes.len().min(OPENING_BYTES)].into(), error),
        })
    }
}

/// Whether a refusal says that the input is something else, and not a puzzle with a fault.
fn says_other(error: &Error) -> bool {
    use ErrorKind::{Binary, Empty, NotAPuzzle, WebPage};
    matches!(error.kind(), Binary | Empty | NotAPuzzle | WebPage)
}

impl Item {
    pub fn new(name: impl Into<String>, body: Body) -> Self {
        let (name, kept) = (name.into(), Vec::new());
        Self { name, body, extent: 0, is_other: false, is_for_every_shard: false, kept }
    }

    pub fn refused(name: impl Into<String>, error: impl Into<Error>) -> Self {
        Self::new(name, Body::Refused(error.into()))
    }

    pub fn unreadable(name: impl Into<String>, cause: &str) -> Self {
        Self::refused(name, Error::new(ErrorKind::Unreadable, cause))
    }

    /// Whether it is neither puzzle, given why it was refused.
    pub fn is_neither_puzzle(&self, refusal: &Error) -> bool {
        self.is_other || says_other(refusal)
    }

    /// Takes the input's bytes. A record also gives it its name, and the fields in `keep`.
    pub fn take_bytes(&mut self, keep: &[String]) -> Result<Vec<u8>, Error> {
        match std::mem::replace(&mut self.body, Body::Bytes(Slice::Own(Vec::new()))) {
            Body::Bytes(bytes) => Ok(bytes.into()),
            Body::Refused(error) => Err(error),
            Body::TooLarge(opening, error) => {
                self.is_other = Solver::new().check(opening).is_err_and(|it| says_other(&it));
                Err(error)
            }
            Body::File(path) => {
                let file = File::open(path)?;
                self.extent = file.metadata()?.len();
                self.body = Body::read(file, self.extent)?;
                self.take_bytes(keep)
            }
            Body::Record(json) => {
                let record = InputRecord::parse(&json, keep)?;
                let name = record.name();
                self.kept = record.kept;
                let Some(text) = record.text else {
                    if record.is_notebook {
                        // The parser names the cause, as for one that is found in a folder.
                        return Ok(json.into());
                    }
                    self.is_other = true;
                    return Err(bad_record("this one has no `text`"));
                };
                if let Some(name) = name? {
                    self.name = name;
                }
                Ok(text.into_bytes())
            }
        }
    }
}

impl Source for Item {
    fn load(&mut self) -> Result<Cow<'_, [u8]>, Error> {
        self.take_bytes(&[]).map(Cow::Owned)
    }

    fn held_bytes(&self) -> usize {
        let body = match &self.body {
            Body::Bytes(bytes) | Body::Record(bytes) => bytes.len(),
            Body::TooLarge(opening, _) => opening.len(),
            Body::File(_) | Body::Refused(_) => 0,
        };
        self.name.len() + body
    }
}
