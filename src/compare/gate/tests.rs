use super::*;
use crate::contender::ContenderKind;
use crate::random::Random;

const THRESHOLD: f64 = 1.1;

fn row(kind: ContenderKind, rounds: Vec<Option<f64>>) -> Measurement {
    let name = if kind == ContenderKind::Engine { "auto" } else { "mine" };
    let mean = crate::timing::mean(&rounds, None);
    Measurement { name: name.into(), kind, mean, rounds, ..Measurement::default() }
}

fn verdict(now: &[Measurement], then: &[Measurement]) -> GateVerdict {
    Changes::new(now, then).each[1].unwrap().verdict(THRESHOLD)
}

/// A machine on which the gate is simulated.
#[derive(Clone, Copy, Debug)]
struct Cell {
    /// The standard deviation in a round's time, independent for the solver and the engine.
    jitter: f64,
    /// The engine's time now over its time then.
    drift: f64,
    /// How much of that the solver shares.
    share: f64,
}

impl Cell {
    /// One baseline and one run against it, which goes on as a comparison would.
    fn trial(self, slowdown: f64, random: &mut Random) -> GateVerdict {
        let work: Vec<f64> = (0..24).map(|_| random.log_normal(0.2)).collect();
        let mut pass = |factor: f64| -> Vec<f64> {
            work.iter().map(|work| work * factor * random.log_normal(self.jitter)).collect()
        };
        let rows = |[engine, solver]: &[Vec<f64>; 2], passes: usize| {
            let means = |sums: &[f64]| sums.iter().map(|sum| Some(sum / passes as f64)).collect();
            [row(ContenderKind::Engine, means(engine)), row(ContenderKind::Worker, means(solver))]
        };
        let then = rows(&[1.0, 50.0].map(&mut pass), 1);
        let factors = [self.drift, 50.0 * slowdown * self.drift.powf(self.share)];
        let mut sums = [vec![0.0; 24], vec![0.0; 24]];
        for passes in 1..=MOST_PASSES {
            for (sums, factor) in sums.iter_mut().zip(factors) {
                sums.iter_mut().zip(pass(factor)).for_each(|(sum, time)| *sum += time);
            }
            match verdict(&rows(&sums, passes), &then) {
                GateVerdict::Undecided => {}
                decided => return decided,
            }
        }
        GateVerdict::Undecided
    }

    /// The percentages of regressions, passes and undecided trials.
    fn percentages(self, slowdown: f64, random: &mut Random) -> [f64; 3] {
        const TRIALS: usize = 200;
        let verdicts: Vec<_> = (0..TRIALS).map(|_| self.trial(slowdown, random)).collect();
        [GateVerdict::Slower, GateVerdict::NotSlower, GateVerdict::Undecided].map(|wanted| {
            (100 * verdicts.iter().filter(|&&it| it == wanted).count()) as f64 / TRIALS as f64
        })
    }
}

#[test]
fn the_verdicts_hold_over_a_grid_of_jitter_drift_and_shares() {
    let mut random = Random::new(0, 0);
    println!("jitter drift share | unchanged: failed undecided | 25% slower: passed undecided");
    for jitter in [0.02, 0.05, 0.1, 0.2] {
        for drift in [0.5, 0.8, 0.95, 1.0, 1.05, 1.15, 2.0] {
            let shares: &[f64] = if drift == 1.0 { &[1.0] } else { &[0.0, 0.5, 1.0, 1.5] };
            for &share in shares {
                let cell = Cell { jitter, drift, share };
                let [failed, _, open] = cell.percentages(1.0, &mut random);
                let [_, passed, slower_open] = cell.percentages(1.25, &mut random);
                println!("{jitter} {drift} {share} | {failed} {open} | {passed} {slower_open}");
                assert!(failed <= 2.0 && passed <= 5.0, "{cell:?}: {failed}, {passed}");

                let is_calm = jitter <= 0.05 && (0.95..=1.05).contains(&drift);
                let most_open = open.max(slower_open);
                assert!(!is_calm || most_open <= 2.0, "{cell:?}: {most_open}% undecided");
            }
        }
    }
}

#[test]
fn a_large_slowdown_within_the_noise_is_undecided() {
    let rows = |solver: [f64; 3]| {
        let engine = row(ContenderKind::Engine, vec![Some(1.0); 3]);
        [engine, row(ContenderKind::Worker, solver.map(Some).into())]
    };
    let then = rows([10.0; 3]);
    assert_eq!(verdict(&rows([10.4, 14.4, 18.4]), &then), GateVerdict::Undecided);
    assert_eq!(verdict(&rows([14.3, 14.4, 14.5]), &then), GateVerdict::Slower);
}

#[test]
fn only_the_rounds_that_both_runs_had_time_for_are_compared() {
    let rows = |solver: &[f64]| {
        let rounds = (0..6).map(|round| solver.get(round).copied()).collect();
        [row(ContenderKind::Engine, vec![Some(1.0); 6]), row(ContenderKind::Worker, rounds)]
    };
    let (short, long) = (rows(&[1.0, 5.0, 2.0]), rows(&[1.0, 5.0, 2.0, 30.0, 40.0]));
    assert_eq!([verdict(&short, &long), verdict(&long, &short)], [GateVerdict::NotSlower; 2]);
}

#[test]
fn without_auto_the_engine_with_the_most_rounds_shows_the_drift() {
    let engine = |name: &str, rounds| Measurement {
        name: name.into(),
        ..row(ContenderKind::Engine, vec![Some(1.0); rounds])
    };
    let rows = [engine("naive", 3), engine("flat", 24), row(ContenderKind::Worker, Vec::new())];
    assert_eq!(Changes::new(&rows, &rows).engine.as_deref(), Some("flat"));
}

#[test]
fn drift_is_taken_out_of_a_baseline_of_either_version() {
    let rows = |means: [f64; 2], rounds: usize| {
        [(ContenderKind::Engine, means[0]), (ContenderKind::Worker, means[1])].map(
            |(kind, mean)| Measurement {
                mean: Some(mean),
                speed_up: Some(8.0 / mean),
                speed_up_low: Some(7.8 / mean),
                speed_up_high: Some(8.2 / mean),
                ..row(kind, [0.99, 1.01, 1.0, 1.0].map(|noise| Some(mean * noise))[..rounds].into())
            },
        )
    };
    for stored in [0, 4] {
        for (means, value, expected) in [
            ([1.1, 8.8], 1.0, GateVerdict::NotSlower),
            ([1.1, 11.0], 1.25, GateVerdict::Slower),
            ([0.8, 8.0], 1.25, GateVerdict::Undecided),
        ] {
            let change = Changes::new(&rows(means, 4), &rows([1.0, 8.0], stored)).each[1].unwrap();
            assert!((change.ratio.value - value).abs() < 1e-9, "{change:?}");
            assert_eq!(change.verdict(THRESHOLD), expected, "{change:?}");
        }
    }
}
