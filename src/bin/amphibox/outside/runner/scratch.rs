//! A private temporary folder, which goes however the program ends.
//!
//! It is removed when it is dropped, on an interrupt, and by a keeper once the program is dead.
//! After a power cut none of those happens, so the next start removes every folder whose lock is
//! free.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::{env, io};

use crate::output;
use crate::outside::disk::{self, resolved};

const PREFIX: &str = "amphibox-";

/// The file that marks a folder as ours. It is locked while the folder is in use.
const LOCK: &str = "amphibox-scratch.lock";

/// The folders in use, each with the keepers that work in it.
type InUse = Vec<(PathBuf, Vec<Child>)>;

fn in_use() -> MutexGuard<'static, InUse> {
    static IN_USE: Mutex<InUse> = Mutex::new(Vec::new());
    IN_USE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes a scratch folder. Its lock goes last, so that a half-removed one is still known as ours.
pub fn clear(folder: &Path) {
    let mut others = disk::entries(folder).filter(|path| !path.ends_with(LOCK));
    let _ = others.try_for_each(|path| disk::remove(&path)).and_then(|()| disk::remove(folder));
}

fn close((folder, mut keepers): (PathBuf, Vec<Child>)) {
    keepers.iter_mut().for_each(|keeper| keeper.stdin = None);
    keepers.iter_mut().for_each(|keeper| _ = keeper.wait());
    clear(&folder);
}

fn interrupted() {
    let mut in_use = in_use();
    in_use.drain(..).for_each(close);
    // The lock stays taken, so that no solver starts between the clean-up and the exit.
    std::mem::forget(in_use);
}

fn clear_stale() {
    let is_ours = |it: &PathBuf| disk::name_starts_with(it, PREFIX) && disk::is_own_folder(it);
    for folder in disk::entries(&env::temp_dir()).filter(is_ours) {
        let lock = File::options().write(true).open(folder.join(LOCK));
        if lock.is_ok_and(|lock| lock.try_lock().is_ok()) {
            clear(&folder);
        }
    }
}

pub struct Scratch {
    path: PathBuf,
    _lock: File,
}

impl Scratch {
    pub fn new() -> io::Result<Self> {
        static FIRST: Once = Once::new();
        FIRST.call_once(clear_stale);
        output::on_interrupt(interrupted);
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let mut in_use = in_use();
        let folder = builder.prefix(PREFIX).tempdir_in(resolved(&env::temp_dir())?)?;
        // It gets its name only once it is locked. Where nothing can be locked, none seems stale.
        let lock = tempfile::NamedTempFile::new_in(&folder)?;
        let _ = lock.as_file().try_lock();
        let lock = lock.persist(folder.path().join(LOCK))?;
        let path = folder.keep();
        in_use.push((path.clone(), Vec::new()));
        Ok(Self { path, _lock: lock })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes in it. An interrupt waits for that, or it would remove a folder that is still growing.
    pub fn write<T>(&self, write: impl FnOnce() -> T) -> T {
        let _in_use = in_use();
        write()
    }

    /// Starts a keeper, which ends when this folder goes. Gives its id and its output.
    pub(super) fn start_keeper(
        &self,
        command: &mut Command,
    ) -> io::Result<(u32, impl io::Read + use<>)> {
        let mut in_use = in_use();
        let mut keeper = command.spawn()?;
        let started = (keeper.id(), keeper.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?);
        let own = in_use.iter_mut().find(|(path, _)| *path == self.path);
        own.ok_or(io::ErrorKind::NotFound)?.1.push(keeper);
        Ok(started)
    }
}

/// Writes to the input of a keeper, which is held here so that an interrupt can close it.
pub(super) fn tell_keeper(id: u32, message: &impl serde::Serialize) -> io::Result<()> {
    let mut in_use = in_use();
    let keeper = in_use.iter_mut().flat_map(|(_, keepers)| keepers).find(|it| it.id() == id);
    let stdin = keeper.and_then(|keeper| keeper.stdin.as_mut());
    super::messages::send(stdin.ok_or(io::ErrorKind::BrokenPipe)?, message)
}

impl Drop for Scratch {
    fn drop(&mut self) {
        in_use().extract_if(.., |(path, _)| *path == self.path).for_each(close);
    }
}
