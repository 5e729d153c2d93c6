//! Any bytes, through all the parsers: every tuned engine must give what `naive` gives, be that
//! answers or an error.

#![no_main]

use amphibox::{Engine, ErrorKind, Solver};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A small cap keeps the baseline from spending the fuzzer's time on large burrows.
    let expected = Solver::with_engine(Engine::Naive).unwrap().search_memory(1 << 19).solve(bytes);
    let unknown = expected.as_ref().is_err_and(|error| error.kind() == ErrorKind::MemoryCap);
    for engine in [Engine::Auto, Engine::Avx512, Engine::Avx2, Engine::Portable, Engine::Single, Engine::General] {
        let Ok(solver) = Solver::with_engine(engine) else { continue };
        let found = solver.solve(bytes);
        assert!(if unknown { found.is_ok() } else { found == expected }, "{engine}: {found:?} against {expected:?}");
    }
});
