//! Making a failing input small enough to debug by eye.
//!
//! No step makes an ordinary input unusual: a map stays square and walled if it was, and a burrow
//! becomes a two-deep one with both parts solvable.

use std::time::Instant;

use crate::burrow::arrangements::Arrangements;
use crate::burrow::generate::is_solvable;
use crate::burrow::{Burrow, Kind};
use crate::recognise::{Recognised, recognise};

/// Shrinks an input for as long as `fails` holds and time remains.
pub fn shrink(bytes: &[u8], deadline: Instant, fails: &mut dyn FnMut(&[u8]) -> bool) -> Vec<u8> {
    let mut in_time = |bytes: &[u8]| Instant::now() < deadline && fails(bytes);
    let smaller = match recognise(bytes) {
        Ok(Recognised::Burrow(burrow)) => simplest_burrow(&burrow, &mut in_time),
        Ok(Recognised::Warehouse(warehouse)) => {
            // The line breaks among the moves are kept, because they may be the cause.
            let text = String::from_utf8_lossy(bytes);
            let lines =
                text.lines().filter(|line| line.bytes().all(|byte| b"<>^v".contains(&byte)));
            let mut moves = lines.collect::<Vec<_>>().join("\n").into_bytes();
            if moves.iter().filter(|&&byte| byte != b'\n').count() != warehouse.moves.len() {
                moves = warehouse.moves.iter().map(|direction| direction.symbol() as u8).collect();
            }
            let draft =
                Draft { rows: warehouse.map.to_string().lines().map(Vec::from).collect(), moves };
            in_time(&draft.text())
                .then(|| Shrinker { best: draft, fails: &mut in_time, deadline }.run().text())
        }
        Err(_) => None,
    };
    smaller.unwrap_or_else(|| bytes.into())
}

fn simplest_burrow(failing: &Burrow, fails: &mut dyn FnMut(&[u8]) -> bool) -> Option<Vec<u8>> {
    let strangers = |burrow: &Burrow| {
        burrow
            .rows
            .iter()
            .flat_map(|row| row.iter().zip(Kind::ALL))
            .filter(|(cell, owner)| **cell != Some(*owner))
            .count()
    };
    let all = Arrangements::new(2);
    let mut simpler: Vec<_> = (0..all.count())
        .map(|index| all.get(index))
        .filter(|burrow| strangers(burrow) < strangers(failing))
        .collect();
    simpler.sort_by_key(strangers);
    simpler
        .into_iter()
        .filter(is_solvable)
        .map(|burrow| burrow.to_string().into_bytes())
        .find(|text| fails(text))
}

/// A warehouse as text.
#[derive(Clone, PartialEq)]
struct Draft {
    rows: Vec<Vec<u8>>,
    /// The moves and the line breaks among them.
    moves: Vec<u8>,
}

impl Draft {
    fn text(&self) -> Vec<u8> {
        let moves = self.moves.split(|&byte| byte == b'\n').filter(|line| !line.is_empty());
        let lines = self.rows.iter().map(Vec::as_slice).chain([&[][..]]).chain(moves);
        lines.flat_map(|line| line.iter().chain(b"\n")).copied().collect()
    }

    /// The cells inside the outer wall that hold one of some symbols.
    fn cells(&self, symbols: &[u8]) -> Vec<(usize, usize)> {
        let inner = (1..self.rows.len() - 1)
            .flat_map(|row| (1..self.rows[0].len() - 1).map(move |column| (row, column)));
        inner.filter(|&(row, column)| symbols.contains(&self.rows[row][column])).collect()
    }
}

struct Shrinker<'a> {
    best: Draft,
    fails: &'a mut dyn FnMut(&[u8]) -> bool,
    deadline: Instant,
}

/// A length, then its halves down to 1.
fn halving(length: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(length), |&length| (length > 1).then_some(length.div_ceil(2)))
        .filter(|&length| length > 0)
}

impl Shrinker<'_> {
    fn run(mut self) -> Draft {
        loop {
            let before = self.best.clone();
            self.drop_moves();
            self.crop();
            self.clear_cells();
            if self.best == before {
                self.shorten_the_walk();
            }
            if self.best == before {
                return self.best;
            }
        }
    }

    /// Keeps an edit if the input still fails after it.
    fn attempt(&mut self, edit: impl FnOnce(&mut Draft)) -> bool {
        if Instant::now() >= self.deadline {
            return false;
        }
        let mut draft = self.best.clone();
        edit(&mut draft);
        let kept = draft.moves.iter().any(|&byte| byte != b'\n') && (self.fails)(&draft.text());
        if kept {
            self.best = draft;
        }
        kept
    }

    /// From the end, since all that follows the first wrong move can go.
    fn drop_moves(&mut self) {
        for length in halving(self.best.moves.len()) {
            let mut end = self.best.moves.len();
            while end > 0 {
                let start = end.saturating_sub(length);
                self.attempt(|draft| drop(draft.moves.drain(start..end)));
                end = start;
            }
        }
    }

    /// Removes as many rows as columns: at the edges, and in a small map anywhere.
    fn crop(&mut self) {
        for count in halving(self.best.rows.len() / 2) {
            loop {
                let starts = |side: usize| {
                    (1..side.saturating_sub(count))
                        .filter(move |&start| side <= 14 || start == 1 || start + count == side - 1)
                };
                let (height, width) = (self.best.rows.len(), self.best.rows[0].len());
                let mut cuts =
                    starts(height).flat_map(|row| starts(width).map(move |column| (row, column)));
                let cut = |(row, column): (usize, usize)| {
                    self.attempt(|draft| {
                        draft.rows.drain(row..row + count);
                        draft
                            .rows
                            .iter_mut()
                            .for_each(|cells| drop(cells.drain(column..column + count)));
                    })
                };
                if !cuts.any(cut) {
                    break;
                }
            }
        }
    }

    fn clear_cells(&mut self) {
        const THINGS: &[u8] = b"O#[";
        for length in halving(self.best.cells(THINGS).len()) {
            for cells in self.best.cells(THINGS).chunks(length) {
                self.attempt(|draft| {
                    for &(row, column) in cells {
                        let width = 1 + usize::from(draft.rows[row][column] == b'[');
                        draft.rows[row][column..column + width].fill(b'.');
                    }
                });
            }
        }
    }

    /// Drops two moves that undo each other, or starts the robot farther along its way.
    fn shorten_the_walk(&mut self) {
        let count = self.best.moves.len();
        for (first, second) in (0..count)
            .flat_map(|first| (first + 1..count.min(first + 16)).map(move |second| (first, second)))
        {
            let mut pair = [self.best.moves[first], self.best.moves[second]];
            pair.sort_unstable();
            if [*b"<>", *b"^v"].contains(&pair)
                && self.attempt(|draft| _ = [second, first].map(|at| draft.moves.remove(at)))
            {
                return;
            }
        }
        let Some(&(row, column)) = self.best.cells(b"@").first() else { return };
        for skipped in (1..count.min(40)).rev() {
            let net = |more, less| {
                self.best.moves[..skipped]
                    .iter()
                    .map(|&byte| isize::from(byte == more) - isize::from(byte == less))
                    .sum::<isize>()
            };
            let (down, right) = (net(b'v', b'^'), net(b'>', b'<'));
            // In part 2 two steps sideways are one cell of the input.
            for right in [right, right.div_euclid(2)] {
                let to = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
                let moved = |draft: &mut Draft| {
                    draft.rows[row][column] = b'.';
                    draft.rows[to.0][to.1] = b'@';
                    draft.moves.drain(..skipped);
                };
                if self.best.cells(b".@").contains(&to) && self.attempt(moved) {
                    return;
                }
            }
        }
    }
}
