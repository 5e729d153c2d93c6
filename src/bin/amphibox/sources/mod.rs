//! Finding the inputs: files, folders, lists, archives and standard input.

mod archive;
mod chunks;
mod compressed;
mod container;
mod event;
mod filter;
mod item;
mod list;
mod open;
mod outlet;
mod parallel;
mod record;
mod records;
mod walk;

use std::io::{self, IsTerminal};
use std::iter;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use amphibox::{Error, ErrorKind};

pub use self::chunks::Chunks;
pub use self::compressed::Helpers;
pub use self::container::Container;
pub use self::event::Event;
use self::filter::Filter;
pub use self::item::{Body, Item, Push};
use self::list::read_list;
pub use self::open::{Opened, open_text};
pub use self::parallel::{Gate, Reading, Step};
use self::walk::Found;
use crate::output::{Identity, Outputs, names};
use crate::status::Failure;

/// Where the inputs are.
#[derive(clap::Args, Clone, Default)]
pub struct Paths {
    /// Files, folders, JSON Lines, tar archives (plain, .gz or .zst), or `-` for standard input
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// Also read the paths in this file, or `-`: one to a line, or separated by NUL
    #[arg(long, value_name = "FILE")]
    files_from: Option<PathBuf>,

    /// In folders and archives, take only files whose name or path matches, such as '*.txt'
    #[arg(long, value_name = "PATTERN", value_parser = filter::pattern)]
    glob: Vec<glob::Pattern>,

    /// The paths of `files_from`, if they were needed beforehand. A pipe gives them only once.
    #[arg(skip)]
    listed: OnceLock<Vec<Result<PathBuf, Error>>>,
}

/// Checked [`Paths`].
pub struct Sources {
    paths: Paths,
    filter: Filter,
    /// The file that standard output goes to. Reading it would never end.
    printed_to: Option<Identity>,
}

impl Paths {
    pub fn one(path: &Path) -> Self {
        Self { paths: vec![path.into()], ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.paths.is_empty() && self.files_from.is_none()
    }

    /// Whether the inputs, or the list of them, come from standard input.
    pub fn takes_stdin(&self) -> bool {
        self.is_empty() || self.named().any(|path| path == "-")
    }

    fn named(&self) -> impl Iterator<Item = &PathBuf> {
        self.paths.iter().chain(&self.files_from)
    }

    /// With no path at all, standard input is meant, unless that is a terminal.
    pub fn open(&self) -> Result<Sources, Failure> {
        let mut paths = self.clone();
        if paths.is_empty() {
            if io::stdin().is_terminal() {
                return Err(Failure::Usage(
                    "no inputs; give files, folders, or `-` for standard input".into(),
                ));
            }
            paths.paths.push("-".into());
        }
        if paths.named().filter(|&path| path == "-").count() > 1 {
            return Err(Failure::Usage("standard input can be read only once".into()));
        }
        let filter = Filter(self.glob.clone());
        Ok(Sources { paths, filter, printed_to: Identity::of_stream(io::stdout()) })
    }

    /// Refuses if one of the outputs is a file that these paths name, list or hold.
    pub fn keep_from(&self, outputs: &Outputs) -> Result<(), Failure> {
        if self.is_empty() || !outputs.replace_any() {
            return Ok(());
        }
        self.named().try_for_each(|path| outputs.spare(path))?;
        let sources = self.open()?;
        let listed = self.files_from.iter().flat_map(|list| {
            self.listed.get_or_init(|| read_list(list).collect()).iter().flatten()
        });
        for root in self.paths.iter().chain(listed) {
            sources.walk(root.clone()).try_for_each(|(path, _)| outputs.spare(&path))?;
        }
        Ok(())
    }
}

/// One thing that the paths lead to.
enum Entry {
    Item(Item),
    /// It must be opened to see what it holds.
    Container(PathBuf),
}

type Entries<'a> = Box<dyn Iterator<Item = Entry> + Send + 'a>;

impl Sources {
    /// Opens the source, if it is just one file or standard input, to see what it holds.
    pub fn open_if_alone(&self, helpers: &Arc<Helpers>) -> Option<Container> {
        match (&self.paths.paths[..], &self.paths.files_from) {
            ([path], None) if !is_folder(path) => Some(self.container(path, Some(helpers))),
            _ => None,
        }
    }

    /// The sum of the items' extents, if that can be known beforehand.
    pub fn extent(&self) -> Option<u64> {
        if self.paths.files_from.is_some() {
            return None;
        }
        let mut total = 0;
        for root in &self.paths.paths {
            root.metadata().ok().filter(|found| found.is_file() || found.is_dir())?;
            let files = self.walk(root.clone()).filter(|(_, found)| matches!(found, Found::File));
            total += files.flat_map(|(path, _)| path.metadata()).map(|it| it.len()).sum::<u64>();
        }
        Some(total)
    }

    /// Pushes every input, in order and on this thread. What cannot be read is pushed as refused.
    /// Up to `most_bytes` of inputs wait for their checksum.
    pub fn visit(&self, most_bytes: usize, push: Push) -> ControlFlow<()> {
        let sink = &mut event::trusted(most_bytes, push);
        self.entries().try_for_each(|entry| match entry {
            Entry::Item(item) => sink(Event::Input(item)),
            Entry::Container(path) => self.container(&path, None).visit(&self.filter, sink),
        })
    }

    fn entries(&self) -> Entries<'_> {
        let named = self.paths.paths.iter().flat_map(|path| match is_folder(path) {
            true => self.files(path.clone()),
            false => Box::new(iter::once(Entry::Container(path.clone()))),
        });
        let listed = self.paths.files_from.iter().flat_map(|list| match self.paths.listed.get() {
            None => self.list(list, read_list(list)),
            Some(listed) => self.list(list, listed.iter().cloned()),
        });
        Box::new(named.chain(listed))
    }

    fn container(&self, path: &Path, helpers: Option<&Arc<Helpers>>) -> Container {
        if self.printed_to.is_some() && Identity::of_input(path) == self.printed_to {
            let cause = io::Error::other("the results are being written to it");
            return Container::new(path, Err(cause));
        }
        Container::new(path, Opened::at(path, helpers))
    }

    /// What the filter picks of a folder, or else the path itself.
    fn walk(&self, root: PathBuf) -> impl Iterator<Item = (PathBuf, Found)> {
        walk::walk(root.clone(), self.printed_to.clone()).filter(move |(path, found)| {
            // The patterns are for an archive's members, not for its own name.
            self.filter.picks_all()
                || *path == root
                || matches!(found, Found::Closed(_))
                || container::is_named_as_archive(path)
                || self.filter.picks(path.strip_prefix(&root).unwrap_or(path))
        })
    }

    /// Files that nobody named on the command line, so only regular ones are opened.
    fn files(&self, root: PathBuf) -> Entries<'_> {
        let mut found = self.walk(root.clone()).peekable();
        let nothing =
            found.peek().is_none().then(|| self.filter.nothing_found(&names::path(&root)));
        let entries = found.map(|(path, found)| {
            let name = names::path(&path);
            Entry::Item(match found {
                Found::File if container::is_named_as_one(&path) => return Entry::Container(path),
                Found::File => Item::new(name, Body::File(path)),
                Found::Special => {
                    let cause = "not a regular file, but a pipe, a socket or a device";
                    Item { is_other: true, ..Item::unreadable(name, cause) }
                }
                Found::Broken(cause) | Found::Closed(cause) => Item::unreadable(name, &cause),
            })
        });
        Box::new(entries.chain(nothing.map(Entry::Item)))
    }

    fn list<'a>(
        &'a self,
        list: &'a Path,
        paths: impl Iterator<Item = Result<PathBuf, Error>> + Send + 'a,
    ) -> Entries<'a> {
        let mut paths = paths.peekable();
        let nothing = (paths.peek().is_none())
            .then(|| Err(Error::new(ErrorKind::Unreadable, "the list names no files")));
        Box::new(paths.chain(nothing).flat_map(|path| match path {
            Ok(path) => self.files(path),
            Err(error) => {
                Box::new(iter::once(Entry::Item(Item::refused(names::path(list), error))))
            }
        }))
    }
}

fn is_folder(path: &Path) -> bool {
    path != "-" && path.is_dir()
}
