//! The leaderboard, the exports, the ladder and the regression gate.

use serde_json::json;

use super::{PATIENT, SMALL, command, compare, fixture, notes, reported, row};
use crate::{Folder, finish};

#[test]
fn a_worker_is_timed_by_its_own_clock_and_can_be_the_reference() {
    let folder = Folder::new();
    let mut command = command(
        &folder,
        &format!("{SMALL} --export-inputs each.csv --export-markdown m"),
        &["none worker"],
    );
    command.args(["--reference", &fixture("none worker")]);
    let (_, report) = reported(command);
    let (auto, worker) = (row(&report, 0), row(&report, 1));
    let number = |value: &serde_json::Value| value.as_f64().unwrap();
    assert!(
        (number(&worker["mean"]) - 200e-6).abs() < 1e-12 && worker["includes_start_up"] == false
    );
    assert!(report["heats"][0]["baseline"] == worker["name"] && worker["speed_up"] == 1.0);
    let rates = number(&auto["per_second"]) / number(&worker["per_second"]);
    assert!((number(&auto["speed_up"]) / rates - 1.0).abs() < 1e-9);

    assert!(
        folder.read("m").contains(". auto | reference |")
            && folder.read("m").contains("| 3 agree |")
    );
    let each = folder.read("each.csv");
    assert_eq!(each.lines().filter(|line| line.contains(",real,right,")).count(), 2 * 3, "{each}");
    assert!(each.ends_with(",24,0.0002,\n"), "{each}");
    assert_eq!(folder.run("compare --reference nobody").status, Some(2));
}

#[cfg(unix)]
#[test]
fn peak_memory_is_the_solvers_own() {
    let solvers = ["none", "greedy", "greedy worker"];
    let (_, report) = compare(&Folder::new(), &format!("--no-timing {SMALL}"), &solvers);
    let mebibytes = |number| row(&report, number)["peak_memory"].as_u64().unwrap() >> 20;
    assert!(mebibytes(0) < 100 && mebibytes(1) < 10, "{report}");
    assert!((100..120).contains(&mebibytes(2)) && (100..120).contains(&mebibytes(3)), "{report}");
}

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
fn the_ladder_gives_each_rung_its_gain_over_the_last() {
    let folder = Folder::new();
    let (run, report) = compare(&folder, &format!("{SMALL} --ladder --plot ladder.svg"), &[]);
    let rows = report["heats"][0]["results"].as_array().unwrap();
    assert_eq!(
        (run.status, &rows[0]["name"], &rows[1]["name"]),
        (Some(0), &json!("naive"), &json!("flat"))
    );
    assert!(rows[0]["rung"]["gain"].is_null() && report["heats"][0]["baseline"] == "naive");
    for pair in rows.windows(2) {
        let [before, mean] = [0, 1].map(|index| pair[index]["mean"].as_f64().unwrap());
        assert!(
            (pair[1]["rung"]["gain"]["value"].as_f64().unwrap() * mean / before - 1.0).abs() < 1e-9
        );
    }
    let chart = folder.read("ladder.svg");
    assert!(chart.contains("gain") && chart.contains(rows[1]["rung"]["idea"].as_str().unwrap()));
}

#[test]
fn exports_and_sweeps() {
    let folder = Folder::new();
    let run = folder.run(&format!("compare {PATIENT} --scale moves --count 1 --engine auto,general --plot p.svg --export-csv c --export-markdown m"));
    assert_eq!((run.status, folder.read("c").lines().count()), (Some(0), 1 + 4 * 2));
    assert!(
        folder.read("m").contains("| moves | auto | general |")
            && folder.read("p.svg").contains("general")
    );
}

#[test]
fn a_hostile_name_stays_text_in_the_chart() {
    let folder = Folder::new();
    let command = fixture("none worker");
    folder.write(
        "s.toml",
        format!(
            "[[solver]]\nname = \"<b>&\\uFFFF\\u001b\"\nworker = true\ncommand = {command:?}\n"
        ),
    );
    compare(&folder, &format!("{SMALL} --solvers s.toml --plot p.svg"), &[]);
    let chart = folder.read("p.svg");
    assert!(chart.contains("&lt;b&gt;&amp;") && !chart.contains(['\u{ffff}', '\u{1b}']));
}
