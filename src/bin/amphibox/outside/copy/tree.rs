//! Choosing which real files are copied, within an allowance. The rest are linked, and so can be
//! read but not changed.

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::env;
use std::fs::FileType;
use std::path::{Component, Path, PathBuf};

use super::contents::Item;
use crate::outside::built::{is_build_cache, is_environment};
use crate::outside::disk::{self, resolved};
use crate::outside::listing::{Entries, Listing};

/// A file of more bytes waits until the smaller ones have been taken.
const LARGE: u64 = 1 << 20;

/// The most entries to link in a folder that is only on the way to the project.
const PASSED: usize = 4000;

/// How much may be copied.
#[derive(Clone, Copy, Default)]
pub struct Allowance {
    pub bytes: u64,
    /// Files and folders. A folder that has more than are left is linked as a whole.
    pub entries: usize,
    /// The most entries of one folder that must be in the copy. Any others are left out.
    pub listed: usize,
}

/// The part of an allowance that was too small, the gravest last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shortage {
    Bytes,
    Entries,
    Listed,
}

#[derive(Default)]
pub struct Tree {
    /// Where the copy will be.
    root: PathBuf,
    /// What it will hold, by real path.
    items: Vec<(PathBuf, Item)>,
    /// The real files that are copied.
    pub files: Vec<PathBuf>,
    /// The home folder and those for temporary files.
    shared: Vec<PathBuf>,
    /// The real paths that have been dealt with.
    taken: HashSet<PathBuf>,
    /// The real folders that have a folder in the copy.
    folders: BTreeSet<PathBuf>,
    /// The real folders whose entries have been looked at.
    listed: HashSet<PathBuf>,
}

/// The state of one [`Tree::fill`].
#[derive(Default)]
pub struct Filling {
    left: Allowance,
    folders: VecDeque<PathBuf>,
    /// The crowds of large folders, and the large files.
    later: VecDeque<(PathBuf, FileType)>,
    /// The real Python environments that were met, and linked.
    pub environments: Vec<PathBuf>,
    /// The gravest one, and the first path that met it.
    pub shortage: Option<(Shortage, PathBuf)>,
}

impl Filling {
    fn lack(&mut self, shortage: Shortage, real: &Path) {
        if self.shortage.as_ref().is_none_or(|(known, _)| *known < shortage) {
            self.shortage = Some((shortage, real.into()));
        }
    }
}

/// Where the copy of an absolute path goes.
pub fn place(root: &Path, real: &Path) -> PathBuf {
    let names = real.components().filter(|it| matches!(it, Component::Normal(_)));
    root.join(names.collect::<PathBuf>())
}

impl Tree {
    pub fn new(root: PathBuf) -> Self {
        let shared = env::home_dir().into_iter().chain([env::temp_dir(), "/tmp".into()]);
        let shared = shared.filter_map(|folder| resolved(&folder).ok()).collect();
        // The scratch folder may be in one that is copied.
        let scratch = root.ancestors().find(|it| it.exists());
        let taken = scratch.into_iter().map(PathBuf::from).collect();
        Self { root, shared, taken, ..Self::default() }
    }

    pub fn place(&self, real: &Path) -> PathBuf {
        place(&self.root, real)
    }

    /// Whether a folder holds all sorts of things, as the home folder and those above it do.
    pub fn is_shared(&self, folder: &Path) -> bool {
        folder.parent().is_none() || self.shared.iter().any(|it| it.starts_with(folder))
    }

    /// Gives a folder and those above it a folder in the copy. What they do not get is linked.
    pub fn add_folder(&mut self, real: &Path) {
        self.folders.extend(real.ancestors().map(PathBuf::from));
    }

    pub fn has_folder(&self, real: &Path) -> bool {
        self.folders.contains(real)
    }

    /// Keeps a real path's place free for the caller, and gives it.
    pub fn reserve(&mut self, real: &Path) -> PathBuf {
        self.add_folder(real.parent().unwrap_or(real));
        self.taken.insert(real.into());
        self.items.push((real.into(), Item::Free));
        self.place(real)
    }

    /// Copies a file however large it is. A link is left to be found in its folder.
    pub fn add_file(&mut self, real: &Path) {
        if !real.is_symlink() && self.taken.insert(real.into()) {
            self.copy(real.into());
        }
    }

    fn copy(&mut self, real: PathBuf) {
        self.files.push(real.clone());
        self.items.push((real.clone(), Item::Copy(real, None)));
    }

    /// A real link is copied, and so leads to the copy of its target.
    fn link(&mut self, real: PathBuf, kind: FileType) {
        let target = match kind.is_symlink().then(|| real.read_link().ok()).flatten() {
            Some(target) if target.is_absolute() => self.place(&target),
            Some(target) => target,
            None => real.clone(),
        };
        self.items.push((real, Item::Link(target)));
    }

    /// Copies what is in some folders: the upper things first, and crowds and large files last.
    pub fn fill(&mut self, folders: &[&Path], allowance: Allowance) -> Filling {
        let folders = folders.iter().map(PathBuf::from).collect();
        let mut filling = Filling { left: allowance, folders, ..Filling::default() };
        loop {
            if let Some(folder) = filling.folders.pop_front() {
                for (real, kind) in self.enter(&folder, &mut filling) {
                    if kind.is_file() && real.metadata().is_ok_and(|it| it.len() > LARGE) {
                        filling.later.push_back((real, kind));
                    } else {
                        self.take(real, kind, &mut filling);
                    }
                }
            } else if let Some((real, kind)) = filling.later.pop_front() {
                self.take(real, kind, &mut filling);
            } else {
                return filling;
            }
        }
    }

    /// Gives the entries of a folder that are to be taken now.
    fn enter(&mut self, folder: &Path, filling: &mut Filling) -> Entries {
        if !self.listed.insert(folder.into()) {
            return Entries::new();
        }
        let is_needed = self.has_folder(folder);
        let most = if is_needed { filling.left.listed } else { filling.left.entries };
        let Listing { first, crowd, is_cut } = Listing::of(folder, most);
        if is_cut && !is_needed {
            filling.lack(Shortage::Entries, folder);
            self.items.push((folder.into(), Item::Link(folder.into())));
            return Entries::new();
        } else if is_cut {
            filling.lack(Shortage::Listed, folder);
        } else if !is_needed {
            filling.left.entries -= first.len() + crowd.len();
        }
        self.add_folder(folder);
        filling.later.extend(crowd);
        first
    }

    /// Deals with one entry of a folder that the copy has.
    fn take(&mut self, real: PathBuf, kind: FileType, filling: &mut Filling) {
        let is_folder = kind.is_dir() || self.has_folder(&real);
        if !self.taken.insert(real.clone()) {
        } else if real.ends_with(".git") {
            self.add_empty_repository(&real);
        } else if !kind.is_file() && is_environment(&real) {
            filling.environments.push(real.clone());
            self.link(real, kind);
        } else if real.ends_with("node_modules") && real.is_dir() {
            // With a link for each package, an installer can replace them.
            let is_scope = |it: &PathBuf| disk::name_starts_with(it, "@");
            self.add_folder(&real);
            disk::entries(&real).filter(is_scope).for_each(|scope| self.add_folder(&scope));
            self.taken.insert(real.join(".cache"));
        } else if !kind.is_file() && is_build_cache(&real) {
        } else if is_folder && !self.is_shared(&real) {
            filling.folders.push_back(real);
        } else if let Some(about) = kind.is_file().then(|| real.metadata().ok()).flatten() {
            if about.len() <= filling.left.bytes {
                filling.left.bytes -= about.len();
                self.copy(real);
            } else {
                filling.lack(Shortage::Bytes, &real);
                self.link(real, kind);
            }
        } else {
            self.link(real, kind);
        }
    }

    /// The least that Git takes for a repository, so that it finds the root of the copy. The real
    /// one may name the real folder as its root, as a submodule's does.
    fn add_empty_repository(&mut self, real: &Path) {
        self.items.extend(["objects", "refs"].map(|name| (real.join(name), Item::folder())));
        self.items.push((real.join("HEAD"), Item::Text("ref: refs/heads/main\n")));
    }

    /// The Python environments that the copy has a part of.
    pub fn entered_environments(&self) -> impl Iterator<Item = PathBuf> {
        self.folders.iter().filter(|folder| is_environment(folder)).cloned()
    }

    /// The whole copy, with links to all that its folders still lack. A folder takes the place of
    /// a link to it.
    pub fn finish(mut self) -> Item {
        for folder in
            Vec::from_iter(self.folders.iter().filter(|it| !self.listed.contains(*it)).cloned())
        {
            let Listing { first, crowd, .. } = Listing::of(&folder, PASSED);
            for (real, kind) in first.into_iter().chain(crowd) {
                if self.taken.contains(&real) {
                } else if real.ends_with(".git") {
                    self.add_empty_repository(&real);
                } else {
                    self.link(real, kind);
                }
            }
        }
        let folders = self.folders.into_iter().map(|folder| (folder, Item::folder()));
        let mut copy = Item::folder();
        for (real, item) in folders.chain(self.items) {
            copy.put(&place("".as_ref(), &real), item);
        }
        copy
    }
}
