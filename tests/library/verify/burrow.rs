use amphibox::burrow::{Burrow, Shape};
use amphibox::generate::Burrows;
use amphibox::internal::{Cause, Note};
use amphibox::verify::{Game, Verdict, opening};
use amphibox::{ErrorKind, Part};

use super::{each_line, fault, game, report, saved_forms};

pub const BEST: &str = include_str!("../../cases/traces/burrow-best.txt");
pub const DEARER: &str = include_str!("../../cases/traces/burrow-dearer.txt");
const ILLEGAL: &str = include_str!("../../cases/traces/burrow-illegal.txt");

/// Standard diagrams, each written as its hallway and its room rows: `..A........ .BCD ABCD`.
fn drawn(diagrams: &[&str]) -> String {
    let diagram = |short: &&str| {
        let (hallway, rows) = short.split_once(' ').unwrap();
        let row =
            |row: &str| format!("###{}##\n", String::from_iter(row.chars().flat_map(|c| [c, '#'])));
        format!(
            "#############\n#{hallway}#\n{}  #########\n\n",
            String::from_iter(rows.split(' ').map(row))
        )
    };
    diagrams.iter().map(diagram).collect()
}

fn judged(diagrams: &[&str]) -> Game {
    game(&drawn(diagrams), drawn(diagrams))
}

#[test]
fn the_samples() {
    let best = game(BEST, BEST);
    assert_eq!(
        (best.verdict, best.total, best.moves, best.notes.len()),
        (Verdict::Right, 4600, 3, 0)
    );

    let dearer = game(DEARER, DEARER);
    assert_eq!(
        (dearer.verdict, dearer.total, dearer.answer.value()),
        (Verdict::Dearer, 4800, Some(4600))
    );
    assert_eq!(fault(&dearer), Some((1, Cause::GivesUpBest)));
    let better = dearer.fault.unwrap().better.unwrap();
    assert_eq!(better.to_string(), "C from room D to hallway cell 9, energy 200, total 200");

    let expected = "\
part 1: illegal at move 2; energy 200 before that
Line 13: move 2 is illegal: D goes from room C to room D, and walks through C in hallway cell 7.

  before         yours
   01234567890    01234567890
  #############  #############
  #.......C...#  #.......C...#
  ###A#B#D#.###  ###A#B#.#D###
    #A#B#C#D#      #A#B#C#D#
    #########      #########
";
    let text = report(ILLEGAL, ILLEGAL).unwrap().to_string();
    assert!(text.starts_with(&format!("{expected}\nLine 7: move 1 is the first that")), "{text}");
    let table = "
  move  line                                    steps  energy   total
     1     7  C from room D to hallway cell 7       2     200     200
";
    assert!(text.ends_with(table), "{text}");
}

#[test]
fn each_rule_is_named_also_where_steps_are_skipped() {
    let cases = [
        ("...C....... B.AD ABDD", Cause::WrongCount),
        ("...C..A.... B..D ABDC", Cause::StopsAtDoor),
        ("...C..A..D. B... ABDC", Cause::StopsAtDoor),
        (".C......... B.AD ABDC", Cause::HallwayToHallway),
        (".C.......D. B.A. ABDC", Cause::HallwayToHallway),
        ("...C....... BA.D ABDC", Cause::ForeignRoom),
        ("...C.....D. BA.. ABDC", Cause::ForeignRoom),
        (".........A. B.CD ABDC", Cause::StrangerInRoom),
        ("...C....... .BAD ABDC", Cause::PassesThrough),
        ("A..C....... B..D ABDC", Cause::PassesThrough),
        ("A..C.....D. B... ABDC", Cause::NoLegalWay),
    ];
    for (diagram, cause) in cases {
        let game = judged(&["........... BCAD ABDC", "...C....... B.AD ABDC", diagram]);
        assert_eq!((game.verdict, fault(&game)), (Verdict::Illegal, Some((2, cause))), "{diagram}");
    }
}

#[test]
fn odd_but_legal_moves_are_legal() {
    let start = "........... BACD ABCD";
    let halfway_down = judged(&[
        ".A.......A. .BCD .BCD",
        ".........A. ABCD .BCD",
        ".........A. .BCD ABCD",
        "........... ABCD ABCD",
    ]);
    assert_eq!((halfway_down.verdict, halfway_down.total), (Verdict::Right, 11));

    let leaves_home = judged(&[start, ".........D. BAC. ABCD", "........... ABCD ABCD"]);
    assert_eq!((leaves_home.total, fault(&leaves_home)), (4046, Some((1, Cause::GivesUpBest))));

    let dead_end =
        judged(&["........... DBCA ABCD", ".....A..... DBC. ABCD", "...D.A..... .BC. ABCD"]);
    assert!(!dead_end.finished && dead_end.verdict == Verdict::Dearer);

    let unfinished = judged(&["........... ABDC ABCD", ".........C. ABD. ABCD"]);
    assert_eq!((unfinished.verdict, unfinished.total), (Verdict::Unfinished, 200));
}

#[test]
fn a_game_drawn_cell_by_cell() {
    let game = judged(&[
        ".....A..... .BCD",
        "....A...... .BCD",
        "...A....... .BCD",
        "..A........ .BCD",
        "........... ABCD",
    ]);
    assert_eq!((game.verdict, game.moves, game.total), (Verdict::Right, 1, 4));
    assert_eq!(game.notes, [Note::StepsJoined]);
}

/// The least energy from a position as it stands.
pub fn least(burrow: &Burrow) -> Option<u64> {
    amphibox::solve(burrow.to_string()).unwrap().part1.unwrap().value()
}

#[test]
fn random_legal_games_of_any_shape() {
    let shapes =
        [Shape::STANDARD, Shape::new(7, &[2, 4]).unwrap(), Shape::new(9, &[0, 3, 4]).unwrap()];
    let mut wasteful = 0;
    for index in 0..90 {
        let input = Burrows::new(16)
            .shape(shapes[index % 3])
            .depth(2 + index % 2)
            .solvable()
            .text(index as u64);
        let mut burrow: Burrow = input.parse().unwrap();
        let (best, mut spent, mut first_waste) = (least(&burrow), 0, None);
        let mut diagrams = vec![input.clone()];
        while let moves @ [_, ..] = &burrow.legal_moves()[..] {
            let step = moves[(index + 1) * (diagrams.len() + 7) % moves.len()];
            burrow.make(step).unwrap();
            spent += u64::from(step.energy());
            if least(&burrow).map(|rest| spent + rest) != best {
                first_waste.get_or_insert((diagrams.len(), Cause::GivesUpBest));
            }
            diagrams.push(burrow.to_string());
        }
        if diagrams.len() == 1 {
            continue;
        }
        let whole = game(&input, diagrams.join("\n"));
        assert_eq!((whole.total, fault(&whole)), (spent, first_waste), "{whole}");
        if let Some(better) = whole.fault.and_then(|fault| fault.better) {
            assert_eq!(
                least(&better.diagram.parse().unwrap()).map(|rest| better.total + rest),
                best
            );
            wasteful += 1;
        }
        for every in [2, 3, 5].into_iter().filter(|&every| every + 1 < diagrams.len()) {
            let mut some: Vec<_> = diagrams.iter().rev().step_by(every).cloned().collect();
            some.reverse();
            let skipping = game(&input, some.join("\n"));
            assert!(skipping.verdict != Verdict::Illegal && skipping.total <= spent, "{skipping}");
        }
    }
    assert!(wasteful > 30);
}

#[test]
fn skipped_steps_are_filled_in_and_said_to_be() {
    let game = judged(&["........... ABDC ABCD", ".........C. AB.D ABCD", "........... ABCD ABCD"]);
    assert_eq!((game.verdict, game.total, game.moves), (Verdict::Right, 4600, 3));
    assert!(matches!(game.notes[..], [Note::FilledIn { line: 7, first: 1, last: 2, .. }]));
    assert!(game.to_string().contains("skipped"));
}

#[test]
fn moves_that_were_filled_in_are_blamed_together() {
    let game = judged(&["........... ABDC ABCD", "..........C AB.D ABCD"]);
    let fault = game.fault.unwrap();
    assert_eq!((fault.move_number, fault.last_move, fault.line), (1, 2, 7));
    assert!(fault.found.contains("C#\n###A#B#.#D") && fault.message.contains("filled in"));
}

#[test]
fn an_illegal_game_also_names_the_move_that_gave_up_the_best() {
    let gave_up = game(ILLEGAL, ILLEGAL).gave_up.unwrap();
    assert_eq!((gave_up.move_number, gave_up.cause), (1, Cause::GivesUpBest));
    let at_once = judged(&["........... ABDC ABCD", "........C.. ABD. ABCD"]);
    assert_eq!((at_once.verdict, at_once.gave_up), (Verdict::Illegal, None));
}

#[test]
fn other_burrows_are_passed_over_before_the_game_and_other_shapes_unread_after_it() {
    let same_shape = drawn(&["........... BACD ABCD", "...B....... .ACD ABCD"]);
    let deeper = drawn(&["........... BACD ABCD ABCD"]).repeat(2);
    let smaller = "#########\n#.......#\n###B#A###\n  #A#B#\n  #####\n".repeat(2);
    for other in [&same_shape, &deeper, &smaller] {
        let before = report(BEST, format!("{other}{BEST}")).unwrap();
        assert!(before.is_right(), "{before}");
        assert!(matches!(before.notes[..], [Note::OtherBurrow { line: 1, diagrams: 2, .. }]));
    }
    for other in [&deeper, &smaller] {
        let after = report(BEST, format!("{BEST}{other}")).unwrap();
        assert!(after.is_undecided(), "{after}");
    }
    assert!(
        report(BEST, format!("{BEST}Part 2 adds:\n#D#C#B#A#\n#D#B#A#C#\n")).unwrap().is_right()
    );
}

#[test]
fn another_start_is_no_move_wherever_it_stands() {
    let all = Vec::from_iter(DEARER.split("\n\n"));
    for other in ["........... CDAB DCBA", "........... CDAB DCBA DBAC DCBA"] {
        let other = drawn(&[other]);
        for (length, at) in
            (2..=all.len()).flat_map(|length| (0..=length).map(move |at| (length, at)))
        {
            let file = [&all[..at], &[&other], &all[at..length]].concat().join("\n\n");
            let alone = game(DEARER, all[..length].join("\n\n")).headline();
            for input in [DEARER, &file] {
                let report = report(input, &file).unwrap();
                assert!(report.games.iter().map(Game::headline).eq([&*alone]), "{file}{report}");
                assert!(matches!(report.notes[..], [Note::OtherBurrow { diagrams: 1, .. }]));
            }
        }
    }
}

#[test]
fn another_start_may_stand_beside_a_game_that_runs_backwards() {
    let backwards = Vec::from_iter(BEST.rsplit("\n\n")).join("\n\n");
    let other = drawn(&["........... CDAB DCBA"]);
    for file in [format!("{other}{backwards}"), format!("{backwards}\n{other}")] {
        assert_eq!([BEST, &file].map(|input| game(input, &file).total), [4600; 2]);
    }
}

#[test]
fn a_later_game_of_another_burrow_is_judged_from_its_own_start() {
    let other = include_str!("../../cases/traces/misjudged/legend-after-game.txt");
    let file = format!("{other}\n{ILLEGAL}");
    let games = report(&file, &file).unwrap().games;
    let verdicts = Vec::from_iter(games.iter().map(|game| (game.verdict, game.total)));
    assert_eq!(verdicts, [(Verdict::Right, 46), (Verdict::Illegal, 200)]);
    assert_eq!(games[1].notes, [Note::OtherStart]);

    let unfolded_wrongly =
        drawn(&["........... ABDC DBAC DCBA ABCD", "..........C ABD. DBAC DCBA ABCD"]);
    assert!(report(BEST, format!("{BEST}{unfolded_wrongly}")).unwrap().is_undecided());
}

#[test]
fn a_slip_that_fills_the_rooms_is_still_illegal() {
    for (last, cause) in [("ABCD BACD", Cause::StrangerInRoom), ("ABCC BACD", Cause::WrongCount)] {
        let game = judged(&[".A......... .BCD BACD", &format!("........... {last}")]);
        assert_eq!(fault(&game), Some((1, cause)));
    }
}

#[test]
fn a_diagram_that_cannot_be_read_costs_only_itself() {
    let damages: [fn(&str) -> String; 6] = [
        |it| it.replacen('.', "", 1).replace('.', " "),
        |it| it.replacen('.', "", 1),
        |it| it.replacen('.', "?", 1),
        |it| it.replace("  #A#B", "  #A#X"),
        |it| it.replace("  #A#B#C#D#\n", "  #A#B#C#D#\n  #A#B#C#D#\n"),
        |it| each_line(it, |line| format!("{line:15}{line}")),
    ];
    // An attempt that is given up, and then one that is right.
    let all = Vec::from_iter(DEARER.split("\n\n").take(3).chain(BEST.split("\n\n")));
    for (at, damage) in (1..6).flat_map(|at| damages.map(|damage| (at, damage))) {
        let file = [&all[..at], &[&*damage(all[at])], &all[at + 1..]].concat().join("\n\n");
        let report = report(&file, &file).unwrap();
        let verdicts = Vec::from_iter(report.games.iter().map(|game| game.verdict));
        assert_eq!(verdicts, [Verdict::Dearer, Verdict::Right], "{file}{report}");
        assert!(matches!(report.notes[..], [Note::Unread { line, .. }] if line == 6 * at + 1));
    }
    assert!(report(BEST, BEST.replace("#B#.#D", "#X#.#D")).unwrap().is_undecided());
    assert!(opening(BEST.replacen("#D#C", "#X#C", 1)).is_err());
}

#[test]
fn a_legend_is_no_move_wherever_it_stands() {
    let all = Vec::from_iter(BEST.split("\n\n"));
    for hallway in ["12.3.4.5.67", "0123456789a", "ab.c.d.e.fg"] {
        let legend = drawn(&[&format!("{hallway} 1234 5678")]);
        for at in 0..=all.len() {
            let file = [&all[..at], &[&legend], &all[at..]].concat().join("\n\n");
            assert!(report(&file, &file).unwrap().is_right(), "{file}");
        }
    }
}

#[test]
fn a_file_that_opens_with_the_goal_is_its_own_input() {
    let backwards = Vec::from_iter(BEST.rsplit("\n\n")).join("\n\n");
    for file in [drawn(&["........... ABCD ABCD"]) + BEST, backwards, BEST.replace('.', " ")] {
        assert_eq!(game(&file, &file).headline(), "right: legal, energy 4600, which is the least");
    }
}

#[test]
fn diagrams_as_people_write_them() {
    let forms = |trace: &str| {
        let written = [
            trace.to_lowercase(),
            trace.replace('.', " "),
            trace.replace("  #A#B#C#D#", "..#A#B#C#D#.."),
            trace.replace("#############\n", "").replace("  #########\n", ""),
            trace.replace("\n\n", "\n\n# then 2 * 100:\n"),
            each_line(trace, |line| format!("# {line}")),
            each_line(trace, |line| line.trim().into()),
            trace.split_once("\n\n").unwrap().1.into(),
        ];
        [saved_forms(trace), written.map(String::into_bytes).into()].concat()
    };
    for (best, illegal) in forms(BEST).into_iter().zip(forms(ILLEGAL)) {
        let shown: String = String::from_utf8_lossy(&best).chars().take(400).collect();
        assert!(report(BEST, best).is_ok_and(|report| report.is_right()), "{shown}");
        assert_eq!(fault(&game(BEST, illegal)), Some((2, Cause::PassesThrough)), "{shown}");
    }
    let commented = each_line(BEST, |line| format!("// {line}  note"));
    assert_eq!(game(&format!("# Day 23\n{commented}"), &commented).verdict, Verdict::Right);

    let backwards = game(BEST, Vec::from_iter(BEST.rsplit("\n\n")).join("\n\n"));
    assert_eq!((backwards.verdict, &backwards.notes[..]), (Verdict::Right, &[Note::Backwards][..]));
}

#[test]
fn several_attempts_and_both_parts_in_one_file() {
    let part2 = drawn(&["........... ABDC DCBA DBAC ABCD", "..........C ABD. DCBA DBAC ABCD"]);
    let file = format!("{DEARER}\nagain\n{BEST}\npart 2\n{part2}");
    let games = report(&file, &file).unwrap().games;
    assert!(games.iter().map(|game| (game.part, game.total)).eq([
        (Part::One, 4800),
        (Part::One, 4600),
        (Part::Two, 300)
    ]));
}

#[test]
fn what_is_no_game_is_refused_with_its_cause() {
    let refusal =
        |trace: &str| report(BEST, trace).map_err(|error| (error.kind(), error.line())).err();
    let start = drawn(&["........... ABDC ABCD"]);
    assert_eq!(refusal(""), Some((ErrorKind::NotAPuzzle, None)));
    assert_eq!(refusal(&start), Some((ErrorKind::NotAPuzzle, None)));
    let goal = drawn(&["........... ABCD ABCD"]);
    assert_eq!(refusal(&(start.clone() + &goal)), Some((ErrorKind::NotAPuzzle, None)));
    assert_eq!(
        refusal(&drawn(&["........... DCBA ABCD"])),
        Some((ErrorKind::SecondPuzzle, Some(1)))
    );
    assert_eq!(refusal(&drawn(&["........... ABCD"])), Some((ErrorKind::CutShort, Some(1))));
    assert_eq!(refusal(&BEST.replace("\n#.", "\n#")), Some((ErrorKind::RaggedRow, Some(2))));
    assert_eq!(refusal(&BEST.replace("  #A", "  #X")), Some((ErrorKind::RaggedRow, Some(4))));
    assert_eq!(
        refusal(&each_line(BEST, |line| format!("{line:15}{line}"))),
        Some((ErrorKind::SecondPuzzle, Some(2)))
    );
    assert_eq!(refusal(&start.repeat(10_001)), Some((ErrorKind::TooLarge, Some(60_002))));
}
