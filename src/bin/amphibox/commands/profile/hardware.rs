//! The processor's own counters, where the kernel offers them.

/// The name and the count of each event during some work. Empty if there are no counters.
#[cfg(target_os = "linux")]
pub fn measure(work: impl FnOnce()) -> Vec<(&'static str, u64)> {
    use perf_event::events::Hardware;

    let events = [
        ("cycles", Hardware::CPU_CYCLES),
        ("instructions", Hardware::INSTRUCTIONS),
        ("branch_misses", Hardware::BRANCH_MISSES),
        ("cache_misses", Hardware::CACHE_MISSES),
    ];
    let start = |(name, event)| {
        let mut counter = perf_event::Builder::new().kind(event).build().ok()?;
        counter.enable().ok().map(|()| (name, counter))
    };
    let counters: Vec<_> = events.into_iter().filter_map(start).collect();
    if !counters.is_empty() {
        work();
    }
    let read = |(name, mut counter): (_, perf_event::Counter)| {
        // The kernel may have shared a counter among several events.
        let read = counter.read_count_and_time().ok().filter(|read| read.time_running > 0)?;
        Some((
            name,
            (read.count as f64 * read.time_enabled as f64 / read.time_running as f64) as u64,
        ))
    };
    counters.into_iter().filter_map(read).collect()
}

#[cfg(not(target_os = "linux"))]
pub fn measure(_: impl FnOnce()) -> Vec<(&'static str, u64)> {
    Vec::new()
}
