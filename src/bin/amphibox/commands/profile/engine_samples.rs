//! An engine's samples in the words of the source, with inlined functions as frames of their own.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use amphibox::Solver;
use amphibox::internal::{Frame, Samples};

use super::flamegraph::FlameGraph;
use super::sampler;
use crate::own_source;

/// The frames at an address, innermost first.
fn frames_at(address: usize) -> Vec<Frame> {
    let mut frames = Vec::new();
    backtrace::resolve(std::ptr::without_provenance_mut(address), |symbol| {
        frames.extend(symbol.name().map(|name| Frame {
            function: format!("{name:#}"),
            file: symbol.filename().unwrap_or(Path::new("")).to_string_lossy().into(),
            line: symbol.lineno().unwrap_or(0) as usize,
            is_inlined: false,
        }));
    });
    frames
}

/// Whether this build has the debug information that names lines and inlined functions.
pub fn has_debug_information() -> bool {
    frames_at(has_debug_information as *const () as usize + 1).iter().any(|frame| frame.line > 0)
}

/// Samples a solver on some batches.
pub fn take(solver: &Solver, batches: &[&[&[u8]]]) -> io::Result<Samples> {
    let remedy = "SIGPROF is blocked, or the sources are not where they were built";
    let mut samples = Samples { tool: "the sampler", remedy, ..Samples::default() };
    let mut known = HashMap::new();
    let mut frames = |address| known.entry(address).or_insert_with(|| frames_at(address)).clone();
    for addresses in sampler::sample(solver, batches)? {
        let is_handler = |frame: &Frame| frame.function.contains(sampler::HANDLER);
        let handler = addresses.iter().rposition(|&at| frames(at).iter().any(is_handler));
        if let Some([interrupted, callers @ ..]) = handler.and_then(|at| addresses.get(at + 2..)) {
            // An address is looked up as one to return to, which is just past its instruction.
            let addresses = [interrupted + 1].into_iter().chain(callers.iter().copied());
            samples.add(work(addresses.flat_map(&mut frames)), 1, 0.0);
        }
    }
    let this_file = frames_at(take as *const () as usize + 1).pop().unwrap_or_default().file;
    let project = Path::new(this_file.strip_suffix(file!()).unwrap_or_default());
    own_source::add_to(&mut samples, project, |file| PathBuf::from(file));
    Ok(samples)
}

/// Whether a function only passes the work on, or is too small to tell anything: an iterator, an
/// intrinsic, the choice of an instruction set. Its time goes to its caller.
fn is_plumbing(name: &str) -> bool {
    let path = name.trim_start_matches(['<', '&']);
    let is_core = path.starts_with("core::") || path.contains(" as core::iter::");
    let is_dispatch = name.contains("amphibox::simd::")
        && ["::kernel", "::enter", "::run"].iter().any(|end| name.ends_with(end));
    is_dispatch || path.starts_with("std::thread::") || is_core && !path.contains("core::hash::")
}

/// The frames of the engine's work from the outermost in, given all from the innermost out.
fn work(frames: impl Iterator<Item = Frame>) -> Vec<Frame> {
    let inside = frames.take_while(|frame| !frame.function.contains("amphibox::commands::"));
    let mut work = Vec::from_iter(inside.filter(|frame| !is_plumbing(&frame.function)));
    work.reverse();
    work
}

/// Adds some samples to a graph, as one tower.
pub fn draw(title: &str, samples: &Samples, graph: &mut FlameGraph) {
    let short = |it: &Frame| it.function.replace("::{{closure}}", "").replace("amphibox::", "");
    for (stack, &count) in &samples.stacks {
        graph.add([title.into()].into_iter().chain(stack.iter().map(short)), count);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stack_keeps_the_work_and_loses_plumbing_and_recursion() {
        let names = [
            "core::num::<impl u32>::count_ones",
            "amphibox::search::settle",
            "amphibox::search::descend::{{closure}}",
            "amphibox::simd::avx2::kernel",
            "amphibox::search::descend",
            "amphibox::search::expand",
            "amphibox::search::descend",
            "<amphibox::simd::avx2::Avx2 as amphibox::simd::Simd>::enter",
            "amphibox::solve",
            "amphibox::commands::profile::run",
            "main",
        ];
        let frames = names.map(|name| Frame { function: name.into(), ..Frame::default() });
        let (mut samples, mut graph) = (Samples::default(), FlameGraph::default());
        samples.add(work(frames.into_iter()), 2, 0.0);
        draw("auto", &samples, &mut graph);
        assert_eq!(graph.lines(), ["auto;solve;search::descend;search::settle 2"]);
    }
}
