//! Warehouses of the real size, which between them push wide boxes in every small shape.
//!
//! In two of them the robot moves at random, and in the other ten it is steered. Each is made in at
//! most about 30 ms on an AMD EPYC.

use std::collections::HashSet;
use std::sync::OnceLock;

use self::Moves::{AtRandom, Steered};
use super::steering::{Shape, Steering};
use crate::Part;
use crate::random::Random;
use crate::warehouse::{Cell, Direction, Map, Plain, Scale};

const SIDE: usize = 50;
const ROBOT: usize = 24 * SIDE + 24;
const MOVES: usize = 20_000;
/// About one seed in twenty passes the tests of the cover. If a change loses a shape, try others.
const SEED: u64 = 85;

enum Moves {
    Steered,
    AtRandom,
}

/// The percentages of boxes and of inner walls, and how the robot moves. Large piles form on an
/// open floor, and small ones are blocked among walls.
#[rustfmt::skip]
const KINDS: [(usize, usize, Moves); 12] = [
    (35, 0, Steered), (40, 0, Steered), (35, 7, Steered), (35, 0, AtRandom),
    (40, 1, Steered), (35, 0, AtRandom), (35, 4, Steered), (35, 7, Steered),
    (35, 8, Steered), (35, 6, Steered), (35, 8, Steered), (35, 7, Steered),
];

struct Made {
    text: String,
    /// The shapes that the next warehouse need not look for.
    shapes: HashSet<Shape>,
}

/// 12 warehouses with the size, the moves and the robot's place of a real one. Each is made when it
/// is first asked for, and the earlier ones catch the most.
pub(crate) fn large_warehouses() -> impl ExactSizeIterator<Item = String> {
    (0..KINDS.len()).map(|index| made(index).text.clone())
}

fn made(index: usize) -> &'static Made {
    static ALL: [OnceLock<Made>; KINDS.len()] = [const { OnceLock::new() }; KINDS.len()];
    ALL[index].get_or_init(|| {
        // The second starts afresh, so most shapes have two chances to reach a score.
        let mut shapes = if index <= 1 { HashSet::new() } else { made(index - 1).shapes.clone() };
        Made { text: make(index, &mut shapes).text(), shapes }
    })
}

fn make(index: usize, shapes: &mut HashSet<Shape>) -> Plain {
    let (boxes, walls, ref kind) = KINDS[index];
    let mut random = Random::new(SEED, index as u64);
    let cell = |at: usize| match at {
        _ if [at / SIDE, at % SIDE].iter().any(|line| [0, SIDE - 1].contains(line)) => Cell::Wall,
        ROBOT => Cell::Floor,
        _ => match random.below(100) {
            draw if draw < walls => Cell::Wall,
            draw if draw < walls + boxes => Cell::Box,
            _ => Cell::Floor,
        },
    };
    let cells = (0..SIDE * SIDE).map(cell).collect();
    let map = Map { width: SIDE, cells, robot: ROBOT, scale: Scale::Narrow };
    let mut steering = Steering::new(map.for_part(Part::Two).expect("any map widens"), shapes);
    while steering.moves.len() < MOVES {
        match kind {
            Steered => steering.push(&mut random),
            AtRandom => steering.step(Direction::ALL[random.below(4)]),
        }
    }
    Plain { map, moves: steering.moves[..MOVES].to_vec() }
}
