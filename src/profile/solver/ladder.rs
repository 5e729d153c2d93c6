//! Where a solver stands among the engines of the ladder.

use super::report::{RungTime, SolverProfile};
use super::runtime::Language;
use super::timer::{Timer, engine_for};
use crate::timing::{Estimate, Rounds};
use crate::{Engine, Part, Puzzle};

/// Times each rung on some batches. One that takes its inputs singly gets only the first of each.
pub(super) fn time(
    timer: &mut impl Timer,
    puzzle: Puzzle,
    parts: &[Part],
    batches: &[Vec<String>],
) -> Vec<RungTime> {
    let engines = Vec::from_iter(Engine::ladder(puzzle).iter().filter(|it| it.is_available()));
    let mut times = vec![Vec::new(); engines.len()];
    let mut rounds = Rounds::new(batches.len()..=batches.len(), 0);
    while let Some((round, turns)) = rounds.next(engines.len(), timer.left()) {
        for rung in turns {
            let (engine, batch) = (*engines[rung], &batches[round]);
            let most = engine_for(engine, parts).batch_len(puzzle).max(8);
            times[rung].push(timer.engine(engine, &batch[..most.min(batch.len())], parts));
        }
    }
    let rung = |(&engine, times)| Some(RungTime { engine, seconds: Estimate::of(times)?.value });
    engines.into_iter().zip(times).filter_map(rung).collect()
}

/// The last rung whose idea pays in a language. The later ones win by fewer branches and by
/// vectors, which an interpreter hides.
pub(super) fn last_that_pays(puzzle: Puzzle, language: Language) -> Option<Engine> {
    let last = if puzzle == Puzzle::Warehouse { Engine::Flat } else { Engine::Astar };
    language.is_script().then_some(last)
}

/// The rung that mends a fault. A compiled solver with none gets the next rung that is clearly
/// faster on one input at a time.
pub(super) fn next(profile: &SolverProfile) -> Option<Engine> {
    if !profile.advice.is_empty() || profile.language != Language::Compiled {
        return profile.advice.iter().find_map(|advice| advice.slowness.rung());
    }
    let times = |engine| {
        let rung = profile.rungs.iter().find(|rung| rung.engine == engine);
        rung.map_or(0.0, |rung| profile.working_seconds() / rung.seconds)
    };
    let next = match profile.puzzle {
        Puzzle::Warehouse => Engine::Single,
        // The tuned search builds on all the rules of `astar`.
        Puzzle::Burrow if times(Engine::Astar) > 5.0 => Engine::Astar,
        Puzzle::Burrow => Engine::Portable,
    };
    (times(next) > 2.0).then_some(next)
}
