//! Which faults to tell of. One fault can hide or mimic another, so only the first is told.

use super::evidence::Evidence;
use super::probes::REAL_SIDE;
use super::round::Round;
use crate::profile::solver::advice::{Advice, not_optimised};
use crate::profile::solver::runtime::{Language, fair_start};
use crate::profile::solver::settings::Settings;
use crate::profile::solver::start;
use crate::samples::Tally;
use crate::text::duration;
use crate::timing::Estimate;

type Fault<'a> = fn(&Evidence<'a>) -> Option<Advice>;

/// The seconds of its start, if that is half of its time, and is a launcher's or longer than is fair.
pub(super) fn slow_start(rounds: &[Round], settings: &Settings) -> Option<f64> {
    let start = Estimate::over(rounds, |round| round.start(REAL_SIDE))?;
    let share = Estimate::over(rounds, |round| Some(round.start(REAL_SIDE)? / round.whole()?))?;
    let is_long = start.low > fair_start(settings.language, settings.launch) && share.low >= 0.5;
    (is_long || (settings.launcher.is_some() && share.value >= 0.5)).then_some(start.value)
}

/// One piece of advice on the start, and one on the moves. `real` has samples of real inputs.
pub(super) fn advise<'a>(evidence: &Evidence<'a>, real: &Tally) -> Vec<Advice> {
    let start = slow_start(evidence.rounds, evidence.settings).map(|start| {
        let words = format!(
            "It starts slowly: with hardly any moves it takes {}, and with 20,000 {}.",
            duration(start),
            evidence.time(&Round::whole)
        );
        start::advise(&words, start, &evidence.apart.start, evidence.settings)
    });
    let language = evidence.settings.language;
    // In Python and JavaScript, a new list costs little more than an old one, and a small set no more
    // than a list. In Python a branch costs no more than a table.
    let is_native = !language.is_script();
    let faults: [(bool, Fault<'a>); 12] = [
        (true, Evidence::robot_searched_for),
        (true, Evidence::whole_map_to_move),
        (true, Evidence::whole_map_to_push),
        (is_native, Evidence::move_allocates),
        (true, Evidence::no_fast_path),
        (true, Evidence::costly_look_up),
        (is_native, Evidence::push_allocates),
        (is_native, Evidence::push_hashes),
        (language != Language::Python, Evidence::branch_on_direction),
        (is_native, Evidence::branch_on_wall),
        // The moves behind a slow start are not sampled, so nothing is known of the cause.
        (start.is_none(), Evidence::costly_move),
        (start.is_none(), Evidence::costly_push),
    ];
    let first = || faults.iter().filter(|it| it.0).find_map(|(_, fault)| fault(evidence));
    let moves = not_optimised(real, evidence.playing()).or_else(first);
    start.into_iter().chain(moves).collect()
}
