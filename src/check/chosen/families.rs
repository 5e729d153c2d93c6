//! Whole families of burrow mistakes, and which of them one part of one burrow catches.
//!
//! A mistake here is a number. None is run as a solver of its own: all are judged on one small
//! graph, which holds the solutions that cost little more than the best.
//!
//! A restriction bars the walks of which one or two of about 260 facts are true, and a simple one
//! weighs more than a compound one. A cap limits the energy, moves, stops or detours. A faulty
//! search is an A* whose estimate is too high, which never visits a position again, or whose key
//! lacks a cell of the hallway.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::super::catalogue::burrow::allows;
use super::super::catalogue::position::{DOORS, FREE, Position, Walk, home};
use super::estimates;

/// How much more than the best a solution in the graph may cost.
const SLACK: u64 = 60;
/// More than there are facts about a walk.
const FACTS: usize = 384;

/// For each fact, a set of facts.
type Pairs = [[u64; FACTS / 64]; FACTS];

struct Node {
    position: Position,
    /// The least energy from the start, and to the goal.
    spent: u64,
    rest: u64,
    edges: Vec<(Walk, usize)>,
}

/// The start is the first node.
pub(super) struct Graph(Vec<Node>);

fn legal_walks(position: &Position) -> Vec<Walk> {
    position.walks().into_iter().filter(|&walk| allows(None, position, walk)).collect()
}

impl Graph {
    pub fn new(start: Position, best: u64) -> Self {
        let mut nodes = vec![Node { position: start, spent: u64::MAX, rest: best, edges: vec![] }];
        let (mut indices, mut rests) = (HashMap::new(), HashMap::new());
        let mut queue = BinaryHeap::from([Reverse((0, 0))]);
        while let Some(Reverse((spent, at))) = queue.pop() {
            if spent >= nodes[at].spent {
                continue;
            }
            nodes[at].spent = spent;
            for walk in legal_walks(&nodes[at].position) {
                let (position, spent) = (nodes[at].position.after(walk), spent + walk.energy());
                if spent + position.bound() > best + SLACK {
                    continue;
                }
                let rest = *rests.entry(position).or_insert_with(|| position.least_energy());
                if let Some(rest) = rest.filter(|rest| spent + rest <= best + SLACK) {
                    let next = *indices.entry(position).or_insert_with(|| {
                        nodes.push(Node { position, spent: u64::MAX, rest, edges: vec![] });
                        nodes.len() - 1
                    });
                    nodes[at].edges.push((walk, next));
                    queue.push(Reverse((spent, next)));
                }
            }
        }
        Self(nodes)
    }

    fn in_best_solutions(&self) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(|&at| self.0[at].spent + self.0[at].rest == self.0[0].rest)
    }

    /// Works out a value for the start from those of the positions after it in best solutions.
    fn fold<T>(&self, value: impl Fn(&Node, Vec<(Walk, &T)>) -> T) -> T {
        let mut order: Vec<usize> = self.in_best_solutions().collect();
        order.sort_by_key(|&at| self.0[at].rest);
        let mut values = HashMap::new();
        for at in order {
            let node = &self.0[at];
            let edges = node.edges.iter().copied();
            let edges =
                edges.filter(|&(walk, next)| walk.energy() + self.0[next].rest == node.rest);
            let found = value(node, edges.map(|(walk, next)| (walk, &values[&next])).collect());
            values.insert(at, found);
        }
        values.remove(&0).unwrap()
    }

    /// The mistakes that this burrow catches, each with a weight for how likely it is.
    pub fn caught(&self) -> Vec<(usize, u64)> {
        let mut caught = self.restrictions();
        let others = self.caps().into_iter().map(|caught| (caught, 1500));
        let others = others.chain(self.searches().into_iter().map(|caught| (caught, 300)));
        let numbered = (FACTS * FACTS..).zip(others);
        caught.extend(numbered.filter_map(|(id, (caught, weight))| caught.then_some((id, weight))));
        caught
    }

    /// A restriction bars the walks of which two facts, or one, are true. It is caught if every
    /// best solution has such a walk.
    fn restrictions(&self) -> Vec<(usize, u64)> {
        let needed = self.fold::<Box<Pairs>>(|node, edges| {
            let mut needed = Box::new([[if edges.is_empty() { 0 } else { !0 }; FACTS / 64]; FACTS]);
            for (walk, later) in edges {
                let mut set = [0; FACTS / 64];
                let facts = Facts::of(&node.position, walk).true_ones;
                facts.iter().for_each(|fact| set[fact / 64] |= 1 << (fact % 64));
                let mut pairs = **later;
                for fact in facts {
                    pairs[fact].iter_mut().zip(set).for_each(|(word, more)| *word |= more);
                }
                let words = needed.as_flattened_mut().iter_mut().zip(pairs.as_flattened());
                words.for_each(|(word, other)| *word &= other);
            }
            needed
        });
        let Some(&(walk, _)) = self.0[0].edges.first() else { return Vec::new() };
        let weights = Facts::of(&self.0[0].position, walk).weights;
        let pairs = (0..weights.len()).flat_map(|a| (0..=a).map(move |b| (a, b)));
        let weight = |a: usize, b: usize| weights[a] * if a == b { 1000 } else { weights[b] };
        let pairs = pairs.filter(|&(a, b)| needed[a][b / 64] >> (b % 64) & 1 == 1);
        pairs.map(|(a, b)| (a * FACTS + b, weight(a, b))).collect()
    }

    /// For each cap on a total, whether every best solution passes it.
    fn caps(&self) -> Vec<bool> {
        let best = self.0[0].rest;
        let mut caught: Vec<bool> = (1..70).map(|cap| best > 1000 * cap).collect();
        caught.extend([100, 500, 1000, 5000, 10_000, 38_000, 40_000].map(|floor| best < floor));
        let totals: [fn(Walk) -> usize; 5] = [
            |_| 1,
            |walk| usize::from(walk.from.0 > 0) + usize::from(!walk.parks()),
            |walk| usize::from(walk.parks()),
            |walk| usize::from(walk.detour() > 0),
            |walk| walk.detour(),
        ];
        let least = |count: &dyn Fn(Walk) -> usize| {
            self.fold(|_, edges| edges.iter().map(|&(w, rest)| count(w) + rest).min().unwrap_or(0))
        };
        for total in totals {
            let least = least(&total);
            caught.extend((0..40).map(|cap| least > cap));
        }
        for kind in b'A'..=b'D' {
            let stops = least(&|walk| usize::from(walk.kind == kind && walk.parks()));
            caught.extend((0..4).map(|cap| stops > cap));
        }
        caught
    }

    /// For each faulty search, whether it misses the best solution.
    fn searches(&self) -> Vec<bool> {
        let positions: Vec<Position> = self.0.iter().map(|node| node.position).collect();
        let bounds: Vec<u64> = positions.iter().map(Position::bound).collect();
        let exact: Vec<usize> = (0..self.0.len()).collect();
        let best: Vec<usize> = self.in_best_solutions().collect();
        let mut caught = Vec::new();
        for estimate in estimates::too_high(&positions) {
            // A* is right unless its estimate is too high somewhere on the way to a best solution.
            let matters = best.iter().any(|&at| estimate[at] > self.0[at].rest);
            caught.extend(HABITS.map(|it| matters && self.misses(&estimate, &exact, it, true)));
        }
        // The first way found to a position is kept, in Dijkstra's search and in A*.
        for estimate in [&vec![0; bounds.len()], &bounds] {
            caught.extend(HABITS.map(|habit| self.misses(estimate, &exact, habit, false)));
        }
        // The key of a position leaves out one cell of the hallway.
        for column in (0..11).filter(|column| !DOORS.contains(column)) {
            let mut seen = HashMap::new();
            let key = |(at, mut position): (usize, Position)| {
                position.rows[0][column] = FREE;
                *seen.entry(position).or_insert(at)
            };
            let keys: Vec<usize> = positions.iter().copied().enumerate().map(key).collect();
            caught.extend(HABITS.map(|habit| self.misses(&bounds, &keys, habit, true)));
        }
        caught
    }

    /// Whether A* misses the best solution. It takes nodes with the same key for one, and may never
    /// revisit a key by a cheaper way.
    fn misses(&self, estimate: &[u64], keys: &[usize], habit: Habit, revisits: bool) -> bool {
        let mut least = vec![u64::MAX; self.0.len()];
        let mut queue = BinaryHeap::from([(Reverse((0, 0)), 0, 0)]);
        while let Some((_, spent, at)) = queue.pop() {
            let Node { edges, rest, .. } = &self.0[at];
            if *rest == 0 {
                return spent != self.0[0].rest;
            } else if spent > least[keys[at]] {
                continue;
            }
            let home = edges.iter().find(|(walk, _)| habit == Habit::HomeFirst && !walk.parks());
            for &(walk, next) in home.map_or(&edges[..], std::slice::from_ref) {
                let (spent, known) = (spent + walk.energy(), &mut least[keys[next]]);
                if spent < *known && (revisits || *known == u64::MAX) {
                    *known = spent;
                    let tie =
                        if habit == Habit::DeepestFirst { 0 } else { spent + self.0[next].rest };
                    queue.push((Reverse((spent + estimate[next], tie)), spent, next));
                }
            }
        }
        true
    }
}

/// How a search goes about its work.
#[derive(Clone, Copy, PartialEq)]
enum Habit {
    /// Every tie goes to the better solution. If this one misses, so does any other order of ties.
    Lucky,
    /// The same, but it tries only a walk home if there is one.
    HomeFirst,
    /// A tie goes to the position on which more is spent.
    DeepestFirst,
}

const HABITS: [Habit; 3] = [Habit::Lucky, Habit::HomeFirst, Habit::DeepestFirst];

/// Statements about a walk, which have the same numbers for every walk.
#[derive(Default)]
struct Facts {
    /// For each, how likely somebody is to build a rule on it.
    weights: Vec<u64>,
    true_ones: Vec<usize>,
}

impl Facts {
    fn add(&mut self, weight: u64, statements: impl IntoIterator<Item = bool>) {
        for is_true in statements {
            self.true_ones.extend(is_true.then_some(self.weights.len()));
            self.weights.push(weight);
        }
    }

    fn of(position: &Position, walk: Walk) -> Self {
        const STOPS: [usize; 7] = [0, 1, 3, 5, 7, 9, 10];
        let Walk { kind, from, to } = walk;
        let parks = walk.parks();
        let (kinds, rooms) = (*b"ABCD", DOORS.map(|door| from.1 == door));
        let is = kinds.map(|other| other == kind);
        let stops = STOPS.map(|stop| to == (0, stop));
        let sides = [to.1 < 2, to.1 > 8, to.1 % 10 == 0, !(2..=8).contains(&to.1)];
        let ways = [parks && to.1 < from.1, parks && to.1 > from.1];
        let distance = from.1.abs_diff(to.1);
        let parked: Vec<_> = position.parked().collect();
        let taken = |column: usize| position.rows[0][column] != FREE;
        let open = DOORS.map(|door| position.lowest_stranger(door).is_none());
        let others = legal_walks(position);
        let count = |test: &dyn Fn(&Walk) -> bool| others.iter().filter(|&w| test(w)).count();

        let mut facts = Self::default();
        // Who walks, from where and to where.
        facts.add(12, is.into_iter().chain(rooms).chain(stops).chain(sides).chain(ways));
        facts.add(6, [kind >= b'C', kind >= b'B', kind <= b'B'].map(|those| those && parks));
        facts.add(6, is.map(|is| is && parks).into_iter().chain(rooms.map(|room| room && parks)));
        facts.add(6, (1..=4).map(|row| from.0 == row && parks).chain([from.0 > 1 && parks]));
        facts.add(
            3,
            STOPS.map(|stop| from == (0, stop)).into_iter().chain((1..=4).map(|r| to.0 == r)),
        );
        facts
            .add(8, [parks && (3..=7).contains(&to.1), from.1 == home(kind), from.0 > 0 && !parks]);
        for first in is.into_iter().chain(rooms) {
            facts.add(1, stops.into_iter().chain(ways).map(|second| first && second));
        }
        facts.add(2, is.into_iter().flat_map(|is| rooms.map(|room| is && room)));
        // How far, and how far out of its way.
        let away = parks && from.1 != home(kind) && (to.1 < from.1) != (home(kind) < from.1);
        facts.add(8, [away, walk.detour() > 0 && !away, parks && walk.detour() == 0]);
        facts.add(6, (0..8).map(|most| walk.detour() > most));
        facts.add(6, (1..8).flat_map(|most| [parks, !parks].map(|so| so && distance > most)));
        facts.add(4, (1..8).map(|most| parks && to.1.abs_diff(home(kind)) > most));
        facts.add(2, (4..12).map(|most| from.0 + distance + to.0 > most));
        // Who else is in the hallway when it parks.
        facts.add(8, (1..7).map(|most| parks && parked.len() >= most).chain([parked.is_empty()]));
        facts.add(4, STOPS.into_iter().flat_map(|s| [parks && taken(s), parks && !taken(s)]));
        let alike = parked.iter().filter(|other| other.0 == kind).count();
        facts.add(6, (1..4).map(|most| parks && alike >= most));
        let middle = parked.iter().filter(|other| (3..=7).contains(&other.1)).count();
        facts.add(4, (1..3).map(|most| parks && middle >= most));
        for other in kinds {
            let columns = || parked.iter().filter(|p| parks && p.0 == other).map(|p| p.1);
            facts.add(3, [columns().any(|at| at < to.1), columns().any(|at| at > to.1)]);
            facts.add(3, [columns().any(|at| at.abs_diff(to.1) == 1), columns().count() > 0]);
        }
        let between = |a: usize, b: usize| parks && a.min(b) < to.1 && to.1 < a.max(b);
        let blocked = || parked.iter().filter(|other| between(other.1, home(other.0)));
        facts.add(6, [blocked().count() > 0, blocked().any(|other| other.0 > kind)]);
        facts.add(
            6,
            [blocked().any(|other| other.0 < kind), blocked().any(|other| other.0 == kind)],
        );
        facts.add(6, [to.1 == 1 && !taken(0) || to.1 == 9 && !taken(10)]);
        // In which order the rooms are emptied and filled.
        let begun = DOORS
            .into_iter()
            .zip(open)
            .map(|(door, open)| door != from.1 && !open && position.space(door) > 0);
        facts.add(4, (0..3).map(|most| parks && begun.clone().filter(|&is| is).count() > most));
        facts.add(3, open.into_iter().flat_map(|open| [open, !open]));
        facts.add(3, (0..4).map(|n| parks && open.iter().filter(|&&open| open).count() == n));
        facts.add(4, [true, false].map(|so| parks && open[usize::from(kind - b'A')] == so));
        facts.add(3, [parked.is_empty() && !open.contains(&true)]);
        // What a greedy rule would have chosen in its place.
        let same = |w: &Walk| w.from == from && w.parks();
        let greedy: [&dyn Fn(&Walk) -> bool; 6] = [
            &|w| w.kind < kind,
            &|w| w.kind > kind,
            &|w| same(w) && w.detour() == 0 && walk.detour() > 0,
            &|w| same(w) && w.detour() < walk.detour(),
            &|w| same(w) && w.energy() < walk.energy(),
            &|w| same(w) && w.energy() > walk.energy(),
        ];
        facts.add(4, greedy.into_iter().flat_map(|test| [0, 2].map(|n| parks && count(test) > n)));
        let cheaper = count(&|w| w.energy() < walk.energy());
        facts.add(2, [4, 8, 12, 16, 20, 24].map(|most| parks && cheaper >= most));
        facts
    }
}
