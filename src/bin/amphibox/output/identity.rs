//! Telling whether two paths name the same file.

use std::fs;
use std::path::Path;

/// What all the names of one file or folder have in common.
#[derive(Clone, PartialEq, Eq)]
pub struct Identity(Key);

/// The device, and the file's number on it.
#[cfg(unix)]
type Key = (u64, u64);

#[cfg(not(unix))]
type Key = std::path::PathBuf;

impl Identity {
    /// Of the regular file that a path leads to.
    pub fn of_file(path: &Path) -> Option<Self> {
        Self::of(path, &fs::metadata(path).ok().filter(fs::Metadata::is_file)?)
    }

    /// As [`of_file`](Self::of_file), with `-` for standard input.
    pub fn of_input(path: &Path) -> Option<Self> {
        if path == "-" { Self::of_stream(std::io::stdin()) } else { Self::of_file(path) }
    }

    /// Of the folder that a path leads to.
    pub fn of_folder(path: &Path) -> Option<Self> {
        Self::of(path, &fs::metadata(path).ok().filter(fs::Metadata::is_dir)?)
    }
}

#[cfg(unix)]
impl Identity {
    fn of(_: &Path, found: &fs::Metadata) -> Option<Self> {
        use std::os::unix::fs::MetadataExt;
        Some(Self((found.dev(), found.ino())))
    }

    /// Of the regular file that a standard stream is redirected to.
    pub fn of_stream(stream: impl std::os::fd::AsFd) -> Option<Self> {
        let file = fs::File::from(stream.as_fd().try_clone_to_owned().ok()?);
        Self::of(Path::new(""), &file.metadata().ok().filter(fs::Metadata::is_file)?)
    }

    /// Whether an entry of a folder is this file itself. For any other it costs no system call.
    pub fn is_entry(&self, entry: &fs::DirEntry) -> bool {
        use std::os::unix::fs::DirEntryExt;
        entry.ino() == self.0.1 && Self::of_file(&entry.path()).as_ref() == Some(self)
    }
}

/// Here a hard link passes for another file. Saving replaces only that name, so nothing is lost.
#[cfg(not(unix))]
impl Identity {
    fn of(path: &Path, _: &fs::Metadata) -> Option<Self> {
        fs::canonicalize(path).ok().map(Self)
    }

    /// The system does not say which file a standard stream is redirected to.
    pub fn of_stream<S>(_: S) -> Option<Self> {
        None
    }

    pub fn is_entry(&self, entry: &fs::DirEntry) -> bool {
        Self::of_file(&entry.path()).as_ref() == Some(self)
    }
}
