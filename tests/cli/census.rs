//! `census`.

use crate::Folder;

#[test]
fn shards_merge_to_the_whole_and_only_when_all_are_there_once() {
    let folder = Folder::new();
    for census in ["--depth 2", "--depth 4 --sample 300 --seed 5"] {
        for shard in 1..=3 {
            folder.write(
                shard.to_string(),
                folder.run(&format!("census {census} --shard {shard}/3 --format json")).stdout,
            );
        }
        assert_eq!(
            folder.run("census --format json --merge 3 1 2").json(),
            folder.run(&format!("census {census} --format json")).json()
        );
    }
    for (files, complaint) in [("1 3", "missing: 2/3"), ("1 2 2 3", "2/3 is repeated")] {
        let run = folder.run(&format!("census --merge {files}"));
        assert!(run.status == Some(1) && run.stderr.contains(complaint), "{}", run.stderr);
    }
}

#[test]
fn the_families_give_what_each_position_gives_alone() {
    let figures = |words: &str| {
        Folder::new().run(&format!("census --depth 2 --format json{words}")).json()[0]["figures"]
            .clone()
    };
    assert_eq!(figures(""), figures(" --sample 2520"));
    assert_eq!((&figures("")["count"], &figures("")["sum"]), (&2520.into(), &31_429_456.into()));
}

#[test]
fn a_shard_whose_figures_contradict_each_other_is_refused_by_its_file_name() {
    let folder = Folder::new();
    let shard = |k| folder.run(&format!("census --depth 2 --shard {k}/2 --format json")).json();
    let (first, second) = (shard(1).remove(0), shard(2).remove(0));
    folder.write("good", first.to_string());
    for (field, value, complaint) in [
        ("/figures/sum", 0, "bad: shard 2/2 is damaged: its sum is 0"),
        ("/figures/dearest/energy", 19_000, "does not cost 19000"),
        ("/depth", 3, "bad: shard 2/2 differs from the first"),
        ("/shard/index", 0, "there is no shard 0/2"),
        ("/format", 2, "format 2 is from a later release"),
    ] {
        let mut damaged = second.clone();
        *damaged.pointer_mut(field).unwrap() = value.into();
        folder.write("bad", damaged.to_string());
        let run = folder.run("census --merge good bad");
        assert!(run.status == Some(1) && run.stderr.contains(complaint), "{}", run.stderr);
    }
}

#[test]
fn a_list_has_every_position_once_in_the_same_order_on_any_threads() {
    let run = |words: &str| Folder::new().run(&format!("census {words}"));
    let list = run("--depth 2 --list --threads 1").stdout;
    assert_eq!(list, run("--depth 2 --list --threads 3").stdout);
    let mut lines: Vec<_> = list.lines().collect();
    assert!(lines.contains(&"DAAB/DCBC 19257"));
    let alone = run("--depth 2 --sample 2520 --list").stdout;
    let mut alone: Vec<_> = alone.lines().collect();
    lines.sort_unstable();
    alone.sort_unstable();
    assert!(lines.len() == 2520 && lines == alone);

    let records = run("--depth 5 --sample 50 --list --format json").json();
    let figures = &run("--depth 5 --sample 50 --format json").json()[0]["figures"];
    let energies: Vec<_> = records.iter().filter_map(|record| record["energy"].as_u64()).collect();
    assert_eq!(figures["sum"], energies.iter().sum::<u64>());
    assert_eq!(figures["unsolvable"], records.len() - energies.len());
    assert_eq!(records[0]["rows"].as_array().map(Vec::len), Some(5));
}
