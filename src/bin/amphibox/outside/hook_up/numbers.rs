//! Learning which parts a solver answers, and which of the numbers that it prints are the answers.
//!
//! A *slot* is a rule that picks one number out of any output: the usual reading of labels and bare
//! numbers, or a pattern made from the text around a number that was right. Each part takes the
//! slot that is right on the most samples. A solver can also be wrong on them all, so a slot that
//! is never right still counts if it is labelled with the part, or always comes close.

use std::sync::LazyLock;

use amphibox::Part;
use amphibox::text::quote;
use regex_lite::{Match, Regex, escape};

use crate::outside::answers::{self, regex};
use crate::outside::death::{Cause, Death};
use crate::outside::launcher::Printed;
use crate::outside::setup::Setup;

/// A number is close to an answer within this share of it.
const CLOSE: f64 = 0.2;

/// The same for a number that the usual reading picks, where no right answer is at stake.
const ROUGHLY: f64 = 0.5;

static NUMBER: LazyLock<Regex> = LazyLock::new(|| regex(r"\b[0-9]{1,3}(?:,[0-9]{3})+\b|[0-9]+"));

/// What a solver printed for an input whose answers are known.
pub struct Sample {
    pub input: String,
    right: [i128; 2],
    printed: Printed,
}

/// How far a number is from an answer, as a share of the answer.
fn error(number: i128, right: i128) -> f64 {
    number.abs_diff(right) as f64 / right as f64
}

impl Sample {
    pub fn new(input: &str, printed: Printed) -> Self {
        Self { input: input.into(), right: Self::right_answers(input), printed }
    }

    pub fn right_answers(input: &str) -> [i128; 2] {
        let right = answers::right(input, &Part::BOTH);
        [right[0], right[1]].map(Option::unwrap_or_default)
    }

    fn found(&self) -> impl Iterator<Item = (Match<'_>, i128)> {
        let value = |found: Match| found.as_str().replace(',', "").parse().ok();
        NUMBER.find_iter(&self.printed.text).filter_map(move |found| Some((found, value(found)?)))
    }

    pub fn numbers(&self) -> Vec<i128> {
        self.found().map(|(_, number)| number).collect()
    }

    pub fn has_a_right_answer(&self) -> bool {
        self.found().any(|(_, number)| self.right.contains(&number))
    }

    /// The numbers that are large enough to be answers, to this input or to a real one.
    pub fn likely_answers(&self) -> Vec<i128> {
        let text = answers::without_noise(&self.printed.text);
        let numbers =
            NUMBER.find_iter(&text).filter_map(|it| it.as_str().replace(',', "").parse().ok());
        numbers.filter(|&number| number >= self.right[0] / 4).collect()
    }

    pub fn prints_all(&self, numbers: &[i128]) -> bool {
        self.likely_answers() == numbers
    }

    pub fn is_right(&self, setup: &Setup) -> bool {
        let parts = setup.parts();
        let right: Vec<_> = parts.iter().map(|part| Some(self.right[part.number() - 1])).collect();
        answers::read(&self.printed.text, &parts, &setup.patterns) == Ok(right)
    }

    pub fn in_words(&self) -> String {
        let [one, two] = self.right;
        let printed = match self.printed.text.trim() {
            "" => "nothing".into(),
            text => quote(text),
        };
        format!("printed {printed}, where the answers are {one} and {two}")
    }
}

/// A rule that picks one number out of an output, and what it picks in each sample.
struct Slot {
    part: Part,
    pattern: Option<Regex>,
    values: Vec<Option<i128>>,
    exact: usize,
    /// The middle one of its errors, over the samples in which it picks a number.
    error: f64,
}

impl Slot {
    fn new(part: Part, pattern: Option<Regex>, given: &[Regex], samples: &[Sample]) -> Self {
        let patterns = if pattern.is_some() { pattern.as_slice() } else { given };
        let value = |it: &Sample| answers::read(&it.printed.text, &[part], patterns).ok()?[0];
        let values: Vec<_> = samples.iter().map(value).collect();
        let error = |(value, sample): (&Option<i128>, &Sample)| {
            Some(error((*value)?, sample.right[part.number() - 1]))
        };
        let mut errors: Vec<_> = values.iter().zip(samples).filter_map(error).collect();
        errors.sort_by(f64::total_cmp);
        let exact = errors.iter().filter(|&&error| error == 0.0).count();
        Self {
            part,
            pattern,
            values,
            exact,
            error: errors.get(errors.len() / 2).copied().unwrap_or(f64::INFINITY),
        }
    }

    /// The slot for a part that is right most often. The usual reading wins a tie.
    fn best(part: Part, given: &[Regex], samples: &[Sample]) -> Self {
        let mut best = Self::new(part, None, given, samples);
        let readable = samples.iter().filter(|it| it.printed.death.is_none()).count();
        let right = |sample: &Sample| sample.right[part.number() - 1];
        let mut patterns: Vec<String> = Vec::new();
        for sample in samples.iter().filter(|_| given.is_empty() && best.exact < readable.max(1)) {
            let others = sample.right[2 - part.number()];
            let found = sample.found().filter(|(_, number)| *number != others);
            let errors = found.map(|(found, number)| (found, error(number, right(sample))));
            // Of the closest, the last.
            let closest = errors.reduce(|best, next| if next.1 <= best.1 { next } else { best });
            if let Some((found, _)) = closest.filter(|closest| closest.1 <= CLOSE) {
                let new = patterns_for(&sample.printed.text, found, part);
                patterns.extend(
                    new.into_iter().filter(|it| !patterns.contains(it)).collect::<Vec<_>>(),
                );
            }
        }
        for pattern in patterns.iter().filter_map(|pattern| Regex::new(pattern).ok()) {
            let slot = Self::new(part, Some(pattern), given, samples);
            let is_unread =
                best.exact == 0 && best.error > CLOSE && slot.error <= CLOSE && slot.varies();
            let is_labelled = best.pattern.is_none() && best.is_labelled(samples);
            if slot.exact > best.exact || (is_unread && !is_labelled) {
                best = slot;
            }
        }
        best
    }

    fn varies(&self) -> bool {
        let values = || self.values.iter().flatten();
        values().any(|value| Some(value) != values().next())
    }

    fn is_labelled(&self, samples: &[Sample]) -> bool {
        self.pattern.is_none()
            && samples.iter().any(|it| answers::has_label(&it.printed.text, self.part))
    }

    /// Whether it picks the very number that another slot picks, and not a second one like it.
    fn is_also(&self, other: &Self, samples: &[Sample]) -> bool {
        let once = |(value, sample): (&Option<i128>, &Sample)| {
            sample.found().filter(|(_, number)| Some(*number) == *value).count() < 2
        };
        self.values == other.values && self.values.iter().zip(samples).all(once)
    }
}

/// Patterns that may pick one number of an output, the plainest first. The last match counts.
fn patterns_for(text: &str, found: Match, part: Part) -> Vec<String> {
    let digits = if found.as_str().contains(',') { r"[\d,]+" } else { r"\d+" };
    let answer = format!("(?<part{}>{digits})", part.number());
    let before = text[..found.start()].rsplit('\n').next().unwrap_or_default();
    let after = text[found.end()..].split(['\r', '\n']).next().unwrap_or_default();

    // What leads up to it on its line: since the last number, since the one before, or all.
    let mut starts: Vec<_> =
        [0].into_iter().chain(NUMBER.find_iter(before).map(|it| it.end())).collect();
    starts.reverse();
    let labels = starts.iter().take(2).map(|&start| &before[start..]);
    let labels = labels.filter(|label| label.len() <= 200 && label.contains(char::is_alphabetic));
    let spaced =
        |label: &str| label.split_whitespace().map(escape).collect::<Vec<_>>().join(r"\s+");
    let mut frames: Vec<_> = labels.map(|label| (spaced(label) + r"\s*", "")).collect();
    if before.trim().is_empty() {
        frames.push((
            r"(?m:^)[ \t]*".into(),
            if after.trim().is_empty() { r"[ \t\r]*(?m:$)" } else { "" },
        ));
    }
    let mut patterns = Vec::new();
    for (lead, end) in frames {
        let (this, other) = (format!("{lead}{answer}{end}"), format!(r"{lead}{digits}{end}"));
        // The last, the last but one, the first and the second.
        patterns.push(this.clone());
        patterns.push(format!("(?s).*{this}.*{other}"));
        patterns.push(format!("(?s){this}.*"));
        patterns.push(format!("(?s){other}.*?{this}.*"));
    }
    // Failing all else, its place among the numbers.
    let runs =
        |text: &str| text.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty()).count();
    let (earlier, later) = (runs(&text[..found.start()]), runs(&text[found.end()..]));
    patterns.extend((later <= 20).then(|| format!(r"{answer}(?:\D+\d+){{{later}}}\D*$")));
    patterns.extend((earlier <= 20).then(|| format!(r"^\D*(?:\d+\D+){{{earlier}}}{answer}")));
    patterns
}

pub struct Learned {
    /// The one part that is judged, unless both are.
    pub part: Option<Part>,
    /// For the parts whose answers the usual reading does not find.
    pub patterns: Vec<Regex>,
    pub remark: Option<String>,
    pub has_doubt: bool,
    /// Whether it has printed the same for the other part so far, or always crashed before it.
    pub may_do_both: bool,
}

/// `None` if nothing in the outputs can be taken for an answer.
pub fn learn(samples: &[Sample], setup: &Setup) -> Option<Learned> {
    let slot = |part| Slot::best(part, &setup.patterns, samples);
    let mut slots: Vec<_> = setup.parts().into_iter().map(slot).collect();
    slots.sort_by(|a, b| b.exact.cmp(&a.exact).then(a.error.total_cmp(&b.error)));
    let mut slots = slots.into_iter();
    let first = slots.next()?;
    let is_usual = |slot: &Slot| slot.pattern.is_none() && slot.error <= ROUGHLY;
    let is_vouched_for = !setup.patterns.is_empty()
        || is_usual(&first)
        || ((setup.part.is_some() || first.is_labelled(samples)) && first.error <= 3.0);
    if first.exact == 0 && !(first.varies() && (first.error <= CLOSE || is_vouched_for)) {
        return None;
    }
    let mut learned = Learned {
        part: Some(first.part),
        patterns: Vec::new(),
        remark: None,
        has_doubt: false,
        may_do_both: false,
    };
    learned.patterns.extend(first.pattern.clone());
    let Some(second) = slots.next() else { return Some(learned) };

    let part = second.part;
    let is_own = !second.is_also(&first, samples);
    // A solver of one part may print a number like its answer, such as the score at the start.
    let is_of_first = second
        .values
        .iter()
        .zip(samples)
        .any(|(value, it)| *value == Some(it.right[first.part.number() - 1]));
    let is_told = second.is_labelled(samples) || !setup.patterns.is_empty();
    let is_close =
        (second.error <= CLOSE || (first.exact == 0 && is_usual(&second))) && !is_of_first;
    if second.exact > 0 || (is_own && second.varies() && (is_told || is_close)) {
        learned.part = None;
        learned.patterns.extend(second.pattern);
        return Some(learned);
    }
    let crashes =
        samples.iter().map(|it| it.printed.death.as_ref().filter(|death| !death.is_objection()));
    let crash = crashes.collect::<Option<Vec<_>>>().and_then(|all| all.first().copied());
    let value = second.values.iter().flatten().next().filter(|_| is_own);
    let stray = is_own && second.varies() && second.pattern.is_none();
    let only = format!("`--part {}` says that it solves only the one", first.part.number());
    let is_read = |it: &Sample| answers::read(&it.printed.text, &[part], &setup.patterns).is_ok();
    learned.may_do_both = crash.is_some() || (is_own && !stray && samples.iter().any(is_read));
    learned.has_doubt = crash.is_some() || stray;
    learned.remark = Some(match (crash, value) {
        // A note of its own tells of the denial.
        (Some(Death { cause: Cause::Denial, .. }), _) => {
            format!("It gave no answer to {part}, since a denial stopped every run. {only}.")
        }
        (Some(crash), _) => {
            format!("It gave no answer to {part}: on every input it {crash}. {only}.")
        }
        (_, Some(_)) if stray => {
            format!("It prints a second number, which is far from the answer to {part}. {only}.")
        }
        (_, Some(value)) if second.pattern.is_none() => {
            format!("It prints {value} for {part} whatever the input, so that part is not judged.")
        }
        _ => format!("It prints no answer to {part}, so that part is not judged."),
    });
    Some(learned)
}
