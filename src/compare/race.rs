//! Timing contenders against each other.
//!
//! The race has rounds. In each, all contenders are dealt the same fresh hands of inputs, and take
//! their turns in a new random order, so that a noisy spell, or a cache that one has warmed for the
//! next, favours nobody. A contender plays each hand from the top, as far as its time allows. How
//! far is settled before the round: stopping on the clock would stop on the slow inputs.
//!
//! This module knows inputs and contenders only by their indices and reads no clock, so its tests
//! can run it on simulated times.

use super::deck::Deck;
use super::ratio::{self, Ratio};
use super::report::Timing;
use crate::random::Random;

const ROUNDS: usize = 24;

/// Even over its time, a contender runs in this many rounds, so that its figures have a spread.
const LEAST_ROUNDS: usize = 3;

/// The warm-up ends after this many calls, or this share of a contender's time.
const WARM_UP: (usize, f64) = (16, 0.05);

/// What came of giving a contender some inputs at once.
pub(super) struct Call {
    /// The seconds that count, if it answered them all.
    pub timed: Option<f64>,
    /// The seconds that passed.
    pub spent: f64,
}

/// What runs the contenders.
pub(super) trait Track {
    /// `None` if the contender has left the race.
    fn call(&mut self, contender: usize, inputs: &[usize], warming_up: bool) -> Option<Call>;
}

/// What one contender did with one deck.
#[derive(Clone, Debug, Default)]
struct DeckLog {
    weight: f64,
    /// For each round that it ran in, its seconds on each input from the top of the hand.
    hands: Vec<Vec<Option<f64>>>,
    /// The seconds for one input, from each timed call.
    samples: Vec<f64>,
    spent: f64,
    played: usize,
}

/// What one contender did.
#[derive(Clone, Debug, Default)]
pub(super) struct Laps {
    inputs_per_call: usize,
    decks: Vec<DeckLog>,
}

/// Races contenders that take some number of inputs in a call, in about `budget` seconds. `costs`
/// holds a guess at the work in each input, in any unit.
pub(super) fn race(
    track: &mut impl Track,
    inputs_per_call: &[usize],
    costs: &[f64],
    budget: f64,
    seed: u64,
) -> Vec<Laps> {
    let mut random = Random::new(seed, u64::MAX);
    let decks = Deck::all(costs, &mut random);
    let share = budget / inputs_per_call.len() as f64;
    let start = |&inputs_per_call: &usize| Laps {
        inputs_per_call: inputs_per_call.min(costs.len()),
        decks: decks
            .iter()
            .map(|deck| DeckLog { weight: deck.weight, ..DeckLog::default() })
            .collect(),
    };
    let mut all: Vec<Laps> = inputs_per_call.iter().map(start).collect();

    // The warm-up is on the inputs that the race comes to last.
    for (contender, laps) in all.iter_mut().enumerate() {
        for inputs in decks[0].inputs.rchunks(laps.inputs_per_call).take(WARM_UP.0) {
            let Some(call) = track.call(contender, inputs, true) else { break };
            laps.decks[0].spent += call.spent;
            laps.decks[0].played += inputs.len();
            if laps.spent() >= WARM_UP.1 * share {
                break;
            }
        }
    }

    let mut order: Vec<usize> = (0..all.len()).collect();
    for round in 0..ROUNDS {
        let hands: Vec<_> =
            decks.iter().map(|deck| deck.hand(round, ROUNDS, &mut random)).collect();
        random.shuffle(&mut order);
        for &contender in &order {
            let laps = &mut all[contender];
            let left = share - laps.spent();
            if left <= 0.0 && round >= LEAST_ROUNDS {
                continue;
            }
            let reach = left.max(0.0) / (ROUNDS - round) as f64 / laps.time_for_all(&decks);
            for (deck, hand) in hands.iter().enumerate() {
                let calls = hand.chunks(laps.inputs_per_call);
                let count = ((reach * calls.len() as f64).round() as usize).max(1);
                // The others' turns have left its caches cold. That would fall on the top of the
                // hand, which is just what it shares with a slow contender.
                let spare = (count.min(calls.len()) / 8).min(WARM_UP.0);
                for inputs in calls.clone().rev().take(spare) {
                    let spent = track.call(contender, inputs, true).map_or(0.0, |call| call.spent);
                    laps.decks[deck].spent += spent;
                    laps.decks[deck].played += inputs.len();
                }
                laps.decks[deck].hands.push(Vec::new());
                for inputs in calls.take(count) {
                    let Some(call) = track.call(contender, inputs, false) else { break };
                    laps.decks[deck].note(&call, inputs, costs);
                    // The guess at its pace was far out.
                    if laps.spent() > 1.5 * share {
                        break;
                    }
                }
            }
        }
    }
    all
}

impl DeckLog {
    fn note(&mut self, call: &Call, inputs: &[usize], costs: &[f64]) {
        self.spent += call.spent;
        self.played += inputs.len();
        self.samples.extend(call.timed.map(|seconds| seconds / inputs.len() as f64));
        // The inputs of one call share its time by their costs.
        let cost: f64 = inputs.iter().map(|&input| costs[input]).sum();
        let shares = inputs.iter().map(|&input| Some(call.timed? * costs[input] / cost));
        if let Some(hand) = self.hands.last_mut() {
            hand.extend(shares);
        }
    }
}

impl Laps {
    fn spent(&self) -> f64 {
        self.decks.iter().map(|deck| deck.spent).sum()
    }

    /// A guess at the seconds that it would need for every input.
    fn time_for_all(&self, decks: &[Deck]) -> f64 {
        let pace = |log: &DeckLog| log.spent / log.played.max(1) as f64;
        let time = |(log, deck): (&DeckLog, &Deck)| {
            let each = match log.played {
                0 => pace(&self.decks[0]) * (deck.cost / decks[0].cost).max(1.0),
                _ => pace(log),
            };
            each * deck.inputs.len() as f64
        };
        self.decks.iter().zip(decks).map(time).sum()
    }

    /// Each round's estimate of the mean seconds over all inputs. With a partner, it rests only on
    /// the inputs that both answered in that round.
    fn rounds(&self, partner: Option<&Self>) -> Vec<Option<f64>> {
        let weighted = |round: usize, index: usize| {
            let deck = &self.decks[index];
            let ours = deck.hands.get(round)?;
            let theirs = partner.unwrap_or(self).decks[index].hands.get(round)?;
            let shared: Vec<_> =
                ours.iter().zip(theirs).map(|(ours, theirs)| theirs.and(*ours)).collect();
            Some(deck.weight * ratio::mean(&shared, None)?)
        };
        let round = |round| (0..self.decks.len()).map(|deck| weighted(round, deck)).sum();
        (0..ROUNDS).map(round).collect()
    }

    pub fn timing(&self) -> Option<Timing> {
        let rounds = self.rounds(None);
        let mean = ratio::mean(&rounds, None)?;
        let mut samples: Vec<(f64, f64)> = Vec::new();
        for deck in &self.decks {
            let weight = deck.weight / deck.samples.len() as f64;
            samples.extend(deck.samples.iter().map(|&seconds| (seconds, weight)));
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

    impl Track for Simulation {
        fn call(&mut self, contender: usize, inputs: &[usize], _: bool) -> Option<Call> {
            let noise = (0.9 + 0.2 * self.random.fraction()) * (1.0 + 0.03 * self.clock.sin());
            let spent =
                noise * inputs.iter().map(|&input| self.seconds[contender][input]).sum::<f64>();
            self.clock += spent;
            self.given[contender].extend(inputs);
            Some(Call { timed: Some(spent), spent })
        }
    }

    /// A number whose logarithm is about normal, around 0.
    fn log_normal(sigma: f64, random: &mut Random) -> f64 {
        (sigma * ((0..12).map(|_| random.fraction()).sum::<f64>() - 6.0)).exp()
    }

    /// The work in an input, and the slow contender's seconds for that much work.
    type Model = (fn(&mut Random) -> f64, fn(f64, &mut Random) -> f64);

    /// Races an engine against a slow contender, `slowdown` times slower than the model says.
    fn simulate(model: Model, inputs: u64, run: u64, slowdown: f64) -> (Vec<Laps>, Simulation) {
        let mut random = Random::new(inputs, 0);
        let work: Vec<f64> = (0..400).map(|_| model.0(&mut random)).collect();
        let fast = work.iter().map(|work| 1e-4 * work).collect();
        let slow = work.iter().map(|&work| slowdown * model.1(work, &mut random)).collect();
        let mut random = Random::new(inputs, run + 1);
        let costs: Vec<f64> = work.iter().map(|work| work * log_normal(0.1, &mut random)).collect();
        let mut track = Simulation {
            seconds: vec![fast, slow],
            random,
            clock: run as f64,
            given: vec![vec![]; 2],
        };
        let inputs_per_call = [if inputs.is_multiple_of(2) { 1 } else { 192 }, 1];
        (race(&mut track, &inputs_per_call, &costs, 5.0, inputs), track)
    }

    fn few_giants(random: &mut Random) -> f64 {
        if random.fraction() < 0.03 { 100.0 } else { 1.0 }
    }

    const SKEWED: [(&str, Model); 5] = [
        ("giants, and a start-up", (few_giants, |work, _| 0.02 + 1e-3 * work)),
        ("giants that cost even more", (few_giants, |work, _| 0.004 * work.powf(1.2))),
        ("a long tail", (|random| log_normal(1.0, random), |work, _| 0.04 * work)),
        (
            "a long tail, loosely followed",
            (
                |random| log_normal(1.0, random),
                |work, random| 0.04 * work * log_normal(0.5, random),
            ),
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
                let (laps, track) = simulate(model, seed, 0, 1.0);
                let [fast, slow] = [0, 1].map(|index| track.seconds[index].iter().sum::<f64>());
                assert!(track.given[1].len() < 200, "{name}: the slow one must take a sample");
                let ratio = laps[0].speed_up(&laps[1]).unwrap();
                let (low, high) = ratio.interval.unwrap();
                held += usize::from((low..high).contains(&(slow / fast)));
                rough += usize::from(high > 5.0 * low);

                let [fast, slow] = [0, 1].map(|index| laps[index].timing().unwrap().mean);
                assert!((ratio.value * fast / slow - 1.0).abs() < 1e-9, "it agrees with the rates");
            }
            println!("{name}: held in {held} of 100, {rough} very wide");
            assert!(held >= 97 && rough <= 50, "{name}: {held} held, {rough} very wide");
        }
    }

    #[test]
    fn a_slow_contender_gets_fresh_inputs_that_the_fast_one_gets_too() {
        let (_, mut track) = simulate((|_| 1.0, |_, _| 0.05), 0, 0, 1.0);
        let mut slow = track.given.remove(1);
        let count = slow.len();
        slow.sort_unstable();
        slow.dedup();
        assert!(count > 40 && slow.len() == count);
        assert!(slow.iter().all(|input| track.given[0].contains(input)));
    }

    #[test]
    fn the_gate_tells_a_quarter_slower_from_unchanged() {
        let model: Model = (|random| log_normal(0.5, random), |work, _| 0.002 * work);
        let failures = |slowdown: f64| {
            let fails = |&seed: &u64| {
                let rounds = |run, slowdown| -> Vec<_> {
                    let laps = simulate(model, seed, run, slowdown).0;
                    laps.iter().map(|laps| laps.rounds(None)).collect()
                };
                let (then, now) = (rounds(0, 1.0), rounds(1, slowdown));
                Ratio::slowdown([&then[1], &now[1]], [&then[0], &now[0]]).unwrap().exceeds(1.1)
            };
            (0..20).filter(fails).count()
        };
        assert_eq!((failures(1.0), failures(1.25)), (0, 20));
    }
}
