//! Which fault of a search the rounds and the samples show. One can hide another, so only the first
//! is told.

use super::round::Round;
use crate::profile::solver::advice::{Advice, Slowness, not_optimised, work_found};
use crate::profile::solver::report::StateCosts;
use crate::profile::solver::runtime::fair_start;
use crate::profile::solver::sampling::Sampled;
use crate::profile::solver::settings::Settings;
use crate::profile::solver::start;
use crate::samples::{Tally, Work};
use crate::text::{duration, rate};
use crate::timing::Estimate;

/// A search is costly at this many times what `astar` would take in the solver's language.
const COSTLY: f64 = 20.0;

/// From this many times, one kind of work that has this share of the samples is worth ending.
const WORTH: (f64, f64) = (3.0, 0.3);

/// The kinds of work that a search can do too much of, and what ends each. The queue is not among
/// them, since even a lean search may spend half its time there.
const WASTES: [(Slowness, &[Work], &str); 5] = [
    (
        Slowness::StatesCopied,
        &[Work::Copying, Work::Allocating],
        "Use one flat value of fixed size there, such as a short array, a tuple or a number.",
    ),
    (Slowness::StatesAsText, &[Work::Text], "Keep a state as numbers, and make no text of it."),
    (
        Slowness::StatesHashed,
        &[Work::Hashing],
        "Make the hash cheap, as one multiplication of one number is.",
    ),
    (
        Slowness::ListGoneThrough,
        &[Work::Sorting],
        "Keep it in order instead: a queue in a binary heap, or a state with a cell for each place.",
    ),
    (
        Slowness::ListGoneThrough,
        &[Work::Searching],
        "Look it up instead, in an array or a hash table.",
    ),
];

/// The kind of work that takes the most time, if that is much. A burrow takes so many seconds.
fn waste(tally: &Tally, seconds: f64) -> Option<Advice> {
    let found = WASTES.iter().filter_map(|it| Some((work_found(tally, it.1, WORTH.1)?, it)));
    let ((_, words), &(slowness, _, change)) = found.max_by(|a, b| a.0.0.total_cmp(&b.0.0))?;
    // A state in another form is also cheaper to copy, hash and compare.
    let gain = tally.share(|it| it.work.is_some()) * seconds;
    Some(slowness.advice(format!("Of its search, {words}."), change, gain))
}

/// `astar` is that engine's time for one of the burrows.
pub(super) fn advise(
    rounds: &[Round],
    costs: &StateCosts,
    astar: f64,
    sampled: &Sampled,
    settings: &Settings,
) -> Option<Advice> {
    let over = |figure: &dyn Fn(&Round) -> f64| Estimate::over(rounds, |it| Some(figure(it)));
    let (whole, tally, language) = (over(&Round::whole)?, sampled.tally(), settings.language);
    let unbounded = over(&|it| it.per_state().0 * it.mean(|it| it.naive) / it.whole())?;
    let bounded = over(&|it| it.per_state().1 * it.mean(|it| it.astar) / it.whole())?;
    let [easy, wasteful, hard] = &costs.burrows;
    let times = |more: f64, fewer: f64| rate(more / fewer);
    let (fair, gain) = (fair_start(language, settings.launch), whole.value - astar);
    let lean = language.slowness().map_or(f64::INFINITY, |slowness| slowness * astar);

    let is_even = hard.seconds.value < 2.0 * easy.seconds.value;
    let is_even_and_slow = is_even && easy.seconds.low > fair.max(2.0 * astar);
    let evenness = format!(
        "It takes {} on the easiest burrows, and {} where `astar` expands {}× as many states.",
        duration(easy.seconds.value),
        duration(hard.seconds.value),
        times(hard.astar_states, easy.astar_states),
    );
    let slow_start = || {
        let advice = start::before_its_code(&evenness, easy.seconds.value, sampled, settings);
        advice.filter(|_| is_even_and_slow || (is_even && settings.launcher.is_some()))
    };
    let too_many_states = || {
        let evidence = format!(
            "It expands too many states. Its time follows those of `naive`, which has no bound: {}× \
             as many take it {}× as long. On those burrows `astar` expands {}× fewer.",
            times(wasteful.naive_states, easy.naive_states),
            times(wasteful.seconds.value, easy.seconds.value),
            times(wasteful.naive_states, wasteful.astar_states),
        );
        let change = "Prune as `astar` does, with those of its three rules that it lacks: a bound \
                      from everybody's walk home, going home at once, and dropping a state in \
                      which amphipods block each other for good.";
        let follows = unbounded.low > 0.25 && unbounded.value > 0.5 && bounded.value < 0.5;
        (follows && whole.low > 2.0 * astar)
            .then(|| Slowness::TooManyStates.advice(evidence, change, gain))
    };
    let wasted = || waste(&tally, whole.value).filter(|_| whole.low > WORTH.0 * lean);
    let same_for_every_burrow = || {
        let (cause, change) = match sampled.each(tally.seconds()) > easy.seconds.value / 2.0 {
            true => (
                "That time is in its own code, where a table that is built first cannot be told \
                 from a search through every state.",
                "If the hot lines are the search, stop it wherever its energy and a bound pass the \
                 best so far.",
            ),
            false => (
                "A slow start cannot be told from a search through every state.",
                "Print the time before the search, to see which it is.",
            ),
        };
        is_even_and_slow.then(|| {
            Slowness::SameForEveryBurrow.advice(format!("{evenness} {cause}"), change, gain)
        })
    };
    let costly_state = || {
        let evidence = format!(
            "It takes {}× as long as {}. Neither its times nor its samples tell whether it expands \
             more states or dearer ones.",
            times(whole.value, lean),
            language.lean("`astar`", astar),
        );
        let change = "Count the states that it expands, and hold that against `amphibox solve \
                      --engine astar --stats`: many more mean a weak bound or missing rules, and \
                      as many mean that the hot lines are too dear.";
        (whole.low - fair > COSTLY * lean)
            .then(|| Slowness::CostlyState.advice(evidence, change, gain))
    };
    not_optimised(&tally, gain)
        .or_else(slow_start)
        .or_else(too_many_states)
        .or_else(wasted)
        .or_else(same_for_every_burrow)
        .or_else(costly_state)
}
