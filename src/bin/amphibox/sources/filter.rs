//! Which files of a folder or an archive to take.

use std::ffi::OsStr;
use std::path::Path;

use glob::Pattern;

use super::item::Item;

/// Reads a pattern of `--glob`.
pub fn pattern(text: &str) -> Result<Pattern, String> {
    if text.split('{').skip(1).any(|rest| rest.split('}').next().is_some_and(|it| it.contains(',')))
    {
        return Err("braces are not expanded; give --glob once for each pattern".into());
    }
    Pattern::new(&text.replace("[^", "[!")).map_err(|error| error.to_string())
}

/// The patterns of `--glob`. With none it takes every file.
#[derive(Default)]
pub struct Filter(pub Vec<Pattern>);

impl Filter {
    pub fn picks_all(&self) -> bool {
        self.0.is_empty()
    }

    /// `path` is relative to the folder or the archive.
    pub fn picks(&self, path: &Path) -> bool {
        let matches = |name: &OsStr| self.0.iter().any(|it| it.matches(&name.to_string_lossy()));
        self.picks_all() || path.file_name().is_some_and(matches) || matches(path.as_os_str())
    }

    /// The refusal of a folder or an archive in which nothing was picked.
    pub fn nothing_found(&self, name: &str) -> Item {
        let cause = match self.picks_all() {
            false => "no file in it matches --glob",
            true => "it is empty, or holds only hidden files",
        };
        Item::unreadable(name, cause)
    }
}
