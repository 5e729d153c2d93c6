//! The tuned search against plain Dijkstra.
//!
//! The ignored tests are the long runs: `cargo test --release --lib -- --ignored`.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rayon::prelude::*;

use super::arrangements::Arrangements;
use super::baselines::{dfs, naive};
use super::generate::Burrows;
use super::{Burrow, search};
use crate::simd::Isa;
use crate::{Part, limits};

const MEMORY: usize = 8 << 30;

/// Checks the search on every instruction set, and its list of moves. Returns the least energy.
fn check(burrow: &Burrow) -> Option<u32> {
    let expected = naive::least_energy(burrow, MEMORY, &mut ()).unwrap();
    for isa in Isa::available() {
        assert_eq!(search::least_energy(burrow, isa, &mut ()), expected, "{isa:?}\n{burrow}");
    }
    assert_eq!(energy_of_best_moves(burrow), expected, "\n{burrow}");
    expected
}

fn energy_of_best_moves(burrow: &Burrow) -> Option<u32> {
    let moves = search::best_moves(burrow, Isa::best())?;
    assert!(
        moves.iter().fold(burrow.clone(), |burrow, &step| burrow.after(step)).is_sorted(),
        "\n{burrow}"
    );
    Some(moves.iter().map(|step| step.energy()).sum())
}

/// Checks some positions, and counts the solvable ones.
fn solvable_among(count: u64, burrow: impl Fn(u64) -> Burrow + Sync) -> usize {
    (0..count).into_par_iter().filter_map(|index| check(&burrow(index))).count()
}

fn two_deep(index: u64, part: Part) -> Burrow {
    Arrangements::new(2).get(index).for_part(part).unwrap()
}

/// Games under way and deep burrows, three in four of them made to be solvable.
fn unusual(index: u64) -> Burrow {
    let (series, turn) = (Burrows::new(23), index as usize / 4);
    let series = match index % 4 {
        0 => series.depth(1 + turn % 5).under_way(),
        1 => series.depth(1 + turn % 4).under_way().solvable(),
        2 => series.depth(5 + turn % 12).under_way().solvable(),
        _ => series.depth(5 + turn % (limits::BURROW_DEPTH - 4)).solvable(),
    };
    series.nth(index)
}

#[test]
fn a_slice_of_the_two_deep_positions() {
    assert_eq!(solvable_among(40, |index| two_deep(index * 63, Part::One)), 40);
    assert!(solvable_among(20, |index| two_deep(index * 127, Part::Two)) >= 10);
}

#[test]
fn every_one_deep_position() {
    assert_eq!(solvable_among(24, |index| Arrangements::new(1).get(index)), 24);
}

#[test]
fn a_slice_of_depths_three_and_four() {
    for depth in [3, 4] {
        assert!(solvable_among(15, |index| Burrows::new(21).depth(depth).nth(index)) >= 10);
    }
}

#[test]
fn a_slice_of_games_under_way_and_deep_burrows() {
    assert!(solvable_among(80, unusual) >= 60);
}

#[test]
#[ignore = "takes minutes"]
fn all_two_deep_positions() {
    assert_eq!(solvable_among(2520, |index| two_deep(index, Part::One)), 2520);
    assert_eq!(solvable_among(2520, |index| two_deep(index, Part::Two)), 2520 - 307);
}

#[test]
#[ignore = "takes minutes"]
fn a_thousand_each_of_depths_three_and_four() {
    for depth in [3, 4] {
        assert!(solvable_among(1000, |index| Burrows::new(21).depth(depth).nth(index)) >= 500);
    }
}

#[test]
#[ignore = "takes minutes"]
fn two_thousand_games_under_way_and_deep_burrows() {
    assert!(solvable_among(2000, unusual) >= 1500);
}

#[test]
fn random_deep_burrows_are_proved_unsolvable() {
    let burrow = Burrows::new(1).depth(limits::BURROW_DEPTH).nth(0);
    assert_eq!(check(&burrow), None);
}

/// Any position that the parser accepts, whether a game could reach it or not.
fn any_position() -> impl Strategy<Value = Burrow> {
    let lifts = prop::collection::vec((0..4usize, 0..7usize), 2..8);
    (1..5usize, any::<u64>(), lifts).prop_map(|(depth, seed, lifts)| {
        let mut burrow = Burrows::new(seed).depth(depth).nth(0);
        for (room, stop) in lifts {
            let cell = super::STOPS[stop];
            if let (Some((kind, super::Place::Room { level, .. })), None) =
                (burrow.top(room), burrow.hallway[cell])
            {
                burrow.hallway[cell] = Some(kind);
                burrow.rows[level][room] = None;
            }
        }
        burrow
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(23), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn crowded_hallways(burrow in any_position()) {
        let expected = check(&burrow);
        prop_assert_eq!(dfs::least_energy(&burrow, MEMORY, &mut (), &mut |_| {}).unwrap(), expected);
    }
}
