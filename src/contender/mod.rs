//! What a solver is: an engine, a closure or an outside program, behind one interface.

mod panics;
#[cfg(feature = "cli")]
pub mod printed;
mod program;
mod reply;

use std::fmt;
use std::hint::black_box;
use std::time::{Duration, Instant};

pub use self::program::{ContenderKind, Program};
pub use self::reply::{Fault, IntoReading, Reading, TimedReply};
pub(crate) use self::reply::{Reply, shown};
use crate::{Part, Puzzle, Solver};

/// Whether the hard cases are run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Cases {
    /// The inputs, and also cases that were chosen to catch mistakes. The two are counted apart.
    #[default]
    All,
    /// The inputs alone, which are shaped like real ones unless you choose others.
    Real,
}

enum Runner<'a> {
    Engine(Solver),
    Program(Box<dyn Program + 'a>),
    /// There is no way to get answers from it.
    Absent,
}

/// A solver with a name, ready for a [`Comparison`](crate::compare::Comparison).
///
/// It runs on the calling thread, so a closure need not be `Send`.
pub struct Contender<'a> {
    pub(crate) name: String,
    part: Option<Part>,
    pub(crate) cases: Cases,
    /// The input that its author runs it on, with its name.
    pub(crate) own_input: Option<(String, Vec<u8>)>,
    /// Why it may attempt a part that it is not asked for.
    pub(crate) doubt: Option<String>,
    runner: Runner<'a>,
}

impl fmt::Debug for Contender<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Contender").field("name", &self.name).finish_non_exhaustive()
    }
}

/// What a function returns, and how long it takes. Every time in this process is read here.
pub fn clocked<T>(function: impl FnOnce() -> T) -> (T, Duration) {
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
        solver: impl FnMut(&str, &[Part]) -> TimedReply + 'a,
    ) -> Self {
        Self::program(name, solver)
    }

    /// A solver in another process.
    #[doc(hidden)]
    pub fn program(name: impl Into<String>, program: impl Program + 'a) -> Self {
        Self::of(name.into(), Runner::Program(Box::new(program)))
    }

    /// A program that cannot be asked for anything, for the reason in a sentence.
    #[doc(hidden)]
    pub fn absent(name: impl Into<String>, why: impl Into<String>) -> Self {
        Self::of(name.into(), Runner::Absent).doubted(why)
    }

    fn of(name: String, runner: Runner<'a>) -> Self {
        Self { name, part: None, cases: Cases::All, own_input: None, doubt: None, runner }
    }

    /// One of this library's engines, on the threads that the solver is set to. It gets inputs in
    /// batches if it is faster so, and gets no hard cases. It solves a repeated input again.
    pub fn engine(name: impl Into<String>, solver: Solver) -> Self {
        Self::of(name.into(), Runner::Engine(solver.without_reuse())).cases(Cases::Real)
    }

    /// Asks it for one part only.
    #[must_use]
    #[doc(hidden)]
    pub fn only(self, part: Part) -> Self {
        Self { part: Some(part), ..self }
    }

    /// Says whether it gets the hard cases. The default is [`Cases::All`].
    #[must_use]
    #[doc(hidden)]
    pub fn cases(self, cases: Cases) -> Self {
        Self { cases, ..self }
    }

    /// Names the input that its author runs it on. A check starts with that.
    #[must_use]
    #[doc(hidden)]
    pub fn own_input(self, name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { own_input: Some((name.into(), bytes.into())), ..self }
    }

    /// Says, in a sentence, why it may attempt a part that it cannot be asked for. It can then be
    /// found wrong, but not right.
    #[must_use]
    #[doc(hidden)]
    pub fn doubted(self, doubt: impl Into<String>) -> Self {
        Self { doubt: Some(doubt.into()), ..self }
    }

    pub(crate) fn kind(&self) -> ContenderKind {
        match &self.runner {
            Runner::Engine(_) => ContenderKind::Engine,
            Runner::Program(program) => program.kind(),
            Runner::Absent => ContenderKind::Program,
        }
    }

    pub(crate) fn as_program(&mut self) -> Option<&mut (dyn Program + 'a)> {
        if let Runner::Program(program) = &mut self.runner { Some(&mut **program) } else { None }
    }

    /// The parts that it solves.
    pub(crate) fn parts(&self) -> Vec<Part> {
        let is_solved = |part: &Part| self.part.is_none_or(|only| only == *part);
        Part::BOTH
            .into_iter()
            .filter(|it| is_solved(it) && !matches!(self.runner, Runner::Absent))
            .collect()
    }

    /// How many inputs it needs at once to run at its speed.
    pub(crate) fn inputs_per_call(&self, puzzle: Puzzle) -> usize {
        if let Runner::Engine(solver) = &self.runner { solver.batch_len(puzzle) } else { 1 }
    }

    /// Its replies to some parts of each of some inputs, and the time for all that it answered.
    pub(crate) fn run(&mut self, questions: &[(&str, &[Part])]) -> (Vec<Reply>, Duration) {
        match &mut self.runner {
            Runner::Engine(solver) => {
                let is_only = |part: &Part| questions.iter().all(|(_, parts)| *parts == [*part]);
                let solver =
                    Part::BOTH.into_iter().find(is_only).into_iter().fold(*solver, Solver::only);
                let inputs: Vec<&str> = questions.iter().map(|(input, _)| *input).collect();
                let (results, time) = clocked(|| solver.solve_batch(&inputs));
                let replies = results.into_iter().zip(questions).map(|(result, (_, parts))| {
                    let solution = result.map_err(|error| Fault::NoAnswer(error.to_string()))?;
                    Ok(parts.iter().map(|&part| solution.part(part).into_reading()).collect())
                });
                (replies.collect(), time)
            }
            Runner::Program(program) => {
                let mut total = Duration::ZERO;
                let replies = questions.iter().map(|(input, parts)| {
                    let (readings, time) =
                        panics::catch(|| program.run(input, parts)).map_err(Fault::Crash)??;
                    if readings.len() != parts.len() {
                        let (found, wanted) = (readings.len(), parts.len());
                        return Err(Fault::NoAnswer(format!("gave {found} of {wanted} answers")));
                    }
                    total = total.saturating_add(time);
                    Ok(readings)
                });
                (replies.collect(), total)
            }
            Runner::Absent => (vec![Ok(Vec::new()); questions.len()], Duration::ZERO),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::Burrows;
    use crate::solver::burrows_solved_in;

    #[test]
    fn an_engine_solves_a_repeated_burrow_again() {
        let solver = Solver::new().threads(std::num::NonZeroUsize::MIN);
        let (mut engine, text) = (Contender::engine("auto", solver), Burrows::new(0).text(0));
        assert_eq!(burrows_solved_in(|| engine.run(&[(&*text, &Part::BOTH[..]); 3])), 3);
    }
}
