//! Counts that show a position dead long before the hallway is full.
//!
//! Take any stage of an [order](super::order), and any stretch of doors. All who wait through that
//! stage and whose span covers the stretch need a stop each, outside it. Stops behind somebody who
//! also waits through that stage are lost to them, be those stops empty or not. So
//!
//! ```text
//! still to park + stops inside the stretch + lost on the left + lost on the right <= 7
//! ```
//!
//! or the position is dead. Each such sum is a *gauge* of four bits. Eight of them fill a `u32`,
//! one addition updates them all, and a gauge that passes 7 shows in its top bit.

use super::hallway::{between, is_right};
use super::quad::Stops;
use crate::burrow::STOPS;

/// Eight gauges of four bits.
pub(super) type Gauges = u32;

/// The top bit of every gauge.
pub(super) const OVERFULL: Gauges = 0x8888_8888;

/// An increase that overfills a gauge, whatever it held.
pub(super) const FORBIDDEN: Gauges = 8;

/// The gauges in a word.
const MOST: usize = 8;

/// A stretch of doors.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub left: usize,
    pub right: usize,
}

impl Span {
    const ALL: Self = Self { left: 0, right: 3 };

    /// From the leftmost to the rightmost of the rooms that open in stages `from..=to`.
    pub const fn of(rooms: [usize; 4], from: usize, mut to: usize) -> Self {
        let mut span = Self { left: rooms[from], right: rooms[from] };
        while to > from {
            span = span.with(rooms[to]);
            to -= 1;
        }
        span
    }

    /// Made long enough to reach a room.
    pub const fn with(self, room: usize) -> Self {
        Self {
            left: if room < self.left { room } else { self.left },
            right: if room > self.right { room } else { self.right },
        }
    }

    /// The stops between its first door and its last.
    pub const fn inside(self) -> Stops {
        between(self.left, self.right)
    }

    pub const fn holds(self, stop: usize) -> bool {
        self.inside() >> stop & 1 != 0
    }

    pub const fn reaches(self, room: usize) -> bool {
        self.left <= room && room <= self.right
    }

    const fn covers(self, other: Self) -> bool {
        self.left <= other.left && other.right <= self.right
    }

    /// How many stops outside the span are at or behind `stop`, seen from `room`.
    const fn lost(self, room: usize, stop: usize) -> usize {
        let (behind, outside) = match is_right(room, stop) {
            false => (stop + 1, self.left + 2),
            true => (STOPS.len() - stop, STOPS.len() - (self.right + 2)),
        };
        if behind < outside { behind } else { outside }
    }
}

/// What one gauge measures.
#[derive(Clone, Copy)]
struct Gauge {
    stage: usize,
    stretch: Span,
}

impl Gauge {
    /// Unless spans end at both its ends, a longer stretch counts the same amphipods.
    const fn is_needed(self, rooms: [usize; 4]) -> bool {
        let (mut left, mut right) = (false, false);
        let mut stages = 0;
        while stages < 16 {
            let (from, to) = (stages / 4, stages % 4);
            let span = Span::of(rooms, from, to);
            if from <= self.stage && self.stage <= to && span.covers(self.stretch) {
                left |= span.left == self.stretch.left;
                right |= span.right == self.stretch.right;
            }
            stages += 1;
        }
        left && right
    }

    /// From 0 to 3, since a word has no room for all. The middle stages are the crowded ones, and
    /// the [outlook](super::outlook) knows more of the first. A later gauge that counts nobody who
    /// leaves in its own stage says less than the one of the stage before.
    const fn weakness(self, rooms: [usize; 4]) -> usize {
        match self.stage {
            0 => 2,
            2 if !Span::of(rooms, 2, 3).covers(self.stretch) => 3,
            1 | 2 => (self.stretch.left == self.stretch.right) as usize,
            _ => 3,
        }
    }
}

/// The gauges that one order keeps, from the lowest four bits up.
pub(super) struct Panel {
    gauges: [Gauge; MOST],
    len: usize,
}

impl Panel {
    /// Leaving the weakest gauges out only prunes less.
    pub const fn new(rooms: [usize; 4]) -> Self {
        let mut panel = Self { gauges: [Gauge { stage: 0, stretch: Span::ALL }; MOST], len: 0 };
        let mut candidate = 0;
        while candidate < 256 && panel.len < MOST {
            let [weakness, stage, left, right] = digits(candidate);
            let gauge = Gauge { stage, stretch: Span { left, right } };
            if left <= right && gauge.weakness(rooms) == weakness && gauge.is_needed(rooms) {
                panel.gauges[panel.len] = gauge;
                panel.len += 1;
            }
            candidate += 1;
        }
        panel
    }

    /// The gauges with nobody to park: the stops inside each stretch.
    pub const fn idle(&self) -> Gauges {
        let (mut packed, mut index) = (0, 0);
        while index < self.len {
            packed |= (self.gauges[index].stretch.inside().count_ones() as Gauges) << (4 * index);
            index += 1;
        }
        packed
    }

    /// In each gauge, the stops lost behind one who goes from `room` to `stop`.
    pub const fn lost(&self, room: usize, stop: usize) -> Gauges {
        let (mut packed, mut index) = (0, 0);
        while index < self.len {
            packed |= (self.gauges[index].stretch.lost(room, stop) as Gauges) << (4 * index);
            index += 1;
        }
        packed
    }

    /// One in each gauge that counts somebody who waits outside a span through stages `from..=to`.
    pub const fn counting(&self, from: usize, to: usize, span: Span) -> Gauges {
        let (mut packed, mut index) = (0, 0);
        while index < self.len {
            let Gauge { stage, stretch } = self.gauges[index];
            let counts = from <= stage && stage <= to && span.covers(stretch);
            packed |= (counts as Gauges) << (4 * index);
            index += 1;
        }
        packed
    }

    /// All bits of the gauges of stages `from..=to`.
    pub const fn during(&self, from: usize, to: usize) -> Gauges {
        0xf * self.counting(from, to, Span::ALL)
    }
}

/// The four base-4 digits of a number below 256, the highest first.
pub(super) const fn digits(number: usize) -> [usize; 4] {
    [number >> 6, number >> 4 & 3, number >> 2 & 3, number & 3]
}
