//! Writing results, so that they are whole however the program ends.

mod file;
mod identity;
mod interrupt;
mod outputs;
pub mod progress;
mod stdout;
pub mod table;
pub mod text;

pub use self::file::{naming, save, save_with};
pub use self::identity::Identity;
pub use self::interrupt::{catch_interrupts, on_interrupt};
pub use self::outputs::Outputs;
pub use self::stdout::{note, print, print_json};
