//! From what [`astar`](super::astar) reached back to a list of moves.

use std::collections::HashSet;

use super::astar::{park, search, settle};
use super::packed::{Layout, State};
use super::table::Table;
use crate::Error;
use crate::burrow::{Burrow, Move, Place};

/// The moves of one solution with the least energy, or `None` if there is no solution.
pub(crate) fn best_moves(start: &Burrow, memory_cap: usize) -> Result<Option<Vec<Move>>, Error> {
    let Some((layout, state)) = Layout::new(start) else { return Ok(None) };
    let state = settle(&layout, state);
    let Some(table) = search(&layout, state, memory_cap, &mut ())? else { return Ok(None) };
    let mut parkings = retrace(&layout, &table, state, &mut HashSet::new()).unwrap_or_default();

    let (mut burrow, mut moves) = (start.clone(), Vec::new());
    loop {
        let homeward = burrow.straight_home().chain(burrow.home_from_hallway()).next();
        let next = homeward.or_else(|| {
            let (door, cell) = parkings.pop()?;
            let (kind, from) = burrow.top(burrow.shape.doors().position(|it| it == door)?)?;
            burrow.walk(kind, from, Place::Hallway { cell })
        });
        let Some(step) = next else { return Ok(Some(moves)) };
        burrow = burrow.after(step);
        moves.push(step);
    }
}

/// The door and the stop of each walk into the hallway on a best way to the goal, the last first.
///
/// The table does not say where a state came from. But a move is on a best way to the next state
/// exactly when its detour is the difference of the two entries.
fn retrace(
    layout: &Layout,
    table: &Table,
    state: State,
    tried: &mut HashSet<u64>,
) -> Option<Vec<(usize, usize)>> {
    if state == State::GOAL {
        return Some(Vec::new());
    }
    for walker in layout.leaving(state) {
        for stop in layout.free_stops(state, walker.cell) {
            let (next, detour) = park(layout, state, walker, stop);
            if table.energy(next) == table.energy(state) + detour
                && table.energy(next) <= table.energy(State::GOAL)
                && tried.insert(next.0)
                && let Some(mut parkings) = retrace(layout, table, next, tried)
            {
                parkings.push((walker.cell, stop));
                return Some(parkings);
            }
        }
    }
    None
}
