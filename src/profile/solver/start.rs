//! Why a solver takes long before it does any work.

use super::advice::{Advice, Slowness, at_lines, work_found};
use super::sampling::Sampled;
use super::settings::Settings;
use crate::samples::Work;
use crate::text::duration;

/// A launcher or imports, if they explain a start of so many seconds that `evidence` has shown.
pub(super) fn before_its_code(
    evidence: &str,
    start: f64,
    sampled: &Sampled,
    settings: &Settings,
) -> Option<Advice> {
    let advice = |more: String, change| {
        Some(Slowness::SlowStart.advice(format!("{evidence} {more}"), change, start))
    };
    let tally = sampled.tally();
    let own = sampled.each(tally.seconds());
    if let Some(launcher) = settings.launcher.filter(|_| own < start / 2.0) {
        let more = match sampled.each(sampled.samples.launcher_seconds) {
            0.0 => "which only samples can tell from the solver's own start".into(),
            seconds => format!("and samples show it at work for {}", duration(seconds)),
        };
        let change = "Build the solver once, and give the built program as the command.";
        return advice(format!("`{launcher}` runs first each time, {more}."), change);
    }
    let (share, words) = work_found(&tally, &[Work::Importing], 0.5)?;
    let change = "Import only what it needs.";
    advice(format!("Of its samples, {words}."), change).filter(|_| share * own > start / 4.0)
}

/// The advice on a slow start, given samples of runs that do little else.
pub(super) fn advise(evidence: &str, start: f64, sampled: &Sampled, settings: &Settings) -> Advice {
    before_its_code(evidence, start, sampled, settings).unwrap_or_else(|| {
        let tally = sampled.tally();
        let (more, change) = if sampled.each(tally.seconds()) > start / 4.0 {
            (
                format!("That time is in its own code{}.", at_lines(&tally)),
                "Do only as much there as reading and scoring one map needs.",
            )
        } else {
            (
                "No samples show whether it waits, or loads, or builds a table.".into(),
                "Print the time at its first line and before its first move, to see which.",
            )
        };
        Slowness::SlowStart.advice(format!("{evidence} {more}"), change, start)
    })
}
