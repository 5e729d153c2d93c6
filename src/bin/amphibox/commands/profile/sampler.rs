//! Call stacks of the running thread, taken by a signal. It needs neither root nor perf.
//!
//! The `pprof` crate does the same, but counts all samples in one machine function as its first
//! sample. A kernel is one such function, so its inlined parts could not be told apart. No crate
//! offers the bare addresses behind a safe call, which is why this module has `unsafe`.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::Duration;
use std::{io, thread};

/// The name of the signal handler. It and the next frame are in every stack, and are not work.
pub const HANDLER: &str = "record_stack";

const INTERVAL: Duration = Duration::from_micros(500);
const MOST_STACKS: usize = 1024;
const MOST_FRAMES: usize = 128;

/// The addresses of each stack, innermost first, then a zero. A signal handler cannot allocate.
static STACKS: [[AtomicUsize; MOST_FRAMES + 1]; MOST_STACKS] =
    [const { [const { AtomicUsize::new(0) }; MOST_FRAMES + 1] }; MOST_STACKS];
static TAKEN: AtomicUsize = AtomicUsize::new(0);

#[inline(never)]
extern "C" fn record_stack(_signal: libc::c_int) {
    let Some(stack) = STACKS.get(TAKEN.load(SeqCst)) else { return };
    let mut len = 0;
    let record = |frame: &backtrace::Frame| {
        stack[len].store(frame.ip() as usize, SeqCst);
        len += 1;
        len < MOST_FRAMES
    };
    // SAFETY: no other trace can run. The signal goes to one thread, is blocked in its own handler,
    // and is sent only while that thread solves, which neither unwinds nor loads a library.
    unsafe { backtrace::trace_unsynchronized(record) };
    stack[len].store(0, SeqCst);
    TAKEN.fetch_add(1, SeqCst);
}

/// Repeats some work until it has been interrupted often enough, and returns the stacks.
pub fn sample(mut work: impl FnMut()) -> io::Result<Vec<Vec<usize>>> {
    // The unwinder sets itself up on its first use, which must not be in the handler.
    backtrace::trace(|_| true);
    TAKEN.store(0, SeqCst);
    // SAFETY: the handler touches only atomics and the unwinder. `pthread_self` has no conditions.
    let worker = unsafe {
        libc::signal(libc::SIGPROF, record_stack as *const () as libc::sighandler_t);
        libc::pthread_self() as usize
    };
    let done = AtomicBool::new(false);
    let interrupt = || {
        // The number of tries has a limit, because the signal may have been inherited blocked.
        for _ in (0..16 * MOST_STACKS).take_while(|_| TAKEN.load(SeqCst) < MOST_STACKS) {
            thread::sleep(INTERVAL);
            // SAFETY: the worker is alive, because it owns the scope of this thread.
            unsafe { libc::pthread_kill(worker as libc::pthread_t, libc::SIGPROF) };
        }
        done.store(true, SeqCst);
    };
    thread::scope(|scope| {
        thread::Builder::new().spawn_scoped(scope, interrupt)?;
        while !done.load(SeqCst) {
            work();
        }
        io::Result::Ok(())
    })?;
    let addresses = |stack: &[AtomicUsize]| {
        stack.iter().map(|address| address.load(SeqCst)).take_while(|&at| at != 0).collect()
    };
    let taken = TAKEN.swap(MOST_STACKS, SeqCst);
    Ok(STACKS[..taken].iter().map(|stack| addresses(stack)).collect())
}
