//! The one push in twenty that is too large for the branch-free [`pushes`](super::pushes).

use super::{BOX, FLOOR, WALL};
use crate::simd::LOW_BITS;
use crate::warehouse::Scale;
use crate::warehouse::job::Patience;
use crate::warehouse::kernels::push::{self, Front, Grid, Pushed};

/// Pushes the box at `first` and any number of others, at the cost of some patience.
#[cold]
#[inline(never)]
pub(super) fn push_large(
    bytes: &mut [u8],
    scale: Scale,
    first: usize,
    step: isize,
    patience: &mut Patience,
) -> Pushed {
    let pushed = match (scale, step) {
        (Scale::Narrow, _) => push::push_run(&mut Checked(bytes), first, step),
        (Scale::Wide, -1 | 1) => push::push_row(&mut Checked(bytes), first, step),
        (Scale::Wide, _) => match push_rows(bytes, first, step) {
            Some(pushed) => return pushed,
            None => push::push_tree(&mut Checked(bytes), first, step, &mut Front::new()),
        },
    };
    patience.spend(pushed.boxes);
    pushed
}

/// Pushes a pile of wide boxes a row at a time, unless it leaves a window of 16 by 16 cells.
#[inline(always)]
fn push_rows(bytes: &mut [u8], first: usize, step: isize) -> Option<Pushed> {
    const SIDE: usize = 16;
    const WALLS: u128 = WALL as u128 * (LOW_BITS as u128) * (1 << 64 | 1);
    const EDGES: u128 = BOX as u128 * (1 << 120 | 1);
    let window = |level: usize| {
        let start = (first - 7).wrapping_add_signed(level as isize * step);
        start..start + SIDE
    };
    let row = |bytes: &[u8], level| {
        u128::from_le_bytes(bytes[window(level)].try_into().expect("a whole window"))
    };

    let mut masks = [0u128; SIDE + 1];
    masks[0] = u128::from(BOX) << 56;
    let (mut levels, mut met) = (0, masks[0]);
    // One branch for all the ways to end, because each would be mispredicted.
    while std::hint::select_unpredictable(met & (WALLS | EDGES) == 0, met, 0) != 0 && levels < SIDE
    {
        levels += 1;
        met = row(bytes, levels) & (((met | met << 8) * u128::from(BOX | WALL)) | (met >> 8));
        masks[levels] = met;
    }
    if met != 0 {
        return (met & WALLS != 0).then_some(Pushed { moved: false, boxes: 0 });
    }
    let (mut before, mut boxes) = (0, 0);
    for (level, &mask) in masks[..=levels].iter().enumerate() {
        let cells = row(bytes, level) ^ mask ^ before;
        bytes[window(level)].copy_from_slice(&cells.to_le_bytes());
        // The multiplication adds up the bytes.
        boxes += ((mask >> 64) as u64 + mask as u64).wrapping_mul(LOW_BITS) >> 56;
        before = mask;
    }
    Some(Pushed { moved: true, boxes: boxes as usize })
}

/// A board's bytes, with bounds checks.
struct Checked<'a>(&'a mut [u8]);

impl Grid for Checked<'_> {
    #[inline(always)]
    fn is_wall(&self, at: usize) -> bool {
        self.0[at] == WALL
    }

    #[inline(always)]
    fn is_box(&self, at: usize) -> bool {
        self.0[at] == BOX
    }

    #[inline(always)]
    fn move_box(&mut self, from: usize, to: usize) {
        self.0[from] = FLOOR;
        self.0[to] = BOX;
    }
}
