//! The general searches against plain Dijkstra, on random shapes.

use proptest::prelude::*;
use proptest::sample::subsequence;
use proptest::test_runner::RngSeed;

use super::{astar, dfs, flat, naive, route};
use crate::burrow::generate::Burrows;
use crate::burrow::observer::SearchObserver;
use crate::burrow::{Burrow, Place, Shape};
use crate::limits::{BURROW_DEPTH, BURROW_HALLWAY, BURROW_ROOMS, SEARCH_MEMORY};

fn any_shape() -> impl Strategy<Value = Shape> {
    (2..=BURROW_HALLWAY).prop_flat_map(|hallway| {
        subsequence(Vec::from_iter(0..hallway), 2..=BURROW_ROOMS.min(hallway))
            .prop_map(move |doors| Shape::new(hallway, &doors).unwrap())
    })
}

/// Any position that the parser accepts, whether a game could reach it or not: a shuffled or a
/// solvable one, with some lifted into the hallway, and with sorted rows added below.
fn any_position() -> impl Strategy<Value = Burrow> {
    let lifts = prop::collection::vec((0..BURROW_ROOMS, 0..BURROW_HALLWAY), 0..5);
    let below = prop_oneof![Just(0), 0..BURROW_DEPTH - 8];
    (any_shape(), any::<(u64, bool)>(), lifts, below).prop_map(
        |(shape, (seed, solvable), lifts, below)| {
            let series = Burrows::new(seed)
                .shape(shape)
                .depth(1 + (seed % 60) as usize % (16 / shape.rooms()));
            let mut burrow = if solvable { series.solvable() } else { series }.nth(0);
            for (room, cell) in lifts {
                if let Some((kind, Place::Room { level, .. })) = burrow.top(room)
                    && shape.stops().any(|stop| stop == cell)
                    && burrow.hallway[cell].is_none()
                {
                    (burrow.hallway[cell], burrow.rows[level][room]) = (Some(kind), None);
                }
            }
            burrow.rows.extend(Burrow::goal(shape, below).rows);
            burrow
        },
    )
}

/// The energy of the best moves, each of which must be legal.
fn energy_of_route(start: &Burrow) -> Option<u32> {
    let moves = route::best_moves(start, SEARCH_MEMORY).unwrap()?;
    let mut burrow = start.clone();
    moves.iter().for_each(|&step| burrow.make(step).unwrap());
    assert!(burrow.is_sorted(), "\n{start}");
    Some(moves.iter().map(|step| step.energy()).sum())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(23), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_search_agrees_on_any_shape(burrow in any_position()) {
        // The cap keeps the test quick, by leaving out what takes the baseline long.
        let expected = naive::least_energy(&burrow, 2 << 20, &mut ());
        prop_assume!(expected.is_ok());
        prop_assert_eq!(&dfs::least_energy(&burrow, SEARCH_MEMORY, &mut (), &mut |_| {}), &expected);
        prop_assert_eq!(&flat::least_energy(&burrow, SEARCH_MEMORY, &mut ()), &expected);
        prop_assert_eq!(&astar::least_energy(&burrow, SEARCH_MEMORY, &mut ()), &expected);
        prop_assert_eq!(Ok(energy_of_route(&burrow)), expected);
    }
}

struct Expanded(usize);

impl SearchObserver for Expanded {
    fn expanded(&mut self) {
        self.0 += 1;
    }
}

#[test]
fn flat_changes_only_the_data_and_astar_the_algorithm() {
    // With no solution, the order among states of equal energy cannot change the count.
    let burrow: Burrow = "###########\n#.........#\n##C#A#B####\n #C#A#B#\n #B#C#A#\n #B#C#A#\n #A#B#C#\n #A#B#C#\n #######".parse().unwrap();
    let mut counts = [0; 3].map(Expanded);
    assert_eq!(naive::least_energy(&burrow, SEARCH_MEMORY, &mut counts[0]), Ok(None));
    assert_eq!(flat::least_energy(&burrow, SEARCH_MEMORY, &mut counts[1]), Ok(None));
    assert_eq!(astar::least_energy(&burrow, SEARCH_MEMORY, &mut counts[2]), Ok(None));
    assert_eq!(counts[0].0, counts[1].0);
    assert!(2 * counts[2].0 < counts[1].0);
}
