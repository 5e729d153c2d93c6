//! The robot's moves, packed.

use std::str::FromStr;

use super::Direction;
use crate::{Error, ErrorKind};

/// The moves in one word.
pub(crate) const PER_WORD: usize = 32;

/// A list of moves, at two bits each.
///
/// ```
/// use amphibox::warehouse::{Direction, Moves};
///
/// let moves: Moves = [Direction::Up, Direction::Left].into_iter().collect();
/// assert_eq!(moves, "^<".parse()?);
/// assert_eq!((moves.len(), moves.get(1)), (2, Some(Direction::Left)));
/// # Ok::<(), amphibox::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Moves {
    /// The first move is in the lowest bits. Bits past the last move are zero.
    words: Vec<u64>,
    len: usize,
}

impl Moves {
    /// How many there are.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The move at an index from 0.
    pub fn get(&self, index: usize) -> Option<Direction> {
        (index < self.len).then(|| self.at(index))
    }

    /// The moves, in order.
    #[doc(hidden)]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Direction> + Clone {
        (0..self.len).map(|index| self.at(index))
    }

    pub(crate) fn words(&self) -> &[u64] {
        &self.words
    }

    #[inline(always)]
    pub(crate) fn at(&self, index: usize) -> Direction {
        Direction::ALL[(self.words[index / PER_WORD] >> (index % PER_WORD * 2)) as usize & 3]
    }
}

impl From<&[Direction]> for Moves {
    fn from(moves: &[Direction]) -> Self {
        let pack =
            |run: &[Direction]| run.iter().rev().fold(0, |word, &code| word << 2 | code as u64);
        Self { words: moves.chunks(PER_WORD).map(pack).collect(), len: moves.len() }
    }
}

impl FromIterator<Direction> for Moves {
    fn from_iter<I: IntoIterator<Item = Direction>>(moves: I) -> Self {
        Vec::from_iter(moves)[..].into()
    }
}

/// From the characters `<>^v`. White space among them means nothing.
impl FromStr for Moves {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let direction = |symbol: char| {
            let named = |direction: &Direction| direction.symbol() == symbol.to_ascii_lowercase();
            Direction::ALL.into_iter().find(named).ok_or_else(|| {
                let message = format!("unknown move {symbol:?}; expected `<`, `>`, `^` or `v`");
                Error::new(ErrorKind::UnknownCharacter, message)
            })
        };
        text.chars().filter(|c| !c.is_whitespace()).map(direction).collect()
    }
}

/// Joins runs of codes into [`Moves`].
pub(crate) struct MovesWriter {
    /// Full words, then room for the rest.
    words: Vec<u64>,
    /// The codes that do not yet fill a word.
    partial: u64,
    len: usize,
}

impl MovesWriter {
    /// A writer for at most `most` moves.
    pub fn new(most: usize) -> Self {
        Self { words: vec![0; most / PER_WORD + 1], partial: 0, len: 0 }
    }

    /// Appends the first `count` codes of a word.
    #[inline(always)]
    pub fn push(&mut self, codes: u64, count: usize) {
        let codes = if count < PER_WORD { codes & ((1 << (2 * count)) - 1) } else { codes };
        let held = self.len % PER_WORD;
        self.partial |= codes << (2 * held);
        if held + count >= PER_WORD {
            self.words[self.len / PER_WORD] = self.partial;
            self.partial = codes >> 1 >> (63 - 2 * held);
        }
        self.len += count;
    }

    pub fn finish(mut self) -> Moves {
        self.words[self.len / PER_WORD] = self.partial;
        self.words.truncate(self.len.div_ceil(PER_WORD));
        Moves { words: self.words, len: self.len }
    }
}
