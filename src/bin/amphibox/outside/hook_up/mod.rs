//! Learning from a few runs how a solver is run: where it takes its input from, the puzzle, the
//! parts, the line ends, and which of the numbers that it prints are the answers.
//!
//! The solver is given a sample input by each likely way in turn. It reads ours once it prints
//! numbers that are like the right answers and that change with the input. A setting that the user
//! gave is never changed.

mod files;
mod miss;
mod worker;

use std::collections::{HashSet, VecDeque};
use std::time::{Duration, Instant};

use amphibox::internal::printed::{Lesson, Sample};
use amphibox::{Part, Puzzle, compare};

use self::files::{Surroundings, Way};
use self::miss::Miss;
pub use self::miss::Refusal;
use super::death::{Cause, Death, RunError};
use super::denial::{Denial, Denied};
use super::entry::SolverEntry;
use super::hooked::Hooked;
use super::launcher::Printed;
use super::setup::{Form, Setup};
use super::solver::Outside;

/// The most ways in to try, and how many of those on which it failed get further tries.
const WAYS: (usize, usize) = (8, 3);

/// The search ends with this many time-outs.
const TIMEOUTS: usize = 2;

/// Once the first try has ended, no other is begun after this long.
const TIME_FOR_TRIES: Duration = Duration::from_secs(60);

/// A wrong search may print a number above this for "no solution". It may do so on many burrows, so
/// only this many that it answers alike show that it does not read them.
const NO_SOLUTION: (i128, usize) = (999_998, 8);

/// The time for one more run after the time-outs, unless the user has set it.
const TIME_FOR_EASIEST: Duration = Duration::from_secs(30);

/// Which way in is tried first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FirstTry {
    AsGiven,
    Likeliest,
}

/// Hooks a solver up for the likeliest of some puzzles that it solves, or for the one that it names.
pub fn hook_up(
    entry: &SolverEntry,
    puzzles: &[Puzzle],
    first: FirstTry,
) -> Result<Hooked, Refusal> {
    let puzzles = entry.given.puzzle.as_ref().map_or(puzzles, std::slice::from_ref);
    if entry.worker {
        return worker::by_asking(entry, puzzles);
    }
    let surroundings = Surroundings::of(entry);
    let mut ways = surroundings.ways(entry, puzzles);
    if first == FirstTry::AsGiven {
        ways.sort_by_key(|way| !way.is_as_given(entry));
    }
    let tries =
        ways.into_iter().map(|way| Try { form: way.form(entry), way, sample: 0, is_first: true });
    let mut search = Search {
        entry,
        puzzles,
        surroundings,
        waiting: tries.collect(),
        tried: Vec::new(),
        outside: None,
        last_words: String::new(),
        constants: Vec::new(),
        timeouts: 0,
        denial: None,
        limit: None,
    };
    search.run()
}

/// One way in, with one form and the sample that is run first.
#[derive(Clone)]
struct Try {
    way: Way,
    form: Form,
    sample: usize,
    /// Whether the way has had no other try.
    is_first: bool,
}

struct Search<'a> {
    entry: &'a SolverEntry,
    puzzles: &'a [Puzzle],
    surroundings: Surroundings,
    waiting: VecDeque<Try>,
    tried: Vec<(Way, Miss)>,
    /// The solver of the last try, whose copy serves again for the same input files.
    outside: Option<Outside>,
    /// All but the digits of what the first run of the last try printed.
    last_words: String,
    /// The likely answers of runs that turned out not to depend on the input.
    constants: Vec<Vec<i128>>,
    timeouts: usize,
    /// The first that a try has met.
    denial: Option<Denial>,
    /// The limit that the copy has reached, in words.
    limit: Option<String>,
}

impl Search<'_> {
    fn run(&mut self) -> Result<Hooked, Refusal> {
        let (mut retried, mut start) = (HashSet::new(), None::<Instant>);
        while let Some(next) = self.waiting.pop_front().filter(|_| self.timeouts < TIMEOUTS) {
            if start.is_some_and(|start| start.elapsed() > TIME_FOR_TRIES) && self.timeouts == 0 {
                break;
            }
            let earlier =
                || self.tried.iter().map(|(way, _)| way).filter(|it| it.puzzle == next.way.puzzle);
            // However many inputs lie around, standard input and an argument get their turn.
            let is_one_too_many = next.way.has_files() && earlier().count() >= WAYS.0;
            if next.is_first && (is_one_too_many || earlier().any(|way| *way == next.way)) {
                continue;
            }
            let miss = match self.attempt(&next)? {
                Ok(outside) => return Ok(self.hooked(next.way.puzzle, Ok(outside))),
                Err(miss) => miss,
            };
            start = start.or(Some(Instant::now()));
            // It may read this way, and trip over the line ends or over this one sample. A way on
            // which it ends just as on an earlier one has not reached it.
            if next.is_first
                && miss.may_be_of_the_input()
                && retried.len() < WAYS.1
                && retried.insert(self.last_words.clone())
            {
                let again = Try { is_first: false, ..next.clone() };
                let forms = next.way.other_forms(self.entry, next.form);
                self.waiting.extend(forms.into_iter().map(|form| Try { form, ..again.clone() }));
                self.waiting.extend((1..3).map(|sample| Try { sample, ..again.clone() }));
            }
            self.timeouts += usize::from(matches!(miss, Miss::TooSlow(_)));
            if next.is_first {
                self.tried.push((next.way, miss));
            }
        }
        self.failure()
    }

    fn hooked(&self, puzzle: Puzzle, outside: Result<Outside, String>) -> Hooked {
        Hooked { entry: self.entry.clone(), puzzle, outside }
    }

    /// Puts ways at the front of those that wait.
    fn try_next(&mut self, ways: Vec<Way>) {
        for way in ways.into_iter().rev().filter(|_| self.entry.given.input_files.is_empty()) {
            let form = way.form(self.entry);
            self.waiting.push_front(Try { way, form, sample: 0, is_first: true });
        }
    }

    /// The solver, ready for a way.
    fn outside(&mut self, way: &Way, form: Form) -> Result<Outside, Refusal> {
        let setup = way.setup(self.entry, form);
        let last = self.outside.take().filter(|it| it.setup.input_files == setup.input_files);
        let mut outside = last.map_or_else(|| Outside::new(self.entry, setup.clone()), Ok)?;
        outside.set_up(setup);
        (outside.withholds_stdin, outside.slowest) = (!way.is_as_given(self.entry), None);
        Ok(outside)
    }

    fn attempt(&mut self, next: &Try) -> Result<Result<Outside, Miss>, Refusal> {
        let Try { way, form, .. } = next;
        let mut outside = self.outside(way, *form)?;
        let (lesson, samples) = match self.study(next, &mut outside)? {
            Ok(studied) => studied,
            Err(miss) => {
                self.outside = Some(outside);
                return Ok(Err(miss));
            }
        };
        let (part, given) =
            (lesson.parts.first().copied().filter(|_| lesson.parts.len() == 1), &self.entry.given);
        let unread = part.filter(|_| given.part.is_none() && given.input_files.is_empty());
        if let Some(both) = unread.and_then(|part| self.with_second_file(way, part, &samples))
            && let Ok(outside) = self.attempt(&both)?
            && outside.setup.part.is_none()
        {
            return Ok(Ok(outside));
        }
        let unfolded = (outside.setup.part != self.entry.given.part)
            .then(|| "It reads the burrow unfolded, so part 1 is not judged.".into());
        let Lesson { reader, remark, doubt, .. } = lesson;
        outside.withholds_stdin = false;
        outside.setup = Setup { part, reader, remark: remark.or(unfolded), doubt, ..outside.setup };
        Ok(Ok(outside))
    }

    /// Gives the solver samples until it is known where its answers stand.
    fn study(
        &mut self,
        next: &Try,
        outside: &mut Outside,
    ) -> Result<Result<(Lesson, Vec<Sample>), Miss>, Refusal> {
        let mut texts = compare::samples(next.way.puzzle);
        texts.swap(0, next.sample);
        let printed = outside.printed(&texts[0]);
        self.denial = self.denial.take().or(outside.denial().cloned());
        self.limit.clone_from(&outside.copy.limit);
        let printed = match printed {
            Ok(printed) => printed,
            Err(error @ RunError::Timeout(_)) => return Ok(Err(Miss::TooSlow(error.to_string()))),
            Err(error @ RunError::Flooded) => return Ok(Err(Miss::NoAnswers(error.to_string()))),
            Err(error @ RunError::Unstarted(_)) => return Err(Refusal(format!("it {error}"))),
        };
        let words = printed.iter().flat_map(|it| it.text.chars().chain(it.errors.chars()));
        self.last_words = words.filter(|c| !c.is_ascii_digit()).collect();
        let sample = |outside: &Outside, text: &str, printed: &[Printed]| {
            // A failed assertion may be of its author's answer, or else in the other part.
            let mut deaths = printed.iter().filter_map(|it| it.death.as_ref());
            let crash = deaths.find(|death| death.cause != Cause::Unspoken);
            Sample::new(text, outside.output(printed), crash.map(Death::to_string))
        };
        let mut samples = vec![sample(outside, &texts[0], &printed)];
        let likely = samples[0].likely_answers();
        if let Some(miss) = self.misses_input(&next.way, &printed, &samples[0])? {
            return Ok(Err(miss));
        }

        // It may well be right on the user's own input, and a check starts with that run anyway.
        let own = outside.setup.own_input.as_ref().filter(|_| !samples[0].has_a_right_answer());
        texts.splice(1..1, own.map(|(_, own)| String::from_utf8_lossy(own).into()));
        let (part, has_pattern) = (outside.setup.part, !outside.setup.patterns.is_empty());
        let may_be_unsolved =
            next.way.puzzle == Puzzle::Burrow && likely.iter().all(|&it| it > NO_SOLUTION.0);
        let enough = if may_be_unsolved { NO_SOLUTION.1 } else { 2 };
        let mut lesson = Lesson::from(&samples, part, has_pattern);
        for text in &texts[1..] {
            let is_wanted =
                lesson.wants_more || (lesson.parts.is_empty() && samples.len() < enough);
            let Some(Ok(printed)) = is_wanted.then(|| outside.printed(text)) else { break };
            samples.push(sample(outside, text, &printed));
            let is_alike = |it: &Sample| match likely[..] {
                [] => it.output.values().eq(samples[0].output.values()),
                _ => it.likely_answers() == likely,
            };
            if samples.len() >= enough
                && !samples[0].has_a_right_answer()
                && samples.iter().all(is_alike)
            {
                if likely.is_empty() {
                    return Ok(Err(Miss::of(&printed, &samples[samples.len() - 1])));
                }
                self.constants.push(likely);
                return Ok(Err(Miss::SameAnswers));
            }
            lesson = Lesson::from(&samples, part, has_pattern);
        }
        Ok(match lesson.doubt.clone().filter(|_| printed.iter().all(|it| it.death.is_none())) {
            _ if !lesson.parts.is_empty() => Ok((lesson, samples)),
            Some(doubt) => Err(Miss::Unsure(doubt)),
            None => Err(Miss::of(&printed, &samples[0])),
        })
    }

    /// Whether the first run shows that the input has not reached the solver. What it printed may
    /// then tell a better way.
    fn misses_input(
        &mut self,
        way: &Way,
        printed: &[Printed],
        sample: &Sample,
    ) -> Result<Option<Miss>, Refusal> {
        let death = printed.iter().find_map(|it| it.death.as_ref());
        let cause = death.map(|death| death.cause);
        // It may go on from a missing file, to download it or to crash elsewhere.
        let past = Vec::from_iter(
            printed.iter().flat_map(|it| self.surroundings.ways_past(way, &it.errors)),
        );
        let (likely, is_led) = (sample.likely_answers(), !past.is_empty());
        self.try_next(past);
        // No other way in would bring it its packages, or mend its source.
        let needs_download = cause == Some(Cause::Denial)
            && self.denial.as_ref().is_some_and(|it| it.denied == Denied::Download);
        if let Some(death) = death
            && (needs_download
                || (death.cause == Cause::Unloaded
                    && !is_led
                    && sample.output.values().count() == 0))
        {
            return Err(Refusal(format!("it {death}")));
        }
        if cause == Some(Cause::MissingFile) {
            return Ok(Some(Miss::of(printed, sample)));
        } else if sample.has_a_right_answer() {
            return Ok(None);
        }
        // The answers to one of the user's files tell which file it reads.
        let mut read = self.surroundings.ways_to_files_with(&sample.output.values().collect());
        let is_known = !read.is_empty() && likely.iter().all(|it| self.surroundings.has_answer(it));
        read.retain(|way| self.puzzles.contains(&way.puzzle));
        self.try_next(read);
        if is_known || self.constants.contains(&likely) {
            return Ok(Some(Miss::SameAnswers));
        }
        let is_silent = likely.is_empty() && (death.is_some() || !sample.has_label());
        Ok(is_silent.then(|| Miss::of(printed, sample)))
    }

    /// A solver that seems to do one part may read a file of its own for the other. It then always
    /// prints that file's answer.
    fn with_second_file(&self, way: &Way, solved: Part, samples: &[Sample]) -> Option<Try> {
        let numbers = samples.iter().map(|it| it.output.values().collect::<HashSet<_>>());
        let constants = numbers.reduce(|all, more| &all & &more).filter(|_| way.has_one_file())?;
        let other = if solved == Part::One { Part::Two } else { Part::One };
        let way = self.surroundings.way_with_file_for(way, other, &constants)?;
        Some(Try { form: way.form(self.entry), way, sample: 0, is_first: true })
    }

    /// What was tried, for a solver that has finished no input. It gets the easiest burrow too.
    fn too_slow(&mut self, way: &Way, denial: &str) -> Result<Hooked, Refusal> {
        let mut words = String::from("It finished no input");
        for (way, miss) in &self.tried {
            if let Miss::TooSlow(cause) = miss {
                words += &format!(". With a {} like a real one {way}, it {cause}", way.puzzle);
            }
        }
        words += &format!("{denial}. `--timeout SECONDS` gives it more time.");
        if way.puzzle == Puzzle::Burrow {
            let timeout = self.entry.timeout.or(Some(TIME_FOR_EASIEST));
            let mut outside = self.outside(way, way.form(self.entry))?.with_timeout(timeout);
            let (easiest, ended) = (amphibox::internal::easiest_burrow(), "ended in time".into());
            let result = outside.printed(&easiest).map_or_else(|it| it.to_string(), |_| ended);
            words += &format!(" On the easiest real burrow it {result}:\n\n{}", easiest.trim_end());
        }
        Ok(self.hooked(way.puzzle, Err(words)))
    }

    /// A solver that may be right but slow, or right but hard to read, is not refused.
    fn failure(&mut self) -> Result<Hooked, Refusal> {
        let puzzle = self.tried.first().map(|(way, _)| way.puzzle);
        let tried = || self.tried.iter().filter(|(way, _)| Some(way.puzzle) == puzzle);
        let telling =
            self.tried.iter().filter(|(way, miss)| Some(way.puzzle) == puzzle || miss.rank() < 1);
        let Some((way, miss)) = telling.min_by_key(|(_, miss)| miss.rank()) else {
            return Err(Refusal("there is no puzzle to try it on".into()));
        };
        let cause = if let Miss::Death(death) = miss { Some(death.cause) } else { None };
        let denial = self.denial.iter().filter(|_| cause != Some(Cause::Denial));
        let denial: String = denial.map(|denial| format!(". It {denial}")).collect();
        let with = format!("with a {} {way}, it", way.puzzle);
        let why = match miss {
            Miss::TooSlow(_) => return self.too_slow(&way.clone(), &denial),
            Miss::Unsure(doubt) => return Ok(self.hooked(way.puzzle, Err(doubt.clone()))),
            Miss::SameAnswers => {
                "it prints the same answers whatever the input, so its input may be written in \
                 its source, cached in a file, or read by an absolute path"
                    .into()
            }
            Miss::NoAnswers(cause) => format!("{with} {cause}"),
            Miss::Death(death) => format!("{with} {death}"),
        };
        let ways: Vec<_> = tried().map(|(way, _)| way.to_string()).collect();
        let mut words = format!("{why}{denial}. The input was put {}", ways.join(", then "));
        if self.entry.commands.all().any(|words| words.needs_shell()) {
            words += ". The command is not run by a shell, unless you put it in `sh -c '...'`";
        } else if self.entry.given.input_files.is_empty() {
            words += "; `--input-file PATH` names another place";
        }
        if cause == Some(Cause::Assertion) {
            words += ". If it asserts its author's answer, have it print the answer first";
        }
        for limit in self.surroundings.limit.iter().chain(&self.limit) {
            words += &format!(". {}", limit.trim_end_matches('.'));
        }
        Err(Refusal(words))
    }
}
