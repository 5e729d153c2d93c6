//! Shards, kept fields, statistics, and `solve` as a co-process.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use amphibox::generate::{Burrows, Warehouses};
use serde_json::{Value, json};

use super::containers::gzip;
use super::{MAP, STUCK, archive};
use crate::Folder;

/// The lines of all the shards of a command, taken from each in turn.
pub fn in_shards(folder: &Folder, words: &str, of: usize) -> String {
    let outputs: Vec<_> =
        (1..=of).map(|index| folder.run(&format!("{words} --shard {index}/{of}")).stdout).collect();
    let mut shards: Vec<_> = outputs.iter().map(|output| output.split_inclusive('\n')).collect();
    let joined = (0..of).cycle().map_while(|index| shards[index].next()).collect();
    assert!(shards.iter_mut().all(|shard| shard.next().is_none()));
    joined
}

#[test]
fn the_shards_of_solve_give_exactly_the_whole() {
    let folder = Folder::new();
    let text = |index| match index % 5 {
        0 => "no puzzle".into(),
        1 => Burrows::new(3).text(index),
        _ => Warehouses::new(3).size(9, 9).moves(50).text(index),
    };
    let inputs: Vec<_> =
        (0..41).map(|index| (format!("{}/{index}", index % 3), text(index))).collect();
    let members: Vec<_> = inputs.iter().map(|(name, text)| (&name[..], text.as_bytes())).collect();
    members.iter().for_each(|(name, text)| folder.write(format!("d/{name}"), text));
    let tar = archive(&members);
    folder.write("x.tgz", gzip(&tar));
    folder.write("d/1/cut.tar", &tar[..4096]);
    let records =
        inputs.iter().map(|(id, text)| format!("{}\n\n", json!({"id": id, "text": text})));
    folder.write("x.jsonl", records.collect::<String>() + "{broken");

    for (paths, count) in [("d", 46), ("x.tgz", 41), ("x.jsonl", 42), ("d/0/0", 1), ("d x.tgz", 87)]
    {
        let words = format!("solve {paths} --format jsonl");
        let whole = folder.run(&words).stdout;
        assert_eq!(whole.lines().count(), count);
        for of in [1, 2, 7] {
            assert_eq!(in_shards(&folder, &words, of), whole, "{paths} in {of}");
        }
    }
    folder.write("before", folder.run("solve d --format jsonl").stdout);
    assert!(folder.run("solve d --shard 2/3 --expect before").stderr.contains("; 0 changed"));
    for shard in ["0/3", "4/3", "1/0", "2"] {
        assert_eq!(folder.run(&format!("solve d --shard {shard}")).status, Some(2));
    }
}

#[test]
fn generate_gives_the_same_bytes_on_any_threads_and_in_shards() {
    let folder = Folder::new();
    let maps = Warehouses::new(5).size(7, 6).moves(1200);
    let record = |index| {
        format!("{}\n", json!({"id": format!("warehouse-{index:04}"), "text": maps.text(index)}))
    };
    let words = "generate warehouse --seed 5 --size 7x6 --moves 1200 --count 701";
    assert_eq!(folder.run(words).stdout, (0..701).map(record).collect::<String>());

    for words in [words, "generate burrow --all", "generate burrow --count 2"] {
        let whole = folder.run(&format!("{words} --threads 1")).stdout;
        assert_eq!(folder.run(&format!("{words} --threads 5 --out -")).stdout, whole);
        assert_eq!(in_shards(&folder, words, 3), whole);
    }
    for index in 1..=2 {
        folder.run(&format!("{words} --shard {index}/2 --out maps"));
    }
    assert_eq!(folder.path("maps").read_dir().unwrap().count(), 701);
    assert_eq!(folder.read("maps/warehouse-0699.txt"), maps.text(699));

    let last = format!("generate burrow --count {0} --shard {0}/{0}", u64::MAX);
    assert_eq!(folder.run(&last).json()[0]["id"], format!("burrow-{}", u64::MAX - 1));
    assert_eq!(folder.run("generate burrow --count 0").stdout, "");
}

#[test]
fn keep_carries_fields_as_they_are_written() {
    let folder = Folder::new();
    let text = json!(MAP);
    folder.write(
        "x",
        format!(
            "{{\"id\":1,\"n\":-1.50,\"who\":\"=a,\\u001b\",\"text\":{text}}}\n\
             {{\"id\":2,\"text\":\"?\",\"n\":[1,\t{{\"a\": \" b \"}}],\"who\":null}}\n\
             {{\"id\":3,\"text\":{text}}}\n"
        ),
    );
    let run = folder.run("solve x --format jsonl --keep who,n --keep id,n");
    let lines: Vec<_> = run.stdout.lines().collect();
    assert!(lines[0].ends_with(r#""part2":4,"who":"=a,\u001b","n":-1.50,"id":1}"#), "{}", lines[0]);
    assert!(lines[1].ends_with(r#"},"who":null,"n":[1,{"a": " b "}],"id":2}"#), "{}", lines[1]);
    assert!(lines[2].ends_with(r#""part2":4,"id":3}"#));
    folder.write("before", &run.stdout);
    assert!(folder.run("solve x --expect before").stderr.contains("; 0 changed"));

    let csv = folder.run("solve x --format csv --keep who,n").stdout;
    assert!(csv.contains("column,who,n\n1,warehouse,3,4,,,,,,,\"'=a,\\u{1b}\",-1.50\n"), "{csv}");
    assert!(csv.ends_with("3,warehouse,3,4,,,,,,,,\n"));
    assert!(folder.run("solve x --keep n").stdout.contains("1  n=-1.50\n"));
    assert_eq!(folder.run("solve x --format jsonl --keep text").json()[0]["text"], MAP);
    assert!(folder.run("solve x --keep nope").stderr.contains("no record has a field `nope`"));
    for words in ["jsonl --keep part1", "csv --keep line", "plain --keep n", "plain --stats"] {
        assert_eq!(folder.run(&format!("solve x --format {words}")).status, Some(2));
    }
}

#[test]
fn stats_say_what_an_input_was_like() {
    let folder = Folder::new();
    // Narrow, the robot pushes one box and then both. Wide, it needs a step to reach the first.
    folder.write("in/a", "########\n#@O.O..#\n########\n\n>>>^\n");
    folder.write("in/b", "#@[].#\n\n>>\n");
    folder.write("in/c", STUCK);
    folder.write("in/d", "#@X#\n\n>");
    let stats = |words: &str| -> Vec<Value> {
        let run = folder.run(&format!("solve --format jsonl --stats {words}"));
        run.json().iter().map(|result| result["stats"].clone()).collect()
    };
    let first = json!({"width": 8, "height": 3, "moves": 4, "pushes1": 3, "pushes2": 2, "largest_push1": 2, "largest_push2": 1, "boxes": 2, "walls": 18});
    let wide = json!({"width": 6, "height": 1, "moves": 2, "pushes2": 1, "largest_push2": 1, "boxes": 1, "walls": 2});
    let [tuned, naive] = ["in", "in --engine naive"].map(stats);
    for found in [&tuned, &naive] {
        assert_eq!([&found[0], &found[1], &found[3]], [&first, &wide, &Value::Null]);
        assert_eq!(found[2]["depth"], 2);
    }
    let states = |found: &[Value]| found[2]["states1"].as_u64().unwrap();
    assert!(0 < states(&tuned) && states(&tuned) < states(&naive));
    assert_eq!(stats("in/a"), [first]);
    assert_eq!(
        stats("in/b --part 1"),
        [json!({"width": 6, "height": 1, "moves": 2, "boxes": 1, "walls": 2})]
    );

    let csv = folder.run("solve in --stats --format csv").stdout;
    assert!(
        csv.contains("column,stats.width,") && csv.contains(",8,3,4,3,2,2,1,,,,2,18\n"),
        "{csv}"
    );
    assert!(!folder.run("solve in --format jsonl").stdout.contains("stats"));
}

#[test]
fn solve_answers_each_line_before_it_is_given_the_next() {
    let folder = Folder::new();
    let requests = [json!({"text": "@"}), json!({}), json!({"text": STUCK}), json!({"text": MAP})];
    let answers = [json!(0), Value::Null, json!(13414), json!(3)];
    // Whichever comes first, however short it is.
    for first in 0..2 {
        let mut command = folder.command("solve - --format jsonl");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        for (request, answer) in requests.iter().zip(&answers).skip(first) {
            stdin.write_all(format!("{request}\n").as_bytes()).unwrap();
            let result: Value = serde_json::from_str(&lines.next().unwrap().unwrap()).unwrap();
            assert_eq!(result["part1"], *answer);
        }
        drop(stdin);
        assert!(lines.next().is_none() && child.wait().unwrap().code() == Some(1));
    }
}
