//! Timing the ladder's rungs by the browser's clock, since the library has none here.

use std::collections::HashSet;

use amphibox::{Engine, Puzzle, Solver};
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::Reply;
use crate::solve::generated;

/// Some browsers' clocks tick only once a millisecond, so a batch is doubled until it takes this long.
const LONG_ENOUGH_MS: f64 = 60.0;

/// It stops doubling here, because there are only about 2,200 burrows to draw from.
const LARGEST_BATCH: usize = 512;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

#[wasm_bindgen]
pub fn rungs(puzzle: &str) -> Reply {
    let puzzle: Puzzle = puzzle.parse()?;
    let rungs = Engine::ladder(puzzle).iter().filter(|engine| engine.is_available());
    let rungs = rungs.map(|engine| json!({ "engine": engine.name(), "idea": engine.idea(puzzle) }));
    Ok(Value::from_iter(rungs).to_string())
}

/// Times an engine from bytes to both answers, on distinct inputs of a seed.
#[wasm_bindgen]
pub fn time_rung(puzzle: &str, engine: &str, seed: u32) -> Reply {
    let puzzle: Puzzle = puzzle.parse()?;
    let solver = Solver::with_engine(engine.parse()?)?.without_reuse();
    let mut seen = HashSet::new();
    let mut fresh =
        (0..).map(|at| generated(puzzle, seed, at)).filter(|it| seen.insert(it.clone()));
    let mut count = solver.batch_len(puzzle);
    loop {
        let inputs: Vec<_> = fresh.by_ref().take(count).collect();
        let start = now();
        let results = solver.solve_batch(&inputs);
        let elapsed = now() - start;
        if elapsed < LONG_ENOUGH_MS && count < LARGEST_BATCH {
            count *= 2;
        } else if results == Solver::new().solve_batch(&inputs) {
            return Ok(json!({ "inputs": count, "seconds": elapsed / 1000.0 }).to_string());
        } else {
            return Err("the engines disagree, which is a fault in amphibox".into());
        }
    }
}
