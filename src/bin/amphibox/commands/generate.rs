//! `amphibox generate`.

use std::fs;
use std::path::PathBuf;

use serde::Serialize;

use crate::options;
use crate::output;
use crate::output::text;
use crate::shape::Shape;
use crate::status::Ending;
use crate::status::Failure;
use crate::status::Verdict;
use amphibox::{Puzzle, census};

/// Make inputs from a seed, the same on every machine
#[derive(clap::Args)]
#[command(after_help = "Examples:
  amphibox generate warehouse --count 100 --seed 7 --out maps
  amphibox generate burrow --all --out burrows
  amphibox generate burrow --depth 8 --solvable --count 1000 | amphibox solve -")]
pub struct Args {
    #[arg(value_parser = options::puzzle())]
    puzzle: Puzzle,

    /// How many inputs to make
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,

    /// Make every starting burrow of the depth, in order: 2,520 at depth 2
    #[arg(long, conflicts_with_all = ["count", "seed", "solvable", "under_way", "hard"])]
    all: bool,

    /// Write a file for each input into this folder [default: JSON Lines on standard output]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    #[command(flatten)]
    shape: Shape,
}

#[derive(Serialize)]
struct Record<'a> {
    id: &'a str,
    text: &'a str,
}

pub fn run(args: &Args) -> Ending {
    args.shape.check(args.puzzle)?;
    let all = match (args.all, args.puzzle, args.shape.depth.unwrap_or(2)) {
        (false, ..) => None,
        (true, Puzzle::Burrow, depth @ ..=4) => Some(depth),
        (true, ..) => return Err(Failure::Usage("--all is for burrows, up to depth 4".into())),
    };
    let count = all.map_or(args.count, |depth| census::positions(depth).count() as u64);
    let mut positions = all.map(census::positions).into_iter().flatten();
    // Numbers of equal length, so that the names sort in the order of the series.
    let digits = count.saturating_sub(1).to_string().len().max(4);
    if let Some(folder) = &args.out {
        fs::create_dir_all(folder).map_err(output::naming(folder))?;
    }

    output::catch_interrupts();
    let mut lines = String::new();
    for index in 0..count {
        let id = format!("{}-{index:0digits$}", args.puzzle);
        let text = positions
            .next()
            .map_or_else(|| args.shape.text(args.puzzle, index), |it| it.to_string());
        match &args.out {
            Some(folder) => output::save(&folder.join(id + ".txt"), text)?,
            None => lines += &(text::json(&Record { id: &id, text: &text }) + "\n"),
        }
        if lines.len() >= 16 << 10 {
            output::print(std::mem::take(&mut lines))?;
        }
    }
    output::print(lines)?;
    if let Some(folder) = &args.out {
        output::note(&format!(
            "wrote {} to {}",
            text::plural(count as usize, "input"),
            text::printable(&text::path(folder))
        ));
    }
    Ok(Verdict::Good)
}
