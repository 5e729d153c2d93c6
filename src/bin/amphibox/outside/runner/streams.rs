//! Reading what a solver prints, in bounded memory.

use std::io::{BufRead, BufReader, Read};

/// The most output to keep from one run.
const OUTPUT_BYTES: usize = 1 << 20;

/// How much of the end of standard error is kept. Debug output there is no fault, however long.
const KEPT_ERRORS: usize = 256 << 10;

/// Every line of a worker that is meant for us starts so. Any other is the solver's own business.
const PREFIX: &[u8] = b"amphibox ";

/// Whether a line is part of a drawn board. Many solvers print one after every move.
fn is_drawing(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    let line = line.strip_prefix(b"Move").unwrap_or(line);
    line.iter().all(|byte| b"#.O@[]<>^v: ABCDEF".contains(byte)) && !matches!(line, b"A:" | b"B:")
}

/// All but the drawn boards, or `None` as soon as that is too much.
pub fn output(stream: impl Read) -> Option<String> {
    let (mut stream, mut kept) = (BufReader::new(stream), Vec::new());
    while kept.len() <= OUTPUT_BYTES {
        let start = kept.len();
        match stream.by_ref().take(OUTPUT_BYTES as u64).read_until(b'\n', &mut kept) {
            Ok(1..) if is_drawing(&kept[start..]) => kept.truncate(start),
            Ok(1..) => {}
            _ => return Some(String::from_utf8_lossy(&kept).into()),
        }
    }
    None
}

/// Hands on each line of a worker that is meant for us, without its prefix.
pub fn replies(stream: impl Read, reply: impl Fn(String)) {
    let (mut stream, mut line) = (BufReader::new(stream), Vec::new());
    while stream.by_ref().take(64 << 10).read_until(b'\n', &mut line).is_ok_and(|read| read > 0) {
        if let Some(words) = line.strip_prefix(PREFIX) {
            reply(String::from_utf8_lossy(words).trim().into());
        }
        line.clear();
    }
}

pub fn errors(mut stream: impl Read) -> String {
    let mut bytes = Vec::new();
    while stream.by_ref().take(KEPT_ERRORS as u64).read_to_end(&mut bytes).is_ok_and(|it| it > 0) {
        bytes.drain(..bytes.len().saturating_sub(KEPT_ERRORS));
    }
    String::from_utf8_lossy(&bytes).into()
}
