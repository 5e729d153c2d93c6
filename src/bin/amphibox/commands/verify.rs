//! `amphibox verify`: the first wrong move of somebody's game.

use std::io;
use std::path::{Path, PathBuf};

use amphibox::internal::Note;
use amphibox::verify::{self, Fault, Game, Report};
use amphibox::{Error, Input, Puzzle};
use serde_json::{Value, json};

use super::explain::{heading, read_one, story};
use crate::options::ReportFormat;
use crate::output::{self, Outputs, names};
use crate::sources::{Chunks, Opened, Paths};
use crate::status::{Ending, Exit, Failure};

/// The version of the JSON. It changes only if a field goes or changes its meaning.
const FORMAT: u32 = 1;

/// Find the first wrong move in the boards or diagrams of a game
#[derive(clap::Args)]
#[command(
    after_help = "Exit status: 0 if the game is right, 1 if it is not or cannot be read, and 4 if
nothing is wrong but some boards could not be read.

Examples:
  amphibox verify input.txt trace.txt
  python3 day15.py | amphibox verify input.txt - --html page.html
  amphibox verify burrow-solved-by-hand.txt"
)]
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
    let refused = |name: &str, error| Failure::Input(names::refusal(name, &error));
    let input = verify::opening(&bytes).map_err(|error| refused(&name, error))?;
    let (trace_name, report) = match &args.trace {
        Some(path) => (names::path(path), check(&input, path)),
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
            "notes": Vec::from_iter(report.notes.iter().map(note_json)),
        })),
    };
    let page = args.html.as_ref().map(|_| report.to_html(heading(&args.input, &name))).transpose();
    let page = args.html.as_ref().zip(page.map_err(|error| refused(&name, error))?);
    let saved = page.map_or(Ok(()), |(path, page)| output::save(path, page));
    [printed, saved].into_iter().try_for_each(output::unless_closed)?;
    Ok(match report.is_right() {
        true => Exit::Good,
        false if report.is_undecided() => Exit::Undecided,
        false => Exit::Faults,
    })
}

/// Checks the trace in a file, which may be compressed.
fn check(input: &Input, path: &Path) -> Result<Report, Error> {
    let Opened { supply, is_compressed, .. } = Opened::at(path, None)?;
    let mut trace = Chunks::new(supply);
    let report = verify::verify(input, &mut trace)?;
    // A wrong board in damaged data is not the solver's doing. One before a cut is.
    match is_compressed.then(|| io::copy(&mut trace, &mut io::sink())) {
        Some(Err(error)) if error.kind() == io::ErrorKind::InvalidData => Err(error.into()),
        _ => Ok(report),
    }
}

fn game_json(game: &Game) -> Value {
    let mut json = json!({
        "part": game.part.number(), "verdict": game.verdict.name(), "boards": game.boards,
        "moves": game.moves, "finished": game.finished, "answer": game.answer.value(),
        "notes": Vec::from_iter(game.notes.iter().map(note_json)),
        "fault": game.fault.as_ref().map(fault_json),
        "gave_up": game.gave_up.as_ref().map(fault_json),
    });
    json[if game.route().is_some() { "energy" } else { "score" }] = game.total.into();
    if let Some(route) = game.route() {
        json["steps"] = route.steps.iter().map(story::step_json).collect();
    }
    json
}

fn note_json(note: &Note) -> Value {
    let mut json = json!({ "kind": <&str>::from(note), "message": note.to_string() });
    let numbers = match *note {
        Note::FilledIn { line, first, last } => {
            vec![("line", line), ("first", first), ("last", last)]
        }
        Note::Unread { line, lines } => vec![("line", line), ("lines", lines)],
        Note::OtherBurrow { line, diagrams } => vec![("line", line), ("diagrams", diagrams)],
        _ => Vec::new(),
    };
    for (name, number) in numbers {
        json[name] = number.into();
    }
    json
}

fn fault_json(fault: &Fault) -> Value {
    json!({
        "move": fault.move_number, "line": fault.line, "cause": <&str>::from(fault.cause),
        "last_move": fault.last_move, "compared_with": fault.compared_with,
        "message": fault.message, "before": fault.before, "found": fault.found,
        "expected": fault.expected, "better": fault.better.as_ref().map(story::step_json),
    })
}
