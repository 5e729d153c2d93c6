//! Compressed batches of many frames and many files, sound and damaged.

use std::fs::File;
use std::io::Write;

use amphibox::generate::Warehouses;
use serde_json::{Value, json};

use super::batches::in_shards;
use super::containers::{Packing, damaged_gzip, gzip};
use super::{MAP, archive};
use crate::{Folder, finish};

fn checked_zstd(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.include_checksum(true).unwrap();
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

const PACKINGS: [Packing; 2] = [gzip, checked_zstd];

/// Some inputs in one layout, and where each lies in its bytes.
struct Batch {
    bytes: Vec<u8>,
    places: Vec<std::ops::Range<usize>>,
}

impl Batch {
    fn of(start: &str, parts: impl Iterator<Item = Vec<u8>>, end: &[u8]) -> Self {
        let (mut bytes, mut places) = (start.as_bytes().to_vec(), Vec::new());
        for part in parts {
            places.push(bytes.len()..bytes.len() + part.len());
            bytes.extend(part);
        }
        bytes.extend(end);
        Self { bytes, places }
    }

    /// As JSON Lines, as an array and as an archive.
    fn in_every_layout(count: u64) -> [Self; 3] {
        let texts = Vec::from_iter((0..count).map(|it| Warehouses::new(2).moves(900).text(it)));
        let records = |between: &str| {
            let record = |(id, text)| format!("{}{between}", json!({"id": id, "text": text}));
            Vec::from_iter(texts.iter().enumerate().map(record).map(String::into_bytes))
        };
        let members = texts.iter().enumerate().map(|(id, text)| {
            let tar = archive(&[(&id.to_string(), text.as_bytes())]);
            tar[..tar.len() - 1024].to_vec()
        });
        [
            Self::of("", records("\n").into_iter(), b""),
            Self::of("[", records(",").into_iter(), b"]"),
            Self::of("", members, &[0; 1024]),
        ]
    }
}

/// The results of the file `x`. They must not depend on the threads, nor on its coming in a pipe.
fn results(folder: &Folder) -> Vec<Value> {
    let run = folder.run("solve x --format jsonl --threads 1");
    assert_eq!(folder.run("solve x --format jsonl --threads 5").stdout, run.stdout);
    let mut piped = folder.command("solve - --format plain");
    let piped = finish(piped.stdin(File::open(folder.path("x")).unwrap()));
    assert_eq!(piped.stdout, folder.run("solve x --format plain").stdout);
    let results = run.json();
    assert_eq!(run.status, Some(results.iter().any(|it| it["error"].is_object()).into()));
    results
}

/// The frames are cut anywhere, as `pzstd` and `bgzip` do.
#[test]
fn a_damaged_frame_costs_the_inputs_in_it_and_no_other() {
    const FRAME: usize = 20_000;
    let folder = Folder::new();
    for batch in Batch::in_every_layout(120) {
        folder.write("x", &batch.bytes);
        let sound = folder.run("solve x --format jsonl").json();
        for pack in PACKINGS {
            let frames = Vec::from_iter(batch.bytes.chunks(FRAME).map(pack));
            folder.write("x", frames.concat());
            assert_eq!(results(&folder), sound);

            // In the first frame's data, in a later one's, in a checksum, and in a first byte.
            for (frame, thousandths) in [(0, 500), (3, 500), (9, 1000), (12, 0)] {
                let mut frames = frames.clone();
                let at = (frames[frame].len() - 1) * thousandths / 1000;
                frames[frame][at] ^= 4;
                folder.write("x", frames.concat());

                let (refused, solved): (Vec<_>, Vec<_>) =
                    results(&folder).into_iter().partition(|it| it["error"].is_object());
                let spared = sound.iter().zip(&batch.places).filter(|(_, place)| {
                    place.end <= frame * FRAME || place.start >= (frame + 1) * FRAME
                });
                assert_eq!(solved, Vec::from_iter(spared.map(|(result, _)| result.clone())));
                assert_eq!(refused.len(), 1, "{refused:?}");
                assert!(refused[0]["error"]["message"].to_string().contains("left out"));
            }
        }
    }
}

#[test]
fn no_command_uses_an_input_whose_checksum_fails() {
    let record = format!("{}\n", json!({ "text": MAP }));
    let array = format!("[{record},{record}]{}", " ".repeat(1 << 20));
    let tar = [archive(&[("a", MAP.as_bytes()), ("second", MAP.as_bytes())]), vec![0; 1 << 20]];
    // A move turns round, or the damage stops the reading long before the checksum.
    for packed in [
        damaged_gzip(MAP.as_bytes(), b">", 2),
        damaged_gzip(record.repeat(20_000).as_bytes(), b">", 2),
        damaged_gzip(array.as_bytes(), b"]", 0x20),
        damaged_gzip(&tar.concat(), b"second", 1),
    ] {
        let folder = Folder::new();
        folder.write("x", packed);
        let run = folder.run("solve x --format plain");
        assert_eq!((run.status, &*run.stdout), (Some(1), "refused\n"));
        for words in ["solve x --format plain", "explain x", "compare x --budget 0.05"] {
            let run = folder.run(words);
            assert_ne!(run.status, Some(0), "{words}");
            assert!(run.stderr.contains("gzip data is damaged"), "{words}: {}", run.stderr);
            assert!(words.starts_with("solve") || run.stdout.is_empty(), "{}", run.stdout);
        }
    }
}

#[test]
fn many_compressed_files_keep_their_order_on_any_threads_and_in_shards() {
    let (folder, mut expected) = (Folder::new(), String::new());
    // The first file is the longest, so the others are done before it.
    for (file, count) in [400, 3, 1, 50, 7, 2, 30, 5].into_iter().enumerate() {
        let batch = &Batch::in_every_layout(count)[file % 3];
        folder.write("plain", &batch.bytes);
        expected += &folder.run("solve plain --format plain").stdout;
        let frames = batch.bytes.chunks(300_000).flat_map(PACKINGS[file % 2]);
        folder.write(format!("d/{file}.{}", ["gz", "zst"][file % 2]), Vec::from_iter(frames));
        folder.write(format!("d/{file}b.txt"), MAP);
        expected += "3 4\n";
    }
    for threads in [1, 2, 9] {
        let words = format!("solve d --format plain --threads {threads}");
        assert_eq!(folder.run(&words).stdout, expected);
        assert_eq!(in_shards(&folder, &words, 3), expected);
    }

    // Which shards the lost inputs were in cannot be known, so each is told.
    folder.write("d/4.gz", damaged_gzip(&Batch::in_every_layout(7)[0].bytes, b">", 2));
    let solved = |shard: &str| {
        let run = folder.run(&format!("solve d --format plain --threads 3 --shard {shard}"));
        assert_eq!((run.status, run.stdout.matches("refused").count()), (Some(1), 1));
        run.stdout.lines().count() - 1
    };
    assert_eq!([solved("1/1"), solved("1/2") + solved("2/2")], [expected.lines().count() - 7; 2]);
}

#[test]
fn generate_writes_frames_with_checksums_that_plain_zstd_reads() {
    let folder = Folder::new();
    for words in ["generate warehouse --count 40", "generate burrow --all"] {
        let lines = folder.run(words).stdout;
        folder.run(&format!("{words} --out new/x.jsonl"));
        assert!(folder.read("new/x.jsonl") == lines);

        let [packed, on_more_threads] = [1, 3].map(|threads| {
            folder.run(&format!("{words} --out x.jsonl.zst --threads {threads}"));
            std::fs::read(folder.path("x.jsonl.zst")).unwrap()
        });
        assert!(packed == on_more_threads);
        assert!(zstd::decode_all(&packed[..]).unwrap() == lines.as_bytes());

        let (mut rest, mut frames) = (&packed[..], 0);
        while !rest.is_empty() {
            assert_ne!(rest[4] & 4, 0, "the frame has no checksum");
            rest = &rest[zstd::zstd_safe::find_frame_compressed_size(rest).unwrap()..];
            frames += 1;
        }
        assert!(frames > 3);
    }
}
