//! Every game in `tests/cases/traces/misjudged`.

use amphibox::Error;
use amphibox::internal::{Cause, Note};
use amphibox::verify::{Report, Verdict};

fn report(input: &str, trace: &str) -> Result<Report, Error> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/traces/misjudged");
    let read = |name: &str| std::fs::read_to_string(format!("{folder}/{name}")).unwrap();
    super::report(&read(&format!("{input}.txt")), read(&format!("{input}{trace}")))
}

#[test]
fn right_games_are_right() {
    for (input, trace, total) in [
        ("room", "-sideways-only.trace", 606),
        ("end-only", ".trace", 0),
        ("one-blocked", ".trace", 1918),
        ("blocks", ".trace", 1220),
        ("cell-by-cell", ".txt", 6),
        ("spaced-cells", ".txt", 46),
        ("swap", "-other-burrow-first.trace", 46),
        ("other-start-before", ".txt", 46),
        ("legend-after-game", ".txt", 46),
        ("short-top-wall-in-comment", ".txt", 46),
    ] {
        let report = report(input, trace).unwrap();
        assert!(report.is_right(), "{input}: {report}");
        assert_eq!(Vec::from_iter(report.games.iter().map(|game| game.total)), [total], "{input}");
    }
}

#[test]
fn another_burrow_before_the_game_gets_a_note() {
    let notes = report("swap", "-other-burrow-first.trace").unwrap().notes;
    assert!(matches!(notes[..], [Note::OtherBurrow { line: 3, diagrams: 1, .. }]), "{notes:?}");
}

#[test]
fn another_burrow_after_an_unfinished_game_is_no_move() {
    let file = include_str!("../../cases/traces/misjudged/other-start-after-unfinished.txt");
    for input in [file, include_str!("../../cases/traces/misjudged/swap.txt")] {
        let report = super::report(input, file).unwrap();
        let [game] = &report.games[..] else { panic!("{report}") };
        assert_eq!((game.verdict, game.total), (Verdict::Unfinished, 2));
        assert!(matches!(report.notes[..], [Note::OtherBurrow { line: 15, diagrams: 1, .. }]));
    }
}

#[test]
fn a_board_for_each_move_names_the_first_that_differs() {
    for (input, first, line) in
        [("move-skipped", 2, 14), ("late-skip", 61, 368), ("second-run", 3, 19)]
    {
        let game = report(input, ".trace").unwrap().games.remove(0);
        let fault = game.fault.unwrap();
        assert_eq!((fault.move_number, fault.last_move, fault.line), (first, first, line));
        assert_eq!(game.notes, []);
    }
}

#[test]
fn one_early_board_is_unfinished() {
    let game = &report("room", "-one-early-board.trace").unwrap().games[0];
    assert_eq!((game.verdict, game.moves), (Verdict::Unfinished, 3));
}

#[test]
fn a_box_vanishes_in_a_trace_with_more_boards_than_moves() {
    let fault = report("doubled", ".trace").unwrap().games.remove(0).fault.unwrap();
    assert_eq!((fault.move_number, fault.last_move, fault.line), (1, 1, 8));
}

#[test]
fn a_wrong_last_board_is_shown_beside_the_right_one() {
    let game = report("long", "-wrong-last-board.trace").unwrap().games.remove(0);
    assert!(game.headline().starts_with("differs at one of moves 1 to 33;"), "{game}");
    let fault = game.fault.unwrap();
    assert_eq!((fault.cause, fault.move_number, fault.last_move), (Cause::StrayBoard, 1, 33));
    assert_eq!(fault.expected, Some(fault.found.replacen('O', ".", 1)));
    assert!(fault.message.contains("1 cell, the first at row 1, column 1"), "{}", fault.message);
}

#[test]
fn a_diagram_after_a_sorted_one_starts_an_attempt() {
    let games = report("second-try", ".txt").unwrap().games;
    let verdicts = Vec::from_iter(games.iter().map(|game| (game.verdict, game.total)));
    assert_eq!(verdicts, [(Verdict::Dearer, 50), (Verdict::Right, 46)]);
}

#[test]
fn a_refusal_says_what_is_read() {
    for (input, trace, words) in [
        (
            "pillars",
            "-thin-right-wall.trace",
            "line 3 is 11 cells wide; expected 5 rows of 6 or 12",
        ),
        ("only-sorted", ".txt", "shows no move"),
        (
            "move-list",
            ".txt",
            "a diagram with its walls after each move, since moves written as words",
        ),
    ] {
        let error = report(input, trace).unwrap_err();
        assert!(error.message().contains(words), "{error}");
    }
}
