//! The inputs that contenders get, with their right answers.

use super::contender::{IntoReading, Reading};
use super::sketch::Sketch;
use crate::generate::{Burrows, Warehouses};
use crate::random::Random;
use crate::{Answer, Error, Input, Part, Puzzle, Solver};

/// Whether the hard cases are run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cases {
    /// The inputs, and then small cases made to catch mistakes. The two are counted apart.
    #[default]
    All,
    /// The inputs alone, which are shaped like real ones unless you choose others.
    Real,
}

/// An input, with the answers that the contenders must give.
#[derive(Clone)]
pub(super) struct Task {
    pub name: String,
    pub text: String,
    /// Only the parts that are wanted and that the input has.
    pub answers: Vec<(Part, Reading)>,
}

impl Task {
    pub fn new(name: String, text: String, oracle: &Solver) -> Result<Self, Error> {
        let solution = oracle.solve(&text)?;
        let answer = |part| {
            let answer = solution.part(part).filter(|&answer| answer != Answer::NotApplicable)?;
            Some((part, answer.into_reading()))
        };
        Ok(Self { name, text, answers: Part::BOTH.into_iter().filter_map(answer).collect() })
    }
}

/// The text that a solver gets for a user's file: the file itself if it holds just the puzzle, and
/// else its clean form, since no solver can be blamed for tripping over a title or UTF-16.
pub(super) fn as_given(bytes: Vec<u8>, input: &Input) -> String {
    let clean = input.to_string();
    let words = |text: &[u8]| text.iter().filter(|byte| !b"\r\n".contains(byte)).copied().collect();
    let [ours, theirs]: [Vec<u8>; 2] = [words(clean.as_bytes()), words(&bytes)];
    if ours == theirs { String::from_utf8(bytes).unwrap_or(clean) } else { clean }
}

/// One input like a real one. A correct solver may refuse a burrow that has no solution.
pub(super) fn real(puzzle: Puzzle, seed: u64, index: u64) -> String {
    match puzzle {
        Puzzle::Warehouse => Warehouses::new(seed).text(index),
        Puzzle::Burrow => Burrows::new(seed).solvable().text(index),
    }
}

/// Whether an amphipod stands in the bottom cell of its own room.
pub(super) fn has_somebody_home(diagram: &str) -> bool {
    let bottom = diagram.lines().rfind(|line| line.bytes().any(|cell| cell.is_ascii_uppercase()));
    let cells = bottom.unwrap_or_default().bytes().filter(|cell| !b"# ".contains(cell));
    cells.zip(b'A'..=b'Z').any(|(cell, owner)| cell == owner)
}

/// The size of a map and the number of its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Extent {
    pub width: usize,
    pub height: usize,
    pub moves: usize,
}

impl Extent {
    pub const REAL: Self = Self { width: 50, height: 50, moves: 20_000 };
    /// The moves in one line of a real input.
    const LINE: usize = 1000;

    /// The robot's row and column.
    fn middle(self) -> (usize, usize) {
        ((self.height - 1) / 2, (self.width - 1) / 2)
    }
}

/// Small inputs made to catch mistakes, the smallest first. Each is made only when it is wanted.
pub(super) fn hard(
    puzzle: Puzzle,
    seed: u64,
    extent: Option<Extent>,
) -> impl Iterator<Item = (String, String)> {
    (0..if puzzle == Puzzle::Burrow { 24 } else { 512 }).map(move |index| {
        let text = match puzzle {
            Puzzle::Burrow => Burrows::new(seed).hard().text(index),
            Puzzle::Warehouse => hard_warehouse(seed, index, extent).text(),
        };
        (format!("hard-{puzzle}-{index:04}"), text)
    })
}

fn hard_warehouse(seed: u64, index: u64, extent: Option<Extent>) -> Sketch {
    let side = [8, 8, 8, 8, 8, 8, 10, 16][index as usize / 64];
    let series = Warehouses::new(seed).walls(0.15).hard();
    let Some(extent) = extent else {
        let sketch = Sketch::new(&series.size(side, side).moves(side * side / 2).text(index));
        // In several lines, as a real input has them.
        return sketch.in_lines_of(side);
    };
    let series = series.moves(extent.moves);
    if extent.width.min(extent.height) < 2 * side {
        return Sketch::new(&series.size(extent.width, extent.height).text(index));
    }
    // The small map is set into a large one, so that its robot stands in the middle.
    let mut small = Sketch::new(&series.size(side, side).text(index));
    let around = Warehouses::new(Random::new(seed, index).bits());
    let mut rows = Sketch::new(&around.size(extent.width, extent.height).moves(0).text(0)).rows;
    let (middle, robot) = (extent.middle(), small.robot().unwrap_or_default());
    for (row, cells) in rows[middle.0 - robot.0..].iter_mut().zip(&small.rows) {
        row[middle.1 - robot.1..][..side].copy_from_slice(cells);
    }
    small.rows = rows;
    small
}

/// A warehouse in which nothing is pushed. A solver that fails it cannot read that extent, or
/// cannot score. Unless it has the real size, the robot is not in the middle.
pub(super) fn control(extent: Extent) -> String {
    let Extent { width, height, moves } = extent;
    let mut rows = vec![vec![b'#'; width]; height];
    rows[1..height - 1].iter_mut().for_each(|row| row[1..width - 1].fill(b'.'));
    for (row, column) in [(1, 1), (1, width - 2), (height - 2, 2), (height - 2, width - 2)] {
        rows[row][column] = b'O';
    }
    let (row, column) = extent.middle();
    rows[row - usize::from(width != Extent::REAL.width)][column] = b'@';
    // A solver that takes the robot to start in the middle pushes a box on the small map.
    let moves = b"vvv<<>>^^^".iter().copied().cycle().take(moves).collect();
    Sketch { rows, moves }.in_lines_of(Extent::LINE).text()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hard_cases_keep_to_an_extent() {
        for extent in [Extent::REAL, Extent { width: 16, height: 21, moves: 50 }] {
            for (_, text) in hard(Puzzle::Warehouse, 3, Some(extent)).step_by(37) {
                let sketch = Sketch::new(&text);
                let size = (sketch.rows[0].len(), sketch.rows.len(), sketch.move_count());
                assert_eq!(size, (extent.width, extent.height, extent.moves));
                assert!(crate::solve(&text).is_ok());
                assert!(extent != Extent::REAL || sketch.robot() == Some((24, 24)));
            }
        }
    }

    #[test]
    fn nothing_is_pushed_in_a_control() {
        for (width, moves) in [(8, 10), (50, 10), (50, 20_000)] {
            let [moved, still] = [moves, 0]
                .map(|moves| crate::solve(control(Extent { width, height: width, moves })));
            assert_eq!(moved.unwrap(), still.unwrap());
        }
    }

    #[test]
    fn only_the_bottom_row_counts_as_home() {
        let burrow = |top, bottom| {
            format!("#############\n#...........#\n###{top}###\n  #{bottom}#\n  #########\n")
        };
        assert!(has_somebody_home(&burrow("B#C#B#D", "A#D#C#A")));
        assert!(!has_somebody_home(&burrow("A#B#C#D", "B#A#D#C")));
    }
}
