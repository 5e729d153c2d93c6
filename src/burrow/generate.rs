//! Makes burrows from a seed.

use super::rules::{Move, Place};
use super::{Burrow, Kind, Shape, search, solve};
use crate::random::Random;
use crate::simd::Isa;
use crate::{Part, limits};

/// An endless, reproducible series of burrow inputs.
///
/// By default each is a standard two-deep starting position, with every arrangement equally likely.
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
    shape: Shape,
    depth: usize,
    solvable: bool,
    under_way: bool,
    hard: bool,
}

impl Burrows {
    /// The series for a seed.
    pub fn new(seed: u64) -> Self {
        Self {
            seed,
            shape: Shape::STANDARD,
            depth: 2,
            solvable: false,
            under_way: false,
            hard: false,
        }
    }

    /// The hallway and its doors.
    ///
    /// ```
    /// use amphibox::burrow::Shape;
    /// use amphibox::generate::Burrows;
    ///
    /// let text = Burrows::new(7).shape(Shape::new(7, &[2, 4])?).text(0);
    /// assert!(text.starts_with("#########\n#.......#\n"));
    /// # Ok::<(), amphibox::Error>(())
    /// ```
    #[must_use]
    pub fn shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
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

    /// Makes games under way, with amphipods in the hallway, unless that is all doors.
    #[must_use]
    #[doc(hidden)]
    pub fn under_way(self) -> Self {
        Self { under_way: true, ..self }
    }

    /// Makes near-deadlocks: of several solvable positions, the one that needs the most stops in
    /// the hallway. In any shape but the standard one, it is the one where the most must move.
    #[must_use]
    #[doc(hidden)]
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
        let standard = self.shape == Shape::STANDARD;
        let under_way = self.under_way && self.shape.stops().next().is_some();
        let mut failures = 0;
        loop {
            let attempt = match (self.solvable, under_way) {
                (false, false) => return self.shuffled(random),
                (false, true) => Some(wander(self.shuffled(random), random)),
                (true, false) if standard && self.depth <= 4 => Some(self.shuffled(random)),
                (true, _) => self.unsorted(self.levels_to_empty(failures), random),
            };
            // Any other shape has only one part, which was played backwards, and needs no search.
            // That often ends sorted again, which will do only where nothing else comes up.
            let wanted = |burrow: &Burrow| {
                burrow.parked().next().is_some() == under_way
                    && (!self.solvable || !standard || is_solvable(burrow))
                    && (standard || !burrow.is_sorted() || failures >= 512)
            };
            if let Some(burrow) = attempt.filter(wanted) {
                return burrow;
            }
            failures += 1;
        }
    }

    fn shuffled(&self, random: &mut Random) -> Burrow {
        let mut kinds = Kind::ALL[..self.shape.rooms()].repeat(self.depth);
        random.shuffle(&mut kinds);
        Burrow::filled(self.shape, &kinds)
    }

    /// The least and the most cells of each room to empty, after so many attempts have failed. A
    /// cramped shape may always jam, so its attempts grow more modest, down to moving nobody.
    fn levels_to_empty(&self, failures: usize) -> (usize, usize) {
        if self.shape == Shape::STANDARD {
            return (1, self.depth.min(6));
        }
        match self.depth.min(self.shape.stops().count()).saturating_sub(failures / 32) {
            0 => (0, 1),
            most => (1, most),
        }
    }

    /// Plays a game backwards from the goal, so that it is solvable by construction. Each room is
    /// first emptied to a random depth, and then filled from the hallway. `None` if that jams.
    fn unsorted(&self, (least, most): (usize, usize), random: &mut Random) -> Option<Burrow> {
        let mut to_empty: Vec<_> =
            self.shape.doors().map(|_| random.between(least, most)).collect();
        let mut history = vec![Burrow::goal(self.shape, self.depth)];
        loop {
            let burrow = history.last()?;
            let mut moves = Vec::new();
            for (room, &count) in to_empty.iter().enumerate() {
                if count > 0 {
                    let (kind, from) = burrow.top(room)?;
                    moves.extend(
                        self.shape
                            .stops()
                            .filter_map(|cell| burrow.walk(kind, from, Place::Hallway { cell })),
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
        let finished =
            to_empty.iter().all(|&count| count == 0) && history.last()?.parked().next().is_none();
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

/// Whether a search finds a solution to every part of an input.
fn is_solvable(burrow: &Burrow) -> bool {
    parts(burrow)
        .all(|burrow| matches!(solve::least_energy(&burrow, limits::SEARCH_MEMORY), Ok(Some(_))))
}

/// How often the best solutions stop in the hallway, or how many must move where a search could
/// take too long.
fn crowding(burrow: &Burrow) -> usize {
    if burrow.shape != Shape::STANDARD {
        return (0..burrow.shape.rooms()).map(|room| burrow.unsettled(room)).sum();
    }
    let moves =
        parts(burrow).filter_map(|burrow| search::best_moves(&burrow, Isa::best())).flatten();
    moves.filter(|step| matches!(step.to, Place::Hallway { .. })).count()
}
