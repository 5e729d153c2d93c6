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

use super::hallway::{View, between, in_sight};
use super::home::Home;
use super::quad::{Choice, Quad, Stops};
use super::rooms::{Headcount, Rooms};
use crate::burrow::{Burrow, Kind, STOPS, door};

/// The most amphipods that can ever leave one room. When the last goes, the room has that many
/// empty cells, and there are only as many empty cells as amphipods in the hallway.
pub(super) const MOST_LEAVERS: usize = STOPS.len();

/// For each home, the energy of one step.
pub(super) const ENERGY: [u32; 4] =
    [Kind::A.energy(), Kind::B.energy(), Kind::C.energy(), Kind::D.energy()];

/// Who must leave each room: everybody from the top down to the deepest stranger.
#[derive(Clone, Copy)]
pub(super) struct Leavers {
    /// `tops[room][n]` is the home of the one on top when `n` are left, and who is under that one.
    tops: [[(Home, Below); MOST_LEAVERS + 1]; 4],
    /// For each room and kind, bit `7 - n` is set if that kind is on top when `n` are left.
    places: [Quad; 4],
}

/// A set of what a mover may leave on top of its room: a bit for each kind, and one for no stranger.
#[derive(Clone, Copy)]
pub(super) struct Below(u8);

impl Below {
    pub const NO_STRANGER: Self = Self(1 << 4);

    pub const fn kind(home: usize) -> Self {
        Self(1 << home)
    }

    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub fn is_in(self, set: Self) -> bool {
        self.0 & set.0 != 0
    }
}

impl Leavers {
    /// The home of the amphipod on top of a room. It means nothing if the room is open.
    #[inline(always)]
    pub fn top(&self, state: State, room: usize) -> Home {
        self.tops[room][state.left(room)].0
    }

    /// Who is under the top of a room.
    #[inline(always)]
    pub fn below(&self, state: State, room: usize) -> Below {
        self.tops[room][state.left(room)].1
    }

    /// The homes of all who have still to leave a room.
    #[inline(always)]
    pub fn homes(&self, state: State, room: usize) -> impl Iterator<Item = usize> {
        self.tops[room][1..state.left(room) + 1].iter().map(|(home, _)| home.room())
    }

    /// How many of a room's leavers, from the bottom up, are of some kinds. If all are, at least
    /// that many.
    #[inline(always)]
    pub fn deepest(&self, room: usize, kinds: Rooms) -> u8 {
        (self.places[room].of(kinds.others()).union() << 1).leading_zeros() as u8
    }

    /// How many of a room's tops go, one after another, for as long as they are `welcome`.
    #[inline(always)]
    fn going(&self, state: State, room: usize, welcome: Rooms) -> u32 {
        let staying = u32::from(self.places[room].of(welcome.others()).union()) | 1 << MOST_LEAVERS;
        (staying >> (MOST_LEAVERS - state.left(room))).trailing_zeros()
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
        let mut tops = [[(Home::A, Below::NO_STRANGER); MOST_LEAVERS + 1]; 4];
        let mut places = [Quad::NONE; 4];
        let (mut left, mut parked, mut fixed_energy) = (Headcount::NOBODY, Quad::NONE, 0);
        let mut spend = |kind: Kind, steps: usize| fixed_energy += steps as u32 * kind.energy();

        for (room, owner) in Kind::STANDARD.into_iter().enumerate() {
            let settled = burrow.rows.iter().rev().take_while(|row| row[room] == Some(owner));
            let unsettled = burrow.depth() - settled.count();
            spend(owner, (1..=unsettled).sum());
            for level in 0..unsettled {
                let Some(kind) = burrow.rows[level][room] else { continue };
                tops[room].get_mut(unsettled - level)?.0 = Home::new(kind.home());
                if let Some((_, below)) = tops[room].get_mut(unsettled - level + 1) {
                    *below = Below::kind(kind.home());
                }
                places[room] = places[room].with(kind.home(), 0x80 >> (unsettled - level));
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
        let state = State::new(parked, left);
        Some(Self { state, leavers: Leavers { tops, places }, fixed_energy })
    }
}

/// What a move does to a [`State`], in the form that is quickest to apply.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    /// For every kind, the bit of the stop that is taken. At an end it is always the near one.
    taken: u64,
    /// For the second into an end: half the near stop's bit, times this, is added to move it back.
    to_far_stop: i64,
    /// For each home, what is added: one more on that stop, and one fewer in the room.
    changes: [u64; 4],
}

impl Placement {
    pub const fn new(choice: Choice) -> Self {
        let taken = 1 << [1, 1, 2, 3, 4, 5, 5][choice.stop()];
        let (mut changes, mut home) = ([0; 4], 0);
        while home < 4 {
            let arrives = (Quad::only(home, taken).0 as u64) << 32;
            changes[home] = arrives - Headcount::one(choice.room()).0 as u64;
            home += 1;
        }
        Self {
            taken: (Quad::splat(taken).0 as u64) << 32,
            to_far_stop: [0, -1, 0, 0, 0, 2, 0][choice.stop()],
            changes,
        }
    }
}

/// Whoever a parking put back to the far stop of an end, if anybody: the stop it stood on before.
#[derive(Clone, Copy)]
pub(super) struct Displaced(u64);

impl Displaced {
    #[inline(always)]
    pub fn is_somebody(self) -> bool {
        self.0 != 0
    }

    /// The energy of its one step further.
    #[inline(always)]
    pub fn energy(self) -> u32 {
        /// For each bit of a state, and last for none.
        static STEP: [u32; 65] = {
            let (mut step, mut bit) = ([0; 65], 32);
            while bit < 64 {
                step[bit] = ENERGY[bit / 8 - 4];
                bit += 1;
            }
            step
        };

        STEP[self.0.trailing_zeros() as usize]
    }
}

/// The hallway, and how many have still to leave each room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct State(pub u64);

impl State {
    /// Everybody is home.
    pub const GOAL: Self = Self(0);

    #[inline(always)]
    fn new(parked: Quad, left: Headcount) -> Self {
        Self(u64::from(parked.0) << 32 | u64::from(left.0))
    }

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
        self.counts().above(Headcount::NOBODY).others()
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
    pub fn take_top(&mut self, room: usize) {
        self.0 -= u64::from(Headcount::one(room).0);
    }

    /// Moves the top of a room to the hallway.
    #[inline(always)]
    pub fn park(&mut self, home: Home, placement: &Placement) -> Displaced {
        let displaced = self.0 & placement.taken;
        self.0 = self.0.wrapping_add_signed((displaced >> 1) as i64 * placement.to_far_stop);
        self.0 += placement.changes[home.room()];
        Displaced(displaced)
    }

    /// Sends the top of a room straight home for as long as it can go. Returns the stops passed.
    #[inline(always)]
    pub fn send_straight_home(&mut self, room: usize, open: Rooms, leavers: &Leavers) -> Stops {
        let welcome = open & self.view().neighbours[room];
        let mut passed = 0;
        while welcome.contains(leavers.top(*self, room).room()) & (self.left(room) != 0) {
            passed |= between(room, leavers.top(*self, room).room());
            self.take_top(room);
        }
        passed
    }

    /// Sends home everybody in the hallway who can go.
    #[inline(always)]
    pub fn drain_hallway(&mut self, open: Rooms) {
        let homebound = |parked: Quad| parked.of(open) & in_sight(parked.union());
        let rest = |parked: Quad| parked & !homebound(parked);
        // Two turns are nearly always enough, and cost less than one wrong guess at the loop's exit.
        let mut parked = rest(rest(self.parked()));
        while homebound(parked) != Quad::NONE {
            parked = rest(parked);
        }
        *self = Self::new(parked, self.counts());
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
            let (neighbours, mut gone) = (self.view().neighbours, 0);
            for (room, neighbours) in neighbours.into_iter().enumerate() {
                gone |= leavers.going(*self, room, open & neighbours) << (8 * room);
            }
            self.0 -= u64::from(gone);
            if self.open() == open {
                return;
            }
        }
    }
}
