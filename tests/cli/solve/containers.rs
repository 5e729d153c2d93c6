//! Archives and compressed streams, as the usual tools leave them.

use std::io::Write;

use super::{MAP, archive, names};
use crate::Folder;

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(bytes).unwrap();
    gzip.finish().unwrap()
}

fn zstd(bytes: &[u8]) -> Vec<u8> {
    zstd::encode_all(bytes, 1).unwrap()
}

pub type Packing = fn(&[u8]) -> Vec<u8>;

const PACKINGS: [Packing; 3] = [<[u8]>::to_vec, gzip, zstd];

fn of_maps(names: &[&str]) -> Vec<u8> {
    archive(&names.iter().map(|&name| (name, MAP.as_bytes())).collect::<Vec<_>>())
}

/// The names in the results of some bytes, and the last message.
fn read(bytes: &[u8]) -> (Vec<String>, String) {
    let folder = Folder::new();
    folder.write("x", bytes);
    let run = folder.run("solve x --format jsonl");
    let message = run.json().last().unwrap()["error"]["message"].as_str().unwrap_or("").to_owned();
    let names = names(&folder, "x");
    assert_eq!(run.status, Some(names.iter().any(|name| name.ends_with('!')).into()));
    (names, message)
}

#[test]
fn joined_archives_give_every_member() {
    let (first, second) = (of_maps(&["a", "b"]), of_maps(&["c"]));
    for pack in PACKINGS {
        for padding in [0, 10240] {
            let joined = [pack(&first), vec![0; padding], pack(&second)].concat();
            assert_eq!(read(&joined).0, ["x:a", "x:b", "x:c"]);
        }
    }
    assert_eq!(read(&[gzip(&first), zstd(&second), gzip(&second)].concat()).0.len(), 4);
}

#[test]
fn zeros_after_a_compressed_stream_are_padding_and_anything_else_is_refused() {
    for pack in PACKINGS {
        let packed = pack(&of_maps(&["a"]));
        assert_eq!(read(&[&packed[..], &[0; 777]].concat()).0, ["x:a"]);
        let (names, message) = read(&[&packed[..], MAP.as_bytes()].concat());
        assert!(names == ["x:a", "x!"] && message.contains("follow"), "{message}");
    }
    for pack in [gzip, zstd] {
        assert_eq!(read(&[pack(MAP.as_bytes()), vec![0; 777]].concat()).0, ["x"]);
    }
}

#[test]
fn an_archive_that_is_cut_anywhere_says_so() {
    let tar = of_maps(&["a", ".hidden", "b"]);
    for (length, expected) in [
        (515, &["x:a!"][..]),
        (700, &["x:a", "x!"]),
        (1024, &["x:a", "x!"]),
        (1100, &["x:a", "x!"]),
        (1540, &["x:a", "x!"]),
        (3072, &["x:a", "x:b", "x!"]),
    ] {
        for pack in PACKINGS {
            let (names, message) = read(&pack(&tar[..length]));
            assert!(names == expected && message.contains("cut short"), "{names:?}: {message}");
        }
    }
    for packed in [gzip(&tar), zstd(&tar)] {
        assert!(read(&packed[..packed.len() - 2]).1.contains("cut short"));
    }
}

#[test]
fn a_label_and_a_folder_listing_are_no_members() {
    // As `tar -V` writes it: with neither a mark nor a size.
    let mut label = tar::Header::from_byte_slice(&[0; 512]).clone();
    label.set_path("backup 1").unwrap();
    label.as_mut_bytes()[156] = b'V';
    label.set_cksum();
    // As `tar -g` writes it.
    let mut listing = tar::Header::new_gnu();
    listing.as_mut_bytes()[156] = b'D';
    listing.set_size(4);
    let mut builder = tar::Builder::new(label.as_bytes().to_vec());
    builder.append_data(&mut listing, "d", &b"Ya\0\0"[..]).unwrap();
    let tar = [builder.get_ref().clone(), of_maps(&["d/a"])].concat();
    assert_eq!(read(&tar).0, ["x:d/a"]);
    assert_eq!(read(&tar.repeat(2)).0, ["x:d/a", "x:d/a"]);
}

#[test]
fn a_long_zstd_window_is_refused_with_a_way_round() {
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.window_log(28).unwrap();
    encoder.write_all(MAP.as_bytes()).unwrap();
    assert!(read(&encoder.finish().unwrap()).1.contains("zstd -dc --long=31"));
}

/// Stored gzip holds its bytes as they are, so a test can choose the one that is damaged.
pub fn damaged_gzip(bytes: &[u8], last: &[u8], flip: u8) -> Vec<u8> {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    gzip.write_all(bytes).unwrap();
    let mut packed = gzip.finish().unwrap();
    let at = packed.windows(last.len()).rposition(|window| window == last).unwrap();
    packed[at] ^= flip;
    packed
}

#[test]
fn a_flipped_bit_in_a_trace_is_not_blamed_on_the_solver() {
    let folder = Folder::new();
    folder.write("map", MAP);
    folder.write("trace", damaged_gzip(b"#.@O#\nend\n", b".@O", b'.' ^ b'#'));
    let run = folder.run("verify map trace");
    assert!(run.stdout.is_empty() && run.stderr.contains("gzip data is damaged"), "{}", run.stdout);
}
