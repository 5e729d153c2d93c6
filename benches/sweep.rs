//! Whether `auto` picks well: its time against the best tuned engine's, over seeded sizes,
//! densities and move counts, in a batch and one input at a time.

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::time::Instant;

use amphibox::generate::Warehouses;
use amphibox::{Engine, Solver};

const ENGINES: [Engine; 6] =
    [Engine::Auto, Engine::Avx512, Engine::Avx2, Engine::Portable, Engine::Single, Engine::General];

/// Each has other inputs. An engine's quickest counts.
const ROUNDS: usize = 3;

/// How many times slower `auto` is than the best engine, and which that is.
fn slowdown(inputs: &[String], at_once: usize) -> (f64, Engine) {
    let solver =
        |engine| Some((engine, Solver::with_engine(engine).ok()?.threads(NonZeroUsize::MIN)));
    let solvers: Vec<_> = ENGINES.into_iter().filter_map(solver).collect();
    let mut times = vec![f64::MAX; solvers.len()];
    for round in inputs.chunks(inputs.len() / ROUNDS) {
        let mut expected = None;
        for ((_, solver), least) in solvers.iter().zip(&mut times) {
            let start = Instant::now();
            let found: Vec<_> =
                round.chunks(at_once).map(|chunk| solver.solve_batch(chunk)).collect();
            *least = least.min(start.elapsed().as_secs_f64());
            assert_eq!(*expected.get_or_insert_with(|| found.clone()), black_box(found));
        }
    }
    let best = (0..times.len()).min_by(|&a, &b| times[a].total_cmp(&times[b])).unwrap_or(0);
    (times[0] / times[best], solvers[best].0)
}

fn main() {
    Engine::fastest_for_batches();
    let mut worst = 0f64;
    println!("side  boxes    moves  at once  auto / best  best");
    for side in [5, 20, 50, 120, 500] {
        for (boxes, walls) in [(0.0, 0.08), (0.25, 0.08), (0.6, 0.02), (0.85, 0.0)] {
            for moves in [10, 300, 3_000, 30_000] {
                let count = if side > 200 { 4 } else { 64 };
                let series =
                    Warehouses::new(1).size(side, side).boxes(boxes).walls(walls).moves(moves);
                let inputs: Vec<_> =
                    (0..ROUNDS * count).map(|index| series.text(index as u64)).collect();
                for (inputs, at_once) in [(&inputs[..], count), (&inputs[..ROUNDS * 4], 1)] {
                    let (ratio, best) = slowdown(inputs, at_once);
                    println!("{side:4}{boxes:7.2}{moves:9}{at_once:9}{ratio:13.2}  {best}");
                    worst = worst.max(ratio);
                }
            }
        }
    }
    println!("at worst, auto takes {worst:.2} times as long as the best engine");
}
