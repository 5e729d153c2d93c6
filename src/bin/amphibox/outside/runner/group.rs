//! A process that leads a process group, or on Windows a job, so that all are killed as one.

use std::io;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus};

type Pipes = (Option<ChildStdin>, Option<ChildStdout>, Option<ChildStderr>);

#[cfg(unix)]
pub struct Group(std::process::Child);

#[cfg(unix)]
impl Group {
    /// `posix_spawn` is the quick way. But only `fork` leaves our code out of the child's peak
    /// memory, and only its `execvp` gives a script with no `#!` line to the shell. Naming the
    /// user's group asks for it.
    pub fn spawn(mut command: Command, is_measured: bool) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        command.process_group(0);
        if !is_measured {
            match command.spawn() {
                Err(error) if error.raw_os_error() == Some(libc::ENOEXEC) => {}
                started => return started.map(Self),
            }
        }
        command.gid(rustix::process::getegid().as_raw()).spawn().map(Self)
    }

    pub fn take_pipes(&mut self) -> Pipes {
        (self.0.stdin.take(), self.0.stdout.take(), self.0.stderr.take())
    }

    pub fn kill(&mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};
        let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
        // It may have joined another group.
        let _ = self.0.kill();
    }

    pub fn reap(mut self) -> io::Result<ExitStatus> {
        self.0.wait()
    }
}

#[cfg(windows)]
pub struct Group(Box<dyn process_wrap::std::ChildWrapper>);

#[cfg(windows)]
impl Group {
    pub fn spawn(command: Command, _: bool) -> io::Result<Self> {
        use process_wrap::std::{CommandWrap, JobObject};
        CommandWrap::from(command).wrap(JobObject).spawn().map(Self)
    }

    pub fn take_pipes(&mut self) -> Pipes {
        (self.0.stdin().take(), self.0.stdout().take(), self.0.stderr().take())
    }

    pub fn is_running(&mut self) -> bool {
        matches!(self.0.inner_mut().try_wait(), Ok(None))
    }

    pub fn kill(&mut self) {
        let _ = self.0.start_kill();
        let _ = self.0.inner_mut().start_kill();
    }

    pub fn reap(mut self) -> io::Result<ExitStatus> {
        self.0.inner_mut().wait()
    }
}

impl Group {
    pub fn id(&self) -> u32 {
        self.0.id()
    }
}
