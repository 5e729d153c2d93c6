//! A*: the search of [`flat`](super::flat), with a bound on the energy still to spend, and with
//! going home made forced.
//!
//! The bound is what everybody would spend if they could walk through each other. A* takes states
//! in the order of energy spent plus bound. That is the same as Dijkstra's algorithm with each move
//! priced at what it adds to that sum, which is its *detour*: the steps that it takes away from the
//! shortest way home, and back.
//!
//! ```text
//!  #...........#     C leaves the first room for the third. Stopping at cell 3 or 5 is on its
//!  ###C#.#.#.###     way, and free. Stopping at cell 1 or 7 is a detour of two steps.
//! ```
//!
//! Going home has no detour and blocks nobody, so it is never a choice. And where amphipods can
//! be seen to block each other for good, the bound is infinite, and the state is dropped.

use super::flat::dijkstra;
use super::packed::{Layout, State, Walker};
use super::table::Table;
use crate::burrow::Burrow;
use crate::burrow::observer::{Cut, SearchObserver};
use crate::{Error, limits};

/// The least energy that sorts a burrow, or `None` if nothing does.
#[inline(never)]
pub(crate) fn least_energy(
    burrow: &Burrow,
    memory_cap: usize,
    observer: &mut impl SearchObserver,
) -> Result<Option<u32>, Error> {
    let Some((layout, start)) = Layout::new(burrow) else { return Ok(None) };
    let detours = search(&layout, settle(&layout, start), memory_cap, observer)?;
    Ok(detours.map(|table| bound(&layout, start) + table.energy(State::GOAL)))
}

/// Finds the least detours from a settled state to the goal.
pub(super) fn search(
    layout: &Layout,
    start: State,
    memory_cap: usize,
    observer: &mut impl SearchObserver,
) -> Result<Option<Table>, Error> {
    dijkstra(start, memory_cap, observer, |state, moves, observer| {
        for walker in layout.leaving(state) {
            for stop in layout.free_stops(state, walker.cell) {
                let (next, detour) = park(layout, state, walker, stop);
                if is_stuck(layout, next) {
                    observer.cut(Cut::NoRoom, 1);
                } else {
                    moves.push((next, detour));
                }
            }
        }
    })
}

/// The energy that sorts a state if nobody is ever in the way.
fn bound(layout: &Layout, state: State) -> u32 {
    let leavers = layout.rooms.iter().flat_map(|room| layout.leavers(state, room));
    let walkers = layout.parked(state).chain(leavers.copied());
    let mut arrived = [0; limits::BURROW_ROOMS];
    walkers
        .map(|walker| {
            // Those of one kind fill their room's cells, from one step down to all the way.
            arrived[walker.kind.home()] += 1;
            walker.kind.cost(walker.climb + across(layout, walker) + arrived[walker.kind.home()])
        })
        .sum()
}

/// The fewest steps along the hallway that bring somebody to the door of their home. One who has
/// to leave their own room steps aside and back.
fn across(layout: &Layout, walker: Walker) -> usize {
    match walker.cell.abs_diff(layout.home(walker.kind).door) {
        0 => 2,
        steps => steps,
    }
}

/// The settled state after a walk to a free stop, and the energy of its detour.
pub(super) fn park(layout: &Layout, state: State, walker: Walker, stop: usize) -> (State, u32) {
    let (next, _) = layout.park(state, walker, stop);
    let steps = walker.cell.abs_diff(stop) + stop.abs_diff(layout.home(walker.kind).door);
    (settle(layout, next), walker.kind.cost(steps - across(layout, walker)))
}

/// Sends home everybody who can go, from the hallway or straight from a room.
pub(super) fn settle(layout: &Layout, mut state: State) -> State {
    loop {
        let mut walkers = layout.parked(state).chain(layout.leaving(state));
        match walkers.find_map(|walker| layout.go_home(state, walker)) {
            Some((next, _)) => state = next,
            None => return state,
        }
    }
}

/// Whether those in the hallway can be seen never to get home.
///
/// It plays an easier game, in which whoever moves vanishes. A room empties if it has a free stop
/// in reach for each of its leavers who cannot walk straight home. What stays in the hallway even
/// then stays in the real game too.
fn is_stuck(layout: &Layout, mut state: State) -> bool {
    let can_go = |state, walker| layout.go_home(state, walker).is_some();
    while layout.parked(state).next().is_some() {
        let before = state;
        for room in &layout.rooms {
            let leavers = layout.leavers(state, room).iter().copied();
            let must_park = leavers.clone().filter(|&walker| !can_go(state, walker));
            if must_park.count() <= layout.free_stops(state, room.door).count() {
                state = leavers.fold(state, State::without);
            }
        }
        for walker in layout.parked(state) {
            if can_go(state, walker) {
                state = state.without(walker);
            }
        }
        if state == before {
            return true;
        }
    }
    false
}
