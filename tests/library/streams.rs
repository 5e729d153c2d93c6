//! Batches and streams.

use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, mpsc};

use amphibox::generate::{Burrows, Warehouses};
use amphibox::{Solver, solve};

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

#[test]
#[should_panic = "the source broke"]
fn a_panic_in_the_source_reaches_the_caller() {
    Solver::new()
        .stream((0..9).map(|index| if index < 5 { "@\n\n>" } else { panic!("the source broke") }))
        .count();
}
