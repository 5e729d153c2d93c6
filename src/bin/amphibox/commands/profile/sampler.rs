//! Call stacks of the running thread, taken by a signal. It needs neither root nor perf.
//!
//! The `pprof` crate does the same, but counts all samples in one machine function as its first
//! sample. A kernel is one such function, so its inlined parts could not be told apart. No crate
//! offers the bare addresses behind a safe call, which is why this module has `unsafe`.
//!
//! One risk remains. No system promises that its unwinder may be called from a signal handler. It
//! takes the loader's lock, and may take its own, so it can deadlock in a thread that is loading a
//! library or unwinding. That is why only a [`Solver`] is sampled, which loads nothing, and why a
//! panic stops the sampling.

use std::hint::black_box;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::Duration;
use std::{io, thread};

use amphibox::Solver;

/// The name of the signal handler. It and the next frame are in every stack, and are not work.
pub const HANDLER: &str = "record_stack";

const INTERVAL: Duration = Duration::from_micros(500);
const MOST_STACKS: usize = 1024;
const MOST_FRAMES: usize = 128;

/// The addresses of each stack, innermost first, then a zero. A signal handler cannot allocate.
static STACKS: [[AtomicUsize; MOST_FRAMES + 1]; MOST_STACKS] =
    [const { [const { AtomicUsize::new(0) }; MOST_FRAMES + 1] }; MOST_STACKS];
static TAKEN: AtomicUsize = AtomicUsize::new(0);

/// The thread that is sampled.
static SAMPLED: AtomicUsize = AtomicUsize::new(0);

fn this_thread() -> usize {
    // SAFETY: `pthread_self` has no conditions, and may be called in a signal handler.
    unsafe { libc::pthread_self() as usize }
}

#[inline(never)]
extern "C" fn record_stack(_signal: libc::c_int) {
    // A SIGPROF from outside may reach any thread.
    if this_thread() != SAMPLED.load(SeqCst) || thread::panicking() {
        return;
    }
    let Some(stack) = STACKS.get(TAKEN.load(SeqCst)) else { return };
    let errno = errno::errno();
    let mut len = 0;
    let record = |frame: &backtrace::Frame| {
        stack[len].store(frame.ip() as usize, SeqCst);
        len += 1;
        len < MOST_FRAMES
    };
    // SAFETY: no other trace can run. Only one thread gets here, the signal is blocked in its own
    // handler, and that thread is solving and not unwinding.
    unsafe { backtrace::trace_unsynchronized(record) };
    stack[len].store(0, SeqCst);
    TAKEN.fetch_add(1, SeqCst);
    errno::set_errno(errno);
}

/// While it lives, SIGPROF samples this thread. It holds the signal's earlier action.
struct Sampling(libc::sigaction);

impl Sampling {
    fn start() -> io::Result<Self> {
        // The unwinder sets itself up on its first use, which must not be in the handler.
        backtrace::trace(|_| true);
        TAKEN.store(0, SeqCst);
        SAMPLED.store(this_thread(), SeqCst);
        // SAFETY: all zeros is a valid `sigaction`, which blocks no other signal. The handler touches
        // only atomics, `errno` and the unwinder. Both pointers outlive the call.
        unsafe {
            let [mut ours, mut earlier]: [libc::sigaction; 2] = std::mem::zeroed();
            ours.sa_sigaction = record_stack as *const () as libc::sighandler_t;
            ours.sa_flags = libc::SA_RESTART;
            match libc::sigaction(libc::SIGPROF, &raw const ours, &raw mut earlier) {
                0 => Ok(Self(earlier)),
                _ => Err(io::Error::last_os_error()),
            }
        }
    }
}

impl Drop for Sampling {
    fn drop(&mut self) {
        // SAFETY: ignoring runs no code, and the other action is the one that was there.
        unsafe {
            // Ignoring the signal first discards one that is on its way, and would end the program.
            libc::signal(libc::SIGPROF, libc::SIG_IGN);
            libc::sigaction(libc::SIGPROF, &raw const self.0, std::ptr::null_mut());
        }
    }
}

/// Solves some batches in turn until that has been interrupted often enough, and returns the stacks.
pub fn sample(solver: &Solver, batches: &[&[&[u8]]]) -> io::Result<Vec<Vec<usize>>> {
    let (sampling, worker) = (Sampling::start()?, this_thread());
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
        for batch in batches.iter().cycle().take_while(|_| !done.load(SeqCst)) {
            black_box(solver.solve_batch(batch));
        }
        io::Result::Ok(())
    })?;
    drop(sampling);
    let addresses = |stack: &[AtomicUsize]| {
        stack.iter().map(|address| address.load(SeqCst)).take_while(|&at| at != 0).collect()
    };
    Ok(STACKS[..TAKEN.load(SeqCst)].iter().map(|stack| addresses(stack)).collect())
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;

    #[test]
    fn the_earlier_handler_comes_back() {
        let heard = Arc::new(AtomicBool::new(false));
        signal_hook::flag::register(libc::SIGPROF, Arc::clone(&heard)).unwrap();
        let stacks = sample(&Solver::new(), &[&[b"#@O.#\n\n>"]]).unwrap();
        assert!(!stacks.is_empty() && !heard.load(SeqCst));
        signal_hook::low_level::raise(libc::SIGPROF).unwrap();
        assert!(heard.load(SeqCst));
    }
}
