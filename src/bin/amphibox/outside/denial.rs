//! Telling from what a solver printed that its confinement denied it something.
//!
//! The kernel tells only the solver, so a denial that the solver keeps to itself is not known.

use std::fmt;

use super::cause::clipped;
use super::confinement::Confinement;
use super::runner::{Ended, Status};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Denied {
    /// A package manager lacks something that it would have to fetch.
    Download,
    Connection,
    Write,
    /// It is built for another kind of processor, whose system calls the filter does not know.
    #[cfg(target_os = "linux")]
    SystemCalls,
}

/// How each is worded, the most telling first.
const WORDINGS: [(Denied, &[&str]); 3] = [
    (
        Denied::Download,
        &[
            // Cargo, uv, Go, npm and Maven.
            "using offline mode",
            "--offline was specified",
            "network was disabled",
            "connectivity is disabled",
            "GOPROXY=off",
            "ENOTCACHED",
            "Could not transfer artifact",
        ],
    ),
    (
        Denied::Connection,
        &[
            "etwork is unreachable",
            "NetworkUnreachable",
            "ENETUNREACH",
            "in name resolution",
            "EAI_AGAIN",
            "UnknownHostException",
            "UnresolvedAddressException",
            "not resolve host",
            "unable to resolve host",
            "nodename nor servname",
            "t connect to server",
            // Docker's client, at its daemon's socket.
            "denied while trying to connect",
        ],
    ),
    (
        Denied::Write,
        &[
            "ermission denied",
            "PermissionDenied",
            "EACCES",
            "AccessDenied",
            "peration not permitted",
        ],
    ),
];

/// The status of a shell that was given a file which is no program. It too says "Permission denied".
const NOT_A_PROGRAM: Status = Status::Code(126);

#[derive(Clone, PartialEq, Eq)]
pub struct Denial {
    pub denied: Denied,
    /// The line that shows it, in quotes.
    line: String,
}

impl Denial {
    pub fn in_text(text: &str, confinement: &Confinement) -> Option<Self> {
        let is_possible = |denied| match denied {
            Denied::Write => confinement.is_confined(),
            _ => !confinement.has_network(),
        };
        WORDINGS.iter().filter(|(denied, _)| is_possible(*denied)).find_map(
            |&(denied, wordings)| {
                let at = wordings.iter().filter_map(|words| text.find(words)).min()?;
                let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
                Some(Self { denied, line: clipped(text[start..].lines().next()?) })
            },
        )
    }

    pub fn of(ended: &Ended, confinement: &Confinement) -> Option<Self> {
        #[cfg(target_os = "linux")]
        if ended.status.unwrapped() == Status::Signal(libc::SIGSYS) && !confinement.has_network() {
            return Some(Self { denied: Denied::SystemCalls, line: "SIGSYS".into() });
        }
        let printed = [&ended.errors].into_iter().chain(&ended.output);
        printed
            .filter(|_| ended.status != NOT_A_PROGRAM)
            .find_map(|it| Self::in_text(it, confinement))
    }
}

/// What happened and what to do, to follow "it".
impl fmt::Display for Denial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (what, remedy) = match self.denied {
            Denied::Download => (
                "needs a package that was never fetched, and has no network here",
                "Run it once by itself to fetch what it needs",
            ),
            Denied::Connection => (
                "was denied the network",
                "If it fetches something, run it once by itself first; `--allow-network` lets \
                 every run connect, and so submit made-up answers",
            ),
            Denied::Write => (
                "was denied a write outside its copy",
                "If it has to write there, `--allow-write DIR` lets it",
            ),
            #[cfg(target_os = "linux")]
            Denied::SystemCalls => (
                "was killed, as a confined 32-bit program is",
                "Build it for 64 bits, or pass `--unconfined`",
            ),
        };
        write!(f, "{what}: {}. {remedy}", self.line)
    }
}
