//! `amphibox explain --hint`: how to go on with a burrow.

use amphibox::Part;
use amphibox::verify::Hint;
use serde_json::json;

use super::story::place_json;
use crate::options::ReportFormat;
use crate::output;
use crate::status::{Ending, Exit, Failure};

/// The version of the JSON. It changes only if a field goes or changes its meaning.
const VERSION: u32 = 1;

/// How much of the next move is told.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Detail {
    Who,
    Where,
}

pub fn print(
    name: &str,
    mut hints: Vec<Hint>,
    only: Option<Part>,
    detail: Detail,
    format: ReportFormat,
) -> Ending {
    if let Some(part) = only {
        hints.retain(|hint| hint.part == part);
        if hints.is_empty() {
            return Err(Failure::Usage(format!("{name} has no position or game of {part}")));
        }
    }
    for hint in hints {
        let tells_where = detail == Detail::Where;
        let whither = hint.whither().filter(|_| tells_where).map(|words| format!(" {words}"));
        let words = format!("{hint}{}", whither.unwrap_or_default());
        let next = hint.next.as_ref();
        match format {
            ReportFormat::Table => output::print(format!("{}: {words}\n", hint.part))?,
            ReportFormat::Json => output::print_json(&json!({
                "version": VERSION, "input": name, "part": hint.part.number(), "message": words,
                "prospect": <&str>::from(hint.prospect), "last_live": hint.last_live,
                "gave_up": hint.gave_up.as_ref().map(|moves| [moves.start(), moves.end()]),
                "from": next.map(|step| place_json(step.from)),
                "to": next.filter(|_| tells_where).map(|step| place_json(step.to)),
            }))?,
        }
    }
    Ok(Exit::Good)
}
