//! Hooking up a worker.

use amphibox::compare::Fault;
use amphibox::internal::printed::right_answers;
use amphibox::{Part, Puzzle, compare};

use super::miss::Refusal;
use crate::outside::entry::SolverEntry;
use crate::outside::hooked::Hooked;
use crate::outside::solver::Outside;

/// A worker says which answer is which. All that is left to learn is the puzzle, and whether it
/// has one answer, which it gives to whichever part is asked for.
pub fn by_asking(entry: &SolverEntry, puzzles: &[Puzzle]) -> Result<Hooked, Refusal> {
    let mut outside = Outside::new(entry, entry.given.clone())?;
    // If the user has named the puzzle, a crash is for the check to judge.
    let replies = |puzzle: &Puzzle| {
        let text = compare::samples(*puzzle).remove(0);
        entry
            .given
            .parts()
            .into_iter()
            .any(|part| matches!(outside.solve(&text, &[part]), Ok(_) | Err(Fault::Crash(_))))
    };
    let solved = match entry.given.puzzle.filter(replies) {
        Some(given) => vec![given],
        None => outside.contender().puzzles().map_err(|it| Refusal(it.replace('\n', "; ")))?,
    };
    let Some(&puzzle) = puzzles.iter().find(|it| solved.contains(it)) else {
        return Err(Refusal("it solves the other puzzle".into()));
    };
    outside.setup.puzzle = Some(puzzle);
    let text = compare::samples(puzzle).remove(0);
    if entry.given.part.is_none()
        && outside.solve(&text, &Part::BOTH).is_err()
        && let [Ok((one, _)), Ok((two, _))] = Part::BOTH.map(|part| outside.solve(&text, &[part]))
        && let Some(part) =
            Part::BOTH.into_iter().find(|&it| one == two && one == right_answers(&text, &[it]))
    {
        outside.setup.part = Some(part);
        outside.setup.remark =
            Some("It gives no answer to the other part, which is not judged.".into());
    }
    Ok(Hooked { entry: entry.clone(), puzzle, outside: Ok(outside) })
}
