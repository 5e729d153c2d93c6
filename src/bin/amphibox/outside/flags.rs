//! The flags that say how a solver is run, for `check`, `compare` and `profile`.

use std::path::PathBuf;
use std::time::Duration;

use regex_lite::Regex;

use crate::options;

/// Whatever these leave open is learned from a few runs. They need an argument group `outside`.
#[derive(clap::Args)]
pub struct SolverFlags {
    /// The file that the solver reads, from its working folder or from beside its source
    #[arg(long = "input-file", value_name = "PATH", requires = "outside")]
    pub input_files: Vec<PathBuf>,

    /// The solver's working folder
    #[arg(long, value_name = "DIR", requires = "outside")]
    pub folder: Option<PathBuf>,

    /// A regular expression whose groups, over all its matches, are a solver's answers in order.
    /// A group named part1 or part2 is that part's answer, at its last match
    #[arg(long = "pattern", value_name = "REGEX", requires = "outside")]
    pub patterns: Vec<Regex>,

    /// Give the solver its inputs with CRLF line ends
    #[arg(long, requires = "outside")]
    pub crlf: bool,

    /// Give the solver its inputs without the final newline
    #[arg(long, requires = "outside")]
    pub trim: bool,

    /// The solver does part 2 of the burrow alone, and expects the two extra rows in its input
    #[arg(long, requires = "outside")]
    pub unfolded: bool,

    /// The most time for a solver on one input [default: 120 at first, then 20 times its slowest
    /// run, from 10 to 300]
    #[arg(long, value_name = "SECONDS", value_parser = options::seconds)]
    pub timeout: Option<Duration>,

    /// Let the solver reach the network. One that submits its answers will submit made-up ones
    #[arg(long, requires = "outside")]
    pub allow_network: bool,

    /// Let the solver write in this real folder too
    #[arg(long, value_name = "DIR", requires = "outside")]
    pub allow_write: Vec<PathBuf>,

    /// Run the solver with all your rights. It still runs in a copy of its folder
    #[arg(long)]
    pub unconfined: bool,
}

/// How the help of each command that runs a solver begins its last part.
pub const CONFINED: &str = "\
A solver runs in a temporary copy of its folder, and can neither change your files nor reach the network.";
