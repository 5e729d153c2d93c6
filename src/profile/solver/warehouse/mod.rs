//! The experiments on a warehouse solver.

mod each_move;
mod evidence;
mod experiments;
mod faults;
mod probes;
mod round;
mod sampled;
mod whole_map;

use self::evidence::Evidence;
use self::experiments::Experiments;
use self::probes::{Probe, REAL_MOVES, REAL_SIDE};
use self::round::{Round, Work};
use self::sampled::{Apart, Probed};
use super::ladder;
use super::report::{Costs, Findings, MoveCosts};
use super::sampling::Sampled;
use super::settings::Settings;
use super::timer::{Failed, Timer};
use crate::text::plural;
use crate::timing::{Estimate, Rounds};
use crate::{Engine, Puzzle};

/// `own` has samples of the user's own input, which then stand in for those of real ones.
pub(super) fn profile<T: Timer>(
    timer: &mut T,
    settings: &Settings,
    own: Option<&Sampled>,
) -> Result<Findings, Failed> {
    let (parts, seed) = (&settings.parts[..], settings.seed);
    let texts = |probe: Probe, batch: u64, count: u64| -> Vec<_> {
        (0..count).map(|index| probe.text(!seed, batch * count + index, REAL_MOVES)).collect()
    };
    let batches: Vec<_> = (0..3).map(|batch| texts(Probe::Real(REAL_SIDE), batch, 192)).collect();
    let rungs = ladder::time(timer, Puzzle::Warehouse, parts, &batches);
    // The seconds of a move and of a push in `flat`. It is timed in each round, as the solver is.
    let in_flat = |timer: &mut T, batch| {
        let inputs =
            [Probe::Idle, Probe::Walk, Probe::Real].map(|it| texts(it(REAL_SIDE), batch, 2));
        let [idle, walk, real] = inputs.each_ref().map(|it| timer.engine(Engine::Flat, it, parts));
        let Work { moves, pushes } = Work::of(&inputs[2][0], parts);
        [(walk - idle) / moves, (real - walk) / pushes]
    };

    let (mut plan, mut part_timer) = (Experiments::new(timer, settings), settings.part_timer());
    let (mut schedule, mut rounds) = (Rounds::new(3..=101, seed), Vec::new());
    let mut flat = Vec::new();
    while let Some(round) = schedule.next(plan.probes.len(), settings.left_for_rounds(timer)) {
        flat.push(in_flat(timer, round.0 as u64));
        rounds.push(plan.round(timer, settings, &mut part_timer, round)?);
    }
    plan.left_out.sort();
    plan.left_out.dedup();

    let over = |figure: &dyn Fn(&Round) -> Option<f64>| Estimate::over(&rounds, figure);
    let [flat_per_move, flat_per_push] = [0, 1]
        .map(|at| Estimate::over(&flat, |it| Some(it[at])).unwrap_or_default().value.max(0.0));
    let costs = MoveCosts {
        moves_timed: plan.moves,
        start: over(&|round| round.start(REAL_SIDE)),
        per_move: over(&|round| round.moving(REAL_SIDE)),
        per_push: over(&|round| round.pushing(REAL_SIDE)),
        moves: over(&|round| Some(round.real.moves)).unwrap_or_default().value,
        pushes: over(&|round| Some(round.real.pushes)).unwrap_or_default().value,
        other_side: plan.other_side,
        per_move_on_other: over(&|round| round.moving(plan.other_side?)),
        per_push_on_other: over(&|round| round.pushing(plan.other_side?)),
        flat_per_move,
        flat_per_push,
    };

    let mut sample = |probe| Probed::new(timer, settings, &costs, probe);
    let real = if own.is_none() { sample(Probe::Real(REAL_SIDE)) } else { Probed::default() };
    let whole = own.unwrap_or(&real.sampled).tally();
    let starts_slowly = faults::slow_start(&rounds, settings).is_some();
    // A slow start may leave few samples, so those of the start are taken even then.
    let apart = match whole.count() > 0 || starts_slowly {
        true => Apart::new(timer, settings, &costs, starts_slowly),
        false => Apart::default(),
    };
    let [step, push] = [&apart.step, &apart.push].map(|it| it.sampled.tally());
    let evidence = Evidence { rounds: &rounds, costs: &costs, settings, apart: &apart, step, push };
    Ok(Findings {
        rounds: rounds.len(),
        seconds: over(&Round::whole).unwrap_or_default(),
        part_shares: rounds.iter().filter_map(|round| round.parts).collect(),
        advice: faults::advise(&evidence, &whole),
        costs: Costs::Warehouse(costs),
        rungs,
        left_out: plan.left_out,
        hot_lines: real
            .sampled
            .hot_lines("warehouse", &format!(" of {}", plural(real.moves, "move"))),
        samples: real.sampled.samples,
    })
}
