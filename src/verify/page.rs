//! A report as a replay page.

use super::{Cause, Game, Note, Report, Verdict};
use crate::burrow::Shape;
use crate::explain::Route;
use crate::explain::page::data::{Content, Document, Tab};
use crate::explain::page::frame::{self, Frame};
use crate::explain::page::tab;
use crate::explain::page::verdict::{Finding, Grade, Judgement, Other, Overall, Remark};
use crate::{Error, Input, limits};

impl Report {
    /// A [page](crate::explain::Page) that states the verdicts, plays the games, and opens on the
    /// first fault. A burrow's games stand beside its best route.
    ///
    /// # Errors
    ///
    /// As for [`Page::to_html`](crate::explain::Page::to_html).
    #[doc(hidden)]
    pub fn to_html(&self, title: &str) -> Result<String, Error> {
        let mut tabs = Vec::new();
        for games in self.games.chunk_by(|one, other| one.part == other.part) {
            let part = games[0].part;
            let right = || tab(&self.input, part, limits::SEARCH_MEMORY);
            for (game, number) in games.iter().zip(1..) {
                let own_id = format!("{}-game-{number}", part.number());
                let (id, (content, verdict)) = match (game.route(), &self.input) {
                    (Some(route), Input::Burrow(it)) => (own_id, burrow(game, route, it.shape())),
                    _ => right().map(|tab| (tab.id, (tab.content, warehouse(game))))?,
                };
                let whose = match games.len() {
                    1 if game.played.is_none() => String::new(),
                    1 => ", your game".into(),
                    _ => format!(", attempt {number}"),
                };
                let title = format!("{part}{whose}: {}", game.verdict.name());
                tabs.push(Tab { id, title, content, verdict: Some(verdict) });
            }
            if let Input::Burrow(_) = self.input {
                let headline = format!("{part} as amphibox solves it. This is not your game.");
                let verdict = Some(Judgement { headline, ..Judgement::default() });
                tabs.push(Tab { verdict, ..right()? });
            }
        }
        // A game with a fault comes before one that is only unfinished.
        let verdicts = || tabs.iter().flat_map(|tab| &tab.verdict).zip(0..);
        let fault = verdicts().find_map(|(verdict, tab)| Some((tab, verdict.faults.first()?.at)));
        let stop = verdicts().find_map(|(verdict, tab)| Some((tab, verdict.stop?)));
        let (open_tab, open_at) = fault.or(stop).unwrap_or_default();
        Ok(Document { title, overall: Some(self.overall()), tabs, open_tab, open_at }.to_html())
    }

    fn overall(&self) -> Overall {
        let (grade, words) = match self.games.iter().any(|game| game.fault.is_some()) {
            true => (Grade::Wrong, "Not right"),
            false if self.is_right() => (Grade::Right, "Right"),
            false => (Grade::Open, if self.is_undecided() { "Undecided" } else { "Unfinished" }),
        };
        Overall { grade, words, notes: self.notes.iter().map(Note::to_string).collect() }
    }
}

fn judgement(game: &Game, faults: Vec<Finding>, mut remarks: Vec<Remark>) -> Judgement {
    let (grade, stop) = match game.verdict {
        Verdict::Right => (Grade::Right, None),
        Verdict::Unfinished => (Grade::Open, Some(game.moves)),
        _ => (Grade::Wrong, None),
    };
    remarks.splice(..0, stop.map(|stop| Remark::new(stop..=stop, "Your trace stops here.")));
    let headline = format!("{}: {}", game.part, game.headline());
    let notes = game.notes.iter().map(Note::to_string).collect();
    Judgement { grade: Some(grade), headline, advice: game.advice(), notes, faults, stop, remarks }
}

/// A warehouse's tab plays the right game, so its remarks say how far the trace goes along.
fn warehouse(game: &Game) -> Judgement {
    let after = |last: usize, words| Remark::new(last + 1..=game.moves_in_input, words);
    let Some(fault) = &game.fault else {
        let stopped = after(game.moves, "The right board. Your trace ends earlier.");
        return judgement(game, Vec::new(), vec![stopped]);
    };
    let (first, last, at) = (fault.move_number, fault.last_move, fault.compared_with);
    let pinned = fault.cause == Cause::WrongBoard && first > 0 && first == last;
    let (name, caption) = match pinned {
        true => ("First wrong move", format!("your board after move {at}")),
        false => ("First wrong board", format!("your board at line {}", fault.line)),
    };
    let mut remarks = vec![
        Remark::new(at..=at, "The right board. Yours differs where outlined."),
        after(last, "The right board. Yours went wrong earlier."),
    ];
    if first < last {
        remarks[0].words = "The right board that is most like yours.".into();
        remarks
            .push(Remark::new(first..=last, format!("The fault is in moves {first} to {last}.")));
    }
    let other = Some(Other::Board { picture: fault.found.clone(), caption });
    judgement(game, vec![Finding { at, pinned, name, words: fault.words(), other }], remarks)
}

/// A burrow's game as it was played, up to and with any illegal move.
fn burrow(game: &Game, route: &Route, shape: Shape) -> (Content, Judgement) {
    let illegal = game.fault.as_ref().filter(|_| game.verdict == Verdict::Illegal);
    let all = route.steps.len() + usize::from(illegal.is_some());
    let mut frames = frame::frames(route, all);
    let (mut faults, mut remarks) = (Vec::new(), Vec::new());
    if let Some(fault) = illegal {
        let (name, caption) = match fault.move_number == fault.last_move {
            true => ("Illegal move", format!("move {all} of {all}: illegal")),
            false => ("Illegal diagram", format!("your diagram at line {}: illegal", fault.line)),
        };
        let (picture, words) = (fault.found.clone(), fault.words());
        frames.push(Frame { picture, caption, marks: fault.marks, ..Frame::default() });
        faults.push(Finding { at: all, pinned: true, name, words, other: None });
        remarks.push(Remark::new(all..=all, "Your game breaks a rule here."));
    }
    if let Some(fault) = if illegal.is_some() { &game.gave_up } else { &game.fault } {
        // Of several moves that were filled in, only the last leads to a diagram of the player's.
        let (at, pinned) = (fault.last_move, fault.move_number == fault.last_move);
        let (name, remark) = match pinned {
            true => ("First wasteful move", "This move rules out the least energy."),
            false => ("First wasteful diagram", "Filled in, to a diagram that gives up the best."),
        };
        let better = format!("better move {}", fault.move_number);
        let other =
            fault.better.as_ref().map(|step| Other::Better(shape, Frame::after(step, &better)));
        faults.push(Finding { at, pinned, name, words: fault.words(), other });
        remarks.push(Remark::new(at..=at, remark));
    }
    for note in &game.notes {
        if let Note::FilledIn { first, last, .. } = *note {
            frames.iter_mut().take(last + 1).skip(first).for_each(|frame| frame.filled = true);
            remarks.push(Remark::new(first..=last, "Filled in: your trace skips this move."));
        }
    }
    (Content::Frames(shape, frames), judgement(game, faults, remarks))
}
