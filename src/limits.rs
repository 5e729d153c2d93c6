//! The limits on one input. Anything past them is refused with [`ErrorKind::TooLarge`] or
//! [`ErrorKind::MemoryCap`].
//!
//! [`ErrorKind::TooLarge`]: crate::ErrorKind::TooLarge
//! [`ErrorKind::MemoryCap`]: crate::ErrorKind::MemoryCap

use crate::{Error, ErrorKind};

/// The most bytes in one input.
pub const INPUT_BYTES: usize = 64 << 20;

/// The most rows or columns in a warehouse. A map that is already wide may have twice the columns.
///
/// The highest score is then below 2<sup>43</sup>, so a `u64` never overflows.
pub const MAP_SIDE: usize = 4096;

/// The most rows in a burrow's rooms.
pub const BURROW_DEPTH: usize = 32;

/// The most rooms in a burrow, and so the most kinds of amphipod.
pub const BURROW_ROOMS: usize = 6;

/// The most cells in a burrow's hallway.
pub const BURROW_HALLWAY: usize = 15;

/// The default cap on the memory of one burrow search, in bytes.
pub const SEARCH_MEMORY: usize = 512 << 20;

/// Refuses an input of this many bytes if it is past [`INPUT_BYTES`], so that it need not be read.
///
/// # Errors
///
/// [`ErrorKind::TooLarge`].
pub fn check_size(bytes: u64) -> Result<(), Error> {
    if bytes <= INPUT_BYTES as u64 {
        return Ok(());
    }
    let message = format!("the input is larger than the limit of {} MiB", INPUT_BYTES >> 20);
    Err(Error::new(ErrorKind::TooLarge, message))
}
