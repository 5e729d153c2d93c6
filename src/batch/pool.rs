//! Thread pools that outlive a call, so that a [`Solver`](crate::Solver) need not hold one.

use std::sync::{Arc, Mutex, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// The pools to keep. A program that tries many sizes does not pile up their threads.
const KEPT: usize = 4;

/// The process that started a pool, and the size that was asked for.
type Key = (u32, usize);

/// A pool of some threads, or `None` if the system has none to give.
pub(crate) fn with_threads(threads: usize) -> Option<Arc<ThreadPool>> {
    /// The latest used is last.
    static POOLS: Mutex<Vec<(Key, Arc<ThreadPool>)>> = Mutex::new(Vec::new());

    // A child of `fork` inherits the pools, but not their threads.
    let key = (if cfg!(unix) { std::process::id() } else { 0 }, threads);
    let mut pools = POOLS.lock().unwrap_or_else(PoisonError::into_inner);
    let pool = match pools.iter().position(|(held, _)| *held == key) {
        Some(index) => pools.remove(index).1,
        None => Arc::new(ThreadPoolBuilder::new().num_threads(threads).build().ok()?),
    };
    if pools.len() == KEPT {
        pools.remove(0);
    }
    pools.push((key, Arc::clone(&pool)));
    Some(pool)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pool_is_built_once() {
        let [first, second] = [3, 3].map(|threads| with_threads(threads).unwrap());
        assert!(Arc::ptr_eq(&first, &second) && first.current_num_threads() == 3);
    }
}
