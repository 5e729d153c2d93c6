//! How to run each solver, from the command line and from a TOML file.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use amphibox::internal::Cases;
use amphibox::{Part, Puzzle, text};
use regex_lite::Regex;
use serde::Deserialize;

use super::confinement::Confinement;
use super::disk::resolved;
use super::flags::SolverFlags;
use super::setup::{Form, Setup};
use super::words::{Commands, Words};
use crate::options;
use crate::output::names;
use crate::sources;
use crate::status::Failure;

/// The most bytes in a file of solvers.
const FILE_BYTES: u64 = 1 << 20;

/// One solver, as the user gave it. Nothing that is learned about it goes in here.
#[derive(Clone)]
pub struct SolverEntry {
    pub name: String,
    pub commands: Commands,
    pub worker: bool,
    /// Its working folder, as an absolute path.
    pub folder: PathBuf,
    pub cases: Cases,
    /// `None` lets it follow the solver's own times.
    pub timeout: Option<Duration>,
    pub confinement: Confinement,
    /// Whether Cargo is to build it with the debug information that a profiler needs.
    pub needs_lines: bool,
    pub given: Setup,
}

/// The options that name solvers. The settings among them are the defaults for a file's solvers.
#[derive(clap::Args)]
#[command(next_help_heading = "Your solvers")]
#[group(skip)]
#[command(group = clap::ArgGroup::new("outside").multiple(true))]
pub struct Solvers {
    /// A program to run too, never through a shell. It gets the input on standard input, or as a
    /// path in place of {}
    #[arg(long = "solver", value_name = "COMMAND", group = "outside")]
    programs: Vec<Words>,

    /// A program that stays running and times itself, such as the runners in examples/workers
    #[arg(long = "worker", value_name = "COMMAND", group = "outside")]
    workers: Vec<Words>,

    /// A TOML file of solvers, each with its own settings
    #[arg(long = "solvers", value_name = "FILE.toml", group = "outside")]
    pub file: Option<PathBuf>,

    #[command(flatten)]
    flags: SolverFlags,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SolverFile {
    solver: Vec<ListedSolver>,
}

/// A solver as the file has it.
#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct ListedSolver {
    name: Option<String>,
    command: Option<Words>,
    part1: Option<Words>,
    part2: Option<Words>,
    #[serde(default)]
    worker: bool,
    folder: Option<PathBuf>,
    #[serde(alias = "input_file")]
    input_file: Option<PathBuf>,
    puzzle: Option<String>,
    part: Option<u8>,
    cases: Option<Cases>,
    pattern: Option<String>,
    crlf: Option<bool>,
    trim: Option<bool>,
    #[serde(default)]
    unfolded: bool,
    timeout: Option<f64>,
    allow_network: Option<bool>,
    allow_write: Option<Vec<PathBuf>>,
}

impl Solvers {
    /// All the solvers, with names that differ from each other and from those already `taken`.
    pub fn entries(&self, taken: &[&str]) -> Result<Vec<SolverEntry>, Failure> {
        let given = |worker| {
            move |words: &Words| ListedSolver {
                command: Some(words.clone()),
                worker,
                ..ListedSolver::default()
            }
        };
        let here = self.flags.folder.as_deref().unwrap_or(Path::new("."));
        let mut entries = Vec::new();
        for listed in
            self.programs.iter().map(given(false)).chain(self.workers.iter().map(given(true)))
        {
            entries.push(self.flags.listed(listed, here).map_err(Failure::Usage)?);
        }
        if let Some(path) = &self.file {
            let in_file = |message| Failure::Usage(format!("{}: {message}", names::path(path)));
            let base = self
                .flags
                .folder
                .clone()
                .unwrap_or_else(|| Path::new(".").join(path.with_file_name("")));
            for (number, listed) in (1..).zip(read(path).map_err(in_file)?) {
                let entry = self.flags.listed(listed, &base);
                entries
                    .push(entry.map_err(|message| in_file(format!("solver {number}: {message}")))?);
            }
        }
        let mut names: Vec<String> = taken.iter().map(|&name| name.into()).collect();
        for entry in &mut entries {
            let numbered = (2..).map(|number| format!("{} ({number})", entry.name));
            let free =
                [entry.name.clone()].into_iter().chain(numbered).find(|it| !names.contains(it));
            entry.name = free.unwrap_or_default();
            names.push(entry.name.clone());
        }
        entries.into_iter().map(SolverEntry::with_consent).collect()
    }
}

impl SolverFlags {
    /// One solver with these settings.
    pub fn entry(
        &self,
        command: &Words,
        worker: bool,
        part: Option<Part>,
    ) -> Result<SolverEntry, Failure> {
        let (command, part) = (Some(command.clone()), part.map(|part| part.number() as u8));
        let listed = ListedSolver { command, worker, part, ..ListedSolver::default() };
        let here = self.folder.as_deref().unwrap_or(Path::new("."));
        self.listed(listed, here).map_err(Failure::Usage)?.with_consent()
    }

    fn listed(&self, listed: ListedSolver, base: &Path) -> Result<SolverEntry, String> {
        let by_part: Vec<_> = Part::BOTH
            .into_iter()
            .zip([listed.part1, listed.part2])
            .filter_map(|(part, words)| Some((part, words?)))
            .collect();
        let (commands, part) = match (listed.command, &by_part[..], listed.part) {
            (Some(words), [], None) => (Commands::Whole(words), None),
            (Some(words), [], Some(1)) => (Commands::Whole(words), Some(Part::One)),
            (Some(words), [], Some(2)) => (Commands::Whole(words), Some(Part::Two)),
            (Some(_), [], Some(other)) => {
                return Err(format!("`part` is {other}; expected 1 or 2"));
            }
            (None, &[(part, _)], None) => (Commands::ByPart(by_part), Some(part)),
            (None, [_, _], None) => (Commands::ByPart(by_part), None),
            (None, [], _) => return Err("it needs a `command`, or `part1` and `part2`".into()),
            _ => return Err("`part1` and `part2` go in place of `command` and `part`".into()),
        };
        let is_whole = matches!(commands, Commands::Whole(_));
        let part = part.or((self.unfolded && is_whole).then_some(Part::Two));
        let unfolded = listed.unfolded || self.unfolded;
        if unfolded && part != Some(Part::Two) && commands.all().count() < 2 {
            return Err("`unfolded` needs a command that solves part 2 alone".into());
        }
        let folder = listed.folder.map_or(base.into(), |folder| base.join(folder));
        let folder = folder
            .read_dir()
            .and_then(|_| resolved(&folder))
            .map_err(|error| format!("{}: {error}", names::path(&folder)))?;
        let input_files = listed.input_file.map_or(self.input_files.clone(), |file| vec![file]);
        if let Some(file) =
            input_files.iter().find(|it| it.file_name().is_none() || folder.join(it).is_dir())
        {
            return Err(format!("the input file {} is a folder", text::quote(&names::path(file))));
        }
        let pattern = listed.pattern.map(|pattern| Regex::new(&pattern)).transpose();
        let timeout =
            listed.timeout.map(|seconds| options::seconds(&seconds.to_string())).transpose();
        let puzzle = listed.puzzle.map(|name| name.parse::<Puzzle>()).transpose();
        let first_line = commands.all().next().map(|words| words.line().into());
        let writable = listed.allow_write.map_or(self.allow_write.clone(), |folders| {
            folders.iter().map(|folder| base.join(folder)).collect()
        });
        let writable = writable.iter().map(|folder| {
            resolved(folder)
                .map_err(|it| format!("cannot allow writing in {}: {it}", names::path(folder)))
        });
        let writable = writable.collect::<Result<_, _>>()?;
        let network = listed.allow_network.unwrap_or(self.allow_network);
        Ok(SolverEntry {
            name: listed.name.or(first_line).unwrap_or_default(),
            commands,
            worker: listed.worker,
            folder,
            cases: listed.cases.unwrap_or_default(),
            timeout: timeout.map_err(|error| format!("`timeout`: {error}"))?.or(self.timeout),
            confinement: match self.unconfined {
                true => Confinement::Unconfined,
                false => Confinement::Confined { writable, network },
            },
            needs_lines: false,
            given: Setup {
                puzzle: puzzle.map_err(|error| error.to_string())?,
                part,
                input_files,
                patterns: pattern
                    .map_err(|error| format!("`pattern`: {error}"))?
                    .map_or(self.patterns.clone(), |pattern| vec![pattern]),
                form: Form {
                    crlf: listed.crlf.unwrap_or(self.crlf),
                    trim: listed.trim.unwrap_or(self.trim),
                    unfolded,
                },
                ..Setup::default()
            },
        })
    }
}

impl SolverEntry {
    fn with_consent(self) -> Result<Self, Failure> {
        Ok(Self { confinement: self.confinement.or_consent().map_err(Failure::Usage)?, ..self })
    }

    /// The same with a puzzle and a part, where it has none of its own.
    pub fn or_for(&self, puzzle: Option<Puzzle>, part: Option<Part>) -> Self {
        let (puzzle, part) = (self.given.puzzle.or(puzzle), self.given.part.or(part));
        Self { given: Setup { puzzle, part, ..self.given.clone() }, ..self.clone() }
    }

    /// Its commands under a setup.
    pub fn commands(&self, setup: &Setup) -> Commands {
        match &self.commands {
            Commands::Whole(words) if setup.appends_path => Commands::Whole(words.with_path()),
            commands => commands.clone(),
        }
    }

    /// Its first command under a setup, as it would be typed.
    pub fn command_line(&self, setup: &Setup) -> String {
        self.commands(setup).all().next().map(|words| words.line().into()).unwrap_or_default()
    }

    /// The flags that repeat a setup, as words.
    pub fn flags(&self, setup: &Setup) -> Vec<String> {
        [setup.flags(), self.confinement.flags()].concat()
    }

    /// Its command and those flags, as they would be typed.
    pub fn in_words(&self, setup: &Setup) -> String {
        shell_words::join([self.command_line(setup)].into_iter().chain(self.flags(setup)))
    }

    /// Whether one command solves all its parts.
    pub fn is_whole(&self) -> bool {
        matches!(self.commands, Commands::Whole(_))
    }

    pub fn takes_path(&self) -> bool {
        self.commands.all().any(Words::takes_path)
    }

    /// The user's files that it names or reads under a setup, which no output may replace.
    pub fn files(&self, setup: &Setup) -> Vec<PathBuf> {
        let words = self.commands.all().flat_map(|words| words.iter());
        let named: Vec<_> =
            words.map(|word| self.folder.join(word)).filter(|it| it.is_file()).collect();
        let beside = named.iter().filter_map(|file| file.parent()).chain([self.folder.as_path()]);
        let inputs = beside.flat_map(|home| setup.input_files.iter().map(|file| home.join(file)));
        inputs.chain(named.iter().cloned()).collect()
    }
}

fn read(path: &Path) -> Result<Vec<ListedSolver>, String> {
    let mut source = String::new();
    sources::open_text(path)
        .and_then(|file| file.take(FILE_BYTES + 1).read_to_string(&mut source))
        .map_err(|error| error.to_string())?;
    if source.len() as u64 > FILE_BYTES {
        return Err("it is over 1 MiB".into());
    }
    let file: SolverFile = toml::from_str(&source).map_err(|error| {
        let before = source.get(..error.span().map_or(0, |span| span.start)).unwrap_or_default();
        format!("line {}: {}", before.matches('\n').count() + 1, error.message())
    })?;
    if file.solver.is_empty() { Err("it lists no solver".into()) } else { Ok(file.solver) }
}
