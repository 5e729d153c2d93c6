//! Making or reading the inputs of a comparison, and finding their right answers.

use std::collections::{HashMap, HashSet};
use std::time::Instant;

use super::cases::{self, Task};
use super::referee::Rules;
use crate::{Error, Input, Puzzle};

/// The most bytes of generated inputs to hold.
const HELD_BYTES: usize = 512 << 20;

/// What an input takes however short it is: its name, its answers and its trials.
const OVERHEAD_BYTES: usize = 1024;

/// Where the inputs come from.
pub(super) enum Supply<'a> {
    Real,
    Series(Box<dyn FnMut(u64) -> String + 'a>),
    Own(Vec<(String, Vec<u8>)>),
}

impl Supply<'_> {
    pub fn gather(self, count: usize, rules: &Rules) -> Gathered {
        let mut gathered = Gathered::default();
        let (puzzle, seed) = (rules.puzzle, rules.seed);
        let mut series = match self {
            Self::Real => Box::new(move |index| cases::real(puzzle, seed, index)),
            Self::Series(series) => series,
            Self::Own(inputs) => {
                let mut names = HashMap::new();
                for (name, bytes) in inputs.into_iter().take_while(|_| !rules.must_stop()) {
                    let name = distinct_name(name, &mut names);
                    match Input::parse(&bytes) {
                        Ok(input) if input.puzzle() != puzzle => {}
                        Ok(input) => gathered.add(name, cases::as_given(bytes, &input), rules),
                        Err(error) => gathered.refused.push((name, error)),
                    }
                }
                return gathered;
            }
        };
        // A shape may have few burrows, so the search for new ones has an end.
        let tries = (count as u64).saturating_mul(if rules.nobody_home { 16 } else { 4 });
        let (mut seen, mut held, mut made) = (HashSet::new(), 0, 0);
        for index in 0..tries.saturating_add(64) {
            if made == count || held >= HELD_BYTES || rules.must_stop() {
                break;
            }
            let text = series(index);
            if puzzle == Puzzle::Warehouse || (rules.allows(&text) && seen.insert(text.clone())) {
                (held, made) = (held + text.len() + OVERHEAD_BYTES, made + 1);
                gathered.add(format!("{puzzle}-{index:04}"), text, rules);
            }
        }
        gathered
    }
}

/// A name that has not been given out, made by numbering a repeated one.
fn distinct_name(name: String, given: &mut HashMap<String, usize>) -> String {
    let mut distinct = name.clone();
    while given.contains_key(&distinct) {
        let repeats = given.entry(name.clone()).or_default();
        *repeats += 1;
        distinct = format!("{name} ({})", *repeats + 1);
    }
    given.insert(distinct.clone(), 0);
    distinct
}

#[derive(Default)]
pub(super) struct Gathered {
    pub tasks: Vec<Task>,
    /// For each task, the seconds that finding its answers took.
    pub costs: Vec<f64>,
    pub refused: Vec<(String, Error)>,
}

impl Gathered {
    fn add(&mut self, name: String, text: String, rules: &Rules) {
        let start = Instant::now();
        match Task::new(name.clone(), text, &rules.oracle) {
            Ok(task) if task.answers.is_empty() => {}
            Ok(task) => {
                let mut cost = start.elapsed().as_secs_f64();
                // A cost that stands out may be a hiccup of the machine.
                if self.costs.last().is_none_or(|last| cost > 4.0 * last) && cost < 1.0 {
                    let start = Instant::now();
                    let _ = std::hint::black_box(rules.oracle.solve(&task.text));
                    cost = cost.min(start.elapsed().as_secs_f64());
                }
                self.costs.push(cost.max(1e-9));
                self.tasks.push(task);
            }
            Err(error) => self.refused.push((name, error)),
        }
    }
}
