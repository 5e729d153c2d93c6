//! Counting the instructions of a solver, and of every process that it starts.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::Command;
use std::{env, fs, io, thread};

use amphibox::internal::Counter;

use super::solver::{Outside, is_installed};

/// A solver gets so many times its usual time-out. Valgrind slows it about as much.
const PATIENCE: u32 = 100;

/// The variables that turn off an interpreter's random hashing, which changes its work.
const HASH_SEEDS: [&str; 2] = ["PYTHONHASHSEED", "PERL_HASH_SEED"];

/// The named pipe to which every process writes its counts. Beside it, each has a log.
///
/// A process that becomes another program starts to count afresh, and would empty a file of the
/// counts that it had written before.
const COUNTS: &str = "counts";

/// The line with which we end that pipe.
const END: &str = "the solver has ended";

/// The count is written out and reset before each of these calls. A new process would otherwise start
/// with its parent's count, and a new program would lose that of its process.
const NEW_STARTS: [&str; 4] = ["fork", "vfork", "posix_spawn*", "execve*"];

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
    let folder = folder.to_string_lossy().replace('%', "%%");
    let options = "valgrind --tool=callgrind --trace-children=yes --combine-dumps=yes --vgdb=no";
    let files =
        [format!("--callgrind-out-file={folder}/{COUNTS}"), format!("--log-file={folder}/%p")];
    let dumps = NEW_STARTS.map(|function| format!("--dump-before={function}"));
    options.split(' ').map(String::from).chain(dumps).chain(files).map(OsString::from).collect()
}

/// The sum of callgrind's counts, and how many processes were counted to their ends. Both lines are
/// at the start of a write, so no other process's write cuts into them.
fn sum(counts: impl BufRead) -> (u64, usize) {
    let (mut sum, mut ended) = (0u64, 0);
    for line in counts.split(b'\n').map_while(Result::ok).take_while(|it| it != END.as_bytes()) {
        let line = String::from_utf8_lossy(&line);
        ended += usize::from(line == "desc: Trigger: Program termination");
        let count = line.strip_prefix("summary: ").and_then(|count| count.trim().parse().ok());
        sum = sum.saturating_add(count.unwrap_or(0));
    }
    (sum, ended)
}

/// Makes a named pipe, and opens both its ends.
fn named_pipe(path: &Path) -> io::Result<fs::File> {
    Command::new("mkfifo").arg(path).output()?;
    fs::File::options().read(true).write(true).open(path)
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
        let mut pipe = named_pipe(&folder.path().join(COUNTS))?;
        let counts = BufReader::new(pipe.try_clone()?);
        let reader = thread::spawn(|| sum(counts));
        let done = self.work_under(valgrind(folder.path()), work);
        pipe.write_all(format!("\n{END}\n").as_bytes())?;
        let logs = fs::read_dir(&folder)?.count().saturating_sub(1);
        match reader.join() {
            Ok((count, ended)) if ended >= logs => Ok((done, count)),
            _ => Err(io::Error::other("one of its processes was not counted to its end")),
        }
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
    fn the_counts_of_all_processes_are_added_up_to_the_end() {
        let part = |cause, count| format!("desc: Trigger: {cause}\nsummary: {count}\ntotals: 9\n");
        let parts = [part("--dump-before=execve", 100), part("Program termination", 23)].concat();
        assert_eq!(sum(format!("{parts}{END}\n{parts}").as_bytes()), (123, 1));
    }
}
