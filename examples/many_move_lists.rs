//! Searches for moves that leave a high score: one board, many lists of moves, played in lanes.
//!
//! `cargo run --release --example many_move_lists`

use amphibox::Solver;
use amphibox::generate::Warehouses;
use amphibox::warehouse::{Moves, Warehouse};

fn main() -> Result<(), amphibox::Error> {
    let series = Warehouses::new(1).size(12, 8).moves(200);
    let start: Warehouse = series.text(0).parse()?;
    let lists = (1..=1000)
        .map(|index| Ok(series.text(index).parse::<Warehouse>()?.moves().clone()))
        .collect::<Result<Vec<Moves>, amphibox::Error>>()?;

    let ends = Solver::new().play(start.board(), &lists);
    println!("start, score {}\n{}", start.board().score(), start.board());
    if let Some(best) = ends.iter().max_by_key(|board| board.score()) {
        println!("best of {} lists, score {}\n{best}", lists.len(), best.score());
    }
    Ok(())
}
