//! Counting the instructions of a solver, and of every process that it starts.

use std::ffi::OsString;
use std::path::Path;
use std::{env, fs, io};

use amphibox::internal::Counter;

use super::solver::{Outside, is_installed};

/// A solver gets so many times its usual time-out. Valgrind slows it about as much.
const PATIENCE: u32 = 100;

/// The variables that turn off an interpreter's random hashing, which changes its work.
const HASH_SEEDS: [&str; 2] = ["PYTHONHASHSEED", "PERL_HASH_SEED"];

/// The end of the name of the log that valgrind makes for each process that it starts to count. The
/// rest of the name is that of the file with the process's last count.
const STARTED: &str = ".started";

/// What comes before a count on its line. This is callgrind's format.
const TOTAL: &str = "totals: ";

/// Why a counter cannot be used here, with what to do about it.
pub fn obstacle(counter: Counter) -> Option<&'static str> {
    if counter == Counter::Hardware {
        return hardware_counter(0).err().map(|error| match error.kind() {
            io::ErrorKind::PermissionDenied => {
                "the hardware counter is not permitted; allow it with \
                 `sysctl kernel.perf_event_paranoid=2`"
            }
            _ => "this system offers no hardware counter",
        });
    }
    (!is_installed("valgrind"))
        .then_some("valgrind is missing; on Linux, install it as with `apt install valgrind`")
}

/// The words that start a command with its hashing fixed, unless the user has fixed it.
fn with_fixed_hashing() -> Vec<OsString> {
    let is_fixed = |name: &str| env::var(name).is_ok_and(|seed| seed.parse::<u32>().is_ok());
    let seeds = HASH_SEEDS.iter().filter(|name| !is_fixed(name)).map(|name| format!("{name}=0"));
    ["env".into()].into_iter().chain(seeds.map(OsString::from)).collect()
}

/// The words that have valgrind write its counts into a folder.
fn valgrind(folder: &Path) -> Vec<OsString> {
    // Valgrind puts a process's id in place of `%p`.
    let file = format!("{}/%p", folder.to_string_lossy().replace('%', "%%"));
    // A forked process starts with its parent's count, so that is written out and reset first.
    let options = "valgrind --tool=callgrind --trace-children=yes --dump-before=fork --vgdb=no";
    let files = [format!("--callgrind-out-file={file}"), format!("--log-file={file}{STARTED}")];
    options.split(' ').map(OsString::from).chain(files.map(OsString::from)).collect()
}

/// The sum of the counts in valgrind's folder.
fn total(folder: &Path) -> io::Result<u64> {
    let count = |file: &Path| -> Option<u64> {
        let bytes = fs::read(file).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        text.lines().rev().find_map(|line| line.strip_prefix(TOTAL)?.trim().parse().ok())
    };
    let mut sum = 0u64;
    for entry in fs::read_dir(folder)? {
        let file = entry?.path();
        if !file.to_string_lossy().ends_with(STARTED) {
            sum = sum.saturating_add(count(&file).unwrap_or(0));
        } else if count(&file.with_extension("")).is_none() {
            return Err(io::Error::other("one of its processes was not counted to its end"));
        }
    }
    Ok(sum)
}

impl Outside {
    /// Does some work with the solver, and counts the instructions of all its runs in that.
    pub fn counted<T>(
        &mut self,
        counter: Counter,
        work: impl FnOnce(&mut Self) -> T,
    ) -> io::Result<(T, u64)> {
        if counter == Counter::Hardware {
            self.end_workers();
            let counters = self.launchers.iter().map(|it| hardware_counter(it.runner.thread));
            let counters = counters.collect::<io::Result<Vec<_>>>()?;
            let done = self.work_under(Vec::new(), work);
            let count = counters.into_iter().map(|read| read()).sum::<Option<u64>>();
            let count = count.filter(|&count| count > 0);
            return Ok((done, count.ok_or_else(|| io::Error::other("it missed instructions"))?));
        }
        let folder = self.tool_folder()?;
        let done = self.work_under(valgrind(folder.path()), work);
        Ok((done, total(folder.path())?))
    }

    /// All the processes of the work have ended when this returns.
    fn work_under<T>(&mut self, tool: Vec<OsString>, work: impl FnOnce(&mut Self) -> T) -> T {
        let (given, slowest) = (self.timeout, self.slowest);
        self.timeout = Some(self.timeout().saturating_mul(PATIENCE));
        self.run_under([with_fixed_hashing(), tool].concat());
        let done = work(self);
        self.run_under(Vec::new());
        (self.timeout, self.slowest) = (given, slowest);
        done
    }
}

/// Opens a counter for the programs that a thread starts, and returns the way to read it. Thread 0
/// is this one. The counter is turned on by the start of a program, so our own work is not in it.
#[cfg(target_os = "linux")]
fn hardware_counter(thread: i32) -> io::Result<impl FnOnce() -> Option<u64>> {
    let mut builder = perf_event::Builder::new()
        .kind(perf_event::events::Hardware::INSTRUCTIONS)
        .observe_pid(thread);
    builder.inherit(true).enable_on_exec(true);
    let mut counter = builder.build()?;
    Ok(move || {
        // A counter that was shared, or that some of the cores lack, has missed instructions.
        let read = counter.read_count_and_time().ok()?;
        (read.time_running == read.time_enabled).then_some(read.count)
    })
}

#[cfg(not(target_os = "linux"))]
fn hardware_counter(_: i32) -> io::Result<fn() -> Option<u64>> {
    Err(io::ErrorKind::Unsupported.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_process_must_be_counted_to_its_end() {
        let folder = tempfile::tempdir().unwrap();
        let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
        write("7.started", "");
        write("7.1", "summary: 9\ntotals: 100\n");
        write("7", "totals: 20\n");
        write("8.started", "");
        write("8", "");
        assert!(total(folder.path()).is_err());
        write("8", "totals: 3\n");
        assert_eq!(total(folder.path()).unwrap(), 123);
    }
}
