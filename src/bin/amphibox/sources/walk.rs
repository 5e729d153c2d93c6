//! The files of a folder and of the folders in it, sorted by name, without the hidden ones.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::output::Identity;

/// What a path leads to, after any links.
pub enum Found {
    File,
    /// A pipe, a socket or a device.
    Special,
    /// A link that leads nowhere, or a name that cannot be looked up, with the cause.
    Broken(String),
    /// A folder that cannot be entered, with the cause.
    Closed(String),
}

/// Everything but the folders themselves. A path that is no folder gives just itself.
pub fn walk(root: PathBuf, left_out: Option<Identity>) -> impl Iterator<Item = (PathBuf, Found)> {
    let is_wanted = move |entry: &DirEntry| {
        let is_left_out = || left_out.as_ref().is_some_and(|file| file.is_entry(entry));
        entry.depth() == 0 || !(is_hidden(entry.file_name()) || is_left_out())
    };
    let entries = WalkDir::new(&root).follow_links(true).sort_by_file_name().into_iter();
    let (mut entries, mut errors) = (entries.filter_entry(is_wanted).peekable(), Vec::new());
    // A folder's broken links come first and in any order, but shards must agree on the order.
    let in_order = std::iter::from_fn(move || {
        if errors.is_empty() {
            errors.extend(std::iter::from_fn(|| entries.next_if(Result::is_err)?.err()));
            errors.sort_unstable_by(|a, b| b.path().cmp(&a.path()));
        }
        errors.pop().map(Err).or_else(|| entries.next())
    });
    in_order.filter_map(move |entry| match entry {
        Ok(entry) if entry.file_type().is_dir() => None,
        Ok(entry) if entry.file_type().is_file() => Some((entry.into_path(), Found::File)),
        Ok(entry) => Some((entry.into_path(), Found::Special)),
        Err(error) => {
            let path = error.path().unwrap_or(&root);
            (path == root || !path.file_name().is_some_and(is_hidden))
                .then(|| (path.into(), failure(path, error.io_error())))
        }
    })
}

fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

fn failure(path: &Path, error: Option<&io::Error>) -> Found {
    match error {
        None => Found::Closed("a link back to a folder that holds it".into()),
        Some(error) if path.is_dir() => Found::Closed(format!("cannot be read: {error}")),
        Some(error) if path.is_symlink() => {
            Found::Broken(format!("a link that leads nowhere: {error}"))
        }
        Some(error) => Found::Broken(format!("cannot be read: {error}")),
    }
}
