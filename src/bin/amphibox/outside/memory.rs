//! The memory that a solver takes, without any build, and that which is free.

use std::time::Duration;
use std::{env, fs};

use amphibox::Engine;

use super::runner::{Runner, Scratch};
use super::solver::Outside;

/// The first argument with which this program is a meter. The second is the file for the figure,
/// and the rest are the command to measure.
#[cfg(unix)]
pub const METER: &str = "solver-meter";

/// A solver's command builds it, in a way whose memory cannot be told from the solver's.
pub struct Builds;

/// The peak memory of this program on one engine and one input, measured as a solver's is.
pub fn of_engine(engine: Engine, input: &str) -> Option<u64> {
    let scratch = Scratch::new().ok()?;
    let file = scratch.path().join("input.txt");
    scratch.write(|| fs::write(&file, input)).ok()?;
    let arguments = ["solve", "--format=plain", "--threads=1", "--engine", engine.name()];
    let program = [env::current_exe().ok()?.into()].into_iter();
    let words = program.chain(arguments.map(Into::into)).chain([file.into()]).collect();
    let runner = Runner::new(&scratch, None, &Vec::new()).ok()?;
    runner.once(words, scratch.path(), Duration::from_secs(120))?.peak_memory
}

impl Outside {
    /// The peak memory of its largest process on one input. The system keeps one figure for all the
    /// processes of a keeper, so this takes new ones.
    pub fn peak_memory(&mut self, input: &str) -> Result<Option<u64>, Builds> {
        #[cfg(unix)]
        if self
            .entry()
            .commands
            .all()
            .all(|words| words.starts_with(&["cargo".into(), "run".into()]))
        {
            return Ok(self.under_cargo(input));
        }
        if self.entry().builder().is_some() {
            return Err(Builds);
        }
        self.restart();
        for index in 0..self.launchers.len() {
            let Ok(runner) = self.copy.runner(self.entry(), index) else { return Ok(None) };
            self.launchers[index].runner = runner;
        }
        let has_answered = self.solve(input, &self.setup.parts()).is_ok();
        self.end_workers();
        Ok(self
            .launchers
            .iter()
            .filter_map(|it| it.runner.peak_memory)
            .max()
            .filter(|_| has_answered))
    }

    /// Cargo turns into the program that it runs, and the system counts the two as one. So it is
    /// told to run that through our meter.
    #[cfg(unix)]
    fn under_cargo(&mut self, input: &str) -> Option<u64> {
        let folder = self.tool_folder().ok()?;
        let (program, file) = (env::current_exe().ok()?, folder.path().join("peaks"));
        // A process that has been Cargo still counts Cargo's children, so a shell starts a new one.
        let meter = serde_json::json!([
            "sh",
            "-c",
            "\"$@\"; exit",
            "sh",
            program.to_str()?,
            METER,
            file.to_str()?
        ]);
        self.run_with_options(vec![
            "--config".into(),
            format!("target.'cfg(all())'.runner={meter}").into(),
        ]);
        let answered = self.solve(input, &self.setup.parts());
        self.run_under(Vec::new());
        let peaks = fs::read_to_string(file).ok().filter(|_| answered.is_ok())?;
        peaks.lines().filter_map(|line| line.parse().ok()).max()
    }
}

/// Is the meter, and gives the exit status of the command.
#[cfg(unix)]
pub fn meter() -> Option<i32> {
    use std::io::Write;
    let mut words = env::args_os().skip(2);
    let (file, mut command) = (words.next()?, std::process::Command::new(words.next()?));
    command.args(words);
    let (status, peak) = super::runner::peak_memory_of(command).ok()?;
    writeln!(fs::File::options().append(true).create(true).open(file).ok()?, "{}", peak?).ok()?;
    status.code()
}

/// The bytes that new processes can have, on Linux. A container may have a lower limit.
pub fn available() -> Option<u64> {
    let about = fs::read_to_string("/proc/meminfo").ok()?;
    let line = about.lines().find_map(|line| line.strip_prefix("MemAvailable:"))?;
    let free = line.split_whitespace().next()?.parse::<u64>().ok()? << 10;
    let limits = ["memory.max", "memory/memory.limit_in_bytes"].into_iter().filter_map(|name| {
        fs::read_to_string(format!("/sys/fs/cgroup/{name}")).ok()?.trim().parse::<u64>().ok()
    });
    Some(limits.fold(free, u64::min))
}
