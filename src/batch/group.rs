//! Consecutive inputs that one thread solves together.
//!
//! Warehouses that can share vector lanes wait for each other, until the lanes are full. Anything
//! else is solved at once, while it is in the cache, and its result keeps its place among them.

use super::Repeats;
use crate::burrow::Shape;
use crate::engine::Recipe;
use crate::{Error, Input, Solution, Solver};

/// The most bytes of inputs whose parsed forms one thread holds before it solves them.
const HELD_BYTES: usize = 256 << 20;

/// Inputs with this many bytes in all take some tens of milliseconds. Any result can wait so long.
const BRIEF_BYTES: usize = 8 << 20;

/// A warehouse with more bytes than this may take long to play alone.
const LARGE_BYTES: usize = 256 << 10;

/// The inputs that were added since the last [`finish`](Self::finish).
pub(super) struct Group<'a> {
    solver: Solver,
    repeats: &'a Repeats,
    /// `None` keeps the place of an input that waits.
    places: Vec<Option<Result<Solution, Error>>>,
    waiting: Vec<Input>,
    /// The bytes of all the inputs, and of the first.
    bytes: usize,
    first_bytes: usize,
}

impl<'a> Group<'a> {
    pub fn new(repeats: &'a Repeats) -> Self {
        Self {
            solver: repeats.solver,
            repeats,
            places: Vec::new(),
            waiting: Vec::new(),
            bytes: 0,
            first_bytes: 0,
        }
    }

    /// Solves some inputs on the calling thread.
    pub fn solve_all(
        repeats: &'a Repeats,
        inputs: &mut dyn Iterator<Item = &[u8]>,
    ) -> Vec<Result<Solution, Error>> {
        let solver = repeats.solver;
        let Recipe::Tuned { isa, .. } = solver.recipe else {
            return inputs.map(|bytes| solver.solve(bytes)).collect();
        };
        let (mut group, mut results) = (Self::new(repeats), Vec::new());
        for bytes in inputs {
            if group.bytes >= HELD_BYTES {
                results.extend(group.finish());
            }
            group.add(Input::parse_on(bytes, isa), bytes.len());
        }
        results.extend(group.finish());
        results
    }

    /// Whether the first result can wait for an input of some bytes too. It waits only briefly, or
    /// for as many bytes as a chunk of inputs like its own would have.
    pub fn can_wait_for(&self, bytes: usize) -> bool {
        let like_the_first = self.first_bytes.saturating_mul(self.solver.chunk_len());
        self.bytes.saturating_add(bytes) <= like_the_first.clamp(BRIEF_BYTES, HELD_BYTES)
    }

    /// Whether adding an input may take long, so that no finished result should wait for it.
    pub fn may_be_slow(&self, input: &Input, bytes: usize) -> bool {
        match input {
            Input::Warehouse(_) => bytes > LARGE_BYTES && self.solver.for_a_lane(input).is_none(),
            Input::Burrow(burrow) => burrow.shape() != Shape::STANDARD,
        }
    }

    /// Adds an input that was parsed from some bytes, or its refusal.
    pub fn add(&mut self, input: Result<Input, Error>, bytes: usize) {
        if self.places.is_empty() {
            self.first_bytes = bytes;
        }
        self.bytes = self.bytes.saturating_add(bytes);
        let place = match input {
            Ok(input) if self.solver.for_a_lane(&input).is_some() => {
                self.waiting.push(input);
                None
            }
            Ok(Input::Burrow(burrow)) => Some(self.repeats.solve(&burrow)),
            other => Some(other.and_then(|input| self.solver.solve_inputs(&[input]).remove(0))),
        };
        self.places.push(place);
        // Later they would have left the cache.
        if self.solver.is_filled_by(&self.waiting) {
            self.solve_waiting();
        }
    }

    /// Adds the result of an input that was solved elsewhere.
    pub fn add_solved(&mut self, result: Result<Solution, Error>) {
        self.places.push(Some(result));
    }

    /// Solves the inputs that wait, and gives every result in order. The group is then empty.
    pub fn finish(&mut self) -> Vec<Result<Solution, Error>> {
        self.solve_waiting();
        let group = std::mem::replace(self, Self::new(self.repeats));
        group.places.into_iter().flatten().collect()
    }

    fn solve_waiting(&mut self) {
        let solved = self.solver.solve_inputs(&self.waiting);
        for (place, result) in self.places.iter_mut().filter(|place| place.is_none()).zip(solved) {
            *place = Some(result);
        }
        self.waiting.clear();
    }
}
