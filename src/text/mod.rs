//! From the bytes of a file, as people really save it, to trimmed lines. It reads no puzzle.

mod decode;
mod lines;
mod notes;

pub(crate) use self::decode::{decode, server_reply};
pub(crate) use self::lines::{Line, Lines, quote};
pub(crate) use self::notes::trailing;
