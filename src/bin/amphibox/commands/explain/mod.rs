//! `amphibox explain`: how an answer came about.

mod hint;
mod play;
pub(super) mod story;

use std::io::{self, IsTerminal};
use std::ops::{ControlFlow, RangeInclusive};
use std::path::{Path, PathBuf, is_separator};

use amphibox::explain::{Explanation, Page, Route};
use amphibox::{Engine, Input, Part, Source};
use serde_json::{Value, json};

use self::story::Frame;
use crate::options::{self, ReportFormat, Solving};
use crate::output::names::{self, refusal};
use crate::output::{self, Outputs, escape};
use crate::sources::Paths;
use crate::status::{Ending, Exit, Failure};

/// Show a burrow's best moves, or a warehouse after any move
#[derive(clap::Args)]
#[command(after_help = "Examples:
  amphibox explain inputs/burrow/burrow-0000.txt
  amphibox explain inputs/edge/under-way.txt --hint
  amphibox explain inputs/edge/diamond.txt --moves 0-2
  amphibox explain inputs/warehouse/warehouse-0000.txt --html page.html")]
pub struct Args {
    /// One input, or `-` for standard input
    file: PathBuf,

    /// Show only the board after move N, or after each of a range such as 10-20. Move 0 is the start.
    /// With --html, the page opens at move N
    /// [default: a burrow's every move, a warehouse's last]
    #[arg(long, value_name = "N|A-B", value_parser = move_range)]
    moves: Option<RangeInclusive<usize>>,

    /// With `dfs`, show each better solution of a burrow as it is found. Other engines share one account
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = options::engine())]
    engine: Engine,

    /// JSON is one object for each part, and for each better solution of `dfs`
    #[arg(long, value_enum, default_value = "table")]
    format: ReportFormat,

    /// Animate in the terminal
    #[arg(long, conflicts_with_all = ["format", "html"])]
    play: bool,

    /// The moves a second of --play [default: 2 for a burrow; a warehouse takes up to 20 seconds]
    #[arg(long, value_name = "N", requires = "play", value_parser = options::within(1, 1_000_000))]
    speed: Option<usize>,

    /// Write a self-contained page that plays every move, or print it with `-`
    #[arg(long, value_name = "FILE", conflicts_with = "format")]
    html: Option<PathBuf>,

    /// For a burrow's position or unfinished game, say only whether the least energy is in reach and
    /// who moves next. With `--hint=where`, also say where to. No answer is shown
    #[arg(long, value_enum, value_name = "STEP", num_args = 0..=1, require_equals = true, default_missing_value = "who")]
    #[arg(conflicts_with_all = ["moves", "engine", "play", "html", "search_memory"])]
    hint: Option<hint::Detail>,

    #[command(flatten)]
    solving: Solving,
}

fn move_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
    let last = if last.is_empty() { Some(usize::MAX) } else { last.parse().ok() };
    let range = first.parse().ok().zip(last).map(|(first, last)| first..=last);
    range
        .filter(|range| !range.is_empty())
        .ok_or("expected a move such as 12, or a range such as 10-20 or 10-")
}

/// Those moves of a range that a game has. It must have the first.
fn up_to(range: &RangeInclusive<usize>, last: usize) -> Result<RangeInclusive<usize>, Failure> {
    let first = *range.start();
    if first > last {
        return Err(Failure::Usage(format!("there is no move {first}: the last is {last}")));
    }
    Ok(first..=last.min(*range.end()))
}

/// The name of the input at a path, without the folders above it. A page is made to be shared.
pub(super) fn heading<'a>(path: &Path, name: &'a str) -> &'a str {
    let folders = names::path(path.parent().unwrap_or(path));
    let rest = name.strip_prefix(&folders).and_then(|rest| rest.strip_prefix(is_separator));
    rest.unwrap_or(name)
}

/// The name and the bytes of the one input at a path.
pub(super) fn read_one(path: &Path) -> Result<(String, Vec<u8>), Failure> {
    let mut items = Vec::new();
    let _ = Paths::one(path).open()?.visit(amphibox::internal::limits::INPUT_BYTES, &mut |item| {
        items.push(item);
        if items.len() > 1 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let Ok::<[_; 1], _>([mut item]) = items.try_into() else {
        return Err(Failure::Usage(format!(
            "expected one input, and {} holds several or none",
            names::path(path)
        )));
    };
    match item.load().map(Vec::from) {
        Ok(bytes) => Ok((item.name, bytes)),
        Err(error) => Err(Failure::Input(refusal(&item.name, &error))),
    }
}

pub fn run(args: &Args) -> Ending {
    Paths::one(&args.file).keep_from(&Outputs::new(&args.html)?)?;
    let (name, bytes) = read_one(&args.file)?;
    let refused = |error| Failure::Input(refusal(&name, &error));
    if let Some(detail) = args.hint {
        let hints = amphibox::verify::hint(bytes).map_err(refused)?;
        return hint::print(&name, hints, args.solving.part, detail, args.format);
    }
    let input = Input::parse(bytes).map_err(refused)?;
    let memory = args.solving.search_memory << 20;
    if let Some(path) = &args.html {
        let mut page = Page::new(&input).title(heading(&args.file, &name)).search_memory(memory);
        if let Some(range) = &args.moves {
            // The page opens on the first part that the input has.
            for part in args.solving.parts() {
                let last = match Explanation::within(&input, part, memory).map_err(refused)? {
                    Explanation::Warehouse(replay) => replay.moves().len(),
                    Explanation::Burrow(route) => route.steps.len(),
                    Explanation::Unsolvable => 0,
                    _ => continue,
                };
                page = page.open_at(*up_to(range, last)?.start());
                break;
            }
        }
        let page = args.solving.part.into_iter().fold(page, Page::only);
        output::save(path, page.to_html().map_err(refused)?)?;
        return Ok(Exit::Good);
    }
    for part in args.solving.parts() {
        if args.engine == Engine::Dfs && !args.play {
            improvements(args, &input, part)?;
        }
        let explanation = Explanation::within(&input, part, memory).map_err(refused)?;
        let (answer, words) = explanation.conclusion();
        let mut header = json!({
            "input": name, "puzzle": input.puzzle().name(), "part": part.number(),
            "answer": answer.value(),
        });
        if let Some(reason) = answer.reason() {
            header["reason"] = reason.into();
        }
        show(args, &format!("{part}: {words}"), header, &explanation)?;
    }
    Ok(Exit::Good)
}

fn show(args: &Args, title: &str, header: Value, explanation: &Explanation) -> Result<(), Failure> {
    let range = |last: usize, all_by_default: bool| match &args.moves {
        Some(range) => up_to(range, last),
        None => Ok(if all_by_default { 0..=last } else { last..=last }),
    };
    let (mut frames, speed): (Box<dyn Iterator<Item = Frame>>, f64) = match explanation {
        Explanation::Warehouse(replay) => {
            let range = range(replay.moves().len(), args.play)?;
            let speed = ((range.end() - range.start()) as f64 / 20.0).max(8.0);
            (Box::new(story::replay_frames(replay.clone(), range)), speed)
        }
        Explanation::Burrow(route) => {
            let range = range(route.steps.len(), true)?;
            let frames = story::route_frames(route);
            (Box::new(frames.filter(move |frame| range.contains(&frame.after))), 2.0)
        }
        _ if args.format == ReportFormat::Json => return Ok(output::print_json(&header)?),
        _ => return Ok(output::print(format!("{title}\n\n"))?),
    };
    if args.play && io::stdout().is_terminal() {
        play::play(title, frames, args.speed.map_or(speed, |speed| speed as f64))?;
    } else if args.format == ReportFormat::Json {
        print_frames(header, frames)?;
    } else {
        output::print(format!("{title}\n\n"))?;
        frames.try_for_each(|frame| output::print(frame.to_text()))?;
    }
    Ok(())
}

/// Prints a part's JSON with its frames, one at a time: all of them would fill the memory.
fn print_frames(mut header: Value, frames: impl Iterator<Item = Frame>) -> io::Result<()> {
    // Inside a name the quotes would be escaped, so this can only be the field itself.
    const FIELD: &str = r#""frames":["#;
    header["frames"] = json!([]);
    let json = escape::json(&header);
    let (head, tail) = json.split_once(FIELD).expect("the field was just added");
    output::save_with(Path::new("-"), |out| {
        write!(out, "{head}{FIELD}")?;
        for (index, frame) in frames.enumerate() {
            write!(out, "{}{}", if index == 0 { "" } else { "," }, json!(frame))?;
        }
        writeln!(out, "{tail}")
    })
}

/// Prints each solution that the depth-first search finds to be better than those before.
fn improvements(args: &Args, input: &Input, part: Part) -> Result<(), Failure> {
    let Input::Burrow(burrow) = input else { return Ok(()) };
    let Some(start) = burrow.for_part(part) else { return Ok(()) };
    let mut written = Ok(());
    let improved = |route: Route| {
        let line = match args.format {
            ReportFormat::Json => {
                let frames: Vec<_> = story::route_frames(&route).collect();
                escape::json(
                    &json!({ "part": part.number(), "improved": route.energy, "frames": frames }),
                )
            }
            ReportFormat::Table => {
                let moves: Vec<_> = route.steps.iter().map(story::shorthand).collect();
                format!("{part}: found energy {}: {}", route.energy, moves.join(" "))
            }
        };
        if written.is_ok() {
            written = output::print(line + "\n");
        }
    };
    let memory = args.solving.search_memory << 20;
    amphibox::internal::improvements(&start, memory, improved)
        .map_err(|error| Failure::Input(error.to_string()))?;
    Ok(written?)
}
