//! Which [early](super::early) moves can still be justified, before any room is open.
//!
//! An early move must be followed, by the time that the target's top has parked, by a parking in its
//! way or by another move out of its room. Until a room opens nobody goes home, so the hallway only
//! fills, and the *gap* of free stops around the target's door only shrinks. An early move
//! therefore has a future only if, in the gap that it leaves,
//!
//! - the target's top has a stop that is in its way and outside the top's own span, and that leaves
//!   a stop for each of the target's other leavers, or
//! - another early move has a future, and is out of the same room or parks in its way.
//!
//! What has a future in a gap has one in any wider gap, so moves in between need not be considered.
//! None of this depends on who makes the early moves, so one small table has it for every burrow.

use super::hallway::{Gap, between, is_right, passes};
use super::quad::{Quad, Stops};
use super::rooms::Rooms;
use super::state::MOST_LEAVERS;

/// For the number of leavers left in the target, and for a [`Gap`]: the moves that have a future.
pub(super) type Outlook = [[Quad; Gap::COUNT]; MOST_LEAVERS + 1];

/// Once a room is open, a move can also be followed by a walk home. Nothing is ruled out then.
pub(super) static ANY_MOVE: Outlook = [[Quad::ALL; Gap::COUNT]; MOST_LEAVERS + 1];

static TARGET_0: [Outlook; 4] = outlooks(0);
static TARGET_1: [Outlook; 6] = outlooks(1);
static TARGET_2: [Outlook; 6] = outlooks(2);
static TARGET_3: [Outlook; 4] = outlooks(3);

/// The outlook if the span of the target's top reaches from door `left` to door `right`.
pub(super) const fn of(target: usize, left: usize, right: usize) -> &'static Outlook {
    let all: [&[Outlook]; 4] = [&TARGET_0, &TARGET_1, &TARGET_2, &TARGET_3];
    &all[target][left * (4 - target) + right - target]
}

/// One for each span around the target's door.
const fn outlooks<const SPANS: usize>(target: usize) -> [Outlook; SPANS] {
    let (mut all, mut number) = ([[[Quad::NONE; Gap::COUNT]; MOST_LEAVERS + 1]; SPANS], 0);
    while number < SPANS * MOST_LEAVERS {
        let (span, leavers) = (number % SPANS, 1 + number / SPANS);
        let inside = between(span / (4 - target), target + span % (4 - target));
        all[span][leavers] = by_gap(target, inside, leavers);
        number += 1;
    }
    all
}

/// Works from the narrowest gaps to the widest. `inside` is the stops in the span of the top.
const fn by_gap(target: usize, inside: Stops, leavers: usize) -> [Quad; Gap::COUNT] {
    let mut moves = [Quad::NONE.filling(Rooms::only(target)); Gap::COUNT];
    // For each gap, the stops where the target's top may park.
    let mut for_top: [Stops; Gap::COUNT] = [0; Gap::COUNT];
    let (lefts, mut number) = (target + 3, 0);
    while number < lefts * (6 - target) {
        let gap = Gap::new(target + 2 - number % lefts, target + 2 + number / lefts);
        // With no stop to spare, the moves from here on are the target's alone.
        let rooms = if gap.len() > leavers { 4 } else { 0 };
        let mut stop = gap.start();
        while stop < gap.start() + gap.len() {
            let rest = gap.after(stop, is_right(target, stop));
            if rest.len() + 1 >= leavers {
                for_top[gap.index()] |= 1 << stop & !inside;
            }
            let later = moves[rest.index()].of(Rooms::only(target).others());
            let in_the_way = later.0 | for_top[rest.index()] as u32;
            let mut room = 0;
            while room < rooms {
                let can_move = gap.reaches(room) && between(room, target) >> stop & 1 == 0;
                let is_followed = in_the_way & Quad::splat(passes(room, stop)).0 != 0
                    || later.of(Rooms::only(room)).0 != 0;
                if can_move && is_followed {
                    moves[gap.index()] = moves[gap.index()].with(room, 1 << stop);
                }
                room += 1;
            }
            stop += 1;
        }
        number += 1;
    }
    moves
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Room 0 is the target, and its top must stay outside all four doors.
    #[test]
    fn the_example_in_the_manual_goes_as_it_says() {
        let from_room_1 = |leavers: usize| {
            let moves = of(0, 0, 3)[leavers][Gap::new(0, 7).index()];
            Vec::from_iter((0..7).filter(|&stop| moves.holding(stop).contains(1)))
        };
        assert_eq!(from_room_1(4), [0, 1, 5, 6]);
        assert!(from_room_1(7).is_empty());
    }
}
