//! What the hot loops do: [`Solver::count`] gives the [`Counts`] that `amphibox profile` prints.
//!
//! # Profiling your own solver
//!
//! The counters are compiled into our kernels, so they cannot see inside a closure. Give yours the
//! inputs that the program generates, and run it under `perf record`, `samply record` or
//! `cargo flamegraph`. Our counts of the same inputs turn its time into a time for each move.
//!
//! ```
//! use std::hint::black_box;
//! use std::time::Instant;
//!
//! use amphibox::generate::Warehouses;
//! use amphibox::{Input, Solver};
//!
//! # let my_solver = |text: &str| text.len();
//! let texts: Vec<String> = (0..10).map(|index| Warehouses::new(0).text(index)).collect();
//! let start = Instant::now();
//! for text in &texts {
//!     black_box(my_solver(text));
//! }
//! let nanoseconds = start.elapsed().as_nanos() as f64;
//!
//! let inputs = texts.iter().map(Input::parse).collect::<Result<Vec<_>, _>>()?;
//! let moves = Solver::new().count(&inputs).moves;
//! assert_eq!(moves, 10 * 2 * 20_000);
//! println!("{:.1} ns a move", nanoseconds / moves as f64);
//! # Ok::<(), amphibox::Error>(())
//! ```

mod counts;

pub use self::counts::Counts;
pub use crate::burrow::observer::Cut;
use crate::{Input, Solver};

impl Solver {
    /// Solves some inputs on the calling thread, with counters compiled into the same code.
    ///
    /// ```
    /// use amphibox::{Input, Part, Solver};
    ///
    /// let counts = Solver::new().only(Part::One).count(&[Input::parse("#@O.#\n\n>>\n")?]);
    /// assert_eq!((counts.pushes, counts.blocked_pushes), (1, 1));
    /// # Ok::<(), amphibox::Error>(())
    /// ```
    pub fn count(&self, inputs: &[Input]) -> Counts {
        let mut counts = Counts::default();
        for chunk in inputs.chunks(self.chunk_len()) {
            self.solve_observed(chunk, &mut counts);
        }
        counts
    }
}
