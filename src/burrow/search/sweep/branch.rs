//! A node of the search that stands for many positions.

use std::array;

use super::crowd::{Outline, Outlines};
use super::table::Block;
use crate::burrow::search::course::LAST_LEAVER;
use crate::burrow::search::early::Effect;
use crate::burrow::search::hallway::between;
use crate::burrow::search::home::Home;
use crate::burrow::search::node::Node;
use crate::burrow::search::order::{Order, Stage};
use crate::burrow::search::quad::{Choice, Quad};
use crate::burrow::search::rooms::Rooms;
use crate::simd::Simd;

/// Stands for the walk straight home in a [`Choice`], after the seven stops.
const STRAIGHT_HOME: usize = 7;

/// A byte for each room, kept in a register.
#[derive(Clone, Copy, Default)]
pub(super) struct Bytes(pub u32);

impl Bytes {
    pub fn new(bytes: [u8; 4]) -> Self {
        Self(u32::from_le_bytes(bytes))
    }

    #[inline(always)]
    pub fn get(self, room: usize) -> u8 {
        (self.0 >> (8 * room)) as u8
    }

    #[inline(always)]
    fn add(&mut self, room: usize, change: i32) {
        self.0 = self.0.wrapping_add_signed(change << (8 * room));
    }
}

/// A node, and the block of a table that it stands for.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub node: Node,
    /// The id of the crowd that is left in each room.
    pub crowds: Bytes,
    /// For each room, the first stack of the block.
    pub corner: Bytes,
}

/// The moves out of a branch: a [`Quad`] for each home that the mover may have.
#[derive(Clone, Copy)]
pub(super) struct Moves([u64; 2]);

impl Moves {
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0[0] | self.0[1] == 0
    }

    /// Those out of some rooms.
    #[inline(always)]
    pub fn of(self, rooms: Rooms) -> Self {
        let mask = u64::from(rooms.mask()) * 0x1_0000_0001;
        Self([self.0[0] & mask, self.0[1] & mask])
    }

    /// Removes one, and returns it with the mover's home.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(usize, Choice)> {
        let all = u128::from(self.0[1]) << 64 | u128::from(self.0[0]);
        let bit = std::num::NonZeroU128::new(all)?.trailing_zeros() as usize;
        let rest = all & (all - 1);
        self.0 = [rest as u64, (rest >> 64) as u64];
        Some((bit / 32, Choice::new(bit / 8 % 4, bit % 8)))
    }
}

impl Branch {
    #[inline(always)]
    pub fn outline<'a>(&self, outlines: &'a Outlines, room: usize) -> &'a Outline {
        outlines.get(room, self.crowds.get(room))
    }

    /// Its block, with the rooms in the order of their opening.
    #[inline(always)]
    pub fn block(&self, outlines: &Outlines, order: &Order) -> Block {
        let mut block = Block::default();
        for (axis, room) in order.rooms.into_iter().enumerate() {
            block.corner[axis] = self.corner.get(room % 4).into();
            block.sizes[axis] = self.outline(outlines, room % 4).stacks.into();
        }
        block
    }

    /// The moves that are legal, keep every gauge in range and are `hopeful` for the mover's home,
    /// whoever turns out to be on top.
    #[inline(always)]
    pub fn moves(
        &self,
        simd: impl Simd,
        outlines: &Outlines,
        stage: &Stage,
        hopeful: [Quad; 4],
    ) -> Moves {
        let (node, view) = (&self.node, self.node.state.view());
        let (in_reach, legal) = (view.neighbours[stage.target % 4], view.moves[stage.target % 4]);
        let on_top = Bytes::new(array::from_fn(|room| self.outline(outlines, room).on_top));
        let allowed = node.moves.of(node.active_rooms(stage, LAST_LEAVER));
        let mut moves = [0; 2];
        for home in 0..4 {
            let possible = std::hint::select_unpredictable(
                (stage.open & in_reach).contains(home),
                Quad::splat(1 << STRAIGHT_HOME).of(in_reach),
                legal & hopeful[home] & node.fitting(simd, stage, [Home::new(home); 4]),
            );
            let found = (possible & allowed).of(Rooms::with_bit(on_top.0, home));
            moves[home / 2] |= u64::from(found.0) << (32 * (home % 2));
        }
        Moves(moves)
    }

    /// The branch after a move by one whose home is `home`.
    #[inline(always)]
    pub fn after(&self, outlines: &Outlines, stage: &Stage, home: usize, choice: Choice) -> Self {
        let (room, stop) = (choice.room(), choice.stop());
        let mut child = *self;
        let effect = if stop == STRAIGHT_HOME {
            child.node.state.take_top(room);
            Effect::new(stage.target % 4, room, between(room, home))
        } else {
            child.node = self.node.park(stage, Home::new(home), choice).0;
            stage.steps[choice.index()].effect
        };
        (child.node.early, child.node.moves) =
            self.node.early.after(&effect, stop, stage.only_target);
        let outline = self.outline(outlines, room);
        child.corner.add(room, outline.first_stack[home].into());
        child.crowds.add(room, i32::from(outline.rest[home]) - i32::from(self.crowds.get(room)));
        child
    }
}
