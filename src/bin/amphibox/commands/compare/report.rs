//! The results of a whole run, in each format.

use std::io;
use std::path::Path;

use amphibox::Part;
use amphibox::compare::{Ratio, Reading, Report, Standing, Verdict};
use amphibox::internal::{ContenderKind, GateVerdict, Measurement, Summary, Trial};
use amphibox::text;
use serde::{Deserialize, Serialize};

use super::counter_example::SavedExample;
use super::leaderboard;
use crate::output::escape::{self, or_empty};
use crate::output::table::Table;
use crate::status::Exit;

/// The version of the JSON. Each has all the fields of those before it.
pub const VERSION: u32 = 2;

#[derive(clap::ValueEnum, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Table,
    Json,
    Csv,
    Markdown,
}

/// What `--export-json` writes and `--baseline` reads. Version 1 had only `scale` and `heats`.
#[derive(Serialize, Deserialize, Default)]
pub struct RunReport {
    #[serde(default)]
    pub version: u32,
    /// What the summaries differ in, under `--scale`.
    pub scale: Option<String>,
    #[serde(default)]
    ladder: bool,
    #[serde(rename = "heats")]
    pub summaries: Vec<Summary>,
    #[serde(skip_deserializing)]
    counterexamples: Vec<SavedExample>,
    /// How many of the user's inputs were not valid.
    #[serde(default)]
    pub refused: usize,
    /// Whether the gate is undecided, or a count that was asked for could not be taken.
    #[serde(skip)]
    pub is_undecided: bool,
    /// Whether a solver could not be hooked up.
    #[serde(skip)]
    pub has_unhooked: bool,
    /// What each summary was made from.
    #[serde(skip)]
    standings: Vec<Vec<Standing>>,
}

impl RunReport {
    pub fn new(ladder: bool) -> Self {
        Self { version: VERSION, ladder, ..Self::default() }
    }

    pub fn add(&mut self, summary: Summary, Report { standings, .. }: Report) {
        self.counterexamples.extend(standings.iter().filter_map(|it| SavedExample::of(it)));
        self.summaries.push(summary);
        self.standings.push(standings);
    }

    pub fn rows(&self) -> impl Iterator<Item = &Measurement> {
        self.summaries.iter().flat_map(|summary| &summary.results)
    }

    /// The worst of the verdicts, the gate and the inputs.
    pub fn exit(&self) -> Exit {
        let gates = self.rows().filter_map(|row| row.slowdown.as_ref()?.verdict);
        let slower = gates.filter(|&verdict| verdict == GateVerdict::Slower);
        let verdicts = self.rows().filter_map(|row| row.verdict).map(Exit::from);
        let gate = self.is_undecided.then_some(Exit::Undecided);
        verdicts.chain(gate).fold(Exit::of(self.refused + slower.count()), Exit::max)
    }

    pub fn save_counter_examples(&mut self, folder: &Path) -> io::Result<()> {
        self.counterexamples.iter_mut().try_for_each(|example| example.save(folder))
    }

    pub fn failures_in_words(&self) -> String {
        let failures =
            self.standings.iter().flatten().filter(|it| !it.is_right()).map(|it| format!("\n{it}"));
        let files = self.counterexamples.iter().map(|it| &it.file).filter(|file| !file.is_empty());
        let saved = files
            .map(|file| format!("\nA counter-example is saved as {}.\n", text::printable(file)));
        escape::printable_lines(&String::from_iter(failures.chain(saved)))
    }

    pub fn render(&self, format: Format) -> Vec<u8> {
        match format {
            Format::Json => (escape::json(self) + "\n").into(),
            Format::Csv => self.figures().to_csv(),
            Format::Table => self.prose(Table::to_text, |line| text::printable(line).into()).into(),
            Format::Markdown if self.is_leaderboard() => {
                Vec::from_iter(self.summaries.iter().map(leaderboard::markdown)).join("\n").into()
            }
            Format::Markdown => self.prose(Table::to_markdown, escape::markdown).into(),
        }
    }

    /// Whether its figures need none of the notes.
    fn is_leaderboard(&self) -> bool {
        let is_gated = self.rows().any(|row| row.slowdown.is_some() || row.instructions.is_some());
        self.scale.is_none() && !self.ladder && !is_gated
    }

    fn prose(&self, table: fn(&Table) -> String, line: fn(&str) -> String) -> String {
        let list = |notes: &[String]| -> String {
            notes.iter().map(|note| format!("- {}\n", line(note))).collect()
        };
        if let (Some(scale), Some(first)) = (&self.scale, self.summaries.first()) {
            let (growth, notes) = self.growth(scale, first);
            let title = format!("{}: mean time for one input, and its growth", first.puzzle);
            return format!("{title}\n\n{}{}", table(&growth), list(&notes));
        }
        let summary = |(summary, standings): (&Summary, &Vec<Standing>)| {
            let solvers = standings
                .iter()
                .zip(&summary.results)
                .filter(|it| it.1.kind != ContenderKind::Engine);
            let verdicts: String = solvers.map(|(it, _)| line(&it.headline()) + "\n\n").collect();
            let title = verdicts + &line(&summary.title());
            let gap = if summary.notes.is_empty() { "" } else { "\n" };
            format!("{title}\n\n{}{gap}{}", table(&summary.table().into()), list(&summary.notes))
        };
        self.summaries.iter().zip(&self.standings).map(summary).collect::<Vec<_>>().join("\n")
    }

    /// The table of a sweep, and what went wrong in it.
    fn growth(&self, scale: &str, first: &Summary) -> (Table, Vec<String>) {
        let names = first.results.iter().map(|row| row.name.as_str());
        let (mut table, mut notes) = (Table::new([scale].into_iter().chain(names)), Vec::new());
        for summary in &self.summaries {
            let cell = |(row, base): (&Measurement, &Measurement)| match (row.mean, base.mean) {
                _ if row.wrong > 0 => "WRONG".into(),
                (Some(mean), Some(base)) => {
                    format!("{} ({})", text::duration(mean), Ratio::new(mean / base, None))
                }
                (Some(mean), None) => text::duration(mean),
                (None, _) => "FAILED".into(),
            };
            let at = text::count(summary.at.unwrap_or(0) as u64);
            table.row(
                [at.clone()]
                    .into_iter()
                    .chain(summary.results.iter().zip(&first.results).map(cell)),
            );
            for row in &summary.results {
                let slower = row.slowdown.as_ref().and_then(|slowdown| {
                    let verdict = match slowdown.verdict? {
                        GateVerdict::NotSlower => return None,
                        GateVerdict::Slower => "a REGRESSION",
                        _ => "UNDECIDED",
                    };
                    Some(format!("{verdict}, {} the baseline's time", slowdown.ratio))
                });
                let causes = row.failures.values().next().cloned().into_iter().chain(slower);
                notes.extend(causes.map(|cause| format!("{} at {at}: {cause}", row.name)));
            }
        }
        (table, notes)
    }

    /// The cells that say which summary a line of CSV is of.
    fn labels(&self, summary: &Summary) -> [String; 3] {
        [summary.puzzle.to_string(), or_empty(self.scale.as_ref()), or_empty(summary.at)]
    }

    /// Every figure as a plain number.
    fn figures(&self) -> Table {
        let header = "puzzle scale at solver checked wrong failed mean median spread slowest \
                      per_second speed_up speed_up_low speed_up_high rank hard_checked hard_wrong \
                      hard_failed peak_memory gain slowdown gate instructions verdict parts";
        let mut table = Table::new(header.split(' '));
        for summary in &self.summaries {
            for row in &summary.results {
                let hard = row.hard;
                let mut cells = Vec::from(self.labels(summary));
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
                cells.push(or_empty(row.slowdown.as_ref().and_then(|slowdown| slowdown.verdict)));
                cells.push(or_empty(row.instructions.as_ref().and_then(|it| it.per_input())));
                cells.push(or_empty(row.verdict.map(Verdict::name)));
                cells.push(row.parts.iter().map(usize::to_string).collect());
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
        escape::csv_record(&mut csv, header.split(' '));
        for (summary, standings) in self.summaries.iter().zip(&self.standings) {
            for standing in standings {
                for trial in &standing.trials {
                    let labels = self.labels(summary).into_iter().chain([standing.name.clone()]);
                    escape::csv_record(&mut csv, labels.chain(cells(trial)));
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
    let case = if trial.is_hard() { "hard" } else { "real" };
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
