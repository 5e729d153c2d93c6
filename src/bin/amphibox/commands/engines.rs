//! `amphibox engines`.

use std::fmt::Write;

use crate::output;
use crate::status::Ending;
use crate::status::Verdict;
use amphibox::Engine;

fn description(engine: Engine) -> [&'static str; 2] {
    const TUNED: &str = "tuned search";
    const HASH_MAP: &str = "hash map baseline";
    match engine {
        Engine::Auto => ["the fastest for each input", TUNED],
        Engine::Avx512 => ["96 boards in AVX-512 lanes", TUNED],
        Engine::Avx2 => ["64 boards in AVX2 lanes", TUNED],
        Engine::Portable => ["64 boards in plain Rust", "tuned search in plain Rust"],
        Engine::Single => ["one board on flat bytes", TUNED],
        Engine::General => ["one board on bitboards", TUNED],
        Engine::Naive => [HASH_MAP, "Dijkstra baseline"],
        Engine::Dfs => [HASH_MAP, "depth-first baseline"],
        _ => ["", ""],
    }
}

pub fn run() -> Ending {
    let mut text = format!("{:10}{:11}{:28}burrow\n", "engine", "runs here", "warehouse");
    for &engine in Engine::ALL {
        let [warehouse, burrow] = description(engine);
        let _ = writeln!(
            text,
            "{engine:10}{:11}{warehouse:28}{burrow}",
            if engine.is_available() { "yes" } else { "no" }
        );
    }
    let batch = Engine::fastest_for_batches();
    let _ = writeln!(
        text,
        "\nauto picks {batch} for a batch of warehouses, single for a few, and general for a large map with few moves"
    );
    output::print(text)?;
    Ok(Verdict::Good)
}
