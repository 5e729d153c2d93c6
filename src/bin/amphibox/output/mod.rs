//! Writing results, so that they are whole however the program ends.

pub mod progress;
pub mod table;
pub mod text;

use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, Once, OnceLock, PoisonError};
use std::time::Duration;
use std::{fs, process, thread};

/// Held during each write to standard output.
static WRITING: Mutex<()> = Mutex::new(());

static CLEAN_UP: OnceLock<fn()> = OnceLock::new();

/// From now on, Ctrl-C lets the current write finish before it ends the program.
pub fn catch_interrupts() {
    static ONCE: Once = Once::new();
    // If no handler can be set, Ctrl-C just ends the program at once.
    ONCE.call_once(|| drop(ctrlc::set_handler(interrupted)));
}

/// Has Ctrl-C call a function first.
pub fn on_interrupt(clean_up: fn()) {
    CLEAN_UP.get_or_init(|| clean_up);
    catch_interrupts();
}

fn interrupted() {
    const STATUS: i32 = 130;
    if let Some(clean_up) = CLEAN_UP.get() {
        clean_up();
    }
    // A reader that has stopped reading would hold the write up for ever.
    thread::spawn(|| {
        thread::sleep(Duration::from_secs(1));
        process::exit(STATUS);
    });
    let _writing = WRITING.lock();
    process::exit(STATUS);
}

/// Writes whole lines to standard output.
pub fn print(lines: impl AsRef<[u8]>) -> io::Result<()> {
    /// A pipe takes this much whole or not at all, even from a program that is killed.
    const ATOMIC: usize = 4096;
    let mut rest = lines.as_ref();
    while !rest.is_empty() {
        let (head, tail) = rest.split_at(rest.len().min(ATOMIC));
        let last = memchr::memrchr(b'\n', head)
            .or_else(|| Some(head.len() + memchr::memchr(b'\n', tail)?));
        let piece;
        (piece, rest) = rest.split_at(last.map_or(rest.len(), |last| last + 1));

        let _writing = WRITING.lock().unwrap_or_else(PoisonError::into_inner);
        let mut stdout = io::stdout().lock();
        stdout.write_all(piece)?;
        stdout.flush()?;
    }
    Ok(())
}

/// Writes a value as one line of JSON to standard output.
pub fn print_json(value: &impl serde::Serialize) -> io::Result<()> {
    print(text::json(value) + "\n")
}

/// Writes a line to standard error. If that is closed there is nobody to tell.
pub fn note(line: &str) {
    drop(io::stderr().write_all(format!("{line}\n").as_bytes()));
}

/// Adds the path to an error about it.
pub fn naming(path: &Path) -> impl FnOnce(io::Error) -> io::Error {
    move |error| io::Error::other(format!("{}: {error}", text::path(path)))
}

/// Writes a file.
pub fn save(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    fs::write(path, contents).map_err(naming(path))
}
