//! Measures the warehouses, with a solver that shares no code with their steering.
//!
//! A shape of up to five boxes counts only if a solver that is wrong in that shape alone ends with
//! another score. The shape of a blocked push also says which halves have a wall ahead. Only those
//! that one wall can block are counted: one half, or two side by side.

use std::collections::HashSet;

use super::large::large_warehouses;
use super::warehouses::warehouses;
use crate::generate::Warehouses;

/// The cells in a row of part 2. Smaller maps are filled up with wall.
const ROW: isize = 100;

/// The halves of boxes that a move presses on, and the cells of wall that block it. Both are sorted
/// offsets from the robot, so two pushes are equal if they have the same shape and direction.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Contact {
    is_vertical: bool,
    halves: Vec<isize>,
    walls: Vec<isize>,
}

impl Contact {
    fn boxes(&self) -> usize {
        self.halves.len() / 2
    }

    /// The halves in each row of a push up or down.
    fn rows(&self) -> impl Iterator<Item = &[isize]> {
        self.halves.chunk_by(|one, next| next - one < ROW / 2).filter(|_| self.is_vertical)
    }
}

/// Part 2, played by recursion into both halves of every box.
#[derive(Clone)]
struct Game {
    cells: Vec<u8>,
    robot: isize,
    /// Whether it passes over a half that it has met already in this move.
    remembers: bool,
    calls: usize,
}

impl Game {
    /// The start of an input, and its moves as offsets.
    fn read(text: &str) -> (Self, Vec<isize>) {
        let (map, moves) = text.split_once("\n\n").unwrap();
        let map: String = map.lines().map(|row| format!("{row:#<50}")).collect();
        let wide = map.replace('#', "##").replace('.', "..").replace('O', "[]");
        let robot = wide.find('@').unwrap() as isize;
        let moves = moves.chars().filter_map(|it| Some([-1, 1, -ROW, ROW]["<>^v".find(it)?]));
        (
            Self { cells: wide.replace('@', "..").into(), robot, remembers: true, calls: 0 },
            moves.collect(),
        )
    }

    fn cell(&mut self, offset: isize) -> Option<&mut u8> {
        self.cells.get_mut((self.robot + offset) as usize)
    }

    fn press(&mut self, at: isize, step: isize, contact: &mut Contact) {
        self.calls += 1;
        if self.remembers && contact.halves.contains(&at) {
            return;
        }
        let halves: &[isize] = match self.cell(at) {
            Some(b'.') => &[],
            Some(b'#') | None => return contact.walls.push(at),
            Some(b'[') if contact.is_vertical => &[at, at + 1],
            Some(b']') if contact.is_vertical => &[at - 1, at],
            Some(_) => &[at],
        };
        contact.halves.extend(halves);
        halves.iter().for_each(|half| self.press(half + step, step, contact));
    }

    fn contact(&mut self, step: isize) -> Contact {
        let mut contact = Contact { is_vertical: step.abs() == ROW, ..Contact::default() };
        self.press(step, step, &mut contact);
        for cells in [&mut contact.halves, &mut contact.walls] {
            cells.sort_unstable();
            cells.dedup();
        }
        contact
    }

    /// Makes a move. A wrong one stays put if it is free, and crushes the wall if it is blocked.
    fn play(&mut self, step: isize, is_wrong: impl FnOnce(&Contact) -> bool) {
        let contact = self.contact(step);
        if contact.walls.is_empty() != is_wrong(&contact) {
            let lift = |&half: &isize| (half, std::mem::replace(self.cell(half).unwrap(), b'.'));
            for (half, symbol) in Vec::from_iter(contact.halves.iter().map(lift)) {
                if let Some(cell) = self.cell(half + step) {
                    *cell = symbol;
                }
            }
            self.robot += step;
        }
    }

    fn score_after(&mut self, moves: &[isize], is_wrong: impl Fn(&Contact) -> bool) -> u64 {
        moves.iter().for_each(|&step| self.play(step, &is_wrong));
        (0..).zip(&self.cells).filter(|&(_, &cell)| cell == b'[').map(|(at, _)| at).sum()
    }
}

fn right_score(text: &str) -> u64 {
    crate::solve(text).unwrap().part2.unwrap().value().unwrap()
}

#[test]
fn the_large_ones_have_the_shape_of_real_inputs() {
    assert_eq!(large_warehouses().len() + warehouses().len(), 32);
    for text in large_warehouses() {
        let lines: Vec<&str> = text.lines().collect();
        let lengths: Vec<usize> = lines.iter().map(|line| line.len()).collect();
        assert_eq!(lengths, [&[50; 50][..], &[0], &[1000; 20]].concat());
        assert!([lines[0], lines[49]] == [&"#".repeat(50); 2] && lines[24].find('@') == Some(24));
        assert!(lines[..50].iter().all(|row| row.starts_with('#') && row.ends_with('#')));
    }
}

#[test]
fn every_small_shape_is_pushed_and_reaches_the_score() {
    // The shapes with one to five boxes, and with more.
    let (mut free, mut blocked, mut seen) = ([0; 6], [0; 6], HashSet::new());
    for text in large_warehouses() {
        let ((mut game, moves), right) = (Game::read(&text), right_score(&text));
        let mut tried = HashSet::new();
        for (index, &step) in moves.iter().enumerate() {
            let contact = game.contact(step);
            let boxes = contact.boxes();
            let counts = match contact.walls[..] {
                _ if !contact.is_vertical || boxes == 0 || seen.contains(&contact) => None,
                [] => Some(&mut free),
                [_] => Some(&mut blocked),
                [left, right] if left + 1 == right => Some(&mut blocked),
                _ => None,
            };
            // Whether a solver that is wrong in this shape alone ends with another score.
            let mut matters = || {
                tried.insert(contact.clone())
                    && game.clone().score_after(&moves[index..], |it| *it == contact) != right
            };
            // To play the rest again for each of the larger shapes would take too long.
            if let Some(counts) = counts.filter(|_| boxes > 5 || matters()) {
                counts[boxes.min(6) - 1] += 1;
                seen.insert(contact);
            }
            game.play(step, |_| false);
        }
    }
    assert_eq!(free, [4, 12, 40, 140, 504, 6761]);
    // One wall can block them in 12, 44, 176, 716 and 2,936 ways.
    assert_eq!(blocked, [12, 44, 176, 676, 1066, 6062]);
}

#[test]
fn a_solver_that_follows_both_halves_finishes() {
    for text in large_warehouses().chain(warehouses()) {
        let (mut game, moves) = Game::read(&text);
        game.remembers = false;
        let score = game.score_after(&moves, |contact| {
            assert!(contact.rows().count() <= 9);
            false
        });
        assert_eq!(score, right_score(&text));
        // Python makes that many calls in well under a second.
        assert!(game.calls < 300_000, "{}", game.calls);
    }
}

/// Four boxes side by side, which takes nine boxes or more.
fn is_broad(contact: &Contact) -> bool {
    contact.rows().any(|row| row.len() >= 8)
}

/// Eight boxes or more, which close around a hole the size of a box.
fn is_ring(contact: &Contact) -> bool {
    let has =
        |offsets: &[isize], at: isize| offsets.iter().all(|it| contact.halves.contains(&(at + it)));
    let is_hole = |at: isize| {
        !has(&[0], at) && !has(&[1], at) && has(&[-1, 2, -ROW, 1 - ROW, ROW, 1 + ROW], at)
    };
    contact.boxes() >= 8 && contact.halves.iter().any(|half| is_hole(half + 1))
}

#[test]
fn mistakes_that_need_eight_boxes_are_caught_several_times() {
    for is_rare in [is_broad, is_ring] {
        let catches = |text: &String| {
            let (mut game, moves) = Game::read(text);
            game.score_after(&moves, |it| it.walls.is_empty() && is_rare(it)) != right_score(text)
        };
        let real = (0..200).map(|index| Warehouses::new(0).text(index)).filter(catches).count();
        let large = large_warehouses().filter(catches).count();
        assert!(real <= 6 && large >= 4, "{real}, {large}");
    }
}
