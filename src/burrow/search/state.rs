//! A position in one `u64`.
//!
//! A room only ever loses its first occupants from the top, so a count says who is left in it.
//! Those who have come home are out of the game, and need no bits at all.
//!
//! ```text
//!  63     56 55    48 47    40 39    32 31    24 23    16 15     8 7      0
//! | D's     | C's    | B's    | A's    | left   | left   | left   | left   |
//! | stops   | stops  | stops  | stops  | room 3 | room 2 | room 1 | room 0 |
//! ```

use super::hallway::{View, between};
use super::quad::{Choice, Quad, Stops};
use super::rooms::{Headcount, Rooms};
use crate::burrow::{Burrow, Kind, STOPS, door};

/// The most amphipods that can ever leave one room. When the last goes, the room has that many
/// empty cells, and there are only as many empty cells as amphipods in the hallway.
const MOST_LEAVERS: usize = STOPS.len();

/// For each home, the energy of one step.
pub(super) const ENERGY: [u32; 4] =
    [Kind::A.energy(), Kind::B.energy(), Kind::C.energy(), Kind::D.energy()];

/// Who must leave each room: everybody from the top down to the deepest stranger.
#[derive(Clone, Copy)]
pub(super) struct Leavers {
    /// `kinds[room][n]` is on top when `n` are left.
    kinds: [[Kind; MOST_LEAVERS + 1]; 4],
}

impl Leavers {
    /// The home of the amphipod on top of a room. It means nothing if the room is open.
    #[inline(always)]
    pub fn top(&self, state: State, room: usize) -> usize {
        self.kinds[room][state.left(room)].home() % 4
    }

    /// The room and the home of everybody who has still to leave.
    pub fn remaining(&self, state: State) -> impl Iterator<Item = (usize, usize)> {
        (0..4).flat_map(move |room| {
            self.kinds[room][1..=state.left(room)].iter().map(move |kind| (room, kind.home()))
        })
    }
}

/// A burrow made ready for the search.
pub(super) struct Start {
    pub state: State,
    pub leavers: Leavers,
    /// The energy that every solution spends: out of the rooms, from door to door, and into the
    /// rooms. The search counts only the detours on top of it.
    pub fixed_energy: u32,
}

impl Start {
    /// `None` if some room has too many leavers ever to open.
    pub fn new(burrow: &Burrow) -> Option<Self> {
        let mut kinds = [[Kind::A; MOST_LEAVERS + 1]; 4];
        let (mut left, mut parked, mut fixed_energy) = (Headcount(0), Quad::NONE, 0);
        let mut spend = |kind: Kind, steps: usize| fixed_energy += steps as u32 * kind.energy();

        for (room, owner) in Kind::STANDARD.into_iter().enumerate() {
            let settled = burrow.rows.iter().rev().take_while(|row| row[room] == Some(owner));
            let unsettled = burrow.depth() - settled.count();
            spend(owner, (1..=unsettled).sum());
            for level in 0..unsettled {
                let Some(kind) = burrow.rows[level][room] else { continue };
                *kinds[room].get_mut(unsettled - level)? = kind;
                left.0 += Headcount::one(room).0;
                spend(kind, level + 1 + door(room).abs_diff(door(kind.home())).max(2));
            }
        }
        for (stop, cell) in STOPS.into_iter().enumerate() {
            let Some(kind) = burrow.hallway[cell] else { continue };
            spend(kind, cell.abs_diff(door(kind.home())));
            // One who starts at a near end stop cannot have chosen the far one. A twin behind it,
            // which costs nothing and leaves with it, keeps that stop filled.
            let twin = match stop {
                1 if burrow.hallway[STOPS[0]].is_none() => 1 << 0,
                5 if burrow.hallway[STOPS[6]].is_none() => 1 << 6,
                _ => 0,
            };
            parked = parked.with(kind.home(), 1 << stop | twin);
        }
        let state = State(u64::from(parked.0) << 32 | u64::from(left.0));
        Some(Self { state, leavers: Leavers { kinds }, fixed_energy })
    }
}

/// Whoever a parking put back to the far stop of an end, if anybody: the stop it stood on before.
#[derive(Clone, Copy)]
pub(super) struct Displaced(Quad);

impl Displaced {
    #[inline(always)]
    pub fn is_somebody(self) -> bool {
        self.0 != Quad::NONE
    }

    /// The energy of its one step further.
    #[inline(always)]
    pub fn energy(self) -> u32 {
        /// For each number of empty sets before the first stop. For nobody, all four are empty.
        const STEP: [u32; 5] = [ENERGY[0], ENERGY[1], ENERGY[2], ENERGY[3], 0];

        STEP[self.0.leading_empty_sets()]
    }
}

/// The hallway, and how many have still to leave each room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct State(pub u64);

impl State {
    /// Everybody is home.
    pub const GOAL: Self = Self(0);

    /// For each room, how many have still to leave it.
    #[inline(always)]
    pub fn counts(self) -> Headcount {
        Headcount(self.0 as u32)
    }

    #[inline(always)]
    pub fn left(self, room: usize) -> usize {
        self.counts().get(room) & MOST_LEAVERS
    }

    /// The rooms that their own kind may enter.
    #[inline(always)]
    pub fn open(self) -> Rooms {
        self.counts().at_least(1).others()
    }

    /// For each kind, the stops where it stands.
    #[inline(always)]
    pub fn parked(self) -> Quad {
        Quad((self.0 >> 32) as u32)
    }

    #[inline(always)]
    pub fn view(self) -> &'static View {
        View::of(self.parked().union())
    }

    #[inline(always)]
    fn toggle(&mut self, stops: Quad) {
        self.0 ^= u64::from(stops.0) << 32;
    }

    #[inline(always)]
    pub fn take_top(&mut self, room: usize) {
        self.0 -= u64::from(Headcount::one(room).0);
    }

    /// Moves the top of a room, whose home is `home`, to the hallway.
    #[inline(always)]
    pub fn park(&mut self, home: usize, choice: Choice) -> Displaced {
        /// For each move, the stop that it takes.
        const TAKEN: [Stops; 8] = [1 << 1, 1 << 1, 1 << 2, 1 << 3, 1 << 4, 1 << 5, 1 << 5, 0];

        let taken = TAKEN[choice.stop()];
        let displaced = self.parked() & Quad::splat(taken);
        let far = Quad(
            (displaced & Quad::splat(1 << 1)).0 >> 1 | (displaced & Quad::splat(1 << 5)).0 << 1,
        );
        self.toggle(displaced | far);
        self.toggle(Quad::only(home, taken));
        self.take_top(choice.room());
        Displaced(displaced)
    }

    /// Sends the top of a room straight home for as long as it can go. Returns the stops passed.
    #[inline(always)]
    pub fn send_straight_home(&mut self, room: usize, open: Rooms, leavers: &Leavers) -> Stops {
        let welcome = open & self.view().neighbours[room];
        let mut passed = 0;
        while welcome.contains(leavers.top(*self, room)) & (self.left(room) != 0) {
            passed |= between(room, leavers.top(*self, room));
            self.take_top(room);
        }
        passed
    }

    /// Sends home everybody in the hallway who can go.
    #[inline(always)]
    pub fn drain_hallway(&mut self, open: Rooms) {
        loop {
            let homebound = self.parked().of(open) & self.view().in_sight;
            if homebound == Quad::NONE {
                return;
            }
            self.toggle(homebound);
        }
    }

    /// Sends home everybody who can go, from the hallway or straight from a room.
    ///
    /// Going home is never a choice: it costs no more now than later, and it frees a cell without
    /// taking one that anybody else could use.
    #[inline(always)]
    pub fn settle(&mut self, leavers: &Leavers) {
        loop {
            let open = self.open();
            self.drain_hallway(open);
            for room in 0..4 {
                self.send_straight_home(room, open, leavers);
            }
            if self.open() == open {
                return;
            }
        }
    }
}
