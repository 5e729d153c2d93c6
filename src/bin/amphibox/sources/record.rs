//! One JSON record of an input: its text, its id, and any fields that are to be kept.

use std::borrow::Cow;
use std::fmt;

use amphibox::{Error, ErrorKind};
use serde::de::{self, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;

/// The longest id, as it is written.
const ID_BYTES: usize = 64 << 10;

/// A field's value, as the record has it.
pub type Kept = Option<Box<RawValue>>;

/// The fields of a record that matter. The others are checked and passed over.
pub struct InputRecord<'a> {
    id: Option<&'a RawValue>,
    pub text: Option<String>,
    /// One for each field that was asked for.
    pub kept: Vec<Kept>,
    pub is_notebook: bool,
}

pub fn bad_record(cause: impl fmt::Display) -> Error {
    let message = format!(r#"expected a record like {{"id": ..., "text": "..."}}: {cause}"#);
    Error::new(ErrorKind::BadRecord, message)
}

fn not_json(error: serde_json::Error) -> Error {
    // The message quotes what it found, which may be a string of any length.
    let cause: String = error.to_string().chars().take(200).collect();
    bad_record(format_args!("{cause} of the record"))
}

impl<'a> InputRecord<'a> {
    pub fn parse(json: &'a [u8], keep: &[String]) -> Result<Self, Error> {
        // Files that were joined may each have had a byte-order mark.
        let json = json.strip_prefix("\u{feff}".as_bytes()).unwrap_or(json);
        let mut parser = serde_json::Deserializer::from_slice(json);
        let record = de::Deserializer::deserialize_map(&mut parser, Fields { keep });
        let record = record.map_err(not_json)?;
        parser.end().map(|()| record).map_err(|error| {
            match json.windows(3).any(|it| it == b"}\r{") {
                true => bad_record("these lines end in CR alone; save the file with LF or CRLF"),
                false => not_json(error),
            }
        })
    }

    /// The id as a name: a string's characters, or any other value as it is written.
    pub fn name(&self) -> Result<Option<String>, Error> {
        match self.id.map(RawValue::get) {
            None | Some("null") => Ok(None),
            Some(id) if id.len() > ID_BYTES => {
                let message = format!("the id is longer than the limit of {} KiB", ID_BYTES >> 10);
                Err(Error::new(ErrorKind::TooLarge, message))
            }
            Some(id) if id.starts_with('"') => serde_json::from_str(id).map_err(not_json),
            Some(id) => Ok(Some(id.into())),
        }
    }
}

/// Within a JSON string these characters are escaped, so any that are not lie between tokens.
fn on_one_line(value: &RawValue) -> Kept {
    let pieces = value.get().split(['\n', '\r', '\t']);
    RawValue::from_string(pieces.map(str::trim_ascii).collect()).ok()
}

struct Fields<'k> {
    keep: &'k [String],
}

impl<'a> Visitor<'a> for Fields<'_> {
    type Value = InputRecord<'a>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<InputRecord<'a>, M::Error> {
        let kept = vec![None; self.keep.len()];
        let mut record = InputRecord { id: None, text: None, kept, is_notebook: false };
        while let Some(Key(key)) = map.next_key()? {
            record.is_notebook |= key == "nbformat";
            let place = self.keep.iter().position(|field| *field == key);
            let value: &RawValue = match (&*key, place) {
                ("id", _) if record.id.is_some() => return Err(de::Error::duplicate_field("id")),
                ("text", _) if record.text.is_some() => {
                    return Err(de::Error::duplicate_field("text"));
                }
                ("id", _) => record.id.insert(map.next_value()?),
                ("text", _) => {
                    let text = record.text.insert(map.next_value()?);
                    if let Some(place) = place {
                        record.kept[place] = serde_json::value::to_raw_value(text).ok();
                    }
                    continue;
                }
                (_, Some(_)) => map.next_value()?,
                (_, None) => {
                    map.next_value::<IgnoredAny>()?;
                    continue;
                }
            };
            if let Some(place) = place {
                record.kept[place] = on_one_line(value);
            }
        }
        Ok(record)
    }
}

/// A key, which is copied only if it has escapes.
#[derive(serde::Deserialize)]
#[serde(transparent)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);
