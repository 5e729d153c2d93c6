//! What the hot loops do.

mod counts;

pub use self::counts::Counts;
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
