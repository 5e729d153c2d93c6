//! The 24 orders in which the rooms can open, and what each demands of the hallway.
//!
//! A room *opens* when its last stranger leaves. *Stage* `j` is the time from the opening before
//! up to the `j`-th opening.
//!
//! # The rule of sides
//!
//! An amphipod on a middle stop cuts the hallway in two, and nothing crosses until it leaves. Its
//! leaving depends only on the side where its home is, so all moves on the other side can wait
//! until it has gone, at no cost. Some best solution therefore never works on the far side of
//! anybody that it has parked. Nor does it park anybody between its room and its home: with the
//! home side's moves made first, that one can walk straight through.
//!
//! # Spans
//!
//! Once the order is fixed, we know who must park: everybody whose home does not open before its
//! own room. We also know the stages it waits through. By the rule of sides it must stand outside
//! its *span*: the stretch of doors from the leftmost to the rightmost room that opens meanwhile.
//!
//! ```text
//! stop              0 1 . 2 . 3 . 4 . 5 6
//! room                  0   1   2   3           opening in the order 1, 2, 0, 3
//! a C in room 1     x x . x [---] x . x x       waits through stages 0 and 1
//! an A in room 1    x x [-------] x . x x       waits through stages 0, 1 and 2
//! ```
//!
//! The brackets are the span, and each `x` is a stop where that amphipod may wait.
//!
//! The spans give the [`gauges`](super::gauges). The tables here hold what each move does to those.

use super::gauges::{FORBIDDEN, Gauges, Panel, Span, digits};
use super::hallway::detour;
use super::home::{Home, PerMove};
use super::outlook::{self, OUTLOOKS, Outlook};
use super::quad::{Choice, Quad};
use super::rooms::Rooms;
use super::state::{Below, ENERGY};
use super::step::{STEPS, Step};
use crate::burrow::STOPS;

/// Every order, in lexicographic order. The compiler fills the tables, because doing so at run time
/// would take longer than solving several inputs.
pub(super) static ORDERS: [Order; 24] = {
    let mut orders = [Draft::new([0, 1, 2, 3]).order(); 24];
    let (mut len, mut number) = (0, 0);
    while len < orders.len() {
        let rooms @ [a, b, c, d] = digits(number);
        if 1 << a | 1 << b | 1 << c | 1 << d == 0b1111 {
            orders[len] = Draft::new(rooms).order();
            len += 1;
        }
        number += 1;
    }
    orders
};

/// One order of opening the rooms. Tables for an amphipod are indexed by its room, then its home.
#[derive(Clone, Copy)]
pub(super) struct Order {
    pub rooms: [usize; 4],
    pub stages: [Stage; 4],
    /// The gauges with nobody to park: the stops inside each stretch.
    pub idle: Gauges,
    /// One in each gauge that counts the amphipod as still to park.
    pub demand: [[Gauges; 4]; 4],
    /// The least detour of the amphipod, in pairs of steps: zero unless it must park.
    pub least_detour: [[u8; 4]; 4],
    /// For each room, the kinds that are sure of a clear way home once it is the target.
    pub in_reach: [Rooms; 4],
    /// For each home, the [`outlook::number`] of the span of one who leaves the first target.
    first_spans: [u8; 4],
}

impl Order {
    /// The outlook of each of the first target's leavers, given their homes from the bottom up.
    #[inline(always)]
    pub fn outlooks(
        &self,
        homes: impl Iterator<Item = usize>,
    ) -> impl Iterator<Item = &'static Outlook> {
        let (all, mut first) = (OUTLOOKS[self.rooms[0] % 4], 0);
        homes.map(move |home| {
            let outlook = &all[first + usize::from(self.first_spans[home])];
            first = outlook.above.into();
            outlook
        })
    }
}

/// The time during which one room is being cleared.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Stage {
    /// The stops lost on that side once the amphipod stands there, less its own demand. Zero in the
    /// gauges that it does not wait through.
    pub growth: PerMove<Gauges>,
    /// Half the energy of the detour, beyond the least that the order has charged already.
    pub surcharge: PerMove<u16>,
    /// For a home and a room, as [`Order::demand`].
    pub demand: [Gauges; 16],
    /// For a home and the side where it parks: on each side, the gauges whose lost stops it replaces.
    pub replaced: [[Gauges; 2]; 8],
    /// For each choice, what is the same in every order with this target.
    pub steps: &'static [Step; 32],
    /// Every move once a room is open, since an [`outlook`] then says nothing. None before.
    pub beyond_outlook: Quad,
    /// The room being cleared.
    pub target: usize,
    /// The set of that room alone.
    pub only_target: Rooms,
    /// The rooms that are open.
    pub open: Rooms,
    /// What a mover leaves on top if anybody can then go home.
    pub lets_go: Below,
    /// Equal for two stages that have the same rooms to come, in the same order. It has two bits
    /// for each of them.
    pub future: u8,
}

/// What the tables of one order are worked out from.
struct Draft {
    rooms: [usize; 4],
    /// For each room, the stage that ends with its opening.
    opens_at: [usize; 4],
    panel: Panel,
}

impl Draft {
    const fn new(rooms: [usize; 4]) -> Self {
        let (mut opens_at, mut stage) = ([0; 4], 0);
        while stage < 4 {
            opens_at[rooms[stage]] = stage;
            stage += 1;
        }
        Self { rooms, opens_at, panel: Panel::new(rooms) }
    }

    /// The last stage in the hallway of one who parks during `stage`.
    const fn waits_until(&self, stage: usize, home: usize) -> usize {
        if self.opens_at[home] > stage { self.opens_at[home] } else { stage }
    }

    /// The span of one who leaves `room` for `home` during `stage`.
    const fn span(&self, stage: usize, room: usize, home: usize) -> Span {
        Span::of(self.rooms, stage, self.waits_until(stage, home)).with(room).with(home)
    }

    const fn least_detour(&self, room: usize, home: usize) -> u8 {
        if self.opens_at[home] < self.opens_at[room] {
            return 0;
        }
        let span = self.span(self.opens_at[room], room, home);
        let (mut least, mut stop) = (u8::MAX, 0);
        while stop < STOPS.len() {
            if !span.holds(stop) && detour(room, stop, home) < least {
                least = detour(room, stop, home);
            }
            stop += 1;
        }
        least
    }

    const fn order(&self) -> Order {
        let (mut demand, mut least_detour) = ([[0; 4]; 4], [[0; 4]; 4]);
        let (mut in_reach, mut first_spans) = ([Rooms::NONE; 4], [0; 4]);
        let mut pair = 0;
        while pair < 16 {
            let (room, home) = (pair / 4, pair % 4);
            let (from, to) = (self.opens_at[room], self.opens_at[home]);
            demand[room][home] = self.panel.counting(from, to, self.span(from, room, home));
            least_detour[room][home] = self.least_detour(room, home);
            if from == 0 {
                first_spans[home] = outlook::number(room, self.span(0, room, home));
            } else if to < from && Span::of(self.rooms, from - 1, from).reaches(home) {
                in_reach[room] = in_reach[room].with(home);
            }
            pair += 1;
        }
        let mut stages = [self.stage(0, demand, least_detour); 4];
        let mut stage = 1;
        while stage < 4 {
            stages[stage] = self.stage(stage, demand, least_detour);
            stage += 1;
        }
        let (rooms, idle) = (self.rooms, self.panel.idle());
        Order { rooms, stages, idle, demand, least_detour, in_reach, first_spans }
    }

    const fn stage(
        &self,
        stage: usize,
        demand: [[Gauges; 4]; 4],
        least_detour: [[u8; 4]; 4],
    ) -> Stage {
        let target = self.rooms[stage];
        let (mut waits, mut replaced) = ([0; 4], [[0; 2]; 8]);
        let (mut open, mut future) = (Rooms::NONE, 0);
        let mut lets_go = Below::NO_STRANGER;
        let mut home = 0;
        while home < 4 {
            waits[home] = self.panel.during(stage, self.waits_until(stage, home));
            (replaced[2 * home][0], replaced[2 * home + 1][1]) = (waits[home], waits[home]);
            match self.opens_at[home] {
                opened if opened < stage => {
                    (open, lets_go) = (open.with(home), lets_go.or(Below::kind(home)))
                }
                opens => future |= (home as u8) << (2 * (3 - opens)),
            }
            home += 1;
        }

        let (mut growth, mut surcharge, mut by_home) = ([FORBIDDEN; 128], [0; 128], [0; 16]);
        let mut stop = 0;
        while stop < STOPS.len() {
            let lost = self.panel.lost(target, stop);
            let mut pair = 4 * stage;
            while pair < 16 {
                let (room, home) = (self.rooms[pair / 4], pair % 4);
                if !self.span(stage, room, home).holds(stop) {
                    let place = Home::new(home).place(Choice::new(room, stop));
                    let beyond_least = detour(room, stop, home) - least_detour[room][home];
                    growth[place] = (lost & waits[home]) - demand[room][home];
                    surcharge[place] = beyond_least as u16 * ENERGY[home] as u16;
                    by_home[place / 8] = demand[room][home];
                }
                pair += 1;
            }
            stop += 1;
        }
        let only_target = Rooms::only(target);
        Stage {
            growth,
            surcharge,
            demand: by_home,
            replaced,
            steps: &STEPS[target],
            beyond_outlook: if stage == 0 { Quad::NONE } else { Quad::ALL },
            target,
            only_target,
            open,
            lets_go,
            future,
        }
    }
}
