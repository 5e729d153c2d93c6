//! Long work that leaves the GIL free, and that Ctrl-C stops.
//!
//! Python handles signals only on its main thread, and only when asked. So the caller asks now and
//! then: from inside a search of its own, or while it waits for the results of other threads.

use std::cell::Cell;
use std::num::NonZeroUsize;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use amphibox::internal::stop_searches_when;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// How long a signal may go unnoticed.
const PATIENCE: Duration = Duration::from_millis(50);

/// Does some work on the calling thread. If a signal handler raises, that ends any search in it.
pub fn in_foreground<T: Send>(py: Python<'_>, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    let raised = |py: Python<'_>| {
        PyErr::occurred(py) || py.check_signals().map_err(|error| error.restore(py)).is_err()
    };
    let asked = Cell::new(Instant::now());
    let stop = move || {
        let due = asked.get().elapsed() >= PATIENCE;
        due && Python::try_attach(raised).inspect(|_| asked.set(Instant::now())) == Some(true)
    };
    let result = py.detach(|| stop_searches_when(stop, work));
    PyErr::take(py).map_or(Ok(result), Err)
}

/// The threads of one call. Dropping them tells their work to stop, and does not wait.
///
/// The library's pools outlive a call. These do not, so no thread is left when Python forks.
pub struct Background {
    pool: ThreadPool,
    stop: Arc<AtomicBool>,
}

/// The threads that were asked for, or else one for each processor.
pub fn thread_count(threads: Option<NonZeroUsize>) -> usize {
    threads.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from)
}

impl Background {
    pub fn new(threads: usize) -> PyResult<Self> {
        let stop = Arc::new(AtomicBool::new(false));
        let pool = ThreadPoolBuilder::new().num_threads(threads).spawn_handler(|worker| {
            let stop = Arc::clone(&stop);
            let stopped = move || stop.load(Ordering::Relaxed);
            thread::Builder::new().spawn(|| stop_searches_when(stopped, || worker.run())).map(drop)
        });
        let pool = pool.build().map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
        Ok(Self { pool, stop })
    }

    /// Starts some work. Its parallel iterators run on these threads too. It is given a flag that
    /// is set once nobody waits for it.
    pub fn start<T: Send + 'static>(
        &self,
        work: impl FnOnce(&AtomicBool) -> T + Send + 'static,
    ) -> Pending<T> {
        let (sender, receiver) = mpsc::channel();
        let stop = Arc::clone(&self.stop);
        self.pool.spawn_fifo(move || {
            // It is no fault that the caller has stopped waiting.
            sender.send(panic::catch_unwind(AssertUnwindSafe(|| work(&stop)))).ok();
        });
        Pending(receiver)
    }

    /// Does some work on new threads, and waits for it.
    pub fn run<T: Send + 'static>(
        py: Python<'_>,
        threads: Option<NonZeroUsize>,
        work: impl FnOnce(&AtomicBool) -> T + Send + 'static,
    ) -> PyResult<T> {
        Self::new(thread_count(threads))?.start(work).wait(py)
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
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
