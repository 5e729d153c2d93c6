//! Hints, and games that are played by hand.

use amphibox::burrow::{Burrow, Place, Shape};
use amphibox::generate::Burrows;
use amphibox::internal::HandGame;
use amphibox::verify::{Prospect, hint, opening, verify};
use amphibox::{Engine, ErrorKind, Part, Solver};
use proptest::prelude::*;
use proptest::sample::Index;

use super::seeded;

const SWAP: &str = "#############\n#...........#\n###D#B#C#A###\n  #########\n";

fn naive(position: &Burrow) -> Option<u64> {
    let solver = Solver::with_engine(Engine::Naive).unwrap().only(Part::One);
    solver.solve(position.to_string()).unwrap().part1?.value()
}

fn total(game: &HandGame) -> u64 {
    game.steps().last().map_or(0, |step| step.total)
}

fn burrows() -> impl Strategy<Value = Burrow> {
    let shapes = [Shape::STANDARD, Shape::new(7, &[2, 3, 5]).unwrap()];
    (any::<u64>(), 0..2usize, 1..=3usize).prop_map(move |(seed, shape, depth)| {
        Burrows::new(seed).shape(shapes[shape]).depth(depth.min(2 + shape)).text(0).parse().unwrap()
    })
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn the_hints_alone_end_on_the_least_energy(burrow in burrows()) {
        for part in Part::BOTH {
            let Some(mut game) = HandGame::new(&burrow, part) else { continue };
            let least = amphibox::solve(burrow.to_string()).unwrap().part(part).unwrap().value();
            while let Some(step) = game.hint().unwrap().next {
                game.make(step.from, step.to).unwrap();
                // The terminal reads the same game from its diagrams.
                prop_assert_eq!(hint(game.diagrams()).unwrap(), [game.hint().unwrap()]);
                prop_assert_eq!(game.hint().unwrap().prospect, Prospect::Best);
            }
            prop_assert_eq!(game.position().is_sorted().then(|| total(&game)), least);
            if !game.steps().is_empty() {
                let diagrams = game.diagrams();
                prop_assert!(verify(&opening(&diagrams).unwrap(), diagrams.as_bytes()).unwrap().is_right());
            }
        }
    }

    #[test]
    fn the_prospect_agrees_with_naive_after_random_moves(
        burrow in burrows(),
        choices in prop::collection::vec(any::<(Index, bool)>(), 8),
    ) {
        let mut game = HandGame::new(&burrow, Part::One).unwrap();
        let mut reaches = vec![naive(&burrow)];
        for (choice, follows_hint) in choices {
            let places = game.places();
            let picks = places.iter().flat_map(|&from| places.iter().map(move |&to| (from, to)));
            let steps: Vec<_> = picks.filter_map(|(from, to)| game.step(from, to).ok()).collect();
            let hinted = game.hint().unwrap().next.filter(|_| follows_hint);
            let random = (!steps.is_empty()).then(|| choice.get(&steps).clone());
            let Some(step) = hinted.or(random) else { break };
            game.make(step.from, step.to).unwrap();
            let reach = naive(game.position()).map(|rest| total(&game) + rest);
            reaches.push(reach);

            let (hint, least) = (game.hint().unwrap(), reaches[0]);
            let expected = match reach {
                None => Prospect::Dead,
                _ if reach == least => Prospect::Best,
                _ => Prospect::Dearer,
            };
            prop_assert_eq!(hint.prospect, expected);
            prop_assert_eq!(hint.gave_up, reaches.iter().position(|&it| it != least).map(|at| at..=at));
            prop_assert_eq!(hint.last_live, reaches.iter().rposition(Option::is_some).filter(|_| reach.is_none()));
        }
    }
}

#[test]
fn a_pick_takes_the_deepest_cell_of_a_room_and_needs_a_mover() {
    let burrow = "#############\n#AA.........#\n###.#B#C#D###\n  #.#B#C#D#\n  #########";
    let game = HandGame::new(&burrow.parse().unwrap(), Part::One).unwrap();
    let (hallway, room) =
        (|cell| Place::Hallway { cell }, |room, level| Place::Room { room, level });
    let step = game.step(hallway(1), room(0, 0)).unwrap();
    assert_eq!((step.to, step.energy), (room(0, 1), 3));
    for (from, to) in [(hallway(3), hallway(5)), (hallway(1), room(1, 0)), (hallway(1), room(9, 9))]
    {
        assert_eq!(game.step(from, to).unwrap_err().kind(), ErrorKind::IllegalMove);
    }
}

#[test]
fn a_file_gets_the_standing_of_its_last_game() {
    let words = |hallways_and_rooms: &[(&str, &str)]| {
        let diagram = |(hallway, rooms): &(&str, &str)| {
            format!("\n#############\n#{hallway}#\n###{rooms}###\n  #########\n")
        };
        let game = SWAP.to_owned() + &String::from_iter(hallways_and_rooms.iter().map(diagram));
        hint(game).unwrap().last().unwrap().to_string()
    };
    let dead = [(".....A.....", "D#B#C#."), ("...D.A.....", ".#B#C#.")];
    assert_eq!(
        words(&dead),
        "No moves bring everyone home from here. The last live position is after move 1.\n\
         The least energy was given up by move 1."
    );
    assert!(words(&dead[1..]).ends_with("given up by one of moves 1 to 2."));
    assert!(words(&dead[..1]).contains("the best that is left from here:\nMove the "));
    let again = [dead[0], ("...........", "D#B#C#A"), (".A.........", "D#B#C#.")];
    assert_eq!(words(&again), "The least energy is still in reach.\nMove the D in room A.");
    assert!(words(&[("....A......", "D#B#C#.")]).ends_with("nobody may stop above a door."));
    assert_eq!(hint("#@O.#\n\n>\n").unwrap_err().kind(), ErrorKind::NotAPuzzle);
}
