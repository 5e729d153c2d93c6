//! Boards, moves and parsed inputs.

use amphibox::generate::{Burrows, Warehouses};
use amphibox::internal::limits;
use amphibox::warehouse::{Board, Cell, Direction, Moves, Warehouse};
use amphibox::{Engine, ErrorKind, Input, Part, Solver};

fn solvers() -> impl Iterator<Item = Solver> {
    Engine::ALL.iter().filter_map(|&engine| Solver::with_engine(engine).ok())
}

#[test]
fn a_board_that_no_file_could_hold_is_refused() {
    use Cell::{Box, BoxLeft, BoxRight, Floor, Wall};
    let too_wide = vec![Floor; limits::MAP_SIDE + 1];
    for (width, cells, robot, kind) in [
        (0, &[][..], (0, 0), ErrorKind::RaggedRow),
        (2, &[Floor; 3], (0, 0), ErrorKind::RaggedRow),
        (2, &[], (0, 0), ErrorKind::NoRobot),
        (2, &[Floor, Wall], (0, 1), ErrorKind::NoRobot),
        (2, &[Floor, Box], (0, 1), ErrorKind::NoRobot),
        (2, &[Floor; 4], (0, 2), ErrorKind::NoRobot),
        (2, &[Floor; 4], (usize::MAX, 0), ErrorKind::NoRobot),
        (2, &[Floor, BoxLeft, BoxRight, Floor], (0, 0), ErrorKind::HalfBox),
        (2, &[Floor, BoxRight], (0, 0), ErrorKind::HalfBox),
        (4, &[Floor, BoxLeft, BoxRight, Box], (0, 0), ErrorKind::MixedBoxes),
        (too_wide.len(), &too_wide, (0, 0), ErrorKind::TooLarge),
    ] {
        assert_eq!(Board::new(width, cells, robot).unwrap_err().kind(), kind);
    }
}

#[test]
fn a_board_built_from_its_own_cells_is_the_same() {
    let warehouse: Warehouse = Warehouses::new(1).size(70, 9).text(0).parse().unwrap();
    for board in Part::BOTH.map(|part| warehouse.for_part(part).unwrap()) {
        let (width, height) = (board.width(), board.height());
        let cells: Vec<_> =
            (0..width * height).map(|at| board.cell(at / width, at % width)).collect();
        assert_eq!(Board::new(width, &cells, board.robot()).as_ref(), Ok(&board));
        assert_eq!([board.cell(height, 0), board.cell(0, usize::MAX)], [Cell::Wall; 2]);
    }
}

#[test]
fn many_lists_on_one_board_end_where_single_steps_do() {
    let input = |index: u64| {
        let series = Warehouses::new(2).size(14, 11).moves(index as usize * 3 + 1);
        series.text(index).parse::<Warehouse>().unwrap()
    };
    let lists: Vec<Moves> = (0..210).map(|index| input(index).moves().clone()).collect();
    for start in Part::BOTH.map(|part| input(0).for_part(part).unwrap()) {
        let stepped = |moves: &Moves| {
            let mut board = start.clone();
            moves.iter().for_each(|direction| _ = board.step(direction));
            board
        };
        let expected: Vec<_> = lists.iter().map(stepped).collect();
        assert!(solvers().all(|solver| solver.play(&start, &lists) == expected));
    }
}

#[test]
fn a_parsed_input_solves_and_prints_as_its_text() {
    let texts = [Warehouses::new(3).moves(1500).text(0), Burrows::new(3).depth(1).text(0)];
    let inputs = texts.each_ref().map(|text| Input::parse(text).unwrap());
    assert_eq!(inputs.each_ref().map(Input::to_string), texts);
    assert!(solvers().all(|solver| solver.solve_parsed(&inputs) == solver.solve_batch(&texts)));
    assert_eq!(texts[1].parse::<Warehouse>().unwrap_err().kind(), ErrorKind::NotAPuzzle);
}

#[test]
fn names_are_read_back() {
    assert!(Engine::ALL.iter().all(|engine| engine.to_string().parse() == Ok(*engine)));
    assert_eq!("fast".parse::<Engine>().unwrap_err().kind(), ErrorKind::UnknownName);
    assert!("< >\n^V".parse::<Moves>().unwrap().iter().eq(Direction::ALL));
    assert!("<x".parse::<Moves>().is_err());
}

#[cfg(feature = "serde")]
#[test]
fn results_survive_serde() {
    type Solved = Result<amphibox::Solution, amphibox::Error>;
    for result in ["#@[].#\n\n>", "#@X#\n\n>", ""].map(amphibox::solve) {
        let json = serde_json::to_string(&result).unwrap();
        assert_eq!(serde_json::from_str::<Solved>(&json).unwrap(), result);
    }
}

#[test]
fn a_long_search_stops_when_it_is_told_to() {
    let shape = amphibox::burrow::Shape::new(15, &[2, 4, 6, 8, 10]).unwrap();
    let long = Burrows::new(1).shape(shape).depth(4).text(0);
    for solver in solvers().map(|solver| solver.search_memory(4 << 20)) {
        let kind = || solver.solve(&long).unwrap_err().kind();
        assert_eq!(amphibox::internal::stop_searches_when(|| true, kind), ErrorKind::Stopped);
        assert_eq!(kind(), ErrorKind::MemoryCap);
    }
}
