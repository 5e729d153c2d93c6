//! Why an input was refused.

use std::{fmt, io};

use strum_macros::IntoStaticStr;

/// The cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize), serde(rename_all = "kebab-case"))]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input holds nothing but white space.
    Empty,
    /// The input is not text: it is binary, compressed or encrypted.
    Binary,
    /// A web page or a server's reply was saved in place of the input.
    WebPage,
    /// The text is neither of the two puzzles, not even a damaged one: another day's input, source
    /// code or a document.
    NotAPuzzle,
    /// A character that has no meaning where it stands.
    UnknownCharacter,
    /// The moves were copied from HTML source, with `&lt;` for `<`.
    EscapedMoves,
    /// The map or the diagram ends too early.
    CutShort,
    /// A blank line splits the map or the diagram.
    BlankLine,
    /// Another puzzle follows the first, or the diagrams of a game do.
    SecondPuzzle,
    /// A row is longer or shorter than it must be.
    RaggedRow,
    /// The map has no `@`.
    NoRobot,
    /// The map has more than one `@`.
    SecondRobot,
    /// The map has both `O` and `[]`.
    MixedBoxes,
    /// A `[` or a `]` lacks its other half.
    HalfBox,
    /// A kind of amphipod has too many or too few members to fill its room.
    WrongCount,
    /// An amphipod stands above a door or above an empty cell of a room.
    MisplacedAmphipod,
    /// The input is past one of the limits of `docs/inputs.md`.
    TooLarge,
    /// The search would need more memory than its cap.
    MemoryCap,
    /// The input could not be read.
    Unreadable,
    /// A batch has something that is not a JSON record of an input, or is CSV.
    BadRecord,
    /// The engine needs instructions that this processor or this build lacks.
    UnavailableEngine,
    /// A name is not that of an engine, a puzzle, a part or a shard.
    UnknownName,
    /// A move is against the rules.
    IllegalMove,
    /// A census cannot be taken as asked, or its shards do not add up.
    BadCensus,
    /// A burrow's rows disagree about where its rooms are, or it has fewer than two.
    BadShape,
    /// A burrow is written as letters alone, which people order both by room and by row.
    NoDiagram,
    /// An option of a generator is out of range, or does not go with another.
    BadOption,
    /// The caller stopped the search.
    Stopped,
}

impl ErrorKind {
    /// The kind's name in the program's output, such as `unknown-character`.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// A place in the original text. Both numbers count characters from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
pub(crate) struct Position {
    pub line: usize,
    pub column: usize,
}

/// A refused input: what was found, where, and what was expected.
///
/// ```
/// use amphibox::ErrorKind;
///
/// let error = amphibox::solve("#####\n#@X.#\n#####\n\n>>\n").unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::UnknownCharacter);
/// assert_eq!((error.line(), error.column()), (Some(2), Some(3)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize, Deserialize))]
pub struct Error {
    kind: ErrorKind,
    message: String,
    #[cfg_attr(feature = "serde", serde(flatten))]
    position: Option<Position>,
}

impl Error {
    /// An error with no position, such as a [`Source`](crate::Source) gives for what it cannot load.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), position: None }
    }

    pub(crate) fn at(position: Position, kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { position: Some(position), ..Self::new(kind, message) }
    }

    pub(crate) fn on_line(line: usize, kind: ErrorKind, message: impl Into<String>) -> Self {
        Self::at(Position { line, column: 1 }, kind, message)
    }

    pub(crate) fn with_hint(mut self, hint: &str) -> Self {
        self.message = format!("{}; {hint}", self.message);
        self
    }

    /// The cause, for programs to match on.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The cause, for people to read. The wording may change between releases.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The line of the fault, counted from 1, if it has a position.
    pub fn line(&self) -> Option<usize> {
        self.position.map(|position| position.line)
    }

    /// The column of the fault, in characters from 1, if it has a position.
    pub fn column(&self) -> Option<usize> {
        self.position.map(|position| position.column)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Position { line, column }) = self.position {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::new(ErrorKind::Unreadable, format!("cannot be read: {error}"))
    }
}

/// The one of some values that has a name.
pub(crate) fn by_name<T: Copy>(
    text: &str,
    values: &[T],
    name: impl Fn(T) -> &'static str,
) -> Result<T, Error> {
    values.iter().copied().find(|&value| name(value) == text).ok_or_else(|| {
        let names: Vec<_> = values.iter().map(|&value| name(value)).collect();
        let message = format!("unknown name {text:?}; expected one of {}", names.join(", "));
        Error::new(ErrorKind::UnknownName, message)
    })
}
