//! A temporary copy of a solver's folder, in which the file that it reads can be ours.
//!
//! Nothing is ever written to the real folder, so no way of killing this program can harm it. The
//! copy has the real one's whole path, below a scratch folder, so `../inputs/15.txt` and a folder
//! named after the day both work. Sources are copied and not linked, because Python and Node follow
//! a link back to the real folder when they look beside a source.

use std::collections::{HashMap, HashSet, VecDeque};
use std::fs::{self, File};
use std::io;
use std::path::{Component, Path, PathBuf};

use super::entry::SolverEntry;

/// The most bytes to copy, and the most files and folders. What is left over is linked.
const COPIED: (u64, usize) = (64 << 20, 4000);

/// The most entries to take from one folder.
const LISTED: usize = 4000;

/// Outside a repository, how many folders above a solver it still finds things in.
const LEVELS: usize = 2;

pub struct Mirror {
    /// The copy of the working folder.
    pub folder: PathBuf,
    /// Where each input is written.
    pub inputs: Vec<PathBuf>,
    /// The copies of the files that the commands name, by the words that name them.
    pub copies: HashMap<String, PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
enum Fill {
    Copy,
    Link,
}

/// A path without `.` and `..`.
fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for component in path.components() {
        match component {
            Component::ParentDir => _ = tidy.pop(),
            Component::CurDir => {}
            other => tidy.push(other),
        }
    }
    tidy
}

/// Installed packages, which are large and do not look beside themselves for an input.
fn is_dependencies(folder: &Path) -> bool {
    folder.ends_with("node_modules") || folder.join("pyvenv.cfg").exists()
}

/// Build output such as Cargo's `target`. A build that reached the real one through a link could
/// bake our input into the user's own program.
fn is_build_cache(folder: &Path) -> bool {
    folder.join("CACHEDIR.TAG").exists()
}

/// The file or folder of the solver's own that a word of its command names.
fn named(word: &str, is_program: bool, folder: &Path) -> Option<PathBuf> {
    let path = tidy(&folder.join(word));
    let is_installed = || {
        let on_path = |parent| {
            std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default())
                .any(|it| it == parent)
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

impl Mirror {
    pub fn new(root: PathBuf, entry: &SolverEntry) -> io::Result<Self> {
        let SolverEntry { folder, input_files, commands, .. } = entry;
        let mut builder = Builder { root, left: COPIED, done: HashSet::new(), inputs: Vec::new() };
        let words = commands.all().flat_map(|words| words.iter().enumerate());
        let sources: Vec<_> = words
            .filter_map(|(place, word)| Some((word, named(word, place == 0, folder)?)))
            .collect();

        // The solver may look for its input from its working folder, or from any of its sources.
        let mut homes = vec![folder.as_path()];
        for (_, path) in &sources {
            let home = path.parent().filter(|_| path.is_file()).unwrap_or(path);
            if !homes.contains(&home) {
                homes.push(home);
            }
        }
        // These folders are made before any link is, so no input can be written through a link.
        for home in &homes {
            fs::create_dir_all(builder.place(home))?;
            for file in input_files {
                let input = builder.place(&tidy(&home.join(file)));
                fs::create_dir_all(input.parent().unwrap_or(&input))?;
                builder.inputs.push(input);
            }
        }
        for (_, path) in sources.iter().filter(|(_, path)| path.is_file()) {
            if builder.is_free(&builder.place(path)) {
                copy(path, &builder.place(path))?;
            }
        }

        for home in &homes {
            let is_built = home.ancestors().any(|it| !folder.starts_with(it) && is_build_cache(it));
            builder.fill(home, if is_built { Fill::Link } else { Fill::Copy });
        }
        for home in &homes {
            let repository = home.ancestors().position(|above| above.join(".git").exists());
            let fill = if repository.is_some() { Fill::Copy } else { Fill::Link };
            let above = home.ancestors().skip(1).take(repository.unwrap_or(LEVELS));
            above
                .filter(|above| !is_build_cache(above))
                .for_each(|above| builder.fill(above, fill));
        }
        let copies =
            sources.iter().map(|(word, path)| ((*word).clone(), builder.place(path))).collect();
        Ok(Self { folder: builder.place(folder), copies, inputs: builder.inputs })
    }
}

struct Builder {
    root: PathBuf,
    /// What is left of [`COPIED`].
    left: (u64, usize),
    /// The real folders that have been filled in.
    done: HashSet<PathBuf>,
    inputs: Vec<PathBuf>,
}

impl Builder {
    /// Where the copy of an absolute path goes.
    fn place(&self, real: &Path) -> PathBuf {
        let names = real.components().filter(|it| matches!(it, Component::Normal(_)));
        self.root.join(names.collect::<PathBuf>())
    }

    fn is_free(&self, place: &Path) -> bool {
        place.symlink_metadata().is_err() && !self.inputs.iter().any(|input| input == place)
    }

    /// Fills in the copy of a folder, nearest things first. What cannot be read is left out.
    fn fill(&mut self, folder: &Path, fill: Fill) {
        let mut waiting = VecDeque::from([folder.to_path_buf()]);
        while let Some(folder) = waiting.pop_front() {
            if !self.done.insert(folder.clone()) {
                continue;
            }
            for found in fs::read_dir(&folder).into_iter().flatten().flatten().take(LISTED) {
                let (real, Ok(about)) = (found.path(), found.metadata()) else { continue };
                let place = self.place(&real);
                let is_package_store = about.is_dir() && is_dependencies(&real);
                let is_ours = self.root.parent() == Some(&real);
                if is_ours || real.ends_with(".git") || (!is_package_store && is_build_cache(&real))
                {
                    continue;
                }
                if !self.is_free(&place) {
                    if place.symlink_metadata().is_ok_and(|made| made.is_dir()) {
                        waiting.push_back(real);
                    }
                    continue;
                }
                let (bytes, entries) = &mut self.left;
                let copies = fill == Fill::Copy && *entries > 0 && !is_package_store;
                *entries -= usize::from(copies);
                // One large file must not use up what the sources need.
                let _ = if copies && about.is_file() && about.len() <= *bytes / 4 {
                    *bytes -= about.len();
                    copy(&real, &place)
                } else if copies && about.is_dir() {
                    fs::create_dir(&place).map(|()| waiting.push_back(real))
                } else {
                    link(&real, &place)
                };
            }
        }
    }
}

/// Copies a file with its time, which build tools go by.
fn copy(real: &Path, place: &Path) -> io::Result<()> {
    fs::copy(real, place)?;
    let file = File::options().write(true).open(place).or_else(|_| File::open(place))?;
    let _ = file.set_modified(real.metadata()?.modified()?);
    Ok(())
}

#[cfg(unix)]
use std::os::unix::fs::symlink as link;

/// Windows lets few users make links, and what cannot be linked is left out.
#[cfg(windows)]
fn link(real: &Path, place: &Path) -> io::Result<()> {
    use std::os::windows::fs::{symlink_dir, symlink_file};
    if real.is_dir() { symlink_dir(real, place) } else { symlink_file(real, place) }
}
