//! What a solver's folders should hold, and making them hold that again after a run.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, Metadata, Permissions};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::watch::Watch;
use crate::outside::built::{is_build_folder, is_build_product};
use crate::outside::disk;

/// Enough of a file's state to tell that it was changed.
#[derive(PartialEq)]
pub struct Stamp(u64, Option<SystemTime>, Permissions);

impl Stamp {
    fn of(about: &Metadata) -> Self {
        Self(about.len(), about.modified().ok(), about.permissions())
    }
}

pub enum Item {
    Folder(BTreeMap<OsString, Item>),
    /// A copy of a real file. It has its stamp once it is made.
    Copy(PathBuf, Option<Stamp>),
    Text(&'static str),
    Link(PathBuf),
    /// A place that somebody else looks after.
    Free,
}

impl Item {
    pub fn folder() -> Self {
        Self::Folder(BTreeMap::new())
    }

    /// Puts an item at a path below this one, unless the place is taken. All above it become
    /// folders, so nothing is ever below a link.
    pub fn put(&mut self, below: &Path, item: Self) {
        let mut names = below.iter();
        let Some(name) = names.next() else { return };
        if !matches!(self, Self::Folder(_)) {
            *self = Self::folder();
        }
        let Self::Folder(items) = self else { return };
        match names.as_path() {
            rest if rest.as_os_str().is_empty() => _ = items.entry(name.into()).or_insert(item),
            rest => items.entry(name.into()).or_insert_with(Self::folder).put(rest, item),
        }
    }

    /// Writes it at a free place. A file that cannot be read or linked is left out.
    pub fn make(&self, place: &Path) -> io::Result<()> {
        match self {
            Self::Folder(items) => {
                fs::create_dir(place)?;
                return items.iter().try_for_each(|(name, item)| item.make(&place.join(name)));
            }
            Self::Copy(real, _) => match disk::copy(real, place) {
                Err(error) if real.is_file() && fs::File::open(real).is_ok() => return Err(error),
                _ => {}
            },
            Self::Text(text) => fs::write(place, text)?,
            Self::Link(target) => _ = disk::link(target, place),
            Self::Free => {}
        }
        Ok(())
    }

    /// Takes what is at its place as its right state.
    fn settle(&mut self, place: &Path, watch: &mut Watch) {
        match self {
            Self::Folder(_) if is_build_folder(place) => {}
            Self::Folder(items) => {
                watch.add(place);
                items.iter_mut().for_each(|(name, item)| item.settle(&place.join(name), watch));
            }
            Self::Copy(_, stamp) => *stamp = place.symlink_metadata().ok().map(|it| Stamp::of(&it)),
            _ => {}
        }
    }

    fn is_intact(&self, place: &Path, about: &Metadata) -> bool {
        match self {
            Self::Folder(_) => about.is_dir(),
            Self::Copy(_, stamp) => about.is_file() && *stamp == Some(Stamp::of(about)),
            Self::Text(text) => {
                about.is_file()
                    && about.len() == text.len() as u64
                    && fs::read(place).is_ok_and(|held| held == text.as_bytes())
            }
            Self::Link(target) => place.read_link().is_ok_and(|found| found == *target),
            Self::Free => true,
        }
    }
}

/// A folder that has been made from an [`Item`].
pub struct Contents {
    root: PathBuf,
    items: Item,
    repairs: Repairs,
}

struct Repairs {
    watch: Watch,
    /// New folders that were spared for a build's sake. They are not watched.
    spared: Vec<PathBuf>,
}

impl Contents {
    pub fn new(root: PathBuf, mut items: Item) -> Self {
        let mut watch = Watch::new();
        items.settle(&root, &mut watch);
        Self { root, items, repairs: Repairs { watch, spared: Vec::new() } }
    }

    /// Undoes all that has been changed, but for what was built. No solver may be running.
    pub fn restore(&mut self) -> io::Result<()> {
        let Self { root, items, repairs } = self;
        let mut changed = repairs.watch.changed().unwrap_or_else(|| vec![root.clone()]);
        changed.append(&mut repairs.spared);
        // A folder is restored with all that is below it, and before any of that.
        changed.sort();
        changed.dedup_by(|next, kept| next.starts_with(kept));
        for path in &changed {
            let below = path.strip_prefix(&root).unwrap_or("".as_ref());
            repairs.restore_below(Some(items), root, below)?;
        }
        // What was changed just now is right.
        repairs.watch.changed();
        Ok(())
    }
}

impl Repairs {
    /// Goes down a path as far as the items do, and restores what is there.
    fn restore_below(
        &mut self,
        item: Option<&mut Item>,
        place: &Path,
        below: &Path,
    ) -> io::Result<()> {
        let mut names = below.iter();
        match (item, names.next()) {
            (Some(Item::Folder(items)), Some(name)) if !is_build_folder(place) => {
                self.restore_below(items.get_mut(name), &place.join(name), names.as_path())
            }
            (item, _) => self.restore(item, place),
        }
    }

    fn restore(&mut self, item: Option<&mut Item>, place: &Path) -> io::Result<()> {
        let about = place.symlink_metadata().ok();
        if about.as_ref().is_some_and(|about| is_built(place, about)) {
            return Ok(());
        }
        let Some(item) = item else {
            if !remove_all_but_builds(place)? {
                self.spared.push(place.into());
            }
            return Ok(());
        };
        match (about.is_some_and(|about| item.is_intact(place, &about)), &mut *item) {
            (true, Item::Folder(items)) => {
                disk::unlock(place);
                // It may be a new folder of the same name.
                self.watch.add(place);
                let is_new =
                    |path: &PathBuf| !items.contains_key(path.file_name().unwrap_or_default());
                disk::entries(place).filter(is_new).try_for_each(|new| self.restore(None, &new))?;
                items
                    .iter_mut()
                    .try_for_each(|(name, it)| self.restore(Some(it), &place.join(name)))
            }
            (true, _) | (_, Item::Free) => Ok(()),
            (false, _) => {
                disk::remove(place)?;
                item.make(place)?;
                item.settle(place, &mut self.watch);
                Ok(())
            }
        }
    }
}

fn is_built(place: &Path, about: &Metadata) -> bool {
    if about.is_file() { is_build_product(place) } else { is_build_folder(place) }
}

/// Says whether nothing is left.
fn remove_all_but_builds(place: &Path) -> io::Result<bool> {
    let Ok(about) = place.symlink_metadata() else { return Ok(true) };
    let mut is_free = !is_built(place, &about);
    if is_free && about.is_dir() {
        disk::unlock(place);
        for inner in disk::entries(place) {
            is_free &= remove_all_but_builds(&inner)?;
        }
    }
    if is_free {
        disk::remove(place)?;
    }
    Ok(is_free)
}

#[cfg(all(test, unix))]
mod tests {
    use std::process::Command;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Every path with what is there.
    fn state(root: &Path) -> Vec<(PathBuf, Option<PathBuf>, Option<Vec<u8>>)> {
        let found = walkdir::WalkDir::new(root).sort_by_file_name().into_iter();
        let paths = found.map(|found| found.unwrap().into_path());
        paths.map(|it| (it.clone(), it.read_link().ok(), fs::read(it).ok())).collect()
    }

    fn change() -> impl Strategy<Value = String> {
        let path =
            || prop::sample::select(&["a", "d", "d/a", "d/e", "d/e/a", "n", "n/a", "l", "t"][..]);
        let changes =
            ["echo 1 >$a", "rm -rf $a", "mkdir -p $a", "mv $a $b", "rm -rf $a; ln -s $PWD/$b $a"];
        (path(), path(), prop::sample::select(changes.to_vec()))
            .prop_map(|(a, b, change)| format!("a={a} b={b}; {change}"))
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn any_changes_are_undone_with_a_watch_or_without(
            runs in prop::collection::vec(prop::collection::vec(change(), 1..8), 1..4),
            is_watched: bool,
        ) {
            let folder = tempfile::tempdir().unwrap();
            let [real, root] = ["real", "copy"].map(|name| folder.path().join(name));
            fs::write(&real, "2\n").unwrap();
            disk::set_time(&real, SystemTime::UNIX_EPOCH).unwrap();
            let mut items = Item::folder();
            for file in ["a", "d/a", "d/e/a"] {
                items.put(file.as_ref(), Item::Copy(real.clone(), None));
            }
            items.put("l".as_ref(), Item::Link("d".into()));
            items.put("t".as_ref(), Item::Text("3\n"));
            items.make(&root).unwrap();
            let (before, mut contents) = (state(&root), Contents::new(root.clone(), items));
            if !is_watched {
                contents.repairs.watch = Watch::default();
            }
            for run in runs {
                Command::new("sh").args(["-c", &run.join("\n")]).current_dir(&root).output().unwrap();
                contents.restore().unwrap();
                prop_assert_eq!(&state(&root), &before);
            }
        }
    }
}
