//! `profile`.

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
        folder.read("f.svg").contains("warehouse::baselines::naive::play")
            && folder.read("f.svg").contains("hash")
    );
}
