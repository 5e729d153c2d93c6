//! The tuned search against plain Dijkstra.
//!
//! The ignored tests are the long runs: `cargo test --release --lib -- --ignored`.

use std::hash::Hasher;

use proptest::prelude::*;
use rayon::prelude::*;

use super::arrangements::Arrangements;
use super::baselines::{dfs, naive};
use super::generate::Burrows;
use super::{Burrow, Move, Place, STOPS, search};
use crate::simd::Isa;
use crate::{Part, limits};

const MEMORY: usize = 8 << 30;

/// The [`fingerprint`] of the answers of `naive`, which takes minutes to give them.
const TWO_DEEP: u64 = 4_025_620_774_164_516_767;

/// Checks the search against `naive`, and returns the least energy.
fn check(burrow: &Burrow) -> Option<u32> {
    let expected = naive::least_energy(burrow, MEMORY, &mut ()).unwrap();
    assert_eq!(searched(burrow), expected, "\n{burrow}");
    expected
}

/// The energy of the search's list of moves, which it must find on every instruction set.
fn searched(burrow: &Burrow) -> Option<u32> {
    let energy = search::best_moves(burrow, Isa::best()).map(|moves| energy_of(burrow, &moves));
    for isa in Isa::available() {
        assert_eq!(search::least_energy(burrow, isa, &mut ()), energy, "{isa:?}\n{burrow}");
    }
    energy
}

/// A hash of the answers to both parts of all the two-deep burrows.
fn fingerprint(solve: fn(&Burrow) -> Option<u32>) -> u64 {
    let both = |index| Part::BOTH.map(|part| solve(&two_deep(index, part)));
    let answers: Vec<_> = (0..2520).into_par_iter().map(both).collect();
    let mut hash = fnv::FnvHasher::default();
    hash.write(format!("{answers:?}").as_bytes());
    hash.finish()
}

/// The energy of some moves, which must be legal and sort the burrow.
pub(super) fn energy_of(start: &Burrow, moves: &[Move]) -> u32 {
    let mut burrow = start.clone();
    moves.iter().for_each(|&step| burrow.make(step).unwrap());
    assert!(burrow.is_sorted(), "\n{start}");
    moves.iter().map(|step| step.energy()).sum()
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
fn every_two_deep_position_gets_the_recorded_answers_of_naive() {
    assert_eq!(fingerprint(searched), TWO_DEEP);
}

/// The hard burrows of a seed depend on which of several best solutions is found.
#[test]
fn the_best_solutions_stop_where_those_of_the_releases_do() {
    let moves = |index| search::best_moves(&two_deep(index, Part::One), Isa::best()).unwrap();
    let weight = |(turn, step): (usize, Move)| match step.to {
        Place::Hallway { cell } => (turn + 1) * (cell + 1),
        _ => 0,
    };
    let all = (0..2520).flat_map(|index| moves(index).into_iter().enumerate());
    assert_eq!(all.map(weight).sum::<usize>(), 145_291);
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
    assert_eq!(fingerprint(check), TWO_DEEP);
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

/// Puts the top of a room on a hallway cell, if that is a free stop, whoever is in the way.
pub(super) fn lift(mut burrow: Burrow, (room, cell): (usize, usize)) -> Burrow {
    if let Some((kind, Place::Room { level, .. })) = burrow.top(room)
        && burrow.shape.stops().any(|stop| stop == cell)
        && burrow.hallway[cell].is_none()
    {
        (burrow.hallway[cell], burrow.rows[level][room]) = (Some(kind), None);
    }
    burrow
}

/// Any position that the parser accepts, whether a game could reach it or not.
fn any_position() -> impl Strategy<Value = Burrow> {
    let lifts = prop::collection::vec((0..4usize, 0..7usize), 2..8);
    (1..5usize, any::<u64>(), lifts).prop_map(|(depth, seed, lifts)| {
        let lifts = lifts.into_iter().map(|(room, stop)| (room, STOPS[stop]));
        lifts.fold(Burrows::new(seed).depth(depth).nth(0), lift)
    })
}

proptest! {
    #![proptest_config(crate::random::seeded(23, 3000))]

    #[test]
    fn crowded_hallways(burrow in any_position()) {
        let expected = check(&burrow);
        prop_assert_eq!(dfs::least_energy(&burrow, MEMORY, &mut (), &mut |_| {}).unwrap(), expected);
    }
}
