//! What a table's reader should know about its figures, and what to try next.

use amphibox::compare::{Ratio, Report};
use amphibox::internal::{ContenderKind, Measurement};

use super::args::Args;
use crate::outside::hooked::Hooked;

/// With fewer inputs than this, a processor can learn their branches.
const ENOUGH_INPUTS: usize = 256;

pub fn on(
    results: &Report,
    rows: &[Measurement],
    solvers: &mut [&mut Hooked],
    args: &Args,
) -> Vec<String> {
    let (mut notes, mut sampled, mut rough, mut started) = (vec![], vec![], vec![], vec![]);
    for (standing, row) in results.standings.iter().zip(rows) {
        let (name, real) = (standing.name.as_str(), standing.real());
        if real.checked < results.inputs && real.failed < real.checked {
            sampled.push(name);
        }
        if row.gain().map_or(row.rough && row.rung.is_none(), Ratio::is_rough) {
            rough.push(name);
        }
        let timing = standing.timing.as_ref();
        // A ladder shows neither spread nor slowest.
        if let Some(batch @ 2..) = timing.filter(|_| !args.ladder).map(|it| it.inputs_per_call) {
            notes.push(format!(
                "{name} solves {batch} inputs at once, so its spread and slowest are of such batches"
            ));
        }
        started.extend(timing.filter(|_| standing.kind == ContenderKind::Program).map(|_| name));
        if let Some(hooked) = solvers.iter_mut().find(|it| it.entry.name == name) {
            let own = hooked.notes(Some(standing)).into_iter();
            notes.extend(own.map(|note| format!("{name}: {}", note.trim_end_matches('.'))));
        }
        if let ([part], Some(_), None) = (&standing.parts()[..], timing, args.solving.part)
            && results.standings.iter().any(|other| other.parts().len() == 2)
        {
            let number = part.number();
            notes.push(format!(
                "{name} is timed on {part} alone; `--part {number}` does so for all"
            ));
        }
    }
    for (names, before, after) in [
        (sampled, "", " had time for only a sample of the inputs"),
        (started, "the times of ", " include starting a process; --worker leaves that out"),
        (rough, "the interval is too wide to use for ", "; a larger --budget narrows it"),
    ] {
        notes
            .extend((!names.is_empty()).then(|| format!("{before}{}{after}", names.join(" and "))));
    }
    if args.ladder && !solvers.is_empty() {
        notes.push(
            "the rungs are compiled Rust, so a solver in an interpreter stands lower than a rung \
             with the same idea"
                .into(),
        );
    }
    if results.inputs < ENOUGH_INPUTS && rows.iter().any(|row| row.mean.is_some()) {
        notes.push(
            "so few inputs are run many times, which trains the branch predictor and flatters the \
             times"
                .into(),
        );
    }
    notes
}
