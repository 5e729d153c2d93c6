//! The [outlooks](crate::burrow::search::outlook) of the first target, whose order of leavers is open.
//!
//! Those under the top are taken to come in their best order, which is the widest span first. Of two
//! that come the other way round, the later can always go first: on the same side they trade stops,
//! and on different sides they keep them.

use std::iter;

use super::crowd::{self, Crowd};
use crate::burrow::search::hallway::Gap;
use crate::burrow::search::order::Order;
use crate::burrow::search::quad::Quad;
use crate::burrow::search::rooms::Rooms;

/// For each crowd that may be left in the first target, each gap and each home of a mover: the moves
/// that have a future.
#[derive(Default)]
pub(super) struct Prospects(Vec<[[Quad; 4]; Gap::COUNT]>);

impl Prospects {
    /// Works them out for one order, whose first target starts with a crowd.
    pub fn reset(&mut self, order: &Order, start: &Crowd) {
        let target = order.rooms[0];
        let is_part = |crowd: &Crowd| (0..4).all(|home| crowd.counts[home] <= start.counts[home]);
        self.0.resize(usize::from(start.id) + 1, [[Quad::NONE; 4]; Gap::COUNT]);
        for crowd in crowd::up_to(start.size(), target).iter().filter(|crowd| is_part(crowd)) {
            let gaps = &mut self.0[usize::from(crowd.id)];
            gaps.fill([Quad::NONE; 4]);
            for top in (0..4).filter(|&top| crowd.counts[top] > 0) {
                let under =
                    |home| iter::repeat_n(home, crowd.counts[home] - usize::from(home == top));
                let homes = order.rooms.into_iter().flat_map(under).chain([top]);
                let outlook = order.outlooks(homes).last().expect("there is a top");
                for (by_home, moves) in gaps.iter_mut().zip(outlook.moves) {
                    // An early move needs a future with only one of the tops.
                    let early = moves.of(Rooms::only(target).others());
                    *by_home = by_home.map(|known| known | early);
                    by_home[top] = by_home[top] | moves;
                }
            }
        }
    }

    #[inline(always)]
    pub fn get(&self, crowd: u8, gap: u8) -> [Quad; 4] {
        self.0[usize::from(crowd)][usize::from(gap)]
    }
}
