//! What one order means for the leavers of one burrow.
//!
//! # Who stays in a room
//!
//! When a room becomes the target, everybody in the hallway has waited through the stage before as
//! well. So the hallway is clear from the last target's door to this one's, and a leaver whose home
//! is open and on that stretch walks straight there. If all who are left in a room are such, parking
//! its top early is a detour that lets nobody out who needs it, and no best solution does that.
//!
//! The argument rests on the [rule of sides](super::order), which does not bind those who start in
//! the hallway. So it is not used if anybody does.

use super::order::{ORDERS, Order};
use super::outlook::{OUTLOOKS, Outlook};
use super::quad::Quad;
use super::rooms::{EACH, Headcount};
use super::state::{Leavers, MOST_LEAVERS, State};

/// A room keeps its last leaver until it is the target, or it would open out of order.
pub(super) const LAST_LEAVER: Headcount = Headcount(EACH);

/// What the nodes of one order share.
#[derive(Clone, Copy)]
pub(super) struct Course {
    /// For the number of leavers left in the first target.
    pub outlooks: [&'static Outlook; MOST_LEAVERS + 1],
    pub order: &'static Order,
    /// How many of each room's leavers stay in it until it is the target.
    pub staying: Headcount,
}

impl Course {
    /// Fills a list before any search has.
    pub const UNUSED: Self =
        Self { outlooks: [&OUTLOOKS[0][0]; _], order: &ORDERS[0], staying: LAST_LEAVER };

    /// Works it out in place, where it may keep outlooks for more leavers than there are.
    #[inline(always)]
    pub fn set(&mut self, order: &'static Order, start: State, leavers: &Leavers) {
        let outlooks = order.outlooks(leavers.homes(start, order.rooms[0] % 4));
        self.outlooks[1..].iter_mut().zip(outlooks).for_each(|(place, outlook)| *place = outlook);
        self.order = order;
        self.staying = LAST_LEAVER;
        if start.parked() == Quad::NONE {
            let staying = |room: usize| leavers.deepest(room, order.in_reach[room]).max(1);
            self.staying = Headcount(u32::from_le_bytes([0, 1, 2, 3].map(staying)));
        }
    }
}
