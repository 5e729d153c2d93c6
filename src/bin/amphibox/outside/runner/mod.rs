//! The one way in which a solver's processes are started: confined, and by a [keeper](keeper) that
//! lets none of them outlive the program.

pub mod confine;
mod group;
pub mod keeper;
mod messages;
mod process;
mod scratch;
mod streams;

use std::ffi::OsString;
use std::io::{self, BufReader};
use std::path::Path;
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{env, iter, thread};

use self::confine::Rules;
pub use self::messages::{Ended, Launch, Status, Stdin};
use self::messages::{Event, Orders, Request};
#[cfg(unix)]
pub use self::process::peak_memory_of;
pub use self::scratch::Scratch;

/// Environment variables to set, or with `None` to remove.
pub type Variables = Vec<(&'static str, Option<OsString>)>;

/// What a process does next.
pub enum Outcome {
    /// A line from a worker.
    Reply(String),
    Ended(Ended),
    /// Nothing came in time, so it was killed.
    Late(Ended),
}

/// Runs one process at a time. An error means that the process did not run.
pub struct Runner {
    /// The id of the process that starts the others.
    pub keeper: u32,
    events: Receiver<Event>,
    /// On Linux, the id of the thread that starts the processes.
    pub thread: i32,
    /// The most bytes that any of its processes has held. Only with one process is it exact.
    pub peak_memory: Option<u64>,
}

fn gone() -> io::Error {
    io::Error::other("the process that runs it was killed")
}

impl Runner {
    /// It works until the scratch folder is dropped. With no rules, its processes are not confined.
    pub fn new(scratch: &Scratch, rules: Option<Rules>, variables: &Variables) -> io::Result<Self> {
        let mut command = confine::command(env::current_exe()?, rules.as_ref());
        command.arg(keeper::NAME).stdin(Stdio::piped()).stdout(Stdio::piped());
        command.stderr(Stdio::null());
        // A signal to our whole process group must not reach it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(target_os = "linux")]
        std::os::unix::process::CommandExt::arg0(&mut command, keeper::NAME);
        for (name, value) in variables {
            match value {
                Some(value) => command.env(name, value),
                None => command.env_remove(name),
            };
        }
        let (keeper, stdout) = scratch.start_keeper(&mut command)?;
        scratch::tell_keeper(keeper, &Orders { scratch: scratch.path().into(), rules })?;
        let (mut stdout, (sender, events)) = (BufReader::new(stdout), mpsc::sync_channel(16));
        thread::spawn(move || {
            iter::from_fn(|| messages::receive(&mut stdout)).try_for_each(|it| sender.send(it).ok())
        });
        match events.recv() {
            Ok(Event::Ready(thread)) => Ok(Self { keeper, events, thread, peak_memory: None }),
            Ok(Event::Unstarted(why)) => Err(io::Error::other(why)),
            _ => Err(gone()),
        }
    }

    /// If the keeper has gone, [`Self::next`] says so.
    fn request(&self, request: Request) {
        let _ = scratch::tell_keeper(self.keeper, &request);
    }

    /// The last process must have ended.
    pub fn start(&mut self, launch: Launch) {
        self.request(Request::Start(launch));
    }

    /// Writes to a worker's standard input.
    pub fn write(&mut self, text: String) {
        self.request(Request::Write(text));
    }

    pub fn next(&mut self, timeout: Duration) -> io::Result<Outcome> {
        match self.events.recv_timeout(timeout) {
            Ok(Event::Reply(line)) => Ok(Outcome::Reply(line)),
            Ok(Event::Ended(ended)) => {
                self.peak_memory = ended.peak_memory;
                Ok(Outcome::Ended(ended))
            }
            Ok(Event::Unstarted(why)) => Err(io::Error::other(why)),
            Err(RecvTimeoutError::Timeout) => self.kill().map(Outcome::Late),
            Ok(Event::Ready(_)) | Err(RecvTimeoutError::Disconnected) => Err(gone()),
        }
    }

    /// Runs one command that needs no input. `None` if it did not run, or did not end in time.
    pub fn once(mut self, words: Vec<OsString>, folder: &Path, timeout: Duration) -> Option<Ended> {
        self.start(Launch { words, folder: folder.into(), stdin: Stdin::Nothing });
        if let Ok(Outcome::Ended(ended)) = self.next(timeout) { Some(ended) } else { None }
    }

    /// Ends a process whose end has not been seen yet.
    fn kill(&mut self) -> io::Result<Ended> {
        self.request(Request::Kill);
        loop {
            if let Outcome::Ended(ended) = self.next(Duration::MAX)? {
                return Ok(ended);
            }
        }
    }

    /// Closes a worker's input, and gives it some time to exit by itself.
    pub fn dismiss(&mut self, notice: Duration) -> io::Result<Ended> {
        self.request(Request::CloseInput);
        let start = std::time::Instant::now();
        while let Some(left) = notice.checked_sub(start.elapsed()) {
            if let Outcome::Ended(ended) | Outcome::Late(ended) = self.next(left)? {
                return Ok(ended);
            }
        }
        self.kill()
    }
}
