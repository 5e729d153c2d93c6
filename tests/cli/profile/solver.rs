//! `profile --solver` and `--worker`. The fixture's worker claims the same time for every input.

use std::process::Command;

use serde_json::json;

use crate::compare::fixture;
use crate::{Folder, finish};

fn profile(folder: &Folder, options: &str, solver: &str) -> Command {
    let words = format!(
        "profile --puzzle warehouse --cases real --budget 1e-9 --timeout 1000000 {options}"
    );
    let mut command = folder.command(&words);
    command.arg(fixture(solver));
    command
}

#[test]
fn a_time_that_no_move_changes_is_a_slow_start() {
    let folder = Folder::new();
    let mut command = profile(&folder, "--format json --worker", "none worker");
    let run = finish(command.env("NANOSECONDS", "250000000"));
    assert_eq!(run.status, Some(0), "{}", run.stderr);
    let report = &run.json()[0];
    let solver = &report["solvers"][0];
    assert_eq!((&report["version"], &solver["rounds"]), (&json!(1), &json!(3)));
    assert_eq!(solver["costs"]["start"], json!({"value": 0.25, "low": 0.25, "high": 0.25}));
    assert_eq!(solver["costs"]["per_move"]["value"], 0.0);
    assert_eq!(solver["advice"].as_array().unwrap().len(), 1);
    assert_eq!(solver["advice"][0]["slowness"], "slow-start");
    assert_eq!((&solver["part_shares"], &solver["language"]), (&json!(null), &json!("compiled")));
}

#[test]
fn a_wrong_solver_gets_its_counter_example_and_no_times() {
    let run = finish(&mut profile(&Folder::new(), "--worker", "half-tree worker"));
    assert_eq!(run.status, Some(1), "{}", run.stderr);
    assert!(run.stdout.starts_with("Wrong: ") && run.stdout.contains("It fails on this input"));
    assert!(!run.stdout.contains("ladder"), "{}", run.stdout);
}

#[cfg(unix)]
#[test]
fn a_missing_profiler_costs_only_the_hot_lines_and_the_flame_graph() {
    let folder = Folder::new();
    let run = finish(profile(&folder, "--flamegraph f.svg --solver", "none").env("PATH", "/none"));
    assert_eq!(run.status, Some(0), "{}", run.stderr);
    assert!(run.stdout.contains(" for a warehouse.") && run.stdout.contains("a push"));
    let remedies = run.stdout.lines().filter(|line| line.contains("apt install linux-perf"));
    assert!(remedies.count() == 1 && run.stderr.contains("no samples for a flame graph"));
    assert!(!folder.path("f.svg").exists());
}

#[test]
fn the_users_own_input_is_checked_and_timed() {
    let folder = Folder::new();
    folder.write("mine.txt", "######\n#@O..#\n######\n\n>>\n");
    let mut command = profile(&folder, "mine.txt --format json --worker", "none worker");
    let run = finish(command.env("NANOSECONDS", "250000000"));
    assert_eq!(run.status, Some(0), "{}", run.stderr);
    let solver = &run.json()[0]["solvers"][0];
    assert_eq!(solver["own_input"], json!({"name": "mine.txt", "seconds": 0.25}));

    let run = finish(&mut profile(&folder, "mine.txt --flamegraph mine.txt --solver", "none"));
    assert!(run.status == Some(2) && folder.read("mine.txt").starts_with('#'));
    folder.write("more.txt", "#@.#\n\n>\n");
    let run = finish(&mut profile(&folder, "mine.txt more.txt --solver", "none"));
    assert!(run.status == Some(2) && run.stderr.contains("one input"), "{}", run.stderr);
}

#[test]
fn what_does_not_apply_to_a_solver_is_refused() {
    let folder = Folder::new();
    folder.write("day15.py", "mine");
    for options in ["--size 9", "--engine naive", "--loop 1", "--flamegraph day15.py"] {
        let run = finish(&mut profile(&folder, &format!("{options} --solver"), "none day15.py"));
        assert_eq!(run.status, Some(2), "{options}");
    }
    assert_eq!(folder.read("day15.py"), "mine");
}
