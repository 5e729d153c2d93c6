//! The program, as a user runs it.

mod census;
mod check;
mod compare;
mod confinement;
mod explain;
mod profile;
mod released;
mod solve;

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

const PROGRAM: &str = env!("CARGO_BIN_EXE_amphibox");

/// A folder to run the program in.
struct Folder(tempfile::TempDir);

struct Run {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Run {
    fn json(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

impl Folder {
    /// Its random name has no digits, which `check` might take for the day of a puzzle.
    fn new() -> Self {
        let mut folders = std::iter::repeat_with(|| tempfile::tempdir().unwrap());
        let has_digits = |name: &str| name.contains(|c: char| c.is_ascii_digit());
        Self(
            folders
                .find(|it| !has_digits(&it.path().file_name().unwrap().to_string_lossy()))
                .unwrap(),
        )
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The program with some words, split at spaces.
    fn command(&self, words: &str) -> Command {
        let mut command = Command::new(PROGRAM);
        command.current_dir(self.0.path()).args(words.split(' '));
        if ["check ", "compare ", "profile "].iter().any(|it| words.starts_with(it)) {
            command.args(unconfined_if_need_be());
        }
        command.env("XDG_CACHE_HOME", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
        command
    }

    fn run(&self, words: &str) -> Run {
        finish(&mut self.command(words))
    }
}

/// Whether this system can confine a solver, as told without the program.
fn can_confine() -> bool {
    cfg_select! {
        target_os = "linux" => {
            use landlock::{AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr};
            let ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
            ruleset.handle_access(AccessFs::Truncate).is_ok()
        }
        _ => cfg!(target_os = "macos"),
    }
}

fn unconfined_if_need_be() -> Option<&'static str> {
    (!can_confine()).then_some("--unconfined")
}

/// The time and the content of every file, folder and link below a folder.
#[cfg(unix)]
struct Snapshot(std::collections::BTreeMap<PathBuf, (std::time::SystemTime, Vec<u8>)>);

#[cfg(unix)]
impl Snapshot {
    fn of(folder: &Path) -> Self {
        let about = |found: walkdir::DirEntry| {
            let time = found.metadata().unwrap().modified().unwrap();
            let target =
                found.path().read_link().map(|it| it.into_os_string().into_encoded_bytes());
            let content = target.or_else(|_| std::fs::read(found.path())).unwrap_or_default();
            (found.into_path(), (time, content))
        };
        Self(walkdir::WalkDir::new(folder).into_iter().map(Result::unwrap).map(about).collect())
    }

    /// Runs a command, which must end with a status and leave a folder as it was.
    #[track_caller]
    fn assert_harmless(folder: &Path, command: &mut Command, status: i32) -> Run {
        let (Self(before), run, Self(after)) =
            (Self::of(folder), finish(command), Self::of(folder));
        assert_eq!(run.status, Some(status), "{command:?}\n{}{}", run.stdout, run.stderr);
        let paths = before.keys().chain(after.keys());
        let changed = Vec::from_iter(paths.filter(|it| before.get(*it) != after.get(*it)));
        assert!(changed.is_empty(), "{command:?} changed {changed:?}");
        run
    }
}

fn finish(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code(), stdout, stderr }
}

#[test]
fn every_command_has_an_example_and_a_wrong_call_exits_2() {
    let folder = Folder::new();
    for command in [
        "solve",
        "check",
        "generate",
        "explain",
        "verify",
        "compare",
        "profile",
        "census",
        "engines",
        "completions",
    ] {
        assert!(folder.run(&format!("{command} --help")).stdout.contains("Example"), "{command}");
        assert_eq!(folder.run(&format!("{command} --no-such-flag")).status, Some(2));
    }
    assert_eq!(folder.run("solve --help").stdout, folder.run("help solve").stdout);
    assert!(folder.run("completions bash").stdout.contains("--files-from"));
    assert!(folder.run("engines").stdout.contains("auto picks"));
}

#[test]
fn a_verdict_survives_a_closed_pipe() {
    let folder = Folder::new();
    folder.write("map", "#@O.#\n\n>\n");
    folder.write("bad", "#@X.#\n\n>\n");
    folder.write("trace", "#.O@#\n");
    folder.write("many", folder.run("generate burrow --count 2000").stdout);
    let answers = folder.run("solve many --format jsonl").stdout;
    let (head, tail) = answers.rsplit_once(r#""part1":"#).unwrap();
    folder.write("same", &answers);
    folder.write("first", answers.replacen(r#""part1":"#, r#""part1":1"#, 1));
    folder.write("last", format!(r#"{head}"part1":1{tail}"#));
    for (words, status) in [
        ("solve many", 0),
        ("solve many --expect same", 0),
        ("solve many --expect first", 1),
        ("solve many --expect last", 1),
        ("solve bad", 1),
        ("solve bad many", 1),
        ("verify map trace", 1),
        ("verify map trace --html -", 1),
        ("profile map bad --budget 0.01", 1),
        ("compare map bad --budget 0.05", 1),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = finish(folder.command(words).stdout(writer));
        assert_eq!(run.status, Some(status), "{words}: {}", run.stderr);
        assert_eq!(run.stderr.contains("changed: "), words.ends_with("st"), "{words}");
    }
}
