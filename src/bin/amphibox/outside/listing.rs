//! Going through a project so that a crowd of data files cannot hide its sources.

use std::collections::{HashMap, HashSet, VecDeque};
use std::fs::{self, FileType};
use std::path::{Path, PathBuf};

use super::built::{is_build_cache, is_dependencies};
use super::disk::{name_starts_with, resolved};

/// The most files and folders that a search goes through.
pub const SEARCHED: usize = 20_000;

/// So many entries of each folder come before the rest of any.
const FIRST: usize = 200;

/// The most names that are read from one folder.
const NAMES: usize = 500_000;

/// Some of a folder's entries, each with its own type, which for a link is not that of its target.
pub type Entries = Vec<(PathBuf, FileType)>;

/// What is in a folder.
pub struct Listing {
    pub first: Entries,
    pub crowd: Entries,
    /// Whether some entries are in neither.
    pub is_cut: bool,
}

impl Listing {
    /// In a large folder, the first entries are those with the rarest endings, and among these the
    /// ones whose names differ from the others in more than their digits.
    pub fn of(folder: &Path, most: usize) -> Self {
        let found = fs::read_dir(folder).into_iter().flatten().flatten().take(NAMES);
        let mut first =
            Entries::from_iter(found.filter_map(|it| Some((it.path(), it.file_type().ok()?))));
        first.sort_by(|(a, _), (b, _)| a.as_os_str().cmp(b.as_os_str()));
        if first.len() > FIRST {
            let traits = |(path, kind): &(PathBuf, FileType)| {
                let [name, ending] =
                    [path.file_name(), path.extension()].map(Option::unwrap_or_default);
                let name = name.to_string_lossy().replace(|c: char| c.is_ascii_digit(), "");
                [format!("{}/{}", kind.is_dir(), ending.display()), name]
            };
            let mut counts: HashMap<String, usize> = HashMap::new();
            first.iter().flat_map(traits).for_each(|it| *counts.entry(it).or_default() += 1);
            first.sort_by_cached_key(|entry| traits(entry).map(|it| counts[&it]));
        }
        let is_cut = first.len() > most;
        first.truncate(most);
        let crowd = first.split_off(first.len().min(FIRST));
        Self { first, crowd, is_cut }
    }
}

/// The files of a project that are below a folder, the upper ones first and crowds last. It also
/// says whether there are more.
pub fn files_below(folder: &Path) -> (Vec<PathBuf>, bool) {
    let (mut first, mut crowds) = (VecDeque::from([folder.to_owned()]), VecDeque::new());
    let (mut files, mut entered, mut is_cut) = (Vec::new(), HashSet::new(), false);
    for _ in 0..SEARCHED {
        let Some(path) = first.pop_front().or_else(|| crowds.pop_front()) else { break };
        let is_hidden = name_starts_with(&path, ".");
        if path.is_file() {
            files.push(path);
        } else if (path == folder
            || !(is_hidden || is_dependencies(&path) || is_build_cache(&path)))
            && resolved(&path).is_ok_and(|real| entered.insert(real))
        {
            let listing = Listing::of(&path, SEARCHED);
            first.extend(listing.first.into_iter().map(|(path, _)| path));
            crowds.extend(listing.crowd.into_iter().map(|(path, _)| path));
            is_cut |= listing.is_cut || crowds.len() > SEARCHED;
            crowds.truncate(SEARCHED);
        }
    }
    (files, is_cut || !first.is_empty() || !crowds.is_empty())
}
