//! Which files of a folder or an archive to take.

use std::path::Path;

use globset::{Glob, GlobSet};

use super::item::Item;

/// The patterns of `--glob`. With none it takes every file.
#[derive(Default)]
pub struct Filter(Option<GlobSet>);

impl Filter {
    pub fn new(globs: &[Glob]) -> Result<Self, globset::Error> {
        (!globs.is_empty()).then(|| GlobSet::new(globs)).transpose().map(Self)
    }

    pub fn picks_all(&self) -> bool {
        self.0.is_none()
    }

    /// `path` is relative to the folder or the archive.
    pub fn picks(&self, path: &Path) -> bool {
        let matches = |globs: &GlobSet| {
            globs.is_match(path) || path.file_name().is_some_and(|name| globs.is_match(name))
        };
        self.0.as_ref().is_none_or(matches)
    }

    /// The refusal of a folder or an archive in which nothing was picked.
    pub fn nothing_found(&self, name: &str) -> Item {
        let cause = match self.0 {
            Some(_) => "no file in it matches --glob",
            None => "it is empty, or holds only hidden files",
        };
        Item::unreadable(name, cause)
    }
}
