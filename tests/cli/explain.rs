//! `explain`.

use crate::Folder;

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
