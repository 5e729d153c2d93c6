//! Estimates for A* that are a little too high: each is a right one, and something more.
//!
//! There are 1,116. Each starts from one of four right ones. It is multiplied by 1.001 to 1.5, or
//! it adds one, two or four steps for some set of kinds. The steps are charged to those in the
//! hallway, in a room, in their own room, outside it, in a wrong room, or anywhere.

use super::super::catalogue::position::{Cell, Position, energy, home};

/// Those who are charged too much, by their kind and cell.
const PLACES: [fn(u8, Cell) -> bool; 6] = [
    |_, (row, _)| row == 0,
    |_, (row, _)| row > 0,
    |kind, (_, column)| column == home(kind),
    |kind, (_, column)| column != home(kind),
    |kind, (row, column)| row > 0 && column != home(kind),
    |_, _| true,
];

/// Right estimates, the tightest first. A looser one hides a surplus on most burrows, so its
/// mistakes are the rarest.
const RIGHT: [fn(&Position) -> u64; 4] = [
    Position::bound,
    // One step into a room, however deep it is.
    |position| total(position, |kind, (row, column)| row + along(kind, column) + 1),
    // One step out of it too.
    |position| total(position, |kind, (row, column)| row.min(1) + along(kind, column) + 1),
    // Nothing for those who must leave their own room.
    |position| {
        let steps = |kind, (row, column): Cell| row + along(kind, column) + 1;
        total(position, |kind, at| if at.1 == home(kind) { 0 } else { steps(kind, at) })
    },
];

/// The steps along the hallway. From its own room, an amphipod steps aside and back.
fn along(kind: u8, column: usize) -> usize {
    if column == home(kind) { 2 } else { column.abs_diff(home(kind)) }
}

/// The energy of so many steps by each of those who have yet to move.
fn total(position: &Position, steps: impl Fn(u8, Cell) -> usize) -> u64 {
    position.unsettled().map(|(kind, at)| energy(kind, steps(kind, at))).sum()
}

/// Each faulty estimate, as its value for each position.
pub(super) fn too_high(positions: &[Position]) -> Vec<Vec<u64>> {
    let each = |value: &dyn Fn(&Position) -> u64| Vec::from_iter(positions.iter().map(value));
    let rights = RIGHT.map(|right| each(&right));
    let mut estimates = Vec::new();
    for per_mille in [1, 3, 10, 30, 50, 100, 200, 300, 500] {
        let weighted = |right: &u64| right + right * per_mille / 1000;
        estimates.extend(rights.iter().map(|right| right.iter().map(weighted).collect()));
    }
    for place in PLACES {
        // One step more for each set of kinds. Each kind doubles the number of sets.
        let mut surpluses = vec![vec![0; positions.len()]];
        for kind in b'A'..=b'D' {
            let step = each(&|it| total(it, |who, at| usize::from(who == kind && place(who, at))));
            surpluses.extend(Vec::from_iter(surpluses.iter().map(|rest| plus(rest, 1, &step))));
        }
        for surplus in &surpluses[1..] {
            for steps in [1, 2, 4] {
                estimates.extend(rights.iter().map(|right| plus(right, steps, surplus)));
            }
        }
    }
    estimates
}

fn plus(values: &[u64], times: u64, more: &[u64]) -> Vec<u64> {
    values.iter().zip(more).map(|(value, more)| value + times * more).collect()
}
