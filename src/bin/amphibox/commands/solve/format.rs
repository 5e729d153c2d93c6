//! One result as a line of each format.

use std::io::Write;

use amphibox::profile::Stats;
use amphibox::{Answer, Part, Solution, text};
use console::style;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::job::{Solved, Wanted};
use crate::output::escape::{self, or_empty};
use crate::output::names::refusal;

#[derive(clap::ValueEnum, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// Columns for people
    Table,
    /// Only the answers, a line for each input
    Plain,
    /// One JSON object for each input
    Jsonl,
    /// A header, then a record for each input
    Csv,
}

/// The columns of CSV. The first seven are the fields of JSON too.
const COLUMNS: [&str; 10] = [
    "input", "puzzle", "part1", "part2", "reason1", "reason2", "error", "message", "line", "column",
];

/// The width of the longest answer that is a word.
const ANSWER_WIDTH: usize = 14;

/// A line of JSON Lines. An absent part was not asked for, and a `null` one has a reason.
#[derive(Serialize)]
struct ResultRecord<'a> {
    input: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    part1: Option<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    part2: Option<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason1: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason2: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<ErrorFields<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<&'a Stats>,
    #[serde(flatten)]
    kept: KeptFields<'a>,
}

#[derive(Serialize)]
struct ErrorFields<'a> {
    kind: &'static str,
    message: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
}

/// The names of the fields to keep, and an input's values for them, if it was a record.
struct KeptFields<'a>(&'a [String], &'a [Option<Box<RawValue>>]);

impl KeptFields<'_> {
    fn all(&self) -> impl Iterator<Item = (&str, Option<&RawValue>)> {
        let value = |index: usize| self.1.get(index)?.as_deref();
        self.0.iter().enumerate().map(move |(index, name)| (name.as_str(), value(index)))
    }

    fn present(&self) -> impl Iterator<Item = (&str, &RawValue)> {
        self.all().filter_map(|(name, value)| Some((name, value?)))
    }
}

impl Serialize for KeptFields<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.present())
    }
}

impl<'a> ResultRecord<'a> {
    fn new(wanted: &'a Wanted, Solved { item, stats, result }: &'a Solved) -> Self {
        let solution = result.as_ref().ok();
        let [part1, part2] = Part::BOTH.map(|part| solution?.part(part));
        Self {
            input: &item.name,
            puzzle: solution.map(|solution| solution.puzzle.name()),
            part1: part1.map(Answer::value),
            part2: part2.map(Answer::value),
            reason1: part1.and_then(Answer::reason),
            reason2: part2.and_then(Answer::reason),
            error: result.as_ref().err().map(|error| ErrorFields {
                kind: error.kind().name(),
                message: error.message(),
                line: error.line(),
                column: error.column(),
            }),
            stats: solution.and(stats.as_deref()),
            kept: KeptFields(&wanted.keep, &item.kept),
        }
    }

    fn csv_cells(&self, with_stats: bool) -> Vec<String> {
        let error = self.error.as_ref();
        let mut cells = vec![
            escape::csv_cell(self.input),
            or_empty(self.puzzle),
            or_empty(self.part1.flatten()),
            or_empty(self.part2.flatten()),
            or_empty(self.reason1),
            or_empty(self.reason2),
            or_empty(error.map(|error| error.kind)),
            or_empty(error.map(|error| escape::csv_cell(error.message))),
            or_empty(error.and_then(|error| error.line)),
            or_empty(error.and_then(|error| error.column)),
        ];
        if with_stats {
            cells.extend(
                self.stats.copied().unwrap_or_default().values().iter().copied().map(or_empty),
            );
        }
        cells.extend(self.kept.all().map(|(_, value)| or_empty(value.map(kept_cell))));
        cells
    }

    /// The figures and the kept fields, for the end of a row of the table.
    fn remarks(&self) -> String {
        let stats = self.stats.into_iter().flat_map(Stats::named);
        let stats = stats.map(|(name, value)| format!("  {name}={value}"));
        let kept = self.kept.present().map(|(name, value)| format!("  {name}={value}"));
        text::printable(&stats.chain(kept).collect::<String>()).into_owned()
    }
}

fn kept_cell(value: &RawValue) -> String {
    let json = value.get();
    match json.as_bytes() {
        b"null" => String::new(),
        // A negative number is no formula.
        [b'-', ..] => json.into(),
        _ => escape::csv_cell(serde_json::from_str::<String>(json).as_deref().unwrap_or(json)),
    }
}

impl Format {
    /// Whether a result has a field or a column of this name already.
    pub fn has_field(self, name: &str, with_stats: bool) -> bool {
        match self {
            Self::Jsonl => COLUMNS[..7].contains(&name) || (with_stats && name == "stats"),
            Self::Csv => COLUMNS.contains(&name) || (with_stats && name.starts_with("stats.")),
            Self::Table | Self::Plain => false,
        }
    }

    pub fn has_header(self) -> bool {
        matches!(self, Self::Table | Self::Csv)
    }

    pub fn header(self, out: &mut Vec<u8>, wanted: &Wanted) {
        match self {
            Self::Table => {
                let title = |part: &Part| format!("{:>ANSWER_WIDTH$}  ", part.to_string());
                let parts: String = wanted.parts.iter().map(title).collect();
                let _ = writeln!(out, "{}", style(format!("{:11}{parts}input", "puzzle")).bold());
            }
            Self::Csv => {
                let mut columns = Vec::from(COLUMNS.map(String::from));
                if wanted.stats.is_some() {
                    columns.extend(Stats::NAMES.iter().map(|name| format!("stats.{name}")));
                }
                escape::csv_record(out, columns.iter().chain(&wanted.keep));
            }
            Self::Plain | Self::Jsonl => {}
        }
    }

    pub fn line(self, out: &mut Vec<u8>, wanted: &Wanted, solved: &Solved) {
        let record = ResultRecord::new(wanted, solved);
        let answers =
            |solution: Solution| wanted.parts.iter().filter_map(move |&part| solution.part(part));
        // Writing to memory cannot fail.
        let _ = match (self, &solved.result) {
            (Self::Jsonl, _) => return escape::json_line(out, &record),
            (Self::Csv, _) => {
                return escape::csv_line(out, record.csv_cells(wanted.stats.is_some()));
            }
            (Self::Plain, Ok(solution)) => {
                let answers: Vec<_> = answers(*solution).map(|it| it.to_string()).collect();
                writeln!(out, "{}", answers.join(" "))
            }
            (Self::Plain, Err(_)) => writeln!(out, "refused"),
            (Self::Table, Ok(solution)) => {
                let _ = write!(out, "{:11}", solution.puzzle);
                for answer in answers(*solution) {
                    let _ = write!(out, "{answer:>ANSWER_WIDTH$}  ");
                }
                writeln!(out, "{}{}", text::printable(record.input), record.remarks())
            }
            (Self::Table, Err(error)) => {
                let gap = 4 + wanted.parts.len() * (ANSWER_WIDTH + 2);
                let (label, cause) = (style("refused").red(), refusal(record.input, error));
                writeln!(out, "{label}{:gap$}{cause}{}", "", record.remarks())
            }
        };
    }
}
