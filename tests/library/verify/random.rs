//! Random games, printed by any habit and in any style.

use amphibox::Part;
use amphibox::burrow::{Burrow, Place, Shape};
use amphibox::explain::{Explanation, explain};
use amphibox::generate::{Burrows, Warehouses};
use amphibox::verify::Verdict;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::burrow::least;
use super::printing::{Habit, Style, burrow_styles, habits, warehouse_styles};
use super::solver::{Mistake, boards};
use super::{game, report, seeded};

fn warehouses() -> impl Strategy<Value = (String, Part)> {
    let sizes = (5..12usize, 5..12usize, 0.1..0.5, 40..250usize);
    (sizes, any::<u64>(), select(&Part::BOTH)).prop_map(
        |((width, height, boxes, moves), seed, part)| {
            (Warehouses::new(seed).size(width, height).boxes(boxes).moves(moves).text(0), part)
        },
    )
}

fn printed(boards: &[String], moves: &[usize], style: &Style) -> String {
    moves.iter().map(|&at| style.draw(&boards[at])).collect()
}

/// Whether boards are among the right ones, in order.
fn follows<'a>(mut theirs: impl Iterator<Item = &'a String>, mut right: &[String]) -> bool {
    theirs.all(|board| {
        right.iter().position(|it| it == board).map(|at| right = &right[at..]).is_some()
    })
}

/// A standard burrow's best game, with a diagram for each cell that somebody steps on.
fn cell_by_cell(input: &str) -> (Vec<String>, u64) {
    let Ok(Explanation::Burrow(route)) = explain(input, Part::One) else { unreachable!() };
    let spot = |place| match place {
        Place::Hallway { cell } => (1, cell + 1),
        Place::Room { room, level } => (2 + level, 3 + 2 * room),
        _ => unreachable!(),
    };
    let mut rows = Vec::from_iter(route.start.lines().map(|row| Vec::from_iter(row.chars())));
    let mut diagrams = Vec::new();
    for step in &route.steps {
        let (mut at, to) = (spot(step.from), spot(step.to));
        while at != to {
            rows[at.0][at.1] = '.';
            at = match at {
                (row, column) if column == to.1 => (row + 1, column),
                (1, column) => (1, if column < to.1 { column + 1 } else { column - 1 }),
                (row, column) => (row - 1, column),
            };
            rows[at.0][at.1] = step.amphipod;
            diagrams.push(rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect());
        }
    }
    (diagrams, route.energy)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_right_trace_is_right_and_its_first_half_is_not_wrong(
        (input, part) in warehouses(), habit in habits(), style in warehouse_styles(),
    ) {
        let right = boards(&input, part, Mistake::None);
        let moves = habit.moves(&right);
        let trace = printed(&right, &moves, &style);
        let whole = report(&input, &trace).unwrap();
        prop_assert!(whole.is_right(), "{whole}");
        prop_assert_eq!((whole.games[0].part, whole.games[0].boards), (part, moves.len()));

        let half = game(&input, printed(&right, &moves[..moves.len().div_ceil(2)], &style));
        prop_assert!(half.fault.is_none(), "{half}");
    }

    #[test]
    fn the_moves_that_are_named_hold_the_first_wrong_one(
        (input, part) in warehouses(), habit in habits(), style in warehouse_styles(),
        mistake in select(&[Mistake::HalfTree, Mistake::Weak, Mistake::Crush, Mistake::Mirrored]),
    ) {
        let (right, theirs) = (boards(&input, part, Mistake::None), boards(&input, part, mistake));
        let moves = habit.moves(&theirs);
        let game = game(&input, printed(&theirs, &moves, &style));
        let is_in_order = follows(moves.iter().map(|&at| &theirs[at]), &right);
        let is_right = is_in_order && theirs.last() == right.last();
        prop_assert_eq!(game.verdict == Verdict::Right, is_right, "{}", game);
        let Some(fault) = &game.fault else {
            prop_assert!(is_in_order, "{game}");
            return Ok(());
        };

        let first = right.iter().zip(&theirs).position(|(right, theirs)| right != theirs).unwrap();
        // Where boards are left out, no trace shows a fault after which a right board comes again.
        let is_hidden = moves.iter().any(|&at| at >= first && right[first..].contains(&theirs[at]));
        if matches!(habit, Habit::AfterEachMove | Habit::AtStartAndAfterEachMove | Habit::BeforeAndAfterEachMove) {
            prop_assert_eq!((fault.move_number, fault.last_move), (first, first), "{}", game);
        } else if !is_hidden && moves.len().abs_diff(right.len()) > 1 {
            // Boards that are left out and repeated by turns can pass for one to a move.
            prop_assert!((fault.move_number..=fault.last_move).contains(&first), "{first}: {game}");
        }
        prop_assert_eq!(fault.expected.as_ref(), Some(&right[fault.compared_with]));
    }

    #[test]
    fn a_best_game_drawn_cell_by_cell_is_right(seed in any::<u64>(), style in burrow_styles()) {
        let input = Burrows::new(seed).solvable().text(0);
        let (diagrams, energy) = cell_by_cell(&input);
        prop_assume!(energy > 0);
        let game = game(&input, String::from_iter(diagrams.iter().map(|it| style.draw(it))));
        prop_assert_eq!((game.verdict, game.total), (Verdict::Right, energy), "{}", game);
    }

    #[test]
    fn a_game_drawn_cell_by_cell_may_have_an_unread_diagram(seed in any::<u64>(), at in any::<Index>()) {
        let input = Burrows::new(seed).solvable().text(0);
        let (mut diagrams, energy) = cell_by_cell(&input);
        prop_assume!(diagrams.len() > 8);
        let at = at.index(diagrams.len() - 1);
        diagrams[at] = diagrams[at].replacen('A', "?", 1);
        let report = report(&input, diagrams.concat()).unwrap();
        prop_assert!(report.is_undecided() && report.games[0].total == energy, "{report}");
    }

    #[test]
    fn a_legal_game_is_legal_and_is_blamed_at_the_diagram_that_gives_up_the_best(
        seed in any::<u64>(), shape in 0..3usize, habit in habits(), style in burrow_styles(),
        choices in proptest::collection::vec((any::<usize>(), proptest::bool::weighted(0.85)), 20),
    ) {
        let shape = [(11, &[2, 4, 6, 8][..]), (7, &[2, 4]), (9, &[2, 4, 6])][shape];
        let input = Burrows::new(seed).shape(Shape::new(shape.0, shape.1).unwrap()).solvable().text(0);
        let mut burrow: Burrow = input.parse().unwrap();
        let (best, mut spent, mut first_waste) = (least(&burrow), 0, None);
        let mut diagrams = vec![burrow.to_string()];
        for (choice, takes_care) in choices {
            let mut options = Vec::from_iter(burrow.legal_moves().into_iter().map(|step| {
                let (mut next, spent) = (burrow.clone(), spent + u64::from(step.energy()));
                next.make(step).unwrap();
                (least(&next).map(|rest| spent + rest) == best, spent, next)
            }));
            if takes_care && options.iter().any(|option| option.0) {
                options.retain(|option| option.0);
            }
            let Some(option) = options.get(choice % options.len().max(1)) else { break };
            let keeps_best;
            (keeps_best, spent, burrow) = option.clone();
            first_waste = first_waste.or((!keeps_best).then_some(diagrams.len()));
            diagrams.push(burrow.to_string());
        }
        let moves = habit.moves(&diagrams);
        prop_assume!(moves.iter().any(|&at| (1..diagrams.len() - 1).contains(&at)));
        let report = report(&input, printed(&diagrams, &moves, &style)).unwrap();
        let [game] = &report.games[..] else { panic!("{report}") };
        let is_legal = game.verdict != Verdict::Illegal && game.total <= spent;
        prop_assert!(is_legal && game.boards >= moves.iter().filter(|&&at| at > 0).count(), "{report}");
        prop_assert!(report.notes.is_empty(), "{report}");
        match (&game.fault, first_waste) {
            (Some(fault), Some(first)) => {
                // Waste between two diagrams need not show, so the one that is named may be later.
                prop_assert!(diagrams[first..].contains(&fault.found), "{report}");
                if (1..diagrams.len()).all(|at| moves.contains(&at)) {
                    prop_assert_eq!((fault.move_number, fault.last_move), (first, first));
                }
            }
            (Some(_), None) => panic!("{report}"),
            (None, _) => prop_assert_eq!(report.is_right(), burrow.is_sorted(), "{}", report),
        }
    }
}
