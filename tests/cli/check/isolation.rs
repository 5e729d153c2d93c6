//! A solver runs in a copy of its project, and the real files stay as they were.
#![cfg(unix)]

use std::fs::{self, File};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::PathBuf;
use std::process::Command;
use std::time::SystemTime;

use amphibox::generate::Warehouses;

use super::command;
use crate::compare::fixture;
use crate::{Folder, Snapshot, finish};

fn check(folder: &Folder, solver: &str, options: &str) -> Command {
    command(folder, solver, &format!("--puzzle warehouse --cases real {options}"))
}

/// Runs a command, which must end with a status and leave the folder as it was.
#[track_caller]
fn assert_harmless(folder: &Folder, command: &mut Command, status: i32) {
    Snapshot::assert_harmless(&folder.path(""), command, status);
}

/// A Rust project in `aoc` with a dependency, which adds a line to `log` whenever it is built.
struct Project {
    folder: Folder,
    /// It has the cache, the dependency and the log.
    elsewhere: Folder,
}

impl Project {
    fn new(main: &str) -> Self {
        let (folder, elsewhere) = (Folder::new(), Folder::new());
        let package =
            |name| format!("[package]\nname = '{name}'\nversion = '1.0.0'\nedition = '2024'\n");
        elsewhere.write("vendor/robot/Cargo.toml", package("robot"));
        elsewhere.write("vendor/robot/.cargo-checksum.json", r#"{"files": {}}"#);
        elsewhere.write("vendor/robot/src/lib.rs", include_str!("../../fixtures/faulty.rs"));
        let log = format!("File::options().append(true).open({:?})", elsewhere.path("log"));
        let script = format!(
            "fn main() {{ std::io::Write::write(&mut std::fs::{log}.unwrap(), b\"built\\n\").unwrap(); }}"
        );
        elsewhere.write("vendor/robot/build.rs", script);
        elsewhere.write("log", "");
        let config = format!(
            "build = {{ target-dir = {:?}, build-dir = {:?} }}\n\
             source = {{ crates-io.replace-with = 'near', near.directory = {:?} }}",
            folder.path("configured"),
            folder.path("intermediate"),
            elsewhere.path("vendor"),
        );
        folder.write("aoc/.cargo/config.toml", config);
        folder.write("aoc/Cargo.toml", package("day15") + "[dependencies]\nrobot = '1'\n");
        folder.write("aoc/input.txt", Warehouses::new(7).text(0));
        let project = Self { folder, elsewhere };
        project.write_main(main);
        project
    }

    /// The source prints the answer to an input that is an expression. It is older than any build.
    fn write_main(&self, input: &str) {
        let answer = format!("robot::warehouse(&{input}, false, \"none\")");
        self.folder
            .write("aoc/src/main.rs", format!("fn main() {{ println!(\"{{}}\", {answer}) }}"));
        let main = File::open(self.folder.path("aoc/src/main.rs")).unwrap();
        main.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }

    fn check(&self, solver: &str) -> Command {
        let mut command = check(&self.folder, solver, "--folder aoc --input-file input.txt");
        command.env("XDG_CACHE_HOME", self.elsewhere.path("cache")).env_remove("CARGO_TARGET_DIR");
        command.arg("--allow-write").arg(self.elsewhere.path("log"));
        command
    }
}

#[test]
fn an_input_is_compiled_into_a_kept_build_and_never_into_the_users() {
    let project = Project::new(r#"include_str!("../input.txt")"#);
    let (folder, target) = (&project.folder, project.folder.path("target"));
    let mut build = Command::new("cargo");
    build.arg("build").current_dir(folder.path("aoc")).env("CARGO_TARGET_DIR", &target);
    assert_eq!(finish(&mut build).status, Some(0));

    assert_harmless(folder, project.check("cargo run").env("CARGO_TARGET_DIR", &target), 0);
    let flagged = format!("cargo run --target-dir '{}'", target.display());
    assert_harmless(folder, &mut project.check(&flagged), 0);
    assert_eq!(project.elsewhere.read("log"), "built\n".repeat(2));
}

#[test]
fn a_kept_build_serves_no_other_copy_or_source() {
    let input =
        r#"std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/input.txt")).unwrap()"#;
    let project = Project::new(input);
    let folder = &project.folder;
    assert_harmless(folder, &mut project.check("cargo run"), 0);
    assert_harmless(folder, &mut project.check("sh -c 'cargo build -q && target/debug/day15'"), 0);
    assert_harmless(folder, &mut project.check("sh -c target/debug/day15"), 2);
    project.write_main(&format!("{input}.replace('^', \"\")"));
    assert_harmless(folder, project.check("cargo run").args(["--part", "1"]), 1);
    assert_eq!(project.elsewhere.read("log"), "built\n");
}

#[test]
fn a_script_gets_the_program_that_the_user_has_built() {
    let project = Project::new(r#"std::fs::read_to_string("input.txt").unwrap()"#);
    let mut build = Command::new("cargo");
    build.args(["build", "--target-dir", "target"]).current_dir(project.folder.path("aoc"));
    assert_eq!(finish(&mut build).status, Some(0));
    for script in ["target/debug/day15", "cargo build -q && target/debug/day15"] {
        assert_harmless(&project.folder, &mut project.check(&format!("sh -c '{script}'")), 0);
    }
}

#[test]
fn the_builds_that_were_used_longest_ago_go_when_all_are_too_large() {
    let project = Project::new("");
    let build = |name: &str| project.elsewhere.path(format!("cache/amphibox/cargo/{name}/0"));
    let mut locks = Vec::new();
    for (age, name) in (1..).zip(["new", "old", "busy"]) {
        fs::create_dir_all(build(name).join("target-0")).unwrap();
        File::create(build(name).join("target-0/sparse")).unwrap().set_len(3 << 29).unwrap();
        locks.push(File::create(build(name).join("lock")).unwrap());
        let date = SystemTime::now() - std::time::Duration::from_secs(age * 1000);
        locks[locks.len() - 1].set_modified(date).unwrap();
    }
    locks[2].lock().unwrap();
    assert_harmless(&project.folder, &mut project.check(&fixture("none input.txt")), 0);
    let is_kept = |name| build(name).join("target-0").exists();
    assert_eq!(["new", "old", "busy"].map(is_kept), [true, false, true]);
}

#[test]
fn sources_and_the_input_are_found_among_a_crowd_of_files() {
    for (crowd, count) in [("frames/", 21_000), ("", 8000)] {
        let folder = Folder::new();
        (0..count).for_each(|number| folder.write(format!("{crowd}a{number}.txt"), ""));
        folder.write("zz.txt", Warehouses::new(7).text(0));
        // Nothing names the input, and the library looks for it from where it really is.
        let input = "$(dirname $(realpath src/deep/lib.sh))/../../z${z}.txt";
        folder.write("src/deep/lib.sh", format!("z=z; {} 2>&-", fixture(&format!("none {input}"))));
        folder.write("lib.sh", ". src/deep/lib.sh");
        folder.write("main.sh", ". ./lib.sh");
        let run = finish(&mut check(&folder, "sh main.sh", ""));
        assert!(
            run.status == Some(0) && !run.stdout.contains("limit"),
            "{}{}",
            run.stdout,
            run.stderr
        );
    }
}

#[test]
fn a_limit_of_the_copy_is_named_and_what_is_past_it_can_be_read() {
    let folder = Folder::new();
    File::create(folder.path("film")).unwrap().set_len(129 << 20).unwrap();
    folder.write("a.sh", format!("[ -s film ] && {}", fixture("none")));
    let run = finish(&mut check(&folder, "sh a.sh", ""));
    let words =
        format!("limit of 128 MiB at `{}`", folder.path("film").canonicalize().unwrap().display());
    assert!(run.status == Some(0) && run.stdout.contains(&words), "{}{}", run.stdout, run.stderr);
}

#[test]
fn two_checks_at_once_have_a_build_each() {
    let project = Project::new("");
    let (meeting, solver) = (project.elsewhere.path("meeting"), fixture("none input.txt"));
    fs::create_dir(&meeting).unwrap();
    // Each waits for the other, and says where it would build.
    let script = format!(
        r#"echo "$CARGO_TARGET_DIR" >"$MEETING/$1"; until [ -e "$MEETING/$2" ]; do sleep 0.01; done; {solver}"#
    );
    project.folder.write("aoc/a.sh", script);
    let start = |solver| {
        let mut command = project.check(solver);
        command.arg("--allow-write").arg(&meeting).env("MEETING", &meeting);
        command.stdout(std::process::Stdio::null()).spawn()
    };
    for check in ["sh a.sh a b", "sh a.sh b a"].map(start) {
        assert!(check.unwrap().wait().unwrap().success());
    }
    let [a, b] = ["meeting/a", "meeting/b"].map(|file| project.elsewhere.read(file));
    let cache = project.elsewhere.path("cache").display().to_string();
    assert!(a != b && a.starts_with(&cache) && b.starts_with(&cache), "{a}{b}");
}

#[test]
fn links_lead_to_the_copy_of_their_targets() {
    let (folder, outside) = (Folder::new(), Folder::new());
    for file in ["day/notes.txt", "day/deep/log.txt", "beside/notes.txt"] {
        folder.write(file, "mine");
    }
    outside.write("notes.txt", "mine");
    for (name, target) in [
        ("out", "notes.txt".into()),
        ("chain", "out".into()),
        ("absolute", folder.path("day/deep/log.txt")),
        ("sibling", "../beside/notes.txt".into()),
        ("far", outside.path("notes.txt")),
        ("dangling", folder.path("new.txt")),
        ("circle", "circle".into()),
        ("up", "..".into()),
        ("nothing", "/dev/null".into()),
    ] {
        symlink::<PathBuf, _>(target, folder.path("day").join(name)).unwrap();
    }
    let script = format!(
        "set -e
        for file in out chain absolute sibling dangling nothing up/new \
            ../beside/notes.txt ../beside/new; do echo $$ >$file; done
        for file in notes.txt deep/log.txt; do [ $(cat $file) = $$ ]; done
        [ ! -s nothing ]
        [ $(cat far) = mine ]
        {}",
        fixture("none")
    );
    folder.write("day/a.sh", script);
    assert_harmless(&folder, &mut check(&folder, "sh a.sh", "--folder day"), 0);
}

#[test]
fn git_finds_the_root_of_the_copy_and_leaves_the_real_repository_alone() {
    let folder = Folder::new();
    folder.write("aoc/inputs/15.txt", Warehouses::new(7).text(0));
    let git = |words: &str| {
        let mut git = Command::new("git");
        git.args(words.split(' ')).current_dir(folder.path("aoc"));
        assert_eq!(finish(git.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE")).status, Some(0));
    };
    git("init");
    git("add .");
    for root in [
        "$(git add .. && git rev-parse --show-toplevel)",
        "$(until [ -d .git ] || [ $PWD = / ]; do cd ..; done; pwd)",
    ] {
        folder.write("aoc/2024/15/a.sh", fixture(&format!("none \"{root}/inputs/15.txt\"")));
        let mut command = check(&folder, "sh a.sh", "--folder aoc/2024/15");
        assert_harmless(&folder, command.env("GIT_DIR", folder.path("aoc/.git")), 0);
    }
}

#[test]
fn a_solver_imports_from_above_its_repository_or_from_a_sibling() {
    for repositories in [&["all", "all/a/b/day"][..], &["all/a/b/day"], &[]] {
        let folder = Folder::new();
        repositories.iter().for_each(|it| folder.write(format!("{it}/.git/HEAD"), ""));
        folder.write("all/lib/input.txt", Warehouses::new(7).text(0));
        // Like Python and Node, it follows links to find the folder that it is in.
        let here = "here=$(cd -P ../../../lib && pwd); echo >$here/cache";
        folder.write("all/lib/lib.sh", format!("{here}; {}", fixture("none $here/input.txt")));
        folder.write("all/a/b/day/a.sh", ". ../../../lib/lib.sh");
        let options = "--folder all/a/b/day --input-file ../../../lib/input.txt";
        assert_harmless(&folder, &mut check(&folder, "sh a.sh", options), 0);
    }
}

#[test]
fn a_script_with_no_first_line_for_its_shell_runs_every_time() {
    let folder = Folder::new();
    folder.write("solve", fixture("none"));
    fs::set_permissions(folder.path("solve"), PermissionsExt::from_mode(0o755)).unwrap();
    assert_harmless(&folder, &mut check(&folder, "./solve", ""), 0);
    let compare = "compare --solver ./solve --puzzle warehouse --count 4 --cases real --no-timing";
    assert_harmless(&folder, folder.command(compare).args(["--timeout", "1000000"]), 0);
}
