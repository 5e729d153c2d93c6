//! Why a try, or the whole search, did not hook a solver up.

use amphibox::internal::printed::Sample;
use amphibox::text::quote;

use crate::outside::cause;
use crate::outside::death::{Cause, Death};
use crate::outside::entry::SolverEntry;
use crate::outside::launcher::Printed;
use crate::status::Failure;

/// Why a solver cannot be hooked up.
pub struct Refusal(pub String);

impl From<std::io::Error> for Refusal {
    fn from(error: std::io::Error) -> Self {
        Self(format!("its folder cannot be copied: {error}"))
    }
}

impl Refusal {
    pub fn of(self, entry: &SolverEntry) -> Failure {
        Failure::Usage(format!("cannot hook up {}: {}", quote(&entry.name), self.0))
    }
}

/// What came of a try that did not hook the solver up.
pub enum Miss {
    TooSlow(String),
    /// It prints numbers that follow the input, but none is known to be meant as an answer.
    Unsure(String),
    SameAnswers,
    NoAnswers(String),
    Death(Death),
}

impl Miss {
    /// The lower, the more it tells of why the solver cannot be hooked up.
    pub fn rank(&self) -> u8 {
        match self {
            Self::Unsure(_) | Self::TooSlow(_) => 0,
            Self::SameAnswers => 1,
            Self::Death(Death { cause: Cause::MissingFile, .. }) => 3,
            Self::NoAnswers(_) | Self::Death(_) => 2,
        }
    }

    pub fn may_be_of_the_input(&self) -> bool {
        match self {
            Self::Death(death) => !matches!(death.cause, Cause::MissingFile | Cause::Denial),
            miss => matches!(miss, Self::NoAnswers(_) | Self::Unsure(_)),
        }
    }

    /// For a run that gave nothing like an answer.
    pub fn of(printed: &[Printed], sample: &Sample) -> Self {
        if let Some(death) = printed.iter().find_map(|it| it.death.clone()) {
            return Self::Death(death);
        }
        let ([one, two], Printed { text, errors, .. }) = (sample.right, &printed[0]);
        let mut lines = text.lines().filter(|line| !line.trim().is_empty() && text != errors);
        let output = lines.next_back().map(|last| {
            let lines = lines.next_back().into_iter().chain([last]);
            format!("ended its output with {}", cause::clipped(&Vec::from_iter(lines).join(" ")))
        });
        let errors = cause::in_errors(errors).map(|cause| format!("said {cause}"));
        let words =
            errors.into_iter().chain(output).reduce(|one, other| format!("{one}, and {other}"));
        let words = words.unwrap_or("printed nothing".into());
        Self::NoAnswers(format!("{words}, where the answers are {one} and {two}"))
    }
}
