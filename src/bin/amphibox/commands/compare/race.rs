//! Timing contenders against each other, and checking every answer on the way.
//!
//! The race has rounds. Each round has other inputs and another order of the contenders, so that a
//! noisy spell, or a cache that one has warmed for the next, favours nobody. A contender takes as
//! many of a round's inputs as its share of the time allows.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use super::answers::Reading;
use super::contender::{Attempt, Contender, Task};

const ROUNDS: usize = 24;

/// Even over its time, a contender runs in this many rounds, so that its figures have a spread.
const LEAST_ROUNDS: usize = 3;

/// What one contender did.
#[derive(Default)]
pub struct Record {
    /// The seconds for one input, from each timed call.
    pub samples: Vec<f64>,
    /// For each round, the seconds and the inputs.
    rounds: Vec<(f64, f64)>,
    /// The names of the inputs that it was given.
    pub tried: BTreeSet<String>,
    /// The names of those that it answered wrongly.
    pub wrong: BTreeSet<String>,
    /// The shortest of those, and its answers.
    pub counter_example: Option<(crate::selection::Case, Vec<Reading>)>,
    /// The inputs that it gave no answer to, and why.
    pub failures: std::collections::BTreeMap<String, String>,
    spent: Duration,
}

impl Record {
    /// Runs a contender and checks its answers. Returns the time, if it answered every task.
    pub fn check(&mut self, contender: &Contender, tasks: &[Task]) -> Option<Duration> {
        let (attempts, time) = contender.run(tasks);
        let mut answered = true;
        for (Task { case, .. }, attempt) in tasks.iter().zip(attempts) {
            self.tried.insert(case.name.clone());
            match attempt {
                Attempt::Right => {}
                Attempt::Wrong(found) => {
                    self.wrong.insert(case.name.clone());
                    if self
                        .counter_example
                        .as_ref()
                        .is_none_or(|(known, _)| case.bytes.len() < known.bytes.len())
                    {
                        self.counter_example = Some((case.clone(), found));
                    }
                }
                Attempt::Failed(cause) => {
                    answered = false;
                    self.failures.insert(case.name.clone(), cause);
                }
            }
        }
        answered.then_some(time)
    }

    /// The mean seconds for one input.
    pub fn mean(&self) -> Option<f64> {
        mean(self.rounds.iter())
    }

    /// How many times faster this is than another, and the 99% interval of that if there is one.
    ///
    /// The interval is the jackknife's: the ratio is taken again without each round in turn.
    pub fn speed_up(&self, other: &Self) -> Option<(f64, Option<(f64, f64)>)> {
        let shared: Vec<_> = self
            .rounds
            .iter()
            .zip(&other.rounds)
            .filter(|(ours, theirs)| ours.1 > 0.0 && theirs.1 > 0.0)
            .collect();
        let log_ratio = |without: Option<usize>| {
            let kept = || {
                shared
                    .iter()
                    .enumerate()
                    .filter(|&(round, _)| Some(round) != without)
                    .map(|(_, pair)| pair)
            };
            Some((mean(kept().map(|pair| pair.1))? / mean(kept().map(|pair| pair.0))?).ln())
        };
        let ratio = log_ratio(None)?;
        let again: Option<Vec<f64>> =
            (0..shared.len()).map(|round| log_ratio(Some(round))).collect();
        let interval = again.map(|again| {
            let count = again.len() as f64;
            let centre = again.iter().sum::<f64>() / count;
            let error = (again.iter().map(|value| (value - centre).powi(2)).sum::<f64>()
                * (count - 1.0)
                / count)
                .sqrt();
            let margin = student_99(again.len() - 1) * error;
            ((ratio - margin).exp(), (ratio + margin).exp())
        });
        Some((ratio.exp(), interval))
    }
}

fn mean<'a>(rounds: impl Iterator<Item = &'a (f64, f64)>) -> Option<f64> {
    let (seconds, inputs) =
        rounds.fold((0.0, 0.0), |sum, round| (sum.0 + round.0, sum.1 + round.1));
    (inputs > 0.0).then(|| seconds / inputs)
}

/// The two-sided 99% point of Student's t. Past the table, the last entry errs on the wide side.
fn student_99(freedom: usize) -> f64 {
    let table =
        [63.66, 9.92, 5.84, 4.60, 4.03, 3.71, 3.50, 3.36, 3.25, 3.17, 3.11, 3.05, 3.01, 2.98, 2.95];
    table[freedom.clamp(1, table.len()) - 1]
}

/// Races contenders over tasks of one puzzle, in about `budget`.
pub fn race(contenders: &[&Contender], tasks: &[Task], budget: Duration) -> Vec<Record> {
    let mut records: Vec<Record> = contenders.iter().map(|_| Record::default()).collect();
    let Some(puzzle) = tasks.first().map(|task| task.case.puzzle) else { return records };
    let share = budget / contenders.len() as u32;
    let round_len = contenders
        .iter()
        .map(|contender| contender.batch_len(puzzle))
        .fold(48, usize::max)
        .min(tasks.len());
    let inputs: Vec<&[Task]> = tasks.chunks(round_len).collect();

    // The warm-up is on the inputs that the race comes to last.
    for (contender, record) in contenders.iter().zip(&mut records) {
        let start = Instant::now();
        record.check(contender, &tasks[tasks.len().saturating_sub(contender.batch_len(puzzle))..]);
        record.spent += start.elapsed();
    }
    for round in 0..ROUNDS.max(inputs.len().min(20 * ROUNDS)) {
        let round_tasks = inputs[round % inputs.len()];
        let due = share.mul_f64(((round + 1) as f64 / ROUNDS as f64).min(1.0));
        for turn in 0..contenders.len() {
            // Shifted once more on each pass over the inputs, so that none has a fixed first taker.
            let index =
                (turn + round + round / inputs.len() * (inputs.len() + 1)) % contenders.len();
            let (contender, record) = (contenders[index], &mut records[index]);
            let mut total = (0.0, 0.0);
            // One that takes a sample goes on to new inputs on each pass.
            let calls = round_tasks.chunks(contender.batch_len(puzzle));
            let (count, skipped) = (calls.len(), round / inputs.len() * calls.len() / 4);
            for (call, tasks) in calls.cycle().skip(skipped).take(count).enumerate() {
                if record.spent >= due
                    && (call > 0 || round >= LEAST_ROUNDS || record.failures.len() > 1)
                {
                    break;
                }
                let start = Instant::now();
                if let Some(time) = record.check(contender, tasks) {
                    record.samples.push(time.as_secs_f64() / tasks.len() as f64);
                    total = (total.0 + time.as_secs_f64(), total.1 + tasks.len() as f64);
                }
                record.spent += start.elapsed();
            }
            record.rounds.push(total);
        }
    }
    records
}

#[cfg(test)]
mod tests {
    use super::*;

    fn noisy(seconds: f64, seed: u64) -> Record {
        let noise = |round: u64| {
            let mut hasher = std::hash::DefaultHasher::new();
            std::hash::Hash::hash(&(seed, round), &mut hasher);
            std::hash::Hasher::finish(&hasher) as f64 / u64::MAX as f64
        };
        let rounds = (0..ROUNDS as u64).map(|round| (seconds * (1.0 + 0.3 * noise(round)), 10.0));
        Record { rounds: rounds.collect(), ..Record::default() }
    }

    #[test]
    fn the_interval_holds_the_true_ratio_and_is_narrow() {
        let holds = |seed: &u64| {
            let (low, high) = noisy(1.0, *seed).speed_up(&noisy(3.0, !*seed)).unwrap().1.unwrap();
            assert!(high / low < 1.25);
            low < 3.0 && 3.0 < high
        };
        assert!((0..200).filter(holds).count() >= 195);
    }
}
