//! The command line. It is public only so that `main.rs` can call it, and is not part of the API.

mod census;
mod options;
mod output;
mod progress;
mod table;
mod text;

use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(name = "amphibox", version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Census(census::Args),
}

/// How a command that ran to its end came out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Good,
    /// An input was refused, or answers differed.
    Faults,
}

impl Verdict {
    fn of(faults: usize) -> Self {
        if faults == 0 { Self::Good } else { Self::Faults }
    }
}

/// Why a command stopped early.
enum Failure {
    /// The call was wrong.
    Usage(String),
    /// What the command had to read was refused.
    Input(String),
    /// A result could not be written.
    Output(io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

type Outcome = Result<Verdict, Failure>;

/// Runs the program.
pub fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Census(args) => census::run(&args),
    };
    let (status, message) = match outcome {
        Ok(Verdict::Good) => return ExitCode::SUCCESS,
        Ok(Verdict::Faults) => return ExitCode::from(1),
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
