//! The experiments on a burrow solver.
//!
//! How many states a search expands depends on the burrow, and in one way for `naive`, which has no
//! bound, and in another for `astar`. Each round has three real burrows that vary the two counts
//! apart. Their times give the three terms of `rest + naive's states × a + astar's states × b`.

mod faults;
mod round;

use std::collections::BTreeSet;

use self::round::{Counted, Round};
use super::ladder;
use super::report::{Costs, Findings, StateCosts, StateRow};
use super::sampling::Sampled;
use super::settings::Settings;
use super::timer::{Failed, Timer};
use crate::check::is_fair;
use crate::generate::Burrows;
use crate::timing::{Estimate, Rounds};
use crate::{Engine, Puzzle};

/// No burrow is timed twice, since a solver may remember it.
const MOST_ROUNDS: usize = 5;

/// Three burrows for each round: one that is easy for both searches, one that is easy only with a
/// bound, and one that is hard for both.
fn choose(timer: &impl Timer, Settings { parts, seed, .. }: &Settings) -> Vec<[Counted; 3]> {
    let states = |engine, text: &str| timer.states(engine, text, parts);
    let (series, mut seen) = (Burrows::new(*seed).solvable(), BTreeSet::new());
    let mut pool: Vec<_> = (0..)
        .map(|index| series.text(index))
        .filter(|it| timer.is_new(it) && seen.insert(it.clone()) && is_fair(it))
        .map(|text| Counted { astar: states(Engine::Astar, &text), naive: 0.0, text })
        .take(20 * MOST_ROUNDS)
        .collect();
    pool.sort_by(|a, b| a.astar.total_cmp(&b.astar));
    let [easy, hard] = [&pool[..6 * MOST_ROUNDS], &pool[18 * MOST_ROUNDS..]].map(|burrows| {
        // `flat` expands the same states as `naive`, in less time.
        let count = |it: &Counted| Counted { naive: states(Engine::Flat, &it.text), ..it.clone() };
        let mut counted: Vec<_> = burrows.iter().map(count).collect();
        counted.sort_by(|a, b| a.naive.total_cmp(&b.naive));
        counted
    });
    let most = |burrows: &[Counted], round: usize| burrows[burrows.len() - 1 - round].clone();
    (0..MOST_ROUNDS)
        .map(|round| [easy[round].clone(), most(&easy, round), most(&hard, round)])
        .collect()
}

/// `own` has samples of the user's own input, which then stand in for those of real ones.
pub(super) fn profile(
    timer: &mut impl Timer,
    settings: &Settings,
    own: Option<&Sampled>,
) -> Result<Findings, Failed> {
    let (parts, chosen) = (&settings.parts[..], choose(timer, settings));
    let mut part_timer = settings.part_timer();
    let (mut schedule, mut rounds) = (Rounds::new(2..=MOST_ROUNDS, settings.seed), Vec::new());
    while let Some((number, turns)) = schedule.next(3, settings.left_for_rounds(timer)) {
        let (burrows, mut seconds) = (chosen[number].clone(), [0.0; 3]);
        for turn in turns {
            seconds[turn] = timer.required(&burrows[turn].text, parts)?;
        }
        let parts = part_timer.time(timer, &burrows[2].text, seconds[2]);
        rounds.push(Round { burrows, seconds, parts });
    }
    let texts = |round: &Round| Vec::from_iter(round.burrows.iter().map(|it| it.text.clone()));
    let batches: Vec<_> = rounds.iter().map(texts).collect();
    let rungs = ladder::time(timer, Puzzle::Burrow, parts, &batches);

    let over = |figure: &dyn Fn(&Round) -> f64| {
        Estimate::over(&rounds, |round| Some(figure(round))).unwrap_or_default()
    };
    let rung = |engine| rungs.iter().find(|it| it.engine == engine).map_or(0.0, |it| it.seconds);
    let costs = StateCosts {
        burrows: [0, 1, 2].map(|at| StateRow {
            naive_states: over(&|round| round.burrows[at].naive).value,
            astar_states: over(&|round| round.burrows[at].astar).value,
            seconds: over(&|round| round.seconds[at]),
        }),
        per_naive_state: over(&|round| round.per_state().0),
        per_astar_state: over(&|round| round.per_state().1),
        naive_per_state: rung(Engine::Naive) / over(&|round| round.mean(|it| it.naive)).value,
        astar_per_state: rung(Engine::Astar) / over(&|round| round.mean(|it| it.astar)).value,
    };
    // For a slow solver, an easier burrow is work enough.
    let times = costs.burrows.map(|it| it.seconds.value);
    let kind = if times[0] > 1.0 {
        0
    } else if times[2] > 2.0 {
        1
    } else {
        2
    };
    let inputs = chosen.iter().rev().map(|burrows| burrows[kind].text.clone()).cycle();
    let real = if own.is_none() {
        Sampled::new(timer, settings, times[kind], inputs)
    } else {
        Sampled::default()
    };
    let advice =
        faults::advise(&rounds, &costs, rung(Engine::Astar), own.unwrap_or(&real), settings);
    Ok(Findings {
        rounds: rounds.len(),
        seconds: over(&Round::whole),
        part_shares: rounds.iter().filter_map(|round| round.parts).collect(),
        advice: advice.into_iter().collect(),
        costs: Costs::Burrow(costs),
        rungs,
        left_out: Vec::new(),
        hot_lines: real.hot_lines("burrow", ""),
        samples: real.samples,
    })
}
