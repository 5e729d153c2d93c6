//! Where a contender goes wrong on the user's own input.
//!
//! A solver shows nothing but its answer, so a warehouse is given to it again with only its first
//! moves, until one move is found before which the answer is right and after which it is wrong.

use std::fmt::{self, Write};
use std::time::{Duration, Instant};

use super::contender::{Fault, Reading, shown};
use super::counter_example::is_alike;
use super::referee::{Leeway, Referee, Trial};
use super::sketch::Sketch;
use crate::Part;
use crate::explain::{Explanation, Outcome, Replay, Route, Turn, closeup, explain};

/// Where a contender goes wrong on an input that you gave. It shows itself in words: a warehouse's
/// move with the boards around it, or a burrow's best route.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// The name of the input.
    pub input: String,
    /// The first part that is wrong, or `None` for a crash that may be in either.
    pub part: Option<Part>,
    /// In a warehouse, the move that it gets wrong, from 1. It is 0 if the solver is wrong before
    /// any move.
    pub wrong_move: Option<usize>,
    /// The move before which its answer is right and after which it is wrong. It comes after
    /// `wrong_move` if that one left the score as it should be.
    pub shows_after: Option<usize>,
    story: String,
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.story)
    }
}

impl Mistake {
    pub(super) fn find(
        referee: &mut Referee,
        text: &str,
        trial: &Trial,
        time: Duration,
    ) -> Option<Self> {
        let wrong = trial.wrong_answers().find(|(part, ..)| !referee.fixed_parts.contains(part));
        let (parts, mut story) = match (wrong, &trial.found) {
            (Some((part, expected, found)), _) => {
                let story = format!("{part}: expected {}, got {}\n", shown(expected), shown(found));
                (vec![part], story)
            }
            (None, Err(Fault::Crash(cause))) => (trial.parts.clone(), format!("{cause}\n")),
            _ => return None,
        };
        let (&first, mut moves) = (parts.first()?, None);
        match (explain(text, first).ok()?, wrong) {
            (Explanation::Warehouse(_), _) if referee.leeway() == Leeway::None => return None,
            (Explanation::Warehouse(replay), _) => {
                let (sketch, start) = (Sketch::new(text), Instant::now());
                let mut search = PrefixSearch { referee, sketch, trial, part: first, start, time };
                let (wrong_move, shows_after) = search.run(&replay)?;
                story += &finding(replay.moves().len(), wrong_move, shows_after);
                story.extend(parts.iter().filter_map(|&part| move_story(text, part, wrong_move)));
                moves = Some((wrong_move, shows_after));
            }
            (Explanation::Burrow(route), Some((_, expected, found))) => {
                story += advice(expected, found);
                story += &route_story(&route);
            }
            (_, Some((_, expected, found))) => story += advice(expected, found),
            _ => return None,
        }
        let part = (parts.len() == 1).then_some(first);
        let (wrong_move, shows_after) = moves.unzip();
        Some(Self { input: trial.input.clone(), part, wrong_move, shows_after, story })
    }
}

/// Each of its methods gives `None` if the time is up, or the solver fails in some other way.
struct PrefixSearch<'s, 'r, 'c> {
    referee: &'s mut Referee<'r, 'c>,
    sketch: Sketch,
    trial: &'s Trial,
    part: Part,
    start: Instant,
    time: Duration,
}

impl PrefixSearch<'_, '_, '_> {
    /// Whether the solver fails with only some of the moves.
    fn fails(&mut self, keeps: impl Fn(usize) -> bool) -> Option<bool> {
        if self.start.elapsed() >= self.time {
            return None;
        }
        let again = self.referee.probe(&self.sketch.keeping(keeps).text())?;
        match (&self.trial.found, &again.found) {
            (Ok(_), Ok(_)) => Some(again.wrong_answers().any(|(part, ..)| part == self.part)),
            (Err(_), Ok(_)) => Some(false),
            (_, Err(_)) => is_alike(self.trial, &again, self.referee).then_some(true),
        }
    }

    fn fails_after(&mut self, moves: usize) -> Option<bool> {
        self.fails(|number| number <= moves)
    }

    /// Between a number for which a test is false and one for which it is true, one where it turns.
    fn bisect(
        &mut self,
        (mut low, mut high): (usize, usize),
        test: impl Fn(&mut Self, usize) -> Option<bool>,
    ) -> Option<usize> {
        while high - low > 1 {
            let middle = low.midpoint(high);
            *if test(self, middle)? { &mut high } else { &mut low } = middle;
        }
        Some(high)
    }

    /// The move that is wrong, and the move after which that shows.
    fn run(&mut self, replay: &Replay) -> Option<(usize, usize)> {
        let count = self.sketch.move_count();
        if !self.fails_after(count)? {
            return None;
        }
        // One move is tried before none, since a solver may count on there being a move.
        if self.fails_after(1)? {
            let pushes = |turn: Turn| !turn.changed.is_empty();
            let first = match self.fails_after(0) {
                Some(fails) => !fails,
                None => replay.clone().step().is_some_and(pushes),
            };
            return Some((first.into(), first.into()));
        }
        let mut shows = self.bisect((1, count), Self::fails_after)?;
        // A wrong board can have the right score by chance, so there may be an earlier such move.
        while let Some(earlier) = self.earlier_failure(shows) {
            shows = self.bisect((1, earlier), Self::fails_after)?;
        }
        // A crash does not say which part's idle moves to leave out.
        let is_wrong = self.trial.found.is_ok();
        let cause = is_wrong.then(|| self.hidden_cause(replay.clone(), shows)).flatten();
        Some((cause.unwrap_or(shows), shows))
    }

    /// Looks back from a move, in growing steps and in even ones.
    fn earlier_failure(&mut self, shows: usize) -> Option<usize> {
        let growing = (1..usize::BITS).filter_map(|power| shows.checked_sub(1 << power));
        let mut tries: Vec<usize> =
            growing.chain((1..8).map(|eighth| shows * eighth / 8)).collect();
        tries.sort_unstable();
        tries.dedup();
        tries.into_iter().find(|&moves| moves > 1 && self.fails_after(moves) == Some(true))
    }

    /// A solver can spoil its board on an *idle* move, one that should change nothing, and leave
    /// the score right for a while. Leaving idle moves out does not change the right answer. So if
    /// the solver is mended by leaving out those up to some move, and not by leaving out only those
    /// before it, then that move changed something.
    fn hidden_cause(&mut self, mut replay: Replay, shows: usize) -> Option<usize> {
        let turns = std::iter::from_fn(|| replay.step()).take(shows);
        let idle: Vec<bool> = turns.map(|turn| !turn.outcome.robot_moved()).collect();
        let mends = |search: &mut Self, last: usize| {
            let keeps = |number: usize| number <= shows && (number > last || !idle[number - 1]);
            search.fails(keeps).map(|fails| !fails)
        };
        if mends(self, shows)? { self.bisect((0, shows), mends) } else { None }
    }
}

fn finding(moves: usize, wrong_move: usize, shows_after: usize) -> String {
    if wrong_move == 0 {
        return "It fails before any move is made, so look at how it reads, widens or scores the \
                map.\n"
            .into();
    }
    let mut story =
        format!("It is right before move {shows_after} of {moves}, and not after it.\n");
    if wrong_move != shows_after {
        story += &format!(
            "The cause is move {wrong_move}, which should change nothing: leaving it out changes \
             the solver's answer.\n"
        );
    }
    story
}

/// What a move should do in one part, in words and in a picture.
fn move_story(text: &str, part: Part, number: usize) -> Option<String> {
    let Ok(Explanation::Warehouse(mut replay)) = explain(text, part) else { return None };
    replay.advance_to(number.checked_sub(1)?);
    let (board, (row, column)) = (replay.position().clone(), replay.robot());
    let turn = replay.step()?;
    let should = match turn.outcome {
        Outcome::Step => "step onto floor".into(),
        Outcome::Push(1) => "push 1 box".into(),
        Outcome::Push(boxes) => format!("push {boxes} boxes"),
        Outcome::Wall => "meet a wall, and stay".into(),
        Outcome::Blocked => "be blocked, so that nothing moves".into(),
    };
    let (symbol, picture) = (turn.direction.symbol(), closeup::of_move(&board, turn.direction));
    Some(format!(
        "\nIn {part}, move {number} is {symbol} from row {row}, column {column}, and should \
         {should}:\n\n{picture}"
    ))
}

fn advice(expected: Reading, found: Reading) -> &'static str {
    match (expected, found) {
        (None, _) => "No legal moves sort this burrow, so the solver makes an illegal move.\n",
        (_, None) => "It finds no solution, so it misses a legal move.\n",
        _ if found < expected => {
            "That is too low, which means an illegal move, or a move that is underpriced.\n"
        }
        _ => "That is too high, which means a missed move, or a move that is overpriced.\n",
    }
}

/// The diagrams of a route side by side, each under its mover and that move's energy.
fn route_story(route: &Route) -> String {
    let steps = route.steps.iter().map(|step| {
        format!("{} +{} = {}\n{}", step.amphipod, step.energy, step.total, step.diagram)
    });
    let frames: Vec<String> =
        [format!("start\n{}", route.start)].into_iter().chain(steps).collect();
    let width = frames.iter().flat_map(|frame| frame.lines()).map(str::len).max().unwrap_or(0) + 3;
    let mut story = String::from("A best route:\n");
    for frames in frames.chunks(5) {
        story.push('\n');
        for line in 0..frames[0].lines().count() {
            let cell = |frame: &String| format!("{:width$}", frame.lines().nth(line).unwrap_or(""));
            let _ = writeln!(story, "{}", frames.iter().map(cell).collect::<String>().trim_end());
        }
    }
    story
}
