//! `amphibox check`: is this solver right, and if not, why?
//!
//! The choice of inputs, the verdict and its words are [`amphibox::compare`]'s.

use std::path::{Path, PathBuf};
use std::time::Duration;

use amphibox::compare::{Assessment, Comparison, check_answer};
use amphibox::internal::{Cases, Trial};
use amphibox::{Part, Puzzle, text};
use serde::Serialize;
use serde_json::{Value, json};

use super::compare::SavedExample;
use super::explain::read_one;
use crate::options::{self, ReportFormat};
use crate::output::{self, Outputs, escape, names};
use crate::outside::flags::{CONFINED, SolverFlags};
use crate::outside::hook_up::{FirstTry, hook_up};
use crate::outside::hooked::Hooked;
use crate::outside::watch::{Stream, Watch};
use crate::status::{Ending, Exit, Failure};

/// The version of the JSON. It changes only if a field goes or changes its meaning.
const VERSION: u32 = 1;

/// If each run takes longer than this, the user is told that the check will take minutes.
const SLOW_RUN: Duration = Duration::from_secs(3);

/// Tell whether your own solver is right, and if not, why
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("outside"))]
#[command(
    after_help = format!("{CONFINED}

Exit status: 0 if it is right, 1 if it is wrong, 4 if that is undecided, and 2 if it cannot be hooked up.

Examples:
  amphibox check 'python3 day15.py'
  amphibox check 'cargo run --release --bin day23'
  amphibox check 'node day15.js' my-input.txt
  amphibox check --answer 1417006 my-input.txt")
)]
pub struct Args {
    /// The command that runs your solver, in quotes. It is never given to a shell. The input's
    /// path goes in place of {}. With --answer, this is your input
    #[arg(group = "outside")]
    command: PathBuf,

    /// An input of your own to check too, and to look for the wrong move in [default: the one
    /// that the solver reads]
    input: Option<PathBuf>,

    /// Run no solver, but say whether this number is right for an input, and which known mistakes
    /// give it
    #[arg(long, value_name = "N", value_parser = text::whole_number, allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["input", "worker", "save", "SolverFlags"])]
    answer: Option<i128>,

    /// With --answer, also give the right answer
    #[arg(long, requires = "answer")]
    reveal: bool,

    /// The puzzle that it solves
    #[arg(long, value_parser = options::puzzle())]
    puzzle: Option<Puzzle>,

    /// The one part that it solves
    #[arg(long, value_parser = options::part())]
    part: Option<Part>,

    /// The command is a worker, which stays running, such as the runners in examples/workers
    #[arg(long)]
    worker: bool,

    #[command(flatten)]
    flags: SolverFlags,

    /// With `real`, it gets only the fewest real-shaped inputs that a verdict needs
    #[arg(long, value_parser = options::cases(), default_value = "all")]
    cases: Cases,

    /// Give it only burrows in which no amphipod starts at home at the bottom of its room
    #[arg(long)]
    nobody_home: bool,

    /// The seed of the inputs that are random
    #[arg(long, default_value_t = 0)]
    seed: u64,

    /// The most time for shrinking a counter-example
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = options::seconds)]
    shrink_time: Duration,

    /// Save a counter-example in this folder
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,

    #[arg(long, value_enum, default_value = "table")]
    format: ReportFormat,

    /// Also write the verdict as JSON
    #[arg(long, value_name = "FILE")]
    export_json: Option<PathBuf>,
}

/// An input with its name.
type OwnInput = (String, Vec<u8>);

pub fn run(args: &Args) -> Ending {
    let outputs = Outputs::new(&args.export_json)?;
    match args.answer {
        Some(answer) => of_answer(args, answer, &outputs),
        None => of_solver(args, &outputs),
    }
}

fn of_answer(args: &Args, answer: i128, outputs: &Outputs) -> Ending {
    outputs.spare(&args.command)?;
    let ((name, bytes), _) = args.own_input(&args.command)?;
    let check = check_answer(bytes, answer, args.part)
        .map_err(|it| Failure::Usage(names::refusal(&name, &it)))?;
    let check = if args.reveal { check.revealing() } else { check };
    args.write(&check.to_string(), &check)?;
    Ok(if check.is_right() { Exit::Good } else { Exit::Faults })
}

fn of_solver(args: &Args, outputs: &Outputs) -> Ending {
    let command = args.command.to_str().ok_or("it is not UTF-8".into()).and_then(str::parse);
    let command =
        command.map_err(|why| Failure::Usage(format!("cannot read the command: {why}")))?;
    let entry = args.flags.entry(&command, args.worker, args.part)?;
    entry
        .files(&entry.given)
        .into_iter()
        .chain(args.input.clone())
        .try_for_each(|file| outputs.spare(&file))?;
    let (own, puzzle) = args.input.as_ref().map(|path| args.own_input(path)).transpose()?.unzip();
    let entry = entry.or_for(puzzle.or(args.puzzle), None);

    let is_in_words = args.is_printed() && args.format == ReportFormat::Table;
    let watch = Watch::new(if is_in_words { Stream::Output } else { Stream::Errors });
    watch.expect(&entry.name);
    let mut hooked =
        hook_up(&entry, Puzzle::ALL, FirstTry::Likeliest).map_err(|it| it.of(&entry))?;
    entry.files(hooked.setup()).iter().try_for_each(|file| outputs.spare(file))?;
    if let Ok(outside) = &mut hooked.outside {
        outside.setup.own_input = own.or(outside.setup.own_input.take());
        if let Some(time) = outside.quickest_run().filter(|&time| time > SLOW_RUN) {
            let time = text::duration(time.as_secs_f64());
            watch.progress.suspend(|| {
                output::note(&format!("A run takes {time}, and a check is 30 to 40 runs."))
            });
        }
    }
    let check = Comparison::check(hooked.puzzle)
        .seed(args.seed)
        .cases(args.cases)
        .shrink_time(args.shrink_time);
    let check = if args.nobody_home { check.nobody_home() } else { check };
    let report = check.watch(|known| watch.see(known)).run(&mut [hooked.contender()]);
    let known =
        report.map_err(|halt| Failure::Usage(halt.to_string()))?.standings.remove(0).assessment;
    let headline = if watch.end() { String::new() } else { known.headline() + "\n" };

    let (words, json) = args.report(&mut hooked, &known)?;
    args.write(&(headline + &words), &json)?;
    Ok(known.verdict().into())
}

impl Args {
    /// Whether standard output is free for the report.
    fn is_printed(&self) -> bool {
        self.export_json.as_ref().is_none_or(|path| path != "-")
    }

    fn write(&self, words: &str, json: &impl Serialize) -> std::io::Result<()> {
        let json = escape::json(json) + "\n";
        let report = match self.format {
            ReportFormat::Json => json.clone(),
            ReportFormat::Table => escape::printable_lines(words),
        };
        let exported = self.export_json.as_ref().map_or(Ok(()), |path| output::save(path, json));
        if self.is_printed() {
            output::unless_closed(output::print(report))?;
        }
        output::unless_closed(exported)
    }

    fn own_input(&self, path: &Path) -> Result<(OwnInput, Puzzle), Failure> {
        // Exit status 1 would say that the solver is wrong.
        let (name, bytes) = read_one(path).map_err(|failure| match failure {
            Failure::Input(message) => Failure::Usage(message),
            other => other,
        })?;
        let puzzle = amphibox::solve(&bytes)
            .map_err(|it| Failure::Usage(names::refusal(&name, &it)))?
            .puzzle;
        if let Some(asked) = self.puzzle.filter(|&asked| asked != puzzle) {
            return Err(Failure::Usage(format!("{name} is a {puzzle}, but --puzzle is {asked}")));
        }
        Ok(((name, bytes), puzzle))
    }

    /// All that follows the headline, and the JSON.
    fn report(&self, hooked: &mut Hooked, known: &Assessment) -> Result<(String, Value), Failure> {
        let mut notes = hooked.notes(Some(known));
        let mut example = SavedExample::of(known);
        if let Some((example, folder)) = example.as_mut().zip(self.save.as_ref()) {
            example.save(folder)?;
            notes.push(format!("The counter-example is saved as {}.", example.file));
        }

        let (entry, setup) = (&hooked.entry, hooked.setup());
        let mut flags = entry.flags(setup);
        flags.extend(self.worker.then(|| "--worker".into()));
        flags.extend(
            self.flags.folder.iter().map(|folder| format!("--folder={}", names::path(folder))),
        );
        let again = shell_words::join([entry.command_line(setup)].iter().chain(&flags));
        let notes_in_words: String = notes.iter().map(|note| format!("{note}\n")).collect();
        let words =
            format!("{notes_in_words}{}\nIt was run as: amphibox check {again}\n", known.details());
        let unanswered =
            |it: &Trial| Some((it.input.clone(), it.found.as_ref().err()?.to_string().into()));
        let json = json!({
            "version": VERSION,
            "verdict": known.verdict(),
            "headline": known.headline(),
            "command": entry.command_line(setup),
            "flags": flags,
            "puzzle": known.puzzle,
            "parts": known.parts().iter().map(|part| part.number()).collect::<Vec<_>>(),
            "checked": known.trials.len(),
            "wrong": known.real().wrong + known.hard().wrong,
            "failures": known.trials.iter().filter_map(unanswered).collect::<serde_json::Map<_, _>>(),
            "notes": Vec::from_iter(known.doubt.iter().chain(&notes)),
            "counterexample": example,
        });
        Ok((words, json))
    }
}
