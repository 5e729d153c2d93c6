//! Learning from a few runs how a solver is run: where it takes its input from, the puzzle, the
//! parts, the line ends, and which of the numbers that it prints are the answers.
//!
//! The solver is given a sample input by each likely way in turn. It reads ours once it prints
//! numbers that are like the right answers and that change with the input. A setting that the user
//! gave is never changed.

mod files;
mod numbers;

use std::collections::VecDeque;
use std::io;

use amphibox::compare;
use amphibox::{Part, Puzzle};

use self::files::{FoundInput, Surroundings, Way};
use self::numbers::{Learned, Sample};
use super::death::{Cause, Death, RunError};
use super::denial::{Denial, Denied};
use super::entry::SolverEntry;
use super::setup::Form;
use super::words::Commands;
use super::{Outside, answers};
use crate::status::Failure;

/// The most ways in to try, and how many of those on which it crashed get further tries.
const WAYS: (usize, usize) = (8, 3);

/// The search ends with this many time-outs.
const TIMEOUTS: usize = 2;

/// A solver that is known to read our inputs. Its setup has all that was learned.
pub struct Hooked {
    pub outside: Outside,
    pub puzzle: Puzzle,
    /// The puzzle input that the solver reads when the user runs it.
    pub own_input: Option<FoundInput>,
    /// Why a part is not judged.
    pub remark: Option<String>,
    /// Whether the solver may be meant to solve that part, so that it cannot be called right.
    pub has_doubt: bool,
}

/// Why a solver could not be hooked up.
pub enum Unhooked {
    TooSlow(String),
    Other(String),
}

impl From<io::Error> for Unhooked {
    fn from(error: io::Error) -> Self {
        Self::Other(format!("its folder cannot be copied: {error}"))
    }
}

impl SolverEntry {
    /// The headline for a solver that was [too slow](Unhooked::TooSlow).
    pub fn too_slow(&self, why: &str) -> String {
        format!("Undecided: {} finished no input: {why}.", self.name)
    }

    pub fn unhooked(&self, why: &str) -> Failure {
        Failure::Usage(format!("cannot hook up {}: {why}", amphibox::text::quote(&self.name)))
    }
}

/// What follows the headline for a solver that was too slow.
pub const MORE_TIME: &str = "\n`--timeout SECONDS` gives it more time.\n";

/// Which way in is tried first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FirstTry {
    AsGiven,
    Likeliest,
}

/// Hooks a solver up for the likeliest of some puzzles that it solves.
pub fn hook_up(
    entry: &SolverEntry,
    puzzles: &[Puzzle],
    first: FirstTry,
) -> Result<Hooked, Unhooked> {
    if entry.worker || matches!(entry.commands, Commands::ByPart(_)) {
        return by_asking(entry, puzzles);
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

/// What came of a try that did not hook the solver up.
enum Miss {
    TooSlow(String),
    SameAnswers,
    NoAnswers(String),
    Death(Death),
}

impl Miss {
    /// The lower, the more it tells of why the solver cannot be hooked up.
    fn rank(&self) -> u8 {
        match self {
            Self::TooSlow(_) => 0,
            Self::SameAnswers => 1,
            Self::Death(Death { cause: Cause::MissingFile, .. }) => 3,
            Self::NoAnswers(_) | Self::Death(_) => 2,
        }
    }

    fn may_be_of_the_input(&self) -> bool {
        match self {
            Self::Death(death) => death.cause != Cause::MissingFile,
            miss => matches!(miss, Self::NoAnswers(_)),
        }
    }
}

struct Search<'a> {
    entry: &'a SolverEntry,
    puzzles: &'a [Puzzle],
    surroundings: Surroundings,
    waiting: VecDeque<Try>,
    tried: Vec<(Way, Miss)>,
    /// The likely answers of runs that turned out not to depend on the input.
    constants: Vec<Vec<i128>>,
    timeouts: usize,
    /// The first that a try has met.
    denial: Option<Denial>,
    /// The limit that the copy has reached, in words.
    limit: Option<String>,
}

impl Search<'_> {
    fn run(&mut self) -> Result<Hooked, Unhooked> {
        let mut retried = Vec::new();
        while let Some(next) = self.waiting.pop_front().filter(|_| self.timeouts < TIMEOUTS) {
            let earlier =
                || self.tried.iter().map(|(way, _)| way).filter(|it| it.puzzle == next.way.puzzle);
            // However many inputs lie around, standard input and an argument get their turn.
            let is_one_too_many = next.way.has_files() && earlier().count() >= WAYS.0;
            if next.is_first && (is_one_too_many || earlier().any(|way| *way == next.way)) {
                continue;
            }
            let miss = match self.attempt(&next)? {
                Ok(hooked) => return Ok(hooked),
                Err(miss) => miss,
            };
            // It may read this way, and trip over the line ends or over this one sample.
            let retries = retried.iter().filter(|&&puzzle| puzzle == next.way.puzzle).count();
            if next.is_first && miss.may_be_of_the_input() && retries < WAYS.1 {
                retried.push(next.way.puzzle);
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
        Err(self.failure())
    }

    /// Puts ways at the front of those that wait.
    fn try_next(&mut self, ways: Vec<Way>) {
        for way in ways.into_iter().rev().filter(|_| self.entry.given.input_files.is_empty()) {
            let form = way.form(self.entry);
            self.waiting.push_front(Try { way, form, sample: 0, is_first: true });
        }
    }

    fn attempt(&mut self, next: &Try) -> Result<Result<Hooked, Miss>, Unhooked> {
        let Try { way, form, sample: first, .. } = next;
        let mut outside = Outside::new(self.entry, way.setup(self.entry, *form))?;
        outside.withholds_stdin = !way.is_as_given(self.entry);
        let mut texts = compare::samples(way.puzzle);
        texts.swap(0, *first);

        let printed = outside.printed(&texts[0]);
        self.denial = self.denial.take().or(outside.denial().cloned());
        self.limit.clone_from(&outside.copy.limit);
        let printed = match printed {
            Ok(printed) => printed,
            Err(error @ RunError::Timeout(_)) => return Ok(Err(Miss::TooSlow(error.to_string()))),
            Err(error @ RunError::Flooded) => return Ok(Err(Miss::NoAnswers(error.to_string()))),
            Err(error @ RunError::Unstarted(_)) => {
                return Err(Unhooked::Other(format!("it {error}")));
            }
        };
        let death = printed.death.clone();
        if let Some(death) = &death {
            // No other way in would bring it its packages.
            if death.cause == Cause::Denial
                && outside.denial().is_some_and(|it| it.denied == Denied::Download)
            {
                return Err(Unhooked::Other(format!("it {death}")));
            }
            // A solver that misses its file may go on to download it.
            if matches!(death.cause, Cause::MissingFile | Cause::Denial) {
                self.try_next(self.surroundings.ways_past(way, &printed.errors));
            }
            if death.cause == Cause::MissingFile {
                return Ok(Err(Miss::Death(death.clone())));
            }
        }
        let sample = Sample::new(&texts[0], printed);
        let likely = sample.likely_answers();
        if !sample.has_a_right_answer() {
            // The answers to one of the user's files tell which file it reads.
            let read = self.surroundings.ways_to_files_with(&sample.numbers());
            let is_known =
                !read.is_empty() && likely.iter().all(|it| self.surroundings.has_answer(it));
            let is_constant = is_known || self.constants.contains(&likely);
            self.try_next(
                read.into_iter().filter(|way| self.puzzles.contains(&way.puzzle)).collect(),
            );
            match death {
                _ if is_constant => return Ok(Err(Miss::SameAnswers)),
                Some(death) if likely.is_empty() => return Ok(Err(Miss::Death(death))),
                None if likely.is_empty() && self.entry.given.patterns.is_empty() => {
                    return Ok(Err(Miss::NoAnswers(sample.in_words())));
                }
                _ => {}
            }
        }

        let mut samples = vec![sample];
        for text in &texts[1..3] {
            samples.extend(outside.printed(text).ok().map(|printed| Sample::new(text, printed)));
            if samples.len() > 1
                && samples.iter().all(|it| it.prints_all(&likely))
                && !likely.is_empty()
                && !samples.iter().any(Sample::has_a_right_answer)
            {
                self.constants.push(likely);
                return Ok(Err(Miss::SameAnswers));
            }
        }
        // A wrong search often finds no solution at all, and so may seem not to solve a part.
        let mut learned = numbers::learn(&samples, &outside.setup);
        let mut further = texts[3..].iter();
        while learned.as_ref().is_some_and(|it| it.may_do_both)
            && let Some(Ok((text, printed))) =
                further.next().map(|it| outside.printed(it).map(|printed| (it, printed)))
        {
            samples.push(Sample::new(text, printed));
            learned = numbers::learn(&samples, &outside.setup);
        }
        let Some(Learned { part, patterns, remark, has_doubt, .. }) = learned else {
            return Ok(Err(
                death.map_or_else(|| Miss::NoAnswers(samples[0].in_words()), Miss::Death)
            ));
        };
        let unread = part
            .filter(|_| self.entry.given.part.is_none() && self.entry.given.input_files.is_empty());
        if let Some(both) = unread.and_then(|part| self.with_second_file(way, part, &samples))
            && let Ok(hooked) = self.attempt(&both)?
            && hooked.outside.setup.part.is_none()
        {
            return Ok(Ok(hooked));
        }
        let remark = remark.or((form.unfolded && self.entry.given.part.is_none())
            .then(|| "It reads the burrow unfolded, so part 1 is not judged.".into()));
        outside.withholds_stdin = false;
        outside.setup.part = part;
        outside.setup.patterns.extend(patterns);
        let own_input = way.input.clone();
        let mut hooked = Hooked { outside, puzzle: way.puzzle, own_input, remark, has_doubt };

        let failed = samples.iter().find(|it| !it.is_right(&hooked.outside.setup));
        if next.is_first
            && let Some(form) = failed.and_then(|it| hooked.mending_form(&it.input))
        {
            let again = self.attempt(&Try { form, is_first: false, ..next.clone() })?;
            return Ok(again.or(Ok(hooked)));
        }
        Ok(Ok(hooked))
    }

    /// A solver that seems to do one part may read a file of its own for the other. It then always
    /// prints that file's answer.
    fn with_second_file(&self, way: &Way, solved: Part, samples: &[Sample]) -> Option<Try> {
        let mut constants = samples.first().filter(|_| way.has_one_file())?.numbers();
        constants.retain(|number| samples.iter().all(|it| it.numbers().contains(number)));
        let other = if solved == Part::One { Part::Two } else { Part::One };
        let way = self.surroundings.way_with_file_for(way, other, &constants)?;
        Some(Try { form: way.form(self.entry), way, sample: 0, is_first: true })
    }

    fn failure(&self) -> Unhooked {
        let puzzle = self.tried.first().map(|(way, _)| way.puzzle);
        let tried = || self.tried.iter().filter(|(way, _)| Some(way.puzzle) == puzzle);
        let telling =
            self.tried.iter().filter(|(way, miss)| Some(way.puzzle) == puzzle || miss.rank() < 1);
        let Some((way, miss)) = telling.min_by_key(|(_, miss)| miss.rank()) else {
            return Unhooked::Other("there is no puzzle to try it on".into());
        };
        let cause = if let Miss::Death(death) = miss { Some(death.cause) } else { None };
        let denial = self.denial.iter().filter(|_| cause != Some(Cause::Denial));
        let denial: String = denial.map(|denial| format!(". It {denial}")).collect();
        let with = format!("with a {} {way}, it", way.puzzle);
        let why = match miss {
            Miss::TooSlow(cause) => return Unhooked::TooSlow(format!("{with} {cause}{denial}")),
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
        Unhooked::Other(words)
    }
}

impl Hooked {
    /// Ends its workers, and gives the remark and the solver's own notes.
    pub fn notes(&mut self) -> Vec<String> {
        self.remark.iter().cloned().chain(self.outside.notes()).collect()
    }

    /// Line ends with which the solver is right on an input that it failed. Its author may have
    /// saved the input so, unless a flag or the author's own file says otherwise.
    pub fn mending_form(&mut self, input: &str) -> Option<Form> {
        let before = self.outside.setup.form;
        if self.own_input.is_some() || before != Form::default() {
            return None;
        }
        let parts = self.outside.setup.parts();
        let right = answers::right(input, &parts);
        let mends = Form::LINE_ENDS.into_iter().skip(1).find(|&form| {
            self.outside.setup.form = form;
            self.outside.solve(input, &parts).is_ok_and(|(found, _)| found == right)
        });
        self.outside.setup.form = before;
        // A solver that is right now and then is not mended by anything.
        mends.filter(|_| !self.outside.solve(input, &parts).is_ok_and(|(found, _)| found == right))
    }
}

/// A worker, or a solver with a command for each part, says which answer is which. All that is
/// left to learn is the puzzle, and whether a worker solves only one part.
fn by_asking(entry: &SolverEntry, puzzles: &[Puzzle]) -> Result<Hooked, Unhooked> {
    let mut outside = Outside::new(entry, entry.given.clone())?;
    let answers = |puzzle: &Puzzle| {
        let text = compare::samples(*puzzle).remove(0);
        entry.given.parts().into_iter().any(|part| outside.solve(&text, &[part]).is_ok())
    };
    let solved = match entry.given.puzzle.filter(answers) {
        Some(given) => vec![given],
        None => {
            outside.contender().puzzles().map_err(|it| Unhooked::Other(it.replace('\n', "; ")))?
        }
    };
    let Some(&puzzle) = puzzles.iter().find(|it| solved.contains(it)) else {
        return Err(Unhooked::Other("it solves the other puzzle".into()));
    };
    outside.setup.puzzle = Some(puzzle);
    let text = compare::samples(puzzle).remove(0);
    if entry.worker && entry.given.part.is_none() && outside.solve(&text, &Part::BOTH).is_err() {
        let right = Sample::right_answers(&text);
        let mut solves = |part: &Part| {
            let found = outside.solve(&text, &[*part]);
            found.is_ok_and(|(found, _)| found == [Some(right[part.number() - 1])])
        };
        let solved: Vec<_> = Part::BOTH.into_iter().filter(|part| solves(part)).collect();
        outside.setup.part = solved.first().copied().filter(|_| solved.len() == 1);
    }
    let remark = outside.setup.part.filter(|_| entry.given.part.is_none());
    let remark =
        remark.map(|_| "It gives no answer to the other part, which is not judged.".into());
    Ok(Hooked { outside, puzzle, own_input: None, remark, has_doubt: false })
}
