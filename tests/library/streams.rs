//! Batches and streams.

use std::borrow::Cow;
use std::num::NonZeroUsize;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, mpsc};

use amphibox::generate::{Burrows, Warehouses};
use amphibox::{Engine, Error, Input, Solver, Source, solve};

fn mixed(index: u64) -> String {
    match index % 10 {
        0 => "no puzzle".into(),
        1 => Burrows::new(1).text(index),
        // Too large for any lane.
        2 => Warehouses::new(1).size(300, 30).moves(index as usize).text(index),
        kind => Warehouses::new(1).size(9 * kind as usize, 12).moves(index as usize).text(index),
    }
}

#[test]
fn results_come_in_order_on_any_number_of_threads() {
    let inputs: Vec<_> = (0..900).map(mixed).collect();
    let expected: Vec<_> = inputs.iter().map(solve).collect();
    for threads in [1, 2, 5] {
        let solver = Solver::new().threads(threads.try_into().unwrap());
        assert_eq!(solver.solve_batch(&inputs), expected);
        assert!(solver.stream(inputs.clone()).eq(inputs.iter().cloned().zip(expected.clone())));
    }
}

/// Warehouses of one length are solved as soon as they fill the lanes, between other results.
#[test]
fn results_keep_their_places_when_the_lanes_fill_within_a_chunk() {
    let input = |index: u64| match index % 9 {
        4 => Burrows::new(2).text(index),
        7 => "no puzzle".to_owned(),
        _ => Warehouses::new(2).size(9, 8).moves(100).text(index),
    };
    let inputs = Vec::from_iter((0..190).map(input));
    let solver = Solver::with_engine(Engine::Portable).unwrap().threads(NonZeroUsize::MIN);
    assert_eq!(solver.solve_batch(&inputs), Vec::from_iter(inputs.iter().map(solve)));
}

#[test]
fn a_result_does_not_wait_for_the_next_input() {
    let (sender, receiver) = mpsc::channel();
    let mut stream = Solver::new().stream(receiver);
    for input in (0..5).map(mixed) {
        sender.send(input.clone()).unwrap();
        assert_eq!(stream.next().unwrap().1, solve(input));
    }
    drop(sender);
    assert!(stream.next().is_none());
}

#[test]
fn a_stream_reads_only_a_bounded_way_ahead() {
    let read = Arc::new(AtomicU64::new(0));
    let counter = Arc::clone(&read);
    let endless = std::iter::repeat("@O.\n\n>").inspect(move |_| _ = counter.fetch_add(1, SeqCst));
    for (taken, _) in (0..20_000).zip(Solver::new().threads(2.try_into().unwrap()).stream(endless))
    {
        assert!(read.load(SeqCst) < taken + 2000);
    }
}

/// An input that runs some code when it is loaded, and when it has been parsed.
struct Scripted {
    text: String,
    on_load: Box<dyn FnMut() + Send>,
    on_parsed: Box<dyn FnMut() + Send>,
}

impl Scripted {
    fn new(text: String) -> Self {
        Self { text, on_load: Box::new(|| ()), on_parsed: Box::new(|| ()) }
    }
}

impl Source for Scripted {
    fn load(&mut self) -> Result<Cow<'_, [u8]>, Error> {
        (self.on_load)();
        Ok(self.text.as_bytes().into())
    }

    fn on_parsed(&mut self, _: &Input) {
        (self.on_parsed)();
    }
}

#[test]
fn the_results_before_a_panic_come_first() {
    for (threads, in_iterator) in [(1, false), (3, false), (1, true), (3, true)] {
        let source = move |index| {
            assert!(!(in_iterator && index == 300), "the source broke");
            let on_load = Box::new(move || assert!(index != 300, "the source broke"));
            Scripted { on_load, ..Scripted::new(mixed(index)) }
        };
        let solver = Solver::new().threads(threads.try_into().unwrap());
        let (mut stream, mut results) = (solver.stream((0..500).map(source)), Vec::new());
        let drain = || stream.by_ref().for_each(|(_, result)| results.push(result));
        let panic = panic::catch_unwind(AssertUnwindSafe(drain)).unwrap_err();
        assert_eq!(panic.downcast_ref(), Some(&"the source broke"));
        assert_eq!(results, (0..300).map(mixed).map(solve).collect::<Vec<_>>());
        assert!(stream.next().is_none());
    }
}

/// The large input is not solved until the small one's result has come, so a result that waited
/// behind it would never come.
#[test]
fn a_result_does_not_wait_behind_a_large_input() {
    let large_map = Warehouses::new(1).size(600, 600).moves(10).text(0);
    let many_moves = format!("#@.#\n\n{}", "<".repeat(9 << 20));
    for (small, large) in [(mixed(1), &large_map), (mixed(3), &large_map), (mixed(1), &many_moves)]
    {
        let ((all_queued, queued), (answered, answer)) = (mpsc::channel(), mpsc::channel());
        // The worker is held up at a first input, so that it takes the next two as one chunk.
        let (started, start) = mpsc::channel();
        let on_load = Box::new(move || started.send(()).ok().and(queued.recv().ok()).unwrap());
        let first = Scripted { on_load, ..Scripted::new(mixed(1)) };
        let on_parsed = Box::new(move || answer.recv().unwrap());
        let last = Scripted { on_parsed, ..Scripted::new(large.clone()) };
        let expected = solve(&small);
        let mut stream = Solver::new().threads(1.try_into().unwrap()).stream_from(move |push| {
            push(first)?;
            start.recv().unwrap();
            push(Scripted::new(small))?;
            push(last).map_continue(|()| all_queued.send(()).unwrap())
        });
        assert_eq!(stream.nth(1).unwrap().1, expected);
        answered.send(()).unwrap();
        assert_eq!(stream.next().unwrap().1, solve(large));
    }
}
