//! Solving an endless series of inputs in bounded memory.
//!
//! ```text
//! feeder thread ──> waiting ──> rayon workers ──> solved ──> the caller's iterator
//!       ^                     (load, parse, play)                  │
//!       └──────────── sleeps while too much is in flight ──────────┘
//! ```
//!
//! A worker takes whatever is waiting, up to a chunk. So a slow source gets each result at once,
//! and a fast one builds up the backlog that fills the vector lanes. Before an input that may
//! take long, the worker hands over the results that it has.

use std::any::Any;
use std::collections::{BTreeMap, VecDeque};
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::{fmt, mem, thread, vec};

use super::{Group, Repeats, Source};
use crate::engine::Recipe;
use crate::{Error, Input, Solution, Solver};

/// The chunks in flight for each thread: one being solved, one waiting, one being delivered.
const CHUNKS_IN_FLIGHT: usize = 3;

/// The bytes in flight above which the feeder sleeps.
const BYTES_IN_FLIGHT: usize = 64 << 20;

/// With no more bytes in flight than this, the inputs are too small for a long queue to matter. The
/// feeder then sleeps only once in a chunk, since waking it costs as much as several such inputs.
const FEW_BYTES: usize = 1 << 20;

/// A worker lets the feeder replace its inputs this many at a time, as it parses them.
const REFILL: usize = 32;

/// Takes one input, and says whether more are wanted.
type Push<'a, T> = &'a (dyn Fn(T) -> ControlFlow<()> + Sync);

type Solved<T> = (T, Result<Solution, Error>);

/// What the caller finds at some index.
enum Delivery<T> {
    /// Consecutive results, and the bytes that their inputs held.
    Results(Vec<Solved<T>>, usize),
    /// A panic in the caller's iterator or [`Source`], to be raised again in the caller.
    Panic(Box<dyn Any + Send>),
}

/// Each input with its result, in order, from [`Solver::stream`].
///
/// If the inputs' iterator or a [`Source`] panics, the results before that input still come, and
/// then [`next`](Iterator::next) raises the panic again.
pub struct Stream<T> {
    shared: Arc<Shared<T>>,
    /// The index of the first input that is not in `ready`.
    next: u64,
    ready: vec::IntoIter<Solved<T>>,
}

struct Shared<T> {
    solver: Solver,
    repeats: Repeats,
    queues: Mutex<Queues<T>>,
    /// Wakes the caller.
    solved: Condvar,
    /// Wakes the threads that feed.
    room: Condvar,
}

struct Queues<T> {
    /// Each input with the bytes that it holds.
    waiting: VecDeque<(T, usize)>,
    /// By the index of the first input.
    solved: BTreeMap<u64, Delivery<T>>,
    /// The inputs that workers have taken.
    taken: u64,
    /// The inputs that wait, and those of a chunk that its worker has not come to.
    unparsed: usize,
    workers: usize,
    inputs_in_flight: usize,
    bytes_in_flight: usize,
    exhausted: bool,
    abandoned: bool,
}

impl Solver {
    /// Solves inputs as an iterator yields them. Reading, solving and using the results overlap,
    /// and memory does not grow with their number. A repeated burrow is solved only once, as in
    /// [`solve_batch`](Self::solve_batch).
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
        self.stream_from_threads(|mut push| {
            let _ = produce(&mut push);
        })
    }

    /// As [`stream_from`](Self::stream_from), for a source with several threads. The results are in
    /// the order of the calls.
    #[doc(hidden)]
    pub fn stream_from_threads<T: Source>(
        &self,
        produce: impl FnOnce(Push<T>) + Send + 'static,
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
        };
        // The feeder is outside the caller's rayon pool, so the count is fixed here.
        let solver = self.thread_count().try_into().map_or(*self, |threads| self.threads(threads));
        let shared = Arc::new(Shared {
            solver,
            repeats: Repeats::new(solver),
            queues: Mutex::new(queues),
            solved: Condvar::new(),
            room: Condvar::new(),
        });
        let feeder = Arc::clone(&shared);
        thread::spawn(move || {
            let fed = panic::catch_unwind(AssertUnwindSafe(|| feeder.feed(produce)));
            let mut queues = feeder.lock();
            queues.exhausted = true;
            if let Err(panic) = fed {
                let end = queues.taken + queues.waiting.len() as u64;
                queues.solved.insert(end, Delivery::Panic(panic));
            }
            feeder.solved.notify_one();
        });
        Stream { shared, next: 0, ready: Vec::new().into_iter() }
    }
}

impl<T> Shared<T> {
    fn lock(&self) -> MutexGuard<'_, Queues<T>> {
        self.queues.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn deliver(&self, first: u64, delivery: Delivery<T>) {
        self.lock().solved.insert(first, delivery);
        self.solved.notify_one();
    }
}

impl<T: Source> Shared<T> {
    fn feed(self: &Arc<Self>, produce: impl FnOnce(Push<T>)) {
        let threads = self.solver.thread_count();
        let pool = super::pool::with_threads(threads);
        let chunk = self.solver.chunk_len().max(8);
        let most_in_flight = CHUNKS_IN_FLIGHT * threads * chunk;
        // Inputs take the most memory before they are parsed, and workers seldom all come at once.
        // With a longer queue, the longest stall of a run would set its peak.
        let most_unparsed = threads.div_ceil(2) * chunk;
        produce(&|input| {
            let bytes = input.held_bytes();
            let mut queues = self.lock();
            queues.inputs_in_flight += 1;
            queues.unparsed += 1;
            queues.bytes_in_flight = queues.bytes_in_flight.saturating_add(bytes);
            queues.waiting.push_back((input, bytes));
            if queues.workers < threads {
                queues.workers += 1;
                drop(queues);
                let shared = Arc::clone(self);
                let work = move || shared.work();
                match &pool {
                    Some(pool) => pool.spawn(work),
                    None => work(),
                }
                queues = self.lock();
            }
            let full = |queues: &mut Queues<T>| {
                !queues.abandoned
                    && ((queues.unparsed >= most_unparsed && queues.bytes_in_flight > FEW_BYTES)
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
            let chunk: Vec<_> = queues.waiting.drain(..count).collect();
            queues.taken += count as u64;
            drop(queues);

            let group = Group::new(&self.repeats);
            let mut worker = Worker { shared: self, group, first, sources: Vec::new(), held: 0 };
            if let Err(panic) = panic::catch_unwind(AssertUnwindSafe(|| worker.solve(chunk))) {
                // If the engine itself panicked, the results in hand may be past saving.
                let _ = panic::catch_unwind(AssertUnwindSafe(|| worker.hand_over()));
                self.deliver(worker.first, Delivery::Panic(panic));
            }
            queues = self.lock();
        }
        queues.workers -= 1;
    }
}

/// The inputs of a chunk that a worker has read, and has not yet handed over.
struct Worker<'a, T> {
    shared: &'a Shared<T>,
    group: Group<'a>,
    /// The index of the first.
    first: u64,
    sources: Vec<T>,
    /// The bytes that they held while they waited.
    held: usize,
}

impl<T: Source> Worker<'_, T> {
    fn solve(&mut self, chunk: Vec<(T, usize)>) {
        let count = chunk.len();
        self.sources.reserve(count);
        for (index, (source, held)) in chunk.into_iter().enumerate() {
            if index % REFILL == 0 {
                let mut queues = self.shared.lock();
                queues.unparsed -= REFILL.min(count - index);
                if queues.bytes_in_flight > FEW_BYTES {
                    drop(queues);
                    self.shared.room.notify_all();
                }
            }
            self.add(source, held);
        }
        self.hand_over();
    }

    fn add(&mut self, mut source: T, held: usize) {
        let loaded = source.load();
        let size = loaded.as_ref().map_or(0, |bytes| bytes.len());
        if !self.group.can_wait_for(size) {
            self.hand_over();
        }
        let solver = self.shared.solver;
        let mut by_baseline = None;
        let input = loaded.and_then(|bytes| match solver.recipe {
            Recipe::Tuned { isa, .. } => Input::parse_on(&bytes, isa),
            // A baseline reads the bytes for itself, so that it shares no code with the kernels.
            _ => {
                by_baseline = Some(solver.solve(&bytes));
                Input::parse(&bytes)
            }
        });
        let slow = input.as_ref().is_ok_and(|input| self.group.may_be_slow(input, size));
        if slow {
            self.hand_over();
        }
        if let Ok(input) = &input {
            source.on_parsed(input);
        }
        match by_baseline {
            Some(result) => self.group.add_solved(result),
            None => self.group.add(input, size),
        }
        self.sources.push(source);
        self.held = self.held.saturating_add(held);
        if slow {
            self.hand_over();
        }
    }

    fn hand_over(&mut self) {
        let sources = mem::take(&mut self.sources);
        if sources.is_empty() {
            return;
        }
        let results: Vec<_> = sources.into_iter().zip(self.group.finish()).collect();
        let first = self.first;
        self.first += results.len() as u64;
        self.shared.deliver(first, Delivery::Results(results, mem::take(&mut self.held)));
    }
}

impl<T> Stream<T> {
    /// How many results are at hand, so that taking them cannot block. When it is zero, a caller
    /// that buffers its output should flush.
    #[doc(hidden)]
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
                match queues.solved.remove(&self.next) {
                    Some(Delivery::Results(chunk, bytes)) => break (chunk, bytes),
                    Some(Delivery::Panic(panic)) => {
                        queues.abandoned = true;
                        self.shared.room.notify_all();
                        panic::resume_unwind(panic);
                    }
                    None => {}
                }
                if queues.abandoned || (queues.exhausted && queues.inputs_in_flight == 0) {
                    return None;
                }
                queues = self.shared.solved.wait(queues).unwrap_or_else(PoisonError::into_inner);
            };
            queues.inputs_in_flight -= chunk.len();
            queues.bytes_in_flight = queues.bytes_in_flight.saturating_sub(bytes);
            self.shared.room.notify_all();
            self.next += chunk.len() as u64;
            self.ready = chunk.into_iter();
        }
        self.ready.next()
    }
}

impl<T> Drop for Stream<T> {
    fn drop(&mut self) {
        self.shared.lock().abandoned = true;
        self.shared.room.notify_all();
    }
}

impl<T> fmt::Debug for Stream<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stream").field("ready", &self.ready()).finish_non_exhaustive()
    }
}
