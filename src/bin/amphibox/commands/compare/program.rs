//! Running somebody's solver on one input, and leaving nothing of it behind.

use std::ffi::OsString;
use std::io::{self, Read, Seek, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::output;
use crate::output::text;
use crate::output::text::quote;

/// The most output to take from one run, on each stream.
const OUTPUT_BYTES: u64 = 1 << 20;

/// The solver that is running and its input file, for Ctrl-C to remove.
static RUNNING: Mutex<Option<(u32, tempfile::TempPath)>> = Mutex::new(None);

fn running() -> MutexGuard<'static, Option<(u32, tempfile::TempPath)>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Kills the running solver and all that it started, and removes its input file.
fn clean_up(running: &mut Option<(u32, tempfile::TempPath)>) {
    let Some((id, _file)) = running.take() else { return };
    #[cfg(unix)]
    if let Some(group) = rustix::process::Pid::from_raw(id as i32) {
        let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
    }
    #[cfg(not(unix))]
    let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &id.to_string()]).output();
}

/// A command, split into words as a shell would, but never given to one.
#[derive(Clone)]
pub struct Program {
    pub command: String,
    words: Vec<String>,
}

enum Event {
    Exited(io::Result<std::process::ExitStatus>, Duration),
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
}

impl std::str::FromStr for Program {
    type Err = String;

    fn from_str(command: &str) -> Result<Self, String> {
        let words = shell_words::split(command).map_err(|error| error.to_string())?;
        if words.is_empty() {
            Err("the command is empty".into())
        } else {
            Ok(Self { command: command.into(), words })
        }
    }
}

fn collect(
    stream: Option<impl Read + Send + 'static>,
    events: &Sender<Event>,
    event: fn(Vec<u8>) -> Event,
) {
    let events = events.clone();
    thread::spawn(move || {
        let mut bytes = Vec::new();
        let mut stream = stream.map(|stream| stream.take(OUTPUT_BYTES + 1));
        let _ = stream.as_mut().map(|stream| stream.read_to_end(&mut bytes));
        let _ = events.send(event(bytes));
        // Debug output on standard error is no fault, however long.
        let _ = stream.map(|stream| io::copy(&mut stream.into_inner(), &mut io::sink()));
    });
}

impl Program {
    fn start(&self, input: &[u8]) -> io::Result<(Child, Instant)> {
        let mut file = tempfile::Builder::new().prefix("amphibox-").suffix(".txt").tempfile()?;
        file.write_all(input)?;
        file.rewind()?;
        let (file, path) = file.into_parts();
        let with_path = |word: &String| {
            word.split("{}").map(OsString::from).collect::<Vec<_>>().join(path.as_os_str())
        };
        let by_path = self.words.iter().any(|word| word.contains("{}"));

        let mut command = Command::new(&self.words[0]);
        command
            .args(self.words[1..].iter().map(with_path))
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command.stdin(if by_path { Stdio::null() } else { file.into() });
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);

        // The lock stays taken, so that no solver starts between the clean-up and the exit.
        output::on_interrupt(|| {
            let mut running = running();
            clean_up(&mut running);
            std::mem::forget(running);
        });
        let mut running = running();
        let start = Instant::now();
        let child = command.spawn()?;
        *running = Some((child.id(), path));
        Ok((child, start))
    }

    /// What it prints and the time from its start to its exit, or what went wrong.
    pub fn run(&self, input: &[u8], timeout: Duration) -> Result<(String, Duration), String> {
        let (mut child, start) =
            self.start(input).map_err(|error| format!("cannot be started: {error}"))?;
        let (sender, events) = mpsc::channel();
        collect(child.stdout.take(), &sender, Event::Stdout);
        collect(child.stderr.take(), &sender, Event::Stderr);
        let waiter =
            thread::spawn(move || drop(sender.send(Event::Exited(child.wait(), start.elapsed()))));

        let (mut exit, mut stdout, mut stderr) = (None, None, None);
        let result = loop {
            match events.recv_timeout(timeout.saturating_sub(start.elapsed())) {
                Err(_) => {
                    break Err(format!("timed out after {}", text::time(timeout.as_secs_f64())));
                }
                Ok(Event::Stdout(bytes)) if bytes.len() as u64 > OUTPUT_BYTES => {
                    break Err("flooded its output, with more than 1 MiB".into());
                }
                Ok(Event::Stdout(bytes)) => stdout = Some(bytes),
                Ok(Event::Stderr(bytes)) => stderr = Some(bytes),
                Ok(Event::Exited(status, time)) => {
                    // Whatever it left in the background would hold its output open.
                    clean_up(&mut running());
                    exit = Some((status, time));
                }
            }
            match (&exit, &stdout, &stderr) {
                (Some((Err(error), _)), ..) => break Err(error.to_string()),
                (Some((Ok(status), time)), Some(stdout), Some(_)) if status.success() => {
                    break Ok((String::from_utf8_lossy(stdout).into(), *time));
                }
                (Some((Ok(status), _)), Some(_), Some(stderr)) => {
                    let stderr = String::from_utf8_lossy(stderr);
                    let last_words =
                        stderr.trim().lines().last().map(|line| format!(", after {}", quote(line)));
                    break Err(format!("failed with {status}{}", last_words.unwrap_or_default()));
                }
                _ => {}
            }
        };
        clean_up(&mut running());
        let _ = waiter.join();
        result
    }
}
