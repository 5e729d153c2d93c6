//! Telling whether two paths name the same file.

use std::path::Path;

use file_id::{FileId, get_file_id};

/// What all the names of one file have in common.
#[derive(Clone, PartialEq, Eq)]
pub struct Identity(FileId);

impl Identity {
    /// Of the regular file that a path leads to.
    pub fn of_file(path: &Path) -> Option<Self> {
        path.is_file().then(|| get_file_id(path).ok().map(Self))?
    }

    /// As [`of_file`](Self::of_file), with `-` for standard input.
    pub fn of_input(path: &Path) -> Option<Self> {
        if path == "-" { Self::of_stream(std::io::stdin()) } else { Self::of_file(path) }
    }

    /// Of the regular file that a standard stream is redirected to.
    #[cfg(unix)]
    pub fn of_stream(stream: impl std::os::fd::AsFd) -> Option<Self> {
        use std::os::unix::fs::MetadataExt;
        let file =
            std::fs::File::from(stream.as_fd().try_clone_to_owned().ok()?).metadata().ok()?;
        file.is_file().then(|| Self(FileId::new_inode(file.dev(), file.ino())))
    }

    /// The system does not say which file a standard stream is redirected to.
    #[cfg(not(unix))]
    pub fn of_stream<S>(_: S) -> Option<Self> {
        None
    }

    /// Whether an entry of a folder is this file itself. For any other it costs no system call.
    pub fn is_entry(&self, entry: &walkdir::DirEntry) -> bool {
        #[cfg(unix)]
        if let FileId::Inode { inode_number, .. } = self.0
            && inode_number != walkdir::os::unix::DirEntryExt::ino(entry)
        {
            return false;
        }
        Self::of_file(entry.path()).as_ref() == Some(self)
    }
}
