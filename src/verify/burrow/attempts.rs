//! Telling the attempts at one part from each other, and from the diagrams of other burrows.

use super::diagrams::Diagram;
use super::fault::certain_breach;
use super::walk::{Walk, miscount};
use crate::burrow::Burrow;
use crate::verify::Note;

/// How plainly one diagram follows from another.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Nearness {
    /// By no legal moves.
    Never,
    Perhaps,
    /// By one walk at most, legal or not.
    OneWalk,
}

pub(super) fn nearness(before: &Burrow, after: &Burrow) -> Nearness {
    if before == after || Walk::between(before, after).is_some() {
        return Nearness::OneWalk;
    }
    let is_ruled_out = miscount(before, after).is_some() || certain_breach(before, after).is_some();
    if is_ruled_out { Nearness::Never } else { Nearness::Perhaps }
}

/// Whether a position could be an input's: everybody is in a room, and not everybody is home.
pub(super) fn is_a_start(burrow: &Burrow) -> bool {
    burrow.hallway.iter().all(Option::is_none) && !burrow.is_sorted()
}

/// The diagrams of one burrow.
pub(super) struct Series {
    pub start: Burrow,
    pub diagrams: Vec<Diagram>,
    pub notes: Vec<Note>,
}

impl Series {
    /// Sorts diagrams by their burrow. The first series is that of the input's `start`.
    pub fn all(start: &Burrow, diagrams: Vec<Diagram>) -> Vec<Self> {
        let own_line = diagrams.iter().find(|it| it.burrow == *start).map_or(0, |it| it.line);
        let new = |start, notes| Self { start, diagrams: Vec::new(), notes };
        let (mut all, mut current) = (vec![new(start.clone(), Vec::new())], 0);
        for diagram in diagrams {
            let drawn = &diagram.burrow;
            let [own, near] = [0, current].map(|series| all[series].nearness(drawn));
            let is_other = match all[current].position() {
                // In the middle of a game, too many of a kind are a slip.
                Some(last) => is_a_start(drawn) && miscount(last, drawn).is_none(),
                // A game may leave out its start, but then it seldom draws that further down.
                None => is_a_start(drawn) || diagram.line < own_line,
            };
            // A goal that no walk has led to may open a game that runs backwards.
            let opens = all[0].diagrams.is_empty() && drawn.is_sorted() && own == near;
            if own > near || drawn == start || opens {
                current = 0;
            } else if near == Nearness::Never && is_other {
                current = all.len();
                all.push(new(drawn.clone(), vec![Note::OtherStart]));
            }
            all[current].diagrams.push(diagram);
        }
        all.iter_mut().for_each(Self::put_in_order);
        all
    }

    /// The last diagram of an attempt that is under way.
    fn position(&self) -> Option<&Burrow> {
        self.diagrams.last().map(|last| &last.burrow).filter(|last| !last.is_sorted())
    }

    fn nearness(&self, next: &Burrow) -> Nearness {
        nearness(self.position().filter(|_| *next != self.start).unwrap_or(&self.start), next)
    }

    /// Turns diagrams round that go from the end to the start, and says so.
    fn put_in_order(&mut self) {
        let [first, .., last] = &*self.diagrams else { return };
        if first.burrow.is_sorted() && last.burrow == self.start && !self.start.is_sorted() {
            self.diagrams.reverse();
            self.notes.push(Note::Backwards);
        }
    }

    /// An attempt begins at each start, after each sorted diagram, and at a first move whose start
    /// could not be read. One that shows no move is dropped.
    pub fn attempts(&self) -> impl Iterator<Item = &[Diagram]> {
        let first_walk = |diagram: &Diagram| Walk::between(&self.start, &diagram.burrow);
        // A game that goes cell by cell has several first walks, and one ends above a door.
        let are_moves =
            self.diagrams.iter().filter_map(first_walk).all(|it| it.breach(&self.start).is_none());
        let runs = self.diagrams.chunk_by(move |last, next| {
            let begins = next.burrow == self.start
                || (last.burrow.is_sorted() && !next.burrow.is_sorted())
                || (next.follows_gap && are_moves && first_walk(next).is_some());
            self.start.is_sorted() || !begins
        });
        // The goal alone says nothing of the way there.
        let shows_a_move = move |it: &Diagram| {
            first_walk(it).is_some() || (it.burrow != self.start && !it.burrow.is_sorted())
        };
        runs.filter(move |run| run.iter().any(shows_a_move))
    }
}
