//! An assessment in words.

use std::fmt;

use super::assessment::Assessment;
use super::task::Trial;
use crate::Part;
use crate::text::{count, plural, printable};

/// The parts among some, in words.
fn parts_in_words(parts: impl Iterator<Item = Part> + Clone) -> String {
    match Part::BOTH.map(|part| parts.clone().any(|other| other == part)) {
        [true, false] => Part::One.to_string(),
        [false, true] => Part::Two.to_string(),
        _ => "both parts".into(),
    }
}

impl Trial {
    /// How it failed, in words that follow the solver's name.
    fn failure_in_words(&self, fixed: &[Part]) -> String {
        let parts = self.wrong_answers().map(|it| it.0).filter(|part| !fixed.contains(part));
        match printable(&self.input) {
            input if self.has_crashed() => format!("crashed on {input}"),
            input => format!("gave a wrong answer on {input}, in {}", parts_in_words(parts)),
        }
    }
}

impl Assessment {
    /// The verdict in one sentence.
    #[doc(hidden)]
    pub fn headline(&self) -> String {
        let (name, total) = (printable(&self.name), self.trials.len());
        if let Some(failure) = self.failure() {
            return format!("Wrong: {name} {}.", failure.failure_in_words(&self.fixed_parts));
        }
        let inputs = plural(total, self.puzzle.name());
        let right = self.trials.iter().filter(|trial| trial.is_right()).count();
        let parts = parts_in_words(self.parts().into_iter());
        let by_chance = self.trials.iter().find(|trial| trial.came_again == Some(false));
        let what = match (&self.fixed_parts[..], by_chance) {
            _ if self.is_right() => {
                return format!("Right: {name} solved {parts} of all {inputs}.");
            }
            _ if total == 0 => "could not be judged".into(),
            ([], Some(trial)) => {
                format!("{}, but the failure did not come again", trial.failure_in_words(&[]))
            }
            ([], _) if right == 0 => format!("solved none of {inputs}"),
            ([], _) if right < total => format!("solved only {} of {inputs}", count(right as u64)),
            ([], _) if self.is_complete => {
                format!("solved {parts} of all {inputs}, but the other part could not be judged")
            }
            ([], _) => format!("solved {parts} of {inputs}, but that is too few to tell"),
            ([part], _) if right > 0 => format!(
                "solved {parts} of {} of {inputs}, but gives the same answer to {part} for every input",
                count(right as u64)
            ),
            _ => "gives the same answer for every input, so it does not read ours".into(),
        };
        format!("Undecided: {name} {what}.")
    }

    /// All that follows the headline.
    #[doc(hidden)]
    pub fn details(&self) -> impl fmt::Display {
        fmt::from_fn(|f| match self.failure() {
            Some(failure) => self.write_wrong(f, failure),
            None => self.write_undecided(f),
        })
    }

    fn write_wrong(&self, f: &mut fmt::Formatter<'_>, failure: &Trial) -> fmt::Result {
        let failed = self.trials.iter().filter(|trial| trial.has_failed()).count();
        let inputs = plural(self.trials.len(), self.puzzle.name());
        writeln!(
            f,
            "It did so again in a fresh run, and failed {} of {inputs}.",
            count(failed as u64)
        )?;
        if failure.found.as_ref().is_ok_and(|found| found.iter().rev().eq(&failure.expected)) {
            writeln!(f, "Its answers to the two parts are swapped.")?;
        }
        if let Some(known) = &self.known_mistake {
            writeln!(f, "\nIts answers are those of a known mistake. {}", known.description)?;
        }
        let Some(example) = &self.counter_example else {
            return writeln!(f, "\nOn {}: {}", printable(&failure.input), failure.in_words());
        };
        let made = if example.is_shrunk() { "made from" } else { "which is" };
        let source = printable(&example.shrunk_from);
        write!(f, "\nIt fails on this input, {made} {source}:\n\n{example}")?;
        if let Some(shown) = self.known_mistake.as_ref().and_then(|known| known.shown.as_ref()) {
            writeln!(f, "\n{}", shown.trim_end())?;
        }
        self.onset.iter().try_for_each(|it| write!(f, "\nOn {}:\n\n{it}", printable(&it.input)))
    }

    fn write_undecided(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.doubt.iter().try_for_each(|doubt| writeln!(f, "{doubt}"))?;
        if let Some(trial) = self.trials.iter().find(|trial| !trial.is_right()) {
            writeln!(f, "\nOn {}: {}", printable(&trial.input), trial.in_words())?;
        }
        if self.trials.iter().any(|trial| trial.came_again == Some(false)) {
            writeln!(f, "It may depend on chance, or keep something from one input to the next.")?;
        }
        match self.late().map(|trial| &trial.text).min_by_key(|text| text.len()) {
            Some(text) if text.len() <= 1000 => {
                write!(f, "\nThis is the smallest input that it did not finish:\n\n{text}")
            }
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Assessment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.headline(), self.details())
    }
}
