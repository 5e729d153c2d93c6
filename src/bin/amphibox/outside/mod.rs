//! Somebody's own solver, run in a process of its own.

mod built;
mod cause;
mod confinement;
mod contender;
mod copy;
mod death;
mod denial;
mod disk;
pub mod entry;
pub mod flags;
pub mod hook_up;
pub mod hooked;
pub mod instructions;
mod language;
mod launcher;
mod listing;
pub mod memory;
pub mod runner;
#[cfg(unix)]
mod sampling;
pub mod setup;
mod solver;
pub mod watch;
pub mod words;
mod worker;

pub use self::solver::Outside;
