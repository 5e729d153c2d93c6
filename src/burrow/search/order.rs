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

use super::early::Effect;
use super::gauges::{FORBIDDEN, Gauges, Panel, Span, digits};
use super::hallway::{detour, passes};
use super::quad::{Choice, Quad};
use super::rooms::Rooms;
use crate::burrow::STOPS;

/// Every order, in lexicographic order. The compiler fills the tables, because doing so at run time
/// would take longer than solving several inputs.
static ORDERS: [Order; 24] = {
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
}

/// The time during which one room is being cleared.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Stage {
    /// For a home and a [`Choice`]: the stops lost on that side once the
    /// amphipod stands there, less its own demand. Zero in the gauges that it does not wait through.
    pub growth: [[Gauges; 32]; 4],
    /// For a home and a move: the detour beyond the least that the order has charged already.
    pub surcharge: [[u8; 32]; 4],
    /// For a move: its effect on the early moves, if nobody follows it straight home.
    pub effects: [Effect; 32],
    /// As [`Order::demand`].
    pub demand: [[Gauges; 4]; 4],
    /// For each home, all bits of the gauges that an amphipod parked now waits through.
    pub waits: [Gauges; 4],
    /// For each home, the stops outside the span of an amphipod from the target room.
    pub outside_span: [Quad; 4],
    /// The room being cleared.
    pub target: usize,
    /// The set of that room alone.
    pub only_target: Rooms,
    /// The rooms that are open.
    pub open: Rooms,
    /// Equal for two stages that have the same rooms to come, in the same order. It has two bits
    /// for each of them.
    pub future: u8,
}

impl Order {
    /// The orders for a start with some rooms open, each with the stage at which it begins.
    pub fn starting_with(open: Rooms) -> impl Iterator<Item = (&'static Self, usize)> {
        let stage = open.len();
        // Rooms that are open from the start have no order among them.
        let begins_so = move |order: &&Self| {
            order.stages[stage].open == open && order.rooms[..stage].is_sorted()
        };
        ORDERS.iter().filter(begins_so).map(move |order| (order, stage))
    }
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
        let mut pair = 0;
        while pair < 16 {
            let (room, home) = (pair / 4, pair % 4);
            let (from, to) = (self.opens_at[room], self.opens_at[home]);
            demand[room][home] = self.panel.counting(from, to, self.span(from, room, home));
            least_detour[room][home] = self.least_detour(room, home);
            pair += 1;
        }
        let mut stages = [self.stage(0, demand, least_detour); 4];
        let mut stage = 1;
        while stage < 4 {
            stages[stage] = self.stage(stage, demand, least_detour);
            stage += 1;
        }
        Order { rooms: self.rooms, stages, idle: self.panel.idle(), demand, least_detour }
    }

    const fn stage(
        &self,
        stage: usize,
        demand: [[Gauges; 4]; 4],
        least_detour: [[u8; 4]; 4],
    ) -> Stage {
        let target = self.rooms[stage];
        let (mut waits, mut outside_span) = ([0; 4], [Quad::NONE; 4]);
        let (mut open, mut future) = (Rooms::NONE, 0);
        let mut home = 0;
        while home < 4 {
            waits[home] = self.panel.during(stage, self.waits_until(stage, home));
            outside_span[home] = Quad::only(target, !self.span(stage, target, home).inside());
            match self.opens_at[home] {
                opened if opened < stage => open = open.with(home),
                opens => future |= (home as u8) << (2 * (3 - opens)),
            }
            home += 1;
        }

        let mut growth = [[FORBIDDEN; 32]; 4];
        let mut surcharge = [[0; 32]; 4];
        let mut effects = [Effect::NONE; 32];
        let mut stop = 0;
        while stop < STOPS.len() {
            let lost = self.panel.lost(target, stop);
            let mut pair = 4 * stage;
            while pair < 16 {
                let (room, home) = (self.rooms[pair / 4], pair % 4);
                if !self.span(stage, room, home).holds(stop) {
                    let choice = Choice::new(room, stop).index();
                    growth[home][choice] = (lost & waits[home]) - demand[room][home];
                    surcharge[home][choice] = detour(room, stop, home) - least_detour[room][home];
                    effects[choice] = Effect::new(target, room, passes(room, stop));
                }
                pair += 1;
            }
            stop += 1;
        }
        let only_target = Rooms::only(target);
        Stage {
            growth,
            surcharge,
            effects,
            demand,
            waits,
            outside_span,
            target,
            only_target,
            open,
            future,
        }
    }
}
