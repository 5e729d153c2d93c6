//! The settings of a comparison, and its steps from first to last.

use std::cell::RefCell;
use std::fmt;
use std::time::Duration;

use super::cases::{Cases, Extent};
use super::contender::Contender;
use super::gather::{Gathered, Supply};
use super::judge::{Field, Judge};
use super::race::{self, Laps};
use super::referee::{Referee, Rules};
use super::report::Report;
use crate::{Part, Puzzle, Solver, limits};

/// Why a [`Comparison`] gave no report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Halt {
    /// The caller [stopped](Comparison::stop_when) it.
    Stopped,
    /// No input is valid, of the puzzle, and has a part that is wanted.
    NothingToCheck,
}

impl fmt::Display for Halt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Stopped => "the comparison was stopped",
            Self::NothingToCheck => "no input is valid and has the part that is wanted",
        })
    }
}

impl std::error::Error for Halt {}

/// Checks and times some contenders on the same inputs of one puzzle.
///
/// ```
/// use std::num::NonZeroUsize;
/// use amphibox::compare::{Comparison, Contender};
/// use amphibox::{Puzzle, Solver};
///
/// let mine = |input: &str| {
///     let solution = amphibox::solve(input).unwrap();
///     (solution.part1, solution.part2)
/// };
/// let report = Comparison::new(Puzzle::Burrow).count(20).run(&mut [
///     Contender::new("mine", mine),
///     Contender::engine("auto", Solver::new().threads(NonZeroUsize::MIN)),
/// ])?;
/// let [mine, auto] = &report.standings[..] else { unreachable!() };
/// assert!(mine.is_right(), "{mine}");
/// println!("auto is {:.1} times as fast", auto.speed_up(mine).unwrap().value);
/// # Ok::<(), amphibox::compare::Halt>(())
/// ```
#[must_use]
pub struct Comparison<'a> {
    rules: Rules<'a>,
    supply: Supply<'a>,
    count: usize,
    part: Option<Part>,
    cases: Cases,
    extent: Option<Extent>,
    timed: bool,
    budget: Duration,
    shrink_time: Duration,
}

impl fmt::Debug for Comparison<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Comparison").field("puzzle", &self.rules.puzzle).finish_non_exhaustive()
    }
}

impl<'a> Comparison<'a> {
    /// A comparison on inputs shaped like real ones, and then on hard cases. Real warehouses are
    /// 50 × 50, with the robot in the middle and 20,000 moves. Real burrows are two deep, and both
    /// their parts have a solution.
    pub fn new(puzzle: Puzzle) -> Self {
        Self {
            rules: Rules {
                puzzle,
                oracle: Solver::new(),
                seed: 0,
                nobody_home: false,
                stop: Box::new(|| false),
                stopped: false.into(),
            },
            supply: Supply::Real,
            count: 1152,
            part: None,
            cases: Cases::All,
            extent: None,
            timed: true,
            budget: Duration::from_secs(5),
            shrink_time: Duration::from_secs(60),
        }
    }

    /// The seed of the inputs, the hard cases and the order of the rounds. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.rules.seed = seed;
        self
    }

    /// How many distinct inputs to generate, if there are so many and they fit in 512 MiB. The
    /// default is 1,152.
    pub fn count(self, count: usize) -> Self {
        Self { count, ..self }
    }

    /// Generates the inputs with a function of their index, such as
    /// [`Warehouses::text`](crate::generate::Warehouses::text).
    pub fn series(self, text: impl FnMut(u64) -> String + 'a) -> Self {
        Self { supply: Supply::Series(Box::new(text)), ..self }
    }

    /// Takes your own inputs, each with a name, and looks for the [`Mistake`](super::Mistake) in one that fails.
    /// Those of the other puzzle are left out. A contender gets an input as it is, line ends and
    /// all, unless it holds more than the puzzle; then it gets the clean form.
    pub fn inputs<N: Into<String>, B: Into<Vec<u8>>>(
        self,
        inputs: impl IntoIterator<Item = (N, B)>,
    ) -> Self {
        let inputs = inputs.into_iter().map(|(name, bytes)| (name.into(), bytes.into()));
        Self { supply: Supply::Own(inputs.collect()), ..self }
    }

    /// Asks every contender for one part only.
    pub fn only(self, part: Part) -> Self {
        Self { part: Some(part), ..self }
    }

    /// Says whether the hard cases are run. The default is [`Cases::All`].
    pub fn cases(self, cases: Cases) -> Self {
        Self { cases, ..self }
    }

    /// Gives the hard warehouses a size and a number of moves. From 32 × 32, the robot starts in
    /// the middle. By default they are 8 to 16 cells a side, with up to 128 moves.
    pub fn hard_size(self, width: usize, height: usize, moves: usize) -> Self {
        let [width, height] = [width, height].map(|side| side.clamp(3, limits::MAP_SIDE));
        Self { extent: Some(Extent { width, height, moves }), ..self }
    }

    /// Makes only burrows in which no amphipod starts at home at the bottom of its room, which some
    /// solvers count on.
    pub fn nobody_home(mut self) -> Self {
        self.rules.nobody_home = true;
        self
    }

    /// Takes the right answers from this solver. The default is [`Solver::new`].
    pub fn answers_from(mut self, solver: Solver) -> Self {
        self.rules.oracle = solver;
        self
    }

    /// Gives each contender each input once, and times nothing.
    pub fn untimed(self) -> Self {
        Self { timed: false, ..self }
    }

    /// About how long to time all contenders together. Each then has as long again for inputs of
    /// your own that it has not had, and for the hard cases. The default is 5 seconds; with
    /// [`Duration::MAX`], every contender gets every input.
    pub fn budget(self, budget: Duration) -> Self {
        Self { budget, ..self }
    }

    /// The most time for shrinking one counter-example, and for finding one [`Mistake`](super::Mistake). The
    /// default is a minute.
    pub fn shrink_time(self, shrink_time: Duration) -> Self {
        Self { shrink_time, ..self }
    }

    /// Ends the run with [`Halt::Stopped`] once a function says so. It is asked before each call
    /// of a contender.
    pub fn stop_when(mut self, stop: impl FnMut() -> bool + 'a) -> Self {
        let stop = RefCell::new(stop);
        self.rules.stop = Box::new(move || stop.borrow_mut()());
        self
    }

    /// Runs the comparison.
    ///
    /// # Errors
    ///
    /// If it was stopped, or there is nothing to check.
    pub fn run(mut self, contenders: &mut [Contender<'_>]) -> Result<Report, Halt> {
        if let Some(part) = self.part {
            self.rules.oracle = self.rules.oracle.only(part);
        }
        let own = matches!(self.supply, Supply::Own(_));
        let Gathered { tasks, costs, refused } = self.supply.gather(self.count, &self.rules);
        let rules = &self.rules;
        // A contender's own part is put back below, so that it can be used again.
        let own_parts: Vec<_> = contenders.iter().map(|contender| contender.part).collect();
        contenders.iter_mut().for_each(|it| it.part = it.part.or(self.part));

        let referees = contenders.iter_mut().map(|contender| Referee::new(contender, rules));
        let mut field = Field { referees: referees.collect(), tasks: &tasks };
        let mut laps = vec![Laps::default(); field.referees.len()];
        if self.timed && !tasks.is_empty() {
            let per_call = |referee: &Referee| referee.contender.inputs_per_call(rules.puzzle);
            let per_call: Vec<_> = field.referees.iter().map(per_call).collect();
            laps = race::race(&mut field, &per_call, &costs, self.budget.as_secs_f64(), rules.seed);
        }
        let Self { cases, extent, timed, budget, shrink_time, .. } = self;
        let judge = Judge { rules, tasks: &tasks, own, cases, extent, timed, budget, shrink_time };
        let standing = |(referee, laps)| judge.standing(referee, laps);
        let standings = field.referees.into_iter().zip(laps).map(standing).collect();

        contenders.iter_mut().zip(own_parts).for_each(|(contender, part)| contender.part = part);
        if rules.must_stop() {
            Err(Halt::Stopped)
        } else if tasks.is_empty() {
            Err(Halt::NothingToCheck)
        } else {
            Ok(Report { puzzle: rules.puzzle, inputs: tasks.len(), refused, standings })
        }
    }
}
