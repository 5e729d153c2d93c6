//! Diagrams of other shapes, as people draw them.

use amphibox::burrow::{Burrow, Shape};
use amphibox::generate::Burrows;
use amphibox::{ErrorKind, solve};

use crate::cases::{shapes, text};

fn drawn(rows: &str) -> String {
    format!("#############\n#...........#\n{}\n", rows.replace('/', "\n"))
}

#[test]
fn every_form_of_a_diagram_keeps_its_shape() {
    for (index, shape) in shapes(300).enumerate() {
        let series = Burrows::new(5).shape(shape).depth(1 + index % 4);
        let clean = if index % 3 == 0 { series.under_way() } else { series }.text(index as u64);
        let burrow: Burrow = clean.parse().expect(&clean);
        assert_eq!((burrow.shape(), burrow.to_string()), (shape, clean.clone()));

        let width = shape.hallway() + 2;
        let edits: [&dyn Fn(&str) -> String; 7] = [
            &|row| row.trim().into(),
            &|row| format!("    {row:20}"),
            &|row| format!("\t{}", row.replace(' ', "\u{a0}")),
            &|row| row.replace("  ", "\t"),
            &|row| format!("{row:width$}").replace(' ', "#"),
            &|row| format!("{row:width$}").replace(' ', "."),
            &|row| row.replace(' ', "#").to_lowercase(),
        ];
        for edit in edits {
            let form: String = clean.lines().map(|row| edit(row) + "\n").collect();
            assert_eq!(form.parse().as_ref(), Ok(&burrow), "\n{form}");
        }
    }
}

#[test]
fn the_doors_are_where_they_are_drawn() {
    for (rows, doors) in [
        ("#####D#C#B#A#/#D#C#B#A#/#########", [4, 6, 8, 10]),
        ("    #D#C#B#A#/    #D#C#B#A#/    #########", [4, 6, 8, 10]),
        ("#D#C#B#A#####/#D#C#B#A#/#########", [0, 2, 4, 6]),
        ("##D#C#B#A####/ #D#C#B#A#/ #########", [1, 3, 5, 7]),
        ("  #D#C#B#A#/  #D#C#B#A#/  #########", [2, 4, 6, 8]),
        ("..#D#C#B#A#../..#D#C#B#A#../..#########..", [2, 4, 6, 8]),
        ("###D#C#B#A#/ #D#C#B#A#/    #########", [2, 4, 6, 8]),
    ] {
        let burrow: Burrow = drawn(rows).parse().expect(rows);
        assert_eq!(Ok(burrow.shape()), Shape::new(11, &doors), "{rows}");
    }
    let thick_walls = "#############\n##.........##\n###D#C#B#A###\n  #########\n";
    assert_eq!(thick_walls.parse().map(|it: Burrow| it.shape()), Shape::new(9, &[1, 3, 5, 7]));
}

#[test]
fn a_drawing_that_leaves_the_doors_in_doubt_is_refused() {
    for (rows, kind, line) in [
        ("#D#C#B#A#/#D#C#B#A#/#########", ErrorKind::RaggedRow, 3),
        ("##D#C#B#A###/  #D#C#B#A#/  #########", ErrorKind::RaggedRow, 3),
        ("####D#C#B#A###/  #D#C#B#A#/  #########", ErrorKind::RaggedRow, 3),
        (" #D#C#B#A#/ #D#C#B#A#/ #########", ErrorKind::RaggedRow, 3),
        ("####D#C#B#A##/  #D#C#B#A#/  #########", ErrorKind::BadShape, 4),
        ("####D#C#B#A##/  #########", ErrorKind::BadShape, 4),
        ("#####D#C#B#A#/###D#C#B#A#/#########", ErrorKind::BadShape, 4),
        ("###D#C#B#A###/#####D#C#B#A#/  #########", ErrorKind::BadShape, 4),
        ("###D#C#B#A###/....#D#C#B#A#/  #########", ErrorKind::BadShape, 4),
        ("###D#C#B#A###/#D#C#B#A#####/  #########", ErrorKind::BadShape, 4),
        ("###D#C#B#A###/  #D#C#B##A#/  #########", ErrorKind::BadShape, 4),
        ("###D#C#B#A###/  #D#C#B#/  #########", ErrorKind::BadShape, 4),
        ("###A#########/  ###", ErrorKind::BadShape, 3),
        ("###D# #B#A###/  #########", ErrorKind::UnknownCharacter, 3),
        ("###D#C#B#A###/  ####X####", ErrorKind::UnknownCharacter, 4),
    ] {
        let error = solve(drawn(rows)).expect_err(rows);
        assert_eq!((error.kind(), error.line()), (kind, Some(line)), "{rows}: {error}");
    }
}

#[test]
fn a_shape_past_the_limits_is_refused() {
    for text in [
        "##################\n#................#\n###B#A############\n  #####\n",
        "#################\n#...............#\n#A#B#C#D#E#F#A###\n###############\n",
    ] {
        assert_eq!(solve(text).unwrap_err().kind(), ErrorKind::TooLarge);
    }
    for doors in [&[2][..], &[4, 2], &[2, 2], &[2, 7], &[2, usize::MAX]] {
        assert_eq!(Shape::new(7, doors).unwrap_err().kind(), ErrorKind::BadShape);
    }
}

#[test]
fn one_slip_of_the_hand_never_changes_the_burrow() {
    let names =
        ["burrow/reversed", "shapes/shifted-doors", "shapes/uneven-doors", "shapes/two-rooms"];
    for clean in names.map(|name| text(&format!("{name}.txt"))) {
        let burrow: Burrow = clean.parse().unwrap();
        for at in 0..clean.len() {
            let (before, after) = clean.split_at(at);
            let mut forms = vec![before.to_string()];
            for typed in ["", "#", ".", " ", "A", "\n"] {
                forms.extend([after, &after[1..]].map(|after| format!("{before}{typed}{after}")));
            }
            for form in forms {
                // A wall at one end of the hallway is a true drawing of a shorter one.
                let shorter = |it: &Burrow| it.shape().hallway() + 1 == burrow.shape().hallway();
                let read = form.parse().ok().filter(|it| !shorter(it));
                assert!(read.is_none_or(|read| read == burrow), "\n{form}");
            }
        }
    }
}
