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
//! `docs/burrow-search.md` traces one small burrow through it, and has a glossary.
//!
//! - Only detours are counted, and going home is never a choice ([`state`]).
//! - The ends of the hallway are stacks ([`hallway`]).
//! - An order says who must park and where they may. That gives an admissible bound ([`order`])
//!   and the dead test ([`gauges`]).
//! - A move out of another room than the one being cleared is made only at the last moment
//!   ([`early`]).
//!
//! Each rule turns a best solution into one that is no dearer, has no more parkings, and keeps the
//! other rules. So some best solution obeys them all, and the search of its order finds it. If no
//! order has a solution, that proves there is none.

mod early;
mod gauges;
mod hallway;
mod memo;
mod node;
mod order;
mod plan;
mod quad;
mod rooms;
mod state;
pub(crate) mod sweep;

use std::cell::RefCell;
use std::hint::select_unpredictable;

use smallvec::SmallVec;

use self::early::Effect;
use self::hallway::passes;
use self::memo::Memo;
use self::node::Node;
use self::order::{Order, Stage};
use self::plan::{Parking, Plan};
use self::quad::{Choice, Quad};
use self::rooms::Rooms;
use self::state::{Leavers, Start, State};
use super::Burrow;
use super::rules::Move;
use crate::burrow::observer::{Cut, SearchObserver};
use crate::simd::{Isa, Kernel, Simd};

thread_local! {
    static MEMO: RefCell<Memo> = const { RefCell::new(Memo::new()) };
}

/// The least energy that sorts a burrow, or `None` if nothing does.
#[inline(never)]
pub(crate) fn least_energy(
    burrow: &Burrow,
    isa: Isa,
    observer: &mut impl SearchObserver,
) -> Option<u32> {
    let start = Start::new(burrow)?;
    let (detours, _) = isa.run(Solve::<_, false> { start: &start, observer })?;
    Some(start.fixed_energy + 2 * detours)
}

/// The moves of one solution with the least energy.
pub(crate) fn best_moves(burrow: &Burrow, isa: Isa) -> Option<Vec<Move>> {
    let (_, plan) = isa.run(Solve::<_, true> { start: &Start::new(burrow)?, observer: &mut () })?;
    Some(plan.moves(burrow))
}

/// One search. The plan of its solution is kept only if `PLANS` is true.
struct Solve<'a, O, const PLANS: bool> {
    start: &'a Start,
    observer: &'a mut O,
}

impl<O: SearchObserver, const PLANS: bool> Kernel for Solve<'_, O, PLANS> {
    /// The least detours, and a solution with them.
    type Output = Option<(u32, Plan)>;

    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let Start { mut state, leavers, .. } = *self.start;
        state.settle(&leavers);
        if state.open() == Rooms::ALL {
            return (state == State::GOAL).then(|| (0, Plan::default()));
        }
        MEMO.with_borrow_mut(|memo| {
            memo.begin();
            let (observer, path) = (self.observer, Plan::default());
            let mut search = Search::<_, _, PLANS> {
                simd,
                leavers,
                memo,
                observer,
                path,
                best: path,
                bound: u32::MAX,
            };
            simd.enter(
                #[inline(always)]
                || search.all_orders(state),
            );
            if O::ACTIVE {
                search.observer.searched(search.memo.used(), memo::SLOTS);
            }
            (search.bound != u32::MAX).then_some((search.bound, search.best))
        })
    }
}

struct Search<'a, S, O, const PLANS: bool> {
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

impl<S: Simd, O: SearchObserver, const PLANS: bool> Search<'_, S, O, PLANS> {
    /// Searches each order that fits the hallway, the one with the lowest bound first.
    #[inline(always)]
    fn all_orders(&mut self, state: State) {
        let remaining: SmallVec<[_; 28]> = self.leavers.remaining(state).collect();
        let mut queue = SmallVec::<[_; 24]>::new();
        for (order, stage) in Order::starting_with(state.open()) {
            match Node::root(order, state, &remaining) {
                Some(node) => queue.push((order, stage, node)),
                None => self.observer.cut(Cut::OrderOverfull, 1),
            }
        }
        // Sorting one word for each is quicker than moving the nodes about.
        let rank =
            |(place, (_, _, node)): (u64, &(_, _, Node))| u64::from(node.detours) << 32 | place;
        let mut ranks: SmallVec<[_; 24]> = (0..).zip(&queue).map(rank).collect();
        ranks.sort_unstable();
        for rank in ranks {
            let (order, stage, mut node) = queue[rank as u32 as usize];
            if node.detours < self.bound {
                self.expand(order, &order.stages[stage], &mut node);
            } else {
                self.observer.cut(Cut::OrderTooDear, 1);
            }
        }
    }

    /// Narrows a node's moves to those that are legal and keep every gauge in range, and tries them.
    #[inline(always)]
    fn expand(&mut self, order: &Order, stage: &Stage, node: &mut Node) {
        self.observer.expanded();
        self.observer.waiting(node.depth + 1);
        let top = |room: usize| self.leavers.top(node.state, room);
        let legal = node.state.view().moves[stage.target % 4].of(node.active_rooms(stage));
        // The hallway only fills, so if the target room's top has nowhere to go, it never will.
        let way_out = legal & stage.outside_span[top(stage.target % 4)] != Quad::NONE;
        let fitting = node.fitting(self.simd, stage, [top(0), top(1), top(2), top(3)]);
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
    fn descend(&mut self, order: &Order, stage: &Stage, node: &Node) {
        self.simd.enter(
            #[inline(always)]
            move || self.each_move(order, stage, node),
        );
    }

    #[inline(always)]
    fn each_move(&mut self, order: &Order, stage: &Stage, node: &Node) {
        let mut moves = node.moves;
        while let Some(choice) = moves.pop(stage.only_target) {
            let Some(mut child) = self.park(stage, node, choice) else { continue };
            if child.state.counts().any_in(stage.only_target) {
                self.expand(order, stage, &mut child);
            } else if let Some(next) = self.end_stage(order, &mut child) {
                child.moves = Quad::ALL;
                self.expand(order, next, &mut child);
            }
        }
    }

    /// The node after a move, unless that is too dear.
    #[inline(always)]
    fn park(&mut self, stage: &Stage, node: &Node, choice: Choice) -> Option<Node> {
        self.observer.generated();
        let (room, stop) = (choice.room(), choice.stop());
        let (mut child, displaced) = node.park(stage, self.leavers.top(node.state, room), choice);
        if child.detours >= self.bound {
            self.observer.cut(Cut::TooDear, 1);
            return None;
        }
        if PLANS {
            self.path.parkings[node.depth] = Parking { choice, displaces: displaced.is_somebody() };
        }

        let mut effect = stage.effects[choice];
        if stage.open != Rooms::NONE {
            let passed = child.state.send_straight_home(room, stage.open, &self.leavers);
            if passed != 0 {
                effect = Effect::new(stage.target % 4, room, passed | passes(room, stop));
            }
        }
        (child.early, child.moves) = node.early.after(&effect, stop, stage.only_target);
        Some(child)
    }

    /// The target room has opened: lets everybody go home who can. Returns the stage to go on with.
    #[inline(always)]
    fn end_stage<'a>(&mut self, order: &'a Order, node: &mut Node) -> Option<&'a Stage> {
        node.state.settle(&self.leavers);
        let Some(stage) = order.stages.get(node.state.open().len()) else {
            if node.state == State::GOAL {
                self.bound = node.detours;
                if PLANS {
                    self.best = Plan { len: node.depth, ..self.path };
                }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::burrow::Kind::{A, B, C, D};

    #[derive(Default)]
    struct Trace {
        expanded: usize,
        generated: usize,
        overfull: u32,
    }

    impl SearchObserver for Trace {
        fn expanded(&mut self) {
            self.expanded += 1;
        }

        fn generated(&mut self) {
            self.generated += 1;
        }

        fn cut(&mut self, rule: Cut, count: u32) {
            self.overfull += if rule == Cut::OrderOverfull { count } else { 0 };
        }
    }

    #[test]
    fn the_examples_in_the_manual_go_as_it_says() {
        let (burrow, mut trace) = (Burrow::from_kinds(&[B, B, C, D, A, A, C, D]), Trace::default());
        assert_eq!(Start::new(&burrow).map(|start| start.fixed_energy), Some(95));
        assert_eq!(least_energy(&burrow, Isa::best(), &mut trace), Some(97));
        assert_eq!((trace.expanded, trace.generated, trace.overfull), (3, 12, 0));

        least_energy(&Burrow::from_kinds(&[D, C, B, A].repeat(4)), Isa::best(), &mut trace);
        assert_eq!(trace.overfull, 16);
    }
}
