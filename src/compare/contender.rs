//! An engine, a closure or an outside program, behind one interface.

use std::fmt;
use std::hint::black_box;
use std::time::{Duration, Instant};

use super::cases::{Cases, Task};
use super::panics;
use crate::{Answer, Part, Puzzle, Solver};

/// An answer as a solver gives it: a number, or `None` for "there is no solution".
pub type Reading = Option<i128>;

/// A reading in words.
pub(super) fn shown(reading: Reading) -> String {
    reading.map_or("unsolvable".into(), |number| number.to_string())
}

/// What a closure may return as an answer: any integer, its digits as text, or an `Option` of one.
pub trait IntoReading {
    /// The number, or `None` if it stands for no solution.
    fn into_reading(self) -> Reading;
}

macro_rules! integers_are_readings {
    ($($integer:ty)*) => {$(
        impl IntoReading for $integer {
            fn into_reading(self) -> Reading {
                Some(i128::try_from(self).unwrap_or(i128::MAX))
            }
        }
    )*};
}
integers_are_readings!(u16 u32 u64 u128 usize i16 i32 i64 i128 isize);

impl IntoReading for String {
    fn into_reading(self) -> Reading {
        self.trim().parse().ok()
    }
}

impl IntoReading for Answer {
    fn into_reading(self) -> Reading {
        self.value().map(i128::from)
    }
}

impl<T: IntoReading> IntoReading for Option<T> {
    fn into_reading(self) -> Reading {
        self?.into_reading()
    }
}

/// Why a solver gave no answer to an input. Each holds the cause in words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// It panicked, raised an exception or died. The input is shrunk while the cause stays alike.
    Crash(String),
    /// It took too long. The input is kept as it is, since each try would take as long.
    Timeout(String),
    /// It could not be started, or its answers could not be read. The input is not to blame.
    NoAnswer(String),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Crash(cause) | Self::Timeout(cause) | Self::NoAnswer(cause)) = self;
        f.write_str(cause)
    }
}

/// One reading for each part that was asked for, or why there are none.
pub(super) type Reply = Result<Vec<Reading>, Fault>;

type TimedFunction<'a> = dyn FnMut(&str, &[Part]) -> Result<(Vec<Reading>, Duration), Fault> + 'a;

enum Runner<'a> {
    Engine(Solver),
    Function(Box<TimedFunction<'a>>),
}

/// A solver with a name, ready for a [`Comparison`](super::Comparison).
///
/// It runs on the calling thread, so a closure need not be `Send`.
pub struct Contender<'a> {
    pub(super) name: String,
    pub(super) part: Option<Part>,
    pub(super) cases: Cases,
    runner: Runner<'a>,
}

impl fmt::Debug for Contender<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Contender").field("name", &self.name).finish_non_exhaustive()
    }
}

fn clocked<T>(function: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    let result = black_box(function());
    (result, start.elapsed())
}

impl<'a> Contender<'a> {
    /// A closure from an input to the answers of both parts.
    pub fn new<A: IntoReading, B: IntoReading>(
        name: impl Into<String>,
        mut solver: impl FnMut(&str) -> (A, B) + 'a,
    ) -> Self {
        Self::self_timed(name, move |input, parts| {
            let ((one, two), time) = clocked(|| solver(input));
            let both = [one.into_reading(), two.into_reading()];
            Ok((parts.iter().map(|part| both[part.index()]).collect(), time))
        })
    }

    /// A closure from an input to the answer of one part.
    pub fn of_part<A: IntoReading>(
        name: impl Into<String>,
        part: Part,
        mut solver: impl FnMut(&str) -> A + 'a,
    ) -> Self {
        let timed = move |input: &str, _: &[Part]| {
            let (answer, time) = clocked(|| solver(input));
            Ok((vec![answer.into_reading()], time))
        };
        Self::self_timed(name, timed).only(part)
    }

    /// A solver that reads the clock itself, such as another process or a function in another
    /// language. It gets an input and the parts that are wanted, and gives one reading for each of
    /// those, with the time that counts. Its first call is a warm-up, whose time is not used.
    ///
    /// ```
    /// use std::time::Duration;
    /// use amphibox::compare::{Contender, Fault};
    ///
    /// let lazy = Contender::self_timed("lazy", |input, parts| match input.len() {
    ///     ..100 => Ok((vec![None; parts.len()], Duration::from_micros(3))),
    ///     _ => Err(Fault::Crash("too long".into())),
    /// });
    /// ```
    pub fn self_timed(
        name: impl Into<String>,
        solver: impl FnMut(&str, &[Part]) -> Result<(Vec<Reading>, Duration), Fault> + 'a,
    ) -> Self {
        let runner = Runner::Function(Box::new(solver));
        Self { name: name.into(), part: None, cases: Cases::All, runner }
    }

    /// One of this library's engines, on the threads that the solver is set to. It gets inputs in
    /// batches if it is faster so, and gets no hard cases.
    pub fn engine(name: impl Into<String>, solver: Solver) -> Self {
        Self { name: name.into(), part: None, cases: Cases::Real, runner: Runner::Engine(solver) }
    }

    /// Asks it for one part only.
    #[must_use]
    pub fn only(self, part: Part) -> Self {
        Self { part: Some(part), ..self }
    }

    /// Says whether it gets the hard cases. The default is [`Cases::All`].
    #[must_use]
    pub fn cases(self, cases: Cases) -> Self {
        Self { cases, ..self }
    }

    /// How many inputs it needs at once to run at its speed.
    pub(super) fn inputs_per_call(&self, puzzle: Puzzle) -> usize {
        match &self.runner {
            Runner::Engine(solver) => solver.batch_len(puzzle),
            Runner::Function(_) => 1,
        }
    }

    /// The parts of a task that it is asked for, with their right answers.
    pub(super) fn questions(&self, task: &Task) -> (Vec<Part>, Vec<Reading>) {
        let asked = |(part, _): &(Part, Reading)| self.part.is_none_or(|only| only == *part);
        task.answers.iter().copied().filter(asked).unzip()
    }

    /// Its replies to some tasks, and the time for all that it answered.
    pub(super) fn run(&mut self, tasks: &[&Task]) -> (Vec<Reply>, Duration) {
        let parts: Vec<_> = tasks.iter().map(|task| self.questions(task).0).collect();
        match &mut self.runner {
            Runner::Engine(solver) => {
                let solver = self.part.map_or(*solver, |part| solver.only(part));
                let inputs: Vec<&str> = tasks.iter().map(|task| task.text.as_str()).collect();
                let (results, time) = clocked(|| solver.solve_batch(&inputs));
                let replies = results.into_iter().zip(parts).map(|(result, parts)| {
                    let solution = result.map_err(|error| Fault::NoAnswer(error.to_string()))?;
                    Ok(parts.iter().map(|&part| solution.part(part).into_reading()).collect())
                });
                (replies.collect(), time)
            }
            Runner::Function(function) => {
                let mut total = Duration::ZERO;
                let replies = tasks.iter().zip(parts).map(|(task, parts)| {
                    let (readings, time) =
                        panics::catch(|| function(&task.text, &parts)).map_err(Fault::Crash)??;
                    if readings.len() != parts.len() {
                        let (found, wanted) = (readings.len(), parts.len());
                        return Err(Fault::NoAnswer(format!("gave {found} of {wanted} answers")));
                    }
                    total = total.saturating_add(time);
                    Ok(readings)
                });
                (replies.collect(), total)
            }
        }
    }
}
