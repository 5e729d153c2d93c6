//! A target folder for Cargo that is ours, and is kept so that dependencies are built only once.
//!
//! Cargo takes a crate as built if none of its files is newer than the build, wherever the crate
//! now is. So every source of a new copy is made newer than all kept builds, and an input is dated
//! in the future, which makes it newer than any build.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, SystemTime};

use super::cargo_cache;
use crate::outside::disk::{self, link, set_time};

/// The longest step in which a file system counts time.
const TICK: Duration = Duration::from_secs(2);

/// How far ahead an input is dated. No run takes so long.
const AHEAD: Duration = Duration::from_secs(24 * 60 * 60);

/// Cargo puts this file in the folder of each profile, such as `release`.
const PROFILE_MARK: &str = ".cargo-lock";

/// The Rust code in a copy.
pub struct Crates {
    /// The real folder that names the kept build.
    pub project: PathBuf,
    /// Each crate's real `target`, and its place in the copy.
    pub targets: Vec<(PathBuf, PathBuf)>,
    /// The sources of the copy.
    pub sources: Vec<PathBuf>,
}

pub struct KeptBuild {
    /// One for each of a solver's commands, since Cargo confuses two crates of the same name.
    pub targets: Vec<PathBuf>,
    /// No other solver uses them while this is open.
    _lock: File,
    /// The links named `target` in the copy, for scripts that run what they have built.
    links: Vec<PathBuf>,
    /// The date of the latest input.
    date: SystemTime,
}

/// The folders of the profiles, which for another platform are one level further down.
fn profiles(target: &Path) -> Vec<PathBuf> {
    let folders =
        |folder: &Path| disk::entries(folder).filter(|it| !it.is_symlink() && it.is_dir());
    let is_profile = |folder: &PathBuf| folder.join(PROFILE_MARK).exists();
    let (mut profiles, others): (Vec<_>, Vec<_>) = folders(target).partition(is_profile);
    profiles.extend(others.iter().flat_map(|platform| folders(platform)).filter(is_profile));
    profiles
}

/// The finished programs of a profile, and the files beside them.
fn programs(profile: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let examples = Some(profile.join("examples")).filter(|it| !it.is_symlink());
    let all = disk::entries(profile).chain(examples.into_iter().flat_map(|it| disk::entries(&it)));
    all.filter(|it| !it.is_dir() && !disk::name_starts_with(it, "."))
}

/// A script may run a program without building it. It then gets the user's own, and none of ours.
fn offer_real_programs(real: &Path, target: &Path) -> io::Result<()> {
    for profile in profiles(real) {
        let place = |path: &Path| target.join(path.strip_prefix(real).unwrap_or(path));
        fs::create_dir_all(place(&profile).join("examples"))?;
        let _ = File::create_new(place(&profile).join(PROFILE_MARK));
        let is_program = |file: &PathBuf| file.extension().is_none_or(|it| it == "exe");
        programs(&profile).filter(is_program).for_each(|it| _ = link(&it, place(&it)));
    }
    Ok(())
}

impl KeptBuild {
    pub fn new(crates: Crates, commands: usize) -> io::Result<Self> {
        let (folder, mut lock) = cargo_cache::free_folder(&crates.project)?;
        let targets = Vec::from_iter((0..commands).map(|it| folder.join(format!("target-{it}"))));
        for target in &targets {
            fs::create_dir_all(target)?;
            remove_strays(target)?;
            profiles(target).iter().flat_map(|it| programs(it)).try_for_each(fs::remove_file)?;
            crates.targets.iter().try_for_each(|(real, _)| offer_real_programs(real, target))?;
        }
        // Writing dates the lock by the clock that dated the builds.
        lock.set_len(0)?;
        writeln!(lock, "{}", crates.project.display())?;
        let built = lock.metadata()?.modified()?;
        for source in &crates.sources {
            set_time(source, SystemTime::now())?;
            if source.metadata()?.modified()? <= built {
                thread::sleep(TICK);
                set_time(source, SystemTime::now())?;
            }
            if source.metadata()?.modified()? <= built {
                return Err(io::Error::other("the cache's clock is ahead"));
            }
        }
        let links = crates.targets.into_iter().map(|(_, place)| place).collect();
        Ok(Self { targets, _lock: lock, links, date: SystemTime::now() + AHEAD })
    }

    /// Removes what a run has left beside Cargo's own folders.
    pub fn restore(&self) -> io::Result<()> {
        self.targets.iter().try_for_each(|target| remove_strays(target))
    }

    /// Gets ready for a run of one command in the copy at a root, whose inputs have just been written.
    pub fn prepare(&mut self, command: usize, root: &Path, inputs: &[PathBuf]) -> io::Result<()> {
        let target = &self.targets[command];
        for place in self.links.iter().filter(|it| !it.read_link().is_ok_and(|to| to == *target)) {
            let _ = disk::ensure_within(root, place)
                .and_then(|()| disk::remove(place))
                .and_then(|()| link(target, place));
        }
        // A build script runs again only if the newest date in its crate is another one.
        self.date += TICK;
        inputs.iter().try_for_each(|input| set_time(input, self.date))
    }
}

fn remove_strays(target: &Path) -> io::Result<()> {
    let profiles = profiles(target);
    let is_cargos = |path: &PathBuf| {
        [".rustc_info.json", "CACHEDIR.TAG"].iter().any(|name| path.ends_with(name))
            || profiles.iter().any(|profile| profile.starts_with(path))
    };
    disk::entries(target).filter(|it| !is_cargos(it)).try_for_each(|stray| disk::remove(&stray))
}

/// A command without the options that say where Cargo builds, which count for more than our
/// variables.
pub fn without_target_dir(words: Vec<OsString>) -> Vec<OsString> {
    let is_cargo = |word: &OsString| Path::new(word).file_stem().is_some_and(|it| it == "cargo");
    let names_folder = |flag: &str, value: &str| {
        let key = value.split('=').next().unwrap_or_default().trim();
        flag == "--target-dir"
            || (flag == "--config" && ["build.target-dir", "build.build-dir"].contains(&key))
    };
    let (mut kept, mut words, mut is_option) = (Vec::new(), words.into_iter().peekable(), false);
    while let Some(word) = words.next() {
        let text = word.to_string_lossy();
        is_option = (is_option || is_cargo(&word)) && text != "--";
        let is_dropped = is_option
            && match text.split_once('=') {
                Some((flag, value)) => names_folder(flag, value),
                None => {
                    words.next_if(|next| names_folder(&text, &next.to_string_lossy())).is_some()
                }
            };
        if !is_dropped {
            kept.push(word);
        }
    }
    kept
}
