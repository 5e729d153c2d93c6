//! A burrow that somebody sorts by picking an amphipod, and then a place.

use super::fault::breach_words;
use super::hint::Hint;
use super::played::Played;
use super::walk::{Walk, places};
use crate::burrow::{Burrow, Place};
use crate::explain::Step;
use crate::explain::page::frame::Marks;
use crate::{Error, ErrorKind, Part};

/// A game under way. Unlike [`Burrow::make`], it lets an amphipod leave its home.
#[derive(Clone, Debug)]
pub struct HandGame {
    part: Part,
    played: Played,
}

impl HandGame {
    /// The start of one part, if the input has it.
    pub fn new(input: &Burrow, part: Part) -> Option<Self> {
        Some(Self { part, played: Played::new(&input.for_part(part)?) })
    }

    /// The burrow as it is now.
    pub fn position(&self) -> &Burrow {
        self.played.position()
    }

    /// The hallway from the left, and then each room from the top.
    pub fn places(&self) -> Vec<Place> {
        places(self.position()).collect()
    }

    /// The moves so far.
    pub fn steps(&self) -> &[Step] {
        &self.played.route.steps
    }

    /// The move that a pick would make. Any empty cell of a room stands for its deepest.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::IllegalMove`], with the reason as a sentence.
    pub fn step(&self, from: Place, to: Place) -> Result<Step, Error> {
        Ok(self.played.step(self.walk(from, to)?))
    }

    /// Makes that move.
    ///
    /// # Errors
    ///
    /// As for [`step`](Self::step).
    pub fn make(&mut self, from: Place, to: Place) -> Result<(), Error> {
        let walk = self.walk(from, to)?;
        self.played.make(&[walk], self.steps().len());
        Ok(())
    }

    fn walk(&self, from: Place, to: Place) -> Result<Walk, Error> {
        let refuse = |words: &str| Err(Error::new(ErrorKind::IllegalMove, words));
        let position = self.position();
        let is_free = places(position).any(|place| place == to) && position.get(to).is_none();
        let Some(kind) = position.get(from).filter(|_| is_free) else {
            return refuse("A move takes an amphipod to an empty place.");
        };
        let to = match (from, to) {
            (Place::Room { room, .. }, Place::Room { room: same, .. }) if room == same => {
                return refuse("A move within one room never helps, so it is left out.");
            }
            (_, Place::Room { room, .. }) => position.vacancy(room).unwrap_or(to),
            _ => to,
        };
        let walk = Walk { kind, from, to };
        let Some((cause, obstacle)) = walk.breach(position) else { return Ok(walk) };
        let marks = Marks { from: Some(from), to: Some(to), obstacle };
        refuse(&format!("Not allowed: {}.", breach_words(position, kind, cause, marks)))
    }

    /// How the game stands, and a best move.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::MemoryCap`], in a large burrow of another shape than the standard one.
    pub fn hint(&self) -> Result<Hint, Error> {
        Hint::of(self.part, &self.played)
    }

    /// The start and the diagram after each move, as [`verify`](crate::verify::verify) reads them.
    pub fn diagrams(&self) -> String {
        let moves = self.steps().iter().zip(1..);
        let moves =
            moves.map(|(step, number)| format!("\nmove {number}: {step}\n{}", step.diagram));
        self.played.route.start.clone() + &String::from_iter(moves)
    }
}
