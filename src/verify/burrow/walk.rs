//! The rules, for any walk that somebody may draw.
//!
//! The engines know only the moves worth making. A person may also stop halfway down a room, shuffle
//! within it, or leave home again, and all of that is legal.

use crate::burrow::{Burrow, Kind, Place, Shape};
use crate::verify::Cause;

/// One amphipod's walk, legal or not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Walk {
    pub kind: Kind,
    pub from: Place,
    pub to: Place,
}

/// A broken rule, and who stands in the way, if anybody does.
type Breach = (Cause, Option<Place>);

/// Every place of a burrow.
pub(super) fn places(burrow: &Burrow) -> impl Iterator<Item = Place> + use<> {
    let (shape, depth) = (burrow.shape(), burrow.depth());
    let hallway = (0..shape.hallway()).map(|cell| Place::Hallway { cell });
    hallway.chain((0..shape.rooms()).flat_map(move |room| cells_of(room, depth)))
}

/// The places of a room, from the top down.
pub(super) fn cells_of(room: usize, depth: usize) -> impl DoubleEndedIterator<Item = Place> {
    (0..depth).map(move |level| Place::Room { room, level })
}

/// The kinds that two diagrams have in different numbers, as in `1 A and 3 B`.
pub(super) fn miscount(before: &Burrow, after: &Burrow) -> Option<String> {
    let count =
        |burrow: &Burrow, kind| places(burrow).filter(|&at| burrow.get(at) == Some(kind)).count();
    let wrong = Kind::ALL.into_iter().filter(|&kind| count(before, kind) != count(after, kind));
    let wrong: Vec<_> =
        wrong.map(|kind| format!("{} {}", count(after, kind), kind.letter())).collect();
    (!wrong.is_empty()).then(|| wrong.join(" and "))
}

impl Walk {
    /// The walk that is the whole difference between two diagrams, if there is one.
    pub fn between(before: &Burrow, after: &Burrow) -> Option<Self> {
        let changed: Vec<_> =
            places(before).filter(|&at| before.get(at) != after.get(at)).collect();
        let [one, other] = changed[..] else { return None };
        [(one, other), (other, one)].into_iter().find_map(|(from, to)| {
            let walk = Self { kind: before.get(from)?, from, to };
            (before.get(to).is_none() && walk.made(before) == *after).then_some(walk)
        })
    }

    /// The places that it steps on, in order.
    pub fn path(self, shape: Shape) -> Vec<Place> {
        let ((mut cell, mut depth), (end, down)) = (self.from.exit(shape), self.to.exit(shape));
        let towards = |from: usize, to| if from < to { from + 1 } else { from - 1 };
        let mut path = Vec::new();
        while (cell, depth) != (end, down) {
            match depth {
                _ if cell == end => depth = towards(depth, down),
                0 => cell = towards(cell, end),
                _ => depth -= 1,
            }
            path.push(
                match shape.doors().position(|door| door == cell).zip(depth.checked_sub(1)) {
                    Some((room, level)) => Place::Room { room, level },
                    None => Place::Hallway { cell },
                },
            );
        }
        path
    }

    pub fn energy(self, shape: Shape) -> u64 {
        self.kind.cost(self.path(shape).len()).into()
    }

    /// The position after it.
    pub fn made(self, burrow: &Burrow) -> Burrow {
        let mut next = burrow.clone();
        *next.cell_mut(self.from) = None;
        *next.cell_mut(self.to) = Some(self.kind);
        next
    }

    /// The rule that it breaks, if any.
    pub fn breach(self, burrow: &Burrow) -> Option<Breach> {
        let obstacle = || {
            let taken = self.path(burrow.shape()).into_iter().find(|&at| burrow.get(at).is_some());
            taken.map(|place| (Cause::PassesThrough, Some(place)))
        };
        match (self.from, self.to) {
            (Place::Room { room, .. }, Place::Room { room: same, .. }) if room == same => {
                obstacle()
            }
            (Place::Hallway { .. }, Place::Hallway { .. }) => Some((Cause::HallwayToHallway, None)),
            _ => arrival_breach(burrow, self.kind, self.to).or_else(obstacle),
        }
    }
}

/// The rule against coming to a place, from wherever, if there is one.
pub(super) fn arrival_breach(burrow: &Burrow, kind: Kind, to: Place) -> Option<Breach> {
    match to {
        Place::Hallway { cell } => {
            burrow.shape().is_door(cell).then_some((Cause::StopsAtDoor, None))
        }
        Place::Room { room, .. } if room != kind.home() => Some((Cause::ForeignRoom, None)),
        Place::Room { room, .. } => cells_of(room, burrow.depth())
            .find(|&at| burrow.get(at).is_some_and(|other| other != kind))
            .map(|stranger| (Cause::StrangerInRoom, Some(stranger))),
    }
}
