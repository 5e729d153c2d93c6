//! The first wrong move of somebody's game.

use amphibox::Puzzle;
use amphibox::internal::Note;
use amphibox::verify::{self as library, Fault, Game};
use pyo3::prelude::*;

use crate::background::in_foreground;
use crate::explain::{StepFields, step_fields};
use crate::solve::refused;
use crate::text::Text;
use crate::value_error;

/// A note's kind and its words.
type NoteFields = (&'static str, String);

fn note_fields(notes: &[Note]) -> Vec<NoteFields> {
    notes.iter().map(|note| (note.into(), note.to_string())).collect()
}

#[derive(IntoPyObject)]
struct FaultFields {
    r#move: usize,
    last_move: usize,
    compared_with: usize,
    line: usize,
    cause: &'static str,
    message: String,
    before: String,
    found: String,
    expected: Option<String>,
    better: Option<StepFields>,
}

impl From<Fault> for FaultFields {
    fn from(fault: Fault) -> Self {
        Self {
            r#move: fault.move_number,
            last_move: fault.last_move,
            compared_with: fault.compared_with,
            line: fault.line,
            cause: fault.cause.into(),
            message: fault.message,
            before: fault.before,
            found: fault.found,
            expected: fault.expected,
            better: fault.better.map(step_fields),
        }
    }
}

#[derive(IntoPyObject)]
struct GameFields {
    part: usize,
    verdict: &'static str,
    boards: usize,
    moves: usize,
    total: u64,
    finished: bool,
    answer: Option<u64>,
    fault: Option<FaultFields>,
    gave_up: Option<FaultFields>,
    notes: Vec<NoteFields>,
}

impl From<Game> for GameFields {
    fn from(game: Game) -> Self {
        Self {
            part: game.part.number(),
            verdict: game.verdict.name(),
            boards: game.boards,
            moves: game.moves,
            total: game.total,
            finished: game.finished,
            answer: game.answer.value(),
            fault: game.fault.map(Into::into),
            gave_up: game.gave_up.map(Into::into),
            notes: note_fields(&game.notes),
        }
    }
}

/// It becomes a dictionary, with the fields of Python's `Verification`.
#[derive(IntoPyObject)]
pub struct ReportFields {
    puzzle: &'static str,
    right: bool,
    undecided: bool,
    words: String,
    notes: Vec<NoteFields>,
    games: Vec<GameFields>,
}

fn report(text: &Text, trace: Option<&Text>) -> PyResult<ReportFields> {
    let input = library::opening(text).map_err(refused)?;
    if trace.is_none() && input.puzzle() == Puzzle::Warehouse {
        return Err(value_error("a warehouse needs a trace: pass your board after each move"));
    }
    let report = library::verify(&input, trace.unwrap_or(text).as_ref()).map_err(refused)?;
    Ok(ReportFields {
        puzzle: input.puzzle().name(),
        right: report.is_right(),
        undecided: report.is_undecided(),
        words: report.to_string(),
        notes: note_fields(&report.notes),
        games: report.games.into_iter().map(Into::into).collect(),
    })
}

#[pyfunction]
pub fn verify(py: Python<'_>, text: Text, trace: Option<Text>) -> PyResult<ReportFields> {
    in_foreground(py, || report(&text, trace.as_ref()))?
}

#[derive(IntoPyObject)]
pub struct HintFields {
    part: usize,
    prospect: &'static str,
    gave_up: Option<(usize, usize)>,
    last_live: Option<usize>,
    where_to: Option<String>,
    words: String,
    step: Option<StepFields>,
}

#[pyfunction]
pub fn hints(py: Python<'_>, text: Text) -> PyResult<Vec<HintFields>> {
    let fields = |hint: amphibox::verify::Hint| HintFields {
        part: hint.part.number(),
        prospect: hint.prospect.into(),
        gave_up: hint.gave_up.clone().map(|moves| moves.into_inner()),
        last_live: hint.last_live,
        where_to: hint.whither(),
        words: hint.to_string(),
        step: hint.next.map(step_fields),
    };
    let hints = in_foreground(py, || amphibox::verify::hint(&text))?.map_err(refused)?;
    Ok(hints.into_iter().map(fields).collect())
}
