//! Serves Rust functions to `amphibox compare --worker`, with no start-up in their time.
//!
//! ```ignore
//! mod worker;
//!
//! fn main() {
//!     worker::serve(part1, part2); // or worker::serve_both(both)
//! }
//! ```
//!
//! Copy this file beside your `main.rs`, and run `amphibox compare --worker target/release/day15`.
//! A function takes the input as a `&str` and returns an integer, or `None` for "no solution". One
//! for both parts returns a pair of those. docs/compare.md has the protocol.

#![allow(dead_code)] // A program calls only one of the two functions.

use std::hint::black_box;
use std::io::{self, BufRead, Read};
use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};

/// What a solver may return for one part.
pub trait Answer {
    /// The answer as the protocol has it.
    fn word(&self) -> String;
}

macro_rules! integers_are_answers {
    ($($integer:ty)*) => {$(
        impl Answer for $integer {
            fn word(&self) -> String {
                self.to_string()
            }
        }
    )*};
}
integers_are_answers!(i32 i64 i128 isize u32 u64 u128 usize);

impl<T: Answer> Answer for Option<T> {
    fn word(&self) -> String {
        self.as_ref().map_or("none".into(), T::word)
    }
}

/// Serves one function for each part.
pub fn serve<A: Answer, B: Answer>(
    mut part1: impl FnMut(&str) -> A,
    mut part2: impl FnMut(&str) -> B,
) {
    answer(|text, [one, two], total| {
        let one = one.then(|| timed(&mut part1, text, total).word());
        [one, two.then(|| timed(&mut part2, text, total).word())]
    });
}

/// Serves one function that returns the answers to both parts.
pub fn serve_both<A: Answer, B: Answer>(mut both: impl FnMut(&str) -> (A, B)) {
    answer(|text, [one, two], total| {
        let (first, second) = timed(&mut both, text, total);
        [one.then(|| first.word()), two.then(|| second.word())]
    });
}

/// Calls a solver, and adds the time of that alone to `total`.
fn timed<T>(solver: &mut impl FnMut(&str) -> T, text: &str, total: &mut Duration) -> T {
    let start = Instant::now();
    // With `black_box`, the compiler cannot move the work past a reading of the clock.
    let result = black_box(solver(black_box(text)));
    *total += start.elapsed();
    result
}

/// Writes a line of the protocol, on a line of its own whatever the solver has printed.
fn say(line: &str) {
    println!("\namphibox {}", line.replace('\n', " "));
}

/// The next request's text, and whether it asks for each part.
fn request() -> Option<(String, [bool; 2])> {
    let (mut requests, mut header, mut text) = (io::stdin().lock(), String::new(), String::new());
    requests.read_line(&mut header).ok()?;
    let (parts, length) = header.trim().strip_prefix("solve ")?.split_once(' ')?;
    requests.take(length.parse().ok()?).read_to_string(&mut text).ok()?;
    Some((text, [parts.contains('1'), parts.contains('2')]))
}

/// Answers requests until there are no more. `solve` gives the words for the parts that are wanted.
fn answer(mut solve: impl FnMut(&str, [bool; 2], &mut Duration) -> [Option<String>; 2]) {
    panic::set_hook(Box::new(|cause| say(&format!("error {cause}"))));
    say("ready 1");
    while let Some((text, parts)) = request() {
        let mut total = Duration::ZERO;
        if let Ok(words) = panic::catch_unwind(AssertUnwindSafe(|| solve(&text, parts, &mut total)))
        {
            let words: Vec<_> = words.iter().flatten().cloned().collect();
            say(&format!("ok {} {}", total.as_nanos(), words.join(" ")));
        }
    }
}
