//! Inputs from a seed. Python has checked the ranges, which the library would clamp.

use amphibox::burrow::Shape;
use amphibox::generate::{Burrows, Warehouses};
use pyo3::prelude::*;

use crate::value_error;

/// Applies a setting, if it was given.
fn given<S, T>(series: S, setting: Option<T>, apply: impl FnOnce(S, T) -> S) -> S {
    match setting {
        Some(value) => apply(series, value),
        None => series,
    }
}

fn switched<S>(series: S, on: bool, apply: impl FnOnce(S) -> S) -> S {
    if on { apply(series) } else { series }
}

#[pyfunction]
#[allow(clippy::too_many_arguments)]
pub fn warehouse(
    py: Python<'_>,
    index: u64,
    seed: u64,
    size: Option<(usize, usize)>,
    walls: Option<f64>,
    boxes: Option<f64>,
    moves: Option<usize>,
    hard: bool,
) -> String {
    let series = given(Warehouses::new(seed), size, |it, (width, height)| it.size(width, height));
    let series = given(series, walls, Warehouses::walls);
    let series = given(series, boxes, Warehouses::boxes);
    let series = given(series, moves, Warehouses::moves);
    let series = switched(series, hard, Warehouses::hard);
    py.detach(|| series.text(index))
}

#[pyfunction]
#[allow(clippy::too_many_arguments)]
pub fn burrow(
    py: Python<'_>,
    index: u64,
    seed: u64,
    depth: usize,
    shape: (usize, Vec<usize>),
    solvable: bool,
    under_way: bool,
    hard: bool,
) -> PyResult<String> {
    let shape = Shape::new(shape.0, &shape.1).map_err(value_error)?;
    let series = Burrows::new(seed).shape(shape).depth(depth);
    let series = switched(series, solvable, Burrows::solvable);
    let series = switched(series, under_way, Burrows::under_way);
    let series = switched(series, hard, Burrows::hard);
    Ok(py.detach(|| series.text(index)))
}

/// Refuses a hallway and doors that make no burrow.
#[pyfunction]
pub fn check_shape(hallway: usize, doors: Vec<usize>) -> PyResult<()> {
    Shape::new(hallway, &doors).map(drop).map_err(value_error)
}
