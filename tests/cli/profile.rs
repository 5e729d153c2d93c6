//! `profile`.

mod solver;

use amphibox::Part;
use amphibox::explain::{Explanation, explain};
use amphibox::generate::Warehouses;

use crate::Folder;

#[test]
fn the_kinds_of_move_add_up_and_equal_those_of_naive() {
    let run = Folder::new().run("profile --engine naive,auto,portable --count 40 --size 16 --moves 999 --budget 1000 --format json");
    let engines = run.json()[0]["puzzles"][0]["engines"].clone();
    for (engine, part) in [(1, 0), (1, 1), (2, 0), (2, 1)] {
        let (counts, naive) =
            (&engines[engine]["parts"][part]["counts"], &engines[0]["parts"][part]["counts"]);
        let kinds = ["steps", "walls", "pushes", "blocked_pushes"];
        assert_eq!(kinds.iter().filter_map(|&kind| counts[kind].as_u64()).sum::<u64>(), 40 * 999);
        assert!(kinds.into_iter().chain(["push_sizes"]).all(|kind| counts[kind] == naive[kind]));
        assert!(counts["lane_steps"].as_u64() > Some(0));
    }
}

#[test]
fn a_slow_engine_shrinks_only_its_own_sample() {
    // The budget is spent by the first chunk, which is one input unless the engine has lanes.
    let words = "profile --engine auto,naive --count 40 --size 16 --moves 999 --budget 1e-9";
    let section = &Folder::new().run(&format!("{words} --format json")).json()[0]["puzzles"][0];
    let [auto, naive] = [0, 1].map(|engine| &section["engines"][engine]);
    assert_eq!([&section["inputs"], &naive["inputs"], &auto["wider"]["inputs"]], [1, 1, 40]);
    // Each profile counts its own inputs, which are the first of the series.
    for (profile, count) in [(auto, 1), (&auto["wider"], 40), (naive, 1)] {
        let series = Warehouses::new(0).size(16, 16).moves(999);
        for (index, part) in Part::BOTH.into_iter().enumerate() {
            let pushes = |number| {
                let Ok(Explanation::Warehouse(mut replay)) = explain(series.text(number), part)
                else {
                    panic!("input {number} is no warehouse");
                };
                std::iter::from_fn(|| replay.step()).filter(|turn| !turn.changed.is_empty()).count()
            };
            let counts = &profile["parts"][index]["counts"];
            assert_eq!(counts["pushes"], (0..count).map(pushes).sum::<usize>());
            assert_eq!(counts["moves"], count * 999);
        }
    }
    let table = Folder::new().run(words).stdout;
    let row = table.lines().find(|line| line.starts_with("inputs taken")).unwrap();
    assert!(row.split_whitespace().eq(["inputs", "taken", "40", "1", "of", "40"]), "{table}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_flame_graph_names_the_work_from_a_folder_of_any_name() {
    let folder = Folder::new();
    // A copy made by this process could be open in a child of another test when it is run.
    let script = r#"mkdir libcode && cp "$0" libcode/amphibox && libcode/amphibox profile \
        --puzzle burrow --count 20 --engine auto,naive --budget 0.01 --flamegraph f.svg"#;
    let mut shell = std::process::Command::new("sh");
    let run =
        crate::finish(shell.args(["-c", script, crate::PROGRAM]).current_dir(folder.path("")));
    assert_eq!(run.status, Some(0), "{}", run.stderr);
    let svg = folder.read("f.svg");
    assert!(svg.contains("burrow on auto") && svg.contains("naive::least_energy"));
    if option_env!("CARGO_PROFILE_DEV_DEBUG") == Some("0") {
        assert!(run.stdout.contains("no debug information"));
    } else {
        assert!(svg.contains("::expand (") && svg.contains("::settle ("));
        assert!(!svg.contains("::kernel ("));
        assert!(run.stdout.contains("%  src/burrow/baselines/naive.rs:"), "{}", run.stdout);
    }
}

#[cfg(unix)]
#[test]
fn a_flame_graph_never_replaces_an_input() {
    let folder = Folder::new();
    folder.write("a.txt", "#@O.#\n\n>\n");
    assert_eq!(folder.run("profile a.txt --flamegraph ./a.txt").status, Some(2));
    assert_eq!(folder.read("a.txt"), "#@O.#\n\n>\n");
}
