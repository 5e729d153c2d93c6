//! A profile in words.

use std::cmp::Ordering;
use std::fmt;

use super::advice::Advice;
use super::ladder;
use super::report::{Costs, MoveCosts, RungTime, SolverProfile, StateCosts};
use super::runtime::{Language, Launch};
use crate::text::{count, duration, plural, printable, rate, side_by_side};
use crate::timing::Estimate;

impl Language {
    fn name(self) -> &'static str {
        if self == Self::Python { "Python" } else { "JavaScript" }
    }

    /// Something that takes an engine so many seconds, and what it would take in this language.
    pub(super) fn lean(self, what: &str, seconds: f64) -> String {
        match self.slowness().filter(|_| self != Self::Compiled) {
            Some(slowness) => {
                format!("{what} in {} (about {})", self.name(), duration(slowness * seconds))
            }
            None => format!("{what} ({})", duration(seconds)),
        }
    }
}

/// A time and its range, or the most that it can be if the noise hides it.
fn measured(time: Option<Estimate>) -> [String; 2] {
    match time {
        Some(Estimate { value, low, high }) if low > 0.0 => {
            [duration(value), format!("{} to {}", duration(low), duration(high))]
        }
        Some(Estimate { high, .. }) if high > 0.0 => {
            ["-".into(), format!("under {}", duration(high))]
        }
        Some(_) => ["-".into(), "too small to tell".into()],
        None => ["-".into(), "not measured".into()],
    }
}

fn table(rows: &[[String; 4]]) -> String {
    let column = |at: usize| rows.iter().flat_map(|row| [&row[at], "\n"]).collect::<String>();
    side_by_side(&[String::new(), column(0), column(1), column(2), column(3)])
}

fn row(label: impl Into<String>, time: Option<Estimate>, remark: String) -> [String; 4] {
    let [value, range] = measured(time);
    [label.into(), value, range, remark]
}

impl MoveCosts {
    fn rows(&self, whole: f64) -> Vec<[String; 4]> {
        let share = |cost: Option<Estimate>, times: f64, what: String| {
            let percent = |cost: Estimate| (100.0 * cost.value * times / whole).min(100.0);
            let cost = cost.filter(|cost| cost.low > 0.0);
            cost.map(|it| format!("{:.0}% of the time{what}", percent(it))).unwrap_or_default()
        };
        let each =
            |times: f64, flat: f64| format!(", for {}; flat: {}", rate(times), duration(flat));
        let mut rows = vec![
            row("start, read and score", self.start, share(self.start, 1.0, String::new())),
            row(
                "a move",
                self.per_move,
                share(self.per_move, self.moves, each(self.moves, self.flat_per_move)),
            ),
            row(
                "a push, beyond a move",
                self.per_push,
                share(self.per_push, self.pushes, each(self.pushes, self.flat_per_push)),
            ),
        ];
        rows.extend(self.other_side.map(|side| {
            let area = if side > 50 { "four times" } else { "a quarter of" };
            row(
                format!("a move on {side} × {side}"),
                self.per_move_on_other,
                format!("{area} the area"),
            )
        }));
        rows
    }
}

impl StateCosts {
    fn rows(&self) -> Vec<[String; 4]> {
        let kinds = ["an easy burrow", "one easy with a bound", "a hard one"];
        let burrows = kinds.into_iter().zip(self.burrows).map(|(kind, it)| {
            let [naive, astar] = [it.naive_states, it.astar_states].map(rate);
            row(kind, Some(it.seconds), format!("states: naive {naive}, astar {astar}"))
        });
        let states = [
            ("naive", self.per_naive_state, self.naive_per_state),
            ("astar", self.per_astar_state, self.astar_per_state),
        ];
        let state = |(engine, cost, own)| {
            row(
                format!("per state of {engine}"),
                Some(cost),
                format!("{engine} takes {}", duration(own)),
            )
        };
        burrows.chain(states.map(state)).collect()
    }
}

impl SolverProfile {
    fn ladder(&self) -> String {
        let seconds = self.working_seconds();
        let place =
            self.rungs.iter().position(|it| it.seconds < seconds).unwrap_or(self.rungs.len());
        let rung = |it: &RungTime| format!("`{}` ({})", it.engine, duration(it.seconds));
        let [slower, faster] =
            [self.rungs[..place].last(), self.rungs.get(place)].map(|it| it.map(rung));
        let standing = match (slower, faster) {
            (Some(slower), Some(faster)) => format!("between {slower} and {faster}"),
            (Some(last), None) => format!("above {last}"),
            (None, first) => format!("below {}", first.unwrap_or_default()),
        };
        let mut words = if seconds == self.seconds.value {
            format!("On the ladder it stands {standing}.")
        } else if seconds > 0.0 {
            format!(
                "Once started it takes {}, and stands {standing} on the ladder.",
                duration(seconds)
            )
        } else {
            return "Its start hides where it stands on the ladder.".into();
        };
        match (self.language.slowness(), ladder::last_that_pays(self.puzzle, self.language)) {
            (Some(slowness), Some(last)) => {
                words += &format!(
                    " The rungs are Rust. Allow about {slowness}× their times in {}, where the \
                     ideas up to `{last}` pay.",
                    self.language.name()
                );
            }
            (None, _) => {
                words += " The rungs are Rust, and an interpreter takes many times as long."
            }
            _ => {}
        }
        if let Some(next) = self.next_rung {
            words +=
                &format!(" Read `{next}` next, in docs/ladder.md: {}.", next.idea(self.puzzle));
        }
        words
    }

    fn remarks(&self) -> Vec<String> {
        let mut remarks = vec![format!(
            "It was timed in {}, and was right in {}.",
            plural(self.rounds, "round"),
            plural(self.checked, "run")
        )];
        if !self.left_out.is_empty() {
            let inputs = self.left_out.join(" or ");
            remarks.push(format!("It gave no right answer with {inputs}, so that was not timed."));
        }
        if let Costs::Warehouse(MoveCosts { moves_timed, .. }) = self.costs {
            let moves = count(moves_timed as u64);
            remarks.extend(match moves_timed.cmp(&20_000) {
                Ordering::Less => Some(format!(
                    "It got {moves} moves of 20,000, and the whole is worked out from those."
                )),
                Ordering::Equal => None,
                Ordering::Greater => Some(format!(
                    "Its walks had {moves} moves, so that its start would not hide them."
                )),
            });
        }
        if self.launch != Launch::Function && self.working_seconds() < 0.5 * self.seconds.value {
            remarks.push("As a worker it would be timed without the start of its process.".into());
        }
        remarks
    }
}

/// A paragraph in lines of up to 100 characters.
fn paragraph(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    let mut column = 100;
    for word in text.split(' ') {
        let length = word.chars().count();
        column = if column + length < 100 { column + length + 1 } else { length };
        write!(f, "{}{word}", if column == length { '\n' } else { ' ' })?;
    }
    writeln!(f)
}

impl fmt::Display for SolverProfile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, whole) = (printable(&self.name), self.seconds.value);
        let own = self.own_input.as_ref();
        let own =
            own.map(|it| format!("{} for {}, and ", duration(it.seconds), printable(&it.name)));
        let (own, made) = own.map_or(Default::default(), |own| (own, "generated "));
        writeln!(f, "{name} takes {own}{} for a {made}{}.", duration(whole), self.puzzle)?;
        if let Some([one, two]) = self.part_shares.map(|shares| shares.map(|it| 100.0 * it)) {
            writeln!(f, "Part 1 takes {one:.0}% of that, and part 2 {two:.0}%.")?;
        }
        for Advice { evidence, change, gain_seconds, .. } in &self.advice {
            let [evidence, gain] = [printable(evidence), duration(*gain_seconds).into()];
            paragraph(f, &format!("{evidence} {change} There is at most {gain} to gain."))?;
        }
        if self.advice.is_empty() {
            paragraph(f, "The measurements show none of the usual faults.")?;
        }
        if let Some(lines) = &self.hot_lines {
            write!(f, "\n{lines}")?;
        }
        let rows = match &self.costs {
            Costs::Warehouse(costs) => costs.rows(whole),
            Costs::Burrow(costs) => costs.rows(),
        };
        write!(f, "\n{}", table(&rows))?;
        paragraph(f, &self.ladder())?;
        paragraph(f, &self.remarks().join(" "))
    }
}
