//! Timing contenders against each other.
//!
//! In each round, all contenders get the same fresh inputs in the same order. A contender goes
//! through them as far as its time allows. How far is settled before the round: stopping on the
//! clock would stop on the slow inputs.
//!
//! This module knows inputs and contenders only by their indices and reads no clock, so its tests
//! can run it on simulated times.

use super::groups::Group;
use super::ratio::{self, Ratio};
use super::rounds::Rounds;
use crate::random::Random;

const ROUNDS: usize = 24;

/// Even over its time, a contender runs in this many rounds, so that its figures have a spread.
const LEAST_ROUNDS: usize = 3;

/// The warm-up ends after this many calls, or this share of a contender's time.
const WARM_UP: (usize, f64) = (16, 0.05);

/// A contender's times, in seconds for one input.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Timing {
    /// The mean over all inputs. For a contender that took a sample, it is an estimate of that.
    pub mean: f64,
    /// The median of its calls.
    #[doc(hidden)]
    pub median: f64,
    /// The range of the middle half of its calls.
    pub(crate) spread: f64,
    /// Its slowest call.
    pub(crate) slowest: f64,
    /// How many inputs it solves in one call.
    #[doc(hidden)]
    pub inputs_per_call: usize,
    /// The mean as each round measured it, or `None` for a round that it had no time for.
    pub(crate) rounds: Vec<Option<f64>>,
}

/// What came of giving a contender some inputs at once.
pub(super) struct Call {
    /// The seconds that count, if it answered them all.
    pub timed: Option<f64>,
    /// The seconds that passed.
    pub spent: f64,
}

/// What runs the contenders.
pub(super) trait Timed {
    /// `None` if the contender gets no more inputs.
    fn call(&mut self, contender: usize, inputs: &[usize], warming_up: bool) -> Option<Call>;
}

/// What one contender did with one group.
#[derive(Clone, Debug, Default)]
struct GroupLog {
    weight: f64,
    /// For each round that it ran in, its seconds on each input in the order of that round. Each
    /// pass through the rounds starts at a multiple of their number.
    orders: Vec<Vec<Option<f64>>>,
    /// The seconds for one input, from each timed call.
    samples: Vec<f64>,
    spent: f64,
    given: usize,
}

/// What one contender did.
#[derive(Clone, Debug, Default)]
pub(crate) struct Times {
    inputs_per_call: usize,
    groups: Vec<GroupLog>,
}

/// Times contenders that take some number of inputs in a call, in about `budget` seconds. `costs`
/// holds a guess at the work in each input, in any unit.
pub(super) fn time_all(
    timed: &mut (impl Timed + ?Sized),
    inputs_per_call: &[usize],
    costs: &[f64],
    budget: f64,
    seed: u64,
) -> Vec<Times> {
    let mut random = Random::new(seed, u64::MAX);
    let groups = Group::all(costs, &mut random);
    let share = budget / inputs_per_call.len() as f64;
    let start = |&inputs_per_call: &usize| Times {
        inputs_per_call: inputs_per_call.min(costs.len()),
        groups: groups
            .iter()
            .map(|group| GroupLog { weight: group.weight, ..GroupLog::default() })
            .collect(),
    };
    let mut all: Vec<Times> = inputs_per_call.iter().map(start).collect();

    // The warm-up is on the inputs that the rounds come to last.
    for (contender, times) in all.iter_mut().enumerate() {
        for inputs in groups[0].inputs.rchunks(times.inputs_per_call).take(WARM_UP.0) {
            let Some(call) = timed.call(contender, inputs, true) else { break };
            times.groups[0].spent += call.spent;
            times.groups[0].given += inputs.len();
            if times.spent() >= WARM_UP.1 * share {
                break;
            }
        }
    }

    let mut rounds = Rounds::new(ROUNDS..=ROUNDS, seed);
    while let Some((round, turns)) = rounds.next(all.len(), budget) {
        let orders: Vec<_> =
            groups.iter().map(|group| group.order(round, ROUNDS, &mut random)).collect();
        for contender in turns {
            let times = &mut all[contender];
            let left = share - times.spent();
            if left <= 0.0 && round >= LEAST_ROUNDS {
                continue;
            }
            let reach = left.max(0.0) / (ROUNDS - round) as f64 / times.time_for_all(&groups);
            for (group, order) in orders.iter().enumerate() {
                let calls = order.chunks(times.inputs_per_call);
                let count = ((reach * calls.len() as f64).round() as usize).max(1);
                // The others' turns have left its caches cold. That would fall on its first
                // inputs, which are just what it shares with a slow contender.
                let spare = (count.min(calls.len()) / 8).min(WARM_UP.0);
                for inputs in calls.clone().rev().take(spare) {
                    let spent = timed.call(contender, inputs, true).map_or(0.0, |call| call.spent);
                    times.groups[group].spent += spent;
                    times.groups[group].given += inputs.len();
                }
                times.groups[group].orders.push(Vec::new());
                for inputs in calls.take(count) {
                    let Some(call) = timed.call(contender, inputs, false) else { break };
                    times.groups[group].note(&call, inputs, costs);
                    // The guess at its pace was far out.
                    if times.spent() > 1.5 * share {
                        break;
                    }
                }
            }
        }
    }
    all
}

impl GroupLog {
    fn note(&mut self, call: &Call, inputs: &[usize], costs: &[f64]) {
        self.spent += call.spent;
        self.given += inputs.len();
        self.samples.extend(call.timed.map(|seconds| seconds / inputs.len() as f64));
        // The inputs of one call share its time by their costs.
        let cost: f64 = inputs.iter().map(|&input| costs[input]).sum();
        let shares = inputs.iter().map(|&input| Some(call.timed? * costs[input] / cost));
        if let Some(order) = self.orders.last_mut() {
            order.extend(shares);
        }
    }
}

impl Times {
    /// Takes in another pass through the same rounds, on the same inputs with the same seed.
    pub fn add_pass(&mut self, pass: Self, passes_before: usize) {
        for (group, more) in self.groups.iter_mut().zip(pass.groups) {
            group.orders.resize(passes_before * ROUNDS, Vec::new());
            group.orders.extend(more.orders);
            group.samples.extend(more.samples);
        }
    }

    fn spent(&self) -> f64 {
        self.groups.iter().map(|group| group.spent).sum()
    }

    /// A guess at the seconds that it would need for every input.
    fn time_for_all(&self, groups: &[Group]) -> f64 {
        let pace = |log: &GroupLog| log.spent / log.given.max(1) as f64;
        let time = |(log, group): (&GroupLog, &Group)| {
            let each = match log.given {
                0 => pace(&self.groups[0]) * (group.cost / groups[0].cost).max(1.0),
                _ => pace(log),
            };
            each * group.inputs.len() as f64
        };
        self.groups.iter().zip(groups).map(time).sum()
    }

    /// Each round's estimate of the mean seconds over all inputs. With a partner, it rests only on
    /// the inputs that both answered in that round.
    fn rounds(&self, partner: Option<&Self>) -> Vec<Option<f64>> {
        let weighted = |round: usize, index: usize| {
            let group = &self.groups[index];
            let ours = group.orders.get(round)?;
            let theirs = partner.unwrap_or(self).groups[index].orders.get(round)?;
            let shared: Vec<_> =
                ours.iter().zip(theirs).map(|(ours, theirs)| theirs.and(*ours)).collect();
            Some(group.weight * ratio::mean(&shared, None)?)
        };
        let round = |round| (0..self.groups.len()).map(|group| weighted(round, group)).sum();
        // Every pass gives a round the same inputs, so they make one estimate and not several.
        let all = self.groups.first().map_or(0, |group| group.orders.len());
        let passes = |first| (first..all).step_by(ROUNDS).map(round).collect::<Vec<_>>();
        (0..ROUNDS).map(|first| ratio::mean(&passes(first), None)).collect()
    }

    pub fn timing(&self) -> Option<Timing> {
        let rounds = self.rounds(None);
        let mean = ratio::mean(&rounds, None)?;
        let mut samples: Vec<(f64, f64)> = Vec::new();
        for group in &self.groups {
            let weight = group.weight / group.samples.len() as f64;
            samples.extend(group.samples.iter().map(|&seconds| (seconds, weight)));
        }
        samples.sort_by(|a, b| a.0.total_cmp(&b.0));
        let slowest = samples.last()?.0;
        let quantile = |mut share: f64| {
            let reached = samples.iter().find(|(_, weight)| {
                share -= weight;
                share <= 0.0
            });
            reached.map_or(slowest, |sample| sample.0)
        };
        Some(Timing {
            mean,
            median: quantile(0.5),
            spread: quantile(0.75) - quantile(0.25),
            slowest,
            inputs_per_call: self.inputs_per_call,
            rounds,
        })
    }

    /// How many times faster this contender is than another, over all the inputs.
    ///
    /// A sample can be unlike the whole in a way that its own spread does not show. The ratio on
    /// just the inputs that both ran then differs from the ratio of the means, and the truth tends
    /// to lie between the two, so the interval takes in both.
    pub fn speed_up(&self, other: &Self) -> Option<Ratio> {
        let ratio = Ratio::of(&[&other.rounds(None)], &[&self.rounds(None)])?;
        let shared = Ratio::of(&[&other.rounds(Some(self))], &[&self.rounds(Some(other))]);
        Some(shared.map_or(ratio, |shared| ratio.stretched_to(shared.value)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Contenders whose true seconds on each input are known, on a machine that drifts and jitters.
    struct Simulation {
        seconds: Vec<Vec<f64>>,
        random: Random,
        clock: f64,
        given: Vec<Vec<usize>>,
    }

    impl Timed for Simulation {
        fn call(&mut self, contender: usize, inputs: &[usize], _: bool) -> Option<Call> {
            let noise = (0.9 + 0.2 * self.random.fraction()) * (1.0 + 0.03 * self.clock.sin());
            let spent =
                noise * inputs.iter().map(|&input| self.seconds[contender][input]).sum::<f64>();
            self.clock += spent;
            self.given[contender].extend(inputs);
            Some(Call { timed: Some(spent), spent })
        }
    }

    /// The work in an input, and the slow contender's seconds for that much work.
    type Model = (fn(&mut Random) -> f64, fn(f64, &mut Random) -> f64);

    /// Times an engine against a slow contender, `slowdown` times slower than the model says.
    fn simulate(model: Model, inputs: u64, run: u64, slowdown: f64) -> (Vec<Times>, Simulation) {
        let mut random = Random::new(inputs, 0);
        let work: Vec<f64> = (0..400).map(|_| model.0(&mut random)).collect();
        let fast = work.iter().map(|work| 1e-4 * work).collect();
        let slow = work.iter().map(|&work| slowdown * model.1(work, &mut random)).collect();
        let mut random = Random::new(inputs, run + 1);
        let costs: Vec<f64> = work.iter().map(|work| work * random.log_normal(0.1)).collect();
        let mut timed = Simulation {
            seconds: vec![fast, slow],
            random,
            clock: run as f64,
            given: vec![vec![]; 2],
        };
        let inputs_per_call = [if inputs.is_multiple_of(2) { 1 } else { 192 }, 1];
        (time_all(&mut timed, &inputs_per_call, &costs, 5.0, inputs), timed)
    }

    fn few_giants(random: &mut Random) -> f64 {
        if random.fraction() < 0.03 { 100.0 } else { 1.0 }
    }

    const SKEWED: [(&str, Model); 5] = [
        ("giants, and a start-up", (few_giants, |work, _| 0.02 + 1e-3 * work)),
        ("giants that cost even more", (few_giants, |work, _| 0.004 * work.powf(1.2))),
        ("a long tail", (|random| random.log_normal(1.0), |work, _| 0.04 * work)),
        (
            "a long tail, loosely followed",
            (|random| random.log_normal(1.0), |work, random| 0.04 * work * random.log_normal(0.5)),
        ),
        (
            "a few that are somewhat larger",
            (
                |random| if random.fraction() < 0.03 { 5.0 } else { 1.0 },
                |work, _| 0.05 + 0.05 * work,
            ),
        ),
    ];

    #[test]
    fn the_interval_holds_the_true_ratio_on_skewed_inputs() {
        for (name, model) in SKEWED {
            let (mut held, mut rough) = (0, 0);
            for seed in 0..100 {
                let (times, timed) = simulate(model, seed, 0, 1.0);
                let [fast, slow] = [0, 1].map(|index| timed.seconds[index].iter().sum::<f64>());
                assert!(timed.given[1].len() < 200, "{name}: the slow one must take a sample");
                let ratio = times[0].speed_up(&times[1]).unwrap();
                let (low, high) = ratio.interval.unwrap();
                held += usize::from((low..high).contains(&(slow / fast)));
                rough += usize::from(high > 5.0 * low);

                let [fast, slow] = [0, 1].map(|index| times[index].timing().unwrap().mean);
                assert!((ratio.value * fast / slow - 1.0).abs() < 1e-9, "it agrees with the rates");
            }
            println!("{name}: held in {held} of 100, {rough} very wide");
            assert!(held >= 97 && rough <= 50, "{name}: {held} held, {rough} very wide");
        }
    }

    #[test]
    fn a_slow_contender_gets_fresh_inputs_that_the_fast_one_gets_too() {
        let (_, mut timed) = simulate((|_| 1.0, |_, _| 0.05), 0, 0, 1.0);
        let mut slow = timed.given.remove(1);
        let count = slow.len();
        slow.sort_unstable();
        slow.dedup();
        assert!(count > 40 && slow.len() == count);
        assert!(slow.iter().all(|input| timed.given[0].contains(input)));
    }
}
