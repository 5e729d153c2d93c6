//! `amphibox::compare`, on the solvers in `tests/fixtures`. No budget here can run out, so no result
//! depends on the machine's speed.

#[path = "../fixtures/faulty.rs"]
mod faulty;

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use amphibox::compare::{self, Comparison, Contender, Fault, Halt, Inputs, IntoReading, Standing};
use amphibox::generate::{Burrows, Warehouses};
use amphibox::internal::{Cases, GateVerdict, Shrinking, Summary};
use amphibox::{Part, Puzzle};

fn patient<'a>(puzzle: Puzzle) -> Comparison<'a> {
    Comparison::new(puzzle).budget(Duration::MAX).shrink_time(Duration::MAX)
}

fn check(comparison: Comparison, contender: Contender) -> Standing {
    comparison.untimed().run(&mut [contender]).unwrap().standings.remove(0)
}

fn robot(fault: &str) -> Contender<'_> {
    Contender::new(fault, move |input| {
        (faulty::warehouse(input, false, fault), faulty::warehouse(input, true, fault))
    })
}

fn right(input: &str, part: Part) -> Option<i128> {
    amphibox::solve(input).unwrap().part(part).into_reading()
}

#[test]
fn one_call_passes_a_right_solver_and_shows_a_wrong_one_a_small_input() {
    compare::assert_solves_part(Puzzle::Warehouse, Part::Two, |input| right(input, Part::Two));
    let failed = std::panic::catch_unwind(|| {
        compare::assert_solves(Puzzle::Warehouse, |input| {
            (right(input, Part::One), faulty::warehouse(input, true, "nearer-edge"))
        });
    });
    let message = failed.unwrap_err().downcast::<String>().unwrap();
    assert!(message.contains("part 2: expected") && message.len() < 1500, "{message}");
}

#[test]
fn warehouse_mistakes_are_caught_and_shrunk() {
    for fault in ["diamond", "half-tree", "nearer-edge", "first-line", "bounce", "long-run"] {
        let standing = check(patient(Puzzle::Warehouse).count(1), robot(fault));
        let example = standing.counter_example.clone().expect(fault);
        let (map, moves) = example.text.split_once("\n\n").unwrap();
        let side = map.lines().count();
        assert!(side <= 8 && moves.replace('\n', "").len() <= 12, "{fault}\n{example}");
        assert!(
            map.lines().all(|row| row.len() == side && row.starts_with('#') && row.ends_with('#'))
        );
        assert_eq!(example.shrinking, Shrinking::Finished);
        match example.fault {
            Some(Fault::Crash(cause)) => {
                assert!(
                    cause.contains("faulty.rs") && cause.ends_with("three in a row"),
                    "{cause}"
                );
            }
            _ => assert_ne!(fault, "long-run"),
        }
    }
}

#[test]
fn a_counter_example_says_when_its_last_push_is_blocked() {
    let example = check(patient(Puzzle::Warehouse).count(1), robot("half-tree"))
        .counter_example
        .clone()
        .unwrap();
    assert!(example.parts[1].blocked && example.to_string().contains("is blocked"), "{example}");
}

#[test]
fn no_move_is_called_wrong_but_the_first_that_is() {
    let series = Warehouses::new(5).size(14, 14).boxes(0.35).moves(3000).hard();
    for fault in ["diamond", "half-tree", "bounce"] {
        let mut led = 0;
        for input in (0..16).map(|index| series.text(index)) {
            let own =
                patient(Puzzle::Warehouse).inputs([("mine", input.clone())]).cases(Cases::Real);
            let Some(onset) = check(own, robot(fault)).onset.clone() else { continue };
            let (map, moves) = input.split_once("\n\n").unwrap();
            let [mut right, mut wrong] =
                [(); 2].map(|()| faulty::Game::new(map, onset.part == Some(Part::Two)));
            let differs = |symbol| {
                right.step(symbol, "none");
                wrong.step(symbol, fault);
                right != wrong
            };
            let first = moves.lines().flat_map(str::chars).position(differs).map(|at| at + 1);
            match onset.wrong_move {
                Some(_) => assert_eq!(onset.wrong_move, first, "{fault} on\n{map}\n{onset}"),
                None => {
                    assert!(onset.shows_after >= first && onset.to_string().contains("`verify`"))
                }
            }
            led += 1;
        }
        assert!(led >= 3, "{fault} failed only {led} inputs");
    }
}

#[test]
fn a_wrong_burrow_gets_the_best_route_and_no_guess_at_the_cause() {
    let input = "#############\n#...........#\n###D#C#B#A###\n  #D#C#B#A#\n  #########\n";
    let solver = Contender::of_part("off", Part::One, |input| Some(right(input, Part::One)? + 1));
    let standing = check(patient(Puzzle::Burrow).inputs([("mine", input)]), solver);
    let story = standing.onset.clone().unwrap().to_string();
    assert!(story.contains("`verify`") && story.contains("= 19162"), "{story}");
}

#[test]
fn burrow_mistakes_are_caught() {
    for fault in ["stranger", "walk-through"] {
        let solver =
            Contender::of_part(fault, Part::One, |input| faulty::burrow(input, false, fault));
        let standing = check(patient(Puzzle::Burrow).count(8).cases(Cases::Real), solver);
        let example = standing.counter_example.clone().expect(fault);
        assert!(
            right(&example.text, Part::Two).is_some()
                && example.parts[0].found != example.parts[0].expected
        );
    }
}

#[test]
fn a_huge_number_for_no_solution_does_not_hide_a_mistakes_name() {
    let solver = Contender::of_part("stays", Part::One, |input| {
        let rows =
            Vec::from_iter(input.lines().map(|row| row.replace(['#', ' '], "").into_bytes()));
        let is_stuck =
            (0..4).any(|room| rows[2][room] == b'A' + room as u8 && rows[3][room] != rows[2][room]);
        if is_stuck { Some(100_000_000) } else { right(input, Part::One) }
    });
    let standing = check(patient(Puzzle::Burrow).count(1), solver);
    assert_eq!(standing.known_mistake.as_ref().map(|it| it.name), Some("never-leaves-home"));
}

#[test]
fn a_solver_that_counts_on_the_real_size_is_right() {
    let solver = Contender::of_part("fifty", Part::One, |input| {
        assert_eq!((input.find('@'), input.len()), (Some(24 * 51 + 24), 50 * 51 + 1 + 20 * 1001));
        right(input, Part::One)
    });
    let standing = check(patient(Puzzle::Warehouse).count(2), solver);
    assert!(standing.is_right() && standing.needs_real_shape, "{standing}");
    assert!(standing.real().checked == 8 && standing.hard().checked >= 32);
}

#[test]
fn burrows_with_somebody_home_can_be_left_out() {
    let solver = || {
        Contender::of_part("away", Part::One, |input| {
            let bottom = input.lines().nth(3).unwrap().matches(char::is_alphabetic);
            assert!(bottom.zip(["A", "B", "C", "D"]).all(|(letter, owner)| letter != owner));
            right(input, Part::One)
        })
    };
    let standing = check(patient(Puzzle::Burrow).count(40).nobody_home(), solver());
    assert!(standing.is_right() && standing.real().checked == 40 && standing.hard().checked > 0);
    let inputs = (0..40).map(|index| ("burrow", Burrows::new(0).solvable().text(index)));
    let standing = check(patient(Puzzle::Burrow).inputs(inputs), solver());
    assert!(standing.needs_nobody_home(), "{standing}");
}

#[test]
fn one_answer_for_every_input_is_not_called_wrong() {
    let standing =
        check(patient(Puzzle::Burrow).count(5), Contender::new("deaf", |_| (12521, 44169)));
    assert_eq!((standing.real().wrong, &standing.fixed_parts[..]), (0, &Part::BOTH[..]));
    assert!(!standing.is_right() && standing.counter_example.is_none());

    let half = Contender::new("half", |input| (right(input, Part::One), 0));
    assert_eq!(check(patient(Puzzle::Burrow).count(5), half).fixed_parts, [Part::Two]);
}

#[test]
fn shrinking_says_why_it_stopped() {
    let hurried = patient(Puzzle::Warehouse).count(1).shrink_time(Duration::ZERO);
    let example = check(hurried, robot("nearer-edge")).counter_example.clone().unwrap();
    assert!(
        example.shrinking == Shrinking::OutOfTime
            && example.to_string().contains("ran out of time")
    );

    let crlf = Warehouses::new(0).size(8, 8).moves(20).text(0).replace('\n', "\r\n");
    let own = patient(Puzzle::Warehouse).inputs([("mine", crlf)]);
    assert_eq!(
        check(own, robot("none")).counter_example.clone().unwrap().shrinking,
        Shrinking::OnlyAsSaved
    );
}

#[test]
fn own_inputs_are_counted_apart_and_given_without_their_titles() {
    let text =
        |index| format!("# Day 15\n\n{}", Warehouses::new(0).size(8, 8).moves(20).text(index));
    let inputs = [("a", text(0)), ("a", text(1)), ("a (2)", text(2)), ("b", "no puzzle".into())];
    let own = patient(Puzzle::Warehouse).inputs(inputs).cases(Cases::Real).untimed();
    let report = own.run(&mut [robot("none")]).unwrap();
    let names: Vec<_> = report.standings[0].trials.iter().map(|trial| &trial.input).collect();
    assert_eq!(names[..3], ["a", "a (2)", "a (2) (2)"]);
    assert!(report.standings[0].is_right() && report.refused[0].0 == "b");
}

/// A contender that claims a time, and is off by an error.
fn steady(name: &str, micros: u64, error: i128) -> Contender<'_> {
    Contender::self_timed(name, move |input, parts| {
        let answers = parts.iter().map(|&part| Some(right(input, part)? + error));
        Ok((answers.collect(), Duration::from_micros(micros)))
    })
}

#[test]
fn reported_times_give_the_means_the_ratio_and_the_ranking() {
    let mut contenders = [steady("slow", 600, 0), steady("wrong", 1, 1), steady("fast", 200, 0)];
    let report = patient(Puzzle::Burrow).count(5).run(&mut contenders).unwrap();
    let ranking = report.ranking();
    assert_eq!(ranking.iter().map(|it| &it.name).collect::<Vec<_>>(), ["fast", "slow", "wrong"]);
    let (timing, ratio) =
        (ranking[0].timing.as_ref().unwrap(), ranking[0].speed_up(ranking[1]).unwrap());
    assert!((timing.mean - 200e-6).abs() < 1e-12 && (timing.median - 200e-6).abs() < 1e-12);
    assert!((ratio.value - 3.0).abs() < 1e-9 && !ratio.is_rough());
}

#[test]
fn speed_ups_are_over_the_slowest_contender_that_is_right() {
    let mut contenders = [steady("slow", 600, 0), steady("wrong", 900, 1), steady("fast", 200, 0)];
    let report = patient(Puzzle::Burrow).count(5).cases(Cases::Real).run(&mut contenders).unwrap();
    let summary = Summary::new(&report, None);
    assert_eq!(summary.reference.as_deref(), Some("slow"));
    assert_eq!(summary.table()[3][..2], ["wrong", "5 of 5 WRONG"]);
}

#[test]
fn like_is_ranked_with_like_and_what_cannot_be_told_apart_is_tied() {
    let mut calls = 0;
    let jumpy = Contender::self_timed("jumpy", |input, parts| {
        calls += 1;
        let answers = parts.iter().map(|&part| right(input, part)).collect();
        Ok((answers, Duration::from_micros(if calls % 7 == 0 { 2000 } else { 300 })))
    });
    let mut contenders = [
        Contender::engine("auto", amphibox::Solver::new()),
        steady("half", 1, 0).only(Part::One),
        steady("wrong", 1, 1),
        steady("slow", 550, 0),
        jumpy,
        steady("fast", 100, 0),
    ];
    let report = patient(Puzzle::Burrow).count(1).cases(Cases::Real).run(&mut contenders).unwrap();
    let mut rows = Vec::from_iter(
        Summary::new(&report, None).table().into_iter().map(|row| row[..2].join(": ")),
    );
    rows[2..4].sort();
    assert_eq!(
        rows,
        [
            "solver: group",
            "1. fast: both parts",
            "2= jumpy: both parts",
            "2= slow: both parts",
            "1. half: part 1",
            "wrong: both parts",
            "auto: both parts",
        ]
    );
}

#[test]
fn a_comparison_runs_longer_only_while_the_gate_is_undecided() {
    let comparison = || patient(Puzzle::Burrow).count(1).cases(Cases::Real);
    let then = Summary::new(&comparison().run(&mut [steady("mine", 200, 0)]).unwrap(), None);
    // It takes 200 µs but for one of the first calls after its check.
    let gate = |hiccup: u64| {
        let mut calls = 0;
        let solver = Contender::self_timed("mine", |input, parts| {
            calls += 1;
            let answers = parts.iter().map(|&part| right(input, part)).collect();
            Ok((answers, Duration::from_micros(200 + if calls == 42 { hiccup } else { 0 })))
        });
        let report = comparison().baseline(&then, 1.1).run(&mut [solver]).unwrap();
        (report.passes, Summary::new(&report, None).hold_against(&then, 1.1).unwrap())
    };
    assert_eq!(gate(0), (1, GateVerdict::NotSlower));
    assert_eq!(gate(400), (2, GateVerdict::NotSlower));
    assert_eq!(gate(4000), (4, GateVerdict::Undecided));
}

#[test]
fn tiny_inputs_count_for_more_memory_than_their_text() {
    let (mut inputs, series) = (Inputs::default(), Warehouses::new(0).size(3, 3).moves(0));
    inputs.generate(Puzzle::Warehouse, 10_000_000, 1 << 20, |index| Some(series.text(index)));
    assert!((500..1024).contains(&inputs.all().len()), "{}", inputs.all().len());
}

#[test]
fn a_run_can_be_stopped_and_an_empty_one_is_no_pass() {
    let calls = Rc::new(Cell::new(0));
    let counting = Contender::of_part("counting", Part::One, |input| {
        calls.set(calls.get() + 1);
        right(input, Part::One)
    });
    let stopping = patient(Puzzle::Burrow).count(50).stop_when(|| calls.get() == 7);
    assert_eq!((stopping.run(&mut [counting]).unwrap_err(), calls.get()), (Halt::Stopped, 7));

    let deep = patient(Puzzle::Burrow).series(|index| Burrows::new(0).depth(3).text(index));
    assert_eq!(
        deep.count(3).only(Part::Two).run(&mut [robot("none")]).unwrap_err(),
        Halt::NothingToCheck
    );
}
