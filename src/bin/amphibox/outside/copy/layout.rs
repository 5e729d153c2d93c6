//! Working out what the copy of a solver's project holds.

use std::collections::{BTreeSet, HashMap};
use std::env;
use std::path::{Path, PathBuf};

use amphibox::text;
use path_clean::PathClean;

use super::cargo::Crates;
use super::contents::Item;
use super::tree::{Allowance, Shortage, Tree};
use super::{by_path, variables, virtual_env};
use crate::output::names;
use crate::outside::built::{is_build_cache, is_dependencies, is_environment};
use crate::outside::disk::resolved;
use crate::outside::entry::SolverEntry;
use crate::outside::runner::Variables;

/// How much is copied of a solver's folders and repository.
const NEAR: Allowance = Allowance { bytes: 128 << 20, entries: 25_000, listed: 50_000 };

/// The same for the folders above those, which it may import from.
const FAR: Allowance = Allowance { bytes: 16 << 20, entries: 1000, listed: 4000 };

pub struct Layout {
    pub items: Item,
    /// Where each input is written: the input files in order, from each place in turn.
    pub inputs: Vec<PathBuf>,
    /// The copies of the files that the commands name, by the paths as they are written there.
    pub copies: HashMap<String, PathBuf>,
    /// The outermost real folders of the project.
    pub projects: Vec<PathBuf>,
    /// The real Python environments that need a stand-in.
    pub environments: Vec<PathBuf>,
    pub crates: Option<Crates>,
    /// They tell the tools that go by the project's path what they would use in the real one.
    pub variables: Variables,
    /// The limit that was reached, in words.
    pub limit: Option<String>,
}

/// A word of a command as an option's name with its `=`, which may be empty, and the rest.
pub fn option_and_path(word: &str) -> (&str, &str) {
    word.split_at(word.find('=').filter(|_| word.starts_with('-')).map_or(0, |at| at + 1))
}

/// The file or folder of the solver's own that a word of its command names.
fn named(word: &str, is_program: bool, folder: &Path) -> Option<PathBuf> {
    let path = folder.join(word).clean();
    let is_installed = || {
        let on_path = |parent| {
            env::split_paths(&env::var_os("PATH").unwrap_or_default()).any(|it| it == parent)
        };
        path.parent().is_some_and(|parent| parent.ends_with("bin") || on_path(parent))
    };
    let is_own = match (path.starts_with(folder), is_program) {
        _ if word.is_empty() || (is_program && !word.contains(std::path::is_separator)) => false,
        (true, _) => path.is_file() || path.is_dir(),
        (false, true) => path.is_file() && !is_installed(),
        (false, false) => path.is_file() && !path.starts_with("/dev"),
    };
    let below = path.ancestors().take_while(|above| !folder.starts_with(above));
    (is_own && !{ below }.any(is_dependencies)).then_some(path)
}

/// The outermost repository that a folder is in, or else the folder itself.
fn repository<'a>(home: &'a Path, tree: &Tree) -> &'a Path {
    let own = home.ancestors().filter(|above| !tree.is_shared(above));
    own.filter(|above| above.join(".git").exists()).last().unwrap_or(home)
}

/// The Python environment that a word of a command leads into, and the word's path in it.
fn in_environment(word: &str, folder: &Path) -> Option<(PathBuf, PathBuf)> {
    let path = folder.join(word).clean();
    let environment = path.ancestors().find(|it| is_environment(it) && !folder.starts_with(it))?;
    let (real, below) = (resolved(environment).ok()?, path.strip_prefix(environment).ok()?);
    word.contains(std::path::is_separator).then(|| (real.clone(), real.join(below)))
}

fn in_words((shortage, real): (Shortage, PathBuf)) -> String {
    let path = text::quote_up_to(&names::path(&real), 240);
    let [entries, listed] = [NEAR.entries, NEAR.listed].map(|it| text::count(it as u64));
    let limit = match shortage {
        Shortage::Bytes => format!("{} MiB", NEAR.bytes >> 20),
        Shortage::Entries => format!("{entries} files"),
        Shortage::Listed => {
            return format!(
                "Its copy has only {listed} of the files in {path}, which is the limit."
            );
        }
    };
    format!(
        "Its copy reached the limit of {limit} at {path}. It can read the rest, but not change it."
    )
}

/// Copies what is around some homes, nearest first. Gives the Python environments that are theirs,
/// and the limit that was reached.
fn fill(
    tree: &mut Tree,
    homes: &[&Path],
    input_folders: &[PathBuf],
) -> (Vec<PathBuf>, Option<String>) {
    let is_above = |folder: &Path| homes.iter().any(|home| home.starts_with(folder));
    // A home such as the user's own is no project, so little of it is copied.
    let (mut far, mut near): (Vec<_>, Vec<_>) = homes.iter().partition(|home| tree.is_shared(home));
    for home in homes {
        let top = repository(home, tree);
        for above in home.ancestors().filter(|it| !tree.is_shared(it) && !is_build_cache(it)) {
            if above.starts_with(top) { &mut near } else { &mut far }.push(above);
        }
    }
    let beside = input_folders.iter().filter(|it| !is_above(it) && !tree.is_shared(it));
    near.extend(beside.map(PathBuf::as_path));
    let near = tree.fill(&near, NEAR);
    let above = tree.fill(&far, FAR).environments.into_iter();
    let above = above.filter(|it| it.parent().is_some_and(is_above));
    (near.environments.into_iter().chain(above).collect(), near.shortage.map(in_words))
}

/// The crates that are above some homes or in their repositories, if there are any.
fn crates(tree: &mut Tree, homes: &[&Path]) -> Option<Crates> {
    let is_above = |folder: &Path| homes.iter().any(|home| home.starts_with(folder));
    let tops: Vec<_> = homes.iter().map(|home| repository(home, tree)).collect();
    let manifests = tree.files.iter().filter(|file| file.ends_with("Cargo.toml"));
    let crates = manifests.filter_map(|file| file.parent());
    let crates: Vec<_> =
        crates.filter(|it| is_above(it) || tops.iter().any(|top| it.starts_with(top))).collect();
    let outermost = crates.iter().filter(|it| is_above(it)).min();
    let project = outermost.or(tops.first()).filter(|_| !crates.is_empty())?.into();
    let sources = tree.files.iter().filter(|file| file.extension().is_some_and(|it| it == "rs"));
    let sources = sources.map(|file| tree.place(file)).collect();
    let targets = crates.iter().map(|folder| folder.join("target"));
    let targets: Vec<_> = targets.filter(|target| !tree.has_folder(target)).collect();
    let targets = targets.into_iter().map(|real| (real.clone(), tree.reserve(&real))).collect();
    Some(Crates { project, targets, sources })
}

impl Layout {
    /// For a copy at a root in a scratch folder. Nothing is written yet.
    pub fn new(root: &Path, entry: &SolverEntry, input_files: &[PathBuf]) -> Self {
        let (folder, mut tree) = (&entry.folder, Tree::new(root.into()));
        let words = entry.commands.all().flat_map(|words| words.iter().enumerate());
        let words: Vec<_> = words.map(|(place, word)| (place, option_and_path(word).1)).collect();
        let source = |&(place, word)| Some((word, named(word, place == 0, folder)?));
        let mut sources: Vec<_> = words.iter().filter_map(source).collect();

        // The solver may look for its input from its working folder, or from any of its sources.
        let mut homes = vec![folder.clone()];
        for (_, path) in &sources {
            let home = path.parent().filter(|_| path.is_file()).unwrap_or(path);
            if !homes.iter().any(|it| it == home) {
                homes.push(home.into());
            }
        }
        let (mut inputs, mut input_folders) = (Vec::new(), Vec::new());
        for home in &homes {
            tree.add_folder(home);
            for input in input_files.iter().map(|file| home.join(file).clean()) {
                inputs.push(tree.reserve(&input));
                input_folders.extend(input.parent().map(PathBuf::from));
            }
        }
        sources.iter().filter(|(_, it)| it.is_file()).for_each(|(_, it)| tree.add_file(it));

        let kept_elsewhere = by_path::python_environment(entry);
        let mut environments = BTreeSet::from_iter(tree.entered_environments());
        environments.extend(variables::environments().chain(kept_elsewhere.clone()));
        for &(_, word) in &words {
            if let Some((environment, path)) = in_environment(word, folder) {
                environments.insert(environment);
                sources.push((word, path));
            }
        }
        // The project's own folder may be one, whose packages are not to be copied.
        environments.iter().for_each(|it| virtual_env::reserve(it, &mut tree));

        // What is beside a finished program is linked, and the project that it is from is no matter.
        let is_built =
            |home: &Path| home.ancestors().any(|it| !folder.starts_with(it) && is_build_cache(it));
        let homes: Vec<_> = homes.iter().map(PathBuf::as_path).filter(|it| !is_built(it)).collect();
        input_folders.retain(|it| !is_built(it));
        let (met, limit) = fill(&mut tree, &homes, &input_folders);
        for environment in met.iter().filter_map(|it| resolved(it).ok()) {
            virtual_env::reserve(&environment, &mut tree);
            environments.insert(environment);
        }

        let outermost = |home: &&Path| {
            home.ancestors().filter(|it| !tree.is_shared(it)).last().map(PathBuf::from)
        };
        let by_path = [
            ("VIRTUAL_ENV", kept_elsewhere.map(|real| tree.place(&real).into())),
            ("RUSTUP_TOOLCHAIN", by_path::rust_toolchain(entry, &tree.files).map(Into::into)),
        ];
        Self {
            inputs,
            copies: sources.iter().map(|(word, it)| ((*word).into(), tree.place(it))).collect(),
            projects: homes.iter().filter_map(outermost).collect(),
            environments: environments.into_iter().collect(),
            crates: crates(&mut tree, &homes),
            variables: by_path.into_iter().filter(|(_, value)| value.is_some()).collect(),
            limit,
            items: tree.finish(),
        }
    }
}
