//! An engine or an outside program, behind one interface.

use std::time::{Duration, Instant};

use regex_lite::Regex;

use super::answers::{self, Reading};
use super::program::Program;
use crate::selection::Case;
use amphibox::{Answer, Part, Puzzle, Solution, Solver};

pub struct Contender {
    pub name: String,
    pub runner: Runner,
}

pub enum Runner {
    Engine(Solver),
    Program { program: Program, timeout: Duration, pattern: Option<Regex> },
}

/// A case, with the answers that the contenders must give.
pub struct Task {
    pub case: Case,
    /// Only the parts that are wanted and that the input has.
    pub answers: Vec<(Part, Reading)>,
}

fn readings(solution: Solution) -> Vec<(Part, Reading)> {
    let answer = |part| {
        Some((
            part,
            solution
                .part(part)
                .filter(|&answer| answer != Answer::NotApplicable)?
                .value()
                .map(i128::from),
        ))
    };
    Part::BOTH.into_iter().filter_map(answer).collect()
}

impl Task {
    /// Tasks with the answers of a reference solver. Cases that it refuses are left out.
    pub fn all(cases: Vec<Case>, reference: &Solver) -> Vec<Self> {
        let results = reference.solve_batch(&cases);
        let task = |(case, result): (Case, Result<_, _>)| {
            Some(Self { case, answers: readings(result.ok()?) })
        };
        cases
            .into_iter()
            .zip(results)
            .filter_map(task)
            .filter(|task| !task.answers.is_empty())
            .collect()
    }
}

impl AsRef<[u8]> for Task {
    fn as_ref(&self) -> &[u8] {
        &self.case.bytes
    }
}

/// How a contender did on one task.
pub enum Attempt {
    Right,
    /// Its answers, in the order of the task's.
    Wrong(Vec<Reading>),
    /// A crash, a time-out, or no answer.
    Failed(String),
}

impl Attempt {
    fn judge(task: &Task, found: Result<Vec<Reading>, String>) -> Self {
        match found {
            Ok(found) if found.iter().eq(task.answers.iter().map(|(_, answer)| answer)) => {
                Self::Right
            }
            Ok(found) => Self::Wrong(found),
            Err(cause) => Self::Failed(cause),
        }
    }
}

impl Contender {
    pub fn is_program(&self) -> bool {
        matches!(self.runner, Runner::Program { .. })
    }

    /// How many inputs it needs at once to run at its speed.
    pub fn batch_len(&self, puzzle: Puzzle) -> usize {
        match &self.runner {
            Runner::Engine(solver) => solver.batch_len(puzzle),
            _ => 1,
        }
    }

    /// Runs on some tasks. The time leaves out the runs of a program that failed.
    pub fn run(&self, tasks: &[Task]) -> (Vec<Attempt>, Duration) {
        match &self.runner {
            Runner::Engine(solver) => {
                let start = Instant::now();
                let results = solver.solve_batch(tasks);
                let time = start.elapsed();
                let found =
                    |solution| readings(solution).into_iter().map(|(_, answer)| answer).collect();
                let judge = |(task, result): (_, Result<_, amphibox::Error>)| {
                    Attempt::judge(task, result.map(found).map_err(|error| error.to_string()))
                };
                (tasks.iter().zip(results).map(judge).collect(), time)
            }
            Runner::Program { program, timeout, pattern } => {
                let mut total = Duration::ZERO;
                let attempt = |task: &Task| {
                    let parts: Vec<Part> = task.answers.iter().map(|&(part, _)| part).collect();
                    let found =
                        program.run(&task.case.bytes, *timeout).and_then(|(output, time)| {
                            total += time;
                            answers::read(&output, &parts, pattern.as_ref())
                        });
                    Attempt::judge(task, found)
                };
                (tasks.iter().map(attempt).collect(), total)
            }
        }
    }

    pub fn attempt(&self, task: &Task) -> Attempt {
        self.run(std::slice::from_ref(task)).0.remove(0)
    }
}
