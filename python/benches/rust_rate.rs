//! Times `Solver::solve_batch` on generated warehouses, for `speed.py`.
//!
//! Usage: `rust_rate COUNT SEED THREADS`. It prints the seconds and the sum of the answers.

use std::error::Error;
use std::time::Instant;

use amphibox::generate::Warehouses;
use amphibox::{Answer, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [count, seed, threads] = &arguments[..] else {
        return Err("expected COUNT SEED THREADS".into());
    };
    let series = Warehouses::new(seed.parse()?);
    let texts = |indices: std::ops::Range<u64>| Vec::from_iter(indices.map(|at| series.text(at)));
    let (count, solver) = (count.parse()?, Solver::new().threads(threads.parse()?));
    let inputs = texts(0..count);
    solver.solve_batch(&texts(count..count + 1000));

    let start = Instant::now();
    let results = solver.solve_batch(&inputs);
    let seconds = start.elapsed().as_secs_f64();

    let answers = results.into_iter().flatten().flat_map(|it| [it.part1, it.part2]);
    println!("{seconds} {}", answers.flatten().filter_map(Answer::value).sum::<u64>());
    Ok(())
}
