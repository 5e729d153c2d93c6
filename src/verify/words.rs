//! A report as text.

use std::fmt;

use super::{Game, Note, Report, Verdict};

/// A count and its noun.
pub(super) fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

impl Game {
    /// The verdict in one line.
    fn headline(&self) -> String {
        let (moves, total) = (plural(self.moves, "move"), self.total);
        let number = self.fault.as_ref().map_or(0, |fault| fault.move_number);
        let least = match self.answer.value() {
            Some(least) => format!("the least is {least}"),
            None => "no sequence of moves brings everyone home".into(),
        };
        match (self.verdict, self.route.is_some()) {
            (Verdict::Right, false) => format!("right: agrees through {moves}, score {total}"),
            (Verdict::Right, true) => format!("right: legal, energy {total}, which is the least"),
            (Verdict::Unfinished, false) => {
                format!(
                    "unfinished: agrees through {moves} of {}, and then stops",
                    self.moves_in_input
                )
            }
            (Verdict::Unfinished, true) => {
                format!("unfinished: legal through {moves}, energy {total} so far; {least}")
            }
            (Verdict::Differs, _) => {
                let boards = plural(self.boards, "board");
                let all = plural(self.moves_in_input, "move");
                format!("differs at move {number}; the trace has {boards} for {all}")
            }
            (Verdict::Illegal, _) => format!("illegal at move {number}"),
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
        let Some(fault) = &self.fault else { return Ok(()) };
        write!(f, "Line {}: {}\n\n{}", fault.line, fault.message, fault.drawing)
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let games: Vec<_> = self.games.iter().map(Game::to_string).collect();
        f.write_str(&games.join("\n"))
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
                "Most moves have no board, so each board was looked for among the later ones."
            }
            Self::FilledIn { line, first, last } => {
                return write!(
                    f,
                    "Steps were skipped before line {line}: moves {first} to {last} are filled in, \
                     by the cheapest legal way."
                );
            }
            Self::StepsJoined => "The diagrams go one cell at a time, so each walk is one move.",
            Self::Backwards => {
                "The diagrams go from the end to the start, so they were read backwards."
            }
        })
    }
}
