//! `amphibox verify`: the first wrong move of somebody's game.

use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};

use amphibox::Puzzle;
use amphibox::verify::{self, Fault, Game, Note};
use serde_json::{Value, json};

use super::explain::{read_one, story};
use crate::options::ReportFormat;
use crate::output::{self, Outputs, text};
use crate::sources::{Paths, compressed};
use crate::status::{Ending, Failure, Verdict};

/// The version of the JSON. It changes only if a field goes or changes its meaning.
const FORMAT: u32 = 1;

/// Find the first wrong move in the boards or diagrams of a game
#[derive(clap::Args)]
#[command(after_help = "Exit status: 0 if the game is right, 1 if it is not or cannot be read.

Examples:
  amphibox verify input.txt trace.txt
  python3 day15.py | amphibox verify input.txt - --html page.html
  amphibox verify burrow-solved-by-hand.txt")]
pub struct Args {
    /// The puzzle's input, or `-` for standard input
    input: PathBuf,

    /// A board or a diagram after each move, with any captions between, or `-` for standard input
    /// [default: for a burrow, the input itself]
    trace: Option<PathBuf>,

    /// JSON is one object, with an entry for each game
    #[arg(long, value_enum, default_value = "table")]
    format: ReportFormat,

    /// Also write a self-contained page that opens on the first wrong move. With `-` it is printed
    /// in place of the report
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub fn run(args: &Args) -> Ending {
    let outputs = Outputs::new(&args.html)?;
    Paths::one(&args.input).keep_from(&outputs)?;
    if let Some(trace) = &args.trace {
        outputs.spare(trace)?;
        if trace == "-" && args.input == *trace {
            return Err(Failure::Usage("the input and the trace cannot both be `-`".into()));
        }
    }

    let (name, bytes) = read_one(&args.input)?;
    let refused = |name: &str, error| Failure::Input(text::refusal(name, &error));
    let input = verify::opening(&bytes).map_err(|error| refused(&name, error))?;
    let (trace_name, report) = match &args.trace {
        Some(path) => {
            let trace = open(path).map_err(Into::into);
            (text::path(path), trace.and_then(|trace| verify::verify(&input, trace)))
        }
        None if input.puzzle() == Puzzle::Burrow => (name.clone(), verify::verify(&input, &*bytes)),
        None => {
            let message = "a warehouse needs a trace: name the file that has your board after each \
                           move, or `-` for standard input";
            return Err(Failure::Usage(message.into()));
        }
    };
    let report = report.map_err(|error| refused(&trace_name, error))?;

    let printed = match args.format {
        _ if args.html.as_deref().is_some_and(|path| path == "-") => Ok(()),
        ReportFormat::Table => output::print(report.to_string()),
        ReportFormat::Json => output::print_json(&json!({
            "format": FORMAT, "input": name, "trace": trace_name, "puzzle": input.puzzle().name(),
            "right": report.is_right(), "games": Vec::from_iter(report.games.iter().map(game_json)),
        })),
    };
    let saved = match &args.html {
        Some(path) => {
            output::save(path, report.to_html(&name).map_err(|error| refused(&name, error))?)
        }
        None => Ok(()),
    };
    // A reader that leaves early, as `head` does, must not turn a wrong game into a success.
    for written in [printed, saved] {
        written.or_else(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => Ok(()),
            _ => Err(error),
        })?;
    }
    Ok(if report.is_right() { Verdict::Good } else { Verdict::Faults })
}

/// A trace, unpacked if it is compressed.
fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    let mut reader = text::open(path)?;
    let is_compressed = compressed::is_marked(reader.fill_buf()?);
    Ok(if is_compressed { Box::new(compressed::Frames::new(reader)) } else { Box::new(reader) })
}

fn game_json(game: &Game) -> Value {
    let mut json = json!({
        "part": game.part.number(), "verdict": game.verdict.name(), "boards": game.boards,
        "moves": game.moves, "finished": game.finished, "answer": game.answer.value(),
        "notes": Vec::from_iter(game.notes.iter().map(note_json)),
        "fault": game.fault.as_ref().map(fault_json),
    });
    json[if game.route.is_some() { "energy" } else { "score" }] = game.total.into();
    if let Some(route) = &game.route {
        json["steps"] = route.steps.iter().map(story::step_json).collect();
    }
    json
}

fn note_json(note: &Note) -> Value {
    let mut json = json!({ "kind": note.name(), "message": note.to_string() });
    if let Note::FilledIn { line, first, last, .. } = *note {
        (json["line"], json["first"], json["last"]) = (line.into(), first.into(), last.into());
    }
    json
}

fn fault_json(fault: &Fault) -> Value {
    json!({
        "move": fault.move_number, "line": fault.line, "cause": fault.cause.name(),
        "message": fault.message, "before": fault.before, "found": fault.found,
        "expected": fault.expected, "better": fault.better.as_ref().map(story::step_json),
    })
}
