//! The results of a whole run, in each format.

use std::io;
use std::path::Path;

use amphibox::Part;
use amphibox::compare::{Reading, Trial};
use serde::Serialize;

use super::counter_example::CounterExample;
use super::heat::{Heat, ResultRow, times};
use crate::output::table::Table;
use crate::output::text;

/// The version of the JSON. Each has all the fields of those before it.
pub const VERSION: u32 = 2;

#[derive(clap::ValueEnum, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Table,
    Json,
    Csv,
    Markdown,
}

#[derive(Serialize)]
pub struct RunReport {
    version: u32,
    /// What the heats differ in, under `--scale`.
    pub scale: Option<&'static str>,
    pub ladder: bool,
    pub heats: Vec<Heat>,
    counterexamples: Vec<CounterExample>,
    /// How many of the user's inputs were not valid.
    pub refused: usize,
}

fn or_empty(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

impl RunReport {
    pub fn new(ladder: bool) -> Self {
        let (heats, counterexamples) = Default::default();
        Self { version: VERSION, scale: None, ladder, heats, counterexamples, refused: 0 }
    }

    pub fn add(&mut self, heat: Heat) {
        let examples = heat.standings.iter().filter_map(|it| CounterExample::of(it, heat.puzzle));
        self.counterexamples.extend(examples);
        self.heats.push(heat);
    }

    pub fn faults(&self) -> usize {
        let faults = |row: &ResultRow| {
            let is_slower = row.slowdown.as_ref().is_some_and(|slowdown| slowdown.fails);
            row.wrong + row.failures.len() + usize::from(is_slower)
        };
        self.refused + self.heats.iter().flat_map(|heat| &heat.results).map(faults).sum::<usize>()
    }

    pub fn save_counter_examples(&mut self, folder: &Path) -> io::Result<()> {
        self.counterexamples.iter_mut().try_for_each(|example| example.save(folder))
    }

    pub fn failures_in_words(&self) -> String {
        self.counterexamples.iter().map(CounterExample::to_text).collect()
    }

    pub fn render(&self, format: Format) -> Vec<u8> {
        match format {
            Format::Json => (text::json(self) + "\n").into(),
            Format::Csv => self.figures().to_csv(),
            Format::Table => self.prose(Table::to_text, |line| text::printable(line).into()).into(),
            Format::Markdown => self.prose(Table::to_markdown, text::markdown).into(),
        }
    }

    fn prose(&self, table: fn(&Table) -> String, line: fn(&str) -> String) -> String {
        let list = |notes: &[String]| -> String {
            notes.iter().map(|note| format!("- {}\n", line(note))).collect()
        };
        if let (Some(scale), Some(first)) = (self.scale, self.heats.first()) {
            let (growth, notes) = self.growth(scale, first);
            let title = format!("{}: mean time for one input, and its growth", first.puzzle);
            return format!("{title}\n\n{}{}", table(&growth), list(&notes));
        }
        let heat = |heat: &Heat| {
            let mut title = format!("{}, {}", heat.puzzle, text::plural(heat.inputs, "input"));
            if let Some(reference) = &heat.reference {
                title += &format!(", time for one input, speed-up over {}", line(reference));
            }
            let gap = if heat.notes.is_empty() { "" } else { "\n" };
            format!("{title}\n\n{}{gap}{}", table(&heat.table()), list(&heat.notes))
        };
        self.heats.iter().map(heat).collect::<Vec<_>>().join("\n")
    }

    /// The table of a sweep, and what went wrong in it.
    fn growth(&self, scale: &str, first: &Heat) -> (Table, Vec<String>) {
        let names = first.results.iter().map(|row| row.name.as_str());
        let (mut table, mut notes) = (Table::new([scale].into_iter().chain(names)), Vec::new());
        for heat in &self.heats {
            let cell = |(row, base): (&ResultRow, &ResultRow)| match (row.mean, base.mean) {
                _ if row.wrong > 0 => "WRONG".into(),
                (Some(mean), Some(base)) => {
                    format!("{} ({})", text::time(mean), times(mean / base))
                }
                (Some(mean), None) => text::time(mean),
                (None, _) => "FAILED".into(),
            };
            let at = text::count(heat.at.unwrap_or(0) as u64);
            table.row(
                [at.clone()].into_iter().chain(heat.results.iter().zip(&first.results).map(cell)),
            );
            for row in &heat.results {
                let slower = row.slowdown.as_ref().filter(|slowdown| slowdown.fails);
                let slower = slower.map(|it| {
                    format!("a REGRESSION, {} the baseline's time", times(it.ratio.value))
                });
                let causes = row.failures.values().next().cloned().into_iter().chain(slower);
                notes.extend(causes.map(|cause| format!("{} at {at}: {cause}", row.name)));
            }
        }
        (table, notes)
    }

    /// The cells that say which heat a line of CSV is of.
    fn labels(&self, heat: &Heat) -> [String; 3] {
        [heat.puzzle.into(), or_empty(self.scale), or_empty(heat.at)]
    }

    /// Every figure as a plain number.
    fn figures(&self) -> Table {
        let header = "puzzle scale at solver checked wrong failed mean median spread slowest \
                      per_second speed_up speed_up_low speed_up_high rank hard_checked hard_wrong \
                      hard_failed peak_memory gain slowdown";
        let mut table = Table::new(header.split(' '));
        for heat in &self.heats {
            for (row, standing) in heat.results.iter().zip(&heat.standings) {
                let hard = standing.hard();
                let mut cells = Vec::from(self.labels(heat));
                cells.push(row.name.clone());
                cells.extend([row.checked, row.wrong, row.failures.len()].map(|it| it.to_string()));
                cells.extend(
                    [row.mean, row.median, row.spread, row.slowest, row.per_second].map(or_empty),
                );
                cells.extend([row.speed_up, row.speed_up_low, row.speed_up_high].map(or_empty));
                cells.push(or_empty(row.rank));
                cells.extend([hard.checked, hard.wrong, hard.failed].map(|it| it.to_string()));
                cells.push(or_empty(row.peak_memory));
                let slowdown = row.slowdown.as_ref().map(|slowdown| slowdown.ratio);
                cells
                    .extend([row.gain(), slowdown].map(|ratio| or_empty(ratio.map(|it| it.value))));
                table.row(cells);
            }
        }
        table
    }

    /// A line of CSV for each contender and each input that it got.
    pub fn by_input(&self) -> Vec<u8> {
        let header = "puzzle scale at solver input case result expected1 found1 expected2 found2 \
                      runs seconds cause";
        let mut csv = Vec::new();
        text::csv_record(&mut csv, header.split(' '));
        for heat in &self.heats {
            for standing in &heat.standings {
                for trial in &standing.trials {
                    let labels = self.labels(heat).into_iter().chain([standing.name.clone()]);
                    text::csv_record(&mut csv, labels.chain(cells(trial)));
                }
            }
        }
        csv
    }
}

fn cells(trial: &Trial) -> Vec<String> {
    let result = match trial.found {
        _ if trial.is_right() => "right",
        Ok(_) => "wrong",
        Err(_) => "failed",
    };
    let case = if trial.hard { "hard" } else { "real" };
    let mut cells = vec![trial.input.clone(), case.into(), result.into()];
    for part in Part::BOTH {
        let place = trial.parts.iter().position(|&asked| asked == part);
        let answer = |answers: Option<&Vec<Reading>>| {
            Some(answers?.get(place?)?.map_or("unsolvable".into(), |answer| answer.to_string()))
        };
        cells.extend([Some(&trial.expected), trial.found.as_ref().ok()].map(answer).map(or_empty));
    }
    cells.extend([
        trial.runs.to_string(),
        or_empty(trial.seconds),
        or_empty(trial.found.as_ref().err()),
    ]);
    cells
}
