//! The place where a solver runs: a temporary copy of its project, in which the file that it reads
//! can be ours, and in which it may write.
//!
//! The copy has the real folder's whole path, below a scratch folder, so `../inputs/15.txt` and a
//! folder named after the day both work. Sources are copied and not linked, because Python and Node
//! follow a link back to the real folder when they look beside a source.
//!
//! ```text
//! SCRATCH/run/copy/home/ann/aoc/    the project       }
//! SCRATCH/run/tmp/, cache/          for its tools     } put back as they were
//! SCRATCH/run/aocd/, input.txt      the input         } after each run
//! SCRATCH/tools/                    builds, samples and counts, for all the runs
//! ```

mod aocd;
mod by_path;
mod cargo;
mod cargo_cache;
mod contents;
mod layout;
mod tools;
mod tree;
mod variables;
mod virtual_env;
mod watch;

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use self::cargo::KeptBuild;
use self::contents::{Contents, Item};
use self::layout::{Layout, option_and_path};
use self::tools::{JAVA_NOTICE, Needs};
use super::disk::{self, resolved};
use super::entry::SolverEntry;
use super::runner::{Runner, Scratch, Variables};
use crate::output::names;

const GIVEN_INPUT: &str = "input.txt";

pub struct ProjectCopy {
    /// The copy of the working folder.
    pub folder: PathBuf,
    /// The file that is the solver's standard input, or its argument.
    pub given_input: PathBuf,
    tools: PathBuf,
    /// The limit on copying that was reached, in words.
    pub limit: Option<String>,
    root: PathBuf,
    /// The copies of the input files: all of them in order, from each place in turn.
    inputs: Vec<PathBuf>,
    aocd: PathBuf,
    /// The copies of the files that the commands name.
    copies: HashMap<String, PathBuf>,
    contents: Contents,
    variables: Variables,
    writable: Vec<PathBuf>,
    /// It is dropped before the build is unlocked, which ends the solver's processes.
    scratch: Scratch,
    /// Where Cargo builds, if the solver is in a Rust project and the user has a cache folder.
    build: Option<KeptBuild>,
}

impl ProjectCopy {
    pub fn new(entry: &SolverEntry, input_files: &[PathBuf]) -> io::Result<Self> {
        let scratch = Scratch::new()?;
        let [run, tools] = ["run", "tools"].map(|name| scratch.path().join(name));
        let [root, temporary, cache, aocd] =
            ["copy", "tmp", "cache", "aocd"].map(|name| run.join(name));
        let layout = Layout::new(&root, entry, input_files);
        let (projects, environments) = (&layout.projects, &layout.environments);

        let Needs { mut variables, mut writable, cache } =
            Needs::new(&temporary, &cache, &tools, &entry.confinement);
        let named = [
            ("copy", layout.items),
            ("tmp", Item::folder()),
            ("cache", cache),
            ("aocd", aocd::cache()),
            (GIVEN_INPUT, Item::Free),
        ];
        let items = Item::Folder(named.map(|(name, item)| (name.into(), item)).into());
        let build = scratch.write(|| {
            fs::create_dir(&tools)?;
            items.make(&run)?;
            environments.iter().try_for_each(|it| virtual_env::stand_in(it, projects, &root))?;
            let commands = entry.commands.all().count();
            io::Result::Ok(layout.crates.and_then(|it| KeptBuild::new(it, commands).ok()))
        })?;

        let folder = tree::place(&root, &entry.folder);
        variables.extend(variables::to_copy(&root, projects, environments, &tools));
        variables.extend(layout.variables.into_iter().chain(aocd::variables(&aocd)));
        variables.push(("PWD", Some(folder.clone().into())));
        // A project may be inside one of the tools' folders, as in `/dev/shm`.
        let holds_project = |it: &Path| {
            entry.folder.starts_with(it) || projects.iter().any(|own| own.starts_with(it))
        };
        writable = writable.iter().filter_map(|it| resolved(it).ok()).collect();
        writable.retain(|it| !holds_project(it));
        writable.extend([run.clone(), tools.clone()]);
        Ok(Self {
            folder,
            given_input: run.join(GIVEN_INPUT),
            tools,
            limit: layout.limit,
            root,
            inputs: layout.inputs,
            aocd,
            copies: layout.copies,
            contents: Contents::new(run, items),
            variables,
            writable,
            scratch,
            build,
        })
    }

    /// The runner for one of the solver's commands.
    pub fn runner(&self, entry: &SolverEntry, command: usize) -> io::Result<Runner> {
        let target = self.build.as_ref().map(|build| build.targets[command].clone());
        let target = target.unwrap_or_else(|| self.tools.join(format!("target-{command}")));
        let mut variables = self.variables.clone();
        // These count for more than Cargo's configuration files.
        for name in ["CARGO_TARGET_DIR", "CARGO_BUILD_BUILD_DIR"] {
            variables.push((name, Some(target.clone().into())));
        }
        let lines = [("CARGO_PROFILE_RELEASE_DEBUG", "1"), ("CARGO_PROFILE_RELEASE_STRIP", "none")];
        if entry.needs_lines {
            variables.extend(lines.map(|(name, value)| (name, Some(value.into()))));
        }
        let rules = entry.confinement.rules(self.writable.iter().cloned().chain([target]));
        Runner::new(&self.scratch, rules, &variables)
    }

    /// A command's words as they are run: its paths lead to the copy, and `{}` to the input.
    pub fn words(&self, words: &[String], real_folder: &Path) -> Vec<OsString> {
        let word = |(place, word): (usize, &String)| -> OsString {
            let (option, path) = option_and_path(word);
            match self.copies.get(path) {
                Some(copy) if place == 0 || Path::new(path).is_absolute() => {
                    OsString::from_iter([option.as_ref(), copy.as_os_str()])
                }
                // Systems differ in the folder that they take such a path from.
                _ if place == 0 && word.contains(std::path::is_separator) => {
                    real_folder.join(word).into()
                }
                _ => Vec::from_iter(word.split("{}").map(OsString::from))
                    .join(self.given_input.as_os_str()),
            }
        };
        cargo::without_target_dir(words.iter().enumerate().map(word).collect())
    }

    /// Undoes what the solver has changed, but for what it has built. None of it may be running.
    pub fn restore(&mut self) -> io::Result<()> {
        self.scratch.write(|| self.contents.restore())?;
        self.build.iter().try_for_each(KeptBuild::restore)
    }

    /// Gets ready for a run of one command. `given` is for standard input, an argument and aocd, and
    /// there is a text for each of the input files.
    pub fn put(&mut self, command: usize, given: &str, files: &[String]) -> io::Result<()> {
        let aocd = aocd::inputs(&self.aocd);
        let given = aocd.iter().chain([&self.given_input]).map(|place| (place, given));
        let files = self.inputs.iter().zip(files.iter().map(String::as_str).cycle());
        self.scratch.write(|| {
            for (place, text) in given.chain(files) {
                disk::ensure_within(self.scratch.path(), place)?;
                disk::replace(place, text)?;
            }
            self.build.iter_mut().try_for_each(|it| it.prepare(command, &self.root, &self.inputs))
        })
    }

    /// A new folder for a tool's files.
    pub fn tool_folder(&self) -> io::Result<tempfile::TempDir> {
        self.scratch.write(|| tempfile::tempdir_in(&self.tools))
    }

    /// What the solver printed, as it would have in the real folder and without colours.
    pub fn as_if_real(&self, printed: &str) -> String {
        let printed = console::strip_ansi_codes(printed).replace(&names::path(&self.root), "");
        printed.split_inclusive('\n').filter(|line| !line.starts_with(JAVA_NOTICE)).collect()
    }
}
