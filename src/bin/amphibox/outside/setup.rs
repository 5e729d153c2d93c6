//! How a solver takes its input and gives its answers.

use std::path::PathBuf;

use amphibox::internal::printed::Reader;
use amphibox::{Input, Part, Puzzle};
use regex_lite::Regex;

use crate::output::names;

/// A solver's entry has one with what the user said. Hooking it up makes another, which also has
/// what was learned.
#[derive(Clone, Default)]
pub struct Setup {
    pub puzzle: Option<Puzzle>,
    /// The one part that it solves, unless it solves both.
    pub part: Option<Part>,
    pub input_files: Vec<PathBuf>,
    /// Those of several input files that get a burrow unfolded, whatever the others get.
    pub unfolded_files: Vec<PathBuf>,
    /// Whether the input's path goes after the last word of its command.
    pub appends_path: bool,
    pub patterns: Vec<Regex>,
    pub form: Form,
    /// Where its answers stand, unless it is a worker.
    pub reader: Reader,
    /// The input that it reads when the user runs it, with its name.
    pub own_input: Option<(String, Vec<u8>)>,
    /// Why a part is not judged.
    pub remark: Option<String>,
    /// Why it may attempt a part that is not judged.
    pub doubt: Option<String>,
}

impl Setup {
    pub fn parts(&self) -> Vec<Part> {
        self.part.map_or(Part::BOTH.into(), |part| vec![part])
    }

    /// What each of the input files holds, for an input that is in its form already.
    pub fn file_texts(&self, saved: &str) -> Vec<String> {
        let text = |file| match self.unfolded_files.contains(file) {
            true => Form { unfolded: true, ..self.form }.saved(saved),
            false => saved.into(),
        };
        self.input_files.iter().map(text).collect()
    }

    /// The flags that give it, as words.
    pub fn flags(&self) -> Vec<String> {
        let mut flags = Vec::new();
        let mut add = |flag: &str, value: String| match value.starts_with('-') {
            true => flags.push(format!("{flag}={value}")),
            false => flags.extend([flag.into(), value]),
        };
        self.puzzle.iter().for_each(|puzzle| add("--puzzle", puzzle.to_string()));
        self.part.iter().for_each(|part| add("--part", part.number().to_string()));
        self.input_files.iter().for_each(|file| add("--input-file", names::path(file)));
        self.patterns.iter().for_each(|pattern| add("--pattern", pattern.to_string()));
        let form = [
            ("--crlf", self.form.crlf),
            ("--trim", self.form.trim),
            ("--unfolded", self.form.unfolded),
        ];
        flags.extend(form.into_iter().filter(|(_, is_set)| *is_set).map(|(flag, _)| flag.into()));
        flags
    }
}

/// How a solver's author saves an input.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Form {
    pub crlf: bool,
    /// Whether the final newline is left out.
    pub trim: bool,
    /// Whether part 2 of a burrow has its two extra rows.
    pub unfolded: bool,
}

impl Form {
    /// An input as the solver's author would have saved it.
    pub fn saved(self, input: &str) -> String {
        let mut text = String::from(input);
        if self.unfolded
            && let Ok(Input::Burrow(burrow)) = Input::parse(input)
            && let Some(unfolded) = burrow.for_part(Part::Two)
        {
            text = unfolded.to_string();
        }
        if self.trim {
            text.truncate(text.trim_end().len());
        }
        if self.crlf { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text }
    }

    /// The usual ones first.
    pub const LINE_ENDS: [Self; 4] = [
        Self { crlf: false, trim: false, unfolded: false },
        Self { crlf: false, trim: true, unfolded: false },
        Self { crlf: true, trim: true, unfolded: false },
        Self { crlf: true, trim: false, unfolded: false },
    ];
}
