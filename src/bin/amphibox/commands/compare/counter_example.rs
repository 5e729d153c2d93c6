//! Saving and showing an input on which a contender fails.

use std::io;
use std::path::Path;

use amphibox::compare::{self, Fault, Reading, Shrinking, Standing};
use serde::Serialize;

use crate::output::{self, text};

/// A counter-example as the JSON has it.
#[derive(Serialize)]
pub struct CounterExample {
    solver: String,
    puzzle: &'static str,
    shrunk_from: String,
    file: String,
    text: String,
    parts: Vec<PartShown>,
    /// Why it gave no answers, if it gave none.
    cause: Option<String>,
    shrinking: &'static str,
    mistake: Option<Mistake>,
    #[serde(skip)]
    example: compare::CounterExample,
}

#[derive(Serialize)]
struct PartShown {
    part: usize,
    expected: Reading,
    found: Reading,
    #[serde(skip_serializing_if = "Option::is_none")]
    boards: Option<[String; 2]>,
}

#[derive(Serialize)]
struct Mistake {
    input: String,
    part: Option<usize>,
    wrong_move: Option<usize>,
    shows_after: Option<usize>,
    story: String,
}

impl CounterExample {
    pub fn of(standing: &Standing, puzzle: &'static str) -> Option<Self> {
        let example = standing.counter_example.clone()?;
        let part = |shown: &compare::PartShown| PartShown {
            part: shown.part.number(),
            expected: shown.expected,
            found: shown.found,
            boards: shown.boards.clone(),
        };
        Some(Self {
            solver: standing.name.clone(),
            puzzle,
            shrunk_from: example.shrunk_from.clone(),
            file: String::new(),
            text: example.text.clone(),
            parts: example.parts.iter().map(part).collect(),
            cause: example.fault.as_ref().map(Fault::to_string),
            shrinking: match example.shrinking {
                Shrinking::Finished => "finished",
                Shrinking::OutOfTime => "out-of-time",
                Shrinking::TooSlow => "too-slow",
                Shrinking::OnlyAsSaved => "only-as-saved",
                _ => "not-repeated",
            },
            mistake: standing.mistake.as_ref().map(|mistake| Mistake {
                input: mistake.input.clone(),
                part: mistake.part.map(amphibox::Part::number),
                wrong_move: mistake.wrong_move,
                shows_after: mistake.shows_after,
                story: mistake.to_string(),
            }),
            example,
        })
    }

    /// Saves it under a name that is free or already holds the same input.
    pub fn save(&mut self, folder: &Path) -> io::Result<()> {
        std::fs::create_dir_all(folder).map_err(output::naming(folder))?;
        let holds_it = |path: &Path| {
            path.metadata()
                .is_ok_and(|found| found.is_file() && found.len() == self.text.len() as u64)
                && std::fs::read(path).is_ok_and(|held| held == self.text.as_bytes())
        };
        for number in 1.. {
            let path = folder.join(format!("counterexample-{}-{number}.txt", self.puzzle));
            if path.symlink_metadata().is_err() {
                output::save(&path, &self.text)?;
            }
            if holds_it(&path) {
                self.file = text::path(&path);
                break;
            }
        }
        Ok(())
    }

    pub fn to_text(&self) -> String {
        let Self { solver, shrunk_from, file, example, .. } = self;
        let one_line = |line: String| text::printable(&line).into_owned();
        let verb = if example.fault.is_some() { "fails" } else { "is wrong" };
        let mut out = String::new();
        if let Some(Mistake { input, story, .. }) = &self.mistake {
            out += &format!("\n{}\n\n{story}", one_line(format!("{solver} {verb} on {input}:")));
        }
        let is_shrunk = matches!(example.shrinking, Shrinking::Finished | Shrinking::OutOfTime);
        let made = if is_shrunk { "shrunk from" } else { "which is" };
        let saved = if file.is_empty() { String::new() } else { format!(" and saved as {file}") };
        let heading = format!("{solver} {verb} on this input, {made} {shrunk_from}{saved}:");
        out += &format!("\n{}\n\n{example}", one_line(heading));
        out.lines().map(|line| format!("{}\n", text::printable(line))).collect()
    }
}
