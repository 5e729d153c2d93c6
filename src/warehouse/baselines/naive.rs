//! The baseline: a hash map from points to cells, and hash sets for the cells that a push moves.

use std::collections::{HashMap, HashSet};

use crate::warehouse::observer::MoveObserver;
use crate::warehouse::{Cell, Direction, Map, Outcome};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Point {
    row: i32,
    column: i32,
}

impl Point {
    fn next(self, direction: Direction) -> Self {
        let Self { row, column } = self;
        match direction {
            Direction::Left => Self { row, column: column - 1 },
            Direction::Right => Self { row, column: column + 1 },
            Direction::Up => Self { row: row - 1, column },
            Direction::Down => Self { row: row + 1, column },
        }
    }
}

/// Plays all the moves, and returns the map as they leave it.
#[inline(never)]
pub(crate) fn play(map: &Map, moves: &[Direction], observer: &mut impl MoveObserver) -> Map {
    let point = |at: usize| Point { row: (at / map.width) as i32, column: (at % map.width) as i32 };
    let mut cells: HashMap<Point, Cell> = (0..).map(point).zip(map.cells.iter().copied()).collect();
    let mut robot = point(map.robot);

    for &direction in moves {
        let ahead = robot.next(direction);
        let outcome = match cell_at(&cells, ahead) {
            Cell::Floor => Outcome::Step,
            Cell::Wall => Outcome::Wall,
            _ => push(&mut cells, robot, direction),
        };
        if outcome.robot_moved() {
            robot = ahead;
        }
        observer.moved(outcome);
    }

    Map {
        cells: (0..map.cells.len()).map(|at| cells[&point(at)]).collect(),
        robot: robot.row as usize * map.width + robot.column as usize,
        ..*map
    }
}

fn cell_at(cells: &HashMap<Point, Cell>, point: Point) -> Cell {
    cells.get(&point).copied().unwrap_or(Cell::Wall)
}

/// Finds the cells that a push moves, level by level, and moves them unless one meets a wall.
fn push(cells: &mut HashMap<Point, Cell>, robot: Point, direction: Direction) -> Outcome {
    let vertical = matches!(direction, Direction::Up | Direction::Down);
    let mut moving = Vec::new();
    let mut level = HashSet::from([robot]);
    while !level.is_empty() {
        let mut next_level = HashSet::new();
        for point in level {
            let ahead = point.next(direction);
            match cell_at(cells, ahead) {
                Cell::Floor => {}
                Cell::Wall => return Outcome::Blocked,
                Cell::BoxLeft if vertical => {
                    next_level.extend([ahead, ahead.next(Direction::Right)])
                }
                Cell::BoxRight if vertical => {
                    next_level.extend([ahead, ahead.next(Direction::Left)])
                }
                _ => next_level.extend([ahead]),
            }
        }
        moving.extend(next_level.iter().map(|point| (*point, cells[point])));
        level = next_level;
    }

    // The farthest move first, so each finds the cell ahead of it empty.
    for &(point, cell) in moving.iter().rev() {
        cells.insert(point.next(direction), cell);
        cells.insert(point, Cell::Floor);
    }
    Outcome::Push(moving.iter().filter(|(_, cell)| *cell != Cell::BoxRight).count())
}
