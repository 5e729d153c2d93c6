//! `amphibox::verify`.

mod burrow;
mod hints;
mod misjudged;
mod printing;
mod random;
mod solver;
mod warehouse;

use amphibox::Error;
use amphibox::internal::Cause;
use amphibox::verify::{Game, Report, opening, verify};
use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { rng_seed: RngSeed::Fixed(16), failure_persistence: None, cases, ..Config::default() }
}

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
        trace.replace('\n', "\r\r\n"),
        each_line(trace, |line| format!("\x1b]0;title\x07{line}\x1b(B\x1b[m")),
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
        format!("\u{feff}{}", trace.trim_end())
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .chain([b'\n'])
            .collect(),
        [b"caf\xe9\n", trace.as_bytes()].concat(),
    ];
    texts.into_iter().map(String::into_bytes).chain(bytes).collect()
}

#[test]
fn a_trace_counts_its_lines_as_an_input_does_however_its_bytes_come() {
    struct ByteByByte<'a>(&'a [u8]);
    impl std::io::Read for ByteByByte<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }
    let input = opening("#@O..#\n\n>>").unwrap();
    for (ending, line) in [("\n", 3), ("\r", 3), ("\r\n", 3), ("\r\r\n", 3), ("\r\r\r\n", 5)] {
        let refusal = amphibox::solve(["#@O..#", ">>", "?"].join(ending)).unwrap_err();
        assert_eq!(refusal.line(), Some(line), "{ending:?}");
        let trace = ["#@O..#", "#.@O.#", "#..O@#", ""].join(ending);
        let bytes = trace.as_bytes();
        for report in [verify(&input, bytes), verify(&input, ByteByByte(bytes))] {
            assert_eq!(report.unwrap().games[0].fault.as_ref().unwrap().line, line, "{ending:?}");
        }
    }
}

proptest::proptest! {
    #![proptest_config(seeded(400))]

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
