//! One comparison as Markdown, for readers who did not run it. It has no flags, paths or inputs.

use amphibox::internal::{ContenderKind, Measurement, Summary};
use amphibox::text;

use crate::output::escape;
use crate::output::table::Table;

fn result(row: &Measurement) -> String {
    let (checked, failed) = (text::count(row.checked as u64), row.wrong + row.failures.len());
    match row.verdict.map_or("", |verdict| verdict.name()) {
        _ if row.kind == ContenderKind::Engine && row.is_right() => "for reference".into(),
        verdict if failed > 0 => format!("{verdict}: missed {failed} of {checked}"),
        verdict if row.checked > 0 => format!("{verdict}: solved {checked}"),
        verdict => verdict.into(),
    }
}

pub fn markdown(summary: &Summary) -> String {
    let mut table =
        Table::new(["Solver", "Rank", "Verdict", "Group", "Time", "Speed-up", "Memory"]);
    for row in summary.shown() {
        let speed_up = row
            .speed_up_ratio()
            .filter(|_| row.is_right())
            .map(|ratio| format!("{ratio}{}", if ratio.is_rough() { " (rough)" } else { "" }));
        let cells = [
            Some(row.name.clone()),
            summary.place(row),
            Some(result(row)),
            Some(row.group()),
            row.mean.map(text::duration),
            speed_up,
            row.peak_memory.map(|bytes| text::rate(bytes as f64 / f64::from(1 << 20)) + " MiB"),
        ];
        table.row(cells.map(|cell| cell.unwrap_or("-".into())));
    }
    let any = |test: fn(&Measurement) -> bool| summary.results.iter().any(test);
    let inputs = text::plural(summary.inputs, "input");
    let method = [
        summary.reference.as_ref().map(|name| {
            format!(
                "Times are the mean for one of {inputs}, and speed-ups are over {}.",
                escape::markdown(name)
            )
        }),
        any(|row| row.includes_start_up && row.mean.is_some())
            .then(|| "They include starting the program, except for a worker or an engine.".into()),
        any(|row| row.rank.is_some()).then(|| {
            "Only right solvers are ranked, each in its own group. Those that the measurements \
             cannot tell apart share a rank, which is marked with `=`."
                .into()
        }),
    ];
    let method = Vec::from_iter(method.into_iter().flatten()).join(" ");
    format!("## The {}\n\n{}\n{method}\n", summary.puzzle, table.to_markdown())
}
