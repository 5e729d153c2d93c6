//! The hallway's geometry as sets of stops, in tables built at compile time.
//!
//! ```text
//! stop    0 1 . 2 . 3 . 4 . 5 6
//! room        0   1   2   3
//! ```
//!
//! # The ends are stacks
//!
//! Whoever is first into an end of the hallway takes the near stop (1 or 5), which is cheaper. If
//! a second follows while it is there, the first is taken to have chosen the far stop (0 or 6) all
//! along, and pays the difference then. That is exact: the far stop was free all that time, and
//! from either stop it is in nobody's way. It saves a branch on every visit to an end.
//!
//! As the number of a *move*, stop 0 therefore means "first into the left end" and stop 1 "second
//! into it", and likewise 6 and 5 on the right.

use super::quad::Quad;
use crate::burrow::{Kind, STOPS, door};

/// A set of stops: bit `i` for stop `i`.
pub(super) type Stops = u8;

/// The stops strictly between two hallway cells.
const fn between_cells(a: usize, b: usize) -> Stops {
    let mut stops = 0;
    let mut stop = 0;
    while stop < STOPS.len() {
        let cell = STOPS[stop];
        stops |= (((a < cell && cell < b) || (b < cell && cell < a)) as u8) << stop;
        stop += 1;
    }
    stops
}

/// The stops between the doors of two rooms.
#[inline(always)]
pub(super) const fn between(a: usize, b: usize) -> Stops {
    let (a, b) = (4u8 << a, 4u8 << b);
    a.abs_diff(b)
}

/// Whether a stop lies to the right of a room's door.
#[inline(always)]
pub(super) const fn is_right(room: usize, stop: usize) -> bool {
    stop > room + 1
}

/// A way from one room to one stop.
#[derive(Clone, Copy)]
pub(super) struct Way {
    /// The stops passed on the way.
    pub passes: Stops,
    /// The detour of each kind that takes it, in units of two energy.
    ///
    /// Everybody must walk from door to door, or one step aside and back if both doors are the
    /// same. Only a stop outside that stretch adds anything, there and back.
    pub detour: [u16; 4],
}

/// The way from each room to each stop.
pub(super) static WAYS: [[Way; 8]; 4] = {
    let mut ways = [[Way { passes: 0, detour: [0; 4] }; 8]; 4];
    let mut index = 0;
    while index < 4 * 7 * 4 {
        let (room, stop, home) = (index / 28, index / 4 % 7, index % 4);
        // The first into an end pays for the near stop.
        let cell = [1, 1, 3, 5, 7, 9, 9][stop] as usize;
        let there_and_on = cell.abs_diff(door(room)) + cell.abs_diff(door(home));
        let shortest = if room == home { 2 } else { door(room).abs_diff(door(home)) };
        ways[room][stop].passes = between_cells(door(room), STOPS[stop]);
        ways[room][stop].detour[home] =
            ((there_and_on - shortest) as u32 / 2 * Kind::ALL[home].energy()) as u16;
        index += 1;
    }
    ways
};

/// What one set of occupied stops allows.
#[derive(Clone, Copy)]
pub(super) struct View {
    /// For each room, the stops with a clear way to its door, occupied or not.
    pub in_sight: Quad,
    /// For each room, true for the rooms that it has a clear way to.
    pub neighbours: [Quad; 4],
    /// While one room is being cleared: for each room, the moves out of it.
    ///
    /// A stop between the mover's room and the one being cleared is left out, and so is a room
    /// cut off from it. Both follow from the rule of sides (see [`order`](super::order)).
    pub moves: [Quad; 4],
}

const fn view(occupied: Stops) -> View {
    let mut view =
        View { in_sight: Quad::NONE, neighbours: [Quad::NONE; 4], moves: [Quad::NONE; 4] };
    // An end that holds one amphipod has the far stop filled and the near one free.
    let mut filled = occupied;
    if filled & 0x03 == 0x02 {
        filled ^= 0x03;
    }
    if filled & 0x60 == 0x20 {
        filled ^= 0x60;
    }
    let free = !filled & !((!filled & 0x01) << 1) & !((!filled & 0x40) >> 1);

    let mut room = 0;
    while room < 4 {
        let mut reachable = 0;
        let mut stop = 0;
        while stop < STOPS.len() {
            let passes = WAYS[room][stop].passes;
            view.in_sight.0 |= Quad::only(room, ((occupied & passes == 0) as u8) << stop).0;
            reachable |= ((filled & passes == 0) as u8) << stop;
            stop += 1;
        }
        let mut other = 0;
        while other < 4 {
            if occupied & between(room, other) == 0 {
                view.neighbours[room].0 |= Quad::flag(other).0;
                view.moves[other].0 |= Quad::only(room, reachable & free & !between(room, other)).0;
            }
            other += 1;
        }
        room += 1;
    }
    view
}

static VIEWS: [View; 128] = {
    let mut views = [view(0); 128];
    let mut occupied = 0;
    while occupied < views.len() {
        views[occupied] = view(occupied as Stops);
        occupied += 1;
    }
    views
};

impl View {
    #[inline(always)]
    pub fn of(occupied: Stops) -> &'static Self {
        &VIEWS[usize::from(occupied & 0x7f)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stops_between_two_rooms_are_those_between_their_doors() {
        for (a, b) in (0..4).flat_map(|a| (0..4).map(move |b| (a, b))) {
            assert_eq!(between(a, b), between_cells(door(a), door(b)));
        }
    }

    #[test]
    fn an_end_offers_one_move_until_it_is_full() {
        let left_end = |occupied| View::of(occupied).moves[0].get(0) & 0b11;
        assert_eq!([0b00, 0b10, 0b01, 0b11].map(left_end), [0b01, 0b10, 0b10, 0b00]);
    }
}
