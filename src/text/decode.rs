//! From bytes to text.

use std::borrow::Cow;
use std::io::{BufRead, BufReader, Read};

use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::lines::Lines;
use crate::{Error, ErrorKind, limits};

/// Reads UTF-16 as UTF-8 if it has a byte-order mark, and drops any mark. Other bytes pass as they
/// are. The first read gives at most three bytes.
pub fn decoded<'a>(reader: impl Read + 'a) -> impl BufRead + 'a {
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader);
    BufReader::with_capacity(128 << 10, text)
}

/// Decodes an input by its byte-order mark, or as UTF-8. A byte that fits no character becomes
/// U+FFFD, which no puzzle has but a title may. Refuses what is not plain text.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    limits::check_size(bytes.len() as u64)?;
    let (text, _, is_damaged) = UTF_8.decode(bytes);
    if text.contains('\0') || (is_damaged && text.bytes().any(is_binary)) {
        return Err(binary(bytes));
    }
    markup(&text).map_or(Ok(text), Err)
}

/// Adds the cause to a refusal of a line that could not be decoded.
pub(crate) fn blame_encoding(text: &str, error: Error) -> Error {
    let line = Lines::new(text).find(|line| Some(line.number) == error.line());
    match line.is_some_and(|line| line.text.contains(char::REPLACEMENT_CHARACTER)) {
        true => {
            error.with_hint("this line is not valid UTF-8 or UTF-16, so save the file as UTF-8")
        }
        false => error,
    }
}

fn is_binary(byte: u8) -> bool {
    byte < b'\t' || (0x0e..0x1a).contains(&byte)
}

pub(super) fn is_compressed(start: &[u8]) -> bool {
    matches!(start, [0x1f, 0x8b, ..] | [0x28, 0xb5, 0x2f, 0xfd, ..])
}

pub(super) fn binary(bytes: &[u8]) -> Error {
    let message = match bytes {
        _ if bytes.starts_with(b"\0GITCRYPT") => {
            "the file is encrypted by git-crypt; unlock it first"
        }
        _ if is_compressed(bytes) => "the file is compressed, not text; unpack it first",
        [b'P', b'K', 3, 4, ..] => "the file is a zip archive or an office document, not text",
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => "the file is UTF-32; save it as UTF-8",
        [1..=0x7f, 0, 1..=0x7f, 0, ..] | [0, 1..=0x7f, 0, 1..=0x7f, ..] => {
            "the file is UTF-16 with no byte-order mark; save it as UTF-8"
        }
        _ => "the file is binary, not text",
    };
    Error::new(ErrorKind::Binary, message)
}

/// Whether the start of a text has any of some lower-case phrases, in any case.
fn opening_mentions(text: &str, phrases: &[&str]) -> bool {
    let opening = &text.as_bytes()[..text.len().min(1024)];
    phrases.iter().any(|phrase| {
        opening.windows(phrase.len()).any(|window| window.eq_ignore_ascii_case(phrase.as_bytes()))
    })
}

/// Refuses a document in a markup language. It may well hold a map, but not as an input.
fn markup(text: &str) -> Option<Error> {
    let text = text.trim_start();
    if text.starts_with("{\\rtf") {
        let message = "the file is rich text (RTF); save it as plain text";
        return Some(Error::new(ErrorKind::NotAPuzzle, message));
    }
    let page = text.starts_with('<')
        && opening_mentions(text, &["<!doctype html", "<html", "<head", "<body", "<pre"]);
    page.then(|| {
        Error::new(
            ErrorKind::WebPage,
            "this is a web page, not an input; save the input itself as text",
        )
    })
}

/// Recognises what a server sends in place of an input.
pub(crate) fn server_reply(text: &str) -> Option<Error> {
    // A longer text merely speaks of such things.
    if text.len() > 1024 || text.trim().lines().count() > 3 {
        return None;
    }
    let message = if opening_mentions(text, &["log in", "login"]) {
        "this is a \"please log in\" reply, not an input; download it again with a valid session cookie"
    } else if opening_mentions(
        text,
        &["404 not found", "server error", "request this endpoint", "<html"],
    ) {
        "this is a web server's reply, not an input; download it again"
    } else {
        return None;
    };
    Some(Error::new(ErrorKind::WebPage, message))
}
