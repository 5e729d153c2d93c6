//! `profile` and `explain`.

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

#[cfg(target_os = "linux")]
#[test]
fn a_flame_graph_names_the_hot_code() {
    let folder = Folder::new();
    assert_eq!(
        folder.run("profile --puzzle warehouse --count 1 --engine naive --flamegraph f.svg").status,
        Some(0)
    );
    assert!(
        folder.read("f.svg").contains("warehouse::naive::play")
            && folder.read("f.svg").contains("hash")
    );
}

#[test]
fn a_warehouse_after_any_move() {
    let folder = Folder::new();
    folder.write("map", "#@O.#\n\n>>\n");
    let expected =
        "part 1: score 3\n\nstart, score 2\n#@O.#\n\nmove 1 of 2: > push of 1, score 3\n#.@O#\n\n";
    assert_eq!(folder.run("explain map --part 1 --moves 0-1").stdout, expected);
    assert_eq!(
        folder.run("explain map --format json").json()[1]["frames"][0]["picture"],
        "##..@[].##\n"
    );
    assert_eq!(folder.run("explain map --moves 3").status, Some(2));
}

#[test]
fn dfs_shows_ever_better_solutions_down_to_the_answer() {
    let folder = Folder::new();
    folder.write("burrow", include_str!("../cases/burrow/reversed.txt"));
    let lines = folder.run("explain burrow --part 1 --engine dfs --format json").json();
    let energies: Vec<u64> = lines.iter().filter_map(|line| line["improved"].as_u64()).collect();
    assert!(energies.len() > 1 && energies.is_sorted_by(|a, b| a > b));
    assert!(energies.last() == Some(&19162) && lines.last().unwrap()["answer"] == 19162);
}

#[test]
fn a_name_stays_text_in_the_page() {
    let folder = Folder::new();
    folder.write("in.jsonl", r#"{"id": "</script><script>alert(1)", "text": "@O.\n\n>"}"#);
    assert_eq!(folder.run("explain in.jsonl --html page").status, Some(0));
    assert!(folder.read("page").contains(r"\u003c/script>\u003cscript>alert(1)"));
}
