//! Every engine on distinct inputs, from bytes to answers.
//!
//! Each iteration takes the next inputs of a long cycle, because one input in a loop trains the
//! branch predictor. Throughput is in inputs a second.

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::time::Duration;

use amphibox::generate::{Burrows, Warehouses};
use amphibox::{Engine, Part, Solver};
use criterion::measurement::WallTime;
use criterion::{
    BenchmarkGroup, Criterion, SamplingMode, Throughput, criterion_group, criterion_main,
};

const INPUTS: u64 = 1152;

/// A batch that fills the lanes of every kernel.
const BATCH: usize = 192;

/// The inputs for a baseline, which may take a second on each.
const SLOW_SAMPLE: usize = 8;

fn cycle<R>(
    group: &mut BenchmarkGroup<WallTime>,
    name: &str,
    inputs: &[String],
    at_once: usize,
    work: impl Fn(&[String]) -> R,
) {
    let mut chunks = inputs.chunks_exact(at_once).cycle();
    group.throughput(Throughput::Elements(at_once as u64));
    group.bench_function(name, |bencher| {
        bencher.iter(|| chunks.next().map(|chunk| black_box(work(chunk))))
    });
}

fn puzzle(criterion: &mut Criterion, name: &str, inputs: &[String]) {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group.warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_secs(1));
    // A timing with a wrong answer is no timing.
    let expected = Solver::new().solve_batch(inputs);

    for &engine in Engine::ALL.iter().filter(|engine| engine.is_available()) {
        let solver =
            Solver::with_engine(engine).unwrap().without_reuse().threads(NonZeroUsize::MIN);
        let slow = matches!(engine, Engine::Naive | Engine::Dfs | Engine::Flat | Engine::Astar);
        let (sample, at_once) = if slow { (&inputs[..SLOW_SAMPLE], 1) } else { (inputs, BATCH) };
        assert_eq!(solver.solve_batch(sample), expected[..sample.len()]);

        cycle(&mut group, &format!("parse/{engine}"), inputs, 1, |chunk| solver.check(&chunk[0]));
        for (label, solver) in [
            ("part1", solver.only(Part::One)),
            ("part2", solver.only(Part::Two)),
            ("batch", solver),
        ] {
            cycle(&mut group, &format!("{label}/{engine}"), sample, at_once, |chunk| {
                solver.solve_batch(chunk)
            });
        }
    }
    cycle(&mut group, "one-at-a-time/auto", inputs, 1, |chunk| amphibox::solve(&chunk[0]));
    let two_threads = Solver::new().without_reuse().threads(NonZeroUsize::MIN.saturating_add(1));
    cycle(&mut group, "two-threads/auto", inputs, inputs.len(), |chunk| {
        two_threads.solve_batch(chunk)
    });
    group.finish();
}

/// A pyramid of wide boxes under the robot, with some empty rows below it.
fn pyramid(rows: usize, headroom: usize) -> String {
    let row = |middle: &str| format!("{middle:.^width$}\n", width = 2 * rows + 8);
    let boxes = (1..=rows).map(|boxes| row(&"[]".repeat(boxes)));
    row(".@") + &boxes.collect::<String>() + &row("").repeat(headroom)
}

/// A stack of wide boxes under the robot, each offset from the last, with empty rows below it. A
/// spare box stands to the right of the robot.
fn zigzag(rows: usize, headroom: usize) -> String {
    let stack = (0..rows).map(|row| ["...[].....\n", "....[]....\n"][row % 2]);
    format!(
        "..........\n...@..[]..\n{}{}",
        stack.collect::<String>(),
        "..........\n".repeat(headroom)
    )
}

/// Valid inputs of about 1 MB or less, on which pushing one box at a time takes minutes.
fn piles(criterion: &mut Criterion) {
    let column = format!("@.\n{}", "OO\n".repeat(4095));
    let (down, up) = ("v".repeat(2000), "^".repeat(2000));
    let there_and_back = format!("{down}<{down}v>>{up}<<{up}^>");
    let piles = [
        ("lean", pyramid(500, 0), "v", 70_000),
        ("two-cells", pyramid(500, 0), "v<v>", 40_000),
        ("row", format!("@{}\n", "O".repeat(4095)), ">", 1_000_000),
        ("two-columns", column, "v>v<", 1_000_000),
        // Between two pushes on the stack, the spare box goes to the right and comes back.
        ("box-elsewhere", zigzag(4094, 0), "v>>>^>>>v<<^<<<<v", 950_000),
        // The top box of the stack goes to the right and comes back, which frees all that it held.
        ("top-box", zigzag(4094, 0), "v<v>^v^>>>v<^<<", 950_000),
        ("moving-stack", zigzag(2000, 2002), &there_and_back, 950_000),
    ];
    let mut group = criterion.benchmark_group("piles");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group.warm_up_time(Duration::from_millis(1)).measurement_time(Duration::from_secs(1));
    let general = Solver::with_engine(Engine::General).unwrap();
    for (name, map, cycle, moves) in piles {
        let input = format!("{map}\n{}", cycle.chars().cycle().take(moves).collect::<String>());
        assert_eq!(amphibox::solve(&input).unwrap(), general.solve(&input).unwrap());
        group.bench_function(name, |bencher| bencher.iter(|| amphibox::solve(&input)));
    }
    group.finish();
}

fn benchmarks(criterion: &mut Criterion) {
    let warehouses: Vec<_> = (0..INPUTS).map(|index| Warehouses::new(1).text(index)).collect();
    puzzle(criterion, "warehouse", &warehouses);

    let mut seen = std::collections::HashSet::new();
    let burrows = (0..)
        .map(|index| Burrows::new(1).solvable().text(index))
        .filter(|text| seen.insert(text.clone()));
    puzzle(criterion, "burrow", &burrows.take(INPUTS as usize).collect::<Vec<_>>());
}

criterion_group!(benches, benchmarks, piles);
criterion_main!(benches);
