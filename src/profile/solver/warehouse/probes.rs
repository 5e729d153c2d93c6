//! Warehouses that differ in one thing at a time.

use crate::generate::Warehouses;
use crate::warehouse::{Cell, Direction, Plain};

/// The side of a real map, and its number of moves.
pub(super) const REAL_SIDE: usize = 50;
pub(super) const REAL_MOVES: usize = 20_000;

/// The side of the yard of a walk, with its wall. The robot then meets a wall about as often as on
/// a real map.
const YARD: usize = 9;

/// A kind of warehouse. Most are walks: the robot is walled into an empty yard on a map that is
/// otherwise like a real one, so it makes all its moves and meets no box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Probe {
    /// A map of this side like a real one.
    Real(usize),
    /// The same with hardly any moves.
    Idle(usize),
    /// A walk in the middle of a map of this side.
    Walk(usize),
    /// A real map with more boxes, and so more pushes.
    Crowded,
    /// A walk in the corner that a search for the robot comes to first.
    TopLeft,
    /// A walk in the corner that it comes to last.
    BottomRight,
    /// A walk on a map with hardly any other boxes or walls.
    Bare,
    /// A walk in random directions that never meets a wall.
    Wander,
    /// A walk round and round four cells.
    Circle,
    /// A robot that pushes a column of three boxes up and down a yard.
    Pushing,
}

impl Probe {
    /// Only a walk has more moves than a real input. Among boxes, more would heap up piles on which a
    /// good solver of real inputs may never finish.
    pub fn text(self, seed: u64, index: u64, moves: usize) -> String {
        let meets_boxes = matches!(self, Self::Real(_) | Self::Crowded);
        self.of_any_length(seed, index, if meets_boxes { moves.min(REAL_MOVES) } else { moves })
    }

    pub fn of_any_length(self, seed: u64, index: u64, moves: usize) -> String {
        let series = Warehouses::new(seed).moves(moves);
        let middle = |side: usize| (side - 1) / 2 - YARD / 2;
        let walk = |input, corner| yard(input, corner, YARD);
        let input = match self {
            Self::Real(side) => series.size(side, side).nth(index),
            Self::Idle(side) => series.size(side, side).moves(10).nth(index),
            Self::Crowded => series.boxes(0.33).nth(index),
            Self::Walk(side) => walk(series.size(side, side).nth(index), middle(side)),
            Self::TopLeft => walk(series.nth(index), 0),
            Self::BottomRight => walk(series.nth(index), REAL_SIDE - YARD),
            Self::Bare => walk(series.boxes(0.01).walls(0.0).nth(index), middle(REAL_SIDE)),
            Self::Wander => off_the_walls(walk(series.nth(index), middle(REAL_SIDE))),
            Self::Circle => repeating(walk(series.nth(index), middle(REAL_SIDE)), ">v<^"),
            Self::Pushing => {
                let mut input = yard(series.nth(index), 5, 31);
                let map = &mut input.map;
                (1..=3).for_each(|rows| map.cells[map.robot - rows * map.width] = Cell::Box);
                repeating(input, "^^^^^^^^^^<^^^^>vvvvvvvvvv<vvvv>")
            }
        };
        input.text()
    }

    /// What a solver that fails it cannot do.
    pub fn in_words(self) -> String {
        match self {
            Self::Walk(REAL_SIDE) | Self::Wander | Self::Circle | Self::Pushing => {
                "a long walk in a small yard".into()
            }
            Self::Idle(REAL_SIDE) => "a short list of moves".into(),
            Self::Real(side) | Self::Idle(side) | Self::Walk(side) => {
                format!("a {side} × {side} map")
            }
            Self::TopLeft | Self::BottomRight => "a robot in a corner".into(),
            Self::Crowded | Self::Bare => "another share of boxes".into(),
        }
    }
}

/// Walls the robot into a yard of some side, whose top left cell is in the same row and column.
fn yard(mut input: Plain, corner: usize, side: usize) -> Plain {
    let map = &mut input.map;
    for (row, column) in (0..side * side).map(|cell| (cell / side, cell % side)) {
        let is_rim = row % (side - 1) == 0 || column % (side - 1) == 0;
        map.cells[(corner + row) * map.width + corner + column] =
            if is_rim { Cell::Wall } else { Cell::Floor };
    }
    map.robot = (corner + side / 2) * (map.width + 1);
    input
}

/// Turns round each move that would meet a wall.
fn off_the_walls(mut input: Plain) -> Plain {
    let (map, mut robot) = (&input.map, input.map.robot);
    for direction in &mut input.moves {
        let ahead = |direction: Direction| robot.wrapping_add_signed(direction.offset(map.width));
        if map.cells[ahead(*direction)] == Cell::Wall {
            *direction = Direction::ALL[*direction as usize ^ 1];
        }
        robot = ahead(*direction);
    }
    input
}

/// Puts some moves, over and over, in place of those that it has.
fn repeating(mut input: Plain, moves: &str) -> Plain {
    let named = |symbol| Direction::ALL.into_iter().find(|it| it.symbol() == symbol);
    let moves = Vec::from_iter(moves.chars().filter_map(named));
    input.moves = moves.into_iter().cycle().take(input.moves.len()).collect();
    input
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Input, Solver};

    #[test]
    fn a_walk_meets_no_box_and_starts_where_it_should() {
        for (probe, start) in [
            (Probe::Walk(25), 12),
            (Probe::Walk(50), 24),
            (Probe::Walk(100), 49),
            (Probe::Bare, 24),
            (Probe::TopLeft, 4),
            (Probe::BottomRight, 45),
        ] {
            let input = Input::parse(probe.text(1, 2, 1000)).unwrap();
            let Input::Warehouse(warehouse) = &input else { panic!("{probe:?}") };
            assert_eq!(warehouse.board().robot(), (start, start));
            assert!(warehouse.board().score() > 0);
            let counts = Solver::new().count(&[input]);
            assert_eq!((counts.moves, counts.steps + counts.walls), (2000, 2000));
            assert!(counts.steps > 1600);
        }
    }

    #[test]
    fn a_robot_that_wanders_circles_or_pushes_is_never_blocked() {
        for (probe, pushes) in [(Probe::Wander, 0), (Probe::Circle, 0), (Probe::Pushing, 4000)] {
            let counts = Solver::new().count(&[Input::parse(probe.text(1, 2, 3200)).unwrap()]);
            assert_eq!((counts.steps, counts.pushes), (6400 - pushes, pushes), "{probe:?}");
            assert!(counts.push_sizes.keys().all(|&boxes| boxes == 3));
        }
    }
}
