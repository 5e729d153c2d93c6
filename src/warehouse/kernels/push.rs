//! One move on any flat layout, with plain branches and no limit on what it pushes.

use smallvec::SmallVec;

use crate::warehouse::{Outcome, Scale};

/// Cells at row-major offsets, with walls all around.
pub(super) trait Grid {
    fn is_wall(&self, at: usize) -> bool;
    /// Whether a narrow box, or the left half of a wide one, is here.
    fn is_box(&self, at: usize) -> bool;
    /// Moves a box to a place that no other box touches.
    fn move_box(&mut self, from: usize, to: usize);
}

/// The boxes of one push, nearest first. It spills to the heap for a very large push and is reused,
/// so a tall stack costs neither recursion nor an allocation for each move.
pub(super) type Front = SmallVec<[u32; 32]>;

/// Lets the robot try to enter the cell `ahead`, coming along `step`.
#[inline(always)]
pub(super) fn enter(
    grid: &mut impl Grid,
    scale: Scale,
    ahead: usize,
    step: isize,
    front: &mut Front,
) -> Outcome {
    if grid.is_wall(ahead) {
        return Outcome::Wall;
    }
    match scale {
        Scale::Narrow if grid.is_box(ahead) => push_run(grid, ahead, step),
        Scale::Wide if grid.is_box(ahead) | grid.is_box(ahead - 1) => {
            push_tree(grid, ahead - usize::from(!grid.is_box(ahead)), step, front)
        }
        _ => Outcome::Step,
    }
}

/// Pushes a run of narrow boxes. They are all alike, so the first goes to the far end.
#[inline(always)]
pub(super) fn push_run(grid: &mut impl Grid, first: usize, step: isize) -> Outcome {
    let (mut end, mut boxes) = (first.wrapping_add_signed(step), 1);
    while grid.is_box(end) {
        (end, boxes) = (end.wrapping_add_signed(step), boxes + 1);
    }
    if grid.is_wall(end) {
        return Outcome::Blocked;
    }
    grid.move_box(first, end);
    Outcome::Push(boxes)
}

/// Pushes a wide box and all that it meets, which it leaves in `front`.
///
/// The boxes are found row by row and from left to right, so one that two others push (in a
/// diamond) comes up twice in succession, and needs no set to be taken only once.
#[inline(always)]
pub(super) fn push_tree(
    grid: &mut impl Grid,
    first: usize,
    step: isize,
    front: &mut Front,
) -> Outcome {
    front.clear();
    front.push(first as u32);
    let mut next = 0;
    while let Some(&pusher) = front.get(next) {
        let to = (pusher as usize).wrapping_add_signed(step);
        if grid.is_wall(to) | grid.is_wall(to + 1) {
            return Outcome::Blocked;
        }
        for met in [to - 1, to, to + 1] {
            if grid.is_box(met) && met as u32 != pusher && front.last() != Some(&(met as u32)) {
                front.push(met as u32);
            }
        }
        next += 1;
    }
    for &from in front.iter().rev() {
        grid.move_box(from as usize, (from as usize).wrapping_add_signed(step));
    }
    Outcome::Push(front.len())
}
