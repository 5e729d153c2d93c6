//! The one process that a keeper runs at a time, and all that it starts.
//!
//! The process leads a process group, or on Windows a job, which is killed as one. A process can
//! leave its group, as `timeout` and every daemon do. So on Linux the keeper also adopts each
//! process whose parent has died, and kills its own children until it has none.

use std::fs::File;
use std::io;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::group::Group;
use super::messages::{Launch, Status, Stdin};

/// A process is here only while it is not reaped, so its id cannot have been given out again.
type Current = Option<Group>;

fn current() -> MutexGuard<'static, Current> {
    static CURRENT: Mutex<Current> = Mutex::new(None);
    CURRENT.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Started {
    pub id: u32,
    pub stdin: Option<ChildStdin>,
    pub stdout: ChildStdout,
    pub stderr: ChildStderr,
}

pub fn start(launch: &Launch, is_measured: bool) -> io::Result<Started> {
    let (program, arguments) = launch.words.split_first().ok_or(io::ErrorKind::InvalidInput)?;
    let mut command = Command::new(program);
    command.args(arguments).current_dir(&launch.folder);
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).stdin(match &launch.stdin {
        Stdin::Nothing => Stdio::null(),
        Stdin::File(file) => File::open(file)?.into(),
        Stdin::Requests => Stdio::piped(),
    });
    let mut current = current();
    let group = current.insert(Group::spawn(command, is_measured)?);
    let (stdin, stdout, stderr) = group.take_pipes();
    let (stdout, stderr) = stdout.zip(stderr).ok_or(io::ErrorKind::BrokenPipe)?;
    Ok(Started { id: group.id(), stdin, stdout, stderr })
}

/// Waits for the process to exit, and does not reap it.
#[cfg(unix)]
pub fn wait(id: u32) {
    use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};
    let Some(id) = Pid::from_raw(id as i32) else { return };
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
    let _ = rustix::io::retry_on_intr(|| waitid(WaitId::Pid(id), options));
}

#[cfg(windows)]
pub fn wait(_: u32) {
    while current().as_mut().is_some_and(Group::is_running) {
        std::thread::sleep(std::time::Duration::from_micros(100));
    }
}

/// Makes the process exit, if there is one.
pub fn kill() {
    current().iter_mut().for_each(Group::kill);
}

fn reap(current: &mut Current) -> Option<ExitStatus> {
    let mut group = current.take()?;
    group.kill();
    let status = group.reap().ok();
    #[cfg(target_os = "linux")]
    kill_adopted();
    status
}

/// Kills all that the process has left, and gives its exit status.
pub fn end() -> Status {
    let status = reap(&mut current());
    #[cfg(unix)]
    if let Some(signal) = status.and_then(|it| std::os::unix::process::ExitStatusExt::signal(&it)) {
        return Status::Signal(signal);
    }
    Status::Code(status.and_then(|status| status.code()).unwrap_or(1))
}

/// The same, and no other process can start.
pub fn end_for_good() {
    let mut current = current();
    reap(&mut current);
    std::mem::forget(current);
}

/// The most bytes that one of the processes has held.
#[allow(unsafe_code, reason = "rustix has no `getrusage`")]
pub fn peak_memory() -> Option<u64> {
    cfg_select! {
        unix => {
            // SAFETY: all zeros is a valid `rusage`, and the call only writes to it.
            let (failed, usage) = unsafe {
                let mut usage: libc::rusage = std::mem::zeroed();
                (libc::getrusage(libc::RUSAGE_CHILDREN, &raw mut usage), usage)
            };
            let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
            (failed == 0).then_some(usage.ru_maxrss as u64 * unit)
        }
        _ => None,
    }
}

/// Runs a command to its end in place of this process, and gives its status and its peak memory.
#[cfg(unix)]
pub fn peak_memory_of(mut command: Command) -> io::Result<(std::process::ExitStatus, Option<u64>)> {
    // As in `Group::spawn`, naming a group asks for `fork`.
    std::os::unix::process::CommandExt::gid(&mut command, rustix::process::getegid().as_raw());
    Ok((command.status()?, peak_memory()))
}

/// Names this process, and has it adopt the orphans among its descendants.
#[cfg(target_os = "linux")]
pub fn prepare(name: &str) {
    let _ = std::ffi::CString::new(name).map(|name| rustix::thread::set_name(&name));
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
}

#[cfg(not(target_os = "linux"))]
pub fn prepare(_: &str) {}

pub fn thread_id() -> i32 {
    cfg_select! {
        target_os = "linux" => rustix::thread::gettid().as_raw_nonzero().get(),
        _ => 0,
    }
}

#[cfg(target_os = "linux")]
fn kill_adopted() {
    use rustix::process::{Pid, Signal, WaitOptions, getpid, kill_process, wait, waitpid};
    let child = |found: std::fs::DirEntry| {
        let id = Pid::from_raw(found.file_name().to_str()?.parse().ok()?)?;
        // The line is `ID (NAME) STATE PARENT ...`, and a name can hold anything.
        let line = std::fs::read(found.path().join("stat")).ok()?;
        let after_name = str::from_utf8(line.rsplit(|&byte| byte == b')').next()?).ok()?;
        let parent = Pid::from_raw(after_name.split_whitespace().nth(1)?.parse().ok()?)?;
        (parent == getpid()).then_some(id)
    };
    // This fails once there is no child, which nearly always is at once.
    while let Ok(reaped) = wait(WaitOptions::NOHANG) {
        if reaped.is_some() {
            continue;
        }
        let children = std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child);
        let killed = Vec::from_iter(children.filter(|&id| kill_process(id, Signal::KILL).is_ok()));
        if killed.is_empty() {
            return;
        }
        killed.into_iter().for_each(|id| _ = waitpid(Some(id), WaitOptions::empty()));
    }
}
