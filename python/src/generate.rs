//! Inputs from a seed.

use amphibox::internal::Options;
use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::value_error;

fn set(options: &mut Options, name: &str, value: &Bound<'_, PyAny>) -> PyResult<()> {
    match name {
        "seed" => options.seed = value.extract()?,
        "hard" => options.hard = value.is_truthy()?,
        "size" => options.size = value.extract()?,
        "boxes" => options.boxes = value.extract()?,
        "walls" => options.walls = value.extract()?,
        "moves" => options.moves = value.extract()?,
        "depth" => options.depth = value.extract()?,
        "rooms" => options.rooms = value.extract()?,
        "doors" => options.doors = value.extract()?,
        "hallway" => options.hallway = value.extract()?,
        "solvable" => options.solvable = value.is_truthy()?,
        "under_way" => options.under_way = value.is_truthy()?,
        _ => return Err(value_error("there is no such option")),
    }
    Ok(())
}

/// Checks some options, and makes the input of an index if there is one.
#[pyfunction]
pub fn generate(puzzle: &str, given: Bound<'_, PyDict>, index: Option<u64>) -> PyResult<String> {
    let (py, mut options) = (given.py(), Options::default());
    for (name, value) in given {
        set(&mut options, name.extract()?, &value).map_err(|error| {
            let message = format!("{name} is {value:?}: {}", error.value(py));
            match error.is_instance_of::<PyOverflowError>(py) {
                true => value_error(message),
                false => PyErr::from_type(error.get_type(py), message),
            }
        })?;
    }
    let puzzle = puzzle.parse().map_err(value_error)?;
    options.check(Some(puzzle)).map_err(value_error)?;
    Ok(py.detach(|| index.map(|index| options.text(puzzle, index)).unwrap_or_default()))
}
