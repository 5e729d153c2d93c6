//! The files that a profiler names and that are a program's own, rather than a library's.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use amphibox::internal::{Samples, SourceFile};

use crate::output::names;

/// The most bytes in a source that somebody has written.
const LARGEST: u64 = 1 << 20;

/// Pieces of the paths in which libraries are installed.
const LIBRARIES: &str = "/usr/include/ /usr/local/include/ /usr/lib/ /usr/share/ /include/c++/ \
    /lib/gcc/ /lib/clang/ /lib/python /lib/pypy /site-packages/ /node_modules/ /rustlib/ \
    /registry/src/ /git/checkouts/ /go/src/ /pkg/mod/";

pub fn is_library(file: &Path) -> bool {
    let path = names::path(file);
    LIBRARIES.split_whitespace().any(|piece| path.contains(piece))
}

/// A file, unless it is a library's. If it is in a folder, it is named from there.
pub fn read(file: &Path, folder: &Path) -> Option<SourceFile> {
    file.metadata().ok().filter(|it| it.is_file() && it.len() <= LARGEST && !is_library(file))?;
    let name = names::path(file.strip_prefix(folder).unwrap_or(file));
    Some(SourceFile::new(name, &String::from_utf8_lossy(&fs::read(file).ok()?)))
}

/// Reads those that some samples name, each from the path that a function gives for it, and
/// leaves out the samples that are not the program's.
pub fn add_to(samples: &mut Samples, folder: &Path, path: impl Fn(&str) -> PathBuf) {
    let files = BTreeSet::from_iter(samples.stacks.keys().flatten().map(|frame| &frame.file));
    let sources = files.into_iter().filter_map(|it| Some((it.clone(), read(&path(it), folder)?)));
    samples.sources.extend(sources);
    samples.keep_own();
}
