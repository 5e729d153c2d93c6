//! The baseline's own algorithm, with only the data changed: Dijkstra's algorithm over positions
//! [packed](super::packed) in a `u64`, in a flat [`Table`].
//!
//! A move is an addition where [`naive`](super::naive) copies a diagram, a hash is one
//! multiplication, and an entry of the queue has 16 bytes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Limits;
use super::packed::{Layout, State};
use super::table::Table;
use crate::Error;
use crate::burrow::Burrow;
use crate::burrow::observer::{Cut, SearchObserver};

/// The least energy that sorts a burrow, or `None` if nothing does.
#[inline(never)]
pub(crate) fn least_energy(
    burrow: &Burrow,
    memory_cap: usize,
    observer: &mut impl SearchObserver,
) -> Result<Option<u32>, Error> {
    let Some((layout, start)) = Layout::new(burrow) else { return Ok(None) };
    let found = dijkstra(start, memory_cap, observer, |state, moves, _| {
        for walker in layout.parked(state) {
            moves.extend(layout.go_home(state, walker));
        }
        for walker in layout.leaving(state) {
            for stop in layout.free_stops(state, walker.cell) {
                moves.push(layout.park(state, walker, stop));
            }
            if layout.shape.has_adjacent_doors() {
                moves.extend(layout.go_home(state, walker));
            }
        }
    })?;
    Ok(found.map(|table| table.energy(State::GOAL)))
}

/// Finds the cheapest way to the goal, and returns the table of what it reached on the way.
/// `list_moves` adds to a list each state that follows a given one, with the price of the move.
pub(super) fn dijkstra<O: SearchObserver>(
    start: State,
    memory_cap: usize,
    observer: &mut O,
    list_moves: impl Fn(State, &mut Vec<(State, u32)>, &mut O),
) -> Result<Option<Table>, Error> {
    let mut cheapest = Table::new();
    cheapest.improves(start, 0);
    let mut queue = BinaryHeap::from([Reverse((0, start))]);
    let mut moves = Vec::new();
    let (mut sorted, mut limits) = (false, Limits::new(memory_cap));

    while let Some(Reverse((energy, state))) = queue.pop() {
        if state == State::GOAL {
            sorted = true;
            break;
        }
        observer.probed();
        if cheapest.energy(state) < energy {
            continue;
        }
        observer.expanded();
        list_moves(state, &mut moves, observer);

        // The queue may double too.
        let queue_bytes = (queue.len() + moves.len()).saturating_mul(2 * size_of::<(u32, State)>());
        limits.check(cheapest.peak_bytes().saturating_add(queue_bytes))?;
        cheapest.make_room();

        for (next, price) in moves.drain(..) {
            observer.generated();
            observer.probed();
            if cheapest.improves(next, energy + price) {
                queue.push(Reverse((energy + price, next)));
            } else {
                observer.cut(Cut::Seen, 1);
            }
        }
        observer.waiting(queue.len());
    }
    let (used, slots) = cheapest.load();
    observer.searched(used, slots);
    Ok(sorted.then_some(cheapest))
}
