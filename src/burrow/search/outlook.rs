//! Which moves still have a future, before any room is open.
//!
//! Until a room opens nobody goes home, so the hallway only fills, and the *gap* of free stops around
//! the target's door only shrinks. All the target's leavers must park in it, one after another, each
//! outside its own span. So the target's top may take a stop only if those below it still *fit* the
//! gap that it leaves.
//!
//! An [early](super::early) move must be followed, by the time that the top has parked, by a parking
//! in its way or by another move out of its room. It has a future only if, in the gap that it leaves,
//!
//! - the target's top may take a stop that is in its way, or
//! - another early move has a future, and is out of the same room or parks in its way.
//!
//! What has a future in a gap has one in any wider gap, so moves in between need not be considered.
//!
//! All this depends only on the top's span, and on the set of gaps that those below it fit. However
//! many they are, there are few such sets. So the outlooks form a small automaton, which reads the
//! spans of a room's leavers from the bottom up.

use super::gauges::Span;
use super::hallway::{Gap, between, is_right, passes};
use super::quad::{Quad, Stops};
use super::rooms::Headcount;
use crate::burrow::STOPS;

/// What lies ahead while one leaver is on top of the target.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    /// For each [`Gap`], the moves that have a future.
    pub moves: [Quad; Gap::COUNT],
    /// Where the outlooks begin of a leaver on top of this one. There is one for each span.
    pub above: u16,
}

static TARGET_0: [Outlook; 160] = automaton(0);
static TARGET_1: [Outlook; 390] = automaton(1);
static TARGET_2: [Outlook; 390] = automaton(2);
static TARGET_3: [Outlook; 160] = automaton(3);

/// For each target, all its outlooks. Those of its last leaver come first.
pub(super) static OUTLOOKS: [&[Outlook]; 4] = [&TARGET_0, &TARGET_1, &TARGET_2, &TARGET_3];

/// The number of a span among those that reach the target's door.
pub(super) const fn number(target: usize, span: Span) -> u8 {
    (span.left * (4 - target) + span.right - target) as u8
}

/// A set of gaps: a bit for each index.
type Gaps = u32;

/// A parking in a gap.
#[derive(Clone, Copy)]
struct Narrowing {
    /// The index of the gap, and of what the parking leaves of it.
    from: usize,
    to: usize,
    stop: Stops,
    /// That stop, for each room from which it may be an early move.
    early: Quad,
    /// For each room, the stops on the way.
    passed: Quad,
}

/// Every parking in every gap around the target's door, from the narrowest gap to the widest.
const fn narrowings(target: usize) -> ([Narrowing; Gap::COUNT * STOPS.len()], usize) {
    let none = Narrowing { from: 0, to: 0, stop: 0, early: Quad::NONE, passed: Quad::NONE };
    let (mut all, mut len, mut number) = ([none; _], 0, 0);
    while number < Gap::around(target) * STOPS.len() {
        let (from, stop) = (number / STOPS.len(), number % STOPS.len());
        let gap = Gap::at(target, from);
        if gap.holds(stop) {
            let to = gap.after(stop, is_right(target, stop)).index(target);
            let (mut early, mut passed, mut room) = (Quad::NONE, Quad::NONE, 0);
            while room < 4 {
                if room != target && gap.reaches(room) {
                    early = early.with(room, 1 << stop & !between(room, target));
                }
                passed = passed.with(room, passes(room, stop));
                room += 1;
            }
            all[len] = Narrowing { from, to, stop: 1 << stop, early, passed };
            len += 1;
        }
        number += 1;
    }
    (all, len)
}

/// Starts from nobody, who fits every gap, and puts one more leaver on top until no new set of
/// gaps turns up.
const fn automaton<const LEN: usize>(target: usize) -> [Outlook; LEN] {
    let (narrowings, len) = narrowings(target);
    let (narrowings, spans) = (narrowings.split_at(len).0, (target + 1) * (4 - target));
    let mut outlooks = [Outlook { moves: [Quad::NONE; Gap::COUNT], above: 0 }; LEN];
    let (mut sets, mut known, mut index) = ([Gaps::MAX; LEN], 1, 0);
    while index < known * spans {
        let (below, span) = (sets[index / spans], index % spans);
        let inside = between(span / (4 - target), target + span % (4 - target));
        let (moves, fits) = futures(target, narrowings, inside, below);
        let mut set = 0;
        sets[known] = fits;
        while sets[set] != fits {
            set += 1;
        }
        known += (set == known) as usize;
        outlooks[index] = Outlook { moves, above: (set * spans) as u16 };
        index += 1;
    }
    assert!(index == LEN);
    outlooks
}

/// The moves in each gap, and the gaps that the top and those below it fit. `inside` is the stops in
/// the span of the top, and `below` is the gaps that the others fit without it.
const fn futures(
    target: usize,
    mut narrowings: &[Narrowing],
    inside: Stops,
    below: Gaps,
) -> ([Quad; Gap::COUNT], Gaps) {
    let (mut moves, mut fits) = ([Quad::NONE; Gap::COUNT], 0);
    // For each gap, the stops of all its moves.
    let mut taken: [Stops; Gap::COUNT] = [0; Gap::COUNT];
    while let [Narrowing { from, to, stop, early, passed }, ref rest @ ..] = *narrowings {
        narrowings = rest;
        let mut found = 0;
        if fits >> to & 1 != 0 {
            // For each room, the later moves that would justify this one.
            let reasons = Quad::splat(taken[to]).0 & passed.0 | moves[to].0;
            found = early.of(Headcount(reasons).above(Headcount::NOBODY)).0;
        }
        if below >> to & 1 != 0 && stop & inside == 0 {
            found |= (stop as u32) << (8 * target);
            fits |= 1 << from;
        }
        if found != 0 {
            moves[from].0 |= found;
            taken[from] |= stop;
        }
    }
    (moves, fits)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The moves in the empty hallway, if room 0 is the target. Its leavers' spans end at these
    /// doors, from the bottom up.
    fn stops(spans: &[usize], room: usize) -> Vec<usize> {
        let (mut outlook, mut first) = (&TARGET_0[0], 0);
        for &right in spans {
            outlook = &TARGET_0[first + usize::from(number(0, Span { left: 0, right }))];
            first = outlook.above.into();
        }
        let moves = outlook.moves[Gap::ALL.index(0)];
        (0..7).filter(|&stop| moves.holding(stop).contains(room)).collect()
    }

    #[test]
    fn the_top_leaves_room_for_those_below_it() {
        assert_eq!(stops(&[0], 0), [0, 1, 2, 3, 4, 5, 6]);
        assert_eq!(stops(&[3, 3, 3, 0], 0), [0, 6]);
        assert!(stops(&[3, 3, 3, 3, 0], 0).is_empty());
    }

    #[test]
    fn an_early_move_leaves_room_for_the_target_and_for_somebody_in_its_way() {
        assert_eq!(stops(&[0, 0, 0, 3], 1), [0, 1, 5, 6]);
        assert!(stops(&[3, 3, 3, 3], 1).is_empty());
    }
}
