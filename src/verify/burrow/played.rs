//! The legal moves of a game, and the first of them that wastes energy.

use std::ops::RangeInclusive;

use super::walk::Walk;
use super::{fault, way};
use crate::Error;
use crate::burrow::{Burrow, Place};
use crate::explain::{Route, Step};
use crate::verify::Fault;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::verify) struct Played {
    pub route: Route,
    /// The start, and the position after each move.
    positions: Vec<Burrow>,
    /// For each move, the line of the first diagram that shows it made.
    pub lines: Vec<usize>,
}

impl Played {
    pub fn new(start: &Burrow) -> Self {
        Self { route: Route::new(start, &[]), positions: vec![start.clone()], lines: Vec::new() }
    }

    pub fn position(&self) -> &Burrow {
        &self.positions[self.lines.len()]
    }

    /// A walk as the next move.
    pub(super) fn step(&self, walk: Walk) -> Step {
        self.step_after(self.lines.len(), walk)
    }

    fn step_after(&self, moves: usize, walk: Walk) -> Step {
        let (Walk { kind, from, to }, before) = (walk, &self.positions[moves]);
        let (energy, diagram) = (walk.energy(before.shape()), walk.made(before).to_string());
        let total = self.spent(moves) + energy;
        Step { amphipod: kind.letter(), from, to, energy, total, diagram }
    }

    /// Makes the moves that lead to the diagram at a line.
    pub(super) fn make(&mut self, walks: &[Walk], line: usize) {
        for &walk in walks {
            let step = self.step(walk);
            self.route.energy = step.total;
            self.route.steps.push(step);
            self.positions.push(walk.made(self.position()));
            self.lines.push(line);
        }
    }

    fn spent(&self, moves: usize) -> u64 {
        self.route.steps[..moves].last().map_or(0, |step| step.total)
    }

    /// The least total that is in reach after some moves.
    pub fn reach(&self, moves: usize) -> Result<Option<u64>, Error> {
        Ok(rest(&self.positions[moves])?.map(|(energy, _)| self.spent(moves) + energy))
    }

    /// The least total that is in reach from the last position, and a move that keeps it so.
    pub fn onward(&self) -> Result<(Option<u64>, Option<Step>), Error> {
        let (energy, walk) = rest(self.position())?.unzip();
        let total = energy.map(|energy| self.route.energy + energy);
        Ok((total, walk.flatten().map(|walk| self.step(walk))))
    }

    /// The move after which something no longer holds of the least total in reach. It must hold at
    /// the start, fail at the end and never come back, so halving finds it. Moves that were filled in
    /// are not the player's, so the blame is on all up to a diagram.
    pub fn first_to_end(
        &self,
        holds: impl Fn(Option<u64>) -> bool,
    ) -> Result<RangeInclusive<usize>, Error> {
        let (mut good, mut bad) = (0, self.lines.len());
        while bad - good > 1 {
            let middle = good.midpoint(bad);
            if holds(self.reach(middle)?) { good = middle } else { bad = middle }
        }
        let line = self.lines[good];
        let earlier = self.lines[..good].iter().rev().take_while(|&&other| other == line).count();
        let later = self.lines[bad..].iter().take_while(|&&other| other == line).count();
        Ok(bad - earlier..=bad + later)
    }

    /// The first move after which `least` is out of reach.
    pub fn first_waste(&self, least: u64) -> Result<Option<Fault>, Error> {
        if self.reach(self.lines.len())? == Some(least) {
            return Ok(None);
        }
        let moves = self.first_to_end(|reach| reach == Some(least))?;
        let (good, bad) = (moves.start() - 1, *moves.end());
        let (before, theirs) = (&self.positions[good], &self.route.steps[good..bad]);
        let better = better(before, &theirs[0])?.map(|walk| self.step_after(good, walk));
        let then = self.reach(bad)?;
        Ok(Some(fault::wasteful((good + 1, self.lines[good]), before, theirs, then, better)))
    }
}

/// The least energy that sorts a position, and the first walk of a way with that energy.
fn rest(position: &Burrow) -> Result<Option<(u64, Option<Walk>)>, Error> {
    let way = way::cheapest(position, &Burrow::goal(position.shape(), position.depth()))?;
    let energy = |walks: &[Walk]| walks.iter().map(|walk| walk.energy(position.shape())).sum();
    Ok(way.map(|walks| (energy(&walks), walks.first().copied())))
}

/// A best move from a position. One that only stops the same amphipod a cell or two from where
/// `theirs` did is the easiest to learn from, so those are tried first.
fn better(position: &Burrow, theirs: &Step) -> Result<Option<Walk>, Error> {
    let Some((least, any)) = rest(position)? else { return Ok(None) };
    let (Some(kind), Place::Hallway { cell }) = (position.get(theirs.from), theirs.to) else {
        return Ok(any);
    };
    let near = position.shape().stops().filter(|stop| (1..=2).contains(&stop.abs_diff(cell)));
    let walks = near.map(|cell| Walk { kind, from: theirs.from, to: Place::Hallway { cell } });
    for walk in walks.filter(|walk| walk.breach(position).is_none()) {
        let after = rest(&walk.made(position))?;
        if after.is_some_and(|(energy, _)| walk.energy(position.shape()) + energy == least) {
            return Ok(Some(walk));
        }
    }
    Ok(any)
}
