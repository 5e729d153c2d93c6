//! Depth first, but several nodes at a time.
//!
//! Whether a node has a move, and how many, cannot be predicted, and one wrong prediction costs
//! about as much as the node. So the nodes wait on a stack, and each *round* takes some from its top
//! through three loops. The first two keep or drop a node by adding one or zero to a count.
//!
//! ```text
//! stack ── expand ──> parents ── generate ──> children ── send home ──> stack
//!          find the moves,       make each move,          where a room has opened,
//!          keep who has any      keep what is cheap       or its new top can go
//! ```
//!
//! The rules do not depend on the order in which nodes are taken, and a node is dropped for its cost
//! only if a solution or an equal node is known that costs no more. So the answer does not depend
//! on the width of a round. A wide round does make moves that a solution found within it would have
//! cut, so the first rounds are narrow, which is all that an easy burrow needs. A search for the
//! moves themselves makes one in each round, and so finds the first best solution in a fixed order.
//!
//! Nodes higher on the stack never have fewer parkings, so it holds at most one round's children
//! for each number of parkings: under 2,000 nodes in all.

use std::hint::select_unpredictable;

use super::course::Course;
use super::early::Effect;
use super::hallway::passes;
use super::memo::Memo;
use super::node::Node;
use super::order::{ORDERS, Order, Stage};
use super::plan::{Parking, Path};
use super::quad::{Choice, Quad};
use super::roots::Roots;
use super::state::{Leavers, State};
use crate::burrow::observer::{Cut, SearchObserver};
use crate::simd::Simd;

/// A round takes nodes until it has at least its width in moves. This is the greatest width.
const WIDEST: u32 = 32;

/// More than a round has parents or children. It is a power of two, so that a remainder can stand
/// in for each bounds check.
const PLACES: usize = 128;

const _: () = assert!(WIDEST + Quad::ALL.len() < PLACES as u32);

/// The bound before any solution is known, and the detours of a node that has been dropped.
const ENDLESS: u32 = u32::MAX;

/// A node, with its place in an order and the way to it.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Entry<P> {
    node: Node,
    /// The place of its order among the courses.
    course: usize,
    stage: &'static Stage,
    path: P,
}

impl<P: Path> Entry<P> {
    /// Keeps its first move, the target's before any other, and returns a copy with the rest.
    fn put_off_all_but_one_move(&mut self) -> Self {
        let (mut rest, moves) = (*self, self.node.moves);
        let clearing = moves.of(self.stage.only_target);
        let first = if clearing == Quad::NONE { moves } else { clearing }.pop();
        self.node.moves = Quad::only(first.room(), 1 << first.stop());
        rest.node.moves = moves & !self.node.moves;
        rest
    }
}

type Places<P> = [Entry<P>; PLACES];

/// One for each order that fits. Their number is a power of two, like that of the places.
type Courses = [Course; 32];

/// A child after whose move somebody may go home: its place among the children, and that move.
#[derive(Clone, Copy)]
struct Unsettled(u16);

impl Unsettled {
    #[inline(always)]
    fn new(place: usize, choice: Choice) -> Self {
        Self((place * 32 + choice.index()) as u16)
    }

    #[inline(always)]
    fn parts(self) -> (usize, Choice) {
        (usize::from(self.0) / 32 % PLACES, Choice::of_bit(self.0.into()))
    }
}

/// The memory of a search. The lists only grow, and a search counts how much of them it uses.
pub(super) struct Lists<P> {
    stack: Vec<Entry<P>>,
    parents: Vec<Entry<P>>,
    courses: Courses,
}

impl<P> Lists<P> {
    pub const fn new() -> Self {
        Self { stack: Vec::new(), parents: Vec::new(), courses: [Course::UNUSED; _] }
    }
}

/// The places of a list from `start` on. It grows if it has too few.
#[inline(always)]
fn places<'a, P: Path>(
    list: &'a mut Vec<Entry<P>>,
    start: usize,
    filler: &Entry<P>,
) -> &'a mut Places<P> {
    if list.len() < start + PLACES {
        list.resize(start + 2 * PLACES, *filler);
    }
    list[start..].first_chunk_mut().expect("it has just been made long enough")
}

/// Runs a loop in a function of its own, where it has all the registers to itself.
#[inline(never)]
fn apart<R>(simd: impl Simd, work: impl FnOnce() -> R) -> R {
    simd.enter(work)
}

/// One search of all orders.
pub(super) struct Rounds<'a, S, O, P> {
    simd: S,
    /// It is settled, and some room is not open.
    start: State,
    leavers: &'a Leavers,
    memo: &'a mut Memo,
    observer: &'a mut O,
    best: P,
    /// The detours of `best`.
    bound: u32,
    /// The rounds so far, until they are as wide as they get.
    round: u32,
}

impl<'a, S: Simd, O: SearchObserver, P: Path> Rounds<'a, S, O, P> {
    pub fn new(
        simd: S,
        start: State,
        leavers: &'a Leavers,
        memo: &'a mut Memo,
        observer: &'a mut O,
    ) -> Self {
        Self { simd, start, leavers, memo, observer, best: P::default(), bound: ENDLESS, round: 0 }
    }

    /// The least detours, and a solution with them.
    pub fn run(mut self, lists: &mut Lists<P>) -> Option<(u32, P)> {
        self.simd.enter(
            #[inline(always)]
            || self.all_orders(lists),
        );
        (self.bound != ENDLESS).then_some((self.bound, self.best))
    }

    #[inline(always)]
    fn all_orders(&mut self, lists: &mut Lists<P>) {
        let roots = Roots::new(self.start, self.leavers);
        self.observer.cut(Cut::OrderOverfull, roots.overfull);
        let stage = self.start.open().len() % 4;
        // In an easy burrow the first order settles the matter, so the others wait for its bound.
        for ranks in [0..1, 1..ORDERS.len()] {
            let roots = roots.iter().take(ranks.end).skip(ranks.start);
            let cheap = roots.clone().take_while(|(_, node)| node.detours < self.bound).count();
            self.observer.cut(Cut::OrderTooDear, (roots.len() - cheap) as u32);
            for (course, (order, node)) in roots.take(cheap).rev().enumerate() {
                let root = Entry { node, course, stage: &order.stages[stage], path: P::default() };
                places(&mut lists.stack, 0, &root)[course] = root;
                lists.courses[course].set(order, self.start, self.leavers);
            }
            self.all_rounds(lists, cheap);
        }
    }

    /// Empties a stack on which some nodes are `waiting`.
    #[inline(always)]
    fn all_rounds(&mut self, Lists { stack, parents, courses }: &mut Lists<P>, mut waiting: usize) {
        let Some(filler) = &stack.first().copied() else { return };
        let parents = places(parents, 0, filler);
        let mut unsettled = [Unsettled(0); PLACES];
        while waiting > 0 {
            self.observer.waiting(waiting);
            let width = if P::BREAKS_TIES { 1 } else { WIDEST.min(1 + self.round.pow(2) / 8) };
            self.round += u32::from(width < WIDEST);

            let (mut left, last_parent) = apart(
                self.simd,
                #[inline(always)]
                || self.expand(&stack[..waiting], courses, width, parents),
            );
            if P::BREAKS_TIES && last_parent == 1 {
                stack[left] = parents[1].put_off_all_but_one_move();
                left += 1;
            }
            let children = places(stack, left, filler);
            let (kept, marked) = apart(
                self.simd,
                #[inline(always)]
                || self.generate(parents, last_parent, children, &mut unsettled),
            );
            apart(
                self.simd,
                #[inline(always)]
                || {
                    for child in &unsettled[..marked] {
                        let (place, choice) = child.parts();
                        self.send_home(&mut children[place], courses, choice);
                    }
                },
            );
            waiting = left + kept;
        }
    }

    /// Takes nodes off the stack and narrows their moves to those that keep every rule. Those with
    /// any become `parents`, from place 1 on. Returns the nodes left, and the last parent's place.
    #[inline(always)]
    fn expand(
        &mut self,
        stack: &[Entry<P>],
        courses: &Courses,
        width: u32,
        parents: &mut Places<P>,
    ) -> (usize, usize) {
        let (leavers, bound) = (self.leavers, self.bound);
        let (mut stack, mut last, mut wanted) = (stack.iter(), 0, width as i32);
        while wanted > 0
            && let Some(entry @ Entry { node, stage, .. }) = stack.next_back()
        {
            if node.detours >= bound {
                let rule = if node.state == self.start { Cut::OrderTooDear } else { Cut::TooDear };
                self.observer.cut(rule, u32::from(node.detours != ENDLESS));
                continue;
            }
            self.observer.expanded();
            let top = |room: usize| leavers.top(node.state, room);
            let (view, target) = (node.state.view(), stage.target % 4);
            let course = &courses[entry.course % courses.len()];
            let legal = view.moves[target].of(node.active_rooms(stage, course.staying));
            let outlook = course.outlooks[node.state.left(target)];
            let hopeful = outlook.moves[usize::from(view.gaps[target])] | stage.beyond_outlook;
            let fitting = node.fitting(self.simd, stage, [top(0), top(1), top(2), top(3)]);
            let moves = node.moves & hopeful & legal & fitting;
            let roomy = legal & fitting & hopeful.filling(stage.only_target.others());
            self.observer.cut(Cut::NoRoom, (legal & !roomy).len());
            self.observer.cut(Cut::CanWait, (roomy & !moves).len());

            let parent = &mut parents[(last + 1) % PLACES];
            *parent = *entry;
            parent.node.moves = moves;
            last += usize::from(moves != Quad::NONE);
            wanted -= moves.len() as i32;
        }
        (stack.len(), last)
    }

    /// Makes every move of the parents, from the last one down, so that the children of the stack's
    /// top are its top again. Returns how many children it kept, and how many are `unsettled`.
    #[inline(always)]
    fn generate(
        &mut self,
        parents: &Places<P>,
        last_parent: usize,
        children: &mut Places<P>,
        unsettled: &mut [Unsettled; PLACES],
    ) -> (usize, usize) {
        let (leavers, bound) = (self.leavers, self.bound);
        let (mut kept, mut marked, mut at) = (0, 0, last_parent % PLACES);
        let mut moves = parents[at].node.moves;
        // One loop over all moves, since an inner loop for each parent would end unpredictably.
        while at > 0 {
            self.observer.generated();
            let Entry { node, course, stage, path } = &parents[at];
            let choice = moves.pop();
            let next_parents = parents[at - 1].node.moves;
            at -= usize::from(moves == Quad::NONE);
            moves = select_unpredictable(moves == Quad::NONE, next_parents, moves);

            let room = choice.room();
            let lets_go = leavers.below(node.state, room).is_in(stage.lets_go);
            unsettled[marked % PLACES] = Unsettled::new(kept, choice);
            let (mut child, displaced) = node.park(stage, leavers.top(node.state, room), choice);
            let effect = &stage.steps[choice.index()].effect;
            (child.early, child.moves) = node.early.after(effect, choice.stop(), stage.only_target);
            let mut path = *path;
            path.push(Parking { choice, displaces: displaced.is_somebody() });
            children[kept % PLACES] = Entry { node: child, course: *course, stage, path };

            let cheap = child.detours < bound;
            self.observer.cut(Cut::TooDear, u32::from(!cheap));
            kept += usize::from(cheap);
            marked += usize::from(cheap & lets_go);
        }
        (kept, marked)
    }

    /// Sends home whoever can follow a parking, and ends the stage if the target has opened.
    #[inline(always)]
    fn send_home(&mut self, entry: &mut Entry<P>, courses: &Courses, choice: Choice) {
        let Entry { node, stage, .. } = entry;
        let (room, stop) = (choice.room(), choice.stop());
        if node.state.left(room) != 0 {
            let passed = node.state.send_straight_home(room, stage.open, self.leavers);
            // This replaces the effect of the parking alone.
            let effect = Effect::new(stage.target % 4, room, passed | passes(room, stop));
            (node.early, node.moves) = node.early.after(&effect, stop, stage.only_target);
            if node.state.counts().any_in(stage.only_target) {
                return;
            }
        }
        let goes_on = self.end_stage(entry, courses[entry.course % courses.len()].order);
        entry.node.detours = select_unpredictable(goes_on, entry.node.detours, ENDLESS);
    }

    /// Lets everybody go home who can, and begins the next stage. False if that needs no search.
    #[inline(always)]
    fn end_stage(&mut self, entry: &mut Entry<P>, order: &'static Order) -> bool {
        let node = &mut entry.node;
        node.state.settle(self.leavers);
        let Some(stage) = order.stages.get(node.state.open().len()) else {
            if node.state == State::GOAL && node.detours < self.bound {
                (self.bound, self.best) = (node.detours, entry.path);
            }
            return false;
        };
        // Walks straight home can open more rooms. If not the next ones, another order has this.
        if stage.open != node.state.open() {
            self.observer.cut(Cut::OutOfOrder, 1);
            return false;
        }
        (entry.stage, node.moves) = (stage, Quad::ALL);
        self.observer.probed();
        let improves = self.memo.improves(node.state, stage.future, node.detours);
        self.observer.cut(Cut::Seen, u32::from(!improves));
        improves
    }
}
