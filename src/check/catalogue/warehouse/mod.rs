//! What a warehouse solver with one flaw answers, and the move at which the flaw matters.

mod flaw;
mod game;
mod grid;
mod list;
mod listed;
mod play;
#[cfg(test)]
mod tests;

pub(super) use self::flaw::Flaw;
use self::game::Game;
pub(super) use self::list::mistakes;
use self::play::Play;
use crate::Part;
use crate::text::side_by_side;

/// The score that a solver finds, or `None` for an input that it cannot read or that is too large.
pub(super) fn answer(flaw: Option<Flaw>, input: &[u8], part: Part) -> Option<u64> {
    let play = Play::new(flaw, input, part)?.finish()?;
    // A negative score wraps, and so matches no likely answer.
    Some(play.game.boxes().map(|at| play.score(at)).sum::<i64>().cast_unsigned())
}

/// A flawed solver beside a right one, when their boards first differ or else at the end.
pub(super) struct Parting {
    right: Play,
    theirs: Play,
    /// The number of the move that parted them, from 1, or 0 if no move did.
    pub number: usize,
}

impl Parting {
    pub fn find(flaw: Flaw, input: &[u8], part: Part) -> Option<Self> {
        let (right, theirs) = (Play::new(None, input, part)?, Play::new(Some(flaw), input, part)?);
        let mut parting = Self { right, theirs, number: 0 };
        while !parting.differ() {
            if parting.number == parting.right.moves.len() {
                return Some(Self { number: 0, ..parting });
            }
            parting.right.advance(parting.number);
            parting.theirs.advance(parting.number);
            parting.number += 1;
        }
        Some(parting)
    }

    fn differ(&self) -> bool {
        let (right, theirs) = (&self.right.game, &self.theirs.game);
        right.robot != theirs.robot
            || right.rows != theirs.rows && right.picture() != theirs.picture()
    }

    /// Draws the move, or the start, or else a box that is scored wrongly. It gives no right score.
    pub fn show(&self, input: &[u8], part: Part) -> Option<String> {
        let Self { right, theirs, number } = self;
        if !self.differ() {
            let at = right.game.boxes().find(|&at| right.score(at) != theirs.score(at))?;
            let (found, map) = (theirs.score(at), right.game.draw("at the end", &[at]));
            let (row, column) = at;
            return Some(format!(
                "The box in row {row}, column {column} is scored as {found}.\n{map}"
            ));
        }
        let draw = |games: &[(&Game, &str)], near: &[_]| {
            let maps = games.iter().map(|(game, title)| game.draw(title, near));
            side_by_side(&maps.collect::<Vec<_>>())
        };
        let after = [(&right.game, "right"), (&theirs.game, "yours")];
        let Some(index) = number.checked_sub(1) else {
            let maps = draw(&after, &[right.game.robot]);
            return Some(format!("Part 2 starts from another map.\n{maps}"));
        };
        let mut before = Play::new(None, input, part)?;
        (0..index).for_each(|index| before.advance(index));
        let their_boxes: Vec<_> = theirs.game.boxes().collect();
        let mut near = vec![before.game.robot];
        near.extend(right.game.boxes().filter(|at| !their_boxes.contains(at)));
        let maps = draw(&[(&before.game, "before"), after[0], after[1]], &near);
        let fault = match theirs.made(index) {
            [None, _] => "is never made".to_string(),
            [_, Some(extra)] => {
                format!("ends a line, whose break is taken for `{}`", extra.symbol())
            }
            _ => "goes wrong".to_string(),
        };
        Some(format!("Move {number}, `{}`, {fault}.\n{maps}", right.moves[index].symbol()))
    }
}
