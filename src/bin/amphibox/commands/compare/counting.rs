//! Counting each solver's instructions, for `--instructions`.

use amphibox::internal::{Counter, Instructions, Measurement, Sample};
use amphibox::text;

use super::args::Args;
use super::baseline::Baseline;
use crate::outside::{Outside, instructions};
use crate::status::Failure;

/// How the solvers are counted.
pub struct Counting {
    /// How many inputs, from the first.
    pub inputs: usize,
    /// Those that can be used here, the best first.
    counters: Vec<Counter>,
    threshold: f64,
}

impl Counting {
    /// `None` if no counts are wanted. Under a baseline, only a counter that it used will do.
    pub fn new(args: &Args, baseline: Option<&Baseline>) -> Result<Option<Self>, Failure> {
        let Some(inputs) = args.instructions else { return Ok(None) };
        let (mut counters, mut causes) = (vec![Counter::Hardware, Counter::Valgrind], Vec::new());
        counters.retain(|&counter| args.counter.is_none_or(|asked| asked == counter));
        if let Some(stored) = baseline.map(Baseline::counters) {
            counters.retain(|counter| stored.contains(counter));
            causes.push(match stored.first() {
                Some(counter) => format!("the --baseline was counted by {counter}"),
                None => "the --baseline has no counts; export it with --instructions too".into(),
            });
        }
        counters.retain(|&counter| {
            instructions::obstacle(counter).map(|obstacle| causes.push(obstacle.into())).is_none()
        });
        if counters.is_empty() {
            let causes = causes.join(", and ");
            return Err(Failure::Usage(format!("instructions cannot be counted: {causes}")));
        }
        Ok(Some(Self { inputs, counters, threshold: args.threshold() }))
    }

    /// Gives a solver's row its count, and returns a note on it.
    pub fn count(&self, outside: &mut Outside, row: &mut Measurement, sample: &Sample) -> String {
        let (name, mut causes) = (&row.name, Vec::new());
        for &counter in &self.counters {
            let run = || {
                let counted = outside.counted(counter, |it| sample.give(&mut it.contender()));
                let (given, count) = counted.map_err(|error| error.to_string())?;
                given.map(|()| count)
            };
            match Instructions::count(counter, self.threshold, sample, run) {
                Ok(counted) => {
                    let inputs = text::plural(counted.inputs, "input");
                    let runs = text::plural(counted.runs.len(), "run");
                    row.instructions = Some(counted);
                    return format!(
                        "the instructions of {name} are for one input, with start-up, as \
                         {counter} counted them in {runs} on {inputs}"
                    );
                }
                Err(cause) => causes.push(format!("under {counter}, {cause}")),
            }
        }
        format!("the instructions of {name} could NOT BE COUNTED: {}", causes.join("; "))
    }
}
