//! What the usual compilers and package managers need in order to work while they are confined.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use super::contents::Item;
use super::variables::absolute;
use crate::outside::confinement::Confinement;
use crate::outside::disk;
use crate::outside::runner::Variables;

/// The caches without which a tool does not run: the variable that moves each, and its name in the
/// user's cache folder. They know a build by its content or its path, so our inputs cannot get into
/// one of the user's.
const CACHES: [(&str, &str); 6] = [
    ("UV_CACHE_DIR", "uv"),
    ("GOCACHE", "go-build"),
    ("DENO_DIR", "deno"),
    ("ZIG_GLOBAL_CACHE_DIR", "zig"),
    ("CCACHE_DIR", "ccache"),
    ("npm_config_cache", "npm"),
];

/// The folders in the cache where compilers build by a program's name. A solver gets its own.
const BUILDS: [&str; 2] = ["nim", "crystal"];

/// The most entries of the user's cache folder to link.
const LINKED: usize = 1000;

/// Python's `multiprocessing` keeps its locks here.
const SHARED_MEMORY: &str = "/dev/shm";

const SETTINGS: [(&str, &str); 7] = [
    // A hard link from the cache would be the very file that the real environment has.
    ("UV_LINK_MODE", "copy"),
    // These would make an environment for each copy, in the user's home folder.
    ("POETRY_VIRTUALENVS_IN_PROJECT", "true"),
    ("PIPENV_VENV_IN_PROJECT", "1"),
    ("PIPENV_VERBOSITY", "-1"),
    // sccache builds in a daemon.
    ("RUSTC_WRAPPER", ""),
    ("npm_config_update_notifier", "false"),
    // A denial is told by the system's words for it.
    ("LANGUAGE", "en"),
];

/// With no network, these make a tool use what it has, or else fail at once and say what it lacks.
const OFFLINE: [(&str, &str); 4] = [
    ("CARGO_NET_OFFLINE", "true"),
    ("UV_OFFLINE", "1"),
    ("GOPROXY", "off"),
    ("npm_config_offline", "true"),
];

/// How Java starts the line on standard error that says what it was told.
pub const JAVA_NOTICE: &str = "Picked up JAVA_TOOL_OPTIONS: ";

/// The system's folder for a user's caches.
pub fn cache_folder() -> Option<PathBuf> {
    let native = || Some(etcetera::base_strategy::choose_native_strategy().ok()?.cache_dir());
    absolute("XDG_CACHE_HOME").or_else(native)
}

pub struct Needs {
    pub variables: Variables,
    /// The user's own folders that the tools write to.
    pub writable: Vec<PathBuf>,
    /// What stands in for the user's cache folder. It can be added to, and has links to the rest.
    pub cache: Item,
}

/// The user's own cache for a tool, if the tool has made it.
fn own_cache(variable: &str, name: &str) -> Option<PathBuf> {
    let in_home = |below: &str| Some(env::home_dir()?.join(below));
    let places = match absolute(variable) {
        Some(named) => vec![Some(named)],
        None if name == "npm" => vec![in_home(".npm")],
        // Some tools keep to Linux's place on macOS.
        None if cfg!(target_os = "macos") => {
            [cache_folder(), in_home(".cache")].map(|it| Some(it?.join(name))).into()
        }
        None => vec![cache_folder().map(|it| it.join(name))],
    };
    places.into_iter().flatten().find(|place| place.is_dir())
}

impl Needs {
    /// `temporary` and `cache` are restored after each run, and `kept` lasts for all of them.
    pub fn new(temporary: &Path, cache: &Path, kept: &Path, confinement: &Confinement) -> Self {
        let is_confined = confinement.is_confined();
        let fixed = SETTINGS.iter().chain(OFFLINE.iter().filter(|_| !confinement.has_network()));
        let mut variables = Variables::from_iter(fixed.map(|&(name, it)| (name, Some(it.into()))));
        variables.extend(is_confined.then(|| ("XDG_CACHE_HOME", Some(cache.into()))));
        for name in ["TMPDIR", "TMP", "TEMP", "npm_config_logs_dir"] {
            variables.push((name, Some(temporary.into())));
        }
        // Java goes by none of those.
        let mut java = OsString::from("-XX:-UsePerfData \"-Djava.io.tmpdir=");
        java.extend([temporary.as_os_str(), "\" ".as_ref()]);
        java.extend(env::var_os("JAVA_TOOL_OPTIONS"));
        variables.push(("JAVA_TOOL_OPTIONS", Some(java)));

        let mut writable = vec![PathBuf::from(SHARED_MEMORY)];
        for (variable, name) in CACHES.into_iter().filter(|_| is_confined) {
            let own = own_cache(variable, name);
            variables.push((variable, Some(own.clone().unwrap_or(kept.join(name)).into())));
            writable.extend(own);
        }
        let mut cache = Item::folder();
        BUILDS.iter().for_each(|name| cache.put(name.as_ref(), Item::Free));
        for real in cache_folder().iter().flat_map(|it| disk::entries(it)).take(LINKED) {
            cache.put(real.file_name().unwrap_or_default().as_ref(), Item::Link(real.clone()));
        }
        Self { variables, writable, cache }
    }
}
