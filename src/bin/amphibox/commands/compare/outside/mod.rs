//! Somebody's own solver, run in a process of its own.

mod answers;
mod cause;
pub mod entry;
pub mod meter;
mod mirror;
mod process;
mod program;
mod worker;

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use amphibox::compare::{Fault, Reading};
use amphibox::{Input, Part};

use self::entry::{Commands, SolverEntry, Words};
use self::meter::MemoryMeter;
use self::mirror::Mirror;
use self::process::Scratch;
use self::worker::WorkerProcess;
use crate::output::text;

/// The answers to the parts that were asked for, and the time that counts.
type TimedReply = Result<(Vec<Reading>, Duration), Fault>;

/// A solver that is ready to be given inputs. All that it leaves behind goes when it is dropped.
pub struct Outside<'a> {
    pub entry: &'a SolverEntry,
    /// One for each command. They are dropped first, since their processes use the scratch folder.
    stations: Vec<Station<'a>>,
    mirror: Option<Mirror>,
    scratch: Scratch,
}

/// One command of a solver.
struct Station<'a> {
    words: &'a Words,
    /// The one part that it solves, if the solver has a command for each.
    part: Option<Part>,
    worker: Option<WorkerProcess>,
    /// It measures the first process, whose time is not used unless it reads the clock itself.
    meter: MemoryMeter,
}

fn unstarted(error: io::Error) -> Fault {
    Fault::NoAnswer(format!("cannot be started: {error}"))
}

/// Replaces whatever is at a path, and never writes through a link.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let _ = fs::remove_file(path);
    File::create_new(path)?.write_all(text.as_bytes())
}

impl<'a> Outside<'a> {
    pub fn new(entry: &'a SolverEntry) -> io::Result<Self> {
        let scratch = Scratch::new()?;
        let commands = match &entry.commands {
            Commands::Whole(words) => vec![(words, None)],
            Commands::ByPart(commands) => {
                commands.iter().map(|(part, words)| (words, Some(*part))).collect()
            }
        };
        let station = |(index, (words, part))| {
            let meter = MemoryMeter::new(scratch.path().join(format!("memory-{index}")));
            Station { words, part, worker: None, meter }
        };
        let stations = commands.into_iter().enumerate().map(station).collect();
        let mirror = (!entry.input_files.is_empty())
            .then(|| scratch.write(|| Mirror::new(scratch.path().join("copy"), entry)))
            .transpose()?;
        Ok(Self { entry, stations, mirror, scratch })
    }

    /// Runs its commands on one input.
    pub fn solve(&mut self, input: &str, parts: &[Part]) -> TimedReply {
        let (mut readings, mut total) = (Vec::new(), Duration::ZERO);
        for index in 0..self.stations.len() {
            let own = self.stations[index].part;
            let mut parts = parts.to_vec();
            parts.retain(|&part| own.is_none_or(|own| own == part));
            if !parts.is_empty() {
                let reply = self.run(index, &self.as_saved(input, &parts), &parts);
                let (found, time) = reply.map_err(|fault| self.in_real_paths(fault))?;
                readings.extend(found);
                total = total.saturating_add(time);
            }
        }
        Ok((readings, total))
    }

    /// Ends its workers, and gives the most memory that one of its processes was seen to take.
    pub fn peak_memory(&mut self) -> Option<u64> {
        let peak = |station: &mut Station| {
            station.worker.take().into_iter().for_each(WorkerProcess::dismiss);
            station.meter.peak()
        };
        self.stations.iter_mut().filter_map(peak).max()
    }

    /// An input as the solver's author would have saved it.
    fn as_saved(&self, input: &str, parts: &[Part]) -> String {
        let mut text = String::from(input);
        if self.entry.unfolded
            && parts == [Part::Two]
            && let Ok(Input::Burrow(burrow)) = Input::parse(input)
            && let Some(unfolded) = burrow.for_part(Part::Two)
        {
            text = unfolded.to_string();
        }
        if self.entry.trim {
            text.truncate(text.trim_end().len());
        }
        if self.entry.crlf { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text }
    }

    fn run(&mut self, index: usize, input: &str, parts: &[Part]) -> TimedReply {
        let SolverEntry { timeout, pattern, .. } = self.entry;
        let file = self.scratch.path().join("input.txt");
        let places = self.mirror.iter().flat_map(|mirror| &mirror.inputs);
        let plain = Some(&file).filter(|_| !self.entry.worker);
        let write = || places.chain(plain).try_for_each(|path| replace(path, input));
        self.scratch.write(write).map_err(unstarted)?;

        if self.entry.worker {
            let mut worker = match self.stations[index].worker.take() {
                Some(worker) => worker,
                None => {
                    let command = self.command(index, &file);
                    WorkerProcess::start(command).map_err(unstarted)?
                }
            };
            let station = &mut self.stations[index];
            let reply = worker.ask(input, parts, *timeout, &station.meter);
            station.worker = Some(worker).filter(WorkerProcess::is_alive);
            return reply;
        }
        let mut command = self.command(index, &file);
        let station = &self.stations[index];
        if station.words.iter().any(|word| word.contains("{}")) {
            command.stdin(std::process::Stdio::null());
        } else {
            command.stdin(File::open(&file).map_err(unstarted)?);
        }
        program::run(command, *timeout, &station.meter, |output| {
            let read = |parts: &[Part]| answers::read(output, parts, pattern.as_ref());
            read(parts).or_else(|doubt| match station.part {
                // The program of one part is often a copy of the other's, label and all.
                Some(Part::Two) => read(&[Part::One]).map_err(|_| doubt),
                _ => Err(doubt),
            })
        })
    }

    /// One of its commands, with the path of the input in place of `{}`.
    fn command(&mut self, index: usize, input: &Path) -> Command {
        let (folder, mirror) = (&self.entry.folder, self.mirror.as_ref());
        let station = &mut self.stations[index];
        let word = |(place, word): (usize, &String)| -> OsString {
            match mirror.and_then(|mirror| mirror.copies.get(word)) {
                Some(copy) if place == 0 || Path::new(word).is_absolute() => copy.into(),
                // Systems differ in the folder that they take such a path from.
                _ if place == 0 && word.contains(std::path::is_separator) => {
                    folder.join(word).into()
                }
                _ => {
                    word.split("{}").map(OsString::from).collect::<Vec<_>>().join(input.as_os_str())
                }
            }
        };
        let mut command =
            station.meter.command(station.words.iter().enumerate().map(word).collect());
        let folder: &PathBuf = mirror.map_or(folder, |mirror| &mirror.folder);
        command.current_dir(folder).env("PWD", folder);
        command
    }

    /// A crash's message with the user's own paths in place of those of the copy.
    fn in_real_paths(&self, fault: Fault) -> Fault {
        let copy = text::path(&self.scratch.path().join("copy"));
        match fault {
            Fault::Crash(cause) => Fault::Crash(cause.replace(&copy, "")),
            other => other,
        }
    }
}
