//! The folders in the user's cache in which Cargo's builds are kept, and the bound on their size.

use std::fs::{self, File, TryLockError};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Once;

use walkdir::WalkDir;

use super::tools::cache_folder;
use crate::outside::disk;

/// The most bytes that earlier builds may take when a new one starts.
const KEPT_BYTES: u64 = 2 << 30;

/// Tells backup programs, and our own copies, to leave a folder out.
const CACHE_TAG: &str = "Signature: 8a477f597d28d172789f06886806bc55\n";

/// The file of each folder that is locked while it is in use, and dated when that began.
const LOCK: &str = "lock";

fn lock(folder: &Path) -> Result<File, TryLockError> {
    let lock = File::options().append(true).create(true).open(folder.join(LOCK));
    let lock = lock.map_err(TryLockError::Error)?;
    lock.try_lock().map(|()| lock)
}

/// Empties the folders that were used longest ago, until the rest is small enough. A lock stays,
/// since another program may have it open.
fn prune(projects: &Path) {
    let size = |folder: &Path| -> u64 {
        let found = WalkDir::new(folder).into_iter().flatten();
        found.filter_map(|it| it.metadata().ok()).map(|about| about.len()).sum()
    };
    let dated =
        |folder: PathBuf| Some((folder.join(LOCK).metadata().ok()?.modified().ok()?, folder));
    let folders = disk::entries(projects).flat_map(|project| disk::entries(&project));
    let mut folders = Vec::from_iter(folders.filter(|it| !it.is_symlink()).filter_map(dated));
    folders.sort();
    let mut kept = 0;
    for (_, folder) in folders.iter().rev() {
        let size = size(folder);
        if kept + size <= KEPT_BYTES {
            kept += size;
        } else if let Ok(_lock) = lock(folder) {
            disk::entries(folder)
                .filter(|it| !it.ends_with(LOCK))
                .for_each(|it| _ = disk::remove(&it));
        }
    }
}

/// The first of a project's folders that is not in use, and its lock.
pub fn free_folder(project: &Path) -> io::Result<(PathBuf, File)> {
    static PRUNED: Once = Once::new();
    let cache = cache_folder().ok_or(io::ErrorKind::NotFound)?.join("amphibox");
    let projects = cache.join("cargo");
    PRUNED.call_once(|| prune(&projects));
    let mut hasher = DefaultHasher::new();
    project.hash(&mut hasher);
    let name = project.file_name().unwrap_or_default().display();
    let folders = projects.join(format!("{name}-{:016x}", hasher.finish()));
    for number in 0..u16::MAX {
        let folder = folders.join(number.to_string());
        fs::create_dir_all(&folder)?;
        match lock(&folder) {
            Ok(lock) => {
                return fs::write(cache.join("CACHEDIR.TAG"), CACHE_TAG).map(|()| (folder, lock));
            }
            Err(TryLockError::WouldBlock) => {}
            Err(TryLockError::Error(error)) => return Err(error),
        }
    }
    Err(io::ErrorKind::ResourceBusy.into())
}
