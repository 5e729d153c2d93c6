//! The searches that are written to be read. Each takes a burrow of any shape, and none shares
//! logic with the tuned search.
//!
//! | Search | What it adds |
//! |---|---|
//! | [`naive`] | Dijkstra's algorithm on whole positions in a hash map |
//! | [`flat`] | the same on positions [`packed`] in a `u64`, in a flat [`table`] |
//! | [`astar`] | a bound on the energy still to spend, and going home is forced |
//!
//! [`dfs`] stands beside that ladder, as the other way in which people commonly solve the puzzle.

pub(crate) mod astar;
pub(crate) mod dfs;
pub(crate) mod flat;
pub(crate) mod naive;
mod packed;
pub(crate) mod route;
mod table;
#[cfg(test)]
mod tests;

use std::hint::black_box;

use super::Burrow;
use crate::{Error, ErrorKind};

/// Refuses a search that needs more bytes than its cap.
fn check_memory(bytes: usize, cap: usize) -> Result<(), Error> {
    if bytes <= cap {
        return Ok(());
    }
    let message = format!(
        "the search would pass its memory cap of {} MiB; raise the cap with `--search-memory`",
        cap as f64 / f64::from(1 << 20)
    );
    Err(Error::new(ErrorKind::MemoryCap, message))
}

/// Has the allocator tidy up after a search that freed a block for each position.
///
/// glibc puts that off until the next large request, so a twentieth of a baseline's time would be
/// counted against whichever engine ran next.
pub(crate) fn tidy_up_after(start: &Burrow) {
    if start.rows.spilled() {
        drop(black_box(Vec::<u8>::with_capacity(1 << 12)));
    }
}
