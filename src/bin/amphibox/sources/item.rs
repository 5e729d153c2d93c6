//! One input on its way to a solver.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

use serde::Deserialize;

use crate::output::text;
use amphibox::limits::check_size;
use amphibox::{Error, ErrorKind, Source, limits};

/// An input and its name. Whatever takes time waits for [`load`](Source::load), on a worker.
pub struct Item {
    pub name: String,
    pub body: Body,
    /// The bytes on disk that it stands for, to measure progress by.
    pub extent: u64,
}

pub enum Body {
    File(PathBuf),
    Bytes(Vec<u8>),
    /// A line of JSON Lines.
    Record(Vec<u8>),
    Refused(Error),
}

#[derive(Deserialize)]
struct Record {
    id: Option<serde_json::Value>,
    text: String,
}

impl Item {
    pub fn new(name: impl Into<String>, body: Body) -> Self {
        Self { name: name.into(), body, extent: 0 }
    }

    pub fn refused(name: impl Into<String>, error: impl Into<Error>) -> Self {
        Self::new(name, Body::Refused(error.into()))
    }

    pub fn unreadable(name: impl Into<String>, cause: &str) -> Self {
        Self::refused(name, Error::new(ErrorKind::Unreadable, cause))
    }
}

/// Reads to the end, or to just past the limit on an input.
pub fn read_limited(reader: impl Read, expected: u64) -> Result<Vec<u8>, Error> {
    check_size(expected)?;
    let mut bytes = Vec::with_capacity(expected as usize + 1);
    reader.take(limits::INPUT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64)?;
    Ok(bytes)
}

impl Source for Item {
    fn load(&mut self) -> Result<Cow<'_, [u8]>, Error> {
        let bytes = match std::mem::replace(&mut self.body, Body::Bytes(Vec::new())) {
            Body::Bytes(bytes) => bytes,
            Body::Refused(error) => return Err(error),
            Body::File(path) => {
                let file = File::open(path)?;
                self.extent = file.metadata()?.len();
                read_limited(file, self.extent)?
            }
            Body::Record(line) => {
                let record: Record = serde_json::from_slice(&line).map_err(|error| {
                    let message = format!(r#"expected a record like {{"id": ..., "text": "..."}}: {error} of the record"#);
                    Error::new(ErrorKind::BadRecord, message)
                })?;
                match record.id {
                    Some(serde_json::Value::String(id)) => self.name = id,
                    Some(id) => self.name = text::json(&id),
                    None => {}
                }
                record.text.into_bytes()
            }
        };
        Ok(bytes.into())
    }

    fn held_bytes(&self) -> usize {
        match &self.body {
            Body::Bytes(bytes) | Body::Record(bytes) => bytes.len(),
            Body::File(_) | Body::Refused(_) => 0,
        }
    }
}
