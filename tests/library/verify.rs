//! `amphibox::verify`.

mod burrow;
mod warehouse;

use amphibox::Error;
use amphibox::verify::{Cause, Game, Report, opening, verify};

fn report(input: &str, trace: impl AsRef<[u8]>) -> Result<Report, Error> {
    verify(&opening(input).unwrap(), trace.as_ref())
}

/// The only game of a trace.
fn game(input: &str, trace: impl AsRef<[u8]>) -> Game {
    let mut games = report(input, trace).unwrap().games;
    assert_eq!(games.len(), 1);
    games.remove(0)
}

fn fault(game: &Game) -> Option<(usize, Cause)> {
    game.fault.as_ref().map(|fault| (fault.move_number, fault.cause))
}

/// A trace with each line changed.
fn each_line(trace: &str, change: impl Fn(&str) -> String) -> String {
    trace.lines().map(|line| change(line) + "\n").collect()
}

/// A trace as files are saved and pasted, for either puzzle.
fn saved_forms(trace: &str) -> Vec<Vec<u8>> {
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{}", trace.replace('\n', "\r\n")).encode_utf16().flat_map(unit).collect()
    };
    let texts = [
        trace.replace('\n', "\r\n"),
        trace.replace('\n', "\r"),
        trace.replace('\n', "\n\n"),
        trace.replace("\n\n", "\n"),
        trace.replace("\n\n", "\n\x1b[2J\x1b[H"),
        trace.replace('#', "\x1b[38;5;240m#\x1b[0m"),
        format!("\u{feff}{}", trace.trim_end()),
        format!("```\n{trace}```\nPart 1: 4600\n"),
        format!("{}\n{trace}", "long caption ".repeat(100_000)),
        each_line(trace, |line| format!("\t{line}\u{a0} ")),
        each_line(trace, |line| format!("// {line}")),
        each_line(trace, |line| format!("12:00:01 DEBUG {line}")),
        each_line(trace, |line| format!("{line}   40 so far")),
        each_line(trace, |line| line.chars().flat_map(|c| [c, ' ']).collect()),
    ];
    let bytes = [
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        [b"caf\xe9\n", trace.as_bytes()].concat(),
    ];
    texts.into_iter().map(String::into_bytes).chain(bytes).collect()
}

proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(16),
        failure_persistence: None,
        cases: 400,
        ..Default::default()
    })]

    #[test]
    fn a_damaged_trace_gets_a_report_or_a_refusal(
        sample in 0..4usize,
        edits in proptest::collection::vec((0..400usize, 0..3usize, "[#.@O\\[\\]ABCDE<\n é]{0,2}"), 1..4),
    ) {
        let (input, trace) = [
            (warehouse::INPUT, warehouse::RIGHT),
            ("@O.\n\n>>", "@O.\n.@O\n.@O\n@.[]..\n"),
            (burrow::BEST, burrow::BEST),
            (burrow::DEARER, burrow::DEARER),
        ][sample];
        let mut trace = trace.as_bytes().to_vec();
        for (at, cut, text) in edits {
            let at = at % trace.len();
            trace.splice(at..trace.len().min(at + cut), text.into_bytes());
        }
        match report(input, trace) {
            Ok(report) => assert!(report.to_string().starts_with("part ") && report.to_html("").is_ok()),
            Err(error) => assert!(!error.message().is_empty()),
        }
    }
}
