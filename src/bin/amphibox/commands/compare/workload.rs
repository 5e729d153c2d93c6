//! The inputs of one comparison, and how it is run.

use std::hash::Hasher;
use std::num::NonZeroUsize;
use std::time::Duration;

use amphibox::compare::NamedInput;
use amphibox::{Input, Part, Puzzle};

use crate::shape::SeriesOptions;

#[derive(Clone)]
pub enum Inputs {
    Own(Vec<NamedInput>),
    Generated(SeriesOptions, usize),
}

#[derive(Clone)]
pub struct Workload {
    pub puzzle: Puzzle,
    pub inputs: Inputs,
    /// The value of the swept quantity.
    pub at: Option<usize>,
    pub threads: NonZeroUsize,
    pub budget: Duration,
}

impl Workload {
    /// Its first input, in the clean form.
    pub fn sample(&self) -> String {
        match &self.inputs {
            Inputs::Own(cases) => {
                Input::parse(&cases[0]).map_or(String::new(), |it| it.to_string())
            }
            Inputs::Generated(shape, _) => shape.options().text(self.puzzle, 0),
        }
    }

    /// The same, with no more than so many of its inputs.
    pub fn first(&self, most: usize) -> Self {
        let inputs = match &self.inputs {
            Inputs::Own(cases) => Inputs::Own(cases.iter().take(most).cloned().collect()),
            Inputs::Generated(shape, count) => Inputs::Generated(shape.clone(), most.min(*count)),
        };
        Self { inputs, ..*self }
    }

    /// The first half of its fingerprint, which is all that older baselines have. It is FNV-1a, and
    /// of generated inputs it covers only one. The library's fingerprint is the second half.
    pub fn first_fingerprint(&self, part: Option<Part>) -> String {
        let mut hash = fnv::FnvHasher::default();
        hash.write_u8(part.map_or(0, Part::number) as u8);
        match &self.inputs {
            Inputs::Own(cases) => cases.iter().for_each(|case| hash.write(&case.bytes)),
            Inputs::Generated(..) => hash.write(self.sample().as_bytes()),
        }
        format!("{:016x}", hash.finish())
    }
}
