//! The start of every order, worked out for all 24 side by side.

use super::gauges::{Gauges, OVERFULL};
use super::node::Node;
use super::order::{ORDERS, Order};
use super::state::{ENERGY, Leavers, State};

const COUNT: usize = 24;

/// Some gauges and some detours for each order, laid out so that the compiler adds them as vectors.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct PerOrder {
    demand: [Gauges; COUNT],
    detours: [u32; COUNT],
}

const ZERO: PerOrder = PerOrder { demand: [0; COUNT], detours: [0; COUNT] };

/// With nobody to park.
static IDLE: PerOrder = {
    let (mut idle, mut index) = (ZERO, 0);
    while index < COUNT {
        idle.demand[index] = ORDERS[index].idle;
        index += 1;
    }
    idle
};

/// For a room and a home, what one amphipod adds.
static SHARES: [[PerOrder; 4]; 4] = {
    let (mut shares, mut number) = ([[ZERO; 4]; 4], 0);
    while number < 16 * COUNT {
        let (index, room, home) = (number / 16, number / 4 % 4, number % 4);
        let (order, share) = (&ORDERS[index], &mut shares[room][home]);
        share.demand[index] = order.demand[room][home];
        share.detours[index] = order.least_detour[room][home] as u32 * ENERGY[home];
        number += 1;
    }
    shares
};

/// For a bit for each room that is open from the start, a bit for each order that begins with
/// those. They have no order among them, so only the one from left to right is taken.
static BEGINNING_WITH: [u32; 16] = {
    let (mut orders, mut index) = ([0; 16], 0);
    while index < COUNT {
        let (rooms, mut open, mut stage) = (ORDERS[index].rooms, 0, 0);
        orders[0] |= 1 << index;
        while stage < 3 && open >> rooms[stage] == 0 {
            open |= 1 << rooms[stage];
            orders[open] |= 1 << index;
            stage += 1;
        }
        index += 1;
    }
    orders
};

/// The orders that can start from a state in which some room is not open.
pub(super) struct Roots {
    state: State,
    sums: PerOrder,
    /// The indices of those that fit the hallway, the lowest bound first.
    ranked: [u8; COUNT],
    fitting: usize,
    /// How many overfill the hallway.
    pub overfull: u32,
}

impl Roots {
    /// Those who start in the hallway are left out of the gauges, which only prunes less.
    #[inline(always)]
    pub fn new(state: State, leavers: &Leavers) -> Self {
        let (mut sums, mut open) = (IDLE, 0);
        for (room, shares) in SHARES.iter().enumerate() {
            open |= usize::from(state.left(room) == 0) << room;
            for home in leavers.homes(state, room) {
                let share = &shares[home];
                for index in 0..COUNT {
                    // A gauge stops at 8, so that it cannot carry into the next.
                    sums.demand[index] += share.demand[index] & !(sums.demand[index] >> 3);
                    sums.detours[index] += share.detours[index];
                }
            }
        }

        let candidates = BEGINNING_WITH[open];
        let mut fits = 0;
        for index in 0..COUNT {
            fits |= u32::from(sums.demand[index] & OVERFULL == 0) << index;
        }
        fits &= candidates;
        let mut keys = [0; COUNT];
        for (index, key) in keys.iter_mut().enumerate() {
            let own = (sums.detours[index] << 5) as i32 | index as i32;
            *key = if fits >> index & 1 != 0 { own } else { i32::MAX };
        }
        // An order's place is the number of lower keys. Unlike a sort, counting has no branches.
        let (mut ranked, mut rest) = ([0; COUNT], fits);
        while rest != 0 {
            let index = rest.trailing_zeros() as usize;
            let place: u32 = keys.iter().map(|&key| u32::from(key < keys[index])).sum();
            ranked[place as usize] = index as u8;
            rest &= rest - 1;
        }
        let (fitting, overfull) = (fits.count_ones() as usize, (candidates & !fits).count_ones());
        Self { state, sums, ranked, fitting, overfull }
    }

    /// Each order that fits the hallway with its first node, the lowest bound first.
    #[inline(always)]
    pub fn iter(
        &self,
    ) -> impl DoubleEndedIterator<Item = (&'static Order, Node)> + ExactSizeIterator + Clone {
        self.ranked[..self.fitting].iter().map(|&index| {
            let index = usize::from(index);
            let (demand, detours) = (self.sums.demand[index], self.sums.detours[index]);
            (&ORDERS[index], Node::root(self.state, demand, detours))
        })
    }
}
