//! `solve` and `generate`.

mod batches;
mod containers;
mod frames;
mod others;
mod records;
#[cfg(unix)]
mod safety;

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::json;

use crate::{Folder, finish};

const MAP: &str = "#@O.#\n\n>\n";
const STUCK: &str = "#############\n#...........#\n###A#C#D#B###\n  #C#D#A#B#\n  #########\n";

fn names(folder: &Folder, words: &str) -> Vec<String> {
    let name = |record: &serde_json::Value| {
        format!(
            "{}{}",
            record["input"].as_str().unwrap(),
            if record["error"].is_null() { "" } else { "!" }
        )
    };
    folder.run(&format!("solve --format jsonl {words}")).json().iter().map(name).collect()
}

fn archive(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut builder = tar::Builder::new(Vec::new());
    for &(name, bytes) in members {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        builder.append_data(&mut header, name, bytes).unwrap();
    }
    builder.into_inner().unwrap()
}

#[test]
fn the_output_contract() {
    let folder = Folder::new();
    folder.write("in/a.txt", MAP);
    folder.write("in/b.txt", STUCK);
    folder.write("in/c.txt", "#@X#\n\n>");
    let run = folder.run("solve in --format jsonl");
    let lines: Vec<_> = run.stdout.lines().collect();
    assert_eq!(lines[0], r#"{"input":"in/a.txt","puzzle":"warehouse","part1":3,"part2":4}"#);
    assert_eq!(
        lines[1],
        r#"{"input":"in/b.txt","puzzle":"burrow","part1":13414,"part2":null,"reason2":"unsolvable"}"#
    );
    assert!(
        lines[2]
            .starts_with(r#"{"input":"in/c.txt","error":{"kind":"unknown-character","message":"#)
    );
    assert!(lines[2].ends_with(r#""line":1,"column":3}}"#));
    assert!(
        run.status == Some(1)
            && run.stderr.contains("3 inputs")
            && run.stderr.contains("1 refused")
    );

    assert_eq!(folder.run("solve in --format plain").stdout, "3 4\n13414 unsolvable\nrefused\n");
    assert_eq!(
        folder.run("solve in/a.txt --format jsonl --part 2").json(),
        [json!({"input": "in/a.txt", "puzzle": "warehouse", "part2": 4})]
    );
    let run = folder.run("solve in/b.txt --format csv");
    assert_eq!(
        (run.status, run.stdout.lines().nth(1)),
        (Some(0), Some("in/b.txt,burrow,13414,,,unsolvable,,,,"))
    );
}

#[test]
fn one_bad_record_in_ten_costs_nothing_else() {
    let folder = Folder::new();
    let good = folder.run("generate warehouse --count 500 --size 12 --moves 300").stdout;
    let spoil = |(index, line): (usize, &str)| {
        if index % 10 == 3 { "{broken\r\n".into() } else { format!("{line}\r\n") }
    };
    folder.write("good.jsonl", &good);
    folder.write("mixed", good.lines().enumerate().map(spoil).collect::<String>());
    let run = finish(
        folder
            .command("solve - --format jsonl --threads 3")
            .stdin(std::fs::File::open(folder.path("mixed")).unwrap()),
    );
    let expected = folder.run("solve good.jsonl --format jsonl --engine naive").json();
    assert_eq!((run.status, run.json().len()), (Some(1), 500));
    for (index, (found, expected)) in run.json().iter().zip(&expected).enumerate() {
        match index % 10 {
            3 => assert_eq!(
                (&found["input"], &found["error"]["kind"]),
                (&json!(format!("-:{}", index + 1)), &json!("bad-record"))
            ),
            _ => assert_eq!(found, expected),
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_folder_as_it_is() {
    use std::os::unix::{ffi::OsStrExt, fs::symlink};
    let folder = Folder::new();
    for name in [&b"d/z.txt"[..], b"d/.git/HEAD", b"d/.hidden", b"d/sub/\xff.in"] {
        folder.write(std::ffi::OsStr::from_bytes(name), MAP);
    }
    symlink("..", folder.path("d/sub/loop")).unwrap();
    symlink("gone", folder.path("d/dangling")).unwrap();
    symlink("gone", folder.path("d/zz")).unwrap();
    assert!(
        std::process::Command::new("mkfifo").arg(folder.path("d/pipe")).status().unwrap().success()
    );
    symlink("nowhere", folder.path("d/.dangling")).unwrap();
    std::fs::create_dir(folder.path("empty")).unwrap();
    assert_eq!(
        names(&folder, "d empty missing"),
        [
            "d/dangling!",
            "d/zz!",
            "d/pipe!",
            "d/sub/loop!",
            r"d/sub/\xff.in",
            "d/z.txt",
            "empty!",
            "missing!"
        ]
    );
    assert_eq!(names(&folder, "d --glob *.txt"), ["d/sub/loop!", "d/z.txt"]);
    assert_eq!(names(&folder, "d --glob sub/*.in --glob [^a-y].txt").len(), 3);
    assert!(folder.run("solve d --glob *.{in,txt}").stderr.contains("once for each pattern"));
    for list in ["\u{feff}d/z.txt\0d/pipe", "d/z.txt\r\n\r\nd/pipe", "d/z.txt\0d/pipe\0"] {
        folder.write("list", list);
        assert_eq!(names(&folder, "--files-from list"), ["d/z.txt", "d/pipe!"]);
    }
}

#[test]
fn archives_are_read_as_streams() {
    let huge = vec![b'.'; amphibox::internal::limits::INPUT_BYTES + 1];
    let tar = archive(&[
        ("a.txt", MAP.as_bytes()),
        (".git/x", b"x"),
        ("huge.txt", &huge),
        ("b.txt", STUCK.as_bytes()),
    ]);
    let folder = Folder::new();
    folder.write("x.tar", &tar);
    folder.write("x.tar.zst", zstd::encode_all(&tar[..], 1).unwrap());
    for name in ["x.tar", "x.tar.zst"] {
        assert_eq!(
            names(&folder, name),
            ["a.txt", "huge.txt!", "b.txt"].map(|member| format!("{name}:{member}"))
        );
    }
    folder.write("cut.tar", &tar[..515]);
    assert_eq!(names(&folder, "cut.tar"), ["cut.tar:a.txt!"]);
}

#[test]
fn a_lone_file_or_pipe_is_told_by_its_content() {
    let folder = Folder::new();
    let records = format!("{}\n{}\n", json!({"text": MAP}), json!({"id": 7, "text": STUCK}));
    for (text, answers) in
        [(MAP, "3 4\n"), (&records, "3 4\n13414 unsolvable\n"), ("", "refused\n")]
    {
        for bytes in [text.into(), zstd::encode_all(text.as_bytes(), 1).unwrap()] {
            folder.write("input", bytes);
            assert_eq!(folder.run("solve input --format plain").stdout, answers);
            let input = std::fs::File::open(folder.path("input")).unwrap();
            assert_eq!(finish(folder.command("solve --format plain").stdin(input)).stdout, answers);
        }
    }
}

#[test]
fn a_source_with_nothing_in_it_says_so() {
    let folder = Folder::new();
    for (name, bytes) in [("a.jsonl", &b"\r\n"[..]), ("a.ndjson", b""), ("a.tar", &[0; 1024])] {
        folder.write(name, bytes);
        assert_eq!(names(&folder, name), [format!("{name}!")]);
    }
}

#[test]
fn glob_looks_inside_archives_and_at_the_name_of_any_other_file() {
    let folder = Folder::new();
    folder
        .write("my.tests/OLD.TAR", archive(&["a.in", "b.txt"].map(|name| (name, MAP.as_bytes()))));
    folder.write("my.tests/c.txt.zst", zstd::encode_all(MAP.as_bytes(), 1).unwrap());
    folder.write("my.tests/d.jsonl", json!({"id": "d", "text": MAP}).to_string());
    assert_eq!(names(&folder, "my.tests --glob *.in"), ["my.tests/OLD.TAR:a.in"]);
    assert_eq!(names(&folder, "my.tests").len(), 4);
}

#[test]
fn expect_finds_changed_and_missing_answers() {
    let folder = Folder::new();
    folder.write("in/a", MAP);
    folder.write("in/b", STUCK);
    folder.write("before", folder.run("solve in --format jsonl").stdout);
    assert_eq!(folder.run("solve in --expect before").status, Some(0));
    folder.write("in/a", "#@.O#\n\n>\n");
    let run = folder.run("solve in/a --expect before");
    assert!(
        run.status == Some(1)
            && run.stderr.contains("part 2 was 4, is 6")
            && run.stderr.contains("missing: in/b"),
        "{}",
        run.stderr
    );
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::new();
    let mut generator = folder
        .command("generate burrow --count 1000000000")
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let inputs = generator.stdout.take().unwrap();
    let mut solver = folder
        .command("solve -")
        .stdin(inputs)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    assert_eq!(BufReader::new(solver.stdout.take().unwrap()).lines().take(3).count(), 3);
    let output = solver.wait_with_output().unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty() && generator.wait().unwrap().success()
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error_and_an_endless_file_is_refused() {
    let folder = Folder::new();
    folder.write("a", MAP);
    let run = finish(folder.command("solve a").stdout(std::fs::File::create("/dev/full").unwrap()));
    assert!(run.status == Some(3) && run.stderr.contains("cannot write"));
    assert_eq!(
        folder.run("solve /dev/zero --format jsonl").json()[0]["error"]["kind"],
        "too-large"
    );
}

#[test]
fn all_two_deep_burrows_are_generated() {
    let folder = Folder::new();
    assert_eq!(folder.run("generate burrow --all --out all").status, Some(0));
    let answers = folder.run("solve all --format plain").stdout;
    assert_eq!((answers.lines().count(), answers.matches("unsolvable").count()), (2520, 307));
}

#[test]
fn wrong_options_of_a_generator_are_refused_by_every_command() {
    let folder = Folder::new();
    folder.write("a", MAP);
    for (words, cause) in [
        ("generate warehouse --size 9x2", "height is 2"),
        ("generate warehouse --boxes 101%", "boxes is 1.01"),
        ("generate warehouse --walls NaN", "walls is NaN"),
        ("generate warehouse --boxes 0.6 --walls 50%", "more than 1"),
        ("generate warehouse --solvable", "for burrows"),
        ("generate burrow --moves 5", "for warehouses"),
        ("generate burrow --all --depth 0", "depth is 0"),
        ("generate burrow --rooms 18446744073709551615", "rooms is"),
        ("generate burrow --doors 1,18446744073709551615", "outside"),
        ("generate burrow --doors 2,4 --rooms 2", "not both"),
        ("generate burrow --doors 0,1 --hallway 2 --under-way", "not a door"),
        ("profile --size 9 --hallway 16", "limit of 15"),
        ("compare --size 9 --depth 33", "depth is 33"),
        ("compare a --size 9 --moves 50000001", "moves is 50000001"),
    ] {
        let run = folder.run(words);
        assert!(run.status == Some(2) && run.stderr.contains(cause), "{words}: {}", run.stderr);
    }
}
