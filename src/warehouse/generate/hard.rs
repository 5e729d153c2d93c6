//! Stacks of wide boxes, built the only way that a narrow map can have them: by the robot.
//!
//! Widening lines all boxes up, so a tree needs every other row shifted by one cell. The robot
//! walks down the left of the stack, nudges those rows, and then pushes from below:
//!
//! ```text
//!   @.OOO.      @...[][][]..      ....[][][]..
//!   ..OO..      ....[][]....      .....[][]...
//!   ...O..      ......[]....      ......[]....
//!   ......      ............      ......@.....
//! ```

use std::iter::repeat_n;

use crate::random::Random;
use crate::warehouse::Direction::{self, Down, Left, Right, Up};
use crate::warehouse::{Cell, Map};

/// Draws a stack on a walled map, if it has room, and returns the moves that build and push it.
pub(super) fn build_stack(map: &mut Map, random: &mut Random) -> Vec<Direction> {
    let (columns, rows) = (map.width - 2, map.height() - 2);
    if columns < 3 || rows < 3 {
        return Vec::new();
    }
    let levels = random.between(2, rows - 1);
    let stack = outline(levels, 2 * (columns - 2), random);

    // The stack has a lane for the robot on its left and below it, and some room above.
    let top = 1 + random.below(rows - levels).min(random.below(3));
    for row in top..=top + levels {
        map.cells[row * map.width + 1..][..columns].fill(Cell::Floor);
    }
    map.robot = top * map.width + 1;
    map.cells[map.robot] = Cell::Floor;

    let mut moves = Vec::new();
    for (level, &(left, boxes)) in stack.iter().rev().enumerate() {
        let first = (top + level) * map.width + 2 + left / 2;
        map.cells[first..first + boxes].fill(Cell::Box);
        if left % 2 == 1 {
            moves.extend(repeat_n(Right, left + 1).chain(repeat_n(Left, left + 1)));
        }
        moves.push(Down);
    }
    moves.extend(repeat_n(Right, 2 + stack[0].0 + random.below(2)));
    moves.extend(repeat_n(Up, top + 1));

    // Half of the stacks hang from the top instead.
    if random.below(2) == 1 {
        map.cells = map.rows().rev().flatten().copied().collect();
        map.robot = (map.height() - 1 - top) * map.width + 1;
        let flip = |direction| match direction {
            Up => Down,
            Down => Up,
            other => other,
        };
        moves = moves.into_iter().map(flip).collect();
    }
    moves
}

/// For each level from the bottom up, the wide column of its first box and the number of boxes.
/// Each level is offset from the one below by one cell, and all lie within `columns`.
fn outline(levels: usize, columns: usize, random: &mut Random) -> Vec<(usize, usize)> {
    // A pyramid widens all the way, a diamond half of it, and an offset column not at all.
    let widening = [levels, levels.div_ceil(2), 1][random.below(3)];
    let mut stack = vec![((columns / 2).saturating_sub(random.between(1, 3)), 1)];
    for level in 1..levels {
        let (left, boxes) = stack[level - 1];
        let (room_left, room_right) = (left > 0, left + 2 * boxes < columns);
        stack.push(match () {
            () if level < widening && room_left && room_right => (left - 1, boxes + 1),
            () if level >= widening && boxes > 1 => (left + 1, boxes - 1),
            () if room_left && (!room_right || random.below(2) == 0) => (left - 1, boxes),
            () if room_right => (left + 1, boxes),
            () => (left, boxes),
        });
    }
    stack
}
