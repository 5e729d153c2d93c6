//! What [`verify`](super::verify) finds.

use strum_macros::IntoStaticStr;

use super::burrow::Played;
use crate::explain::page::frame::Marks;
use crate::explain::{Route, Step};
use crate::verdict::Verdict;
use crate::{Answer, Input, Part};

/// The verdicts on a trace. `Display` gives them in words, with a drawing of each fault.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// One or more games, part 1 first. A burrow's game begins anew at each start, and after it is
    /// sorted.
    pub games: Vec<Game>,
    /// What was passed over, and belongs to no game: [`Note::Unread`] and [`Note::OtherBurrow`].
    #[doc(hidden)]
    pub notes: Vec<Note>,
    pub(super) input: Input,
}

impl Report {
    /// Whether every game is [right](Verdict::Right), and no lines were left [unread](Note::Unread).
    pub fn is_right(&self) -> bool {
        !self.has_unread_lines() && self.games.iter().all(|game| game.verdict == Verdict::Right)
    }

    /// Whether no game has a fault, but [unread](Note::Unread) lines may hold one.
    #[doc(hidden)]
    pub fn is_undecided(&self) -> bool {
        self.has_unread_lines() && self.games.iter().all(|game| game.fault.is_none())
    }

    fn has_unread_lines(&self) -> bool {
        self.notes.iter().any(|note| matches!(note, Note::Unread { .. }))
    }
}

/// One part, played from its start.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Game {
    /// The part that was played.
    #[doc(hidden)]
    pub part: Part,
    /// How it came out.
    pub verdict: Verdict,
    /// The boards or diagrams that the trace has of it.
    #[doc(hidden)]
    pub boards: usize,
    /// The moves that were found to follow the rules.
    #[doc(hidden)]
    pub moves: usize,
    /// The score, or the energy spent, after those moves.
    #[doc(hidden)]
    pub total: u64,
    /// Whether those moves end the game.
    #[doc(hidden)]
    pub finished: bool,
    /// The part's right answer.
    #[doc(hidden)]
    pub answer: Answer,
    /// The first wrong move, unless the game is right or only unfinished.
    pub fault: Option<Fault>,
    /// In an [illegal](Verdict::Illegal) game, an earlier move that gave up the least energy.
    #[doc(hidden)]
    pub gave_up: Option<Fault>,
    /// What had to be assumed in reading the trace.
    #[doc(hidden)]
    pub notes: Vec<Note>,
    /// All the moves of a warehouse.
    pub(super) moves_in_input: usize,
    pub(super) played: Option<Played>,
}

impl Game {
    /// A burrow's legal moves, with any that were filled in.
    #[doc(hidden)]
    pub fn route(&self) -> Option<&Route> {
        self.played.as_ref().map(|played| &played.route)
    }
}

/// The first wrong move of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The earliest move that can be to blame, counted from 1. It is 0 if a warehouse's start is
    /// wrong.
    pub move_number: usize,
    /// The latest move that can be to blame. It equals `move_number` if the trace shows which move
    /// it is. Where a burrow's moves were [filled in](Note::FilledIn), the two span all of those,
    /// since none of them is known to be the player's. Where an illegal diagram is several moves on,
    /// they span as many moves as it can have taken.
    #[doc(hidden)]
    pub last_move: usize,
    /// The move after which `expected` is the right board. Of several right boards, it is the one
    /// most like `found`. For a burrow it is `move_number`.
    #[doc(hidden)]
    pub compared_with: usize,
    /// The line of the trace, from 1, where the board or diagram that shows it begins.
    #[doc(hidden)]
    pub line: usize,
    /// What is wrong, for programs to match on.
    #[doc(hidden)]
    pub cause: Cause,
    /// What is wrong, for people to read. The wording may change between releases.
    pub message: String,
    /// The board or diagram before `move_number`.
    #[doc(hidden)]
    pub before: String,
    /// The trace's board or diagram that shows the fault. A cell that could not be read is `?`.
    #[doc(hidden)]
    pub found: String,
    /// The right board after `compared_with`, or the diagram after the better move.
    #[doc(hidden)]
    pub expected: Option<String>,
    /// A move that would have kept a burrow's least energy in reach.
    #[doc(hidden)]
    pub better: Option<Step>,
    /// These boards side by side, cropped to the place.
    pub(super) drawing: String,
    pub(super) marks: Marks,
}

/// What is wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Cause {
    /// The board after the move is not the right one.
    WrongBoard,
    /// The board changes once more after the last move.
    ExtraBoard,
    /// A board is right after no later move, and the trace does not show which move is to blame.
    StrayBoard,
    /// An amphipod stops above a door.
    StopsAtDoor,
    /// An amphipod passes through another.
    PassesThrough,
    /// An amphipod enters a room that is not its own.
    ForeignRoom,
    /// An amphipod enters its room while another kind is in it.
    StrangerInRoom,
    /// An amphipod that has stopped in the hallway moves to another cell of it.
    HallwayToHallway,
    /// Amphipods appear or vanish.
    WrongCount,
    /// Several amphipods have moved, and no order of legal moves does that.
    NoLegalWay,
    /// A legal move rules out the least energy.
    GivesUpBest,
}

/// Something that had to be assumed in reading a trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[expect(missing_docs, reason = "`Display` says what each means")]
pub enum Note {
    NoRobot,
    OnlyChanges,
    BoardsLeftOut,
    FilledIn { line: usize, first: usize, last: usize },
    StepsJoined,
    Backwards,
    Unread { line: usize, lines: usize },
    OtherStart,
    OtherBurrow { line: usize, diagrams: usize },
}
