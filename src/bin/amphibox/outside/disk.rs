//! Small jobs on files, in folders where a solver may have left anything.

use std::fs::{self, File};
use std::io::{self, Write};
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

pub fn name_starts_with(path: &Path, start: &str) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(start.as_bytes()))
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

/// Fails if a link that a solver has made leads a place out of a folder.
pub fn ensure_within(folder: &Path, place: &Path) -> io::Result<()> {
    match resolved(place.parent().unwrap_or(place))?.starts_with(folder) {
        true => Ok(()),
        false => Err(io::Error::other("a folder of its copy now leads elsewhere")),
    }
}

/// Replaces whatever is at a place, and never writes through a link. A plain file is used again,
/// since making one for each run can cost a file system as much as starting the solver.
pub fn replace(place: &Path, text: &str) -> io::Result<()> {
    let is_plain = cfg_select! {
        unix => place.symlink_metadata().is_ok_and(|about| {
            about.is_file() && std::os::unix::fs::MetadataExt::nlink(&about) == 1
        }),
        _ => false,
    };
    let old = is_plain.then(|| File::options().read(true).write(true).open(place).ok()).flatten();
    let mut file = old.map_or_else(|| remove(place).and_then(|()| File::create_new(place)), Ok)?;
    file.write_all(text.as_bytes())?;
    file.set_len(text.len() as u64)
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
