//! A flame graph from a sampling profiler in the process, which needs neither root nor perf.

use std::io;

/// Repeats some work until there are enough samples, and draws them.
#[cfg(unix)]
pub fn draw(mut work: impl FnMut()) -> io::Result<Vec<u8>> {
    use std::time::{Duration, Instant};

    const SAMPLES: isize = 600;
    // A signal inside these libraries cannot be unwound safely.
    let profiler = pprof::ProfilerGuardBuilder::default()
        .frequency(997)
        .blocklist(&["libc", "libgcc", "pthread", "vdso"]);
    let profiler = profiler.build().map_err(io::Error::other)?;
    // The system's clock tick may hold the rate well below the one asked for.
    for _ in 0..10 {
        let start = Instant::now();
        while start.elapsed() < Duration::from_secs(1) {
            work();
        }
        if profiler
            .report()
            .build_unresolved()
            .map_err(io::Error::other)?
            .data
            .values()
            .sum::<isize>()
            >= SAMPLES
        {
            break;
        }
    }
    let mut report = profiler.report();
    // Everything outside the solver is the same in every stack.
    report.frames_post_processor(|stack| {
        let is_command = |frame: &Vec<pprof::Symbol>| {
            frame.iter().any(|symbol| symbol.name().contains("amphibox::commands"))
        };
        let outside = stack.frames.iter().position(is_command).unwrap_or(stack.frames.len());
        stack.frames.truncate(outside + 1);
    });
    let mut svg = Vec::new();
    report.build().and_then(|report| report.flamegraph(&mut svg)).map_err(io::Error::other)?;
    Ok(svg)
}

#[cfg(not(unix))]
pub fn draw(_: impl FnMut()) -> io::Result<Vec<u8>> {
    Err(io::Error::other("flame graphs need a Unix system; use --loop with another profiler"))
}
