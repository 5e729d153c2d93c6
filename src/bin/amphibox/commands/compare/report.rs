//! The figures of a comparison, in each format.

use serde::Serialize;

use super::contender::{Contender, Task};
use super::counter_example::CounterExample;
use super::race::Record;
use crate::output::table::Table;
use crate::output::text;

#[derive(clap::ValueEnum, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Table,
    Json,
    Csv,
    Markdown,
}

#[derive(Serialize, Default)]
pub struct Report {
    /// What the heats differ in, under `--scale`.
    pub scale: Option<&'static str>,
    pub heats: Vec<Heat>,
    pub counterexamples: Vec<CounterExample>,
}

/// One race.
#[derive(Serialize)]
pub struct Heat {
    pub puzzle: &'static str,
    /// The value of the swept quantity.
    pub at: Option<usize>,
    inputs: usize,
    /// The contender that the speed-ups are relative to: the slowest.
    baseline: Option<String>,
    pub results: Vec<Row>,
    #[serde(skip)]
    notes: Vec<String>,
}

/// One contender in one race. Times are in seconds for one input.
#[derive(Serialize)]
pub struct Row {
    pub name: String,
    checked: usize,
    pub wrong: usize,
    /// For each input that it gave no answer to, the cause.
    pub failures: std::collections::BTreeMap<String, String>,
    /// The inputs in each timed call.
    batch: usize,
    includes_start_up: bool,
    pub mean: Option<f64>,
    median: Option<f64>,
    /// The range of the middle half.
    spread: Option<f64>,
    slowest: Option<f64>,
    per_second: Option<f64>,
    speed_up: Option<f64>,
    speed_up_low: Option<f64>,
    speed_up_high: Option<f64>,
}

impl Heat {
    pub fn new(
        contenders: &[&Contender],
        records: &[Record],
        tasks: &[Task],
        at: Option<usize>,
    ) -> Self {
        let puzzle = tasks[0].case.puzzle;
        let timed =
            records.iter().enumerate().filter_map(|(index, record)| Some((index, record.mean()?)));
        let baseline = timed.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index);
        let (mut results, mut notes) = (Vec::new(), Vec::new());
        for (contender, record) in contenders.iter().zip(records) {
            let mut samples = record.samples.clone();
            samples.sort_by(f64::total_cmp);
            let quantile = |quarters: usize| {
                samples.get(samples.len().saturating_sub(1) * quarters / 4).copied()
            };
            let speed_up = baseline.and_then(|baseline| record.speed_up(&records[baseline]));
            let interval = speed_up.and_then(|(_, interval)| interval);
            let (name, batch) = (&contender.name, contender.batch_len(puzzle).min(tasks.len()));

            let sampled =
                tasks.iter().filter(|task| record.tried.contains(&task.case.name)).count();
            if sampled < tasks.len() {
                notes.push(format!(
                    "{name} had time for a sample of {sampled} of the {} inputs",
                    tasks.len()
                ));
            }
            if batch > 1 {
                notes.push(format!("{name} solves {batch} inputs at once, so its spread and slowest are of such batches"));
            }
            if contender.is_program() {
                notes.push(format!("the times of {name} include starting its process"));
            }
            notes.extend(
                record
                    .failures
                    .iter()
                    .take(3)
                    .map(|(input, cause)| format!("{name} on {input}: {cause}")),
            );
            results.push(Row {
                name: name.clone(),
                checked: record.tried.len(),
                wrong: record.wrong.len(),
                failures: record.failures.clone(),
                batch,
                includes_start_up: contender.is_program(),
                mean: record.mean(),
                median: quantile(2),
                spread: quantile(3).zip(quantile(1)).map(|(high, low)| high - low),
                slowest: quantile(4),
                per_second: record.mean().map(f64::recip),
                speed_up: speed_up.map(|(ratio, _)| ratio),
                speed_up_low: interval.map(|(low, _)| low),
                speed_up_high: interval.map(|(_, high)| high),
            });
        }
        if tasks.len() < 256 {
            notes.push("so few inputs are run many times, which trains the branch predictor and flatters the times".into());
        }
        let baseline = baseline.map(|index| contenders[index].name.clone());
        Self { puzzle: puzzle.name(), at, inputs: tasks.len(), baseline, results, notes }
    }

    fn table(&self) -> Table {
        let mut table = Table::new([
            "solver",
            "answers",
            "median",
            "spread",
            "slowest",
            "inputs/s",
            "speed-up",
            "99% interval",
        ]);
        for row in &self.results {
            let interval = row.speed_up_low.zip(row.speed_up_high).filter(|(low, high)| low < high);
            table.row([
                row.name.clone(),
                match (row.wrong, row.failures.len()) {
                    (0, 0) => format!("{} agree", row.checked),
                    (wrong, 0) => format!("{wrong} of {} WRONG", row.checked),
                    (0, failed) => format!("{failed} of {} FAILED", row.checked),
                    (wrong, failed) => format!("{wrong} WRONG, {failed} FAILED of {}", row.checked),
                },
                shown(row.median, text::time),
                shown(row.spread, text::time),
                shown(row.slowest, text::time),
                shown(row.per_second, text::rate),
                shown(row.speed_up, |ratio| text::rate(ratio) + "×"),
                shown(interval, |(low, high)| {
                    format!("{} to {}", text::rate(low), text::rate(high))
                }),
            ]);
        }
        table
    }
}

fn shown<T>(value: Option<T>, show: impl FnOnce(T) -> String) -> String {
    value.map_or("-".into(), show)
}

impl Report {
    pub fn faults(&self) -> usize {
        self.heats
            .iter()
            .flat_map(|heat| &heat.results)
            .map(|row| row.wrong + row.failures.len())
            .sum()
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
        let notes = |notes: &mut dyn Iterator<Item = &String>| {
            notes.map(|note| format!("- {}\n", line(note))).collect::<String>()
        };
        if let (Some(scale), Some(first)) = (self.scale, self.heats.first()) {
            let mut growth = Table::new(
                [scale].into_iter().chain(first.results.iter().map(|row| row.name.as_str())),
            );
            for heat in &self.heats {
                let cell = |(row, base): (&Row, &Row)| match row.mean.zip(base.mean) {
                    _ if row.wrong > 0 => "WRONG".into(),
                    Some((mean, base)) => {
                        format!("{} ({}×)", text::time(mean), text::rate(mean / base))
                    }
                    None => "FAILED".into(),
                };
                growth.row(
                    [shown(heat.at, |at| text::count(at as u64))]
                        .into_iter()
                        .chain(heat.results.iter().zip(&first.results).map(cell)),
                );
            }
            let mut causes = self
                .heats
                .iter()
                .flat_map(|heat| &heat.results)
                .filter_map(|row| row.failures.values().next());
            return format!(
                "{}: mean time for one input, and its growth\n\n{}{}",
                first.puzzle,
                table(&growth),
                notes(&mut causes)
            );
        }
        let heat = |heat: &Heat| {
            format!(
                "{}, {}, time for one input\n\n{}\n{}",
                heat.puzzle,
                text::plural(heat.inputs, "input"),
                table(&heat.table()),
                notes(&mut heat.notes.iter())
            )
        };
        self.heats.iter().map(heat).collect::<Vec<_>>().join("\n")
    }

    /// Every figure as a plain number.
    fn figures(&self) -> Table {
        let header = "puzzle scale at solver checked wrong failed mean median spread slowest per_second speed_up speed_up_low speed_up_high";
        let mut table = Table::new(header.split(' '));
        for (heat, row) in
            self.heats.iter().flat_map(|heat| heat.results.iter().map(move |row| (heat, row)))
        {
            let labels = [
                heat.puzzle,
                self.scale.unwrap_or(""),
                &heat.at.map_or(String::new(), |at| at.to_string()),
                &row.name,
            ]
            .map(String::from);
            let counts =
                [row.checked, row.wrong, row.failures.len()].map(|count| count.to_string());
            let figures = [
                row.mean,
                row.median,
                row.spread,
                row.slowest,
                row.per_second,
                row.speed_up,
                row.speed_up_low,
                row.speed_up_high,
            ];
            table.row(labels.into_iter().chain(counts).chain(
                figures.map(|figure| figure.map_or(String::new(), |figure| figure.to_string())),
            ));
        }
        table
    }
}
