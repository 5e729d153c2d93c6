//! `amphibox generate`.
//!
//! An input depends only on the seed and its own index. So the threads take blocks of inputs in
//! turn, and the main thread prints the blocks in the same turn, which keeps their order.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::{fs, io, thread};

use amphibox::{Puzzle, Shard, census, text};
use zstd::zstd_safe::{CParameter, ParamSwitch};

use crate::options;
use crate::output::{self, names, progress::Progress};
use crate::shape::SeriesOptions;
use crate::status::{Ending, Exit, Failure};

/// A block has about this many bytes, so that it is still in the cache when it is printed.
const BLOCK_BYTES: usize = 256 << 10;

/// The most inputs in a block, however short they are. Short ones can be slow to make.
const BLOCK_INPUTS: u64 = 512;

/// Make inputs from a seed, the same on every machine
#[derive(clap::Args)]
#[command(after_help = "Examples:
  amphibox generate warehouse --count 100 --seed 7 --out maps
  amphibox generate warehouse --count 100000 --out maps.jsonl.zst
  amphibox generate burrow --all --out burrows
  amphibox generate burrow --depth 8 --solvable --count 1000 | amphibox solve -
  amphibox generate warehouse --count 1000000 --shard 3/100 | amphibox solve -")]
pub struct Args {
    #[arg(value_parser = options::puzzle())]
    puzzle: Puzzle,

    /// How many inputs to make, in all the shards together
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,

    /// Make every starting burrow of the depth, in order: 2,520 at depth 2
    #[arg(long, conflicts_with_all = ["count", "seed", "solvable", "under_way", "hard", "rooms", "doors", "hallway"])]
    all: bool,

    /// Make only input K, counted from 1, and every N-th after it
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,

    /// Write a file for each input into this folder, or all to one file if the name ends in .jsonl
    /// or .jsonl.zst [default: JSON Lines on standard output]
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,

    /// The threads to use, which do not change the output [default: one for each processor]
    #[arg(long, value_name = "N", value_parser = options::threads())]
    threads: Option<NonZeroUsize>,

    #[command(flatten)]
    shape: SeriesOptions,
}

#[derive(Clone, Copy)]
enum Destination<'a> {
    Stdout,
    Folder(&'a Path),
    Lines(&'a Path),
    /// JSON Lines with a zstd frame for each block, so that `solve` can unpack them side by side.
    Frames(&'a Path),
}

impl<'a> Destination<'a> {
    fn of(out: Option<&'a Path>) -> Self {
        let Some(path) = out.filter(|&path| path != "-") else { return Self::Stdout };
        match path {
            _ if path.is_dir() => Self::Folder(path),
            _ if names::has_ending(path, &[".jsonl"]) => Self::Lines(path),
            _ if names::has_ending(path, &[".jsonl.zst"]) => Self::Frames(path),
            _ => Self::Folder(path),
        }
    }
}

/// The inputs to make, and where they go.
struct Series<'a> {
    args: &'a Args,
    /// With `--all`, the depth.
    all: Option<usize>,
    /// The inputs of all the shards.
    count: u64,
    shard: Shard,
    to: Destination<'a>,
}

impl Series<'_> {
    /// The inputs of this shard.
    fn len(&self) -> u64 {
        self.count.saturating_sub(self.shard.index() - 1).div_ceil(self.shard.of())
    }

    /// Makes some inputs, by their places in this shard. Returns the lines to print, if any.
    fn make(&self, places: Range<u64>) -> io::Result<Vec<u8>> {
        // Numbers of equal length, so that the names sort in the order of the series.
        let digits = self.count.saturating_sub(1).to_string().len().max(4);
        let mut lines = Vec::new();
        for place in places.clone() {
            let index = self.shard.index() - 1 + place * self.shard.of();
            let id = format!("{}-{index:0digits$}", self.args.puzzle);
            let text = match self.all.and_then(|depth| census::positions(depth).nth(index as usize))
            {
                Some(position) => position.to_string(),
                None => self.args.shape.options().text(self.args.puzzle, index),
            };
            match self.to {
                Destination::Folder(folder) => output::save(&folder.join(id + ".txt"), text)?,
                _ => append_record(&mut lines, &id, &text),
            }
            if place == places.start {
                lines.reserve(lines.len() * (places.end - place - 1) as usize);
            }
        }
        Ok(lines)
    }

    /// The lines of a block as they are written.
    fn packed(&self, lines: Vec<u8>) -> io::Result<Vec<u8>> {
        let Destination::Frames(_) = self.to else { return Ok(lines) };
        let mut packer = zstd::bulk::Compressor::new(1)?;
        packer.include_checksum(true)?;
        if self.args.puzzle == Puzzle::Warehouse {
            // Random moves have only short repeats, which save nothing and are slow to copy. So it
            // hardly looks for any, and gives each character a short code.
            packer.set_parameter(CParameter::TargetLength(4096))?;
            packer.set_parameter(CParameter::LiteralCompressionMode(ParamSwitch::Enable))?;
        }
        packer.compress(&lines)
    }

    /// Makes every input, and writes the lines if there are any.
    fn make_all(&self, write: &mut dyn FnMut(&[u8]) -> io::Result<()>) -> io::Result<()> {
        let (len, threads) = (self.len(), options::thread_count(self.args.threads).get() as u64);
        let first = self.make(0..len.min(1))?;
        let by_bytes = (BLOCK_BYTES / first.len().max(1)) as u64;
        write(&self.packed(first)?)?;
        let progress = match self.to {
            // In a pipe, the bar would fight with that of the next program.
            Destination::Stdout => Progress::hidden(),
            _ => Progress::new("inputs").with_total(move || Some(len)),
        };
        // The size of a frame must not depend on the threads.
        let shares = if let Destination::Frames(_) = self.to { 1 } else { 4 * threads };
        let block = by_bytes.min(len / shares).clamp(1, BLOCK_INPUTS);
        let blocks = len.saturating_sub(1).div_ceil(block);
        let places =
            |number: u64| 1 + number * block..len.min((1 + number * block).saturating_add(block));
        thread::scope(|scope| {
            let mut made = Vec::new();
            for first in 0..threads.min(blocks) {
                let (sender, receiver) = mpsc::sync_channel(1);
                made.push(receiver);
                // It stops when the main thread has failed and dropped the receiver.
                thread::Builder::new().spawn_scoped(scope, move || {
                    let mut numbers = (first..blocks).step_by(threads as usize);
                    let make = |number| self.packed(self.make(places(number))?);
                    numbers.try_for_each(|number| sender.send(make(number)))
                })?;
            }
            for (number, receiver) in (0..blocks).zip(made.iter().cycle()) {
                write(&receiver.recv().map_err(io::Error::other)??)?;
                let count = places(number).end - places(number).start;
                progress.advance(count, count);
            }
            Ok(())
        })
    }
}

/// Appends a line of JSON Lines. Of a generated text's characters only the line ends need an
/// escape, and copying what lies between them is several times as fast as a JSON library.
fn append_record(lines: &mut Vec<u8>, id: &str, text: &str) {
    for piece in [r#"{"id":""#, id, r#"","text":""#] {
        lines.extend_from_slice(piece.as_bytes());
    }
    let (text, mut start) = (text.as_bytes(), 0);
    for end in memchr::memchr_iter(b'\n', text) {
        lines.extend_from_slice(&text[start..end]);
        lines.extend_from_slice(br"\n");
        start = end + 1;
    }
    lines.extend_from_slice(&text[start..]);
    lines.extend_from_slice(b"\"}\n");
}

pub fn run(args: &Args) -> Ending {
    args.shape.check(args.puzzle)?;
    let all = match (args.all, args.puzzle, args.shape.depth.unwrap_or(2)) {
        (false, ..) => None,
        (true, Puzzle::Burrow, depth @ ..=4) => Some(depth),
        (true, ..) => return Err(Failure::Usage("--all is for burrows, up to depth 4".into())),
    };
    let series = Series {
        args,
        all,
        count: all.map_or(args.count, |depth| census::positions(depth).size_hint().0 as u64),
        shard: args.shard.unwrap_or(Shard::WHOLE),
        to: Destination::of(args.out.as_deref()),
    };
    output::catch_interrupts();
    let path = match series.to {
        Destination::Stdout => {
            series.make_all(&mut |lines| output::print(lines))?;
            return Ok(Exit::Good);
        }
        Destination::Folder(folder) => {
            fs::create_dir_all(folder).map_err(output::naming(folder))?;
            series.make_all(&mut |_| Ok(()))?;
            folder
        }
        Destination::Lines(file) | Destination::Frames(file) => {
            if let Some(folder) = file.parent() {
                fs::create_dir_all(folder).map_err(output::naming(folder))?;
            }
            output::save_with(file, |out| series.make_all(&mut |bytes| out.write_all(bytes)))?;
            file
        }
    };
    let inputs = text::plural(series.len() as usize, "input");
    output::note(&format!("wrote {inputs} to {}", text::printable(&names::path(path))));
    Ok(Exit::Good)
}
