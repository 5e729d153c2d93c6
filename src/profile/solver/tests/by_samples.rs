//! What the experiments and the samples show together.

use Slowness::*;

use super::*;

const HASH: &str = "hashbrown::map::HashMap::get";
const CLONE: &str = "<alloc::vec::Vec<T> as core::clone::Clone>::clone";

fn sampled(lines: Lines) -> Simulation {
    Simulation { lines: Some(lines), jitter: 0.02, ..simulated(|_| Some(1000.0), 0.0, 0) }
}

/// A solver with a fast path, and one more line.
fn lean_and(it: Facts, more: (usize, &'static str, f64)) -> Vec<(usize, &'static str, f64)> {
    vec![(2, "", 4.0 * it.moves), (4, "", 30.0 * it.pushes), more]
}

#[test]
fn each_piece_of_advice_on_a_warehouse_solver_names_the_line_and_is_not_done_already() {
    let solvers: [(Lines, &[Slowness], &str); 12] = [
        (|it| lean_and(it, (1, "", 0.0)), &[], "Read `single`"),
        (|it| lean_and(it, (2, "malloc", 50.0 * it.moves)), &[MoveAllocates], "at a.rs:2"),
        (|it| lean_and(it, (2, HASH, 50.0 * it.moves)), &[CostlyLookUp], "Read `flat`"),
        (|it| lean_and(it, (4, "", 10.0 * it.moved)), &[NoFastPath], "at a.rs:4"),
        (|it| lean_and(it, (4, "malloc", 200.0 * it.pushes)), &[PushAllocates], "at a.rs:4"),
        (|it| lean_and(it, (4, HASH, 200.0 * it.pushes)), &[PushHashes], "at a.rs:4"),
        (|it| lean_and(it, (4, "", 2000.0 * it.pushes)), &[CostlyPush], "No one cause"),
        (|it| lean_and(it, (2, "", 6.0 * it.random_moves)), &[BranchOnDirection], "an array"),
        (|it| lean_and(it, (2, "", 15.0 * it.walls)), &[BranchOnWall], "Read `single`"),
        (|it| lean_and(it, (2, CLONE, it.boxes_and_walls * it.moves)), &[MapCopiedToMove], "Stop"),
        (|it| lean_and(it, (2, "", it.boxes_and_walls * it.moves)), &[BoxesGoneThrough], "cannot"),
        (|it| lean_and(it, (2, "core::cmp::impls::lt", 50.0 * it.moves)), &[NotOptimised], "-O2"),
    ];
    for (lines, expected, words) in solvers {
        let profile = profile(Puzzle::Warehouse, FUNCTION, sampled(lines));
        let report = profile.to_string();
        assert_eq!(faults(&profile), expected, "{report}");
        assert!(report.replace('\n', " ").contains(words), "{report}");
        assert!(report.lines().all(|line| line.chars().count() <= 100), "{report}");
        let is_told_of_arrays = report.replace('\n', " ").contains("flat array");
        assert_eq!(is_told_of_arrays, matches!(expected, [CostlyLookUp | BoxesGoneThrough]));
        assert!(profile.next_rung.is_none_or(|it| [Engine::Flat, Engine::Single].contains(&it)));
    }
}

#[test]
fn the_gain_is_the_time_of_what_the_change_touches() {
    let lines: Lines = |it| lean_and(it, (4, "malloc", 200.0 * it.pushes));
    let profile =
        profile(Puzzle::Warehouse, FUNCTION, Simulation { jitter: 0.0, ..sampled(lines) });
    let Costs::Warehouse(costs) = &profile.costs else { panic!() };
    let per_push = profile.advice[0].gain_seconds / costs.pushes;
    assert!((225e-9..235e-9).contains(&per_push), "{profile}");
    let hottest = &profile.hot_lines.unwrap().lines[0];
    assert_eq!((hottest.line, &*hottest.text), (4, "shove(at);"));
}

#[test]
fn a_launcher_is_blamed_for_a_start_however_short_unless_the_solver_is_at_work() {
    let advice = |simulation: &mut Simulation| {
        let profiler = Profiler::new(Puzzle::Warehouse).running(NATIVE.0, NATIVE.1);
        let profile = profiler.launcher(Some("cargo")).settings.profile(simulation, None).unwrap();
        assert_eq!(faults(&profile), [SlowStart], "{profile}");
        profile.advice[0].evidence.clone()
    };
    assert!(advice(&mut simulated(lean, 0.01, 0)).contains("`cargo` runs first"));
    assert!(advice(&mut sampled(|it| lean_and(it, (1, "", 1e8)))).contains("own code, at a.rs:1"));
}

#[test]
fn a_slow_search_is_told_to_change_its_states_only_where_the_samples_show_it() {
    let solvers: [(Lines, _); 4] = [
        (|it| vec![(2, "", 1e4 * it.astar), (4, CLONE, 4e4 * it.astar)], StatesCopied),
        (|it| vec![(2, "", 1e4 * it.astar), (4, HASH, 4e4 * it.astar)], StatesHashed),
        (|it| vec![(2, "", 4e4 * it.astar), (4, HASH, 1e4 * it.astar)], CostlyState),
        (|it| vec![(4, CLONE, 2e3 * it.naive)], TooManyStates),
    ];
    for (lines, expected) in solvers {
        let profile = profile(Puzzle::Burrow, FUNCTION, sampled(lines));
        assert_eq!(faults(&profile), [expected], "{profile}");
    }
}
