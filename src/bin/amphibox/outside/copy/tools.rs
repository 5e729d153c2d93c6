//! What the usual compilers and package managers need in order to work while they are confined.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use super::variables::absolute;
use crate::outside::runner::Variables;

/// The caches without which a tool does not run: the variable that moves each, and its name in the
/// user's cache folder. They keep things by their content, so our inputs cannot get into a build
/// of the user's.
const CACHES: [(&str, &str); 5] = [
    ("UV_CACHE_DIR", "uv"),
    ("GOCACHE", "go-build"),
    ("DENO_DIR", "deno"),
    ("ZIG_GLOBAL_CACHE_DIR", "zig"),
    ("CCACHE_DIR", "ccache"),
];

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
}

impl Needs {
    /// `temporary` is emptied after each run, and `kept` lasts for all the runs of one solver.
    pub fn new(temporary: &Path, kept: &Path, has_network: bool) -> Self {
        let fixed = SETTINGS.iter().chain(OFFLINE.iter().filter(|_| !has_network));
        let mut variables = Variables::from_iter(fixed.map(|&(name, it)| (name, Some(it.into()))));
        for name in ["TMPDIR", "TMP", "TEMP", "npm_config_logs_dir"] {
            variables.push((name, Some(temporary.into())));
        }
        // Java goes by none of those.
        let mut java = OsString::from("-XX:-UsePerfData \"-Djava.io.tmpdir=");
        java.extend([temporary.as_os_str(), "\" ".as_ref()]);
        java.extend(env::var_os("JAVA_TOOL_OPTIONS"));
        variables.push(("JAVA_TOOL_OPTIONS", Some(java)));

        let home = env::home_dir();
        let mut writable = vec![PathBuf::from(SHARED_MEMORY)];
        let npm = ("npm_config_cache", "npm", vec![home.as_ref().map(|home| home.join(".npm"))]);
        // Some tools keep to Linux's place on macOS.
        let folders = [
            cache_folder(),
            home.map(|home| home.join(".cache")).filter(|_| absolute("XDG_CACHE_HOME").is_none()),
        ];
        let usual = |name| Vec::from_iter(folders.iter().map(|it| Some(it.as_ref()?.join(name))));
        let caches = CACHES.map(|(variable, name)| (variable, name, usual(name)));
        for (variable, name, usual) in caches.into_iter().chain([npm]) {
            let places = absolute(variable).map_or(usual, |named| vec![Some(named)]);
            match places.into_iter().flatten().find(|place| place.is_dir()) {
                Some(cache) => writable.push(cache),
                None => variables.push((variable, Some(kept.join(name).into()))),
            }
        }
        Self { variables, writable }
    }
}
