//! One result as a line of each format.

use std::io::Write;

use console::style;
use serde::{Deserialize, Deserializer, Serialize};

use crate::output::text::{self, refusal};
use amphibox::{Answer, Error, Part, Solution};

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

/// A line of JSON Lines. An absent part was not asked for, and a `null` one has a reason.
#[derive(Serialize, Deserialize, Default)]
#[serde(default)]
pub struct Record {
    pub input: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "present")]
    part1: Option<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "present")]
    part2: Option<Option<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason1: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason2: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Fault>,
}

fn present<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Option<u64>>, D::Error> {
    Option::deserialize(deserializer).map(Some)
}

#[derive(Serialize, Deserialize)]
struct Fault {
    kind: String,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
}

impl Record {
    pub fn new(name: &str, result: &Result<Solution, Error>) -> Self {
        let record = Self { input: name.into(), ..Self::default() };
        let reason = |answer: Option<Answer>| answer.and_then(Answer::reason).map(String::from);
        match result {
            Ok(solution) => Self {
                puzzle: Some(solution.puzzle.name().into()),
                part1: solution.part1.map(Answer::value),
                part2: solution.part2.map(Answer::value),
                reason1: reason(solution.part1),
                reason2: reason(solution.part2),
                ..record
            },
            Err(error) => {
                let (kind, message) = (error.kind().name().into(), error.message().into());
                Self {
                    error: Some(Fault {
                        kind,
                        message,
                        line: error.line(),
                        column: error.column(),
                    }),
                    ..record
                }
            }
        }
    }

    /// A part's number and the reason why there is none, if the record has that part.
    pub fn part(&self, part: Part) -> Option<(Option<u64>, Option<&str>)> {
        let (number, reason) =
            [(self.part1, &self.reason1), (self.part2, &self.reason2)][part.number() - 1];
        Some((number?, reason.as_deref()))
    }

    pub fn is_refusal(&self) -> bool {
        self.error.is_some()
    }

    fn csv_cells(self) -> [String; 10] {
        let number = |number: Option<u64>| number.map(|number| number.to_string());
        let [kind, message, line, column] =
            self.error.map_or_else(Default::default, |Fault { kind, message, line, column }| {
                [
                    Some(kind),
                    Some(message),
                    line.map(|line| line.to_string()),
                    column.map(|column| column.to_string()),
                ]
            });
        let (part1, part2) = (number(self.part1.flatten()), number(self.part2.flatten()));
        [
            Some(self.input),
            self.puzzle,
            part1,
            part2,
            self.reason1,
            self.reason2,
            kind,
            message,
            line,
            column,
        ]
        .map(Option::unwrap_or_default)
    }
}

/// The width of the longest answer that is a word.
const ANSWER_WIDTH: usize = 14;

impl Format {
    pub fn header(self, out: &mut Vec<u8>, parts: &[Part]) {
        match self {
            Self::Table => {
                let parts: String = parts
                    .iter()
                    .map(|part| format!("{:>ANSWER_WIDTH$}  ", part.to_string()))
                    .collect();
                let _ = writeln!(out, "{}", style(format!("{:11}{parts}input", "puzzle")).bold());
            }
            Self::Csv => text::csv_record(
                out,
                "input puzzle part1 part2 reason1 reason2 error message line column".split(' '),
            ),
            Self::Plain | Self::Jsonl => {}
        }
    }

    pub fn line(
        self,
        out: &mut Vec<u8>,
        parts: &[Part],
        name: &str,
        result: &Result<Solution, Error>,
    ) {
        let answers =
            |solution: Solution| parts.iter().filter_map(move |&part| solution.part(part));
        // Writing to memory cannot fail.
        let _ = match (self, result) {
            (Self::Jsonl, _) => writeln!(out, "{}", text::json(&Record::new(name, result))),
            (Self::Csv, _) => return text::csv_record(out, Record::new(name, result).csv_cells()),
            (Self::Plain, Ok(solution)) => {
                writeln!(
                    out,
                    "{}",
                    answers(*solution)
                        .map(|answer| answer.to_string())
                        .collect::<Vec<_>>()
                        .join(" ")
                )
            }
            (Self::Plain, Err(_)) => writeln!(out, "refused"),
            (Self::Table, Ok(solution)) => {
                let answers: String =
                    answers(*solution).map(|answer| format!("{answer:>ANSWER_WIDTH$}  ")).collect();
                writeln!(out, "{:11}{answers}{}", solution.puzzle, text::printable(name))
            }
            (Self::Table, Err(error)) => {
                let gap = 4 + parts.len() * (ANSWER_WIDTH + 2);
                writeln!(out, "{}{:gap$}{}", style("refused").red(), "", refusal(name, error))
            }
        };
    }
}
