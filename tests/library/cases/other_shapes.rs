//! Burrows of other shapes, on every engine.

use amphibox::generate::Burrows;
use amphibox::internal::limits;
use amphibox::{Answer, Engine, ErrorKind, Solver};

use super::{case, check, shapes};

#[test]
fn published_answers() {
    let two_rooms = |lower: &str| format!("#########\n#.......#\n###B#A###\n{lower}  #####\n");
    let fold = "  #D#C#B#A#\n  #D#B#A#C#\n";
    let inputs = [
        two_rooms("  #A#B#\n"),
        two_rooms("  #B#A#\n  #B#A#\n  #A#B#\n"),
        format!(
            "##############\n#............#\n###B#C#B#D####\n{fold}{fold}  #A#D#C#A#\n  #########\n"
        ),
    ];
    check(&inputs.map(String::into_bytes), &[46, 206, 82849].map(|energy| [Some(energy), None]));
}

#[test]
fn adjacent_doors_let_an_amphipod_walk_from_room_to_room() {
    // A steps aside in three steps, B walks straight home in three, and A is home in two more.
    let input = b"#####\n#...#\n##BA#\n ####\n".to_vec();
    check(&[input], &[[Some(3 + 30 + 2), None]]);
}

#[test]
fn the_widest_state_and_the_deepest_rooms_fit() {
    let wall = "#".repeat(17);
    let diagram = |hallway: &str, rows: &[&str]| {
        format!("{wall}\n#{hallway}#\n{}\n{wall}\n", rows.join("\n")).into_bytes()
    };
    // Six rooms under 15 cells. E walks out and to the right, F straight home, and E back.
    let mut rows = vec!["#########ABCDEF##"; limits::BURROW_DEPTH];
    rows[0] = "#########ABCDFE##";
    let widest = diagram("...............", &rows);
    // Thirteen stops, all taken, and a room that takes thirteen in: each A walks 15 steps.
    let mut rows = vec!["#.B##############"; 13];
    rows.resize(limits::BURROW_DEPTH, "#AB##############");
    let fullest = diagram("..AAAAAAAAAAAAA", &rows);
    check(
        &[widest, fullest],
        &[[Some(2 * 10_000 + 3 * 100_000 + 3 * 10_000), None], [Some(13 * 15), None]],
    );
}

#[test]
fn every_search_stops_at_its_memory_cap() {
    for &engine in Engine::ALL.iter().filter(|engine| engine.is_available()) {
        let solver = Solver::with_engine(engine).unwrap().search_memory(1 << 16);
        let results = solver.solve_batch(
            &["five-rooms", "no-way-past"].map(|it| case(&format!("shapes/{it}.txt"))),
        );
        assert_eq!(results[0].as_ref().unwrap_err().kind(), ErrorKind::MemoryCap, "{engine}");
        assert_eq!(results[1].as_ref().unwrap().part1, Some(Answer::Unsolvable), "{engine}");
    }
}

#[test]
fn the_generator_keeps_its_promises_in_any_shape() {
    for (index, shape) in shapes(120).enumerate() {
        let series = Burrows::new(9).shape(shape).depth(1 + index % (8 - shape.rooms()));
        let series = if index % 5 == 0 { series.hard() } else { series.solvable() };
        let under_way = index % 2 == 0;
        let text = if under_way { series.under_way() } else { series }.text(index as u64);
        let is_busy = text.lines().nth(1).unwrap().contains(char::is_alphabetic);
        assert_eq!(is_busy, under_way && shape.hallway() > shape.rooms(), "\n{text}");
        assert!(
            matches!(amphibox::solve(&text).unwrap().part1, Some(Answer::Value(_))),
            "\n{text}"
        );
    }
}
