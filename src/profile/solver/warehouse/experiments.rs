//! Which probes a solver gets, and with how many moves.

use std::collections::HashMap;

use super::probes::{Probe, REAL_MOVES, REAL_SIDE};
use super::round::{Round, Work};
use crate::profile::solver::runtime::Language;
use crate::profile::solver::settings::Settings;
use crate::profile::solver::timer::{Failed, PartTimer, Timer};

/// The most moves in a walk.
const MOST_MOVES: usize = 10 * REAL_MOVES;

pub(super) struct Experiments {
    pub probes: Vec<Probe>,
    pub moves: usize,
    pub other_side: Option<usize>,
    /// The moves on that other map.
    other_moves: usize,
    pub left_out: Vec<String>,
}

/// How many moves to put in each probe. They must take longer than the solver's start, whose noise
/// would hide them, and a slow solver can afford few. `None` if it takes no short list of moves.
fn telling_moves(timer: &mut impl Timer, settings: &Settings) -> Option<usize> {
    let Settings { parts, seed, .. } = settings;
    let (left, mut index) = (settings.left_for_rounds(timer), u64::MAX / 2);
    let mut time = |moves| {
        index += 1;
        let probe = if moves > REAL_MOVES { Probe::Walk } else { Probe::Real };
        timer.solver(&probe(REAL_SIDE).text(*seed, index, moves), parts)
    };
    let start = time(10)?;
    for moves in [200, 1000, 5000, REAL_MOVES, MOST_MOVES / 4, MOST_MOVES] {
        let Some(first) = time(moves) else { return (moves >= REAL_MOVES).then_some(REAL_MOVES) };
        // Few moves are for a slow solver, and then need only show. One long run may be a hiccup.
        let enough = if moves < REAL_MOVES { start } else { 2.0 * start };
        if first - start > enough
            && let beyond = time(moves).unwrap_or(first).min(first) - start
            && beyond > enough
        {
            // For nine rounds, each of which may take as long as 18 runs on the real map.
            let affordable = (left / (9.0 * 18.0 * beyond) * moves as f64) as usize / 100 * 100;
            return Some(moves.max(if affordable > REAL_MOVES / 2 {
                REAL_MOVES
            } else {
                affordable
            }));
        }
        // Three rounds of seven walks, each four times as long as this one, must fit the budget.
        if moves >= REAL_MOVES && 3.0 * 7.0 * 4.0 * (first - start) > left {
            return Some(moves);
        }
    }
    Some(MOST_MOVES)
}

impl Experiments {
    pub fn new(timer: &mut impl Timer, settings: &Settings) -> Self {
        let mut probes = vec![Probe::Real(REAL_SIDE), Probe::Walk(REAL_SIDE), Probe::Crowded];
        let Some(moves) = telling_moves(timer, settings) else {
            let left_out = vec![Probe::Idle(REAL_SIDE).in_words()];
            return Self { probes, moves: REAL_MOVES, other_side: None, other_moves: 0, left_out };
        };
        let mut left_out = Vec::new();
        let mut time = |probe: Probe, moves| {
            timer.solver(&probe.text(!settings.seed, moves as u64, moves), &settings.parts)
        };
        let other = [100, 25].into_iter().find_map(|side| {
            let start = time(Probe::Idle(side), 0);
            left_out.extend(start.is_none().then(|| Probe::Idle(side).in_words()));
            Some((side, start?))
        });
        // A move may cost a hundred times as much on a large map, and then fewer tell as much.
        let fewer = other.and_then(|(side, start)| {
            let tells = |&moves: &usize| time(Probe::Walk(side), moves) > Some(3.0 * start + 0.1);
            [1000, 5000, REAL_MOVES].into_iter().filter(|&fewer| fewer < moves).find(tells)
        });
        let (other_side, other_moves) = (other.map(|it| it.0), fewer.unwrap_or(moves));
        probes.extend([Probe::Idle(REAL_SIDE), Probe::TopLeft, Probe::BottomRight, Probe::Bare]);
        if settings.language != Language::Python {
            probes.extend([Probe::Wander, Probe::Circle]);
        }
        probes.extend(
            other_side.iter().flat_map(|&it| [Probe::Idle(it), Probe::Walk(it), Probe::Real(it)]),
        );
        Self { probes, moves, other_side, other_moves, left_out }
    }

    /// A probe that the solver fails is left out from then on, unless it is like a real input.
    pub fn round(
        &mut self,
        timer: &mut impl Timer,
        Settings { parts, seed, .. }: &Settings,
        part_timer: &mut PartTimer,
        (number, turns): (usize, Vec<usize>),
    ) -> Result<Round, Failed> {
        let mut runs = HashMap::new();
        let order: Vec<_> = turns.into_iter().map(|turn| self.probes[turn]).collect();
        let text = |probe: Probe, place: usize, moves| {
            probe.text(*seed, (16 * number + place) as u64, moves)
        };
        let mut real = Work { moves: 0.0, pushes: 0.0 };
        for (place, probe) in order.into_iter().enumerate() {
            let is_other =
                matches!(probe, Probe::Walk(side) | Probe::Real(side) if side != REAL_SIDE);
            let input = text(probe, place, if is_other { self.other_moves } else { self.moves });
            match (timer.solver(&input, parts), probe) {
                (Some(seconds), _) => _ = runs.insert(probe, (Work::of(&input, parts), seconds)),
                (None, Probe::Real(REAL_SIDE)) => return Err(Failed),
                (None, _) => {
                    self.probes.retain(|&other| other != probe);
                    self.left_out.push(probe.in_words());
                }
            }
            if probe == Probe::Real(REAL_SIDE) {
                real = Work::of(&text(probe, place, REAL_MOVES), parts);
            }
        }
        let both = runs[&Probe::Real(REAL_SIDE)].1;
        let parts = part_timer.time(timer, &text(Probe::Real(REAL_SIDE), 15, self.moves), both);
        Ok(Round { runs, real, parts })
    }
}
