//! Small jobs on files, in folders where a solver may have left anything.

use std::fs::{self, File};
use std::io;
#[cfg(unix)]
pub use std::os::unix::fs::symlink as link;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Windows lets few users make links, and what cannot be linked is left out.
#[cfg(windows)]
pub fn link(real: impl AsRef<Path>, place: impl AsRef<Path>) -> io::Result<()> {
    use std::os::windows::fs::{symlink_dir, symlink_file};
    if real.as_ref().is_dir() { symlink_dir(real, place) } else { symlink_file(real, place) }
}

/// A path without links in it. It is as it was on Windows, where many programs refuse such a path.
pub fn resolved(path: &Path) -> io::Result<PathBuf> {
    if cfg!(windows) { std::path::absolute(path) } else { path.canonicalize() }
}

/// What is in a folder, or nothing if it cannot be read.
pub fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|found| found.path())
}

/// Whether a path is a folder, and no link to one, that this user owns.
pub fn is_own_folder(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|about| {
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::uid(&about) != rustix::process::geteuid().as_raw() {
            return false;
        }
        about.is_dir()
    })
}

/// Gives a folder's owner back the right to change it. The path must not be a link.
#[cfg_attr(not(unix), allow(unused_variables))]
pub fn unlock(folder: &Path) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        if folder.metadata().is_ok_and(|about| about.permissions().mode() & 0o700 != 0o700) {
            let _ = fs::set_permissions(folder, PermissionsExt::from_mode(0o700));
        }
    }
}

/// Removes whatever is at a path, read-only folders too. It follows no link.
pub fn remove(path: &Path) -> io::Result<()> {
    let removed = match path.symlink_metadata() {
        Ok(about) if about.is_dir() => fs::remove_dir_all(path).or_else(|_| {
            unlock(path);
            entries(path).try_for_each(|inner| remove(&inner))?;
            fs::remove_dir(path)
        }),
        // On Windows, a link to a folder is removed as a folder.
        Ok(_) => fs::remove_file(path).or_else(|error| fs::remove_dir(path).map_err(|_| error)),
        Err(error) => Err(error),
    };
    removed
        .or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

/// Frees a place for writing, unless a link that a solver has made leads it out of a folder.
pub fn remove_within(folder: &Path, place: &Path) -> io::Result<()> {
    if !resolved(place.parent().unwrap_or(place))?.starts_with(folder) {
        return Err(io::Error::other("a folder of its copy now leads elsewhere"));
    }
    remove(place)
}

/// Copies a file with its time, which build tools go by.
pub fn copy(real: &Path, place: &Path) -> io::Result<()> {
    fs::copy(real, place)?;
    let _ = set_time(place, real.metadata()?.modified()?);
    Ok(())
}

pub fn set_time(file: &Path, time: SystemTime) -> io::Result<()> {
    File::options().write(true).open(file).or_else(|_| File::open(file))?.set_modified(time)
}
