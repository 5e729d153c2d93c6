//! Reading, making, solving and replaying an input.

use amphibox::explain::Page;
use amphibox::generate::{Burrows, Warehouses};
use amphibox::internal::limits;
use amphibox::text::{self, plural};
use amphibox::{Answer, Input, Part, Puzzle, Solution, verify};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Refusal, Reply, part_numbered};

/// Refuses an input by its size, before it is read.
#[wasm_bindgen]
pub fn check_size(bytes: f64) -> Result<(), Refusal> {
    Ok(limits::check_size(bytes as u64)?)
}

#[wasm_bindgen]
pub fn recognise(bytes: &[u8]) -> Reply {
    let input = Input::parse(bytes).map_err(|error| {
        let mut refusal = Refusal::from(error);
        refusal.0["isGame"] = verify::opening(bytes).is_ok().into();
        refusal
    })?;
    let (words, diagram) = match &input {
        Input::Warehouse(warehouse) => {
            let (board, moves) = (warehouse.board(), plural(warehouse.moves().len(), "move"));
            (format!("A warehouse of {} × {}, with {moves}.", board.width(), board.height()), None)
        }
        Input::Burrow(burrow) => {
            let (rooms, depth) = (burrow.shape().rooms(), burrow.depth());
            (format!("A burrow of {rooms} rooms, {depth} deep."), Some(burrow.to_string()))
        }
        other => (format!("A {}.", other.puzzle()), None),
    };
    Ok(json!({ "words": words, "diagram": diagram }).to_string())
}

#[wasm_bindgen]
pub fn excerpt(bytes: &[u8], line: usize, column: usize) -> String {
    json!(text::excerpt(bytes, line, column)).to_string()
}

pub fn generated(puzzle: Puzzle, seed: u32, index: u64) -> String {
    match puzzle {
        Puzzle::Burrow => Burrows::new(seed.into()).solvable().text(index),
        _ => Warehouses::new(seed.into()).text(index),
    }
}

#[wasm_bindgen]
pub fn generate(puzzle: &str, seed: u32) -> Reply {
    Ok(json!(generated(puzzle.parse()?, seed, 0)).to_string())
}

/// Each part's number, or why it has none.
pub fn answers(solution: Solution) -> Value {
    let answer = |part| match solution.part(part) {
        Some(Answer::Value(value)) => json!(value),
        other => json!(other.and_then(Answer::reason)),
    };
    Part::BOTH.into_iter().map(answer).collect()
}

#[wasm_bindgen]
pub fn solve(bytes: &[u8]) -> Reply {
    Ok(answers(amphibox::solve(bytes)?).to_string())
}

/// The viewer runs on the page's own thread, which a larger game would hold up for seconds.
pub fn check_replay(input: &Input) -> Result<(), Refusal> {
    let Input::Warehouse(warehouse) = input else { return Ok(()) };
    let cells = warehouse.board().width() * warehouse.board().height();
    if cells + warehouse.moves().len() <= 1_000_000 {
        return Ok(());
    }
    Err("this page replays up to 1,000,000 cells and moves in all; the program's `--html` takes more".into())
}

/// The replay page of one part, opened after some moves.
#[wasm_bindgen]
pub fn replay(bytes: &[u8], part: usize, moves: usize) -> Result<String, Refusal> {
    let (input, part) = (Input::parse(bytes)?, part_numbered(part).ok_or("there is no such part")?);
    check_replay(&input)?;
    Ok(Page::new(&input).only(part).open_at(moves).to_html()?)
}
