//! Saving an input on which a contender fails.

use std::io;
use std::path::Path;

use amphibox::Puzzle;
use amphibox::compare::Assessment;
use amphibox::internal::{CounterExample, KnownMistake, Onset};
use serde::Serialize;

use crate::output::{self, names};

/// A counter-example as the JSON has it.
#[derive(Serialize)]
pub struct SavedExample {
    solver: String,
    puzzle: Puzzle,
    pub file: String,
    #[serde(flatten)]
    example: CounterExample,
    mistake: Option<Onset>,
    known_mistake: Option<KnownMistake>,
}

impl SavedExample {
    pub fn of(known: &Assessment) -> Option<Self> {
        let (example, mistake) = (known.counter_example.clone()?, known.onset.clone());
        let (solver, known_mistake) = (known.name.clone(), known.known_mistake.clone());
        Some(Self {
            solver,
            puzzle: known.puzzle,
            file: String::new(),
            example,
            mistake,
            known_mistake,
        })
    }

    /// Saves it under a name that is free or already holds the same input.
    pub fn save(&mut self, folder: &Path) -> io::Result<()> {
        std::fs::create_dir_all(folder).map_err(output::naming(folder))?;
        let holds_it = |path: &Path| {
            path.metadata()
                .is_ok_and(|found| found.is_file() && found.len() == self.example.text.len() as u64)
                && std::fs::read(path).is_ok_and(|held| held == self.example.text.as_bytes())
        };
        for number in 1.. {
            let path = folder.join(format!("counterexample-{}-{number}.txt", self.puzzle));
            if path.symlink_metadata().is_err() {
                output::save(&path, &self.example.text)?;
            }
            if holds_it(&path) {
                self.file = names::path(&path);
                break;
            }
        }
        Ok(())
    }
}
