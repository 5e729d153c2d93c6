//! Ending the program on Ctrl-C, Ctrl-\, `kill` or a closed terminal, with nothing left half done.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, Once, OnceLock, PoisonError};
use std::time::Duration;
use std::{process, thread};

/// The exit status after an interrupt, away from a terminal.
const STATUS: i32 = 130;

static CLEAN_UPS: Mutex<Vec<fn()>> = Mutex::new(Vec::new());

static WRITING: Mutex<()> = Mutex::new(());

/// The lines that have gone to standard output.
pub(super) static LINES: AtomicU64 = AtomicU64::new(0);

static LAST_WORDS: OnceLock<Box<dyn Fn(u64) -> String + Send + Sync>> = OnceLock::new();

/// Has an interrupt say something on standard error, given the lines that were printed before it.
pub fn set_last_words(words: impl Fn(u64) -> String + Send + Sync + 'static) {
    LAST_WORDS.get_or_init(|| Box::new(words));
    catch_interrupts();
}

/// Holds an interrupt back, for up to a second, until the guard is dropped.
pub(super) fn hold_back() -> MutexGuard<'static, ()> {
    WRITING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on, an interrupt lets the line that is being printed finish, and runs the clean-ups.
pub fn catch_interrupts() {
    static ONCE: Once = Once::new();
    ONCE.call_once(system::listen);
}

/// Makes a write past `ulimit -f` fail as one to a full disk does. The signal that comes with it is
/// caught, since the solvers that the program starts would inherit one that is ignored.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    if !system::is_ignored(libc::SIGXFSZ) {
        let _ = signal_hook::flag::register(libc::SIGXFSZ, std::sync::Arc::default());
    }
}

/// Has an interrupt call a function first, on another thread, while the program's own threads go
/// on. Giving the same function again has no effect.
pub fn on_interrupt(clean_up: fn()) {
    catch_interrupts();
    let mut clean_ups = CLEAN_UPS.lock().unwrap_or_else(PoisonError::into_inner);
    if !clean_ups.iter().any(|&known| std::ptr::fn_addr_eq(known, clean_up)) {
        clean_ups.push(clean_up);
    }
}

/// Cleans up, and calls `end` between two writes.
fn wind_up(end: impl Fn() + Copy + Send + 'static) {
    // The lock stays taken, so that nothing new is begun that would need cleaning up.
    let clean_ups = CLEAN_UPS.lock().unwrap_or_else(PoisonError::into_inner);
    clean_ups.iter().for_each(|clean_up| clean_up());
    // A reader that has stopped reading would hold up a write for ever, to either stream.
    let after = |millis, then: Box<dyn Fn() + Send>| {
        drop(thread::Builder::new().spawn(move || {
            thread::sleep(Duration::from_millis(millis));
            then();
        }));
    };
    after(800, Box::new(say_last_words));
    after(1000, Box::new(end));
    let _writing = hold_back();
    say_last_words();
    end();
}

fn say_last_words() {
    static ONCE: Once = Once::new();
    let Some(words) = LAST_WORDS.get() else { return };
    ONCE.call_once(|| {
        // A progress bar may be on the line.
        let terminal = console::Term::stderr();
        let _ = terminal.is_term().then(|| terminal.clear_line());
        super::note(&words(LINES.load(Relaxed)));
    });
}

#[cfg(unix)]
mod system {
    use std::ffi::c_int;
    use std::io::{self, IsTerminal};

    use libc::{SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU};
    use signal_hook::iterator::Signals;

    use super::{STATUS, process, thread, wind_up};

    /// If no handler can be set, a signal just ends the program at once.
    pub fn listen() {
        // Asked now, since a terminal that has hung up no longer passes for one.
        let on_terminal =
            io::stdin().is_terminal() || io::stdout().is_terminal() || io::stderr().is_terminal();
        let Ok(mut signals) = Signals::new([0; 0]) else { return };
        let handle = signals.handle();
        let listener = thread::Builder::new().spawn(move || {
            let Some(signal) = signals.forever().next() else { return };
            wind_up(move || {
                // A shell leaves its loop only if the program died by the signal.
                if on_terminal {
                    let _ = signal_hook::low_level::emulate_default_handler(signal);
                }
                process::exit(STATUS)
            });
        });
        // Those by which a user, a terminal, a job scheduler or `ulimit -t` ends a program.
        for signal in [SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU] {
            if listener.is_ok() && !is_ignored(signal) {
                let _ = handle.add_signal(signal);
            }
        }
    }

    /// Whether the program was started with a signal ignored, as `nohup` starts it.
    #[allow(unsafe_code, reason = "no safe crate reads a signal's action without setting it")]
    pub fn is_ignored(signal: c_int) -> bool {
        // SAFETY: all zeros is a valid `sigaction`. With a null second argument the call changes
        // nothing, and only writes to `action`, which outlives it.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0
                && action.sa_sigaction == libc::SIG_IGN
        }
    }
}

#[cfg(not(unix))]
mod system {
    /// If no handler can be set, Ctrl-C just ends the program at once.
    pub fn listen() {
        let _ = ctrlc::set_handler(|| super::wind_up(|| super::process::exit(super::STATUS)));
    }
}
