//! `verify` on the traces of flawed solvers.

use proptest::prelude::*;
use proptest::sample::select;

use super::{Flaw, Play, mistakes};
use crate::check::chosen;
use crate::generate::Warehouses;
use crate::random::seeded;
use crate::verify::{Verdict, verify};
use crate::{Input, Part};

/// The start and the board after each move, from a solver that makes each move so many times.
fn boards(
    input: &str,
    part: Part,
    flaw: Option<Flaw>,
    times: impl Fn(usize) -> usize,
) -> Vec<String> {
    let mut play = Play::new(flaw, input.as_bytes(), part).unwrap();
    let draw = |play: &Play| String::from_utf8(play.game.picture().join(&b'\n')).unwrap() + "\n\n";
    let mut boards = vec![draw(&play)];
    for index in 0..play.moves.len() {
        (0..times(index)).for_each(|_| play.advance(index));
        boards.push(draw(&play));
    }
    boards
}

/// Holds the verdict on each way to print all of `theirs` against its first board that differs.
/// Says whether there was one to name.
fn names_the_first(input: &str, part: Part, theirs: &[String], again: usize) -> bool {
    let right = boards(input, part, None, |_| 1);
    let Some(first) = right.iter().zip(theirs).position(|(right, theirs)| right != theirs) else {
        return false;
    };
    // A mistake that is undone leaves only right boards in their order, which is a right trace.
    let is_right = |trace: &[String]| {
        let mut rest = &right[..];
        let follows =
            |board| rest.iter().position(|it| it == board).map(|at| rest = &rest[at..]).is_some();
        trace.iter().all(follows) && trace.last() == right.last()
    };
    let mut traces = vec![theirs.to_vec()];
    traces.extend((first > 0).then(|| theirs[1..].to_vec()));
    traces.push([theirs, &theirs[..=again % theirs.len()]].concat());
    for (way, trace) in traces.iter().enumerate() {
        let report = verify(&Input::parse(input).unwrap(), trace.concat().as_bytes()).unwrap();
        let is_right = is_right(trace);
        let (game, shown) =
            (&report.games[0], format!("way {way}, move {first}\n{input}\n{report}"));
        assert_eq!(game.verdict == Verdict::Right, is_right, "{shown}");
        let named = game.fault.as_ref().map(|fault| (fault.move_number, fault.last_move));
        assert_eq!(named, (!is_right).then_some((first, first)), "{shown}");
        assert!(is_right || game.notes.is_empty(), "{shown}");
    }
    !is_right(theirs)
}

/// Small maps with their moves in lines of 40, and how much of a second run follows the first.
fn games() -> impl Strategy<Value = (String, usize)> {
    let game = (any::<u64>(), 7..13usize, 7..13usize, 0.0..0.5, 30..300usize, 0..300usize);
    game.prop_map(|(seed, width, height, boxes, moves, again)| {
        let text = Warehouses::new(seed).size(width, height).boxes(boxes).moves(moves).text(0);
        let (map, moves) = text.split_once("\n\n").unwrap();
        let lines = Vec::from_iter(moves.trim().as_bytes().chunks(40)).join(&b'\n');
        (format!("{map}\n\n{}\n", String::from_utf8(lines).unwrap()), again)
    })
}

#[test]
fn a_full_trace_names_the_first_wrong_move_of_each_mistake() {
    let mut unseen = Vec::new();
    for (name, flaws, _) in mistakes() {
        proptest!(seeded(33, 12), |((input, again) in games(), flaw in select(flaws.clone()))| {
            for part in Part::BOTH {
                names_the_first(&input, part, &boards(&input, part, Some(flaw), |_| 1), again);
            }
        });
        // Some mistakes need a pile that random maps seldom have.
        let is_named = |input: &String| {
            names_the_first(input, Part::Two, &boards(input, Part::Two, Some(flaws[0]), |_| 1), 2)
        };
        unseen.extend((!chosen::warehouses().iter().any(is_named)).then_some(name));
    }
    // The list ends with the mistakes in scoring, which no board shows.
    let names = mistakes().into_iter().map(|(name, ..)| name);
    assert_eq!(unseen, Vec::from_iter(names.skip_while(|&name| name != "nearer-edge")));
}

proptest! {
    #![proptest_config(seeded(33, 300))]

    #[test]
    fn a_full_trace_names_a_move_that_is_skipped_or_repeated(
        (input, again) in games(), part in select(&Part::BOTH), times in select(&[0, 2]),
        first in 0..30usize, period in 1..300usize,
    ) {
        let slips = |index: usize| index >= first && (index - first).is_multiple_of(period);
        let theirs = boards(&input, part, None, |index| if slips(index) { times } else { 1 });
        names_the_first(&input, part, &theirs, again);
    }
}
