//! `amphibox engines`.

use std::fmt::Write;

use crate::output;
use crate::status::Ending;
use crate::status::Verdict;
use amphibox::{Engine, Puzzle};

pub fn run() -> Ending {
    let mut text = format!("{:10}{:11}{:28}burrow\n", "engine", "runs here", "warehouse");
    for &engine in Engine::ALL {
        let [warehouse, burrow] =
            [Puzzle::Warehouse, Puzzle::Burrow].map(|puzzle| engine.idea(puzzle));
        let _ = writeln!(
            text,
            "{engine:10}{:11}{warehouse:28}{burrow}",
            if engine.is_available() { "yes" } else { "no" }
        );
    }
    let batch = Engine::fastest_for_batches();
    let _ = writeln!(
        text,
        "\nauto picks {batch} for a batch of warehouses, single for a few, and general for a large map with few moves\n\
         the tuned search takes the standard burrow, and leaves any other shape to astar"
    );
    output::print(text)?;
    Ok(Verdict::Good)
}
