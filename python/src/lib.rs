//! `amphibox._native`: the library's public API in plain Python values.
//!
//! The classes that users see are written in Python, in `amphibox/`, so that they pickle and print
//! like any other. `amphibox/_native.pyi` has the types of what is here.

mod answer;
mod background;
mod batch;
mod census;
mod compare;
mod explain;
mod generate;
mod profile;
mod solve;
mod text;
mod verify;

use std::fmt::Display;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::answer::check_answer;
    #[pymodule_export]
    use crate::batch::solve_batch;
    #[pymodule_export]
    use crate::census::{Listing, merge_census, take_census, tidy_census};
    #[pymodule_export]
    use crate::compare::{compare, puzzles_of, tally_words};
    #[pymodule_export]
    use crate::explain::{Cursor, explain, page};
    #[pymodule_export]
    use crate::generate::generate;
    #[pymodule_export]
    use crate::profile::profile;
    #[pymodule_export]
    use crate::solve::{engines, puzzle_of, solve};
    #[pymodule_export]
    use crate::verify::{hints, verify};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const CENSUS_DEPTH: usize = amphibox::internal::MAX_DEPTH;
    #[pymodule_export]
    const STATS: &[&str] = amphibox::profile::Stats::NAMES;
}
