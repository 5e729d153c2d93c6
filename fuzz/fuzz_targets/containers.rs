//! Any bytes, through the program's containers: tar, gzip and zstd framing, and JSON records.
//!
//! Besides not panicking or hanging, a container must give at least one result, and the same ones
//! whether its bytes come at once, in small pieces, or compressed in frames with zeros after them.

#![no_main]
#![allow(dead_code, reason = "the program's modules hold more than is used here")]

#[path = "../../src/bin/amphibox/output"]
mod output {
    pub mod escape;
    pub mod names;
}

#[path = "../../src/bin/amphibox/sources"]
mod sources {
    pub mod archive;
    pub mod chunks;
    pub mod compressed;
    pub mod container;
    pub mod event;
    pub mod filter;
    pub mod item;
    pub mod open;
    pub mod outlet;
    pub mod record;
    pub mod records;
}

use std::io::{self, Cursor, Read, Write};
use std::ops::ControlFlow;
use std::path::Path;

use amphibox::ErrorKind;

use self::sources::{compressed, container::Container, event, filter::Filter, open::Opened};

/// A few compressed bytes can stand for gigabytes, which are read in time that grows with them.
const MOST_UNPACKED: usize = 1 << 20;

/// A reader that gives at most some bytes at a time.
struct Pieces(Cursor<Vec<u8>>, usize);

impl Read for Pieces {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

/// Each input's name, and its bytes or the kind of its refusal.
fn inputs(name: &str, bytes: &[u8], piece: usize) -> Vec<(String, Result<Vec<u8>, ErrorKind>)> {
    let reader = Pieces(Cursor::new(bytes.to_vec()), piece);
    let (keep, mut inputs) = (["id".into(), "k".into()], Vec::new());
    let container = Container::new(Path::new(name), Ok(Opened::pipe(reader)));
    let push = &mut |mut item: sources::item::Item| {
        let bytes = item.take_bytes(&keep).map_err(|error| error.kind());
        // What is kept must go into a line of JSON Lines as it is.
        let line = output::escape::json(&item.kept);
        assert!(serde_json::from_str::<serde::de::IgnoredAny>(&line).is_ok(), "{line}");
        inputs.push((item.name, bytes));
        ControlFlow::Continue(())
    };
    let _ = container.visit(&Filter::default(), &mut event::trusted(usize::MAX, push));
    assert!(!inputs.is_empty());
    inputs
}

fn in_frames(bytes: &[u8], split: usize) -> Vec<u8> {
    let (first, second) = bytes.split_at(split.min(bytes.len()));
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    gzip.write_all(first).unwrap();
    let zeros = vec![0; split % 4];
    [gzip.finish().unwrap(), zeros.clone(), zstd::bulk::compress(second, 1).unwrap(), zeros]
        .concat()
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [choice, size, bytes @ ..] = data else { return };
    let (name, size) = (["x", "x.tar", "x.jsonl"][usize::from(choice % 3)], usize::from(*size));
    if compressed::is_marked(bytes) {
        let (mut unpacked, mut sound) = (0, true);
        let is_small = Opened::pipe(Cursor::new(bytes.to_vec())).supply.all(|chunk| {
            sound &= chunk.is_ok();
            unpacked += chunk.map_or(0, |chunk| chunk.buffer.bytes.len());
            unpacked < MOST_UNPACKED
        });
        if is_small {
            // How much comes out before a fault depends on the sizes of the reads.
            let same = inputs(name, bytes, usize::MAX) == inputs(name, bytes, size + 1);
            assert!(same || !sound);
        }
        return;
    }
    let whole = inputs(name, bytes, usize::MAX);
    // A tar whose first member is named like a record is told from records only by a whole block.
    let is_archive = sources::archive::is_header(bytes.get(..512).unwrap_or_default());
    if !(is_archive && sources::records::Layout::shown_by(&bytes[..512]).is_some()) {
        assert_eq!(inputs(name, bytes, size + 1), whole);
        if choice & 0x80 != 0 {
            assert_eq!(inputs(name, &in_frames(bytes, size * 5), usize::MAX), whole);
        }
    }
});
