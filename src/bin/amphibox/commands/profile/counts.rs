//! The counts as rows of a table.

use amphibox::Puzzle;
use amphibox::profile::Counts;

use crate::output::text;

/// Labels and values for a table. The labels depend on the puzzle alone.
pub fn rows(counts: &Counts, puzzle: Puzzle) -> Vec<(String, String)> {
    let mut rows = Vec::new();
    let mut row = |label: &str, value: String| rows.push((label.into(), value));
    let share = |count: u64, whole: u64| {
        format!("{} ({})", text::count(count), text::percent(count, whole))
    };
    if puzzle == Puzzle::Warehouse {
        row("moves", text::count(counts.moves));
        for (label, count) in [
            ("steps", counts.steps),
            ("walls", counts.walls),
            ("pushes", counts.pushes),
            ("blocked pushes", counts.blocked_pushes),
        ] {
            row(label, share(count, counts.moves));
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
                share(counts.push_sizes.range(sizes).map(|(_, count)| count).sum(), counts.pushes),
            );
        }
        row(
            "lane occupancy",
            if counts.lane_steps > 0 {
                text::percent(counts.busy_lane_steps, counts.lane_steps)
            } else {
                "no lanes".into()
            },
        );
    } else {
        row("states expanded", text::count(counts.states_expanded));
        row("states generated", text::count(counts.states_generated));
        for name in [
            "order-overfull",
            "order-too-dear",
            "no-room",
            "can-wait",
            "too-dear",
            "out-of-order",
            "seen",
        ] {
            row(
                &format!("cut: {name}"),
                counts.cuts.get(name).map_or("-".into(), |&count| text::count(count)),
            );
        }
        row("table probes", text::count(counts.table_probes));
        row("peak table load", format!("{:.1}%", 100.0 * counts.peak_table_load));
        row("peak queue", text::count(counts.peak_queue));
    }
    rows
}
