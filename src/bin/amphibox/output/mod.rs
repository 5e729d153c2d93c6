//! Writing results, so that they are whole however the program ends.

pub mod escape;
mod file;
mod identity;
mod interrupt;
pub mod names;
mod outputs;
pub mod progress;
mod stdout;
pub mod table;

pub use self::file::{naming, save, save_with};
pub use self::identity::Identity;
pub use self::interrupt::{
    catch_interrupts, on_interrupt, set_last_words, survive_file_size_limit,
};
pub use self::outputs::Outputs;
pub use self::stdout::{note, print, print_json, unless_closed};
