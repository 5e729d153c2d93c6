//! What the page's scripts are told about a game.

use std::collections::HashSet;

use super::frame::Frame;
use super::verdict::{Judgement, Overall};
use crate::burrow::Shape;
use crate::explain::Replay;
use crate::warehouse::Outcome;
use crate::{Error, ErrorKind};

/// A page of one or more tabs, which opens on one of them after some moves.
pub(crate) struct Document<'a> {
    pub title: &'a str,
    pub overall: Option<Overall>,
    pub tabs: Vec<Tab>,
    pub open_tab: usize,
    pub open_at: usize,
}

/// One game.
pub(crate) struct Tab {
    /// Its name in the page's address.
    pub id: String,
    pub title: String,
    pub content: Content,
    pub verdict: Option<Judgement>,
}

pub(crate) enum Content {
    Replay {
        start: String,
        moves: String,
        /// For each move, the first letter of its outcome's name.
        outcomes: String,
        /// The number of boxes in each push.
        sizes: Vec<usize>,
    },
    Frames(Shape, Vec<Frame>),
    Nothing,
}

impl Content {
    /// Plays a warehouse from its start to its end, up to limits on its moves and on the boxes
    /// pushed in all.
    pub fn replay(replay: &mut Replay, most_moves: usize, most_pushed: u64) -> Result<Self, Error> {
        let too_large = |what: String| {
            let message = format!("{what}, the limit for a page; show some of the moves as text");
            Err(Error::new(ErrorKind::TooLarge, message))
        };
        if replay.moves().len() > most_moves {
            return too_large(format!("there are more than {most_moves} moves"));
        }
        let (start, mut board) = (replay.board(), replay.position().clone());
        let (mut outcomes, mut sizes, mut pushed) = (String::new(), Vec::new(), 0);
        // The pushes that have failed since a box last moved. A huge pile is looked at only once.
        let mut stuck = HashSet::new();
        for &direction in replay.moves() {
            let attempt = (board.robot(), direction.symbol());
            let known = stuck.contains(&attempt);
            let outcome = if known { Outcome::Blocked } else { board.step(direction) };
            outcomes += &outcome.name()[..1];
            if outcome == Outcome::Blocked {
                stuck.insert(attempt);
            } else if let Outcome::Push(boxes) = outcome {
                stuck.clear();
                sizes.push(boxes);
                pushed += boxes as u64;
            }
            if pushed > most_pushed {
                return too_large(format!("the pushes move more than {most_pushed} boxes in all"));
            }
        }
        let moves = replay.moves().iter().map(|direction| direction.symbol()).collect();
        replay.end_with(board);
        Ok(Self::Replay { start, moves, outcomes, sizes })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Part;

    #[test]
    fn a_page_is_refused_just_past_each_limit() {
        let replay = Replay::new(&"@OOO..\n\n>>>".parse().unwrap(), Part::One).unwrap();
        let refusal = |moves, pushed| {
            Content::replay(&mut replay.clone(), moves, pushed).err().map(|e| e.kind())
        };
        assert_eq!(refusal(3, 6), None);
        assert_eq!([refusal(2, 6), refusal(3, 5)], [Some(ErrorKind::TooLarge); 2]);
    }
}
