//! A solver that is started for each input.

use std::io::{BufRead, BufReader, Read};
use std::process::{ChildStdout, Command};
use std::sync::mpsc::SyncSender;
use std::time::{Duration, Instant};

use amphibox::compare::{Fault, Reading};

use super::meter::{self, MemoryMeter};
use super::process::{Process, ProcessEvent};
use super::{TimedReply, unstarted};

/// The most output to keep from one run.
const OUTPUT_BYTES: usize = 1 << 20;

/// Whether a line is part of a drawn board. Many solvers print one after every move.
fn is_drawing(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    let line = line.strip_prefix(b"Move").unwrap_or(line);
    line.iter().all(|byte| b"#.O@[]<>^v: ABCDEF".contains(byte)) && !matches!(line, b"A:" | b"B:")
}

fn read(stdout: ChildStdout, events: &SyncSender<ProcessEvent>) {
    let (mut stdout, mut kept) = (BufReader::new(stdout), Vec::new());
    while kept.len() <= OUTPUT_BYTES {
        let start = kept.len();
        match stdout.by_ref().take(OUTPUT_BYTES as u64).read_until(b'\n', &mut kept) {
            Ok(1..) if is_drawing(&kept[start..]) => kept.truncate(start),
            Ok(1..) => {}
            _ => {
                return drop(
                    events.send(ProcessEvent::Output(String::from_utf8_lossy(&kept).into())),
                );
            }
        }
    }
    let _ = events.send(ProcessEvent::Flooded);
    // The pipe stays open, so that the solver does not die of it before it is killed.
    let _ = std::io::copy(&mut stdout, &mut std::io::sink());
}

/// What `answers` finds in its output, and the time from its start to its exit.
pub fn run(
    command: Command,
    timeout: Duration,
    meter: &MemoryMeter,
    answers: impl FnOnce(&str) -> Result<Vec<Reading>, String>,
) -> TimedReply {
    let mut process = Process::start(command, read).map_err(unstarted)?;
    let start = Instant::now();
    let (mut exit, mut output, mut errors) = (None, None, None);
    loop {
        match process.next(start, timeout)? {
            ProcessEvent::Flooded => {
                return Err(Fault::NoAnswer("flooded its output, with more than 1 MiB".into()));
            }
            ProcessEvent::Output(text) => output = Some(text),
            ProcessEvent::Errors(text) => errors = Some(text),
            // Whatever it left in the background would hold its output open.
            ProcessEvent::Exited(time) => exit = Some((process.end(), time)),
        }
        if let (Some((status, time)), Some(output), Some(errors)) = (exit, &output, &errors) {
            // Some solvers exit with a status of their own when an answer is not their author's.
            let is_calm = errors.trim().is_empty()
                && status.map(meter::unwrapped).is_some_and(|it| it.code().is_some());
            let succeeded = status.is_some_and(|status| status.success());
            return match answers(output) {
                Ok(readings) if succeeded || is_calm => Ok((readings, time)),
                Err(doubt) if succeeded => Err(Fault::NoAnswer(doubt)),
                _ => {
                    Err(meter.death(status, if errors.trim().is_empty() { output } else { errors }))
                }
            };
        }
    }
}
