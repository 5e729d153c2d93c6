//! The functions and lines at places in a program, from its debug information.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::Path;
use std::process::Command;

use amphibox::internal::Frame;
use object::read::elf::ElfFile64;
use object::{Endianness, Object, ObjectSegment};

/// The most addresses on one command line.
const AT_ONCE: usize = 4000;

/// The frames at some offsets in a program's file, from the outermost in. There are several where
/// functions are inlined, and none without debug information.
pub fn frames(program: &Path, offsets: &BTreeSet<u64>) -> HashMap<u64, Vec<Frame>> {
    let bytes = fs::read(program).unwrap_or_default();
    let file = ElfFile64::<Endianness>::parse(&*bytes).ok().filter(Object::has_debug_symbols);
    let address = |offset: u64| {
        file.as_ref()?.segments().find_map(|segment| {
            let (start, length) = segment.file_range();
            segment.address().checked_add(offset.checked_sub(start).filter(|&it| it < length)?)
        })
    };
    let places = Vec::from_iter(offsets.iter().filter_map(|&it| Some((it, address(it)?))));
    let mut found = HashMap::new();
    for places in places.chunks(AT_ONCE) {
        let mut command = Command::new("addr2line");
        command.args(["--addresses", "--functions", "--inlines", "--demangle", "-e"]).arg(program);
        let output = command.args(places.iter().map(|it| format!("{:#x}", it.1))).output();
        let output = output.map(|it| it.stdout).unwrap_or_default();
        let frames = places.iter().map(|it| it.0).zip(frames_in(&String::from_utf8_lossy(&output)));
        found.extend(frames.filter(|(_, frames)| frames.iter().any(|it| it.line > 0)));
    }
    found
}

/// After each address, addr2line prints two lines for each function from the innermost out: its name,
/// and `FILE:LINE`. It has `??` or `?` for what is not known.
fn frames_in(output: &str) -> Vec<Vec<Frame>> {
    let of_address = |paragraph: &str| {
        let lines = Vec::from_iter(paragraph.lines().skip(1));
        let frame = |(depth, [function, place]): (usize, &[&str; 2])| {
            let (file, line) = place.rsplit_once(':').unwrap_or_default();
            Frame {
                function: (*function).into(),
                file: if file == "??" { "" } else { file }.into(),
                line: line.split(' ').next().and_then(|it| it.parse().ok()).unwrap_or(0),
                is_inlined: depth > 0,
            }
        };
        lines.as_chunks().0.iter().rev().enumerate().map(frame).collect()
    };
    output.split("\n0x").map(of_address).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inlined_functions_come_after_their_caller() {
        let found =
            frames_in("0x01\nget\n/v.h:7 (discriminator 2)\nplay\n/a.c:?\n0x02\n??\n??:0\n");
        let frame = |function: &str, file: &str, line, is_inlined| Frame {
            function: function.into(),
            file: file.into(),
            line,
            is_inlined,
        };
        assert_eq!(
            found,
            [
                vec![frame("play", "/a.c", 0, false), frame("get", "/v.h", 7, true)],
                vec![frame("??", "", 0, false)]
            ]
        );
    }
}
