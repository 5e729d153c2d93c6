//! Asking the tools that know a project by its path what they would use in the real folder.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::variables::absolute;
use crate::outside::built::is_environment;
use crate::outside::disk::resolved;
use crate::outside::entry::SolverEntry;
use crate::outside::runner::{Runner, Scratch, Status};

const PATIENCE: Duration = Duration::from_secs(60);

/// What a tool prints in a real folder, to which it cannot write. It is asked only once.
fn ask(entry: &SolverEntry, question: &'static str, folder: &Path) -> Option<String> {
    type Answers = BTreeMap<(&'static str, PathBuf), Option<String>>;
    static ANSWERS: Mutex<Answers> = Mutex::new(Answers::new());
    let run = || {
        let scratch = Scratch::new().ok()?;
        let variables = vec![
            ("TMPDIR", Some(scratch.path().into())),
            ("RUSTUP_AUTO_INSTALL", Some("0".into())),
        ];
        let rules = entry.confinement.rules([scratch.path().into()]);
        let words = question.split(' ').map(OsString::from).collect();
        let ended = Runner::new(&scratch, rules, &variables).ok()?.once(words, folder, PATIENCE)?;
        ended.output.filter(|_| ended.status == Status::Code(0))
    };
    let mut answers = ANSWERS.lock().unwrap_or_else(PoisonError::into_inner);
    answers.entry((question, folder.into())).or_insert_with(run).clone()
}

/// The environment that Poetry or Pipenv keeps for the solver's project. Both use an active one
/// first.
pub fn python_environment(entry: &SolverEntry) -> Option<PathBuf> {
    let has = |name: &str| entry.folder.ancestors().find_map(|it| fs::read(it.join(name)).ok());
    let says_poetry = |text: &[u8]| memchr::memmem::find(text, b"poetry").is_some();
    let question = if absolute("VIRTUAL_ENV").is_some() {
        return None;
    } else if has("poetry.lock").is_some()
        || has("pyproject.toml").is_some_and(|text| says_poetry(&text))
        || entry.commands.all().any(|words| says_poetry(words.line().as_bytes()))
    {
        "poetry env info --path"
    } else {
        has("Pipfile").map(|_| "pipenv --venv")?
    };
    let answer = ask(entry, question, &entry.folder)?;
    resolved(answer.trim().lines().last()?.as_ref()).ok().filter(|it| is_environment(it))
}

/// The toolchain of a `rustup override` for the working folder, or else for the nearest crate below
/// it. `files` are those of the copy, nearest first.
pub fn rust_toolchain(entry: &SolverEntry, files: &[PathBuf]) -> Option<String> {
    files.iter().find(|file| file.extension().is_some_and(|it| it == "rs"))?;
    let manifest =
        files.iter().find(|it| it.ends_with("Cargo.toml") && it.starts_with(&entry.folder));
    [entry.folder.as_path()].into_iter().chain(manifest.and_then(|it| it.parent())).find_map(
        |folder| {
            let answer = ask(entry, "rustup show active-toolchain", folder)?;
            let name = answer.split_whitespace().next()?;
            answer.contains("directory override").then(|| name.into())
        },
    )
}
