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
//!   ([`Early`]).
//!
//! Each rule turns a best solution into one that is no dearer, has no more parkings, and keeps the
//! other rules. So some best solution obeys them all, and the search of its order finds it. If no
//! order has a solution, that proves there is none.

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

use self::hallway::{Stops, WAYS, is_right};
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
    isa.run(Solve { burrow, observer }).map(|(energy, _)| energy)
}

/// The moves of one solution with the least energy.
pub(crate) fn best_moves(burrow: &Burrow, isa: Isa) -> Option<Vec<Move>> {
    isa.run(Solve { burrow, observer: &mut () }).map(|(_, plan)| plan.moves(burrow))
}

struct Solve<'a, O> {
    burrow: &'a Burrow,
    observer: &'a mut O,
}

impl<O: Observer> Kernel for Solve<'_, O> {
    type Output = Option<(u32, Plan)>;

    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let Start { mut state, leavers, fixed_energy } = Start::new(self.burrow)?;
        state.settle(&leavers);
        if state.open() == Quad::ALL {
            return (state == State::GOAL).then(|| (fixed_energy, Plan::default()));
        }
        MEMO.with_borrow_mut(|memo| {
            memo.begin();
            let (observer, path) = (self.observer, Plan::default());
            let mut search =
                Search { simd, leavers, memo, observer, path, best: path, bound: u32::MAX };
            search.all_orders(state);
            if O::ACTIVE {
                search.observer.searched(search.memo.used(), memo::SLOTS);
            }
            (search.bound != u32::MAX).then(|| (fixed_energy + 2 * search.bound, search.best))
        })
    }
}

/// A state, with all that the search knows about it.
#[derive(Clone, Copy)]
struct Node {
    state: State,
    /// The gauges without the lost stops.
    demand: Gauges,
    /// The stops lost on the left and on the right.
    lost: [Gauges; 2],
    /// The detours so far, plus the least detour of everybody who has still to park.
    detours: u32,
    /// The parkings so far.
    depth: u32,
    early: Early,
}

/// The moves out of other rooms since the last one out of the room being cleared.
///
/// Swapping such a move with the next changes nothing, unless the next is out of the same room or
/// parks in its way. So we make it only if it cannot wait: by the time the target room's next
/// amphipod has parked, somebody must stand in the way of each other room's latest move.
#[derive(Clone, Copy)]
struct Early {
    /// For each room, the stops where a parking would justify its latest move. All bits are set
    /// if none is needed.
    unjustified: Quad,
    /// The moves that may come next. Two early moves that could be swapped are made from left to
    /// right only.
    allowed: Quad,
}

impl Early {
    const NONE: Self = Self { unjustified: Quad::ALL, allowed: Quad::ALL };

    /// After the top of `room` has parked at `stop`. It and those who followed it straight home
    /// have `passed` some stops.
    #[inline(always)]
    fn after(self, target: usize, room: usize, stop: usize, passed: Stops) -> Self {
        let passed = select_unpredictable(room == target, !0, passed);
        let others = (self.unjustified | self.unjustified.holding(stop)) & !Quad::flag(room);
        let unjustified = others | Quad::only(room, passed);
        let early = (Quad::from_room(room) | Quad::splat(passed)) & !Quad::flag(target);
        Self { unjustified, allowed: early | Quad::only(target, unjustified.intersection()) }
    }
}

struct Search<'a, S, O> {
    simd: S,
    leavers: Leavers,
    memo: &'a mut Memo,
    observer: &'a mut O,
    /// The parkings that led to the current node.
    path: Plan,
    best: Plan,
    /// The detours of `best`.
    bound: u32,
}

impl<S: Simd, O: Observer> Search<'_, S, O> {
    /// Searches each order that fits the hallway, the one with the lowest bound first.
    fn all_orders(&mut self, state: State) {
        let stage = open_rooms(state);
        let remaining: SmallVec<[_; 28]> = self.leavers.remaining(state).collect();
        let mut queue = SmallVec::<[_; 24]>::new();
        for (index, order) in ORDERS.iter().enumerate() {
            // Rooms that are open from the start have no order among them.
            if order.stages[stage].open != state.open() || !order.rooms[..stage].is_sorted() {
                continue;
            }
            let (mut demand, mut detours) = (order.idle, 0);
            for &(room, home) in &remaining {
                // A gauge stops at 8, so that it cannot carry into the next.
                demand += order.demand[room][home] & !(demand >> 3);
                detours += order.least_detour[room][home];
            }
            match demand & OVERFULL {
                0 => queue.push((detours, index, demand)),
                _ => self.observer.cut(Cut::OrderOverfull, 1),
            }
        }
        queue.sort_unstable();
        for (detours, index, demand) in queue {
            if detours >= self.bound {
                self.observer.cut(Cut::OrderTooDear, 1);
                continue;
            }
            // Those who start in the hallway are left out of the gauges, which only prunes less.
            let node = Node { state, demand, lost: [0; 2], detours, depth: 0, early: Early::NONE };
            self.begin_stage(&ORDERS[index], stage, &node);
        }
    }

    #[inline(always)]
    fn begin_stage(&mut self, order: &Order, stage: usize, node: &Node) {
        let stage = &order.stages[stage];
        let moves = self.moves(stage, node);
        if moves != Quad::NONE {
            self.descend(order, stage, node, moves);
        }
    }

    /// For each room, the stops worth moving its top to.
    #[inline(always)]
    fn moves(&mut self, stage: &Stage, node: &Node) -> Quad {
        self.observer.expanded();
        self.observer.waiting(node.depth as usize + 1);
        let target = stage.target % 4;
        // Taking the last from another room would open that one first.
        let rooms = node.state.counts().at_least(2) | Quad::flag(target);
        let legal = node.state.view().moves[target] & rooms;

        // A stop on one side replaces what is lost on that side, and the other side stays.
        let sides = [node.demand + node.lost[1], node.demand + node.lost[0]];
        let mut fitting = Quad::NONE;
        for room in 0..4 {
            let gauges = array::from_fn(|stop| sides[usize::from(is_right(room, stop))]);
            let growth = &stage.growth[room][self.leavers.top(node.state, room)];
            fitting = fitting | Quad::only(room, self.simd.sums_clear(&gauges, growth, OVERFULL));
        }
        self.observer.cut(Cut::NoRoom, (legal & !fitting).len());
        self.observer.cut(Cut::CanWait, (legal & fitting & !node.early.allowed).len());
        legal & fitting & node.early.allowed
    }

    /// Tries each move, the target room's first.
    fn descend(&mut self, order: &Order, stage: &Stage, node: &Node, moves: Quad) {
        self.simd.enter(
            #[inline(always)]
            || {
                let target = stage.target % 4;
                let mut moves = moves.rotated(target);
                while let Some((offset, stop)) = moves.pop() {
                    let child = self.park(order, stage, node, (target + offset) % 4, stop);
                    if child.detours >= self.bound {
                        self.observer.cut(Cut::TooDear, 1);
                    } else if child.state.left(target) == 0 {
                        self.end_stage(order, child);
                    } else {
                        let moves = self.moves(stage, &child);
                        if moves != Quad::NONE {
                            self.descend(order, stage, &child, moves);
                        }
                    }
                }
            },
        );
    }

    /// The node after the top of a room has moved to a stop.
    #[inline(always)]
    fn park(
        &mut self,
        order: &Order,
        stage: &Stage,
        node: &Node,
        room: usize,
        stop: usize,
    ) -> Node {
        self.observer.generated();
        let home = self.leavers.top(node.state, room);
        let way = &WAYS[room][stop];
        let mut state = node.state;
        let fee = state.park(room, home, stop);
        let passed = way.passes | state.send_straight_home(room, stage.open, &self.leavers);
        self.path.parkings[node.depth as usize] =
            Parking { room: room as u8, stop: stop as u8, displaces: fee != 0 };

        let demand = order.demand[room][home];
        let now_lost = stage.growth[room][home][stop] + demand;
        let lost = array::from_fn(|side| {
            let here = is_right(room, stop) == (side == 1);
            select_unpredictable(
                here,
                node.lost[side] & !stage.waits[home] | now_lost,
                node.lost[side],
            )
        });
        Node {
            state,
            demand: node.demand - demand,
            lost,
            detours: node.detours + u32::from(way.detour[home]) + fee
                - order.least_detour[room][home],
            depth: node.depth + 1,
            early: node.early.after(stage.target % 4, room, stop, passed),
        }
    }

    /// The target room has opened: lets everybody go home who can, and goes on to the next room.
    #[inline(always)]
    fn end_stage(&mut self, order: &Order, mut node: Node) {
        node.state.settle(&self.leavers);
        let next = open_rooms(node.state);
        let Some(stage) = order.stages.get(next) else {
            if node.state == State::GOAL {
                self.bound = node.detours;
                self.best = Plan { len: node.depth as usize, ..self.path };
            }
            return;
        };
        // Walks straight home can open more rooms. If not the next ones, another order has this.
        if stage.open != node.state.open() {
            return self.observer.cut(Cut::OutOfOrder, 1);
        }
        self.observer.probed();
        if self.memo.improves(node.state, stage.future, node.detours) {
            self.begin_stage(order, next, &node);
        } else {
            self.observer.cut(Cut::Seen, 1);
        }
    }
}

#[inline(always)]
fn open_rooms(state: State) -> usize {
    state.open().len() as usize / 8
}
