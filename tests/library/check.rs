//! The inputs that a verdict rests on, and what it claims. The solvers state their own times, so no
//! result depends on the machine's speed.

use std::cell::Cell;
use std::time::Duration;

use amphibox::compare::{Comparison, Contender, Fault, IntoReading, Reading, Standing, Verdict};
use amphibox::internal::Cases;
use amphibox::{Part, Puzzle};

fn right(input: &str, parts: &[Part]) -> Vec<Reading> {
    let solution = amphibox::solve(input).unwrap();
    parts.iter().map(|&part| solution.part(part).into_reading()).collect()
}

/// The standing of a solver that claims so many milliseconds for each input.
fn standing(
    comparison: Comparison,
    millis: u64,
    mut solver: impl FnMut(&str, &[Part]) -> Result<Vec<Reading>, Fault>,
) -> Standing {
    let time = Duration::from_millis(millis);
    let contender = Contender::self_timed("it", |input, parts| Ok((solver(input, parts)?, time)));
    comparison.shrink_time(Duration::MAX).run(&mut [contender]).unwrap().standings.remove(0)
}

#[test]
fn a_slow_solver_gets_32_burrows_and_a_fast_one_all() {
    for (millis, count) in [(4000, "32"), (13, "32"), (11, "2,212")] {
        let progress = Cell::new((0, 0));
        let check = Comparison::check(Puzzle::Burrow)
            .watch(|it| progress.set((it.trials.len(), it.planned)));
        let standing = standing(check, millis, |input, parts| Ok(right(input, parts)));
        assert_eq!(
            standing.headline(),
            format!("Right: it solved both parts of all {count} burrows.")
        );
        assert_eq!(progress.get(), (standing.trials.len(), standing.trials.len()));
    }
}

#[test]
fn the_timing_budget_does_not_cut_the_checking_short() {
    for (puzzle, least) in [(Puzzle::Burrow, 32), (Puzzle::Warehouse, 40)] {
        let hurried = Comparison::new(puzzle).count(50).budget(Duration::from_nanos(1));
        let standing = standing(hurried, 4000, |input, parts| Ok(right(input, parts)));
        assert!(
            standing.verdict() == Verdict::Right && standing.trials.len() >= least,
            "{standing}"
        );
    }
}

#[test]
fn burrows_that_nobody_is_given_make_no_solver_wrong() {
    let standing = standing(Comparison::check(Puzzle::Burrow), 1, |input, parts| {
        match right(input, &Part::BOTH)[..] {
            [Some(0), _] => Ok(vec![None; parts.len()]),
            [_, None] => Err(Fault::Crash("the queue is empty".into())),
            _ => Ok(right(input, parts)),
        }
    });
    assert!(standing.verdict() == Verdict::Right && standing.trials.len() >= 2212, "{standing}");
}

#[test]
fn too_little_evidence_is_undecided() {
    let calls = Cell::new(0);
    let late = standing(Comparison::check(Puzzle::Burrow), 4000, |input, parts| {
        if calls.replace(calls.get() + 1) == 20 {
            Err(Fault::Timeout("too slow".into()))
        } else {
            Ok(right(input, parts))
        }
    });
    assert_eq!(late.headline(), "Undecided: it solved only 31 of 32 burrows.");

    let broken = standing(Comparison::check(Puzzle::Warehouse), 1, |_, _| {
        Err(Fault::Crash("no module".into()))
    });
    for standing in [late, broken] {
        assert!(standing.verdict() == Verdict::Undecided && standing.counter_example.is_none());
    }
}

#[test]
fn a_constant_part_leaves_the_other_to_be_judged() {
    for (error, verdict) in [(0, Verdict::Undecided), (1, Verdict::Wrong)] {
        let standing = standing(Comparison::check(Puzzle::Warehouse), 4000, |input, parts| {
            let answer = |&part: &Part| {
                if part == Part::One { Some(right(input, &[part])[0]? + error) } else { Some(0) }
            };
            Ok(parts.iter().map(answer).collect())
        });
        assert!(
            standing.verdict() == verdict && standing.headline().contains("part 1"),
            "{standing}"
        );
        assert_eq!(
            (standing.real().failed, standing.hard().failed, standing.is_right()),
            (0, 0, false)
        );
    }
}

#[test]
fn a_solver_that_is_wrong_before_it_crashes_is_not_called_right_until_the_crash() {
    let input = amphibox::generate::Warehouses::new(0).moves(2000).text(0);
    let own = Comparison::check(Puzzle::Warehouse).inputs([("mine", input)]).only(Part::One);
    let standing =
        standing(own, 4000, |input, parts| match input.matches(['<', '>', '^', 'v']).count() {
            1445.. => Err(Fault::Crash("out of range".into())),
            333.. => Ok(vec![right(input, parts)[0].map(|answer| answer + 1)]),
            _ => Ok(right(input, parts)),
        });
    let mistake = standing.onset.clone().unwrap();
    assert_eq!(mistake.shows_after, Some(333));
    assert!(mistake.to_string().contains("first 332 moves it is right"));
}

#[test]
fn however_few_inputs_are_asked_for_a_right_solver_has_had_a_whole_check() {
    for (puzzle, least) in [(Puzzle::Burrow, 32), (Puzzle::Warehouse, 8)] {
        let few = Comparison::check(puzzle).count(1).cases(Cases::Real);
        let standing = standing(few, 1, |input, parts| Ok(right(input, parts)));
        assert!(standing.is_right() && standing.trials.len() >= least, "{standing}");
    }
}

#[test]
fn a_failure_must_come_again_every_time() {
    for (failures, verdict) in
        [(1, Verdict::Undecided), (3, Verdict::Undecided), (4, Verdict::Wrong)]
    {
        let calls = Cell::new(0);
        let standing = standing(Comparison::check(Puzzle::Burrow), 4000, |input, parts| {
            let fails = (5..5 + failures).contains(&calls.replace(calls.get() + 1));
            Ok(if fails { vec![Some(1); 2] } else { right(input, parts) })
        });
        assert_eq!(standing.verdict(), verdict, "{standing}");
    }
}

#[test]
fn a_constant_part_does_not_confirm_a_chance_failure_of_the_other() {
    let calls = Cell::new(0);
    let standing = standing(Comparison::check(Puzzle::Burrow), 4000, |input, parts| {
        let error = i128::from(calls.replace(calls.get() + 1) == 5);
        let answer = |&part: &Part| match part {
            Part::One => Some(right(input, &[part])[0]? + error),
            Part::Two => Some(7),
        };
        Ok(parts.iter().map(answer).collect())
    });
    assert_eq!(standing.verdict(), Verdict::Undecided, "{standing}");
}

#[test]
fn the_own_input_comes_first_and_wrong_is_told_before_the_shrinking() {
    let own = amphibox::generate::Warehouses::new(3).text(0);
    let (calls, told) = (Cell::new(0), Cell::new(None));
    let solver = Contender::of_part("it", Part::One, |input| {
        assert!(calls.replace(calls.get() + 1) > 0 || input == own);
        right(input, &[Part::One])[0].map(|answer| answer + i128::from(input.len() > 9999))
    });
    let check = Comparison::check(Puzzle::Warehouse).shrink_time(Duration::ZERO).watch(|known| {
        if known.verdict() == Verdict::Wrong && told.get().is_none() {
            told.set(Some((calls.get(), known.counter_example.is_none())));
        }
    });
    let report = check.run(&mut [solver.own_input("mine", own.clone())]).unwrap();
    assert_eq!(report.standings[0].headline(), "Wrong: it gave a wrong answer on mine, in part 1.");
    assert!(matches!(told.get(), Some((..=6, true))), "{told:?}");
}
