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
    folder.write("in.jsonl", r#"{"id": "</script><script>alert(1)<!--", "text": "@O.\n\n>"}"#);
    assert_eq!(folder.run("explain in.jsonl --html page").status, Some(0));
    assert!(folder.read("page").contains(r"\u003c/script><script>alert(1)\u003c!--"));
}

#[test]
fn a_page_opens_at_a_move_that_the_game_has() {
    let folder = Folder::new();
    folder.write("wide", "#@[].#\n\n>>\n");
    let page = folder.run("explain wide --moves 1-2 --html -").stdout;
    assert!(page.contains(r#""open":{"move":1,"tab":"2"}"#));
    let run = folder.run("explain wide --moves 3 --html page");
    assert!(run.status == Some(2) && run.stderr.contains("the last is 2"));
    assert!(!folder.path("page").exists());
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

#[test]
fn play_prints_every_frame_where_there_is_no_terminal() {
    let folder = Folder::new();
    folder.write("map", "#@O.#\n\n>>\n");
    let played = folder.run("explain map --play").stdout;
    assert_eq!(played, folder.run("explain map --moves 0-").stdout);
    assert_eq!(played.matches("move 2 of 2").count(), 2);
}

#[cfg(target_os = "linux")]
#[test]
fn play_redraws_a_terminal_with_what_fits_around_the_robot() {
    use rustix::fs::{Mode, OFlags, open};
    use rustix::pty;

    let master =
        pty::openpt(pty::OpenptFlags::RDWR | pty::OpenptFlags::NOCTTY | pty::OpenptFlags::CLOEXEC)
            .unwrap();
    pty::grantpt(&master).and_then(|()| pty::unlockpt(&master)).unwrap();
    let name = pty::ptsname(&master, Vec::new()).unwrap();
    let terminal =
        open(name, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty()).unwrap();
    let folder = Folder::new();
    let floor = |cells| ".".repeat(cells);
    folder.write("map", format!("{0}@O{0}\n\n>>\n", floor(100)));
    let words = "explain map --part 1 --play --speed 1000";
    let mut child = folder.command(words).env("NO_COLOR", "1").stdout(terminal).spawn().unwrap();
    let mut shown = Vec::new();
    // The end of a terminal's output is an error.
    let _ = std::io::Read::read_to_end(&mut std::fs::File::from(master), &mut shown);
    assert!(child.wait().unwrap().success());

    let shown = String::from_utf8(shown).unwrap().replace("\x1b[K\r", "");
    let screens: Vec<_> = shown.split("\x1b[H").collect();
    // A terminal that gives no size has 80 columns.
    let screen = |caption| format!("part 1: score 103, {caption}\n{}@O{}\n", floor(40), floor(38));
    assert_eq!(screens[1], screen("start, score 101"));
    assert_eq!(screens[screens.len() - 1], screen("move 2 of 2: > push of 1, score 103"));
}

#[test]
fn a_hint_comes_in_two_steps_and_names_no_answer() {
    let folder = Folder::new();
    let start = "#############\n#...........#\n###A#B#D#C###\n  #A#B#C#D#\n  #########\n";
    folder.write("start", start);
    let moved = start.replace("..#\n###A#B#D#C", "C.#\n###A#B#D#.");
    folder.write("game", format!("{start}\n{moved}"));
    let who = "part 1: The least energy is still in reach.\nMove the D in room C.";
    assert_eq!(folder.run("explain --hint game").stdout, format!("{who}\n"));
    assert!(
        folder.run("explain game --hint=where").stdout.starts_with(&format!("{who} It goes to"))
    );

    let hints = folder.run("explain start --hint --format json").json();
    assert_eq!([&hints[0]["prospect"], &hints[0]["to"]], [&json!("best"), &json!(null)]);
    assert_eq!((&hints[0]["from"]["room"], &hints[1]["part"]), (&json!(3), &json!(2)));
    assert!(!folder.run("explain start --hint=where --format json").stdout.contains("4600"));
    assert_eq!(folder.run("explain game --hint --part 2").status, Some(2));
}
