//! No process of a solver's, and no copy, outlives the program.

use std::fs::{self, File};
use std::os::unix::process::CommandExt;
use std::process::Stdio;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process_group, test_kill_process};

use super::{COMMANDS, for_each_user};
use crate::finish;

/// Waits for something that is bound to happen. The limit only keeps a failure from hanging.
#[track_caller]
fn eventually<T>(found: impl Fn() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        match found() {
            Some(found) => return found,
            None => assert!(start.elapsed() < Duration::from_secs(300)),
        }
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn a_solver_and_its_copy_go_when_the_program_is_killed() {
    for_each_user(|home| {
        home.write(".env", "TOKEN=mine");
        for (words, signal) in
            COMMANDS.iter().flat_map(|it| [(it, Signal::KILL), (it, Signal::TERM)])
        {
            // In a process group of its own, and in a session of its own with no parent.
            for start in ["timeout 1000 solver wait; :", "(setsid solver wait &); sleep 1000"] {
                let report = home.folder.path("cache/running");
                let mut command = home.command(words, &format!("sh -c '{start}'"));
                command.env("REPORT", &report).arg("--allow-write").arg(home.folder.path("cache"));
                let mut child = command.process_group(0).stdout(Stdio::null()).spawn().unwrap();
                let id = eventually(|| {
                    fs::read_to_string(&report).ok()?.strip_suffix('\n')?.parse().ok()
                });
                kill_process_group(Pid::from_child(&child), signal).unwrap();
                child.wait().unwrap();
                eventually(|| test_kill_process(Pid::from_raw(id).unwrap()).err());
                eventually(|| (home.temporary_files() == 0).then_some(()));
                fs::remove_file(report).unwrap();
            }
        }
    });
}

#[test]
fn what_a_run_leaves_in_the_background_ends_with_it() {
    for_each_user(|home| {
        // The lock is free only if the last run's daemon is dead.
        home.assert_right("set -e; exec 9<~/aoc/a.sh; flock -n 9; setsid sleep 1000 & solver none");
        File::open(home.path("a.sh")).unwrap().try_lock().unwrap();
    });
}

#[test]
fn a_copy_that_a_power_cut_has_left_goes_at_the_next_start() {
    for_each_user(|home| {
        let names = ["amphibox-stale", "amphibox-in-use", "amphibox-notes"];
        names.iter().for_each(|name| home.folder.write(format!("tmp/{name}/run/.env"), "mine"));
        let lock =
            |name| File::create(home.folder.path(format!("tmp/{name}/amphibox-scratch.lock")));
        let locks = [names[0], names[1]].map(|name| lock(name).unwrap());
        locks[1].lock().unwrap();
        assert_eq!(finish(&mut home.command(COMMANDS[0], "solver none")).status, Some(0));
        assert_eq!(
            names.map(|name| home.folder.path("tmp").join(name).exists()),
            [false, true, true]
        );
    });
}
