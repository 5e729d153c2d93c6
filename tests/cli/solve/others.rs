//! `solve --skip-other`, on a folder like somebody's repository.

use super::{MAP, STUCK, archive, names};
use crate::Folder;

fn repository() -> Folder {
    let folder = Folder::new();
    for (name, bytes) in [
        ("2021/23.txt", STUCK.as_bytes()),
        ("2024/01.txt", b"3   4\n4   3\n"),
        ("2024/06.txt", b"..#...\n.....#\n......\n.^..#.\n"),
        ("2024/15.txt", MAP.as_bytes()),
        ("2024/__init__.py", b""),
        ("2024/day15.py", b"import sys\n\nprint(sys.stdin.read().count('#'))\n"),
        ("README.md", b"# Advent of Code\n\nMy solutions.\n"),
        ("logo.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"),
        ("pyproject.toml", b"[project]\nname = \"aoc\"\n\n[tool.ruff]\nline-length = 100\n"),
        ("times.jsonl", b"{\"day\": 1, \"seconds\": 0.1}\n"),
    ] {
        folder.write(format!("aoc/{name}"), bytes);
    }
    let program = std::fs::File::create(folder.path("aoc/large-program")).unwrap();
    program.set_len(amphibox::internal::limits::INPUT_BYTES as u64 + 1).unwrap();
    folder
}

#[test]
fn other_files_are_counted_and_do_not_fail_the_run() {
    let folder = repository();
    assert_eq!(names(&folder, "aoc --skip-other"), ["aoc/2021/23.txt", "aoc/2024/15.txt"]);
    let run = folder.run("solve aoc --skip-other");
    assert_eq!(run.status, Some(0));
    assert!(run.stderr.starts_with("2 inputs") && run.stderr.contains("9 skipped as neither"));

    folder.write("x.tar", archive(&[("a", MAP.as_bytes()), ("b", b"some words")]));
    assert_eq!(names(&folder, "x.tar --skip-other"), ["x.tar:a"]);
}

#[test]
fn a_damaged_puzzle_or_what_cannot_be_read_is_still_reported() {
    let folder = repository();
    folder.write("aoc/2024/15.txt", "#####\n#@X.#\n#####\n\n>>\n");
    folder.write("aoc/more.jsonl", "{\"id\": 1, \"text\": \"#@O");
    let expected = ["aoc/2021/23.txt", "aoc/2024/15.txt!", "aoc/more.jsonl:1!", "gone!"];
    assert_eq!(names(&folder, "aoc gone --skip-other"), expected);
    assert_eq!(folder.run("solve aoc --skip-other").status, Some(1));
}

#[test]
fn the_summary_suggests_the_flag_when_most_files_are_something_else() {
    let folder = repository();
    let suggests = |paths| folder.run(&format!("solve {paths}")).stderr.contains("--skip-other");
    assert!(suggests("aoc"));
    assert!(!suggests("aoc/README.md") && !suggests("aoc/2021 aoc/2024/15.txt aoc/README.md"));
}

#[test]
fn expect_notices_a_puzzle_that_has_become_something_else() {
    let folder = repository();
    for flag in ["", " --skip-other"] {
        folder.write("before", folder.run(&format!("solve aoc --format jsonl{flag}")).stdout);
        assert_eq!(folder.run("solve aoc --skip-other --expect before").status, Some(0));
    }
    folder.write("aoc/2024/15.txt", "");
    let run = folder.run("solve aoc --skip-other --expect before");
    assert!(run.status == Some(1) && run.stderr.contains("part 1 was 3, is refused"));
}
