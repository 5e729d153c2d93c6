//! Timing. Every figure is taken in [`Rounds`], and a solver can be timed only once it is
//! [judged](crate::check::Judged).

mod estimate;
mod groups;
mod race;
mod ratio;
mod rounds;
mod solvers;

pub use self::estimate::Estimate;
pub(crate) use self::estimate::median;
pub(crate) use self::race::Times;
pub use self::race::Timing;
pub use self::ratio::Ratio;
#[cfg(test)]
pub(crate) use self::ratio::mean;
pub(crate) use self::rounds::Rounds;
pub use self::rounds::medians;
pub(crate) use self::solvers::{costs, race};
