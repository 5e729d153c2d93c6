//! The regression gate, on made-up times and on counts of instructions.

use serde_json::Value;

use super::{SMALL, command, compare, notes, reported, row};
use crate::{Folder, finish};

#[test]
fn the_gate_fails_a_slowdown_above_its_threshold() {
    let folder = Folder::new();
    // The two runs share no engine, whose real times would come into the verdict.
    compare(
        &folder,
        &format!("{SMALL} --engine general --export-json then.json"),
        &["none worker"],
    );
    let gate = |nanoseconds, options| {
        let mut command =
            command(&folder, &format!("{SMALL} --baseline then.json{options}"), &["none worker"]);
        command.env("NANOSECONDS", nanoseconds);
        let (run, report) = reported(command);
        (run.status.unwrap(), notes(&report))
    };
    assert_eq!(
        [gate("200000", "").0, gate("210000", "").0, gate("250000", " --threshold 30%").0],
        [0; 3]
    );
    let (status, notes) = gate("250000", "");
    assert!(status == 1 && notes.contains("+25.0%") && notes.contains("REGRESSION"), "{notes}");

    // A gate that would judge nothing, or has no baseline to go by, must not pass.
    let renamed =
        finish(&mut command(&folder, &format!("{SMALL} --baseline then.json"), &["other worker"]));
    folder.write("other.json", "{}");
    folder.write("later.json", r#"{"version":99,"heats":[]}"#);
    let unread = ["other.json", "later.json", "absent.json"]
        .map(|file| folder.run(&format!("compare --baseline {file}")).status);
    assert_eq!((renamed.status, unread), (Some(2), [Some(2); 3]));
}

#[test]
fn the_gate_reads_the_first_version() {
    let folder = Folder::new();
    folder.write("then.json", include_str!("../../released/2900cfa/compare.json"));
    let (_, report) = compare(&folder, &format!("{SMALL} --baseline then.json"), &[]);
    let slowdown = &row(&report, 0)["slowdown"];
    assert!(slowdown["cancelled_by"] == "naive" && slowdown["low"].is_f64(), "{report}");
    assert!(notes(&report).contains("other inputs"));
}

#[test]
fn a_noisy_baseline_gets_a_longer_run_and_then_is_undecided() {
    let folder = Folder::new();
    let (_, mut then) = compare(&folder, &format!("{SMALL} --engine general"), &["none worker"]);
    then["heats"][0]["results"][1]["rounds"] = [100e-6, 200e-6, 300e-6].into();
    folder.write("then.json", then.to_string());
    let options = format!("{SMALL} --baseline then.json --export-csv figures");
    let mut slower = command(&folder, &options, &["none worker"]);
    slower.env("NANOSECONDS", "288000");
    let (run, report) = reported(slower);
    let (slowdown, notes) = (&row(&report, 1)["slowdown"], notes(&report));
    assert_eq!((run.status, &report["heats"][0]["passes"]), (Some(4), &4.into()));
    assert_eq!(slowdown["verdict"], "undecided");
    assert!(notes.contains("+44.0%") && notes.contains("UNDECIDED"), "{notes}");
    assert!(folder.read("figures").ends_with(",undecided,,right,12\n"));
}

#[test]
fn the_fingerprint_covers_every_input_and_still_matches_a_stored_one() {
    let folder = Folder::new();
    let says_other = |options: &str| {
        let options = format!("--engine auto,general --part 1 --baseline then.json {options}");
        notes(&compare(&folder, &options, &[]).1).contains("other inputs")
    };
    compare(
        &folder,
        "--puzzle burrow --count 8 --part 1 --engine auto --export-json then.json",
        &[],
    );
    assert!(!says_other("--puzzle burrow --count 8"));
    assert!(says_other("--puzzle burrow --count 8 --nobody-home"));

    let stored = include_str!("../../released/d4ddb8e/compare.json");
    folder.write("then.json", stored);
    let stored: Value = serde_json::from_str(stored).unwrap();
    let options = "--puzzle warehouse --count 32 --engine auto --baseline then.json";
    let (_, report) = compare(&folder, options, &[]);
    let [now, then] = [&report, &stored].map(|it| it["heats"][0]["fingerprint"].as_str().unwrap());
    assert!(now.starts_with(then) && !notes(&report).contains("other inputs"), "{report}");
}

#[test]
#[ignore = "needs valgrind"]
fn counts_of_instructions_pass_the_same_work_and_fail_three_percent_more() {
    let folder = Folder::new();
    let count = |solver: &str, spins: &str, options: &str| {
        let options = format!("{SMALL} --no-timing --instructions=2 --counter valgrind {options}");
        finish(command(&folder, &options, &[solver]).env("SPINS", spins))
    };
    for solver in ["spin", "spin worker"] {
        let first = count(solver, "2000000", "--export-json then.json");
        assert!(first.status == Some(0) && first.stdout.contains("valgrind counted them"));
        let same = count(solver, "2000000", "--baseline then.json");
        assert!(same.status == Some(0) && same.stdout.contains("+0.0%"), "{}", same.stdout);
        let more = count(solver, "2060000", "--baseline then.json");
        assert!(more.status == Some(1) && more.stdout.contains("REGRESSION"), "{}", more.stdout);
    }
    let other = count("spin worker", "2000000", "--baseline then.json --seed 1");
    assert!(other.status == Some(4) && other.stdout.contains("other inputs"), "{}", other.stdout);
}

#[test]
#[ignore = "needs valgrind"]
fn the_work_before_an_exec_is_counted_once() {
    let folder = Folder::new();
    let count = |turns: u32, before: &str| {
        let spin = format!("i=0; while [ $i -lt {turns} ]; do i=$((i + 1)); done");
        folder.write("run.sh", format!("{spin}\n{before} {}\n", super::fixture("none")));
        let options = format!("{SMALL} --no-timing --instructions=1 --counter valgrind");
        folder.write("solvers.toml", "[[solver]]\ncommand = 'sh run.sh'");
        let (_, report) = compare(&folder, &format!("{options} --solvers solvers.toml"), &[]);
        row(&report, 1)["instructions"]["runs"][0].as_f64().unwrap()
    };
    let (idle, replaced, forked) = (count(0, "exec"), count(1000, "exec"), count(1000, ""));
    assert!(replaced > idle + 1e6 && (replaced / forked - 1.0).abs() < 0.01, "{replaced} {forked}");
}

#[test]
#[ignore = "needs valgrind"]
fn stored_counts_are_held_against_new_ones() {
    let folder = Folder::new();
    folder.write("then.json", include_str!("../../released/b6d25e2/compare-instructions.json"));
    folder.write(
        "solvers.toml",
        format!(
            "[[solver]]\nname = 'amphibox solve --format plain {{}}'\ncommand = \"{}\"",
            super::fixture("none")
        ),
    );
    let options = "--solvers solvers.toml --puzzle warehouse --cases real --count 8 --no-timing \
                   --instructions=1 --baseline then.json --threshold 1000000";
    let (run, report) = compare(&folder, options, &[]);
    let (now, stored) = (row(&report, 1), f64::midpoint(1_614_187.0, 1_614_228.0));
    let ratio = now["instructions"]["runs"][0].as_f64().unwrap() / stored;
    assert!((now["slowdown"]["value"].as_f64().unwrap() / ratio - 1.0).abs() < 0.01, "{now}");
    assert_eq!(run.status, Some(0), "{}", run.stderr);
}

#[cfg(target_os = "linux")]
#[test]
fn a_missing_valgrind_is_named() {
    let options = format!("{SMALL} --no-timing --instructions --counter valgrind");
    let run = finish(command(&Folder::new(), &options, &["none"]).env("PATH", "/none"));
    assert!(run.status == Some(2) && run.stderr.contains("valgrind is missing"), "{}", run.stderr);
}

#[test]
fn a_gate_on_instructions_needs_counts_and_one_on_times_needs_times() {
    let folder = Folder::new();
    compare(&folder, &format!("{SMALL} --export-json then.json"), &["none"]);
    for (flag, words) in [("--instructions", "has no counts"), ("--no-timing", "--instructions")] {
        let options = format!("{SMALL} --baseline then.json {flag}");
        let run = finish(&mut command(&folder, &options, &["none"]));
        assert!(run.status == Some(2) && run.stderr.contains(words), "{}", run.stderr);
    }
}
