//! What the experiments show with no samples.

use super::*;

#[test]
fn each_fault_of_a_warehouse_solver_is_told_from_the_others() {
    use Slowness::*;
    let solvers: [(_, f64, Model, &[Slowness]); 14] = [
        (
            NATIVE,
            1e-3,
            |it| Some(lean(it)? + (500.0 + 0.2 * it.cells) * it.pushes),
            &[MapCopiedToPush],
        ),
        (NATIVE, 1e-3, lean, &[]),
        (FUNCTION, 0.0, lean, &[]),
        (PYTHON, 0.03, |it| Some(25.0 * lean(it)?), &[]),
        ((Language::Unknown, Launch::Program), 0.5, |it| Some(500.0 * lean(it)?), &[]),
        (NATIVE, 0.3, lean, &[SlowStart]),
        (PYTHON, 2.0, |it| Some(25.0 * lean(it)?), &[SlowStart]),
        (
            NATIVE,
            1e-3,
            |it| Some(30.0 * it.cells + 45.0 * it.moves + 200.0 * it.pushes),
            &[CostlyMove],
        ),
        (PYTHON, 0.03, |it| Some(150.0 * lean(it)?), &[CostlyMove]),
        (NATIVE, 1e-3, |it| Some(lean(it)? + 0.05 * it.cells * it.moves), &[MapCopiedToMove]),
        (PYTHON, 0.03, |it| Some(lean(it)? + 400.0 * it.cells * it.moves), &[MapCopiedToMove]),
        (
            PYTHON,
            0.03,
            |it| Some(25.0 * lean(it)? + 5.0 * it.cells * it.pushes),
            &[MapCopiedToPush],
        ),
        (
            PYTHON,
            0.03,
            |it| Some(lean(it)? + 20.0 * it.before_robot * it.moves),
            &[RobotSearchedFor],
        ),
        (NATIVE, 1e-3, |it| Some(lean(it)? + it.boxes_and_walls * it.moves), &[BoxesGoneThrough]),
    ];
    for (number, (running, start, model, expected)) in solvers.into_iter().enumerate() {
        for seed in 0..2 {
            let profile = profile(Puzzle::Warehouse, running, simulated(model, start, seed));
            assert_eq!(faults(&profile), expected, "solver {number}:\n{profile}");
            let report = profile.to_string();
            assert!(report.lines().count() <= 20, "{report}");
            assert!(report.lines().all(|line| line.chars().count() <= 100), "{report}");
        }
    }
}

#[test]
fn the_costs_are_those_of_the_solver_even_if_it_affords_few_moves() {
    for (slowness, model) in [(1.0, lean as Model), (1e5, |it| Some(1e5 * lean(it)?))] {
        let simulation = Simulation { jitter: 0.0, ..simulated(model, 0.0, 0) };
        let profile = profile(Puzzle::Warehouse, FUNCTION, simulation);
        let Costs::Warehouse(costs) = &profile.costs else { panic!() };
        let is_near =
            |found: f64, nanoseconds: f64| (1e9 * found / slowness / nanoseconds - 1.0).abs() < 0.1;
        assert!(is_near(costs.per_move.unwrap().value, 7.0), "{profile}");
        assert!(is_near(costs.per_push.unwrap().value, 50.0), "{profile}");
        assert!(
            is_near(profile.seconds.value, 15e3 + 7.0 * 40e3 + 50.0 * costs.pushes),
            "{profile}"
        );
        assert_eq!(costs.moves_timed < 20_000, slowness > 1.0);
        assert!(profile.part_shares.is_some_and(|[one, _]| (0.4..0.6).contains(&one)), "{profile}");
    }
    let both = Simulation { solves_both_anyway: true, ..simulated(lean, 0.0, 0) };
    assert_eq!(profile(Puzzle::Warehouse, FUNCTION, both).part_shares, None);
}

#[test]
fn noise_alone_makes_no_fault() {
    for seed in 0..20 {
        let simulation =
            Simulation { jitter: 0.3, left: seed as f64, ..simulated(lean, 0.01, seed) };
        let profile = profile(Puzzle::Warehouse, NATIVE, simulation);
        assert_eq!(faults(&profile), [], "{profile}");
    }
}

#[test]
fn a_solver_that_counts_on_the_real_shape_is_measured_on_that() {
    let copying: Model = |it| (it.side <= 50).then_some(it.cells * it.moves);
    let smaller = profile(Puzzle::Warehouse, FUNCTION, simulated(copying, 0.0, 0));
    assert_eq!(faults(&smaller), [Slowness::MapCopiedToMove]);
    assert_eq!(smaller.left_out, ["a 100 × 100 map"]);

    let fixed: Model = |it| lean(it).filter(|_| it.side == 50);
    let Costs::Warehouse(costs) =
        profile(Puzzle::Warehouse, FUNCTION, simulated(fixed, 0.0, 0)).costs
    else {
        panic!()
    };
    assert!(costs.other_side.is_none() && costs.per_move.is_some());

    let rigid: Model = |it| lean(it).filter(|_| it.side == 50 && it.moves == 20e3);
    let rigid = profile(Puzzle::Warehouse, FUNCTION, simulated(rigid, 0.0, 0));
    assert!(matches!(
        rigid.costs,
        Costs::Warehouse(MoveCosts { start: None, per_push: Some(_), .. })
    ));
    assert!(rigid.advice.is_empty() && rigid.left_out == ["a short list of moves"]);
}

#[test]
fn a_solver_that_gives_up_only_on_inputs_unlike_real_ones_is_profiled() {
    let profile_of = |model| profile(Puzzle::Warehouse, NATIVE, simulated(model, 0.01, 0));
    let sparse = profile_of(|it| {
        lean(it).filter(|_| it.side != 50 || it.boxes_and_walls < 0.415 * it.cells)
    });
    assert_eq!(sparse.left_out, ["another share of boxes"]);
    let short = profile_of(|it| lean(it).filter(|_| it.moves <= 20e3));
    assert!(matches!(short.costs, Costs::Warehouse(MoveCosts { moves_timed: 20_000, .. })));
}

#[test]
fn too_many_states_are_told_from_costly_ones() {
    use Slowness::*;
    let solvers: [(_, f64, Model, &[Slowness], _); 6] = [
        (NATIVE, 1e-3, |it| Some(3000.0 * it.astar), &[], None),
        (PYTHON, 0.03, |it| Some(40e3 * it.astar), &[], None),
        (NATIVE, 1e-3, |it| Some(300.0 * it.naive), &[TooManyStates], Some(Engine::Astar)),
        (PYTHON, 0.03, |it| Some(30e3 * it.naive), &[TooManyStates], Some(Engine::Astar)),
        // It takes about as long as the one before.
        (PYTHON, 0.03, |it| Some(1.5e6 * it.astar), &[CostlyState], Some(Engine::Astar)),
        (NATIVE, 1.0, |it| Some(3000.0 * it.astar), &[SameForEveryBurrow], None),
    ];
    for (number, (running, start, model, expected, rung)) in solvers.into_iter().enumerate() {
        let profile = profile(Puzzle::Burrow, running, simulated(model, start, number as u64));
        assert_eq!(faults(&profile), expected, "solver {number}:\n{profile}");
        assert!(rung.is_none() || profile.next_rung == rung, "solver {number}:\n{profile}");
        assert!(profile.to_string().lines().count() <= 20, "{profile}");
    }
}

#[test]
fn a_wrong_solver_gets_a_verdict_and_no_profile() {
    let mut wrong = Contender::of_part("mine", Part::One, |text| {
        crate::solve(text.replace("<<", "<")).unwrap().part1
    });
    let Err(Unprofiled::NotRight(known)) = Profiler::new(Puzzle::Warehouse).run(&mut wrong) else {
        panic!()
    };
    assert!(known.counter_example.unwrap().text.contains("<<"));
    let stopped = Profiler::new(Puzzle::Warehouse).stop_when(|| true).run(&mut wrong);
    assert!(matches!(stopped, Err(Unprofiled::Stopped)));
}
