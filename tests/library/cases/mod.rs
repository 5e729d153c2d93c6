//! Inputs whose answers come from a separate implementation, on every engine.

mod other_shapes;

use std::fs;

use amphibox::burrow::Shape;
use amphibox::generate::{Burrows, Warehouses};
use amphibox::{Answer, Engine, ErrorKind, Solver};
use serde_json::Value;

pub fn case(name: &str) -> Vec<u8> {
    fs::read(format!("{}/tests/cases/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn text(name: &str) -> String {
    String::from_utf8(case(name)).unwrap()
}

/// Shapes of every size, scattered over all that there are.
pub fn shapes(count: usize) -> impl Iterator<Item = Shape> {
    let shape = |index: u64| {
        let (hallway, bits) = (2 + index as usize % 14, index.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let doors: Vec<_> = (0..hallway).filter(|cell| bits >> (40 + cell) & 1 == 1).collect();
        Shape::new(hallway, &doors).ok()
    };
    (0..).filter_map(shape).take(count)
}

/// Checks both parts of some inputs on every engine.
fn check(inputs: &[Vec<u8>], expected: &[[Option<u64>; 2]]) {
    check_few(inputs, expected, inputs.len());
}

/// The same, but the slowest engines get only the first few.
fn check_few(inputs: &[Vec<u8>], expected: &[[Option<u64>; 2]], few: usize) {
    for &engine in Engine::ALL.iter().filter(|engine| engine.is_available()) {
        let count = if matches!(engine, Engine::Naive | Engine::Dfs) { few } else { inputs.len() };
        let (inputs, expected) = (&inputs[..count], &expected[..count]);
        let results = Solver::with_engine(engine).unwrap().solve_batch(inputs);
        let found: Vec<_> = results
            .into_iter()
            .map(Result::unwrap)
            .map(|it| [it.part1, it.part2].map(|part| part.and_then(Answer::value)))
            .collect();
        assert_eq!(found, expected, "{engine}");
    }
}

#[test]
fn recorded_answers() {
    let records: Vec<Value> =
        text("answers.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let solved = records.iter().filter(|record| record["refused"].is_null());
    let (inputs, expected): (Vec<_>, Vec<_>) = solved
        .map(|record| {
            (
                case(record["input"].as_str().unwrap()),
                [record["part1"].as_u64(), record["part2"].as_u64()],
            )
        })
        .unzip();
    assert_eq!(inputs.len(), 47);
    check(&inputs, &expected);
}

pub fn diagram(top: &str, bottom: &str) -> String {
    let row = |kinds: &str| kinds.chars().map(String::from).collect::<Vec<_>>().join("#");
    format!("#############\n#...........#\n###{}###\n  #{}#\n  #########\n", row(top), row(bottom))
}

#[test]
fn recorded_two_deep_positions() {
    let table = text("burrows.tsv");
    let rows = table.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>());
    let (inputs, expected): (Vec<_>, Vec<_>) = rows
        .map(|row| {
            (diagram(row[0], row[1]).into_bytes(), [row[2].parse().ok(), row[3].parse().ok()])
        })
        .unzip();
    assert_eq!(inputs.len(), 40);
    check_few(&inputs, &expected, 8);
}

#[test]
fn recorded_refusals() {
    for (name, kind, position) in [
        ("empty", ErrorKind::Empty, None),
        ("web-page", ErrorKind::WebPage, None),
        ("another-day", ErrorKind::NotAPuzzle, Some((1, 1))),
        ("escaped-moves", ErrorKind::EscapedMoves, Some((10, 3))),
        ("two-robots", ErrorKind::SecondRobot, Some((2, 5))),
        ("ragged", ErrorKind::RaggedRow, Some((2, 6))),
        ("three-of-a-kind", ErrorKind::WrongCount, Some((4, 4))),
        ("burrow-cut-short", ErrorKind::CutShort, Some((3, 14))),
        ("map-cut-short", ErrorKind::CutShort, Some((6, 9))),
        ("damaged-top-row", ErrorKind::UnknownCharacter, Some((1, 4))),
        ("two-puzzles", ErrorKind::SecondPuzzle, Some((12, 1))),
        ("letters-only", ErrorKind::NoDiagram, Some((1, 1))),
        ("other-grid", ErrorKind::NotAPuzzle, Some((1, 1))),
    ] {
        let folder = if ["letters-only", "other-grid"].contains(&name) { "notes" } else { "forms" };
        let error = amphibox::solve(case(&format!("{folder}/refused-{name}.txt"))).unwrap_err();
        assert_eq!(
            (error.kind(), error.line().zip(error.column())),
            (kind, position),
            "{name}: {error}"
        );
    }
}

#[test]
fn a_baseline_stops_at_its_memory_cap() {
    for engine in [Engine::Naive, Engine::Dfs] {
        let solver = Solver::with_engine(engine).unwrap().search_memory(1 << 16);
        assert_eq!(
            solver.solve(case("burrow/reversed.txt")).unwrap_err().kind(),
            ErrorKind::MemoryCap
        );
    }
}

#[test]
fn a_seed_gives_the_same_inputs_everywhere() {
    assert_eq!(
        Warehouses::new(1).text(0).as_bytes(),
        case("../../inputs/warehouse/warehouse-0000.txt")
    );
    assert_eq!(Burrows::new(1).text(7).as_bytes(), case("../../inputs/burrow/burrow-0007.txt"));
}
