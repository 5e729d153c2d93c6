//! `explain` and `verify`.

mod verify;

use amphibox::explain::Page;
use serde_json::json;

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

#[test]
fn streamed_json_has_every_frame_whatever_the_name() {
    let folder = Folder::new();
    folder.write("in.jsonl", r#"{"id": "\"frames\":[", "text": "@O.\n\n>>"}"#);
    let parts = folder.run("explain in.jsonl --moves 0- --format json").json();
    let frame = json!({
        "after": 1, "boxes": 1, "caption": "move 1 of 2: > push of 1, score 2", "direction": ">",
        "outcome": "push", "picture": ".@O\n", "score": 2,
    });
    assert_eq!((&parts[0]["frames"][1], &parts[0]["answer"]), (&frame, &json!(2)));
    assert!(parts[1]["frames"][2]["after"] == 2 && parts[1]["frames"][3].is_null());
    assert!(parts[1]["input"].as_str().unwrap().contains(r#""frames":["#));
}

#[test]
fn a_page_never_replaces_an_input_and_a_dash_prints_it() {
    let folder = Folder::new();
    folder.write("map", "@O.\n\n>");
    folder.write("trace", ".@O\n");
    for command in
        ["explain map --html ./map", "verify map trace --html map", "verify map trace --html trace"]
    {
        assert_eq!(folder.run(command).status, Some(2), "{command}");
    }
    assert_eq!([folder.read("map"), folder.read("trace")], ["@O.\n\n>", ".@O\n"]);
    for command in ["explain map --html -", "verify map trace --html -"] {
        let page = folder.run(command).stdout;
        assert!(page.starts_with("<!doctype html>") && page.trim_end().ends_with("</html>"));
    }
    assert!(!folder.path("-").exists());
}

#[test]
fn a_page_past_its_limit_is_refused_and_not_written() {
    let folder = Folder::new();
    folder.write("map", format!("@.\n\n{}", "<".repeat(Page::MOVES + 1)));
    let run = folder.run("explain map --html page");
    assert!(run.status == Some(1) && run.stderr.contains("limit") && !folder.path("page").exists());
}
