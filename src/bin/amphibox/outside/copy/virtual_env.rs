//! A stand-in for a Python virtual environment.
//!
//! `uv run` installs the project that it finds itself in, and an editable install leads back to the
//! real sources. So the stand-in has folders of its own and a link for each file, which an installer
//! can remove and replace, and the files that hold paths lead to the copy.

use std::path::{Path, PathBuf};
use std::{fs, io};

use regex_lite::{Captures, Regex};
use walkdir::{DirEntry, WalkDir};

use super::tree::{Tree, place};
use crate::outside::built::INSTALLED;
use crate::outside::disk::{self, copy, link};

/// The most bytes in a file whose paths are rewritten.
const TEXT_BYTES: u64 = 1 << 20;

/// Whether a file is a script, or tells Python where an editable install has its sources.
fn may_hold_paths(found: &DirEntry) -> bool {
    let name = found.file_name().to_string_lossy();
    let is_install = [".pth", ".egg-link"].iter().any(|kind| name.ends_with(kind))
        || name.starts_with("__editable__")
        || name.starts_with("_editable_");
    (found.depth() <= 1 || is_install) && found.metadata().is_ok_and(|it| it.len() <= TEXT_BYTES)
}

/// The real folders of an environment that [`stand_in`] deals with.
fn installed(environment: &Path) -> impl Iterator<Item = PathBuf> {
    disk::entries(environment).filter(|path| INSTALLED.iter().any(|name| path.ends_with(name)))
}

/// Gives an environment a folder in the copy. It may be the project's own, after `python -m venv .`.
pub fn reserve(environment: &Path, tree: &mut Tree) {
    installed(environment).for_each(|folder| _ = tree.reserve(&folder));
    ["pyvenv.cfg", ".lock"]
        .map(|name| environment.join(name))
        .iter()
        .for_each(|it| tree.add_file(it));
}

/// Fills the places that were reserved below a root, where `projects` are too.
pub fn stand_in(environment: &Path, projects: &[PathBuf], root: &Path) -> io::Result<()> {
    let moved = projects.iter().map(PathBuf::as_path).chain([environment]);
    let moved: Vec<_> = moved.map(|it| regex_lite::escape(&it.to_string_lossy())).collect();
    let paths = Regex::new(&format!(r#"(?m)(^|[ '"!])({})([/\\'"\r]|$)"#, moved.join("|")))
        .map_err(io::Error::other)?;
    let in_copy = |found: &Captures| {
        format!("{}{}{}", &found[1], place(root, found[2].as_ref()).display(), &found[3])
    };
    let add = |found: DirEntry| {
        let (real, place) = (found.path(), place(root, found.path()));
        // The solver's own folder may be among them, and have links to real files.
        if place.symlink_metadata().is_ok() {
            Ok(())
        } else if found.file_type().is_dir() {
            fs::create_dir_all(place)
        } else if found.file_type().is_symlink() {
            let target = real.read_link()?;
            let target = if target.starts_with(environment) {
                super::tree::place(root, &target)
            } else if target.is_relative() && !target.starts_with("..") {
                target
            } else {
                real.into()
            };
            link(target, &place)
        } else if found.file_type().is_file() && may_hold_paths(&found) {
            copy(real, &place)?;
            match fs::read_to_string(real).ok() {
                Some(text) => fs::write(place, &*paths.replace_all(&text, in_copy)),
                None => Ok(()),
            }
        } else {
            link(real, &place).or_else(|_| fs::hard_link(real, place))
        }
    };
    for folder in installed(environment) {
        let found = WalkDir::new(folder).follow_root_links(false).into_iter();
        found.flatten().for_each(|found| drop(add(found)));
    }
    Ok(())
}
