//! `compare`, on the solver in `tests/fixtures`.

use std::sync::LazyLock;

use serde_json::Value;

use crate::{Folder, Run, finish};

static SOLVER: LazyLock<String> = LazyLock::new(|| {
    let program =
        format!("{}/fixture-solver{}", env!("CARGO_TARGET_TMPDIR"), std::env::consts::EXE_SUFFIX);
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/solver.rs");
    let built = std::process::Command::new("rustc")
        .args(["--edition", "2024", "-O", source, "-o", &program])
        .status();
    assert!(built.unwrap().success());
    format!("'{program}'")
});

fn compare(folder: &Folder, options: &str, faults: &[&str]) -> (Run, Value) {
    let mut command = folder.command(&format!("compare --format json {options}"));
    for fault in faults {
        command.args(["--solver", &format!("{} {fault}", *SOLVER)]);
    }
    let run = finish(&mut command);
    let report = run.json().remove(0);
    (run, report)
}

#[test]
fn warehouse_mistakes_are_caught_and_shrunk() {
    for fault in ["diamond", "half-tree", "nearer-edge", "first-line"] {
        let folder = Folder::new();
        // The budget is never used up, so the result does not depend on the machine's speed.
        let (run, report) =
            compare(&folder, "--puzzle warehouse --count 1 --moves 2000 --budget 1000", &[fault]);
        let example = &report["counterexamples"][0];
        let text = folder.read(example["file"].as_str().expect(fault));
        let (map, moves) = text.split_once("\n\n").unwrap();
        let side = map.lines().count();
        assert!(side <= 8 && moves.replace('\n', "").len() <= 12, "{fault}\n{text}");
        assert!(
            map.lines().all(|row| row.len() == side && row.starts_with('#') && row.ends_with('#'))
        );
        assert!(run.status == Some(1) && run.stderr.contains("before and after the last move"));
    }
}

#[test]
fn burrow_mistakes_are_caught() {
    for fault in ["stranger", "walk-through"] {
        let (run, report) = compare(
            &Folder::new(),
            "--puzzle burrow --budget 1 --shrink-time 2 --timeout 100",
            &[fault],
        );
        let text = report["counterexamples"][0]["text"].as_str().expect(fault);
        assert!(
            run.status == Some(1)
                && amphibox::solve(text).unwrap().part2.unwrap().value().is_some()
        );
    }
}

#[test]
fn a_correct_solver_passes_both_puzzles_by_either_way_in() {
    let (run, report) =
        compare(&Folder::new(), "--count 8 --budget 0.5 --timeout 100", &["none", "none {}"]);
    assert_eq!(
        (run.status, report["heats"].as_array().unwrap().len()),
        (Some(0), 2),
        "{}",
        run.stdout
    );
}

#[test]
fn misbehaviour_is_a_result_and_the_run_goes_on() {
    let (run, report) = compare(
        &Folder::new(),
        "--size 8 --moves 9 --count 2 --budget 0.2 --timeout 2",
        &["hang", "flood", "crash", "none"],
    );
    let results = &report["heats"][0]["results"];
    for (index, words) in [(1, "timed out"), (2, "flooded"), (3, "failed with")] {
        assert!(results[index]["failures"].to_string().contains(words), "{}", results[index]);
    }
    assert!(
        run.status == Some(1)
            && results[4]["failures"] == serde_json::json!({})
            && results[4]["wrong"] == 0
    );
}

#[test]
fn exports_and_sweeps() {
    let folder = Folder::new();
    let run = folder.run("compare --scale moves --count 4 --engine auto,general --budget 0.1 --plot p.svg --export-csv c --export-markdown m");
    assert_eq!((run.status, folder.read("c").lines().count()), (Some(0), 1 + 4 * 2));
    assert!(
        folder.read("m").contains("| moves | auto | general |")
            && folder.read("p.svg").contains("general")
    );
}
