//! The command line. It is public only so that `main.rs` can call it, and is not part of the API.

mod batch;
mod census;
mod compare;
mod engines;
mod explain;
mod generate;
mod options;
mod output;
mod profile;
mod progress;
mod solve;
mod sources;
mod table;
mod text;

use std::io;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

pub use self::profile::CountingAllocator;

#[derive(Parser)]
#[command(name = "amphibox", version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
    Generate(generate::Args),
    Explain(explain::Args),
    Compare(Box<compare::Args>),
    Profile(Box<profile::Args>),
    Census(census::Args),
    /// List the engines, which of them this processor runs, and which `auto` picks
    #[command(after_help = "Example:\n  amphibox engines")]
    Engines,
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  amphibox completions bash > amphibox.bash && source amphibox.bash"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}

// `Cli` with only its first command.
#[derive(Parser)]
#[command(name = "amphibox")]
enum SolveAlone {
    Solve(solve::Args),
}

impl Command {
    /// Describing every command to clap takes longer than solving an input, so `solve` skips that.
    fn from_arguments() -> Self {
        if std::env::args_os().nth(1).is_some_and(|word| word == "solve") {
            let SolveAlone::Solve(args) = SolveAlone::parse();
            return Self::Solve(args);
        }
        Cli::parse().command
    }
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

fn completions(shell: clap_complete::Shell) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "amphibox", &mut script);
    output::print(script)?;
    Ok(Verdict::Good)
}

/// Runs the program.
pub fn main() -> ExitCode {
    let outcome = match Command::from_arguments() {
        Command::Solve(args) => solve::run(args),
        Command::Generate(args) => generate::run(&args),
        Command::Explain(args) => explain::run(&args),
        Command::Compare(args) => compare::run(&args),
        Command::Profile(args) => profile::run(&args),
        Command::Census(args) => census::run(&args),
        Command::Engines => engines::run(),
        Command::Completions { shell } => completions(shell),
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
