//! Long work that leaves the GIL free, and that Ctrl-C stops.
//!
//! Python handles signals only on its main thread, and only when asked. So the work runs on other
//! threads, while the caller waits for results and asks now and then.

use std::num::NonZeroUsize;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// How long a signal may go unnoticed.
const PATIENCE: Duration = Duration::from_millis(50);

/// Tells work that nobody waits for it any more.
#[derive(Clone, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// The threads of one call. Dropping them sets their [`Stop`], and does not wait.
///
/// A pool that outlived its call would hang a child of `os.fork`, which inherits no threads, and
/// `multiprocessing` forks.
pub struct Background {
    pool: ThreadPool,
    stop: Stop,
}

/// The threads that were asked for, or else one for each processor.
pub fn thread_count(threads: Option<NonZeroUsize>) -> usize {
    threads.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from)
}

impl Background {
    pub fn new(threads: usize) -> PyResult<Self> {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
        Ok(Self { pool, stop: Stop::default() })
    }

    /// Starts some work. Its parallel iterators run on these threads too.
    pub fn start<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Stop) -> T + Send + 'static,
    ) -> Pending<T> {
        let (sender, receiver) = mpsc::channel();
        let stop = self.stop.clone();
        self.pool.spawn_fifo(move || {
            // It is no fault that the caller has stopped waiting.
            sender.send(panic::catch_unwind(AssertUnwindSafe(|| work(&stop)))).ok();
        });
        Pending(receiver)
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.stop.0.store(true, Ordering::Relaxed);
    }
}

/// The result of work that has been started.
pub struct Pending<T>(Receiver<thread::Result<T>>);

impl<T: Send> Pending<T> {
    /// Waits without the GIL. The error is what a signal handler raised.
    pub fn wait(mut self, py: Python<'_>) -> PyResult<T> {
        loop {
            py.check_signals()?;
            // A `Receiver` is not `Sync`, so it is lent whole.
            let receiver = &mut self.0;
            match py.detach(move || receiver.recv_timeout(PATIENCE)) {
                Ok(result) => return Ok(result.unwrap_or_else(|cause| panic::resume_unwind(cause))),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => unreachable!("work always sends its result"),
            }
        }
    }
}
