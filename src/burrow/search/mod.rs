//! The tuned search: depth first with a bound, through the orders in which the rooms can open, the
//! one with the lowest bound first.
//!
//! Nearly all the states of a plain search are dead ends, and they look alive for many moves.
//! Guessing the order of the openings first makes them show at once:
//!
//! ```text
//! 24 orders ── overfull? ──> about 15 ── cheapest bound on top ──> one stack of nodes
//!
//!   clear room 1 ─> settle ─> clear room 2 ─> settle ─> clear room 0 ─> ... ─> goal
//!   └ every state: all 28 moves tested against 8 gauges, in a few vector additions
//! ```
//!
//! `docs/burrow-search.md` traces one small burrow through it, and has a glossary.
//!
//! - Only detours are counted, and going home is never a choice ([`state`]).
//! - The ends of the hallway are stacks ([`hallway`]).
//! - An order says who must park and where they may. That gives an admissible bound ([`order`])
//!   and the dead test ([`gauges`]).
//! - A move out of another room than the one being cleared is made only at the last moment
//!   ([`early`]), and only for the sake of somebody who needs it ([`course`]).
//! - Until a room opens, a table knows which moves leave room for those to come ([`outlook`]).
//!
//! Each rule turns a best solution into one that is no dearer, has no more parkings, and keeps the
//! other rules. So some best solution obeys them all, and the search of its order finds it. If no
//! order has a solution, that proves there is none. That holds whichever node is taken next, so the
//! search is free to take several at a time, in loops with few branches ([`rounds`]).

mod course;
mod early;
mod gauges;
mod hallway;
mod home;
mod memo;
mod node;
mod order;
mod outlook;
mod plan;
mod quad;
mod rooms;
mod roots;
mod rounds;
mod state;
mod step;
pub(crate) mod sweep;

use std::cell::RefCell;

use self::memo::Memo;
use self::plan::{Path, Plan};
use self::rooms::Rooms;
use self::rounds::{Lists, Rounds};
use self::state::{Start, State};
use super::Burrow;
use super::rules::Move;
use crate::burrow::observer::SearchObserver;
use crate::simd::{Isa, Kernel, Simd};

thread_local! {
    static MEMO: RefCell<Memo> = const { RefCell::new(Memo::new()) };
    /// Kept only to spare each search an allocation.
    static LISTS: RefCell<Lists<()>> = const { RefCell::new(Lists::new()) };
}

/// The least energy that sorts a burrow, or `None` if nothing does.
#[inline(never)]
pub(crate) fn least_energy(
    burrow: &Burrow,
    isa: Isa,
    observer: &mut impl SearchObserver,
) -> Option<u32> {
    let start = &Start::new(burrow)?;
    let (detours, ()) = LISTS.with_borrow_mut(|lists| isa.run(Solve { start, lists, observer }))?;
    Some(start.fixed_energy + 2 * detours)
}

/// The moves of one solution with the least energy.
pub(crate) fn best_moves(burrow: &Burrow, isa: Isa) -> Option<Vec<Move>> {
    let (start, lists) = (&Start::new(burrow)?, &mut Lists::<Plan>::new());
    let (_, plan) = isa.run(Solve { start, lists, observer: &mut () })?;
    Some(plan.moves(burrow))
}

/// One search.
struct Solve<'a, O, P> {
    start: &'a Start,
    lists: &'a mut Lists<P>,
    observer: &'a mut O,
}

impl<O: SearchObserver, P: Path> Kernel for Solve<'_, O, P> {
    /// The least detours, and a solution with them.
    type Output = Option<(u32, P)>;

    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let Self { start, lists, observer } = self;
        let (mut state, leavers) = (start.state, &start.leavers);
        state.settle(leavers);
        if state.open() == Rooms::ALL {
            return (state == State::GOAL).then(|| (0, P::default()));
        }
        MEMO.with_borrow_mut(|memo| {
            memo.begin();
            let best = Rounds::new(simd, state, leavers, memo, observer).run(lists);
            if O::ACTIVE {
                observer.searched(memo.used(), memo::SLOTS);
            }
            best
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::burrow::Kind::{A, B, C, D};
    use crate::profile::{Counts, Cut};

    #[test]
    fn the_examples_in_the_manual_go_as_it_says() {
        let burrow = Burrow::from_kinds(&[B, B, C, D, A, A, C, D]);
        let mut trace = Counts::default();
        assert_eq!(Start::new(&burrow).map(|start| start.fixed_energy), Some(95));
        assert_eq!(least_energy(&burrow, Isa::best(), &mut trace), Some(97));
        assert_eq!((trace.states_expanded, trace.states_generated), (5, 15));
        assert!(matches!(trace.cuts.get(&Cut::OrderOverfull), None | Some(0)));

        least_energy(&Burrow::from_kinds(&[D, C, B, A].repeat(4)), Isa::best(), &mut trace);
        assert_eq!(trace.cuts[&Cut::OrderOverfull], 16);
    }
}
