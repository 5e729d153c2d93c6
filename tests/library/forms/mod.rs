//! Files as people save them, and files that are damaged.

mod notes;
mod shapes;

use amphibox::internal::limits;
use amphibox::{Answer, ErrorKind, solve};

use crate::cases::case;

fn clean_inputs() -> [String; 2] {
    ["warehouse/tiny-dense.txt", "burrow/reversed.txt"]
        .map(|name| String::from_utf8(case(name)).unwrap())
}

#[test]
fn ordinary_forms_give_the_clean_answers() {
    for clean in clean_inputs() {
        let each_line = |edit: &dyn Fn(&str) -> String| {
            clean.lines().map(|line| edit(line) + "\n").collect::<String>()
        };
        let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(unit).collect::<Vec<u8>>()
        };
        let texts = [
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            clean.replace('\n', "\r\r\n"),
            format!("\u{feff}{clean}"),
            clean.trim_end().into(),
            format!("\n \n{clean}\n\n\n\u{1a}"),
            each_line(&|line| format!("\t\u{a0}{line}\u{a0} ")),
            each_line(&|line| line.trim().into()),
            clean.replace("\n\n", "\n"),
            clean.replace("  #", "###"),
            clean.replace('<', " < ").replace('^', "\n\n^"),
            clean.replace('v', "V").replace('O', "o").replace('D', "d"),
            format!("--- Day 15: Warehouse Woes ---\n\n```text\n{clean}```\n"),
            format!("Задача\n======\n### Day 15 ###\n{clean}"),
        ];
        let marked = format!("\u{feff}{clean}");
        let encoded = [
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            [b"Caf\xe9 de Paris\n", clean.as_bytes()].concat(),
        ];
        for form in texts.map(String::into_bytes).into_iter().chain(encoded) {
            assert_eq!(solve(&form), solve(&clean), "{}", String::from_utf8_lossy(&form));
        }
    }
}

#[test]
fn a_rare_encoding_is_refused_with_its_cause() {
    for clean in clean_inputs() {
        let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| {
            text.encode_utf16().flat_map(unit).collect::<Vec<u8>>()
        };
        let marked = utf16(&format!("\u{feff}{}", clean.trim_end()), u16::to_le_bytes);
        let mut forms = vec![
            (utf16(&clean, u16::to_le_bytes), "no byte-order mark"),
            (utf16(&clean, u16::to_be_bytes), "no byte-order mark"),
            (marked[..marked.len() - 1].to_vec(), "not valid"),
            ([&marked[..], b"\n"].concat(), "not valid"),
        ];
        // Latin-1's no-break space at either end of any line.
        for (at, _) in clean.match_indices('\n') {
            let (before, after) = clean.as_bytes().split_at(at);
            forms.push(([before, b"\xa0", after].concat(), "not valid"));
            forms.push(([before, b"\n\xa0", &after[1..]].concat(), "not valid"));
        }
        for (form, words) in forms {
            let error = solve(&form).unwrap_err();
            assert!(error.message().contains(words), "{error}\n{}", form.escape_ascii());
        }
    }
}

#[test]
fn damage_is_named_with_its_place() {
    let burrow =
        |hallway: &str, rooms: &str| format!("#############\n#{hallway}#\n{rooms}\n  #########\n");
    for (text, kind, line, column) in [
        ("#@O[]#\n\n>".into(), ErrorKind::MixedBoxes, 1, 4),
        ("#@[.#\n\n>".into(), ErrorKind::HalfBox, 1, 3),
        ("\n#.O.#\n\n>".into(), ErrorKind::NoRobot, 2, 1),
        ("#XXXXX#\n#@O...#\n#######\n\n>".into(), ErrorKind::UnknownCharacter, 1, 2),
        ("\u{a0} #@é#\n\n>".into(), ErrorKind::UnknownCharacter, 1, 5),
        ("#@O.#\r\n\r\n>>x".into(), ErrorKind::UnknownCharacter, 3, 3),
        ("#####\n#@O.#\n\n#...#\n#####\n\n>".into(), ErrorKind::BlankLine, 3, 1),
        ("#@O.#\n\n>>#####\n#@..#\n".into(), ErrorKind::SecondPuzzle, 3, 3),
        (burrow("..A........", "###.#B#C#D###"), ErrorKind::MisplacedAmphipod, 2, 4),
        (burrow("A..........", "###A#B#C#D###\n  #.#B#C#D#"), ErrorKind::MisplacedAmphipod, 3, 4),
        (burrow("...........", "###A#B#E#D###"), ErrorKind::UnknownCharacter, 3, 8),
        (burrow("...........", "###A#B#C#D###\n\n  #A#B#C#D#"), ErrorKind::BlankLine, 4, 1),
        (burrow("...........", &["#A#B#C#D#"; 33].join("\n")), ErrorKind::TooLarge, 35, 1),
        (format!("@{}\n\n>", ".".repeat(limits::MAP_SIDE)), ErrorKind::TooLarge, 1, 1),
        (format!("@\n{}\n>", ".\n".repeat(limits::MAP_SIDE)), ErrorKind::TooLarge, 4097, 1),
    ] {
        let error = solve(&text).unwrap_err();
        assert_eq!(
            (error.kind(), error.line(), error.column()),
            (kind, Some(line), Some(column)),
            "{error}"
        );
    }
}

#[test]
fn other_files_are_named() {
    for (bytes, words) in [
        (&b"\0GITCRYPT\0\x91\xff"[..], "git-crypt"),
        (b"\x89PNG\r\n\x1a\n\0\0", "binary"),
        (b"Puzzle inputs differ by user.  Please log in to get your puzzle input.\n", "log in"),
        (b"#####\n#S.E#\n#####\n", "another day"),
        (&vec![b'.'; limits::INPUT_BYTES + 1], "64 MiB"),
    ] {
        assert!(solve(bytes).unwrap_err().message().contains(words), "{words}");
    }
}

#[test]
fn a_burrow_cut_anywhere_is_never_misread() {
    let [_, burrow] = clean_inputs();
    for length in 0..burrow.trim_end().len() {
        assert!(solve(&burrow[..length]).is_err(), "{length}");
    }
}

#[test]
fn the_largest_map_does_not_overflow_its_score() {
    let side = limits::MAP_SIDE as u64;
    let full = (format!("{}\n", "O".repeat(side as usize)).repeat(side as usize) + "\n>v")
        .replacen('O', "@", 1);
    let (solution, sum) = (solve(full).unwrap(), side * side * (side - 1) / 2);
    assert_eq!(
        [solution.part1, solution.part2],
        [101, 102].map(|factor| Some(Answer::Value(factor * sum)))
    );
}
