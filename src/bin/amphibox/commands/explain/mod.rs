//! `amphibox explain`: how an answer came about.

mod play;
pub(super) mod story;

use std::io;
use std::ops::{ControlFlow, RangeInclusive};
use std::path::{Path, PathBuf};

use amphibox::explain::{self, Explanation, Page, Route};
use amphibox::{Engine, Input, Part, Source};
use serde_json::{Value, json};

use self::story::Frame;
use crate::options::{self, ReportFormat, Solving};
use crate::output::text::{self, refusal};
use crate::output::{self, Outputs};
use crate::sources::Paths;
use crate::status::{Ending, Failure, Verdict};

/// Show a burrow's best moves, or a warehouse after any move
#[derive(clap::Args)]
#[command(after_help = "Examples:
  amphibox explain inputs/burrow/burrow-0000.txt
  amphibox explain inputs/edge/diamond.txt --moves 0-2
  amphibox explain inputs/warehouse/warehouse-0000.txt --html page.html")]
pub struct Args {
    /// One input, or `-` for standard input
    file: PathBuf,

    /// Show only the board after move N, or after each of a range such as 10-20. Move 0 is the start
    /// [default: a burrow's every move, a warehouse's last]
    #[arg(long, visible_alias = "move", value_name = "N|A-B", value_parser = move_range)]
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
    #[arg(long, value_name = "FILE", conflicts_with_all = ["format", "moves"])]
    html: Option<PathBuf>,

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

/// The name and the bytes of the one input at a path.
pub(super) fn read_one(path: &Path) -> Result<(String, Vec<u8>), Failure> {
    let mut items = Vec::new();
    let _ = Paths::one(path).open()?.visit(&mut |item| {
        items.push(item);
        if items.len() > 1 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let Ok::<[_; 1], _>([mut item]) = items.try_into() else {
        return Err(Failure::Usage(format!(
            "expected one input, and {} holds several or none",
            text::path(path)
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
    let input = Input::parse(bytes).map_err(refused)?;
    let memory = args.solving.search_memory << 20;
    if let Some(path) = &args.html {
        let page = Page::new(&input).title(&name).search_memory(memory);
        let page = args.solving.part.into_iter().fold(page, Page::only);
        output::save(path, page.to_html().map_err(refused)?)?;
        return Ok(Verdict::Good);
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
    Ok(Verdict::Good)
}

fn show(args: &Args, title: &str, header: Value, explanation: &Explanation) -> Result<(), Failure> {
    let range = |last: usize, all_by_default: bool| match &args.moves {
        Some(range) if *range.start() > last => {
            Err(Failure::Usage(format!("there is no move {}: the last is {last}", range.start())))
        }
        Some(range) => Ok(*range.start()..=last.min(*range.end())),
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
            (
                Box::new(
                    story::route_frames(route).filter(move |frame| range.contains(&frame.after)),
                ),
                2.0,
            )
        }
        _ if args.format == ReportFormat::Json => return Ok(output::print_json(&header)?),
        _ => return Ok(output::print(format!("{title}\n\n"))?),
    };
    if args.play {
        play::play(title, &mut frames, args.speed.map_or(speed, |speed| speed as f64))?;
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
    let json = text::json(&header);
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
                text::json(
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
    explain::improvements(&start, memory, improved)
        .map_err(|error| Failure::Input(error.to_string()))?;
    Ok(written?)
}
