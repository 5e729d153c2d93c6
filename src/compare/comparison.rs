//! The settings of a comparison, and its steps from first to last.

use std::cell::RefCell;
use std::fmt;
use std::time::Duration;

use super::instructions::Sample;
use super::measurement::Measurement;
use super::report::{Report, Standing};
use super::summary::Summary;
use super::{fingerprint, gate};
use crate::check::{Assessment, Extent, Gathered, Judged, Rules, Supply, Task, Watch, judge};
use crate::contender::{Cases, Contender};
use crate::timing::{self, Times};
use crate::{Part, Puzzle, Solver, limits};

/// Why a [`Comparison`] gave no report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum_macros::Display)]
#[non_exhaustive]
pub enum Halt {
    /// The caller [stopped](Comparison::stop_when) it.
    #[strum(to_string = "the comparison was stopped")]
    Stopped,
    /// No input is valid, of the puzzle, and has a part that is wanted.
    #[strum(to_string = "no input is valid and has the part that is wanted")]
    NothingToCheck,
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
    watch: Box<Watch<'a>>,
    supply: Supply<'a>,
    count: usize,
    part: Option<Part>,
    timed: bool,
    budget: Duration,
    /// The earlier figures and the threshold of a gate.
    baseline: Option<(Vec<Measurement>, f64)>,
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
            rules: Rules::new(puzzle),
            watch: Box::new(|_| ()),
            supply: Supply::Real,
            count: 1152,
            part: None,
            timed: true,
            budget: Duration::from_secs(5),
            baseline: None,
        }
    }

    /// A comparison that times nothing, and has only the inputs that every solver gets: 32 hard
    /// cases, and for the warehouse 8 real-shaped inputs too. Any [`inputs`](Self::inputs) of your
    /// own come before these. A fast solver also gets all the other hard cases, which for the
    /// burrow are all the real inputs that there are.
    ///
    /// ```
    /// use amphibox::compare::{Comparison, Contender, Verdict};
    /// use amphibox::{Part, Puzzle};
    ///
    /// let mine = Contender::of_part("mine", Part::One, |input| input.find('A'));
    /// let standing = &Comparison::check(Puzzle::Burrow).run(&mut [mine])?.standings[0];
    /// assert_eq!(standing.verdict(), Verdict::Wrong);
    /// # Ok::<(), amphibox::compare::Halt>(())
    /// ```
    pub fn check(puzzle: Puzzle) -> Self {
        Self::new(puzzle).count(0).untimed().budget(Duration::MAX)
    }

    /// The seed of the inputs, the hard cases and the order of the rounds. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.rules.seed = seed;
        self
    }

    /// How many distinct inputs to generate, if there are so many and they fit in 512 MiB. The
    /// default is 1,152. However few they are, a solver also gets those of a [`check`](Self::check).
    pub fn count(self, count: usize) -> Self {
        Self { count, ..self }
    }

    /// Generates the inputs with a function of their index, such as
    /// [`Warehouses::text`](crate::generate::Warehouses::text).
    #[doc(hidden)]
    pub fn series(self, text: impl FnMut(u64) -> String + 'a) -> Self {
        Self { supply: Supply::Series(Box::new(text)), ..self }
    }

    /// Takes your own inputs, each with a name, and looks in them for where a
    /// failure sets in. Those of the other puzzle are left out. A contender gets an input as it is,
    /// line ends and all, unless it holds more than the puzzle; then it gets the clean form.
    pub fn inputs<N: Into<String>, B: Into<Vec<u8>>>(
        self,
        inputs: impl IntoIterator<Item = (N, B)>,
    ) -> Self {
        let inputs = inputs.into_iter().map(|(name, bytes)| (name.into(), bytes.into()));
        Self { supply: Supply::Own(inputs.collect()), ..self }
    }

    /// Asks every contender for one part only.
    #[doc(hidden)]
    pub fn only(self, part: Part) -> Self {
        Self { part: Some(part), ..self }
    }

    /// Says whether the hard cases are run. The default is [`Cases::All`].
    #[doc(hidden)]
    pub fn cases(mut self, cases: Cases) -> Self {
        self.rules.cases = cases;
        self
    }

    /// Gives the hard warehouses a size and a number of moves. From 32 × 32, the robot starts in
    /// the middle.
    #[doc(hidden)]
    pub fn hard_size(mut self, width: usize, height: usize, moves: usize) -> Self {
        let [width, height] = [width, height].map(|side| side.clamp(3, limits::MAP_SIDE));
        self.rules.extent = Some(Extent { width, height, moves });
        self
    }

    /// Makes only burrows in which no amphipod starts at home at the bottom of its room, which some
    /// solvers count on.
    #[doc(hidden)]
    pub fn nobody_home(mut self) -> Self {
        self.rules.nobody_home = true;
        self
    }

    /// Takes the right answers from this solver. The default is [`Solver::new`].
    #[doc(hidden)]
    pub fn answers_from(mut self, solver: Solver) -> Self {
        self.rules.oracle = solver;
        self
    }

    /// Gives each contender each input once, and times nothing.
    #[doc(hidden)]
    pub fn untimed(self) -> Self {
        Self { timed: false, ..self }
    }

    /// About how long to time all contenders together. Each then has as long again for inputs of
    /// your own that it has not had. No budget cuts short the inputs that a verdict needs. The
    /// default is 5 seconds; with [`Duration::MAX`], every contender gets every input.
    pub fn budget(self, budget: Duration) -> Self {
        Self { budget, ..self }
    }

    /// Names what the [gate](Summary::hold_against) will be given. While that would be undecided,
    /// the timing goes through its rounds again, for up to four times the budget in all.
    #[doc(hidden)]
    pub fn baseline(self, earlier: &Summary, threshold: f64) -> Self {
        Self { baseline: Some((earlier.results.clone(), threshold)), ..self }
    }

    /// The most time for shrinking one counter-example, and for finding where one
    /// failure sets in. The default is a minute.
    #[doc(hidden)]
    pub fn shrink_time(mut self, shrink_time: Duration) -> Self {
        self.rules.shrink_time = shrink_time;
        self
    }

    /// Ends the run with [`Halt::Stopped`] once a function says so. It is asked before each call
    /// of a contender.
    #[doc(hidden)]
    pub fn stop_when(mut self, stop: impl FnMut() -> bool + 'a) -> Self {
        self.rules.stop = RefCell::new(Box::new(stop));
        self
    }

    /// Calls a function whenever more is known of a contender: after each input outside the timing,
    /// as soon as it is found wrong, and after each finding about its mistake.
    #[doc(hidden)]
    pub fn watch(self, watch: impl Fn(&Assessment) + 'a) -> Self {
        Self { watch: Box::new(watch), ..self }
    }

    fn gather(&mut self) -> Gathered {
        self.rules.oracle = self.part.into_iter().fold(self.rules.oracle, Solver::only);
        std::mem::replace(&mut self.supply, Supply::Real).gather(self.count, &self.rules)
    }

    /// Its inputs alone, to count [`Instructions`](super::Instructions) on.
    #[doc(hidden)]
    pub fn sample(mut self) -> Sample {
        Sample(self.gather().tasks)
    }

    /// Runs the comparison.
    ///
    /// # Errors
    ///
    /// If it was stopped, or there is nothing to check.
    pub fn run(mut self, contenders: &mut [Contender<'_>]) -> Result<Report, Halt> {
        let is_check = self.count == 0 && !matches!(self.supply, Supply::Own(_));
        let Gathered { tasks, refused } = self.gather();
        let rules = &self.rules;
        if tasks.is_empty() && !is_check {
            return Err(if rules.must_stop() { Halt::Stopped } else { Halt::NothingToCheck });
        }
        let mut solvers: Vec<_> =
            contenders.iter_mut().map(|it| judge(it, rules, &tasks, &self.watch)).collect();
        let (times, passes) = self.time(&mut solvers, &tasks);
        let standing =
            |(solver, times): (Judged, _)| Standing::new(solver.finish(self.budget), times);
        let standings = solvers.into_iter().zip(times).map(standing).collect();
        if rules.must_stop() {
            return Err(Halt::Stopped);
        }
        let (puzzle, inputs, fingerprint) = (rules.puzzle, tasks.len(), fingerprint::of(&tasks));
        Ok(Report { puzzle, inputs, fingerprint, passes, refused, standings })
    }

    /// Each solver's times, and how many passes through the rounds they took.
    fn time(&self, solvers: &mut [Judged], tasks: &[Task]) -> (Vec<Times>, usize) {
        if !self.timed || tasks.is_empty() {
            return (vec![Times::default(); solvers.len()], 0);
        }
        let costs = timing::costs(tasks, &self.rules.oracle);
        let pass = |all: &mut [Judged]| timing::race(all, &costs, self.budget, self.rules.seed);
        let (mut times, mut passes) = (pass(solvers), 1);
        while passes < gate::MOST_PASSES && self.is_undecided(solvers, &times) {
            times.iter_mut().zip(pass(solvers)).for_each(|(all, more)| all.add_pass(more, passes));
            passes += 1;
        }
        (times, passes)
    }

    fn is_undecided(&self, solvers: &[Judged], times: &[Times]) -> bool {
        let Some((earlier, threshold)) = &self.baseline else { return false };
        let row = |(solver, times): (&Judged, &Times)| {
            Measurement::new(&Standing::new(solver.known().clone(), times.clone()), None, None)
        };
        gate::is_undecided(&Vec::from_iter(solvers.iter().zip(times).map(row)), earlier, *threshold)
    }
}
