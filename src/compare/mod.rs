//! Checks, shrinks and times any solver, in this process.
//!
//! One call in a test checks a solver, and fails with a small counter-example if it is wrong:
//!
//! ```
//! use amphibox::{Puzzle, compare};
//!
//! fn my_solver(input: &str) -> (Option<u64>, Option<u64>) {
//!     let solution = amphibox::solve(input).unwrap();
//!     (solution.part1.unwrap().value(), solution.part2.unwrap().value())
//! }
//!
//! compare::assert_solves(Puzzle::Burrow, my_solver);
//! ```
//!
//! [`check_answer`] judges a number alone, and names the known mistakes that give it.
//!
//! A [`Comparison`] also times its [`Contender`]s against each other, and gives a [`Report`].
//!
//! A panic is a result for that input. To keep such panics off standard error, the first closure
//! that is run wraps the panic hook; all other panics reach the hook as before. A closure that
//! never returns cannot be stopped.

mod comparison;
mod fingerprint;
mod gate;
pub(crate) mod instructions;
pub(crate) mod measurement;
mod report;
pub(crate) mod summary;

pub use self::comparison::{Comparison, Halt};
pub use self::report::{Report, Standing};
pub use crate::check::{
    AnswerCheck, Assessment, Fit, Inputs, NamedInput, PartCheck, check_answer, samples,
};
pub use crate::contender::{Contender, Fault, IntoReading, Reading, TimedReply};
pub use crate::timing::{Ratio, Timing};
pub use crate::verdict::Verdict;
use crate::{Part, Puzzle};

/// Checks a solver of both parts on the inputs of [`Comparison::check`].
///
/// # Panics
///
/// Unless the verdict is [`Verdict::Right`]. If it is wrong, the message holds a shrunk
/// counter-example, and names the mistake if it is a common one.
#[track_caller]
pub fn assert_solves<A: IntoReading, B: IntoReading>(
    puzzle: Puzzle,
    solver: impl FnMut(&str) -> (A, B),
) {
    assert_right(puzzle, Contender::new("the solver", solver));
}

/// Checks a solver of one part, as [`assert_solves`] does.
///
/// ```should_panic
/// use amphibox::{Part, Puzzle, compare};
///
/// compare::assert_solves_part(Puzzle::Warehouse, Part::One, |input| input.len());
/// ```
///
/// # Panics
///
/// Unless the verdict is [`Verdict::Right`].
#[track_caller]
pub fn assert_solves_part<A: IntoReading>(
    puzzle: Puzzle,
    part: Part,
    solver: impl FnMut(&str) -> A,
) {
    assert_right(puzzle, Contender::of_part("the solver", part, solver));
}

#[track_caller]
fn assert_right(puzzle: Puzzle, contender: Contender) {
    match Comparison::check(puzzle).run(&mut [contender]) {
        Ok(report) => assert!(report.standings[0].is_right(), "{}", report.standings[0]),
        Err(halt) => panic!("{halt}"),
    }
}
