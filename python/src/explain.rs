//! Routes, replays and the page that plays them.

use amphibox::burrow::Place;
use amphibox::explain::{Explanation, Page, Replay, Step};
use amphibox::{Input, Part};
use pyo3::prelude::*;

use crate::background::in_foreground;
use crate::solve::{part_numbered, refused};
use crate::text::Text;
use crate::value_error;

/// A warehouse somewhere along its moves.
#[pyclass(module = "amphibox._native")]
pub struct Cursor {
    start: Replay,
    now: Replay,
}

impl Cursor {
    /// Going back starts again from the first move.
    fn seek(&mut self, played: usize) -> &mut Replay {
        if played < self.now.played() {
            self.now = self.start.clone();
        }
        self.now.advance_to(played);
        &mut self.now
    }
}

type Cell = (usize, usize);

#[pymethods]
impl Cursor {
    fn moves(&self) -> String {
        self.start.moves().iter().map(|direction| direction.symbol()).collect()
    }

    /// The map, its score and the robot's cell after so many moves.
    fn board(&mut self, after: usize) -> (String, u64, Cell) {
        let replay = self.seek(after);
        (replay.board(), replay.score(), replay.robot())
    }

    /// The fields of Python's `Turn` for the move that comes after so many.
    fn turn(&mut self, after: usize) -> PyResult<(char, &'static str, usize, Vec<Cell>)> {
        let turn = self.seek(after).step().ok_or_else(|| value_error("there are no more moves"))?;
        Ok((turn.direction.symbol(), turn.outcome.name(), turn.outcome.boxes(), turn.changed))
    }
}

/// The hallway cell, or else the room and the level in it.
fn numbers(place: Place) -> Vec<usize> {
    match place {
        Place::Hallway { cell } => vec![cell],
        Place::Room { room, level } => vec![room, level],
        _ => Vec::new(),
    }
}

pub type StepFields = (char, Vec<usize>, Vec<usize>, u64, u64, String);

pub fn step_fields(step: Step) -> StepFields {
    (step.amphipod, numbers(step.from), numbers(step.to), step.energy, step.total, step.diagram)
}

#[derive(IntoPyObject)]
pub enum Story {
    Warehouse(Cursor),
    /// The first diagram, the steps, and their energy unless there is no solution.
    Burrow(String, Vec<StepFields>, Option<u64>),
}

fn story(input: &Input, part: Part) -> PyResult<Option<Story>> {
    Ok(match (Explanation::of(input, part).map_err(refused)?, input) {
        (Explanation::Warehouse(start), _) => {
            Some(Story::Warehouse(Cursor { now: start.clone(), start }))
        }
        (Explanation::Burrow(route), _) => {
            let steps = route.steps.into_iter().map(step_fields).collect();
            Some(Story::Burrow(route.start, steps, Some(route.energy)))
        }
        (Explanation::Unsolvable, Input::Burrow(burrow)) => {
            burrow.for_part(part).map(|start| Story::Burrow(start.to_string(), Vec::new(), None))
        }
        _ => None,
    })
}

/// The input in its clean form, and the story of a part unless it has no such part.
#[pyfunction]
pub fn explain(py: Python<'_>, text: Text, part: i64) -> PyResult<(String, Option<Story>)> {
    let part = part_numbered(part)?;
    in_foreground(py, || {
        let input = Input::parse(&text).map_err(refused)?;
        Ok((input.to_string(), story(&input, part)?))
    })?
}

#[pyfunction]
pub fn page(py: Python<'_>, text: Text, part: i64, open_at: usize) -> PyResult<String> {
    let part = part_numbered(part)?;
    let page = || Page::new(&Input::parse(&text)?).only(part).open_at(open_at).to_html();
    in_foreground(py, page)?.map_err(refused)
}
