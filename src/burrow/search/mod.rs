//! The tuned search: best first over the orders in which the rooms open, and depth first with a
//! bound inside each order.
//!
//! Nearly all the states of a plain search are dead ends, and they look alive for many moves.
//! Guessing the order of the openings first makes them show at once:
//!
//! ```text
//! 24 orders ── overfull? ──> about 8 ── cheapest bound first ──> for each order
//!
//!   clear room 1 ─> settle ─> clear room 2 ─> settle ─> clear room 0 ─> ... ─> goal
//!   └ every state: all 28 moves tested against 16 gauges, in a few vector additions
//! ```
//!
//! - Only detours are counted, and going home is never a choice ([`state`]).
//! - The ends of the hallway are stacks ([`hallway`]).
//! - An order says who must park and where they may. That gives the dead test and an admissible
//!   bound ([`order`]).
//! - A move out of another room than the one being cleared is made only at the last moment
//!   ([`early`]).
//!
//! Each rule turns a best solution into one that is no dearer, has no more parkings, and keeps the
//! other rules. So some best solution obeys them all, and the search of its order finds it. If no
//! order has a solution, that proves there is none.

mod cost;
mod early;
mod hallway;
mod memo;
mod order;
mod plan;
mod quad;
mod state;

use std::array;
use std::cell::RefCell;
use std::hint::select_unpredictable;

use smallvec::SmallVec;

use self::cost::Cost;
use self::early::{Early, Effect};
use self::hallway::{is_right, passes};
use self::memo::Memo;
use self::order::{Gauges, ORDERS, OVERFULL, Order, Stage};
use self::plan::{Parking, Plan};
use self::quad::Quad;
use self::state::{Leavers, Start, State};
use super::Burrow;
use super::rules::Move;
use crate::observer::{Cut, Observer};
use crate::simd::{Isa, Kernel, Simd};

thread_local! {
    static MEMO: RefCell<Memo> = const { RefCell::new(Memo::new()) };
}

/// The least energy that sorts a burrow, or `None` if nothing does.
#[inline(never)]
pub(crate) fn least_energy(burrow: &Burrow, isa: Isa, observer: &mut impl Observer) -> Option<u32> {
    let start = Start::new(burrow)?;
    let (Cost([detours]), _) = isa.run(Solve { start: &start, observer })?;
    Some(start.fixed_energy + 2 * detours)
}

/// The least energies of a burrow and of its [mirror image](Burrow::mirrored), in one search.
#[cfg(feature = "cli")]
pub(crate) fn least_energy_mirrored(
    burrow: &Burrow,
    mirrored: &Burrow,
    isa: Isa,
) -> Option<[u32; 2]> {
    let starts = [Start::new(burrow)?, Start::new(mirrored)?];
    let (Cost::<2>(detours), _) = isa.run(Solve { start: &starts[0], observer: &mut () })?;
    Some([0, 1].map(|list| starts[list].fixed_energy + 2 * detours[list]))
}

/// The moves of one solution with the least energy.
pub(crate) fn best_moves(burrow: &Burrow, isa: Isa) -> Option<Vec<Move>> {
    let (Cost([_]), plan) = isa.run(Solve { start: &Start::new(burrow)?, observer: &mut () })?;
    Some(plan.moves(burrow))
}

struct Solve<'a, O, const N: usize> {
    start: &'a Start,
    observer: &'a mut O,
}

impl<O: Observer, const N: usize> Kernel for Solve<'_, O, N> {
    /// The least detours, and the last solution that lowered them.
    type Output = Option<(Cost<N>, Plan)>;

    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let Start { mut state, leavers, .. } = *self.start;
        state.settle(&leavers);
        if state.open() == Quad::ALL {
            return (state == State::GOAL).then(|| (Cost::ZERO, Plan::default()));
        }
        MEMO.with_borrow_mut(|memo| {
            memo.begin();
            let (observer, path) = (self.observer, Plan::default());
            let mut search =
                Search { simd, leavers, memo, observer, path, best: path, bound: Cost::INFINITE };
            simd.enter(
                #[inline(always)]
                || search.all_orders(state),
            );
            if O::ACTIVE {
                search.observer.searched(search.memo.used(), memo::SLOTS);
            }
            (search.bound != Cost::INFINITE).then_some((search.bound, search.best))
        })
    }
}

/// A state, with all that the search knows about it.
#[derive(Clone, Copy)]
struct Node<const N: usize> {
    state: State,
    /// The gauges without the lost stops.
    demand: Gauges,
    /// The stops lost on the left and on the right.
    lost: [Gauges; 2],
    /// The detours so far, plus the least detour of everybody who has still to park.
    detours: Cost<N>,
    /// The parkings so far.
    depth: usize,
    early: Early,
    /// For each room, the stops worth moving its top to.
    moves: Quad,
}

struct Search<'a, S, O, const N: usize> {
    simd: S,
    leavers: Leavers,
    memo: &'a mut Memo,
    observer: &'a mut O,
    /// The parkings that led to the current node.
    path: Plan,
    best: Plan,
    /// The detours of `best`.
    bound: Cost<N>,
}

impl<S: Simd, O: Observer, const N: usize> Search<'_, S, O, N> {
    /// Searches each order that fits the hallway, the one with the lowest bound first.
    #[inline(always)]
    fn all_orders(&mut self, state: State) {
        let stage = open_rooms(state);
        let remaining: SmallVec<[_; 28]> = self.leavers.remaining(state).collect();
        let mut queue = SmallVec::<[_; 24]>::new();
        for (index, order) in ORDERS.iter().enumerate() {
            // Rooms that are open from the start have no order among them.
            if order.stages[stage].open != state.open() || !order.rooms[..stage].is_sorted() {
                continue;
            }
            let (mut demand, mut detours) = (order.idle, Cost::ZERO);
            for &(room, home) in &remaining {
                // A gauge stops at 8, so that it cannot carry into the next.
                demand += order.demand[room][home] & !(demand >> 3);
                detours = detours.plus(order.least_detour[room][home], home);
            }
            match demand & OVERFULL {
                0 => queue.push((detours, index, demand)),
                _ => self.observer.cut(Cut::OrderOverfull, 1),
            }
        }
        queue.sort_unstable_by_key(|(detours, index, _)| (detours.0.iter().sum::<u32>(), *index));
        for (detours, index, demand) in queue {
            if !detours.beats(self.bound) {
                self.observer.cut(Cut::OrderTooDear, 1);
                continue;
            }
            // Those who start in the hallway are left out of the gauges, which only prunes less.
            let mut node = Node {
                state,
                demand,
                lost: [0; 2],
                detours,
                depth: 0,
                early: Early::NONE,
                moves: Quad::ALL,
            };
            let order = &ORDERS[index];
            self.expand(order, &order.stages[stage], &mut node);
        }
    }

    /// Narrows a node's moves to those that are legal and keep every gauge in range, and tries them.
    #[inline(always)]
    fn expand(&mut self, order: &Order, stage: &Stage, node: &mut Node<N>) {
        self.observer.expanded();
        self.observer.waiting(node.depth + 1);
        let (state, target) = (node.state, stage.target % 4);
        // Taking the last from another room would open that one first.
        let rooms = state.counts().at_least(2) | stage.target_flag;
        let legal = state.view().moves[target] & rooms;
        // The hallway only fills, so if the target room's top has nowhere to go, it never will.
        let way_out = legal & stage.outside_span[self.leavers.top(state, target)] != Quad::NONE;

        // A stop on one side replaces what is lost on that side, and the other side stays.
        let sides = [node.demand + node.lost[1], node.demand + node.lost[0]];
        let row = |room: usize| &stage.growth[self.leavers.top(state, room)].as_chunks().0[room];
        let fitting = Quad(self.simd.sums_clear(sides, [row(0), row(1), row(2), row(3)], OVERFULL));
        let fitting = select_unpredictable(way_out, fitting, Quad::NONE);
        self.observer.cut(Cut::NoRoom, (legal & !fitting).len());
        self.observer.cut(Cut::CanWait, (legal & fitting & !node.moves).len());

        node.moves = node.moves & legal & fitting;
        if node.moves != Quad::NONE {
            self.descend(order, stage, node);
        }
    }

    /// Tries each of a node's moves, the target room's first.
    #[inline(always)]
    fn descend(&mut self, order: &Order, stage: &Stage, node: &Node<N>) {
        self.simd.enter(
            #[inline(always)]
            move || self.each_move(order, stage, node),
        );
    }

    #[inline(always)]
    fn each_move(&mut self, order: &Order, stage: &Stage, node: &Node<N>) {
        let mut moves = node.moves;
        while let Some(choice) = moves.pop(stage.target_flag) {
            let mut child = self.park(stage, node, choice);
            if !child.detours.beats(self.bound) {
                self.observer.cut(Cut::TooDear, 1);
            } else if child.state.counts() & stage.target_flag != Quad::NONE {
                self.expand(order, stage, &mut child);
            } else if let Some(next) = self.end_stage(order, &mut child) {
                child.moves = Quad::ALL;
                self.expand(order, next, &mut child);
            }
        }
    }

    /// The node after the move numbered `8 * room + stop`.
    #[inline(always)]
    fn park(&mut self, stage: &Stage, node: &Node<N>, choice: usize) -> Node<N> {
        self.observer.generated();
        let (room, stop) = (choice / 8, choice % 8);
        let home = self.leavers.top(node.state, room);
        let mut state = node.state;
        let displaced = state.park(room, home, stop);
        self.path.parkings[node.depth] =
            Parking { choice: choice as u8, displaced: displaced as u8 };

        let mut effect = stage.effects[choice];
        if stage.open != Quad::NONE {
            let passed = state.send_straight_home(room, stage.open, &self.leavers);
            if passed != 0 {
                effect = Effect::new(stage.target % 4, room, passed | passes(room, stop));
            }
        }
        let (early, moves) = node.early.after(&effect, stop, stage.target_flag);

        let demand = stage.demand[room][home];
        let now_lost = stage.growth[home][choice] + demand;
        let lost = array::from_fn(|side| {
            let here = is_right(room, stop) == (side == 1);
            select_unpredictable(
                here,
                node.lost[side] & !stage.waits[home] | now_lost,
                node.lost[side],
            )
        });
        let detours = node.detours.plus(stage.surcharge[home][choice], home).plus(1, displaced);
        Node {
            state,
            demand: node.demand - demand,
            lost,
            detours,
            depth: node.depth + 1,
            early,
            moves,
        }
    }

    /// The target room has opened: lets everybody go home who can. Returns the stage to go on with.
    #[inline(always)]
    fn end_stage<'a>(&mut self, order: &'a Order, node: &mut Node<N>) -> Option<&'a Stage> {
        node.state.settle(&self.leavers);
        let Some(stage) = order.stages.get(open_rooms(node.state)) else {
            if node.state == State::GOAL {
                self.bound = self.bound.least(node.detours);
                self.best = Plan { len: node.depth, ..self.path };
            }
            return None;
        };
        // Walks straight home can open more rooms. If not the next ones, another order has this.
        if stage.open != node.state.open() {
            self.observer.cut(Cut::OutOfOrder, 1);
            return None;
        }
        self.observer.probed();
        if !self.memo.improves(node.state, stage.future, node.detours) {
            self.observer.cut(Cut::Seen, 1);
            return None;
        }
        Some(stage)
    }
}

#[inline(always)]
fn open_rooms(state: State) -> usize {
    state.open().len() as usize / 8
}
