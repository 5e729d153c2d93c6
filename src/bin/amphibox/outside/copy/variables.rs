//! The environment variables that would lead a solver's tools from its copy back to real files.

use std::env;
use std::path::{Path, PathBuf};

use super::tree::place;
use crate::outside::built::is_environment;
use crate::outside::disk::resolved;
use crate::outside::runner::Variables;

/// Those that name a Python environment.
const ENVIRONMENTS: [&str; 2] = ["VIRTUAL_ENV", "UV_PROJECT_ENVIRONMENT"];

/// Those that list folders of sources.
const SOURCES: [&str; 5] = ["PYTHONPATH", "NODE_PATH", "CLASSPATH", "UV_PROJECT", "UV_WORKING_DIR"];

/// Those that tell Git where the repository's root is, as they do in a Git hook.
const GIT: [&str; 2] = ["GIT_DIR", "GIT_WORK_TREE"];

/// The value of a variable, if it is an absolute path.
pub fn absolute(name: &str) -> Option<PathBuf> {
    env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute())
}

/// The real Python environments that variables name.
pub fn environments() -> impl Iterator<Item = PathBuf> {
    let named = ENVIRONMENTS.into_iter().filter_map(|name| resolved(&absolute(name)?).ok());
    named.filter(|folder| is_environment(folder))
}

/// For a copy at a root, which has some real projects and environments. `tools` is a free folder.
pub fn to_copy(
    root: &Path,
    projects: &[PathBuf],
    environments: &[PathBuf],
    tools: &Path,
) -> Variables {
    let in_copy = |path: &Path, copied: &[PathBuf]| {
        let real = resolved(path).ok().filter(|_| path.is_absolute())?;
        copied.iter().any(|it| real.starts_with(it)).then(|| place(root, &real))
    };
    let list = |name, copied| {
        let value = env::var_os(name)?;
        let paths = env::split_paths(&value).map(|it| in_copy(&it, copied).unwrap_or(it));
        Some((name, Some(env::join_paths(paths).ok()?)))
    };
    let environment = |name| {
        let stand_in = in_copy(&absolute(name)?, environments);
        Some((name, Some(stand_in.unwrap_or_else(|| tools.join("venv")).into())))
    };
    let mut variables = Variables::from(GIT.map(|name| (name, None)));
    variables.extend(list("PATH", environments));
    variables.extend(SOURCES.into_iter().filter_map(|name| list(name, projects)));
    variables.extend(ENVIRONMENTS.into_iter().filter_map(environment));
    variables
}
