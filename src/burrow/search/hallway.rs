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
//! In a [`Choice`](super::quad::Choice), stop 0 therefore means "first into the left end" and stop 1 "second
//! into it", and likewise 6 and 5 on the right.

use super::quad::{Quad, Stops};
use super::rooms::Rooms;
use crate::burrow::{STOPS, door};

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

/// For each room, the stops to the right of its door.
pub(super) const RIGHT: Quad =
    Quad::only(0, !0 << 2).with(1, !0 << 3).with(2, !0 << 4).with(3, !0 << 5);

/// The stops passed on the way from a room to a stop.
#[inline(always)]
pub(super) const fn passes(room: usize, stop: usize) -> Stops {
    let (door, stop) = (4u8 << room, 1u8 << stop);
    if stop < door { door - 2 * stop } else { stop - door }
}

/// What a stop adds to the way from a room to a home, in pairs of steps.
///
/// Everybody must walk from door to door, or one step aside and back if both doors are the same.
/// Only a stop outside that stretch adds anything, there and back.
pub(super) const fn detour(room: usize, stop: usize, home: usize) -> u8 {
    // The first into an end pays for the near stop.
    let cell = STOPS[[1, 1, 2, 3, 4, 5, 5][stop]];
    let shortest = if room == home { 2 } else { door(room).abs_diff(door(home)) };
    ((cell.abs_diff(door(room)) + cell.abs_diff(door(home)) - shortest) / 2) as u8
}

/// The free stops around a door, as far as the nearest amphipod on each side: `start..end`.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    start: usize,
    end: usize,
}

impl Gap {
    pub const ALL: Self = Self { start: 0, end: STOPS.len() };

    /// The most gaps around one door.
    pub const COUNT: usize = Self::around(1);

    /// How many gaps there are around a room's door.
    pub const fn around(room: usize) -> usize {
        Self::ALL.index(room) + 1
    }

    /// Its place among the gaps around a room's door. Any gap within it comes before it.
    pub const fn index(self, room: usize) -> usize {
        (self.end - (room + 2)) * (room + 3) + (room + 2 - self.start)
    }

    /// The gap with an [`index`](Self::index).
    pub const fn at(room: usize, index: usize) -> Self {
        Self { start: room + 2 - index % (room + 3), end: room + 2 + index / (room + 3) }
    }

    pub const fn holds(self, stop: usize) -> bool {
        self.start <= stop && stop < self.end
    }

    /// Whether a room's door is in it.
    pub const fn reaches(self, room: usize) -> bool {
        self.start <= room + 2 && room + 2 <= self.end
    }

    /// What is left once somebody stands on a stop, to the right of the door or to its left.
    pub const fn after(self, stop: usize, is_right: bool) -> Self {
        if is_right { Self { end: stop, ..self } } else { Self { start: stop + 1, ..self } }
    }
}

/// For each room, the stops with a clear way to its door, occupied or not.
#[inline(always)]
pub(super) fn in_sight(occupied: Stops) -> Quad {
    static IN_SIGHT: [Quad; 256] = {
        let (mut table, mut number) = ([Quad::NONE; 256], 0);
        while number < 256 * 4 * STOPS.len() {
            let (occupied, room, stop) = (number % 256, number / 256 % 4, number / 1024);
            if occupied as Stops & passes(room, stop) == 0 {
                table[occupied] = table[occupied].with(room, 1 << stop);
            }
            number += 1;
        }
        table
    };
    IN_SIGHT[usize::from(occupied)]
}

/// What one set of occupied stops allows.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct View {
    /// For each room, the rooms that it has a clear way to.
    pub neighbours: [Rooms; 4],
    /// While one room is being cleared: for each room, the moves out of it.
    ///
    /// A stop between the mover's room and the one being cleared is left out, and so is a room
    /// cut off from it. Both follow from the rule of sides (see [`order`](super::order)).
    pub moves: [Quad; 4],
    /// For each room, the index of the gap around its door.
    pub gaps: [u8; 4],
}

const fn view(occupied: Stops) -> View {
    let mut view = View { neighbours: [Rooms::NONE; 4], moves: [Quad::NONE; 4], gaps: [0; 4] };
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
        let (mut reachable, mut gap) = (0, Gap::ALL);
        let mut stop = 0;
        while stop < STOPS.len() {
            let passes = passes(room, stop);
            reachable |= ((filled & passes == 0) as u8) << stop;
            if filled & passes == 0 && filled >> stop & 1 != 0 {
                gap = gap.after(stop, is_right(room, stop));
            }
            stop += 1;
        }
        view.gaps[room] = gap.index(room) as u8;
        let mut other = 0;
        while other < 4 {
            if occupied & between(room, other) == 0 {
                view.neighbours[room] = view.neighbours[room].with(other);
                let stops = reachable & free & !between(room, other);
                view.moves[other] = view.moves[other].with(room, stops);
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

    fn between_cells(a: usize, b: usize) -> Stops {
        (0..7)
            .filter(|&stop| a.min(b) < STOPS[stop] && STOPS[stop] < a.max(b))
            .map(|stop| 1 << stop)
            .sum()
    }

    #[test]
    fn the_masks_agree_with_the_diagram() {
        for room in 0..4 {
            assert!((0..7).all(|stop| RIGHT.holding(stop).contains(room) == is_right(room, stop)));
            assert!(
                (0..4).all(|other| between(room, other) == between_cells(door(room), door(other)))
            );
            assert!(
                (0..7).all(|stop| passes(room, stop) == between_cells(door(room), STOPS[stop]))
            );
        }
    }

    #[test]
    fn an_end_offers_one_move_until_it_is_full() {
        let left_end = |occupied| View::of(occupied).moves[0].0 & 0b11;
        assert_eq!([0b00, 0b10, 0b01, 0b11].map(left_end), [0b01, 0b10, 0b10, 0b00]);
    }
}
