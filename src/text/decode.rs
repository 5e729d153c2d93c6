//! From bytes to text.

use std::borrow::Cow;

use crate::{Error, ErrorKind, limits};

/// Decodes an input, without its byte-order mark. Refuses what is not plain text.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    limits::check_size(bytes.len() as u64)?;
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes)?.into(),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes)?.into(),
        // UTF-16 without a mark, where the text starts with ASCII.
        [1..=0x7f, 0, 1..=0x7f, 0, ..] => utf16(bytes, u16::from_le_bytes)?.into(),
        [0, 1..=0x7f, 0, 1..=0x7f, ..] => utf16(bytes, u16::from_be_bytes)?.into(),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => match str::from_utf8(rest) {
            Ok(text) => Cow::Borrowed(text),
            Err(_) if rest.iter().any(|&byte| is_binary(byte)) => return Err(binary(bytes)),
            // An old Windows code page. Only no-break spaces and titles can be outside ASCII, and
            // Latin-1 reads those well enough.
            Err(_) => rest.iter().map(|&byte| char::from(byte)).collect(),
        },
    };
    if memchr::memchr(0, text.as_bytes()).is_some() {
        return Err(binary(bytes));
    }
    markup(&text).map_or(Ok(text), Err)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Error> {
    let (units, odd_byte) = bytes.as_chunks();
    // A tool that knows only bytes may have added a final newline.
    if !matches!(odd_byte, [] | [b'\n']) {
        return Err(Error::new(
            ErrorKind::CutShort,
            "the UTF-16 text is cut short inside a character",
        ));
    }
    let characters = char::decode_utf16(units.iter().copied().map(unit));
    characters.collect::<Result<_, _>>().map_err(|_| binary(bytes))
}

fn is_binary(byte: u8) -> bool {
    byte < b'\t' || (0x0e..0x1a).contains(&byte)
}

fn binary(bytes: &[u8]) -> Error {
    let message = match bytes {
        _ if bytes.starts_with(b"\0GITCRYPT") => {
            "the file is encrypted by git-crypt; unlock it first"
        }
        [0x1f, 0x8b, ..] | [0x28, 0xb5, 0x2f, 0xfd, ..] => {
            "the file is compressed, not text; unpack it first"
        }
        [b'P', b'K', 3, 4, ..] => "the file is a zip archive or an office document, not text",
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => "the file is UTF-32; save it as UTF-8",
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
