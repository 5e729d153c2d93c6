use amphibox::generate::Warehouses;
use amphibox::internal::{Cause, Note};
use amphibox::verify::Verdict;
use amphibox::{ErrorKind, Part};

use super::solver::{Mistake, boards};
use super::{each_line, fault, game, report, saved_forms};

pub const INPUT: &str = include_str!("../../cases/traces/warehouse.txt");
pub const RIGHT: &str = include_str!("../../cases/traces/warehouse-right.txt");
const WRONG: &str = include_str!("../../cases/traces/warehouse-wrong.txt");

fn inputs() -> impl Iterator<Item = String> {
    (0..40).map(|index| Warehouses::new(16).size(10, 10).boxes(0.4).moves(300).text(index))
}

#[test]
fn the_samples() {
    let right = game(INPUT, RIGHT);
    assert_eq!(
        (right.part, right.verdict, right.moves, right.total),
        (Part::One, Verdict::Right, 4, 209)
    );
    let expected = "\
part 1: differs at move 3; the trace has 4 boards for 4 moves
Line 14: move 3 is \"> push of 2\", and your board after it differs in 3 cells, the first at row 1, column 2.

    before    right     yours
    01234567  01234567  01234567
  0 ########  ########  ########
  1 #.@OO..#  #..@OO.#  #.@OO..#
                ^^ ^      ^^ ^
  2 #......#  #......#  #......#
  3 ########  ########  ########
";
    assert_eq!(report(INPUT, WRONG).unwrap().to_string(), expected);
}

#[test]
fn each_mistake_is_found_at_the_move_where_it_first_shows() {
    for mistake in [Mistake::None, Mistake::HalfTree, Mistake::Diamond, Mistake::Weak] {
        let (mut caught, mut passed) = (0, 0);
        for (input, part) in inputs().flat_map(|input| Part::BOTH.map(|part| (input.clone(), part)))
        {
            let (right, theirs) =
                (boards(&input, part, Mistake::None), boards(&input, part, mistake));
            let first = right.iter().zip(&theirs).position(|(right, theirs)| right != theirs);
            // A few games of each kind, right and wrong, are enough.
            let count = if first.is_some() { &mut caught } else { &mut passed };
            *count += 1;
            if *count > if first.is_some() { 12 } else { 2 } {
                continue;
            }
            let cut = first.map_or(theirs.len(), |first| theirs.len().min(first + 10));
            for printed in [&theirs[..], &theirs[1..], &theirs[..cut], &theirs[1..cut]] {
                let game = game(&input, printed.join("Move:\n"));
                if first == Some(1) && printed.len() < 300 {
                    // So few boards need not show that none is left out.
                    assert_eq!(game.fault.unwrap().move_number, 1);
                    continue;
                }
                assert_eq!(
                    fault(&game),
                    first.map(|first| (first, Cause::WrongBoard)),
                    "{mistake:?}\n{input}"
                );
                assert_eq!((game.part, game.verdict == Verdict::Right), (part, first.is_none()));
                if let (Some(fault), Some(first)) = (game.fault, first) {
                    // A first board that has not changed may as well be the start.
                    assert!(fault.found == theirs[first] || theirs[first] == right[0]);
                    assert_eq!(fault.before, right[first - 1]);
                    assert_eq!(fault.expected.as_ref(), Some(&right[first]));
                }
            }
        }
        assert_eq!(caught > 0, mistake != Mistake::None, "{mistake:?}");
    }
}

#[test]
fn a_solver_that_stands_still_has_not_stopped_early() {
    for input in inputs().take(3) {
        let right = boards(&input, Part::One, Mistake::None);
        let is_stale = |&at: &usize| right[at] != right[at - 1] && right[at - 1] != right[300];
        for stale in (1..40).chain([300]).filter(is_stale) {
            let mut theirs = right.clone();
            theirs[stale..].fill(right[stale - 1].clone());
            for skip in [0, 1] {
                let found = fault(&game(&input, theirs[skip..].join("\n")));
                assert_eq!(found, Some((stale, Cause::WrongBoard)), "{skip}\n{input}");
            }
        }
    }
}

#[test]
fn a_run_after_a_right_one_is_checked_by_itself() {
    let right = boards(INPUT, Part::One, Mistake::None);
    for again in [&right[..1], &right[..3], &right[1..], &right[..]] {
        let game = game(INPUT, format!("{RIGHT}{}", again.join("\n")));
        assert_eq!((game.verdict, game.boards), (Verdict::Right, 4 + again.len()));
    }
    let then_wrong = game(INPUT, format!("{RIGHT}{WRONG}"));
    assert_eq!(fault(&then_wrong), Some((3, Cause::WrongBoard)));
    assert_eq!(then_wrong.fault.unwrap().line, RIGHT.lines().count() + 14);
}

#[test]
fn a_robot_that_obeys_shows_a_board_for_each_move_of_a_trace_that_is_cut_off() {
    let input = "#@.....#\n\n><><><><><><";
    let mut theirs = boards(input, Part::One, Mistake::None);
    theirs[3] = theirs[2].clone();
    let stray = theirs[9].replacen('.', "O", 1);
    let fault = game(input, theirs[..9].join("\n") + &stray).fault.unwrap();
    assert_eq!((fault.move_number, fault.last_move), (3, 3));
}

#[test]
fn a_full_trace_of_right_boards_in_wrong_places_has_not_stopped_early() {
    let input = "#@....#\n#.....#\n\n>v>^>";
    let right = boards(input, Part::One, Mistake::None);
    let trace = [0, 1, 3, 3, 4, 4].map(|moves| &*right[moves]).join("\n");
    assert_eq!(fault(&game(input, trace)), Some((2, Cause::WrongBoard)));
}

#[test]
fn a_headline_writes_its_counts_in_one_style() {
    let input = format!("@.\n\n{}", "<".repeat(19_999) + ">");
    let headline = game(&input, "@.\n".repeat(19_998)).headline();
    assert_eq!(headline, "unfinished: agrees through 19,997 moves of 20,000, and then stops");
}

#[test]
fn a_sparse_trace_names_its_last_right_board_and_the_one_most_like_the_wrong() {
    let input = inputs().next().unwrap();
    let right = boards(&input, Part::One, Mistake::None);
    let trace = [&*right[0], &right[100], &right[200].replacen('.', "O", 1)].join("\n");
    let fault = game(&input, trace).fault.unwrap();
    assert_eq!((fault.line, fault.last_move, &fault.before), (23, 300, &right[100]));
    assert_eq!(fault.expected.as_ref(), Some(&right[200]));
    assert!(fault.message.contains("last right board, at line 12,"), "{}", fault.message);
}

#[test]
fn boards_that_are_not_read_are_reported() {
    let input = inputs().next().unwrap();
    let [narrow, wide] = Part::BOTH.map(|part| boards(&input, part, Mistake::None));
    let (narrow, wide) = (narrow.join("\n"), wide[..71].join("\n"));
    let start = narrow.lines().count() + 1;
    let short = each_line(&wide, |line| line.get(1..).unwrap_or_default().into());
    for (rest, count) in [
        (each_line(&short, |line| format!("[INFO] {line}")), 710),
        (short.replace('.', " "), 710),
        (short, 710),
        (wide.replace('@', "R"), 710),
        (wide[..63].into(), 3),
    ] {
        let report = report(&input, narrow.clone() + &rest).unwrap();
        assert!(report.is_undecided() && !report.is_right(), "{report}");
        let [Note::Unread { line, lines, .. }] = report.notes[..] else { panic!("{report}") };
        assert_eq!((line, lines), (start, count));
    }
    let banner = "##############\n### Part 1 ###\n#            #\n##############\nWorking.....\n";
    assert!(report(&input, format!("{banner}{narrow}{banner}")).unwrap().is_right());
}

#[test]
fn boards_as_solvers_print_them() {
    let forms = |trace: &str| {
        let rows = |change: &dyn Fn(&str) -> String| {
            each_line(trace, |line| if line.starts_with('#') { change(line) } else { line.into() })
        };
        let cells = |row: &str| Vec::from_iter(row.chars().map(String::from));
        let printed = [
            rows(&|row| format!("{:?}", Vec::from_iter(row.chars()))),
            rows(&|row| format!("[{}]", cells(row).join(" "))),
            rows(&|row| format!("  {:?},", cells(row))),
            rows(&|row| format!("17 |{row}|")),
            rows(&|row| format!("3{row}")),
            rows(&|row| row.replace('.', " ")),
            rows(&|row| row.replace('#', "█").replace('.', "·")),
            rows(&|row| row.replace('@', "^")),
            rows(&|row| row.replace('@', ".")),
            rows(&|row| [0, 2, 4, 6].map(|at| &row[at..at + 2]).join(" ")),
            trace.replace("\n\n", "\n########\n"),
            trace.replace("\n\n", "\n........\n"),
            trace.replace("\n\n", "\n################\n01234567\n"),
            trace.replace("after ", ""),
        ];
        [saved_forms(trace), printed.map(String::into_bytes).into()].concat()
    };
    for (right, wrong) in forms(RIGHT).into_iter().zip(forms(WRONG)) {
        let shown: String = String::from_utf8_lossy(&right).chars().take(400).collect();
        assert!(report(INPUT, right).is_ok_and(|report| report.is_right()), "{shown}");
        assert_eq!(fault(&game(INPUT, wrong)), Some((3, Cause::WrongBoard)), "{shown}");
    }
}

#[test]
fn narrow_rows_are_not_taken_for_wide_ones() {
    let listed = game("@O.\n.O.\n\n>", "[['.', '@', 'O'],\n ['.', 'O', '.']]\n");
    assert_eq!((listed.part, listed.verdict), (Part::One, Verdict::Right));
    let side_by_side = each_line(RIGHT, |line| format!("{line}   {line}"));
    assert_eq!(report(INPUT, side_by_side).unwrap_err().kind(), ErrorKind::NotAPuzzle);
}

#[test]
fn a_right_solver_is_right_whenever_it_prints() {
    for input in inputs().take(10) {
        let all = boards(&input, Part::Two, Mistake::None);
        let mut changes = all.clone();
        changes.dedup();
        let paces = [
            (changes.clone(), Some(Note::OnlyChanges)),
            (changes[1..].into(), Some(Note::OnlyChanges)),
            ([&all[..=100], &all[100..=200], &all[200..]].concat(), Some(Note::OnlyChanges)),
            ([&all[..], &all[300..]].concat(), None),
            (all.iter().step_by(50).cloned().collect(), Some(Note::BoardsLeftOut)),
            (all[300..].into(), Some(Note::BoardsLeftOut)),
        ];
        for (printed, note) in paces {
            let game = game(&input, printed.join("\n"));
            assert_eq!(
                (game.verdict, game.notes.first().copied()),
                (Verdict::Right, note),
                "{input}"
            );
        }
        let short = game(&input, format!("{}##########", all[..=120].join("\n")));
        assert_eq!((short.verdict, short.moves), (Verdict::Unfinished, 120));
    }
}

#[test]
fn a_solver_that_prints_only_changes_is_found_at_the_same_move() {
    let mut caught = 0;
    for input in inputs() {
        let mut theirs = boards(&input, Part::Two, Mistake::Diamond);
        let right = boards(&input, Part::Two, Mistake::None);
        let Some(first) = right.iter().zip(&theirs).position(|(a, b)| a != b) else { continue };
        theirs.dedup();
        assert_eq!(
            fault(&game(&input, theirs.join("\n"))),
            Some((first, Cause::WrongBoard)),
            "{input}"
        );
        caught += 1;
    }
    assert!(caught > 0);
}

#[test]
fn both_parts_in_one_trace_and_an_echo_of_the_input() {
    let input = inputs().next().unwrap();
    let [narrow, wide] = Part::BOTH.map(|part| boards(&input, part, Mistake::None).join("\n"));
    let both = report(&input, format!("{narrow}Part 1: 5\n{wide}")).unwrap();
    assert!(both.is_right() && both.games.iter().map(|game| game.part).eq(Part::BOTH));
    let echoed = game(&input, format!("{input}\n{wide}"));
    assert_eq!((echoed.part, echoed.verdict), (Part::Two, Verdict::Right));
}

#[test]
fn a_wrong_start_a_board_too_many_and_a_wrong_end() {
    let widened = boards(INPUT, Part::Two, Mistake::None).join("\n");
    for wrongly in ["@@", "@"] {
        let game = game(INPUT, widened.replacen("..@.[]", &format!("..{wrongly}[]"), 1));
        assert_eq!(fault(&game), Some((0, Cause::WrongBoard)));
    }
    let extra = format!("{RIGHT}########\n#...OO.#\n#.@....#\n########\n");
    assert_eq!(fault(&game(INPUT, extra)), Some((4, Cause::ExtraBoard)));
    let only_the_end = game("@....\n.....\n....O\n\n>>vv>", ".....\n.....\n..O@.\n");
    assert_eq!(fault(&only_the_end), Some((1, Cause::StrayBoard)));
}

#[test]
fn what_is_no_trace_is_refused_with_its_cause() {
    let refusal =
        |trace: &[u8]| report(INPUT, trace).map_err(|error| (error.kind(), error.line())).err();
    assert_eq!(refusal(b""), Some((ErrorKind::NotAPuzzle, None)));
    assert_eq!(refusal(b"#####\n#@..#\n#...#\n#####\n"), Some((ErrorKind::NotAPuzzle, None)));
    assert_eq!(refusal(b"\x7fELF\0\0"), Some((ErrorKind::Binary, None)));
    let short = RIGHT.replace("#.@OO..#\n#......#\n", "#.@OO..#\n");
    assert_eq!(refusal(short.as_bytes()), Some((ErrorKind::CutShort, Some(8))));
    // Damage after a wrong move does not hide it.
    let wrong_then_short = format!("{WRONG}########\n#..OO..#\npanic!\n");
    assert_eq!(fault(&game(INPUT, wrong_then_short)), Some((3, Cause::WrongBoard)));
}
