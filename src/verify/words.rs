//! A report as text.

use std::fmt;

use super::{Game, Note, Report, Verdict};
use crate::text::plural;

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
        match (self.verdict, self.route.is_some()) {
            (Verdict::Right, false) => format!("right: agrees through {moves}, score {total}"),
            (Verdict::Right, true) => format!("right: legal, energy {total}, which is the least"),
            (Verdict::Unfinished | Verdict::Undecided, false) => {
                format!(
                    "unfinished: agrees through {moves} of {}, and then stops",
                    self.moves_in_input
                )
            }
            (Verdict::Unfinished | Verdict::Undecided, true) => {
                format!("unfinished: legal through {moves}, energy {total} so far; {least}")
            }
            (Verdict::Differs | Verdict::Wrong, _) => {
                let boards = plural(self.boards, "board");
                let all = plural(self.moves_in_input, "move");
                format!("differs at {place}; the trace has {boards} for {all}")
            }
            (Verdict::Illegal, _) => format!("illegal at {place}"),
            (Verdict::Dearer, _) => {
                let so_far = if self.finished { "" } else { " so far, and unfinished" };
                format!("legal, energy {total}{so_far}; {least}")
            }
        }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: {}", self.part, self.headline())?;
        for note in &self.notes {
            writeln!(f, "{note}")?;
        }
        if self.verdict == Verdict::Right && self.route.is_none() {
            writeln!(f, "If your answer is another, look at how you add up the boxes.")?;
        }
        let faults = self.fault.iter().chain(&self.gave_up);
        let faults = faults.map(|it| format!("Line {}: {}\n\n{}", it.line, it.message, it.drawing));
        f.write_str(&Vec::from_iter(faults).join("\n"))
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
        f.write_str(match self {
            Self::NoRobot => "The boards show no robot, so only walls and boxes were compared.",
            Self::OnlyChanges => {
                "The boards do not come one to a move, so only those that change were compared."
            }
            Self::BoardsLeftOut => {
                "Some moves have no board, so each board was looked for among the later ones."
            }
            Self::FilledIn { line, first, last } => {
                return write!(
                    f,
                    "Steps were skipped before line {line}: moves {first} to {last} are filled in, \
                     by the cheapest legal way."
                );
            }
            Self::Unread { line, lines } => {
                let lines = plural(*lines, "line");
                return write!(
                    f,
                    "Not read: {lines}, from line {line} on, that look like boards but not like \
                     those of this input. A fault in them would not be found."
                );
            }
            Self::OtherBurrow { line, diagrams } => {
                let diagrams = plural(*diagrams, "diagram");
                return write!(
                    f,
                    "Passed over: {diagrams} of another burrow, from line {line} on."
                );
            }
            Self::StepsJoined => "The diagrams go one cell at a time, so each walk is one move.",
            Self::Backwards => {
                "The diagrams go from the end to the start, so they were read backwards."
            }
        })
    }
}
