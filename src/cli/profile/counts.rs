//! The observer that counts.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::Puzzle;
use crate::cli::text;
use crate::observer::{Cut, Observer};
use crate::warehouse::Outcome;

/// What the hot loops did. The figures of the other puzzle stay zero.
#[derive(Default, Serialize)]
pub struct Counts {
    moves: u64,
    steps: u64,
    walls: u64,
    pushes: u64,
    blocked_pushes: u64,
    /// For each number of boxes, the pushes that moved so many.
    push_sizes: BTreeMap<usize, u64>,
    busy_lane_steps: u64,
    lane_steps: u64,

    states_expanded: u64,
    states_generated: u64,
    cuts: BTreeMap<&'static str, u64>,
    table_probes: u64,
    /// The highest share of the table's slots that one search filled.
    peak_table_load: f64,
    peak_queue: u64,
}

const CUTS: [(Cut, &str); 7] = [
    (Cut::OrderOverfull, "order-overfull"),
    (Cut::OrderTooDear, "order-too-dear"),
    (Cut::NoRoom, "no-room"),
    (Cut::CanWait, "can-wait"),
    (Cut::TooDear, "too-dear"),
    (Cut::OutOfOrder, "out-of-order"),
    (Cut::Seen, "seen"),
];

impl Observer for Counts {
    fn moved(&mut self, outcome: Outcome) {
        self.moves += 1;
        match outcome {
            Outcome::Step => self.steps += 1,
            Outcome::Wall => self.walls += 1,
            Outcome::Blocked => self.blocked_pushes += 1,
            Outcome::Push(boxes) => {
                self.pushes += 1;
                *self.push_sizes.entry(boxes).or_default() += 1;
            }
        }
    }

    fn stepped_lanes(&mut self, busy: usize, total: usize) {
        self.busy_lane_steps += busy as u64;
        self.lane_steps += total as u64;
    }

    fn expanded(&mut self) {
        self.states_expanded += 1;
    }

    fn generated(&mut self) {
        self.states_generated += 1;
    }

    fn cut(&mut self, rule: Cut, count: u32) {
        for (_, name) in CUTS.into_iter().filter(|&(cut, _)| cut == rule) {
            *self.cuts.entry(name).or_default() += u64::from(count);
        }
    }

    fn probed(&mut self) {
        self.table_probes += 1;
    }

    fn waiting(&mut self, states: usize) {
        self.peak_queue = self.peak_queue.max(states as u64);
    }

    fn searched(&mut self, used: usize, slots: usize) {
        self.peak_table_load = self.peak_table_load.max(used as f64 / slots.max(1) as f64);
    }
}

impl Counts {
    /// The moves made, or the states expanded.
    pub fn work(&self) -> u64 {
        self.moves + self.states_expanded
    }

    /// Labels and values for a table. The labels depend on the puzzle alone.
    pub fn rows(&self, puzzle: Puzzle) -> Vec<(String, String)> {
        let mut rows = Vec::new();
        let mut row = |label: &str, value: String| rows.push((label.into(), value));
        let share = |count: u64, whole: u64| {
            format!("{} ({})", text::count(count), text::percent(count, whole))
        };
        if puzzle == Puzzle::Warehouse {
            row("moves", text::count(self.moves));
            for (label, count) in [
                ("steps", self.steps),
                ("walls", self.walls),
                ("pushes", self.pushes),
                ("blocked pushes", self.blocked_pushes),
            ] {
                row(label, share(count, self.moves));
            }
            for (label, sizes) in [
                ("1 box", 1..=1),
                ("2 boxes", 2..=2),
                ("3 boxes", 3..=3),
                ("4 to 7", 4..=7),
                ("8 or more", 8..=usize::MAX),
            ] {
                row(
                    &format!("pushes of {label}"),
                    share(self.push_sizes.range(sizes).map(|(_, count)| count).sum(), self.pushes),
                );
            }
            row(
                "lane occupancy",
                if self.lane_steps > 0 {
                    text::percent(self.busy_lane_steps, self.lane_steps)
                } else {
                    "no lanes".into()
                },
            );
        } else {
            row("states expanded", text::count(self.states_expanded));
            row("states generated", text::count(self.states_generated));
            for (_, name) in CUTS {
                row(
                    &format!("cut: {name}"),
                    self.cuts.get(name).map_or("-".into(), |&count| text::count(count)),
                );
            }
            row("table probes", text::count(self.table_probes));
            row("peak table load", format!("{:.1}%", 100.0 * self.peak_table_load));
            row("peak queue", text::count(self.peak_queue));
        }
        rows
    }
}
