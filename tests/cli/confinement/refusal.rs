//! On a kernel without Landlock, a solver runs only if the user agrees.

use std::fs::File;
use std::io::Write;

use rustix::pty::{self, OpenptFlags};
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use super::{COMMANDS, Home, assert_refuses};

/// Runs a test in a thread whose programs find that the kernel has no Landlock.
fn without_landlock(test: fn(&Home)) {
    let hidden = move || {
        let filter = SeccompFilter::new(
            [(libc::SYS_landlock_create_ruleset as _, Vec::new())].into(),
            SeccompAction::Allow,
            SeccompAction::Errno(libc::ENOSYS as u32),
            std::env::consts::ARCH.try_into().unwrap(),
        );
        if crate::can_confine() {
            seccompiler::apply_filter(&BpfProgram::try_from(filter.unwrap()).unwrap()).unwrap();
        }
        test(&Home::new(None));
    };
    std::thread::spawn(hidden).join().unwrap();
}

#[test]
fn with_no_terminal_it_takes_a_flag() {
    without_landlock(|home| {
        assert_refuses(home);
        for words in COMMANDS {
            let mut command = home.command(words, "sh -c 'solver none | tee input.txt'");
            home.assert_harmless(command.arg("--unconfined"), 0);
        }
        home.assert_harmless(&mut home.command("compare --no-timing --count", "1"), 0);
    });
}

#[test]
fn on_a_terminal_it_asks_once() {
    without_landlock(|home| {
        for (answer, status) in [("y\n", 0), ("\n", 2), ("no\n", 2)] {
            let keyboard = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
            pty::unlockpt(&keyboard).unwrap();
            let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
            let terminal = || pty::ioctl_tiocgptpeer(&keyboard, flags).unwrap();
            let mut command = home.command(COMMANDS[1], "solver none");
            command.args(["--solver", "solver part1"]).stdin(terminal()).stderr(terminal());
            File::from(keyboard.try_clone().unwrap()).write_all(answer.as_bytes()).unwrap();
            home.assert_harmless(&mut command, status);
        }
    });
}
