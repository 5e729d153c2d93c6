//! Asking the system what a run has changed, which spares looking at every file of a large copy.

#[cfg(target_os = "linux")]
pub use self::linux::Watch;

#[cfg(target_os = "linux")]
mod linux {
    use std::collections::HashMap;
    use std::ffi::OsStr;
    use std::mem::MaybeUninit;
    use std::os::fd::OwnedFd;
    use std::os::unix::ffi::OsStrExt;
    use std::path::{Path, PathBuf};

    use rustix::fs::inotify::{self, CreateFlags, ReadFlags, WatchFlags};
    use rustix::io::Errno;

    /// The default one watches nothing.
    #[derive(Default)]
    pub struct Watch {
        /// `None` once a limit of the system has been reached.
        events: Option<OwnedFd>,
        folders: HashMap<i32, PathBuf>,
    }

    impl Watch {
        pub fn new() -> Self {
            let events = inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK).ok();
            Self { events, folders: HashMap::new() }
        }

        /// Watches the entries of one folder.
        pub fn add(&mut self, folder: &Path) {
            let of_names = WatchFlags::CREATE | WatchFlags::DELETE | WatchFlags::MOVE;
            let of_files = WatchFlags::MODIFY | WatchFlags::CLOSE_WRITE | WatchFlags::ATTRIB;
            let add = |events| inotify::add_watch(events, folder, of_names | of_files).ok();
            match self.events.as_ref().and_then(add) {
                Some(number) => _ = self.folders.insert(number, folder.into()),
                None => self.events = None,
            }
        }

        /// The paths that have changed since the last call, or `None` if any may have.
        pub fn changed(&mut self) -> Option<Vec<PathBuf>> {
            let mut buffer = [MaybeUninit::uninit(); 4096];
            let mut reader = inotify::Reader::new(self.events.as_ref()?, &mut buffer);
            let (mut paths, mut is_whole) = (Vec::new(), true);
            loop {
                let event = match reader.next() {
                    Ok(event) => event,
                    Err(error) => return (error == Errno::AGAIN && is_whole).then_some(paths),
                };
                is_whole &= !event.events().contains(ReadFlags::QUEUE_OVERFLOW);
                let name = event.file_name().map(|name| OsStr::from_bytes(name.to_bytes()));
                paths.extend(
                    self.folders.get(&event.wd()).zip(name).map(|(it, name)| it.join(name)),
                );
            }
        }
    }
}

/// Other systems are not asked.
#[cfg(not(target_os = "linux"))]
#[derive(Default)]
pub struct Watch {}

#[cfg(not(target_os = "linux"))]
impl Watch {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, _: &std::path::Path) {}

    pub fn changed(&mut self) -> Option<Vec<std::path::PathBuf>> {
        None
    }
}
