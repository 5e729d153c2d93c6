//! Signals, and the files that every command writes.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use rustix::pty;

use super::MAP;
use crate::{Folder, PROGRAM, finish};

const RECORD: &[u8] = b"{\"text\":\"@\"}\n";

fn signal(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

/// Starts `solve -`, and sends it a signal once it has answered a record. Returns how it ended:
/// by itself, or if it `survives`, at the end of some more records.
fn signalled(mut command: Command, stderr: Stdio, sent: Signal, survives: bool) -> ExitStatus {
    command.args(["solve", "-", "--format", "plain"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.stderr(stderr).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut ask = || {
        stdin.write_all(RECORD).unwrap();
        assert_eq!(lines.next().unwrap().unwrap(), "0 0");
    };
    ask();
    signal(&child, sent);
    if survives {
        (0..100).for_each(|_| ask());
        drop(stdin);
    }
    child.wait().unwrap()
}

#[test]
fn a_signal_that_was_ignored_stays_ignored() {
    for (name, sent) in [("HUP", Signal::HUP), ("INT", Signal::INT), ("TERM", Signal::TERM)] {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("trap '' {name}; exec \"$0\" \"$@\""), PROGRAM]);
        assert!(signalled(shell, Stdio::null(), sent, true).success());
    }
}

/// It sends SIGTERM, since a shell may have started the tests with SIGINT ignored.
#[test]
fn an_interrupt_kills_on_a_terminal_and_gives_130_elsewhere() {
    let master = pty::openpt(pty::OpenptFlags::RDWR | pty::OpenptFlags::NOCTTY).unwrap();
    pty::grantpt(&master).and_then(|()| pty::unlockpt(&master)).unwrap();
    let name = pty::ptsname(&master, Vec::new()).unwrap();
    let flags = rustix::fs::OFlags::RDWR | rustix::fs::OFlags::NOCTTY;
    let terminal = rustix::fs::open(name, flags, rustix::fs::Mode::empty()).unwrap();
    let end = |stderr| signalled(Command::new(PROGRAM), stderr, Signal::TERM, false);
    assert_eq!(end(terminal.into()).signal(), Some(Signal::TERM.as_raw()));
    assert_eq!(end(Stdio::null()).code(), Some(130));
}

#[test]
fn an_interrupted_batch_says_how_far_it_came() {
    let folder = Folder::new();
    let notes = File::create(folder.path("notes")).unwrap();
    signalled(Command::new(PROGRAM), notes.into(), Signal::TERM, false);
    assert!(folder.read("notes").contains("interrupted after 1 result;"));
}

#[test]
fn an_interrupted_generate_leaves_only_whole_files() {
    let words = "generate warehouse --size 5 --moves 300000 --count 1000000 --out d";
    let whole = amphibox::generate::Warehouses::new(0).size(5, 5).moves(300_000).text(0).len();
    for sent in [Signal::TERM, Signal::KILL].repeat(8) {
        let folder = Folder::new();
        let mut command = folder.command(words);
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        // A third name shows just as a file is begun.
        while folder.path("d").read_dir().map_or(0, Iterator::count) < 3 {
            assert!(child.try_wait().unwrap().is_none());
        }
        signal(&child, sent);
        child.wait().unwrap();
        for file in folder.path("d").read_dir().unwrap().map(Result::unwrap) {
            // Nothing can clean up after SIGKILL, but a draft is hidden from `solve`.
            let is_draft = file.file_name().as_encoded_bytes().starts_with(b".");
            let is_whole = file.metadata().unwrap().len() == whole as u64;
            assert!(if is_draft { sent == Signal::KILL } else { is_whole }, "{file:?}");
        }
    }
}

#[test]
fn a_limit_on_file_size_is_a_failed_write_and_leaves_no_draft() {
    for words in ["explain a --html d/page", "generate warehouse --out d", "generate warehouse > b"]
    {
        let folder = Folder::new();
        folder.write("a", MAP);
        fs::create_dir(folder.path("d")).unwrap();
        let script = format!("ulimit -f 4; exec \"$0\" {words}");
        let run =
            finish(Command::new("sh").args(["-c", &script, PROGRAM]).current_dir(folder.path("")));
        assert!(
            run.status == Some(3) && run.stderr.contains("cannot write"),
            "{words}: {}",
            run.stderr
        );
        assert_eq!(folder.path("d").read_dir().unwrap().count(), 0, "{words}");
    }
}

const WRITERS: [&str; 6] = [
    "explain INPUT --html",
    "compare INPUT --budget 0.05 --plot",
    "compare INPUT --budget 0.05 --export-json",
    "compare INPUT --budget 0.05 --export-csv",
    "compare INPUT --budget 0.05 --export-markdown",
    "profile INPUT --budget 0.05 --flamegraph",
];

#[test]
fn no_output_overwrites_an_input() {
    let folder = Folder::new();
    folder.write("d/a.txt", MAP);
    folder.write("list", "d/a.txt\n");
    std::os::unix::fs::symlink("d/a.txt", folder.path("soft")).unwrap();
    fs::hard_link(folder.path("d/a.txt"), folder.path("hard")).unwrap();
    let refused = |words: String, stdin: &str| {
        let run = finish(folder.command(&words).stdin(File::open(folder.path(stdin)).unwrap()));
        assert!(
            run.status == Some(2) && run.stderr.contains("overwrite"),
            "{words}: {}",
            run.stderr
        );
        assert_eq!((&run.stdout[..], &folder.read("d/a.txt")[..]), ("", MAP));
    };
    for writer in WRITERS {
        for output in ["d/a.txt", "./d/../d/a.txt", "soft", "hard"] {
            refused(format!("{} {output}", writer.replace("INPUT", "d/a.txt")), "list");
        }
        for input in ["soft", "d", "-"] {
            refused(format!("{} d/a.txt", writer.replace("INPUT", input)), "d/a.txt");
        }
    }
    refused("verify d/a.txt list --html hard".into(), "list");
    refused("verify d/a.txt list --html list".into(), "list");
    refused("compare --files-from - --plot d/a.txt".into(), "list");
    refused("compare --files-from list --plot list".into(), "list");
    assert_eq!(folder.run("compare d --plot out --export-csv ./out").status, Some(2));
}

#[test]
fn a_dash_is_standard_output_for_every_file() {
    let folder = Folder::new();
    folder.write("a", MAP);
    for (writer, start) in
        WRITERS.into_iter().zip(["<!", "<svg", "{", "puzzle,", "## The ware", "<?xml"])
    {
        let run = folder.run(&format!("{} -", writer.replace("INPUT", "a")));
        assert!(run.status == Some(0) && run.stdout.starts_with(start), "{writer}: {}", run.stderr);
        assert!(!folder.path("-").exists());
    }
}

#[test]
fn a_chart_has_no_character_that_xml_forbids() {
    let folder = Folder::new();
    folder.write("a", MAP);
    std::os::unix::fs::symlink(PROGRAM, folder.path("\u{ffff}")).unwrap();
    let mut command = folder.command("compare a --budget 0.05 --plot - --solver");
    let chart = finish(command.arg("./\u{ffff} solve --format plain {}")).stdout;
    assert!(chart.contains(r"\u{ffff}") && !chart.contains('\u{ffff}'), "{chart}");
}

#[test]
fn solve_does_not_read_what_it_is_printing() {
    let folder = Folder::new();
    folder.write("d/a.txt", MAP);
    let results = || File::create(folder.path("d/results.jsonl")).unwrap();
    assert_eq!(finish(folder.command("solve d --format plain").stdout(results())).status, Some(0));
    assert_eq!(folder.read("d/results.jsonl"), "3 4\n");
    finish(folder.command("solve d/results.jsonl").stdout(results()));
    assert!(folder.read("d/results.jsonl").contains("the results are being written to it"));
}
