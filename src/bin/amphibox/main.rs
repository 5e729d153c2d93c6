//! The `amphibox` program: arguments, files, processes and printing, over the library's public API.

#![deny(unsafe_code)]

mod commands;
mod options;
mod output;
mod outside;
#[cfg(unix)]
mod own_source;
mod selection;
mod shape;
mod sources;
mod status;

use std::io;
use std::process::ExitCode;

use amphibox::text;

use self::status::{Exit, Failure};

fn main() -> ExitCode {
    output::survive_file_size_limit();
    let (status, message) = match commands::run() {
        Ok(Exit::Good) => return ExitCode::SUCCESS,
        Ok(Exit::Faults) => return ExitCode::from(1),
        Ok(Exit::Undecided) => return ExitCode::from(4),
        // The reader has all that it wants, as `head` does.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(Failure::Input(message)) => (1, message),
        Err(Failure::Usage(message)) => (2, message),
        Err(Failure::Output(error)) => (3, format!("cannot write: {error}")),
    };
    output::note(&format!(
        "{} {}",
        console::style("error:").for_stderr().red().bold(),
        text::printable(&message)
    ));
    ExitCode::from(status)
}
