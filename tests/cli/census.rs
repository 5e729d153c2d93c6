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
