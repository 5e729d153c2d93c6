//! Judges a number without the solver that gave it.

use std::cmp::Ordering;
use std::fmt;

use rayon::prelude::*;

use super::mistake::Mistake;
use crate::{Answer, Error, Part, Puzzle, Solution};

/// What [`check_answer`] found. It prints as a report, and holds back the right answers until it
/// is [revealing](Self::revealing).
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize))]
#[non_exhaustive]
pub struct AnswerCheck {
    version: u32,
    /// The puzzle, told from the input.
    pub(crate) puzzle: Puzzle,
    /// The number that was checked.
    pub(crate) answer: i128,
    right: bool,
    /// The part that was asked about. With none given, those that it is right for, or else both.
    pub parts: Vec<PartCheck>,
    #[cfg_attr(feature = "serde", serde(skip))]
    solution: Solution,
}

/// A number, taken as the answer to one part.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize))]
#[non_exhaustive]
pub struct PartCheck {
    /// 1 or 2.
    pub(crate) part: usize,
    /// How the number compares with the right one.
    pub(crate) verdict: AnswerVerdict,
    /// The right number, once it has been revealed.
    pub expected: Option<u64>,
    /// Whether the number is wrong here, but right for the other part.
    pub(crate) is_other_part: bool,
    /// Whether the catalogue was tried. It is not for a right number, or an input beyond it.
    pub(crate) tried: bool,
    /// The known mistakes that give just this number.
    pub mistakes: Vec<Fit>,
    /// Whether some other mistake could well give it too.
    pub(crate) could_be_chance: bool,
    /// The names of the mistakes that were too much work on this input.
    pub(crate) untried: Vec<&'static str>,
}

/// How a number compares with one part's answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum AnswerVerdict {
    /// It is the answer.
    Right,
    /// The answer is lower.
    TooHigh,
    /// The answer is higher.
    TooLow,
    /// The burrow cannot be sorted, so no number is right.
    Unsolvable,
    /// The input has no such part.
    NotApplicable,
}

/// A known mistake that gives the number.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize))]
#[non_exhaustive]
pub struct Fit {
    /// Its name in the catalogue.
    pub name: &'static str,
    /// One sentence that says what is wrong and how to mend it.
    pub description: &'static str,
    /// In a warehouse, the first move that it gets wrong, from 1. It is 0 if the start or only the
    /// scoring is wrong.
    pub(crate) first_move: Option<usize>,
    /// A sentence and a drawing of where it matters.
    pub(crate) shown: Option<String>,
}

/// Says whether a number is right for an input, and which known mistakes give it if it is not.
///
/// With no part, the number is right if it is either part's answer.
///
/// ```
/// use amphibox::Part;
/// use amphibox::compare::check_answer;
///
/// let input = "#######\n#@OO..#\n#######\n\n>\n>\n";
/// assert!(check_answer(input, 209, None)?.is_right());
///
/// let check = check_answer(input, 207, Some(Part::One))?;
/// assert!(check.to_string().starts_with("Wrong: 207 is too low for part 1."));
/// assert_eq!(check.parts[0].mistakes[0].name, "first-line-only");
/// assert_eq!(check.revealing().parts[0].expected, Some(209));
/// # Ok::<(), amphibox::Error>(())
/// ```
///
/// # Errors
///
/// As for [`solve`](crate::solve).
pub fn check_answer(
    input: impl AsRef<[u8]>,
    answer: i128,
    part: Option<Part>,
) -> Result<AnswerCheck, Error> {
    let input = input.as_ref();
    let solution = crate::solve(input)?;
    let is_right = |&part: &Part| number(solution, part).map(i128::from) == Some(answer);
    let mut parts = part.map_or(Part::BOTH.into(), |part| vec![part]);
    let right = parts.iter().any(is_right);
    parts.retain(|part| !right || is_right(part));

    let check = |part: Part| {
        let verdict = match solution.part(part) {
            Some(Answer::Value(value)) => match answer.cmp(&value.into()) {
                Ordering::Less => AnswerVerdict::TooLow,
                Ordering::Equal => AnswerVerdict::Right,
                Ordering::Greater => AnswerVerdict::TooHigh,
            },
            Some(Answer::Unsolvable) => AnswerVerdict::Unsolvable,
            _ => AnswerVerdict::NotApplicable,
        };
        let mut check = PartCheck {
            part: part.number(),
            verdict,
            expected: None,
            is_other_part: !right && Part::BOTH.iter().any(is_right),
            tried: !right && Mistake::takes(solution.puzzle, input, part),
            mistakes: Vec::new(),
            could_be_chance: false,
            untried: Vec::new(),
        };
        if let (true, Ok(found)) = (check.tried, answer.try_into()) {
            check.try_catalogue(input, solution, part, found);
        }
        check
    };
    let parts = parts.into_iter().map(check).collect();
    Ok(AnswerCheck { version: 1, puzzle: solution.puzzle, answer, right, parts, solution })
}

fn number(solution: Solution, part: Part) -> Option<u64> {
    solution.part(part)?.value()
}

impl PartCheck {
    fn try_catalogue(&mut self, input: &[u8], solution: Solution, part: Part, found: u64) {
        let (all, right) = (Mistake::all(solution.puzzle), number(solution, part));
        let gives = |mistake: &Mistake| (*mistake, mistake.gives(input, part, right, Some(found)));
        let results: Vec<_> = all.par_iter().map(gives).collect();
        for forms in results.chunk_by(|one, other| one.0.name() == other.0.name()) {
            if let Some((mistake, _)) = forms.iter().find(|(_, gives)| *gives == Some(true)) {
                self.mistakes.push(Fit {
                    name: mistake.name(),
                    description: mistake.description(),
                    first_move: mistake.first_move(input, part),
                    shown: mistake.show(input, part),
                });
            } else if forms.iter().any(|(_, gives)| gives.is_none()) {
                self.untried.push(forms[0].0.name());
            }
        }
        let is_near = right.is_some_and(|right| is_near(solution.puzzle, right.abs_diff(found)));
        self.could_be_chance = self.mistakes.len() > usize::from(!is_near);
    }
}

/// Whether a wrong answer is among the few that any small mistake is apt to give.
///
/// One box that is one cell off changes a score by 1 or 100. One step aside and back changes an
/// energy by 2, 20, 200 or 2,000. A few hundred differences are made of as few of those as are
/// allowed here, and the catalogue gives dozens of them.
fn is_near(puzzle: Puzzle, difference: u64) -> bool {
    /// The fewest units that make a number, each added or taken away. The largest comes first.
    fn fewest(number: u64, units: &[u64]) -> u64 {
        let [unit, smaller @ ..] = units else { return number.min(1) * 1000 };
        let (times, rest) = (number / unit, number % unit);
        times + fewest(rest, smaller).min(1 + fewest(unit - rest, smaller))
    }
    match puzzle {
        Puzzle::Warehouse => fewest(difference, &[100, 1]) <= 20,
        Puzzle::Burrow => fewest(difference, &[2000, 200, 20, 2]) <= 4,
    }
}

impl AnswerCheck {
    /// Whether the number is the answer to the part that was given, or else to either.
    pub fn is_right(&self) -> bool {
        self.right
    }

    /// The same, with the right answers in its report and in [`PartCheck::expected`].
    #[must_use]
    pub fn revealing(mut self) -> Self {
        for check in &mut self.parts {
            check.expected = number(self.solution, Part::BOTH[check.part - 1]);
        }
        self
    }
}

impl fmt::Display for AnswerCheck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdicts = self.parts.iter().map(|PartCheck { part, verdict, .. }| match verdict {
            AnswerVerdict::Right => format!("the answer to part {part}"),
            AnswerVerdict::TooHigh => format!("too high for part {part}"),
            AnswerVerdict::TooLow => format!("too low for part {part}"),
            AnswerVerdict::Unsolvable => format!("no answer to part {part}, which has no solution"),
            AnswerVerdict::NotApplicable => {
                format!("no answer to part {part}, which this input lacks")
            }
        });
        let (word, verdicts) =
            (if self.right { "Right" } else { "Wrong" }, Vec::from_iter(verdicts));
        writeln!(f, "{word}: {} is {}.", self.answer, verdicts.join(", and "))?;
        if self.right {
            return Ok(());
        }
        for PartCheck { part, expected, is_other_part, .. } in &self.parts {
            if *is_other_part {
                writeln!(f, "It is the answer to part {}.", 3 - part)?;
            }
            if let Some(expected) = expected {
                writeln!(f, "The answer to part {part} is {expected}.")?;
            }
        }
        if self.parts.iter().any(|check| check.tried) {
            if self.parts.iter().all(|check| check.mistakes.is_empty()) {
                writeln!(f, "No known mistake gives this number.")?;
            }
        } else if self.parts.iter().any(|check| check.verdict != AnswerVerdict::NotApplicable) {
            let limit = match self.puzzle {
                Puzzle::Warehouse => "maps of up to 128 × 128, with up to 100,000 moves",
                Puzzle::Burrow => "burrows of the standard shape, up to four deep",
            };
            writeln!(f, "No known mistake was tried: the catalogue takes only {limit}.")?;
        }
        self.parts.iter().try_for_each(|check| check.write_mistakes(f))
    }
}

impl PartCheck {
    fn write_mistakes(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part = self.part;
        match self.mistakes.len() {
            0 => Ok(()),
            1 if self.could_be_chance => writeln!(
                f,
                "\nOne known mistake gives this number in part {part}. That could be chance, as \
                 other mistakes often give such a number too."
            ),
            1 => writeln!(f, "\nOne known mistake gives this number in part {part}."),
            count => writeln!(
                f,
                "\n{count} known mistakes give this number in part {part}. One number cannot tell \
                 them apart, and each fit could be chance."
            ),
        }?;
        for Fit { name, description, shown, .. } in &self.mistakes {
            write!(f, "\n{name}: {description}\n{}", shown.as_deref().unwrap_or_default())?;
        }
        if !self.untried.is_empty() {
            writeln!(f, "\nToo much work to try in part {part}: {}.", self.untried.join(", "))?;
        }
        Ok(())
    }
}
