//! Text in and out: reading files as people really save them, and wording what is printed.
//!
//! ```
//! use amphibox::text::{duration, plural, printable, quote, rate};
//!
//! assert_eq!(plural(1_020_003, "move"), "1,020,003 moves");
//! assert_eq!([12345.6, 12.345, 1.2345, 0.00123].map(rate), ["12,346", "12.3", "1.23", "0.0012"]);
//! assert_eq!([2.5, 0.0123, 4e-8].map(duration), ["2.50 s", "12.3 ms", "40.0 ns"]);
//! assert_eq!(printable("a\u{1b}[2J\u{9b}\n\u{ffff}"), r"a\u{1b}[2J\u{9b}\n\u{ffff}");
//! assert_eq!(quote("#.\u{200b}#"), r"`#.\u{200b}#`");
//! ```

mod decode;
mod excerpt;
mod lines;
mod notes;
mod stream;
mod words;

pub use self::decode::decoded;
pub(crate) use self::decode::{blame_encoding, decode, server_reply};
#[doc(hidden)]
pub use self::excerpt::excerpt;
pub(crate) use self::lines::{Line, Lines};
pub(crate) use self::notes::trailing;
pub(crate) use self::stream::LineReader;
pub(crate) use self::words::side_by_side;
#[doc(hidden)]
pub use self::words::whole_number;
pub use self::words::{count, duration, plural, printable, quote, quote_up_to, rate};
