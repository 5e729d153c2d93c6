//! Finding, shrinking, saving and showing an input on which a contender is wrong.

use std::fmt::Write;
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::answers::Reading;
use super::contender::{Attempt, Contender, Task};
use crate::output;
use crate::output::text;
use crate::selection::Case;
use amphibox::compare::shrink;
use amphibox::explain::{Explanation, explain};
use amphibox::generate::{Burrows, Warehouses};
use amphibox::{Puzzle, Solver};

/// Small ordinary inputs made to catch mistakes, the smallest first.
pub fn traps(puzzle: Puzzle, seed: u64) -> Vec<Case> {
    let case = |index: u64, text: String| Case {
        name: format!("hard-{puzzle}-{index:04}"),
        bytes: text.into(),
        puzzle,
    };
    if puzzle == Puzzle::Burrow {
        return (0..24).map(|index| case(index, Burrows::new(seed).hard().text(index))).collect();
    }
    let warehouse = |index: u64| {
        let side = [8, 8, 8, 8, 8, 8, 10, 16][index as usize / 64];
        let input = Warehouses::new(seed)
            .size(side, side)
            .walls(0.15)
            .hard()
            .moves(side * side / 2)
            .text(index);
        // In several lines, as a real input has them.
        let (map, moves) = input.split_once("\n\n").unwrap_or_default();
        let lines =
            moves.trim().as_bytes().chunks(side).map(|line| String::from_utf8_lossy(line) + "\n");
        case(index, format!("{map}\n\n{}", lines.collect::<String>()))
    };
    (0..512).map(warehouse).collect()
}

#[derive(Serialize)]
pub struct CounterExample {
    solver: String,
    shrunk_from: String,
    file: String,
    text: String,
    parts: Vec<Verdict>,
}

#[derive(Serialize)]
struct Verdict {
    part: usize,
    expected: Reading,
    found: Reading,
    /// For a warehouse that was answered wrongly, the right board before and after the last move.
    #[serde(skip_serializing_if = "Option::is_none")]
    boards: Option<[String; 2]>,
}

impl CounterExample {
    /// Shrinks a case that a contender has answered wrongly, and saves it in a folder.
    pub fn new(
        contender: &Contender,
        (case, found): (Case, Vec<Reading>),
        reference: &Solver,
        time: Duration,
        folder: &Path,
    ) -> io::Result<Self> {
        let task = |bytes: &[u8]| {
            Task::all(
                vec![Case { name: String::new(), bytes: bytes.into(), puzzle: case.puzzle }],
                reference,
            )
            .pop()
        };
        // The last input that failed is the one that the shrinker ends on.
        let mut found = found;
        let bytes = shrink(&case.bytes, Instant::now() + time, &mut |bytes| match task(bytes)
            .map(|task| contender.attempt(&task))
        {
            Some(Attempt::Wrong(answers)) => {
                found = answers;
                true
            }
            _ => false,
        });

        let expected = task(&bytes).map(|task| task.answers).unwrap_or_default();
        let verdict = |((part, expected), found): ((amphibox::Part, Reading), Reading)| {
            let boards = match explain(&bytes, part) {
                Ok(Explanation::Warehouse(mut replay)) if expected != found => {
                    Some([1, 0].map(|left| {
                        replay.advance_to(replay.moves().len().saturating_sub(left));
                        replay.board()
                    }))
                }
                _ => None,
            };
            Verdict { part: part.number(), expected, found, boards }
        };
        Ok(Self {
            solver: contender.name.clone(),
            file: save(folder, case.puzzle, &bytes)?,
            shrunk_from: case.name,
            parts: expected.into_iter().zip(found).map(verdict).collect(),
            text: String::from_utf8_lossy(&bytes).into(),
        })
    }

    pub fn to_text(&self) -> String {
        let heading = format!(
            "{} is wrong on this input, shrunk from {} and saved as {}:",
            self.solver, self.shrunk_from, self.file
        );
        let mut out = format!("\n{}\n\n", text::printable(&heading));
        self.text.lines().take(200).for_each(|line| out += &format!("{}\n", text::printable(line)));
        let show =
            |answer: Reading| answer.map_or("unsolvable".into(), |answer| answer.to_string());
        for Verdict { part, expected, found, boards } in &self.parts {
            let _ =
                writeln!(out, "\npart {part}: expected {}, got {}", show(*expected), show(*found));
            if let Some([before, after]) = boards {
                out += "the right board before and after the last move:\n";
                before
                    .lines()
                    .zip(after.lines())
                    .take(200)
                    .for_each(|(before, after)| out += &format!("{before}   {after}\n"));
            }
        }
        out
    }
}

/// Saves under a name that is free or already holds the same input, and returns that name.
fn save(folder: &Path, puzzle: Puzzle, bytes: &[u8]) -> io::Result<String> {
    std::fs::create_dir_all(folder).map_err(output::naming(folder))?;
    let mut paths =
        (1..).map(|number| folder.join(format!("counterexample-{puzzle}-{number}.txt")));
    let path = paths
        .find(|path| !path.exists() || std::fs::read(path).is_ok_and(|held| held == bytes))
        .unwrap_or_default();
    output::save(&path, bytes)?;
    Ok(text::path(&path))
}
