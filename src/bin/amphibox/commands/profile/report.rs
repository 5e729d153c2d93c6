//! The profiles of all engines, as JSON and as tables.

use std::fmt::Write;

use amphibox::Puzzle;
use amphibox::internal::HotLines;
use amphibox::profile::{Counts, Cut};
use amphibox::text;
use serde::Serialize;

use super::hardware::Event;
use super::measure::{PartProfile, Profile};
use crate::output::table::{Table, percent};

#[derive(Serialize)]
pub struct ProfileReport {
    /// The seconds to read and check one input, if they were not generated.
    pub read_seconds_each: Option<f64>,
    pub puzzles: Vec<Section>,
    /// What this build lacks for them.
    #[serde(skip)]
    pub no_hot_lines: Option<&'static str>,
}

#[derive(Serialize)]
pub struct Section {
    pub puzzle: Puzzle,
    /// The inputs that every engine could afford, and all that there were.
    pub inputs: usize,
    pub of: usize,
    pub engines: Vec<Column>,
}

/// One engine on one puzzle.
#[derive(Serialize)]
pub struct Column {
    pub engine: &'static str,
    /// On the inputs that every engine could afford, where counts compare one to one.
    #[serde(flatten)]
    pub shared: Profile,
    /// On all that this engine could afford, if that is more.
    pub wider: Option<Profile>,
    pub hot_lines: Option<HotLines>,
}

impl Column {
    pub fn widest(&self) -> &Profile {
        self.wider.as_ref().unwrap_or(&self.shared)
    }
}

/// A label, and its value if this profile has one. Every profile of a puzzle has the same labels.
type Row = (String, Option<String>);

impl ProfileReport {
    pub fn profiles(&self) -> impl Iterator<Item = &Profile> {
        self.puzzles.iter().flat_map(|section| &section.engines).map(Column::widest)
    }

    pub fn to_text(&self) -> String {
        let mut out: String = self.puzzles.iter().map(|section| section.to_text() + "\n").collect();
        if let Some(seconds) = self.read_seconds_each {
            let _ = writeln!(out, "read and check, per input: {}", text::duration(seconds));
        }
        let access = self.profiles().map(|profile| profile.hardware.access).max();
        if let Some(remark) = access.and_then(|access| access.remark()) {
            let _ = writeln!(out, "hardware counters: {remark}");
        }
        out.extend(self.no_hot_lines.map(|lack| format!("hot lines: {lack}\n")));
        out
    }
}

impl Section {
    fn to_text(&self) -> String {
        let title = format!("{}, per input", self.puzzle);
        let names = self.engines.iter().map(|column| column.engine);
        let mut table = Table::new([title.as_str()].into_iter().chain(names));
        let columns: Vec<_> =
            self.engines.iter().map(|column| self.rows(column.widest())).collect();
        for (row, (label, _)) in columns[0].iter().enumerate() {
            let values = columns.iter().map(|column| column[row].1.as_deref());
            if values.clone().any(|value| value.is_some()) {
                let cells = values.map(|value| value.unwrap_or("-"));
                table.row([label.as_str()].into_iter().chain(cells));
            }
        }
        let mut out = table.to_text();
        for column in &self.engines {
            let (engine, Profile { slowest, refused, .. }) = (column.engine, column.widest());
            let slowest: Vec<_> = (slowest.iter().filter(|slow| slow.stands_out))
                .map(|slow| {
                    format!("{} ({})", text::printable(&slow.input), text::duration(slow.seconds))
                })
                .collect();
            if !slowest.is_empty() {
                let _ = writeln!(out, "slowest alone on {engine}: {}", slowest.join(", "));
            }
            if *refused > 0 {
                let inputs = text::plural(*refused, "input");
                let _ = writeln!(out, "{engine} passed the memory cap on {inputs}");
            }
            out.extend(column.hot_lines.as_ref().map(|lines| format!("\n{lines}")));
        }
        out
    }

    fn rows(&self, profile: &Profile) -> Vec<Row> {
        let inputs = profile.inputs as f64;
        let time = |seconds: f64| Some(text::duration(seconds / inputs));
        let each = |count: u64| text::rate(count as f64 / inputs);
        let taken = match [profile.inputs, self.of].map(|count| text::count(count as u64)) {
            [taken, of] if taken != of => format!("{taken} of {of}"),
            [all, _] => all,
        };
        let mut rows = vec![
            ("inputs taken".into(), Some(taken)),
            ("bytes to answers".into(), time(profile.total_seconds)),
            ("  parse".into(), time(profile.parse_seconds)),
        ];
        let parts = profile.parts.iter();
        rows.extend(parts.map(|it| (format!("  part {}", it.part), time(it.seconds))));
        rows.push(("allocations".into(), Some(each(profile.allocations))));
        let heap = indicatif::HumanBytes(profile.peak_heap_bytes).to_string();
        rows.push(("peak heap, whole batch".into(), Some(heap)));
        rows.extend(Event::ALL.map(|event| {
            (
                event.to_string().replace('_', " "),
                profile.hardware.counts.get(&event).copied().map(each),
            )
        }));
        for PartProfile { part, seconds_alone, nanoseconds_each, counts, .. } in &profile.parts {
            let (unit, counts) = match self.puzzle {
                Puzzle::Warehouse => ("move", warehouse_rows(counts, each)),
                _ => ("state", burrow_rows(counts, each)),
            };
            rows.push((format!("part {part}, played alone"), time(*seconds_alone)));
            rows.push((format!("  per {unit}"), nanoseconds_each.map(|ns| text::rate(ns) + " ns")));
            // A part that the inputs do not have has nothing to count.
            let indent = |(label, value): Row| (format!("  {label}"), nanoseconds_each.and(value));
            rows.extend(counts.into_iter().map(indent));
        }
        rows
    }
}

fn warehouse_rows(counts: &Counts, each: impl Fn(u64) -> String) -> Vec<Row> {
    let share = |count, whole| Some(format!("{} ({})", each(count), percent(count, whole)));
    let mut rows = vec![
        ("moves".into(), Some(each(counts.moves))),
        ("steps".into(), share(counts.steps, counts.moves)),
        ("walls".into(), share(counts.walls, counts.moves)),
        ("pushes".into(), share(counts.pushes, counts.moves)),
        ("blocked pushes".into(), share(counts.blocked_pushes, counts.moves)),
    ];
    for (label, sizes) in [
        ("1 box", 1..=1),
        ("2 boxes", 2..=2),
        ("3 boxes", 3..=3),
        ("4 to 7", 4..=7),
        ("8 or more", 8..=usize::MAX),
    ] {
        let pushes = counts.push_sizes.range(sizes).map(|(_, count)| count).sum();
        rows.push((format!("pushes of {label}"), share(pushes, counts.pushes)));
    }
    let occupancy = percent(counts.busy_lane_steps, counts.lane_steps);
    rows.push(("lane occupancy".into(), (counts.lane_steps > 0).then_some(occupancy)));
    rows
}

fn burrow_rows(counts: &Counts, each: impl Fn(u64) -> String) -> Vec<Row> {
    let cut = |cut| (format!("cut: {cut}"), counts.cuts.get(cut).map(|&count| each(count)));
    let mut rows = vec![
        ("states expanded".into(), Some(each(counts.states_expanded))),
        ("states generated".into(), Some(each(counts.states_generated))),
    ];
    rows.extend(Cut::ALL.iter().map(cut));
    rows.extend([
        ("table probes".into(), Some(each(counts.table_probes))),
        ("peak table load".into(), Some(format!("{:.1}%", 100.0 * counts.peak_table_load))),
        ("peak queue".into(), Some(text::count(counts.peak_queue))),
    ]);
    rows
}

#[cfg(test)]
mod tests {
    use std::io;

    use super::super::hardware::Readings;
    use super::*;

    #[test]
    fn a_missing_counter_leaves_a_gap_under_its_own_label() {
        let column = |engine, missing: Event| {
            let source = |event| match event {
                Event::CacheMisses => Err(io::ErrorKind::NotFound.into()),
                _ => Ok(move || (event != missing).then_some(100 + event as u64)),
            };
            let hardware = Readings::from_source(source, || {});
            Column {
                engine,
                shared: Profile { inputs: 1, hardware, ..Profile::default() },
                wider: None,
                hot_lines: None,
            }
        };
        let engines = vec![column("first", Event::Cycles), column("second", Event::Instructions)];
        let section = Section { puzzle: Puzzle::Burrow, inputs: 1, of: 1, engines };
        let report =
            ProfileReport { read_seconds_each: None, puzzles: vec![section], no_hot_lines: None }
                .to_text();
        let words = |line: &str| Vec::from_iter(line.split_whitespace()).join(" ");
        let lines: Vec<_> = report.lines().map(words).collect();
        for row in ["cycles - 100", "instructions 101 -", "branch misses 102 102"] {
            assert!(lines.iter().any(|line| line == row), "{report}");
        }
        assert!(!report.contains("cache misses") && !report.contains("hardware counters"));
    }
}
