//! A rule checker that shares nothing with the library replays every move list, a cell at a time.

use amphibox::Part;
use amphibox::burrow::Place;
use amphibox::explain::{Explanation, Route, explain};
use amphibox::generate::Burrows;

use crate::cases::{diagram, shapes};

fn cell(place: Place, columns: &[usize]) -> (usize, usize) {
    match place {
        Place::Hallway { cell } => (1, cell + 1),
        Place::Room { room, level } => (level + 2, columns[room]),
        _ => unreachable!(),
    }
}

/// Returns the energy of a route, every move of which must be legal.
fn replay(start: &str, route: &Route) -> u64 {
    let mut grid: Vec<Vec<u8>> = start.lines().map(Vec::from).collect();
    let rooms = 2..grid.len() - 1;
    let columns: Vec<_> = (0..grid[2].len()).filter(|&at| grid[2][at] != b'#').collect();
    let mut total = 0;
    for step in &route.steps {
        let ((mut row, mut column), to) = (cell(step.from, &columns), cell(step.to, &columns));
        let letter = std::mem::replace(&mut grid[row][column], b'.');
        assert_eq!(char::from(letter), step.amphipod);
        if to.0 == 1 {
            assert!(row > 1, "from the hallway to the hallway");
            assert_eq!(grid[2][to.1], b'#', "stops above a door");
        } else {
            assert_eq!(to.1, columns[usize::from(letter - b'A')], "not its own room");
            assert!(
                rooms.clone().all(|row| [b'.', letter].contains(&grid[row][to.1])),
                "a stranger is in the room"
            );
        }
        while (row, column) != to {
            match () {
                () if column == to.1 => row += 1,
                () if row > 1 => row -= 1,
                () if column < to.1 => column += 1,
                () => column -= 1,
            }
            assert_eq!(grid[row][column], b'.', "walks through somebody");
            total += 10u64.pow(u32::from(letter - b'A'));
        }
        grid[row][column] = letter;
        assert_eq!(step.total, total);
        assert!(step.diagram.lines().map(str::as_bytes).eq(&grid));
    }
    assert!(
        rooms
            .into_iter()
            .all(|row| columns.iter().zip(b'A'..).all(|(&at, owner)| grid[row][at] == owner))
    );
    total
}

#[test]
fn every_move_list_of_every_two_deep_position_is_legal_and_adds_up() {
    let words = (0..1 << 16).map(|bits: u32| {
        (0..8).map(|at| char::from(b'A' + (bits >> (2 * at) & 3) as u8)).collect::<String>()
    });
    let mut routes = 0;
    for kinds in words.filter(|kinds| "ABCD".chars().all(|kind| kinds.matches(kind).count() == 2)) {
        let folded = diagram(&kinds[..4], &kinds[4..]);
        let unfolded = folded.replacen("###\n  #", "###\n  #D#C#B#A#\n  #D#B#A#C#\n  #", 1);
        let solution = amphibox::solve(&folded).unwrap();
        for (part, start) in [(Part::One, &folded), (Part::Two, &unfolded)] {
            let energy = match explain(&folded, part).unwrap() {
                Explanation::Burrow(route) => Some(replay(start, &route)),
                _ => None,
            };
            assert_eq!(energy, solution.part(part).unwrap().value(), "{start}");
            routes += usize::from(energy.is_some());
        }
    }
    assert_eq!(routes, 2 * 2520 - 307);
}

#[test]
fn the_move_lists_of_other_shapes_are_legal_and_add_up() {
    for (index, shape) in shapes(100).enumerate() {
        let start = Burrows::new(4).shape(shape).depth(2).solvable().text(index as u64);
        let Explanation::Burrow(route) = explain(&start, Part::One).unwrap() else {
            panic!("no route for\n{start}");
        };
        let least = amphibox::solve(&start).unwrap().part1.unwrap().value();
        assert_eq!(Some(replay(&start, &route)), least, "\n{start}");
    }
}
