//! The best search for each shape: the tuned one for the standard burrow, and A* for any other.

use super::baselines::{astar, route};
use super::observer::SearchObserver;
use super::{Burrow, Move, Shape, search};
use crate::Error;
use crate::simd::Isa;

/// The least energy that sorts a burrow as it is given, or `None` if nothing does.
pub(crate) fn least_energy(burrow: &Burrow, memory_cap: usize) -> Result<Option<u32>, Error> {
    least_energy_on(burrow, Isa::best(), memory_cap, &mut ())
}

pub(crate) fn least_energy_on(
    burrow: &Burrow,
    isa: Isa,
    memory_cap: usize,
    observer: &mut impl SearchObserver,
) -> Result<Option<u32>, Error> {
    match burrow.shape {
        Shape::STANDARD => Ok(search::least_energy(burrow, isa, observer)),
        _ => astar::least_energy(burrow, memory_cap, observer),
    }
}

/// The moves of one solution with the least energy, or `None` if there is no solution.
pub(crate) fn best_moves(burrow: &Burrow, memory_cap: usize) -> Result<Option<Vec<Move>>, Error> {
    match burrow.shape {
        Shape::STANDARD => Ok(search::best_moves(burrow, Isa::best())),
        _ => route::best_moves(burrow, memory_cap),
    }
}
