//! A report as text.

use std::fmt;

use super::{Fault, Game, Note, Report, Verdict};
use crate::text::{count, plural};

/// As in `move 3`, or `one of moves 3 to 7`.
pub(super) fn one_of(first: usize, last: usize) -> String {
    if first == last { format!("move {first}") } else { format!("one of moves {first} to {last}") }
}

impl Game {
    /// The verdict in one plain sentence, with no markup and no full stop. It does not name the
    /// part: `differs at move 3; the trace has 4 boards for 4 moves`.
    #[doc(hidden)]
    pub fn headline(&self) -> String {
        let (moves, total) = (plural(self.moves, "move"), self.total);
        let place =
            self.fault.as_ref().map(|it| one_of(it.move_number, it.last_move)).unwrap_or_default();
        let least = match self.answer.value() {
            Some(least) => format!("the least is {least}"),
            None => "no sequence of moves brings everyone home".into(),
        };
        match (self.verdict, self.played.is_some()) {
            (Verdict::Right, false) => format!("right: agrees through {moves}, score {total}"),
            (Verdict::Right, true) => format!("right: legal, energy {total}, which is the least"),
            (Verdict::Unfinished | Verdict::Undecided, false) => {
                let all = count(self.moves_in_input as u64);
                format!("unfinished: agrees through {moves} of {all}, and then stops")
            }
            (Verdict::Unfinished | Verdict::Undecided, true) => {
                format!("unfinished: legal through {moves}, energy {total} so far; {least}")
            }
            (Verdict::Differs | Verdict::Wrong, _) => {
                let boards = plural(self.boards, "board");
                let all = plural(self.moves_in_input, "move");
                format!("differs at {place}; the trace has {boards} for {all}")
            }
            (Verdict::Illegal, _) => format!("illegal at {place}; energy {total} before that"),
            (Verdict::Dearer, _) => {
                let so_far = if self.finished { "" } else { " so far, and unfinished" };
                format!("legal, energy {total}{so_far}; {least}")
            }
        }
    }

    /// Where else to look, if the moves are right.
    pub(super) fn advice(&self) -> Option<&'static str> {
        (self.verdict == Verdict::Right && self.played.is_none())
            .then_some("If your answer is another, look at how you add up the boxes.")
    }
}

impl Fault {
    pub(super) fn words(&self) -> String {
        format!("Line {}: {}", self.line, self.message)
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: {}", self.part, self.headline())?;
        for line in self.notes.iter().map(Note::to_string).chain(self.advice().map(Into::into)) {
            writeln!(f, "{line}")?;
        }
        let faults = self.fault.iter().chain(&self.gave_up);
        let faults = faults.map(|fault| format!("{}\n\n{}", fault.words(), fault.drawing));
        f.write_str(&Vec::from_iter(faults).join("\n"))?;
        let played = self.played.iter().filter(|_| self.moves > 0);
        played.map(|it| it.route.table(&it.lines)).try_for_each(|table| write!(f, "\n{table}"))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let games = self.games.iter().map(Game::to_string);
        let notes = self.notes.iter().map(|note| format!("{note}\n"));
        f.write_str(&Vec::from_iter(games.chain(notes)).join("\n"))
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words: &str = match *self {
            Self::NoRobot => "The boards show no robot, so only walls and boxes were compared.",
            Self::OnlyChanges => {
                "The boards do not come one to a move, so only those that change were compared."
            }
            Self::BoardsLeftOut => {
                "Some moves have no board, so each board was looked for among the later ones."
            }
            Self::FilledIn { line, first, last } => &format!(
                "Steps were skipped before line {line}: moves {first} to {last} are filled in, by \
                 the cheapest legal way."
            ),
            Self::Unread { line, lines } => &format!(
                "Not read: {}, from line {line} on, that look like boards but not like those of \
                 this input. A fault in them would not be found.",
                plural(lines, "line")
            ),
            Self::OtherStart => "This game has another start than the input.",
            Self::OtherBurrow { line, diagrams } => &format!(
                "Passed over: {} of another burrow, from line {line} on.",
                plural(diagrams, "diagram")
            ),
            Self::StepsJoined => "The diagrams go one cell at a time, so each walk is one move.",
            Self::Backwards => {
                "The diagrams go from the end to the start, so they were read backwards."
            }
        };
        f.write_str(words)
    }
}
