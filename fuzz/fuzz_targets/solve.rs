//! Any bytes, through all the parsers: every other engine must give what `naive` gives, be that
//! answers or an error. The bytes are cut into a batch at each `|`, and repeated until there are
//! more inputs than a kernel has lanes, so that lanes meet and take new boards.

#![no_main]

use std::num::NonZeroUsize;

use amphibox::{Engine, Error, ErrorKind, Solution, Solver};

/// More than the 96 lanes of the widest kernel.
const BATCH: usize = 100;

fn is_capped(result: &Result<Solution, Error>) -> bool {
    result.as_ref().is_err_and(|error| error.kind() == ErrorKind::MemoryCap)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A small cap keeps the searches from spending the fuzzer's time on large burrows.
    let solver = |engine| {
        Solver::with_engine(engine).map(|it| it.search_memory(1 << 19).threads(NonZeroUsize::MIN))
    };
    let pieces: Vec<&[u8]> = bytes.split(|&byte| byte == b'|').take(BATCH).collect();
    let expected = solver(Engine::Naive).unwrap().solve_batch(&pieces);
    let has_lanes = bytes.contains(&b'@') && expected.iter().any(Result::is_ok);
    let batch: Vec<_> =
        pieces.iter().cycle().take(if has_lanes { BATCH } else { pieces.len() }).collect();

    for &engine in Engine::ALL.iter().filter(|&&engine| engine != Engine::Naive) {
        let Ok(solver) = solver(engine) else { continue };
        let inputs = if solver.batch_len(amphibox::Puzzle::Warehouse) > 1 {
            &batch[..]
        } else {
            &batch[..pieces.len()]
        };
        for (found, expected) in solver.solve_batch(inputs).iter().zip(expected.iter().cycle()) {
            assert!(
                found == expected || is_capped(found) || is_capped(expected),
                "{engine}: {found:?} against {expected:?}"
            );
        }
    }
});
