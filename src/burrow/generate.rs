//! Makes burrows from a seed.

use super::rules::{Move, Place};
use super::{Burrow, Kind, STOPS, search};
use crate::random::Random;
use crate::simd::Isa;
use crate::{Part, limits};

/// An endless, reproducible series of burrow inputs.
///
/// By default each is a two-deep starting position, with every arrangement equally likely.
///
/// ```
/// use amphibox::generate::Burrows;
///
/// let deep = Burrows::new(7).depth(12).solvable().text(0);
/// assert!(amphibox::solve(deep)?.part1.and_then(|answer| answer.value()).is_some());
/// # Ok::<(), amphibox::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Burrows {
    seed: u64,
    depth: usize,
    solvable: bool,
    under_way: bool,
    hard: bool,
}

impl Burrows {
    /// The series for a seed.
    pub fn new(seed: u64) -> Self {
        Self { seed, depth: 2, solvable: false, under_way: false, hard: false }
    }

    /// The depth of the rooms, which is kept from 1 to [`limits::BURROW_DEPTH`].
    #[must_use]
    pub fn depth(self, depth: usize) -> Self {
        Self { depth: depth.clamp(1, limits::BURROW_DEPTH), ..self }
    }

    /// Makes only positions whose every part has a solution. From depth 5 few random ones do.
    #[must_use]
    pub fn solvable(self) -> Self {
        Self { solvable: true, ..self }
    }

    /// Makes games under way, with amphipods in the hallway.
    #[must_use]
    pub fn under_way(self) -> Self {
        Self { under_way: true, ..self }
    }

    /// Makes near-deadlocks: of several solvable positions, the one that needs the most stops in
    /// the hallway.
    #[must_use]
    pub fn hard(self) -> Self {
        Self { hard: true, solvable: true, ..self }
    }

    /// One input of the series.
    pub fn text(&self, index: u64) -> String {
        self.nth(index).to_string()
    }

    pub(crate) fn nth(&self, index: u64) -> Burrow {
        let mut random = Random::new(self.seed, index);
        let mut best = self.draw(&mut random);
        if self.hard {
            for candidate in (0..7).map(|_| self.draw(&mut random)) {
                best = std::cmp::max_by_key(best, candidate, crowding);
            }
        }
        best
    }

    fn draw(&self, random: &mut Random) -> Burrow {
        loop {
            let attempt = match (self.solvable, self.under_way) {
                (false, false) => return self.shuffled(random),
                (false, true) => Some(wander(self.shuffled(random), random)),
                (true, false) if self.depth <= 4 => Some(self.shuffled(random)),
                (true, _) => self.unsorted(random),
            };
            let wanted = |burrow: &Burrow| {
                burrow.parked().next().is_some() == self.under_way
                    && (!self.solvable || is_solvable(burrow))
            };
            if let Some(burrow) = attempt.filter(wanted) {
                return burrow;
            }
        }
    }

    fn shuffled(&self, random: &mut Random) -> Burrow {
        let mut kinds = Kind::ALL.repeat(self.depth);
        random.shuffle(&mut kinds);
        Burrow::from_kinds(&kinds)
    }

    /// Plays a game backwards from the goal, so that it is solvable by construction. Each room is
    /// first emptied to a random depth, and then filled from the hallway. `None` if that jams.
    fn unsorted(&self, random: &mut Random) -> Option<Burrow> {
        let mut to_empty = [(); 4].map(|()| random.between(1, self.depth.min(6)));
        let mut history = vec![Burrow::sorted(self.depth)];
        loop {
            let burrow = history.last()?;
            let mut moves = Vec::new();
            for (room, &count) in to_empty.iter().enumerate() {
                if count > 0 {
                    let (kind, from) = burrow.top(room)?;
                    moves.extend(
                        STOPS
                            .iter()
                            .filter_map(|&cell| burrow.walk(kind, from, Place::Hallway { cell })),
                    );
                } else if let Some(to) = burrow.vacancy(room) {
                    moves.extend(
                        burrow.parked().filter_map(|(kind, from)| burrow.walk(kind, from, to)),
                    );
                }
            }
            let Some(step) = random.pick(&moves) else { break };
            if let Place::Room { room, .. } = step.from {
                to_empty[room] -= 1;
            }
            history.push(burrow.after(step));
        }
        let finished = to_empty == [0; 4] && history.last()?.parked().next().is_none();
        let moment = if self.under_way {
            random.between(history.len() / 2, history.len() - 1)
        } else {
            history.len() - 1
        };
        finished.then(|| history.swap_remove(moment))
    }
}

/// Makes a few random legal moves.
fn wander(mut burrow: Burrow, random: &mut Random) -> Burrow {
    for _ in 0..random.between(1, 6) {
        let moves: Vec<Move> = burrow.moves().collect();
        let Some(step) = random.pick(&moves) else { break };
        burrow = burrow.after(step);
    }
    burrow
}

fn parts(burrow: &Burrow) -> impl Iterator<Item = Burrow> {
    Part::BOTH.into_iter().filter_map(|part| burrow.for_part(part))
}

/// Whether every part of an input has a solution.
pub(crate) fn is_solvable(burrow: &Burrow) -> bool {
    parts(burrow).all(|burrow| search::least_energy(&burrow, Isa::best(), &mut ()).is_some())
}

/// How often the best solutions stop in the hallway.
fn crowding(burrow: &Burrow) -> usize {
    let moves =
        parts(burrow).filter_map(|burrow| search::best_moves(&burrow, Isa::best())).flatten();
    moves.filter(|step| matches!(step.to, Place::Hallway { .. })).count()
}
