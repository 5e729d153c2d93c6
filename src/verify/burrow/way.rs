//! The cheapest legal way from one diagram to another.
//!
//! Only those move whom the later diagram needs to: nobody leaves a room just to come back. Without
//! that, a walk through somebody could be explained by the other going home and coming out again.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::walk::{Walk, cells_of, miscount};
use crate::burrow::{Burrow, Kind, Place, solve};
use crate::{Error, ErrorKind, limits};

/// The most positions that one search holds.
const MOST_POSITIONS: usize = 1_000_000;

/// Those in a room, from the bottom up.
pub(super) fn stack(burrow: &Burrow, room: usize) -> Vec<(Kind, Place)> {
    cells_of(room, burrow.depth()).rev().filter_map(|at| Some((burrow.get(at)?, at))).collect()
}

/// How many at the bottom of a room are the same in two diagrams.
pub(super) fn staying(one: &[(Kind, Place)], other: &[(Kind, Place)]) -> usize {
    one.iter().zip(other).take_while(|(one, other)| one.0 == other.0).count()
}

/// The walks of a cheapest way, or `None` if there is no legal one.
pub(super) fn cheapest(start: &Burrow, target: &Burrow) -> Result<Option<Vec<Walk>>, Error> {
    let direct = Walk::between(start, target).filter(|walk| walk.breach(start).is_none());
    if direct.is_some() || miscount(start, target).is_some() {
        return Ok(direct.map(|walk| vec![walk]));
    }
    let stands_on_air = |room| {
        let stack = stack(start, room);
        !stack.iter().map(|&(_, at)| at).eq(cells_of(room, start.depth()).rev().take(stack.len()))
    };
    if !target.is_sorted() || (0..start.shape().rooms()).any(stands_on_air) {
        return search(start, target);
    }
    let moves = solve::best_moves(start, limits::SEARCH_MEMORY)?;
    Ok(moves.map(|moves| {
        moves.iter().map(|step| Walk { kind: step.kind, from: step.from, to: step.to }).collect()
    }))
}

/// Dijkstra's search, by energy and then by the number of moves.
fn search(start: &Burrow, target: &Burrow) -> Result<Option<Vec<Walk>>, Error> {
    let mut reached = HashMap::from([(start.clone(), ((0, 0), None::<Walk>))]);
    let mut queue = BinaryHeap::from([Reverse(((0u64, 0usize), start.clone()))]);
    while let Some(Reverse((cost, mut burrow))) = queue.pop() {
        if burrow == *target {
            let mut walks = Vec::new();
            while let Some(walk) = reached[&burrow].1 {
                walks.push(walk);
                burrow = Walk { from: walk.to, to: walk.from, ..walk }.made(&burrow);
            }
            walks.reverse();
            return Ok(Some(walks));
        }
        if cost > reached[&burrow].0 {
            continue;
        }
        if reached.len() > MOST_POSITIONS {
            let message = format!(
                "the way between two diagrams needs more than {MOST_POSITIONS} positions to find; \
                 draw some of the moves between them"
            );
            return Err(Error::new(ErrorKind::MemoryCap, message));
        }
        for walk in useful_walks(&burrow, target) {
            let (next, cost) =
                (walk.made(&burrow), (cost.0 + walk.energy(burrow.shape()), cost.1 + 1));
            if reached.get(&next).is_none_or(|&(known, _)| cost < known) {
                reached.insert(next.clone(), (cost, Some(walk)));
                queue.push(Reverse((cost, next)));
            }
        }
    }
    Ok(None)
}

/// The legal walks that can be part of a way to the target.
fn useful_walks(burrow: &Burrow, target: &Burrow) -> Vec<Walk> {
    let shape = burrow.shape();
    let (mut walks, mut leaving) = (Vec::new(), Vec::new());
    // For each room, where the target has the next to enter it.
    let mut vacancies = [None; limits::BURROW_ROOMS];
    for (room, vacancy) in vacancies.iter_mut().enumerate().take(shape.rooms()) {
        let (now, wanted) = (stack(burrow, room), stack(target, room));
        let staying = staying(&now, &wanted);
        let shifts = now.iter().zip(&wanted).take(staying).filter(|(now, wanted)| now != wanted);
        walks.extend(shifts.map(|(&(kind, from), &(_, to))| Walk { kind, from, to }));
        leaving.extend(now[staying..].last());
        *vacancy = wanted.get(staying).map(|&(_, place)| place);
    }
    let is_legal = |walk: &Walk| walk.breach(burrow).is_none();
    let homeward = |(kind, from): (Kind, Place)| {
        let walk = Walk { kind, from, to: vacancies[kind.home()]? };
        Some(walk).filter(|walk| target.get(walk.to) == Some(kind)).filter(is_legal)
    };
    for walk in burrow.parked().filter_map(homeward) {
        // One who cannot stay in the hallway loses nothing by going home at once.
        if target.get(walk.from) != Some(walk.kind) {
            return vec![walk];
        }
        walks.push(walk);
    }
    for (kind, from) in leaving {
        let stops = shape.stops().map(|cell| Place::Hallway { cell });
        let stops =
            stops.filter(|&to| vacancies[kind.home()].is_some() || target.get(to) == Some(kind));
        walks.extend(stops.map(|to| Walk { kind, from, to }).chain(homeward((kind, from))));
    }
    walks.retain(is_legal);
    walks
}
