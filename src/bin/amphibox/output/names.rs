//! The names of files and inputs, as text.

use std::fmt::Write;
use std::path::Path;

/// A name as text. Bytes that are not UTF-8 become `\xNN`, so different names stay different.
pub fn bytes(bytes: &[u8]) -> String {
    let mut name = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        name += chunk.valid();
        for byte in chunk.invalid() {
            let _ = write!(name, "\\x{byte:02x}");
        }
    }
    name
}

pub fn path(path: &Path) -> String {
    bytes(path.as_os_str().as_encoded_bytes())
}

/// Whether a name has one of some endings, in upper or lower case.
pub fn has_ending(path: &Path, endings: &[&str]) -> bool {
    let name = path.as_os_str().as_encoded_bytes();
    endings.iter().any(|ending| {
        name[name.len().saturating_sub(ending.len())..].eq_ignore_ascii_case(ending.as_bytes())
    })
}

/// A refused input and the cause, safe to print.
pub fn refusal(name: &str, error: &amphibox::Error) -> String {
    amphibox::text::printable(&format!("{name}: {error}")).into_owned()
}
