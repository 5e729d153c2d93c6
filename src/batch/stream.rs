//! Solving an endless series of inputs in bounded memory.
//!
//! ```text
//! feeder thread ──> waiting ──> rayon workers ──> solved ──> the caller's iterator
//!       ^                     (load, parse, play)                  │
//!       └──────────── sleeps while too much is in flight ──────────┘
//! ```
//!
//! A worker takes whatever is waiting, up to a chunk. So a slow source gets each result at once,
//! and a fast one builds up the backlog that fills the vector lanes.

use std::any::Any;
use std::borrow::Cow;
use std::collections::{BTreeMap, VecDeque};
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::{fmt, thread, vec};

use crate::{Error, Solution, Solver};

/// The chunks in flight for each thread: one being solved, one waiting, one being delivered.
const CHUNKS_IN_FLIGHT: usize = 3;

/// The bytes in flight above which the feeder sleeps.
const BYTES_IN_FLIGHT: usize = 64 << 20;

/// A worker lets the feeder replace its inputs this many at a time, as it parses them.
const REFILL: usize = 32;

/// An input of a [`Stream`]. Anything that is `AsRef<[u8]>` is one. Implement it yourself to have
/// the workers do the reading, or to carry a name along.
pub trait Source: Send + 'static {
    /// The input's bytes. It is called once, on a worker thread.
    ///
    /// # Errors
    ///
    /// An error becomes this input's result. [`Error`] converts from [`std::io::Error`].
    fn load(&mut self) -> Result<Cow<'_, [u8]>, Error>;

    /// The bytes that this value holds while it waits.
    fn held_bytes(&self) -> usize {
        0
    }
}

impl<T: AsRef<[u8]> + Send + 'static> Source for T {
    fn load(&mut self) -> Result<Cow<'_, [u8]>, Error> {
        Ok(Cow::Borrowed((*self).as_ref()))
    }

    fn held_bytes(&self) -> usize {
        self.as_ref().len()
    }
}

/// Takes one input, and says whether more are wanted.
type Push<'a, T> = &'a mut dyn FnMut(T) -> ControlFlow<()>;

type Solved<T> = (T, Result<Solution, Error>);

/// Each input with its result, in order, from [`Solver::stream`].
pub struct Stream<T> {
    shared: Arc<Shared<T>>,
    /// The index of the first input that is not in `ready`.
    next: u64,
    ready: vec::IntoIter<Solved<T>>,
}

struct Shared<T> {
    solver: Solver,
    queues: Mutex<Queues<T>>,
    /// Wakes the caller.
    solved: Condvar,
    /// Wakes the feeder.
    room: Condvar,
}

struct Queues<T> {
    waiting: VecDeque<T>,
    /// Chunks by the index of their first input, each with the bytes that it held.
    solved: BTreeMap<u64, (Vec<Solved<T>>, usize)>,
    /// The inputs that workers have taken.
    taken: u64,
    /// The inputs that wait, and those of a chunk that its worker has not come to.
    unparsed: usize,
    workers: usize,
    inputs_in_flight: usize,
    bytes_in_flight: usize,
    exhausted: bool,
    abandoned: bool,
    /// A panic in the caller's iterator or [`Source`], to be raised again in the caller.
    panic: Option<Box<dyn Any + Send>>,
}

impl Solver {
    /// Solves inputs as an iterator yields them. Reading, solving and using the results overlap,
    /// and memory does not grow with their number.
    ///
    /// The iterator runs on a thread of its own, a bounded way ahead. Dropping the stream stops it.
    ///
    /// ```
    /// use amphibox::Solver;
    /// use amphibox::generate::Burrows;
    ///
    /// let endless = (0..).map(|index| Burrows::new(1).text(index));
    /// for (text, result) in Solver::new().stream(endless).take(100) {
    ///     assert_eq!(result, amphibox::solve(text));
    /// }
    /// ```
    ///
    /// # Panics
    ///
    /// If the system cannot start a thread.
    pub fn stream<I>(&self, inputs: I) -> Stream<I::Item>
    where
        I: IntoIterator<IntoIter: Send + 'static, Item: Source>,
    {
        let inputs = inputs.into_iter();
        self.stream_from(|push| inputs.into_iter().try_for_each(push))
    }

    /// As [`stream`](Self::stream), for a source that cannot be an iterator. `produce` calls a
    /// function with each input, for as long as that says to continue.
    ///
    /// ```
    /// let stream = amphibox::Solver::new().stream_from(|push| push("#@O.#\n\n>\n"));
    /// assert_eq!(stream.count(), 1);
    /// ```
    ///
    /// # Panics
    ///
    /// If the system cannot start a thread.
    pub fn stream_from<T: Source>(
        &self,
        produce: impl FnOnce(&mut dyn FnMut(T) -> ControlFlow<()>) -> ControlFlow<()> + Send + 'static,
    ) -> Stream<T> {
        let queues = Queues {
            waiting: VecDeque::new(),
            solved: BTreeMap::new(),
            taken: 0,
            unparsed: 0,
            workers: 0,
            inputs_in_flight: 0,
            bytes_in_flight: 0,
            exhausted: false,
            abandoned: false,
            panic: None,
        };
        // The feeder is outside the caller's rayon pool, so the count is fixed here.
        let solver = self.thread_count().try_into().map_or(*self, |threads| self.threads(threads));
        let shared = Arc::new(Shared {
            solver,
            queues: Mutex::new(queues),
            solved: Condvar::new(),
            room: Condvar::new(),
        });
        let feeder = Arc::clone(&shared);
        thread::spawn(move || {
            feeder.catching(|| feeder.feed(produce));
            feeder.lock().exhausted = true;
            feeder.solved.notify_one();
        });
        Stream { shared, next: 0, ready: Vec::new().into_iter() }
    }
}

impl<T> Shared<T> {
    fn lock(&self) -> MutexGuard<'_, Queues<T>> {
        self.queues.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn catching(&self, work: impl FnOnce()) {
        if let Err(panic) = panic::catch_unwind(AssertUnwindSafe(work)) {
            self.lock().panic = Some(panic);
            self.solved.notify_one();
        }
    }
}

impl<T: Source> Shared<T> {
    fn feed(self: &Arc<Self>, produce: impl FnOnce(Push<T>) -> ControlFlow<()>) {
        let threads = self.solver.thread_count();
        let pool = super::pool::with_threads(threads);
        let chunk = self.solver.chunk_len().max(8);
        let most_in_flight = CHUNKS_IN_FLIGHT * threads * chunk;
        // Inputs take the most memory before they are parsed, and workers seldom all come at once.
        // With a longer queue, the longest stall of a run would set its peak.
        let most_unparsed = threads.div_ceil(2) * chunk;
        let _ = produce(&mut |input| {
            let mut queues = self.lock();
            queues.inputs_in_flight += 1;
            queues.unparsed += 1;
            queues.bytes_in_flight += input.held_bytes();
            queues.waiting.push_back(input);
            if queues.workers < threads {
                queues.workers += 1;
                drop(queues);
                let shared = Arc::clone(self);
                let work = move || shared.catching(|| shared.work());
                match &pool {
                    Some(pool) => pool.spawn(work),
                    None => work(),
                }
                queues = self.lock();
            }
            let full = |queues: &mut Queues<T>| {
                !queues.abandoned
                    && (queues.unparsed >= most_unparsed
                        || queues.inputs_in_flight >= most_in_flight
                        || queues.bytes_in_flight > BYTES_IN_FLIGHT)
            };
            let queues = self.room.wait_while(queues, full).unwrap_or_else(PoisonError::into_inner);
            if queues.abandoned { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
    }

    /// Solves chunks until nothing is waiting.
    fn work(&self) {
        let mut queues = self.lock();
        while !queues.waiting.is_empty() && !queues.abandoned {
            let (first, waiting) = (queues.taken, queues.waiting.len());
            let count = if queues.exhausted {
                self.solver.share_of(waiting)
            } else {
                waiting.min(self.solver.chunk_len())
            };
            let mut chunk: Vec<T> = queues.waiting.drain(..count).collect();
            queues.taken += count as u64;
            drop(queues);

            let bytes = chunk.iter().map(T::held_bytes).sum();
            let mut loaded = chunk.chunks_mut(REFILL).flat_map(|inputs| {
                self.lock().unparsed -= inputs.len();
                self.room.notify_one();
                inputs.iter_mut().map(T::load)
            });
            let results = self.solver.solve_chunk(&mut loaded);
            let solved = chunk.into_iter().zip(results).collect();

            queues = self.lock();
            queues.solved.insert(first, (solved, bytes));
            self.solved.notify_one();
        }
        queues.workers -= 1;
    }
}

impl<T> Stream<T> {
    /// How many results are at hand, so that taking them cannot block. When it is zero, a caller
    /// that buffers its output should flush.
    pub fn ready(&self) -> usize {
        self.ready.len()
    }
}

impl<T> Iterator for Stream<T> {
    type Item = Solved<T>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ready.len() == 0 {
            let mut queues = self.shared.lock();
            let (chunk, bytes) = loop {
                if let Some(chunk) = queues.solved.remove(&self.next) {
                    break chunk;
                }
                if let Some(panic) = queues.panic.take() {
                    queues.abandoned = true;
                    panic::resume_unwind(panic);
                }
                if queues.abandoned || (queues.exhausted && queues.inputs_in_flight == 0) {
                    return None;
                }
                queues = self.shared.solved.wait(queues).unwrap_or_else(PoisonError::into_inner);
            };
            queues.inputs_in_flight -= chunk.len();
            queues.bytes_in_flight = queues.bytes_in_flight.saturating_sub(bytes);
            self.shared.room.notify_one();
            self.next += chunk.len() as u64;
            self.ready = chunk.into_iter();
        }
        self.ready.next()
    }
}

impl<T> Drop for Stream<T> {
    fn drop(&mut self) {
        self.shared.lock().abandoned = true;
        self.shared.room.notify_one();
    }
}

impl<T> fmt::Debug for Stream<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stream").field("ready", &self.ready()).finish_non_exhaustive()
    }
}
