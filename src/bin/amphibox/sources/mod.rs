//! Finding the inputs: files, folders, lists, archives and standard input.

mod archive;
mod container;
mod item;
mod records;

use std::fs;
use std::io::{self, BufRead, IsTerminal};
use std::ops::ControlFlow::{self, Continue};
use std::path::{Path, PathBuf};

use globset::{Glob, GlobSet};
use walkdir::{DirEntry, WalkDir};

pub use self::container::Container;
pub use self::item::{Body, Item};
use crate::output::text;
use crate::status::Failure;
use amphibox::limits::check_size;

/// Takes one input, and says whether more are wanted.
pub type Push<'a, T> = &'a mut dyn FnMut(T) -> ControlFlow<()>;

/// Where the inputs are.
#[derive(clap::Args, Clone)]
pub struct Paths {
    /// Files, folders, JSON Lines, tar archives (plain, .gz or .zst), or `-` for standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Also read the paths in this file, or `-`: one to a line, or separated by NUL
    #[arg(long, value_name = "FILE")]
    files_from: Option<PathBuf>,

    /// In folders and archives, take only files whose name or path matches, such as '*.txt'
    #[arg(long, value_name = "PATTERN")]
    glob: Vec<Glob>,
}

/// Which files of a folder or an archive to take.
pub struct Filter(Option<GlobSet>);

impl Filter {
    /// `path` is relative to the folder or the archive.
    fn picks(&self, path: &Path) -> bool {
        let matches = |globs: &GlobSet| {
            globs.is_match(path) || path.file_name().is_some_and(|name| globs.is_match(name))
        };
        self.0.as_ref().is_none_or(matches)
    }

    fn nothing_found(&self) -> &'static str {
        if self.0.is_some() {
            "no file in it matches --glob"
        } else {
            "it is empty, or holds only hidden files"
        }
    }
}

/// Checked [`Paths`].
pub struct Sources {
    paths: Paths,
    filter: Filter,
}

impl Paths {
    pub fn one(path: &Path) -> Self {
        Self { paths: vec![path.into()], files_from: None, glob: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.paths.is_empty() && self.files_from.is_none()
    }

    /// With no path at all, standard input is meant, unless that is a terminal.
    pub fn open(&self) -> Result<Sources, Failure> {
        let mut paths = self.clone();
        if paths.is_empty() {
            if io::stdin().is_terminal() {
                return Err(Failure::Usage(
                    "no inputs; give files, folders, or `-` for standard input".into(),
                ));
            }
            paths.paths.push("-".into());
        }
        if paths.paths.iter().chain(&paths.files_from).filter(|&path| path == "-").count() > 1 {
            return Err(Failure::Usage("standard input can be read only once".into()));
        }
        let globs = (!self.glob.is_empty()).then(|| GlobSet::new(&self.glob)).transpose();
        Ok(Sources {
            paths,
            filter: Filter(globs.map_err(|error| Failure::Usage(error.to_string()))?),
        })
    }
}

impl Sources {
    /// Opens the source, if it is just one file or standard input, to see what it holds.
    pub fn open_if_alone(&self) -> Option<Container> {
        match (&self.paths.paths[..], &self.paths.files_from) {
            ([path], None) if !is_folder(path) => Some(Container::open(path)),
            _ => None,
        }
    }

    /// As [`visit`](Self::visit), given what [`open_if_alone`](Self::open_if_alone) returned.
    pub fn visit_opened(&self, alone: Option<Container>, push: Push<Item>) -> ControlFlow<()> {
        match alone {
            Some(container) => container.visit(&self.filter, push),
            None => self.visit(push),
        }
    }

    /// The sum of the items' extents, if that can be known beforehand.
    pub fn extent(&self) -> Option<u64> {
        if self.paths.files_from.is_some() {
            return None;
        }
        let mut total = 0;
        for path in &self.paths.paths {
            fs::metadata(path).ok().filter(|found| found.is_file() || found.is_dir())?;
            let files =
                walk(path).flatten().filter(|entry| entry.depth() == 0 || self.picks(path, entry));
            total += files
                .filter_map(|entry| entry.metadata().ok().filter(|file| file.is_file()))
                .map(|file| file.len())
                .sum::<u64>();
        }
        Some(total)
    }

    /// Pushes every input, in order. What cannot be read is pushed as refused.
    pub fn visit(&self, push: Push<Item>) -> ControlFlow<()> {
        for path in &self.paths.paths {
            if is_folder(path) { self.folder(path, push)? } else { self.stream(path, push)? }
        }
        let Some(list) = &self.paths.files_from else { return Continue(()) };
        self.list(list, push).unwrap_or_else(|error| push(Item::refused(text::path(list), error)))
    }

    fn stream(&self, path: &Path, push: Push<Item>) -> ControlFlow<()> {
        Container::open(path).visit(&self.filter, push)
    }

    /// A file that nobody named on the command line, so it is opened only if it is a plain one.
    fn found(&self, path: PathBuf, is_regular: bool, push: Push<Item>) -> ControlFlow<()> {
        match () {
            () if !is_regular => push(Item::unreadable(
                text::path(&path),
                "not a regular file, but a pipe, a socket or a device",
            )),
            () if container::is_named_as_one(&path) => self.stream(&path, push),
            () => push(Item::new(text::path(&path), Body::File(path))),
        }
    }

    fn picks(&self, folder: &Path, entry: &DirEntry) -> bool {
        !entry.file_type().is_dir() && self.picks_path(folder, entry.path())
    }

    fn picks_path(&self, folder: &Path, path: &Path) -> bool {
        // The patterns are for an archive's members, not for its own name.
        self.filter.0.is_none()
            || container::is_named_as_archive(path)
            || self.filter.picks(path.strip_prefix(folder).unwrap_or(path))
    }

    fn folder(&self, folder: &Path, push: Push<Item>) -> ControlFlow<()> {
        let mut found = false;
        for entry in walk(folder) {
            match entry {
                Ok(entry) if !self.picks(folder, &entry) => continue,
                Ok(entry) => self.found(entry.path().into(), entry.file_type().is_file(), push)?,
                Err(error) => {
                    let path = error.path().unwrap_or(folder);
                    if path != folder
                        && (is_hidden(path) || !(path.is_dir() || self.picks_path(folder, path)))
                    {
                        continue;
                    }
                    let cause = match error.io_error() {
                        None => "a link back to a folder that holds it".into(),
                        Some(cause) if path.is_symlink() => {
                            format!("a link that leads nowhere: {cause}")
                        }
                        Some(cause) => format!("cannot be read: {cause}"),
                    };
                    push(Item::unreadable(text::path(path), &cause))?;
                }
            }
            found = true;
        }
        if found {
            Continue(())
        } else {
            push(Item::unreadable(text::path(folder), self.filter.nothing_found()))
        }
    }

    fn list(&self, list: &Path, push: Push<Item>) -> Result<ControlFlow<()>, amphibox::Error> {
        let mut reader = text::decoded(text::open(list)?)?;
        let separator = if reader.fill_buf()?.contains(&0) { 0 } else { b'\n' };
        let mut found = false;
        loop {
            let mut line = Vec::new();
            let length = io::Read::take(&mut reader, amphibox::limits::INPUT_BYTES as u64 + 1)
                .read_until(separator, &mut line)?;
            check_size(length as u64)?;
            if length == 0 {
                return Ok(if found {
                    Continue(())
                } else {
                    push(Item::unreadable(text::path(list), "the list names no files"))
                });
            }
            while line
                .pop_if(|&mut last| last == separator || (separator, last) == (b'\n', b'\r'))
                .is_some()
            {}
            if line.is_empty() {
                continue;
            }
            found = true;
            let path = path_from_bytes(line);
            let flow = match fs::metadata(&path) {
                Ok(metadata) if metadata.is_dir() => self.folder(&path, push),
                Ok(metadata) => self.found(path, metadata.is_file(), push),
                Err(error) => push(Item::refused(text::path(&path), error)),
            };
            if flow.is_break() {
                return Ok(flow);
            }
        }
    }
}

fn is_folder(path: &Path) -> bool {
    path != "-" && path.is_dir()
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}

fn walk(folder: &Path) -> impl Iterator<Item = Result<DirEntry, walkdir::Error>> + use<> {
    // Whole paths compare faster than file names do, and within one folder the order is the same.
    let walk = WalkDir::new(folder)
        .follow_links(true)
        .sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str()));
    walk.into_iter().filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.path()))
}

#[cfg(unix)]
fn path_from_bytes(bytes: Vec<u8>) -> PathBuf {
    <std::ffi::OsString as std::os::unix::ffi::OsStringExt>::from_vec(bytes).into()
}

#[cfg(not(unix))]
fn path_from_bytes(bytes: Vec<u8>) -> PathBuf {
    String::from_utf8_lossy(&bytes).into_owned().into()
}
