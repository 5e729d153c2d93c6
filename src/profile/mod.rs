//! Where the time goes: in your solver, and in ours.
//!
//! A [`Profiler`] checks your solver, times it on inputs that vary its work, and says what to change.
//!
//! ```
//! use std::time::Duration;
//!
//! use amphibox::Puzzle;
//! use amphibox::compare::Contender;
//! use amphibox::profile::Profiler;
//!
//! let mut mine = Contender::new("mine", |input| {
//!     let solution = amphibox::solve(input).unwrap();
//!     (solution.part1, solution.part2)
//! });
//! let profile = Profiler::new(Puzzle::Warehouse).budget(Duration::from_secs(1)).run(&mut mine)?;
//! assert!(profile.checked > 20);
//! println!("{profile}");
//! # Ok::<(), amphibox::profile::Unprofiled>(())
//! ```
//!
//! [`Solver::count`] gives the [`Counts`] of what our own hot loops do.

mod counts;
pub(crate) mod solver;
mod stats;

pub use self::counts::Counts;
pub use self::solver::{
    Costs, MoveCosts, Profiler, SolverProfile, StateCosts, StateRow, Unprofiled,
};
pub use self::stats::Stats;
pub use crate::burrow::observer::Cut;
pub use crate::timing::Estimate;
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
