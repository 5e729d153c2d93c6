//! A position of any shape and depth in one `u64`, and the rules of movement on it.
//!
//! The word has a field for each hallway cell, from the left:
//!
//! ```text
//!  #.B.......#     cell    0   1   2     3   4     5   6     7   8
//!  ###.#C#A###     bits    3   3   5     3   5     3   5     3   3
//!    #A#B#C#       holds   -   B   1     -   2     -   2     -   -
//! ```
//!
//! A stop's field says who stands there. A door's field counts the moves that its room still
//! needs. That number says all there is to say about the room, because a room's future is known
//! from the start: everybody down to the deepest stranger leaves, in order, and then its own kind
//! fills it. The goal is the word 0.
//!
//! Each empty cell of a room stands for an amphipod in the hallway, so no room is ever emptied by
//! more cells than there are stops, however deep it is. There are at most 13 stops, which makes 13
//! moves out and 13 in: five bits. The widest word, with six rooms under 15 cells, has 57.

use std::{array, iter};

use crate::burrow::{Burrow, Kind, Shape};
use crate::limits::{BURROW_HALLWAY as HALLWAY, BURROW_ROOMS as ROOMS};

const STOP_BITS: u32 = 3;
const DOOR_BITS: u32 = 5;

const _: () = {
    assert!(ROOMS < 1 << STOP_BITS && 2 * (HALLWAY - 2) < 1 << DOOR_BITS);
    assert!(STOP_BITS * (HALLWAY - ROOMS) as u32 + DOOR_BITS * (ROOMS as u32) < u64::BITS);
};

/// A position. Only its [`Layout`] can read it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct State(pub u64);

impl State {
    /// Everybody is home.
    pub const GOAL: Self = Self(0);

    /// As if somebody in the hallway, or on top of a room, had vanished.
    pub fn without(self, walker: Walker) -> Self {
        Self(self.0 - walker.weight)
    }
}

/// An amphipod that has yet to go home.
#[derive(Clone, Copy)]
pub(super) struct Walker {
    pub kind: Kind,
    /// The hallway cell where it stands, or the door of its room.
    pub cell: usize,
    /// The steps from its place up to that cell.
    pub climb: usize,
    /// What the state loses when it walks off.
    weight: u64,
}

/// The future of one room.
pub(super) struct Room {
    pub door: usize,
    /// Those who must leave, the deepest first.
    leavers: Vec<Walker>,
    /// How many must then come in.
    pub arrivals: usize,
}

/// All that stays the same during one search.
pub(super) struct Layout {
    pub shape: Shape,
    pub rooms: Vec<Room>,
    /// Where each hallway cell's field starts.
    shifts: [u32; HALLWAY],
    /// The hallway cell whose field starts at each bit.
    cells: [u8; u64::BITS as usize],
    /// The lowest bit of each stop's field.
    stops: u64,
    /// `ways[from][to]` covers the fields of the stops that a walk enters.
    ways: [[u64; HALLWAY]; HALLWAY],
}

impl Layout {
    /// Packs a burrow. `None` if a room needs more empty cells than the hallway can give it, so
    /// that nothing sorts the burrow.
    pub fn new(burrow: &Burrow) -> Option<(Self, State)> {
        let shape = burrow.shape;
        let (mut shifts, mut stop_fields, mut bits) = ([0; HALLWAY], [0; HALLWAY], 0);
        let (mut cells, mut stops) = ([0; u64::BITS as usize], 0);
        for cell in 0..shape.hallway() {
            (shifts[cell], cells[bits as usize]) = (bits, cell as u8);
            stops |= u64::from(!shape.is_door(cell)) << bits;
            stop_fields[cell] = if shape.is_door(cell) { 0 } else { 0b111 << bits };
            bits += if shape.is_door(cell) { DOOR_BITS } else { STOP_BITS };
        }
        let way = |from: usize, to: usize| {
            let entered = if from < to { from + 1..to + 1 } else { to..from };
            stop_fields[entered].iter().sum()
        };
        let ways = array::from_fn(|from| array::from_fn(|to| way(from, to)));

        let (mut rooms, mut state) = (Vec::new(), 0);
        for (room, door) in shape.doors().enumerate() {
            let arrivals = burrow.unsettled(room);
            if arrivals > shape.stops().count() {
                return None;
            }
            let leaver = |level: usize| {
                let kind = burrow.rows[level][room]?;
                Some(Walker { kind, cell: door, climb: level + 1, weight: 1 << shifts[door] })
            };
            let leavers: Vec<_> = (0..arrivals).rev().filter_map(leaver).collect();
            state += ((leavers.len() + arrivals) as u64) << shifts[door];
            rooms.push(Room { door, leavers, arrivals });
        }
        for stop in shape.stops() {
            state += burrow.hallway[stop].map_or(0, code) << shifts[stop];
        }
        Some((Self { shape, rooms, shifts, cells, stops, ways }, State(state)))
    }

    fn field(&self, state: State, cell: usize, bits: u32) -> usize {
        (state.0 >> self.shifts[cell]) as usize & ((1 << bits) - 1)
    }

    /// The room of a kind.
    pub fn home(&self, kind: Kind) -> &Room {
        &self.rooms[kind.home()]
    }

    /// The lowest bit of each stop's field where somebody stands.
    fn occupied(&self, State(word): State) -> u64 {
        (word | word >> 1 | word >> 2) & self.stops
    }

    /// The hallway cells whose fields start at some bits.
    fn cells(&self, mut bits: u64) -> impl Iterator<Item = usize> {
        iter::from_fn(move || {
            let cell = *self.cells.get(bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(cell.into())
        })
    }

    /// The stops to which the way from a door is clear: all between its nearest neighbours.
    #[inline]
    pub fn free_stops(&self, state: State, door: usize) -> impl Iterator<Item = usize> {
        let (occupied, left_side) = (self.occupied(state), (1 << self.shifts[door]) - 1);
        let (left, right) = (occupied & left_side, occupied & !left_side);
        let past_left = !u64::MAX.unbounded_shr(left.leading_zeros());
        let before_right = right.wrapping_sub(1) & !right;
        self.cells(self.stops & past_left & before_right)
    }

    /// Those who stand in the hallway, from the left.
    #[inline]
    pub fn parked(&self, state: State) -> impl Iterator<Item = Walker> {
        self.cells(self.occupied(state)).map(move |cell| {
            let kind = Kind::ALL[self.field(state, cell, STOP_BITS) - 1];
            Walker { kind, cell, climb: 0, weight: code(kind) << self.shifts[cell] }
        })
    }

    /// Those who have still to leave a room, the uppermost last.
    pub fn leavers<'a>(&self, state: State, room: &'a Room) -> &'a [Walker] {
        &room.leavers[..self.field(state, room.door, DOOR_BITS).saturating_sub(room.arrivals)]
    }

    /// The uppermost amphipod of each room that holds a stranger.
    #[inline]
    pub fn leaving(&self, state: State) -> impl Iterator<Item = Walker> {
        self.rooms.iter().filter_map(move |room| self.leavers(state, room).last().copied())
    }

    /// The state after a walk to a free stop, and the walk's energy.
    pub fn park(&self, state: State, walker: Walker, stop: usize) -> (State, u32) {
        let next = state.0 - walker.weight + (code(walker.kind) << self.shifts[stop]);
        (State(next), walker.kind.cost(walker.climb + walker.cell.abs_diff(stop)))
    }

    /// The state after a walk home, and the walk's energy, if the room and the way are open.
    #[inline]
    pub fn go_home(&self, state: State, walker: Walker) -> Option<(State, u32)> {
        let Room { door, arrivals, .. } = *self.home(walker.kind);
        // Once the leavers are out, each move that the room needs is one empty cell.
        let empty = self.field(state, door, DOOR_BITS);
        (empty <= arrivals && state.0 & self.ways[walker.cell][door] == 0).then(|| {
            let next = state.0 - walker.weight - (1 << self.shifts[door]);
            (State(next), walker.kind.cost(walker.climb + walker.cell.abs_diff(door) + empty))
        })
    }
}

/// What a stop's field holds for a kind. An empty stop holds 0.
fn code(kind: Kind) -> u64 {
    kind as u64 + 1
}
