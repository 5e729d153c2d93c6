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
//! order 1, 2, 0, 3       0 1 . 2 . 3 . 4 . 5 6
//! a C in room 1          x x . x [-----] x . x x     waits through stages 0 and 1
//! an A in room 1         x x [---------] x . x x     waits through stages 0, 1 and 2
//! ```
//!
//! # Gauges
//!
//! Take any stage and any stretch of doors. All who wait through that stage and whose span covers
//! the stretch need a stop each, outside it. Stops behind somebody who also waits through that
//! stage are lost to them, be those stops empty or not. So
//!
//! ```text
//! still to park + stops inside the stretch + lost on the left + lost on the right <= 7
//! ```
//!
//! or the position is dead. Each such sum is a *gauge* of four bits. Sixteen of them fill a `u64`,
//! one addition updates them all, and a gauge that passes 7 shows in its top bit.

use std::array;
use std::sync::LazyLock;

use super::early::Effect;
use super::hallway::{between, detour, is_right, passes};
use super::quad::Quad;
use crate::burrow::STOPS;

/// Sixteen gauges of four bits.
pub(super) type Gauges = u64;

/// The top bit of every gauge.
pub(super) const OVERFULL: Gauges = 0x8888_8888_8888_8888;

/// An increase that overfills a gauge, whatever it held.
const FORBIDDEN: Gauges = 8;

/// Every order, in lexicographic order.
static ORDERS: LazyLock<Vec<Order>> = LazyLock::new(|| {
    let tuples = (0..256).map(|digits| [6, 4, 2, 0].map(|shift| (digits >> shift) & 3));
    tuples.filter(|rooms| (0..4).all(|room| rooms.contains(&room))).map(Order::new).collect()
});

/// One order of opening the rooms. Tables for an amphipod are indexed by its room, then its home.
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
#[repr(C, align(64))]
pub(super) struct Stage {
    /// For a home and a move, numbered `8 * room + stop`: the stops lost on that side once the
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
    /// True for that room.
    pub target_flag: Quad,
    /// True for the rooms that are open.
    pub open: Quad,
    /// Equal for two stages that have the same rooms to come, in the same order.
    pub future: u8,
}

/// A stretch of doors.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Span {
    left: usize,
    right: usize,
}

impl Span {
    fn of(rooms: impl IntoIterator<Item = usize>) -> Self {
        let empty = Self { left: 3, right: 0 };
        rooms.into_iter().fold(empty, |span, room| Self {
            left: span.left.min(room),
            right: span.right.max(room),
        })
    }

    fn covers(self, other: Self) -> bool {
        self.left <= other.left && other.right <= self.right
    }

    fn holds(self, stop: usize) -> bool {
        between(self.left, self.right) >> stop & 1 != 0
    }

    /// The stops outside the span that are at or behind `stop`, seen from `room`.
    fn lost(self, room: usize, stop: usize) -> u64 {
        let lost = match is_right(room, stop) {
            false => (stop + 1).min(self.left + 2),
            true => (STOPS.len() - stop).min(5 - self.right),
        };
        lost as u64
    }
}

/// What one gauge measures.
#[derive(Clone, Copy)]
struct Gauge {
    stage: usize,
    stretch: Span,
}

/// The gauges worth keeping for an order.
fn gauges(rooms: [usize; 4]) -> Vec<Gauge> {
    let mut gauges = Vec::new();
    for stage in 0..4 {
        let waits = (0..=stage).flat_map(|from| (stage..4).map(move |to| from..=to));
        let spans: Vec<Span> =
            waits.map(|stages| Span::of(rooms[stages].iter().copied())).collect();
        for stretch in (0..4).flat_map(|left| (left..4).map(move |right| Span { left, right })) {
            // Unless spans end at both its ends, a longer stretch counts the same amphipods.
            let covering = || spans.iter().filter(|span| span.covers(stretch));
            if covering().any(|span| span.left == stretch.left)
                && covering().any(|span| span.right == stretch.right)
            {
                gauges.push(Gauge { stage, stretch });
            }
        }
    }
    // Two orders have twenty. Leaving a gauge out only prunes less; these are the weakest.
    gauges.sort_by_key(|gauge| (gauge.stretch.left == gauge.stretch.right, gauge.stage % 3 == 0));
    gauges.truncate(16);
    gauges
}

fn pack(gauges: &[Gauge], value: impl Fn(Gauge) -> u64) -> Gauges {
    gauges.iter().rev().fold(0, |packed, &gauge| packed << 4 | value(gauge))
}

impl Order {
    /// The orders for a start with some rooms open, each with the stage at which it begins.
    pub fn starting_with(open: Quad) -> impl Iterator<Item = (&'static Self, usize)> {
        let stage = open.rooms();
        // Rooms that are open from the start have no order among them.
        let begins_so = move |order: &&Self| {
            order.stages[stage].open == open && order.rooms[..stage].is_sorted()
        };
        ORDERS.iter().filter(begins_so).map(move |order| (order, stage))
    }

    fn new(rooms: [usize; 4]) -> Self {
        let gauges = gauges(rooms);
        let mut opens_at = [0; 4];
        for (stage, room) in rooms.into_iter().enumerate() {
            opens_at[room] = stage;
        }
        // The span of one who leaves `room` for `home` during `stage`.
        let span = |stage: usize, room: usize, home: usize| {
            let meanwhile = &rooms[stage..=opens_at[home].max(stage)];
            Span::of(meanwhile.iter().copied().chain([room, home]))
        };

        let demand = table(|room, home| {
            let (from, to, span) =
                (opens_at[room], opens_at[home], span(opens_at[room], room, home));
            pack(&gauges, |gauge| {
                u64::from((from..=to).contains(&gauge.stage) && span.covers(gauge.stretch))
            })
        });
        let least_detour = table(|room, home| {
            let span = span(opens_at[room], room, home);
            let must_park = opens_at[room] <= opens_at[home];
            let stops = (0..STOPS.len()).filter(|&stop| must_park && !span.holds(stop));
            stops.map(|stop| detour(room, stop, home)).min().unwrap_or(0)
        });
        let stages = array::from_fn(|stage| {
            let waits = opens_at.map(|until| {
                pack(&gauges, |gauge| {
                    15 * u64::from((stage..=until.max(stage)).contains(&gauge.stage))
                })
            });
            let lost: [Gauges; 7] = array::from_fn(|stop| {
                pack(&gauges, |gauge| gauge.stretch.lost(rooms[stage], stop))
            });
            let target = rooms[stage];
            let mut growth = [[FORBIDDEN; 32]; 4];
            let mut surcharge = [[0; 32]; 4];
            let mut effects = [Effect::default(); 32];
            for &room in &rooms[stage..] {
                for home in 0..4 {
                    let span = span(stage, room, home);
                    for stop in (0..STOPS.len()).filter(|&stop| !span.holds(stop)) {
                        growth[home][8 * room + stop] =
                            (lost[stop] & waits[home]) - demand[room][home];
                        surcharge[home][8 * room + stop] =
                            detour(room, stop, home) - least_detour[room][home];
                        effects[8 * room + stop] = Effect::new(target, room, passes(room, stop));
                    }
                }
            }
            Stage {
                growth,
                surcharge,
                effects,
                demand,
                waits,
                outside_span: array::from_fn(|home| {
                    let Span { left, right } = span(stage, target, home);
                    Quad::only(target, !between(left, right))
                }),
                target,
                target_flag: Quad::flag(target),
                open: rooms[..stage].iter().fold(Quad::NONE, |open, &room| open | Quad::flag(room)),
                future: rooms[stage..].iter().fold(0, |digits, &room| digits << 2 | room as u8),
            }
        });
        let idle = pack(&gauges, |gauge| (gauge.stretch.right - gauge.stretch.left) as u64);
        Self { rooms, stages, idle, demand, least_detour }
    }
}

fn table<T>(entry: impl Fn(usize, usize) -> T) -> [[T; 4]; 4] {
    array::from_fn(|room| array::from_fn(|home| entry(room, home)))
}
