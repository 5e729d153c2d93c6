//! A flat table from states to energies: one array, and no pointer to follow.

use super::packed::State;

#[derive(Clone, Copy)]
struct Slot {
    state: State,
    energy: u32,
}

/// No state uses all 64 bits.
const EMPTY: Slot = Slot { state: State(u64::MAX), energy: u32::MAX };

/// The least energy with which each state was reached.
///
/// One multiplication picks a state's slot. If another state has that slot, it takes the next free
/// one, which is most often in the same cache line. The table doubles when it is half full.
pub(super) struct Table {
    /// A power of two of them.
    slots: Vec<Slot>,
    used: usize,
}

impl Table {
    pub fn new() -> Self {
        Self { slots: vec![EMPTY; 1024], used: 0 }
    }

    /// The slot that holds a state, or else the free one where it belongs.
    fn find(&self, state: State) -> usize {
        let hash = state.0.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mut at = (hash >> (u64::BITS - self.slots.len().ilog2())) as usize;
        while self.slots[at].state != state && self.slots[at].state != EMPTY.state {
            at = (at + 1) & (self.slots.len() - 1);
        }
        at
    }

    /// A state's energy, or `u32::MAX` if it was never reached.
    pub fn energy(&self, state: State) -> u32 {
        self.slots[self.find(state)].energy
    }

    /// Records a way to a state. False if one that costs no more is known.
    pub fn improves(&mut self, state: State, energy: u32) -> bool {
        let at = self.find(state);
        if self.slots[at].energy <= energy {
            return false;
        }
        self.used += usize::from(self.slots[at].state == EMPTY.state);
        self.slots[at] = Slot { state, energy };
        true
    }

    /// The bytes that [`make_room`](Self::make_room) would hold at its peak.
    pub fn peak_bytes(&self) -> usize {
        size_of_val(&self.slots[..]).saturating_mul(if self.is_half_full() { 3 } else { 1 })
    }

    /// Leaves room for at least 500 more states.
    pub fn make_room(&mut self) {
        if self.is_half_full() {
            let doubled = vec![EMPTY; 2 * self.slots.len()];
            for slot in std::mem::replace(&mut self.slots, doubled) {
                if slot.state != EMPTY.state {
                    let at = self.find(slot.state);
                    self.slots[at] = slot;
                }
            }
        }
    }

    fn is_half_full(&self) -> bool {
        2 * self.used >= self.slots.len()
    }

    /// The slots in use, and all the slots.
    pub fn load(&self) -> (usize, usize) {
        (self.used, self.slots.len())
    }
}
